"""The gateway file and the shipped JSON endpoint."""

import json
import logging
from datetime import UTC, date, datetime, time, timedelta
from decimal import Decimal

import pytest
from attrs import evolve

from stayguard import StayguardError
from stayguard_adapters.fakes._faults import SEND_FAULTS
from stayguard_adapters.fakes.account import Account
from stayguard_adapters.fakes.endpoint import FakeEndpoint
from stayguard_adapters.gateway import Gateway
from stayguard_adapters.ports import AdapterError, Night
from tests.adapters.scripted import answer, closed_port, scripted

MARCH = date(2027, 3, 1)
STAY = {"id": 7, "listing_id": 1, "check_in": "2027-03-01", "check_out": "2027-03-04"}
MESSAGE = {"id": "m1", "sender": "guest", "text": "Hi", "sent_at": "2027-02-01T10:00:00Z"}
PLAIN = """\
version = 1
{top}
[endpoint]
use = "json"
base_url = "{url}"
reservation.path = "/stays/{{reservation_id}}"
thread.path = "/chats/{{thread_id}}"
listings.path = "/flats"
"""


@pytest.fixture
def load(tmp_path, monkeypatch):
    monkeypatch.setenv("GATEWAY_KEY", FakeEndpoint.key)
    opened = []

    def load(text, encoding="utf-8"):
        (tmp_path / "gateway.toml").write_bytes(text.encode(encoding))
        opened.append(Gateway.from_file(tmp_path / "gateway.toml", sleep=lambda _: None))
        return opened[-1]

    yield load
    for each in opened:
        each.close()


@pytest.fixture
def fake():
    with FakeEndpoint(Account(), page_size=2, hang=0.01) as fake:
        fake.flat = fake.account.add_listing("Loft")
        fake.stay = fake.account.add_reservation(fake.flat, MARCH, date(2027, 3, 3))
        yield fake


def test_the_default_shape(fake, load, caplog):
    caplog.set_level(logging.DEBUG)
    account, channel = fake.account, load(fake.settings())
    for text in ("One", "", "Três 🙂"):
        account.guest_writes(fake.stay, text)
    account.add_note(fake.stay, "Difficult guest")
    assert (channel.status().mode, channel.status().problems) == ("sending", ())
    assert channel.listings()[0].check_in_time == time(15)
    [stay] = channel.reservations(MARCH, MARCH)
    assert (stay.price, stay.guests, stay.status) == (Decimal(360), 2, "confirmed")
    [head] = channel.inbox(account.now() - timedelta(hours=1))
    assert channel.send(head.thread_id, "Olá").event == "accepted"
    thread = channel.thread(head.thread_id)
    assert [each.text for each in thread.messages] == ["One", "", "Três 🙂", "Olá"]
    assert thread.reservation == stay
    assert channel.calendar(fake.flat, date(2027, 3, 2), date(2027, 3, 4)) == [
        Night(date(2027, 3, 2), False, Decimal(120)),
        Night(date(2027, 3, 3), True, Decimal(120)),
    ]
    assert fake.key not in caplog.text + repr(channel)


@pytest.mark.parametrize("fault", SEND_FAULTS)
def test_a_send_is_one_call_and_is_refused_only_if_nothing_went_out(fake, load, fault):
    fake.account.fail_send(fault)
    event = load(fake.settings()).send(fake.stay, "Hello").event
    assert len(fake.account.send_calls) == 1
    assert (event == "refused") == (fault in {"rate_limited", "unauthorized"})
    assert (event == "maybe_sent") == fault.endswith(("_before", "_after", "redirect"))


def test_what_cannot_arrive_is_refused_beforehand(fake, load):
    channel = load(fake.settings())
    stay = channel.reservation(fake.stay)
    assert channel.refusal(stay, "See www.loft.example") is None
    assert "link" in channel.refusal(evolve(stay, status="inquiry"), "See www.loft.example")
    assert "no guest" in channel.refusal(evolve(stay, channel="ical"), "Hello")
    assert (channel.send(fake.stay, " ").event, fake.account.send_calls) == ("refused", [])


def test_an_empty_thread_does_not_spoil_the_inbox(load):
    rows = [{"thread_id": 1, "last_at": None}, {"thread_id": 2, "last_at": MESSAGE["sent_at"]}]
    since = datetime(2027, 1, 1, tzinfo=UTC)
    with scripted(answer(rows), answer(rows[:1])) as server:
        channel = load(PLAIN.format(url=server.url, top="") + 'inbox.path = "/chats"')
        assert [head.thread_id for head in channel.inbox(since)] == ["2"]
        with pytest.raises(AdapterError, match="last_at"):
            channel.inbox(since)


