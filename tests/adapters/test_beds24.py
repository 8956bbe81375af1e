from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import time
from pathlib import Path

import httpx2
import pytest

from stayguard_adapters.beds24 import Beds24, Tokens
from stayguard_adapters.ports import AdapterError
from tests.adapters.channels import World, beds24, day

QUESTION = ("guest", "Is there parking?")
SPEC = Path(__file__).parents[3] / "shared/specs/beds24/apiV2.yaml"


class Store:
    def __init__(self, tokens=None):
        self.tokens, self.is_full = tokens, False

    def load(self):
        return self.tokens

    def save(self, tokens):
        if self.is_full:
            raise OSError(28, "No space left on device")
        self.tokens = tokens


@pytest.fixture
def world():
    with beds24(World()) as world:
        yield world


def another(world, refresh_token=None, **options):
    return closing(Beds24(refresh_token, **world.options(**options)))


def renewals(world):
    return sum(request.path == "/authentication/token" for request in world.fake.requests)


def test_an_invite_code_works_once_and_its_tokens_serve_later_commands(world):
    store = Store()
    with another(world, store=store) as channel:
        assert "no Beds24 token yet" in channel.status().problems[0]
        tokens = channel.redeem(f" {world.fake.invite_code}\n")
        with pytest.raises(AdapterError, match="works once"):
            channel.redeem(world.fake.invite_code)
    assert store.tokens == tokens
    assert tokens.refresh_token == world.fake.refresh_token
    assert tokens.refresh_token not in repr(tokens) and tokens.token not in repr(tokens)
    with another(world, store=store) as channel:
        assert channel.status().mode == "sending"
    assert renewals(world) == 0


@pytest.mark.parametrize("lifetime", [120, 3600, 86400])
def test_a_token_is_renewed_before_it_ends(world, lifetime):
    world.fake.keys.lifetime = lifetime
    statuses = []
    world.fake.tamper = lambda _, reply: statuses.append(reply.status)
    for _ in range(4):
        world.said()
        world.clock.sleep(lifetime / 3)
    assert renewals(world) == 2
    assert set(statuses) == {200}


def test_a_rotated_token_is_saved_before_the_next_request(world):
    world.fake.keys.rotates, store, saved = True, Store(), []
    world.fake.tamper = lambda *_: saved.append(store.tokens and store.tokens.refresh_token)
    with another(world, world.fake.refresh_token, store=store) as channel:
        channel.listings()
    assert saved == [None, world.fake.refresh_token]


def test_two_processes_take_turns_with_a_rotating_token(world):
    world.fake.keys.rotates, store, first = True, Store(), world.fake.refresh_token
    with another(world, first, store=store) as one, another(world, first, store=store) as two:
        for order in ((one, two), (two, one), (one, two)):
            assert [channel.status().mode for channel in order] == ["sending"] * 2
            world.clock.sleep(86400)
    assert renewals(world) == 3


def test_many_threads_renew_once(world):
    world.fake.keys.rotates = True
    with ThreadPoolExecutor(6) as pool:
        assert list(pool.map(world.said, [world.stay] * 6)) == [[QUESTION]] * 6
    assert renewals(world) == 1


def test_a_full_disk_does_not_lose_a_rotated_token(world):
    world.fake.keys.rotates, store = True, Store()
    store.is_full = True
    with another(world, world.fake.refresh_token, store=store) as channel:
        assert "cannot be saved" in channel.status().problems[0]
        assert channel.send(world.stay, "Hello").event == "refused"
        store.is_full = False
        assert channel.status().mode == "sending"
    assert store.tokens.refresh_token == world.fake.refresh_token


def test_a_new_refresh_token_replaces_a_dead_stored_one(world):
    store = Store(Tokens("dead"))
    with another(world, world.fake.refresh_token, store=store) as channel:
        assert channel.status().mode == "sending"
    assert store.tokens.refresh_token == world.fake.refresh_token


def test_a_refresh_token_dies_when_idle(world):
    world.clock.sleep(31 * 86400)
    assert "new invite code" in world.channel.status().problems[0]


def test_a_voided_token_is_renewed_for_a_read_but_no_send_is_repeated(world):
    world.said()
    world.fake.keys.void_tokens()
    assert world.said() == [QUESTION]
    world.channel.prepare_send()
    world.fake.keys.void_tokens()
    assert world.channel.send(world.stay, "Hello").event == "refused"
    assert (len(world.account.send_calls), renewals(world)) == (1, 2)


def test_a_missing_scope_is_named_and_wastes_one_renewal(world):
    world.fake.keys.scopes.remove("read:inventory")
    for _ in range(3):
        with pytest.raises(AdapterError, match="read:inventory"):
            world.channel.calendar(world.flat, day(0), day(1))
    assert renewals(world) == 2


