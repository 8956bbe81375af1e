"""What Smoobu and Beds24 share: addresses, odd rows, markup and the cost of a sync."""

import copy
import re

import pytest

from benchmarks.desk import populate
from stayguard import StayguardError
from stayguard_adapters._channels.link import checked_key, is_loopback
from stayguard_adapters._channels.refusals import has_link
from stayguard_adapters._channels.text import plain
from stayguard_adapters.ports import AdapterError
from tests.adapters.channels import VENDORS, World, day

ODD_VALUES = [None, [], {"id": []}, "\ud800", -1.5, True, "9" * 5000, "0001-01-01T00:00:00+14:00"]


@pytest.fixture(params=VENDORS)
def world(request):
    with request.param(World()) as world:
        yield world


def rows_of(body):
    return next(value for value in body.values() if isinstance(value, list))


def test_a_sync_with_nothing_new_takes_two_requests(world):
    populate(world.account, listings=30, reservations=5000)
    world.clock.sleep(3 * 86400)
    world.channel.status()
    world.fake.requests.clear()
    since = world.ago(minutes=15)
    assert world.channel.inbox(since) == []
    assert world.channel.reservations(day(-1), day(365), changed_since=since) == []
    assert len(world.fake.requests) == 2


def test_a_load_past_the_rate_limit_waits_and_is_never_turned_away(world):
    world.fake.window.limit = 30
    populate(world.account, listings=30, reservations=5000)
    assert len(world.channel.reservations(day(-1), day(365))) == 5001
    assert world.clock.slept > 0
    assert world.fake.over_limit == 0


@pytest.mark.parametrize("fields", [{"arrival": "soon"}, {"departure": "1999-01-01"}, {"id": None}])
def test_a_broken_booking_is_reported_once_and_stops_no_other(world, caplog, fields):
    world.add_stay()
    for path in ("/reservations", "/bookings"):
        world.spoil(path, lambda body: rows_of(body)[0].update(fields))
        found = world.channel.reservations(day(0), day(20))
        if len(found) == 1:
            break
    assert world.channel.reservations(day(0), day(20)) == found
    (problem,) = world.channel.status().problems
    assert len(found) == 1
    assert re.match("booking ([0-9]+|without an id) has no readable", problem)
    assert caplog.messages == [problem]


@pytest.mark.parametrize(
    ("fields", "texts", "problem"),
    [
        ({"time": None, "createdAt": "0000-00-00"}, ["Two"], "no readable time"),
        ({"source": None, "type": None}, [""], "may be a private note"),
        ({"source": "memo", "type": 3}, [], "unknown"),
    ],
)
def test_a_broken_message_is_reported(world, fields, texts, problem):
    def spoil(body):
        for row in rows_of(body):
            row.update(fields if row["message"] == "Two" else {})

    for text in ("Two", "Three"):
        world.clock.sleep(60)
        world.account.guest_writes(world.stay, text)
    world.spoil("/messages", spoil)
    assert [text for _, text in world.said()] == ["Is there parking?", *texts, "Three"]
    assert problem in world.channel.status().problems[0]


def places(value, path=()):
    yield path
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield from places(value[key], (*path, key))


@pytest.mark.parametrize("read", ["listings", "reservations", "inbox", "thread", "calendar"])
def test_any_value_anywhere_in_an_answer_raises_only_adapter_errors(world, read):
    inputs = {
        "reservations": (day(0), day(20)),
        "inbox": (world.ago(hours=1),),
        "thread": (world.stay,),
        "calendar": (world.flat, day(0), day(1)),
    }.get(read, ())
    call = getattr(world.channel, read)
    world.fake.window.limit = 10**6
    expected, bodies = call(*inputs), {}
    world.fake.tamper = lambda request, reply: bodies.setdefault(request.path, reply.body)
    call(*inputs)
    cases = [(path, place) for path, body in bodies.items() for place in places(body) if place]
    for number, (path, place) in enumerate(cases * 3):
        odd = ODD_VALUES[(number % len(cases) + 3 * (number // len(cases))) % len(ODD_VALUES)]

        def spoil(request, reply, path=path, place=place, odd=odd):
            if request.path == path and "page=2" not in request.query:
                reply.body = holder = copy.deepcopy(bodies[path])
                for key in place[:-1]:
                    holder = holder[key]
                holder[place[-1]] = odd

        world.fake.tamper = spoil
        try:
            call(*inputs)
        except AdapterError as error:
            assert error.code in {"bad_answer", "not_found", "unavailable"}
    world.fake.tamper = None
    assert call(*inputs) == expected


@pytest.mark.parametrize("text", ["", " \n", "a\ud800", "a\x00", "a" * 65536, None], ids=range(6))
def test_a_text_that_cannot_be_carried_makes_no_call(world, text):
    assert world.channel.refusal(world.channel.reservation(world.stay), text)
    assert world.channel.send(world.stay, text).event == "refused"
    assert world.account.send_calls == []


def test_a_closed_channel_says_so(world):
    world.channel.close()
    assert "closed" in world.channel.status().problems[0]
    assert world.channel.send(world.stay, "Hello").event == "refused"


def test_a_time_without_a_zone_is_refused(world):
    with pytest.raises(StayguardError, match="tzinfo"):
        world.channel.inbox(world.clock.now().replace(tzinfo=None))


def test_base_addresses_that_are_taken():
    local = ["http://127.0.0.1:9", "http://localhost/v2/", "http://[::1]:9"]
    assert [is_loopback(url) for url in [*local, "https://a.example"]] == [True] * 3 + [False]


@pytest.mark.parametrize(
    "url",
    [
        "http://a.example",
        "http://localhost.a.example",
        "http://127.0.0.1.a.example",
        "http://localhost@a.example",
        "https://user:key@a.example",
        "https://a.example?key=1",
        "https://a.example:port",
        "ftp://localhost",
        "a.example",
        "https://",
        None,
    ],
)
def test_base_addresses_that_are_refused(url):
    with pytest.raises(StayguardError, match="must start with https://"):
        is_loopback(url)


@pytest.mark.parametrize("key", ["", "se cret", "se\r\ncret", "sécret", None])
def test_a_key_that_no_header_can_carry(key):
    with pytest.raises(AdapterError, match=r"^the key is empty, or .* copy it again$"):
        checked_key(key, "key")


@pytest.mark.parametrize(
    ("body", "text"),
    [
        ("<p>One</p><p>Two<br>\nThree</p>", "One\n\nTwo\nThree"),
        ("<html><head><style>p{}</style></head><body><!-- x -->Hi</body></html>", "Hi"),
        ('<a href="https://a.example/?b&amp;c">Map</a>', "Map (https://a.example/?b&c)"),
        ('<a href="https://a.example/">a.example</a>', "a.example"),
        ('Look <img alt="" src="https://a0.muscache.com/1.jpg?w=9"> here', "Look  here"),
        ("<p>1 < 2, &lt;b&gt;, <ana@a.example></p>", "1 < 2, <b>, <ana@a.example>"),
        ("<p>Hi</p><style> there is a fire", "Hi\n\nthere is a fire"),
        ("<name> &amp; <3", "<name> &amp; <3"),
    ],
)
def test_markup(body, text):
    assert plain(body) == text


@pytest.mark.parametrize("text", ["HTTP://a", "www.a.it", "at maps.app.goo.gl/x", "(casa-mia.it)."])
def test_links(text):
    assert has_link(text)


@pytest.mark.parametrize(
    "text", ["on Booking.com.", "ok.See you", "10.30/11.00", "ana.de@example.com", "e.g. at 3 p.m."]
)
def test_not_links(text):
    assert not has_link(text)