def test_a_missing_key_sends_nothing(fake, load, monkeypatch):
    monkeypatch.delenv("GATEWAY_KEY")
    channel = load(fake.settings())
    assert channel.status().problems == ("endpoint: set GATEWAY_KEY to the endpoint's key",)
    assert (channel.send(fake.stay, "Hello").event, fake.requests) == ("refused", [])


def test_a_deployments_own_names(load):
    top = """time_zone = "Asia/Tokyo"
    date_format = "%d.%m.%Y"
    values.status = { Accepted = "confirmed" }
    values.sender = { true = "guest", false = "host" }"""
    own = """key_variable = "GATEWAY_KEY"
    header = "X-Key"
    thread.items = "data.posts"
    thread.fields = { reservation_id = "={thread_id}", sender = "inbound", text = "body.plain" }
    reservation.items = "data"
    reservation.fields = { check_in = "from", channel = "=airbnb" }
    send = { path = "/send", fields = { thread_id = "chat", text = "body", message_id = "m.id" } }
    """
    post = {"id": 1, "inbound": True, "body": {"plain": "<p>Hi</p>"}, "sent_at": "2027-02-01 10:00"}
    stay = STAY | {"from": "02.03.2027", "check_out": "2027-03-04T16:00:00Z", "status": "ACCEPTED"}
    steps = [{"data": {"posts": [post]}}, {"data": stay}, {"m": {"id": 5}}]
    with scripted(*map(answer, steps)) as server:
        channel = load(PLAIN.format(url=server.url + "/v2/", top=top) + own)
        thread = channel.thread("7")
        assert channel.send("7", "Hello").message_id == "5"
    found, [message] = thread.reservation, thread.messages
    assert (found.check_in.day, found.check_out.day) == (2, 5)
    assert (found.status, found.channel) == ("confirmed", "airbnb")
    assert (message.sender, message.text) == ("guest", "Hi")
    assert message.sent_at == datetime(2027, 2, 1, 1, tzinfo=UTC)
    assert [each.path for each in server.requests] == ["/v2/chats/7", "/v2/stays/7", "/v2/send"]
    assert server.requests[0].headers["x-key"] == FakeEndpoint.key
    assert json.loads(server.requests[-1].body) == {"chat": "7", "body": "Hello"}


@pytest.mark.parametrize(
    ("given", "name", "expected"),
    [
        (360.1, "price", Decimal("360.1")),
        ("€ 1.234,50", "price", Decimal("1234.50")),
        ("€90 or €120", "price", None),
        ("1.200", "price", None),
        ("3 guests", "guests", 3),
        ("2 adults, 1 child", "guests", None),
        (True, "guests", None),
        ("on hold", "status", "unknown"),
    ],
)
def test_a_value_that_is_not_certain_is_left_open(load, given, name, expected):
    with scripted(answer(STAY | {name: given})) as server:
        found = load(PLAIN.format(url=server.url, top="")).reservation("7")
    assert getattr(found, name) == expected


def chat(*messages, **more):
    return {"reservation_id": 7, "messages": list(messages)} | more


@pytest.mark.parametrize(
    ("steps", "words"),
    [
        ([chat(MESSAGE | {"sender": "bot"})], "values.sender"),
        ([chat(MESSAGE | {"sent_at": "2027-02-01T10:00"})], "time_zone"),
        ([chat(MESSAGE | {"text": {"a": 1}})], "readable text"),
        ([chat(MESSAGE | {"id": None})], "readable id"),
        ([chat(MESSAGE, MESSAGE | {"text": "Other"})], "one id"),
        ([chat({"id": 1}, {"id": 2})], "no message has a text"),
        ([chat(reservation_id=None)], "no reservation_id"),
        ([{"reservation_id": 7}], "check items"),
        ([chat(next="/chats/7")], "never end"),
        ([chat(next="cursor-2")], "check next"),
        ([chat(), STAY | {"id": 8}], "another reservation"),
        ([chat(), STAY | {"check_in": "01/03/2027"}], "date_format"),
        ([chat(), STAY | {"check_in": "2027-03-01T23:00:00Z"}], "time_zone"),
        ([chat(), STAY | {"check_in": "2027-04-01"}], "before its check_in"),
    ],
)
def test_an_unreadable_answer_names_the_setting(load, steps, words):
    with scripted(*map(answer, steps)) as server, pytest.raises(AdapterError, match=words):
        load(PLAIN.format(url=server.url, top="")).thread("7")


def test_pages_are_followed_only_on_the_same_server(load):
    first = answer([{"id": 1, "name": "A"}], link='</flats?page=2>; rel="next"')
    with scripted(first, answer([{"id": 2, "name": "B"}])) as server, scripted(first) as other:
        channel = load(PLAIN.format(url=server.url, top=""))
        assert [each.name for each in channel.listings()] == ["A", "B"]
        server.answers = [answer({"items": [], "next": other.url})]
        with pytest.raises(AdapterError, match="check next"):
            channel.listings()
    assert other.requests == []