@pytest.mark.parametrize(
    ("scopes", "mode", "problems"),
    [
        ("all:bookings all:bookings-personal all:properties all:inventory", "sending", 0),
        ("read:bookings all:bookings-personal", "sending", 2),
        ("all:bookings read:bookings-personal", "read_only", 3),
        ("read:bookings write:bookings-personal", "unavailable", 3),
    ],
)
def test_the_mode_follows_the_scopes(world, scopes, mode, problems):
    world.fake.keys.scopes = scopes.split()
    status = world.channel.status()
    assert (status.mode, len(status.problems)) == (mode, problems)
    if mode != "sending":
        with pytest.raises(AdapterError, match="bookings-personal"):
            world.channel.prepare_send()


def test_a_long_life_token_only_reads(world):
    with another(world, long_life_token=world.fake.long_life_token) as channel:
        assert channel.status().mode == "read_only"
        assert "long-life" in channel.refusal(channel.thread(world.stay).reservation, "Hello")
        with pytest.raises(AdapterError, match="long-life"):
            channel.prepare_send()
        assert channel.send(world.stay, "Hello").event == "refused"
    assert (world.account.send_calls, renewals(world)) == ([], 0)
    with another(world, long_life_token="wrong") as channel:
        assert channel.status().mode == "unavailable"


@pytest.mark.parametrize("cost", [1, 1.1])
@pytest.mark.parametrize("documented_names", [False, True])
def test_polls_leave_the_credits_for_a_send_and_its_rereads(world, cost, documented_names):
    def rename(_, reply):
        names = {"Five-Min-Limit": "FiveMinCreditLimit", "s-In": "sIn", "t-Cost": "tCost"}
        for real, documented in names.items():
            reply.headers = {k.replace(real, documented): v for k, v in reply.headers.items()}

    world.fake.cost, world.fake.tamper = cost, rename if documented_names else None
    with another(world, world.fake.refresh_token) as channel:
        with pytest.raises(AdapterError, match="try again in 301 seconds") as caught:
            for _ in range(100):
                channel.inbox(world.ago(hours=1))
        assert caught.value.code == "rate_limited"
        channel.thread(world.stay)
        channel.prepare_send()
        channel.thread(world.stay)
        assert channel.send(world.stay, "Yes.").event == "accepted"
        assert [len(channel.thread(world.stay).messages) for _ in range(3)] == [2] * 3
    assert (world.fake.over_limit, world.clock.slept) == (0, 0)


def test_no_send_is_prepared_without_credits_for_the_reread(world):
    with another(world, world.fake.refresh_token) as channel:
        channel.prepare_send()
        world.clock.sleep(400)
        world.fake.window.spend(90)
        with pytest.raises(AdapterError, match="try again in 301 seconds"):
            channel.prepare_send()
        world.clock.sleep(280)
        channel.prepare_send()
    assert world.clock.slept == 701


def test_spent_credits_are_waited_for_only_if_the_caller_allows(world):
    world.fake.window.spend(100)
    with another(world, world.fake.refresh_token) as channel:
        for _ in range(3):
            with pytest.raises(AdapterError, match=r"try again in 30[01] seconds"):
                channel.listings()
    assert world.fake.over_limit == 1
    assert world.said() == [QUESTION]


def test_threads_are_read_in_batches(world):
    stays = [world.add_stay() for _ in range(120)]
    for id in stays:
        world.account.guest_writes(id, f"I am {id}")
    found = world.channel.threads([*stays, "nonsense"])
    assert {id: each.messages[0].text for id, each in found.items()} == {
        id: f"I am {id}" for id in stays
    }
    assert len(world.fake.requests) == 1 + 3 * 2
    world.account.fail_read(times=None, thread_id=stays[0])
    assert list(world.channel.threads(stays)) == stays[50:]


def test_unknown_bookings_ask_for_nobodys_messages(world):
    assert world.channel.threads(["424242"]) == {}
    assert "/bookings/messages" not in [request.path for request in world.fake.requests]


def test_an_ignored_filter_shows_no_other_guest(world):
    other = world.add_stay(guest="Bo")
    world.account.guest_writes(other, "My passport number")
    world.fake.ignored = {"bookingId", "id"}
    assert world.said() == [QUESTION]
    assert world.channel.reservation(other).guest == "Bo"


def test_an_inbox_that_ignores_its_age_is_not_read_to_the_end(world):
    for _ in range(500):
        world.account.guest_writes(world.stay, "Old", at=world.ago(days=9))
    world.fake.ignored = {"maxAge"}
    assert [head.snippet for head in world.channel.inbox(world.ago(hours=1))] == [QUESTION[1]]
    assert len(world.fake.requests) == 2