def test_an_id_stays_one_part_of_the_address(load):
    with scripted(answer({}, 404)) as server:
        channel = load(PLAIN.format(url=server.url, top=""))
        for id in ("../a?b#{thread_id}", "..", ""):
            with pytest.raises(AdapterError) as caught:
                channel.reservation(id)
            assert caught.value.code == "not_found"
    assert [each.path for each in server.requests] == ["/stays/..%2Fa%3Fb%23%7Bthread_id%7D"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_the_file_as_editors_save_it(fake, load, encoding):
    text = "# Café\n" + fake.settings().replace("[endpoint]", "[Endpoint]").replace("json", "JSON")
    assert load(text.replace("\n", "\r\n"), encoding).listings()[0].name == "Loft"


def test_the_file_pasted_from_a_page(fake, load):
    text = "```toml\n" + fake.settings().replace(" = ", "\xa0= ") + "```\n"
    assert load(text).listings()[0].name == "Loft"


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("version = 1", "version = 2\nnew = 1", "upgrade stayguard"),
        ("version = 1", "", "version = 1"),
        ("version = 1", "version = true", "version = 1"),
        ("version = 1", "version = 1\nVersion = 1", "key twice"),
        ("version = 1", "version = 1\ntime_zone = 'Rome'", "Europe/Rome"),
        ("version = 1", "version = 1\ndate_format = '%d %b'", "a year"),
        ("version = 1", "version = 1\nvalues.sender.x = 'me'", "one of guest, host"),
        ("version = 1", "version = 1\nsame_message_ids = 'no'", "true or false"),
        ("[endpoint]", "[endpont]", "did you mean endpoint"),
        ("[endpoint]", "[devtools]", "module:factory"),
        ('"json"', "“hunter2”", "not TOML .at line 4"),
        ('"json"', '"no_such_module:make"', "ModuleNotFoundError"),
        ('"json"', '"json"\nkey_variable = "sk-hunter2"', "not hold a key"),
        ('"json"', '"json"\nkey = "hunter2"', "endpoint.key is not a setting"),
        ('"json"', '"json"\ntimeout = "soon"', "seconds"),
        ('"json"', '"json"\nheader = "X: hunter2"', "one word"),
        ("127.0.0.1", "api.example", "unencrypted"),
        ("127.0.0.1", "me:hunter2@127.0.0.1", "password"),
        ("{thread_id}", "{id}", "may use {thread_id}"),
        ("{thread_id}", "7", "must hold {thread_id}"),
        ('"/flats"', '"flats"', "start with /"),
        ('"/flats"', '"/flats"\nlistings.fields.nmae = "n"', "did you mean name"),
        ("listings.path", "listings", "must be a table"),
    ],
)
def test_a_mistake_in_the_file_is_named(load, old, new, words):
    with closed_port() as url, pytest.raises(StayguardError, match=words) as caught:
        load(PLAIN.format(url=url, top="").replace(old, new))
    assert "gateway.toml" in str(caught.value) and "hunter2" not in str(caught.value)


def test_a_factory_beside_the_file(load, tmp_path):
    (tmp_path / "tools.py").write_text(
        "import dataclasses\n"
        "@dataclasses.dataclass\n"
        "class Tab:\n"
        "    flatName: str\n"
        "    def operations(self): return ['listings']\n"
        "    def logged_in(self): return True\n"
        "    def read(self, *_): return [{'id': 1, 'name': self.flatName}]\n"
        "    def close(self): pass\n"
    )
    text = 'version = 1\n[agent-browser]\nuse = "tools:Tab"\nflatName = "Loft"'
    assert load(text).listings()[0].name == "Loft"
    with pytest.raises(StayguardError, match="without operations, read, close, logged_in"):
        load(text.replace("tools:Tab", "builtins:dict"))
    with pytest.raises(StayguardError, match="cannot be read"):
        Gateway.from_file(tmp_path / "absent.toml")


def test_numbers_and_flags_may_stand_in_quotes(load):
    text = PLAIN.format(top='same_message_ids = "False"', url="http://127.0.0.1:1")
    gateway = load(text.replace("version = 1", 'version = "1"') + 'timeout = "2.5"\n')
    assert repr(gateway) == "Gateway(endpoint)"


@pytest.mark.parametrize(("top", "hours"), [("", 0), ('time_zone = "Europe/Rome"', 14)])
def test_times_are_trusted_only_where_each_has_its_offset(load, top, hours):
    assert load(PLAIN.format(top=top, url="http://127.0.0.1:1")).clock_error_hours == hours