def test_an_inbox_that_comes_oldest_first_is_read_on(world):
    for number in range(250):
        world.account.guest_writes(world.stay, "Old", at=world.ago(hours=9, minutes=number))
    world.spoil("/messages", lambda body: body["data"].reverse())
    world.channel.inbox(world.ago(hours=1))
    assert len(world.fake.requests) == 4


def test_a_message_that_arrives_late_changes_the_version(world):
    (before,) = world.channel.inbox(world.ago(hours=1))
    world.account.guest_writes(world.stay, "Written earlier", at=world.ago(minutes=5))
    assert world.channel.inbox(world.ago(hours=1))[0].version != before.version


@pytest.mark.parametrize("channel", ["direct", "ical", "other"])
def test_a_booking_that_reaches_nobody_is_refused(world, channel):
    id = world.add_stay(channel=channel)
    assert "another way" in world.channel.refusal(world.channel.reservation(id), "Hello")
    assert world.channel.send(id, "Hello").event == "refused"
    assert world.account.send_calls == []


def test_texts_that_a_portal_stops(world):
    def refused(text, **options):
        stay = world.channel.reservation(world.add_stay(**options))
        return bool(world.channel.refusal(stay, text))

    assert refused("See www.example.com", channel="booking")
    assert not refused("See www.example.com", channel="vrbo")
    assert refused("<b>Hello</b>")
    assert not refused("It is <5 min")
    assert refused("Call +39 333 123 4567", status="inquiry")
    assert refused("Write to a@example.com", status="inquiry")
    assert not refused("Call +39 333 123 4567")
    assert not refused("Free 2027-02-01 - 2027-02-04, or 01.03.2027 15.00", status="inquiry")


def test_an_attachment_from_booking_com_is_an_empty_message(world):
    id = world.add_stay(channel="booking")
    world.account.guest_writes(id, "")
    assert world.said(id) == [("guest", "")]


@pytest.mark.parametrize(
    ("result", "event", "id"),
    [
        ([{"success": True}], "accepted", None),
        ([{"success": True, "id": 5}], "accepted", "5"),
        ([{"success": "false"}], "maybe_sent", None),
        ([], "maybe_sent", None),
    ],
)
def test_answers_to_a_send(world, result, event, id):
    world.spoil("/messages", lambda body: body.__setitem__(slice(None), result))
    outcome = world.channel.send(world.stay, "Hello")
    assert (outcome.event, outcome.message_id) == (event, id)


def test_a_property_with_several_rooms(world):
    room = {"id": 7, "name": "Dorm", "qty": 6}
    world.spoil("/properties", lambda body: body["data"][0]["roomTypes"].append(room))
    assert [(each.name, each.units, each.check_in_time) for each in world.channel.listings()] == [
        ("Garden Loft - Room 1", 1, time(15)),
        ("Garden Loft - Dorm", 6, time(15)),
    ]


@pytest.mark.parametrize("fields", [{"override": "blackout"}, {"numAvail": -1}])
def test_closed_and_overbooked_nights(world, fields):
    world.spoil("/calendar", lambda body: body["data"][0]["calendar"][0].update(fields))
    assert [each.available for each in world.channel.calendar(world.flat, day(0), day(1))] == [
        False
    ]


def test_the_fake_sets_the_traps(world):
    world.add_stay(status="cancelled")
    world.add_stay(-9, -6)
    direct = world.add_stay(channel="direct")
    headers = {"token": world.fake.keys.renew(world.fake.refresh_token)["token"]}
    with httpx2.Client(base_url=world.fake.url, headers=headers, trust_env=False) as client:
        assert client.get("/bookings?includeCancelled=true").json()["count"] == 2
        assert client.get("/bookings?status=new,confirmed").status_code == 400
        nights = client.get("/inventory/rooms/calendar?startDate=2027-02-01&endDate=2027-02-05")
        assert nights.json()["data"][0]["calendar"] == []
        item = {"bookingId": int(direct), "message": "Hello"}
        assert client.post("/bookings/messages", json=item).status_code == 400
        assert client.post("/bookings/messages", json=[item]).json()[0]["success"]
    assert (world.said(direct), world.account.delivered) == ([("host", "Hello")], [])


@pytest.mark.skipif(not SPEC.exists(), reason="the vendor's OpenAPI document is not here")
def test_every_parameter_is_in_the_vendors_document(world):
    """Beds24 ignores a mistyped one without a word."""
    channel, now = world.channel, world.clock.now()
    channel.listings()
    channel.reservations(day(0), day(9), listing_id=world.flat, changed_since=now)
    channel.inbox(now)
    channel.thread(world.stay)
    channel.calendar(world.flat, day(0), day(9))
    paths = dict(part.split(":", 1) for part in SPEC.read_text("utf-8").split("\n  /")[1:])
    for request in world.fake.requests:
        described = paths[request.path[1:]].split("\n    post:")[0]
        assert [name for name in request.params if f"name: {name}\n" not in described] == []
