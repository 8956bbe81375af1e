from contextlib import closing
from datetime import UTC, datetime, timedelta

import httpx2
import pytest

from stayguard import StayguardError
from stayguard_adapters.ports import AdapterError
from stayguard_adapters.smoobu import Smoobu
from stayguard_adapters.smoobu._api import query_of, signature
from tests.adapters.channels import World, day, smoobu

QUESTION = ("guest", "Is there parking?")


@pytest.fixture
def world():
    with smoobu(World()) as world:
        yield world


def another(world, secret=None, **options):
    return closing(Smoobu(world.fake.key, secret or world.fake.secret, **world.options(**options)))


def by_hand(world, path, query="", body=b"", nonce="1"):
    method, at, fake = "POST" if body else "GET", "2027-01-15T09:30:00Z", world.fake
    signed = signature(
        fake.key, fake.secret, method=method, path=path, query=query, body=body, at=at, nonce=nonce
    )
    headers = {"X-API-Key": fake.key, "X-Timestamp": at, "X-Nonce": nonce, "X-Signature": signed}
    url = f"{fake.url}{path}?{query}"
    return httpx2.request(method, url, headers=headers, content=body, trust_env=False)


def test_signatures_equal_the_worked_examples():
    def sign(method, path, query, body):
        at, nonce = "2027-01-15T09:30:00Z", "00000000-0000-4000-8000-000000000001"
        request = {"method": method, "path": path, "query": query, "body": body}
        return signature("demo-key", "demo-secret", at=at, nonce=nonce, **request)

    query = query_of({"start_date": "2027-02-01", "end_date": "2027-02-03", "apartments[]": 101})
    assert sign("GET", "/api/rates", query, b"") == "dequ2TY3dDQ5LghXNfHBrfKfsS8EntRyK+MDsv47u5Y="
    path, body = "/api/reservations/5001/messages/send-message-to-guest", b'{"messageBody":"Hello"}'
    assert sign("POST", path, "", body) == "+9QiHSbsMnIwjB+hH7ISM5j5ooMY6QARdOIktxmzpdg="
    assert query_of({"a": "b c/"}) == "a=b%20c%2F"


def test_the_fake_sets_the_traps(world):
    assert [by_hand(world, "/api/me").status_code for _ in range(2)] == [200, 401]
    legacy = httpx2.get(f"{world.fake.url}/api/me", headers={"Api-Key": "k"}, trust_env=False)
    assert legacy.status_code == 401
    path = f"/api/reservations/{world.stay}/messages"
    sent = by_hand(world, f"{path}/send-message-to-guest", "", b'{"messageBody":"a < b"}', "2")
    assert (sent.status_code, world.account.delivered[0].text) == (201, "a ")
    assert [row["type"] for row in by_hand(world, path, nonce="3").json()["messages"]] == [1]
    world.add_stay(status="cancelled")
    listed = by_hand(world, "/api/reservations", "page_size=100", nonce="4").json()
    assert (listed["page_size"], listed["total_items"]) == (25, 1)


def test_a_wrong_secret_is_told_from_a_wrong_clock(world):
    with another(world, secret="wrong") as channel:
        assert "check the key and its secret" in channel.status().problems[0]
    assert len(world.fake.requests) == 1
    with another(world, now=lambda: world.ago(minutes=9)) as channel:
        assert "clock is 9 minutes off" in channel.status().problems[0]


def test_a_key_without_guest_data_still_sends(world):
    world.fake.guest_data = False
    status = world.channel.status()
    assert status.mode == "sending"
    assert "Guest Data" in status.problems[0]
    direct = world.channel.reservation(world.add_stay(channel="direct"))
    assert world.channel.refusal(direct, "Hello") is None


@pytest.mark.parametrize("skew", [0, -3, 3])
def test_it_waits_for_the_window_only_when_nothing_remains(world, skew):
    world.fake.window.spend(698)
    world.clock.sleep(20)
    with another(world, now=lambda: world.ago(minutes=skew)) as channel:
        slept = []
        for _ in range(3):
            channel.reservation(world.stay)
            slept.append(world.clock.slept - 20)
    assert (slept, world.fake.over_limit) == ([0, 0, 41], 0)


def test_a_window_that_another_tool_used_up_is_waited_out(world):
    world.fake.window.spend(700)
    assert world.said() == [QUESTION]
    assert world.fake.over_limit == 1


def test_sends_are_spaced(world):
    for _ in range(3):
        world.channel.prepare_send()
        world.channel.send(world.stay, "Hello")
    first, second, third = (call.at for call in world.account.send_calls)
    assert second - first == third - second == timedelta(seconds=2.5)


def test_a_less_than_sign_never_goes_out(world):
    assert "'<'" in world.channel.refusal(world.channel.reservation(world.stay), "It is <5 min")
    assert world.channel.send(world.stay, "It is <5 min").event == "refused"
    assert world.account.send_calls == []


def test_a_booking_that_only_email_can_reach_needs_an_address(world):
    with_address, without = (world.add_stay(channel="direct") for _ in range(2))
    world.fake.without_email.add(without)
    refusals = [
        world.channel.refusal(world.channel.reservation(id), "Hello")
        for id in (with_address, without, world.add_stay(channel="ical"))
    ]
    assert [bool(each) for each in refusals] == [False, True, True]
    outcome = world.channel.send(without, "Hello")
    assert outcome.event == "refused"
    assert "no way to reach this guest" in outcome.detail


def test_an_inquiry_shows_as_a_snippet(world):
    world.account.stranger_writes("Is May free?")
    world.account.stranger_writes("And June?")
    heads = [head for head in world.channel.inbox(world.ago(hours=1)) if not head.reservation_id]
    assert [(head.guest, head.snippet) for head in heads] == [
        ("Sam Lee", "And June?"),
        ("Sam Lee", "Is May free?"),
    ]


def test_a_note_that_looks_like_a_guests_message_loses_its_text(world):
    world.fake.flags_notes = False
    world.said()
    world.account.add_note(world.stay, "A difficult guest")
    world.account.guest_writes(world.stay, "Hello?")
    assert world.said() == [QUESTION, ("guest", ""), ("guest", "Hello?")]
    assert "may be a private note" in world.channel.status().problems[0]


def test_a_thread_that_is_read_again_costs_two_requests(world):
    world.said()
    world.fake.requests.clear()
    world.said()
    assert len(world.fake.requests) == 2


@pytest.mark.parametrize(
    ("fields", "text"),
    [
        ({"message": None, "messageHtml": "<p>Hi&nbsp;you</p>"}, "Hi you"),
        ({"message": "\n   A &amp; B\n   C\n ", "htmlMessage": "<p>…</p>"}, "A & B\nC"),
        ({"message": "Yes\r\n\r\nOn 3 May 2027, Ana wrote:\r\n> Refund?\r\n>\r\n"}, "Yes"),
        ({"message": "On 3 May, Ana wrote:\n> Two?\nYes"}, "On 3 May, Ana wrote:\n> Two?\nYes"),
        ({"message": "We are:\n> 4 people"}, "We are:\n> 4 people"),
        ({"message": "At 5:\n> 4 people"}, "At 5:\n> 4 people"),
        ({"message": 42, "type": "1"}, "42"),
    ],
)
def test_bodies(world, fields, text):
    world.spoil("/messages", lambda body: body["messages"][0].update(fields))
    assert world.said() == [("guest", text)]


def test_an_echo_is_not_an_answer_but_our_own_equal_text_is(world):
    def echo(body):
        body["messages"].insert(1, body["messages"][0] | {"id": 5000, "type": 2})

    world.spoil("/messages", echo)
    assert world.said() == [QUESTION]
    world.channel.send(world.stay, QUESTION[1])
    assert world.said() == [QUESTION, ("host", QUESTION[1])]


def test_the_hour_that_comes_twice_keeps_its_order(world):
    times = [datetime(2027, 10, 31, h, m, tzinfo=UTC) for h, m in ((0, 50), (1, 10), (1, 20))]
    for at in times:
        world.account.guest_writes(world.stay, "Hello", at=at)
    assert [each.sent_at for each in world.channel.thread(world.stay).messages[1:]] == times


def test_times_in_another_zone_hide_no_thread(world):
    world.spoil(
        "/threads",
        lambda body: body["threads"][0]["latest_message"].update(created_at="2027-01-14 23:30:00"),
    )
    assert len(world.channel.inbox(world.ago(minutes=1))) == 1
    with another(world, time_zone="Pacific/Honolulu") as channel:
        assert channel.inbox(world.ago(minutes=1))[0].last_at == world.clock.now()
    with pytest.raises(StayguardError, match="Europe/Berlin"):
        another(world, time_zone="Berlin")


@pytest.mark.parametrize(
    ("fields", "status", "channel"),
    [
        ({"channel": {"id": 74, "name": "Booking.com"}}, "confirmed", "booking"),
        ({"channel": {"name": "Airbnb iCal"}}, "confirmed", "ical"),
        ({"channel": {"name": "Tropical Stays"}, "type": None}, "unknown", "other"),
        ({"channel": [], "is-blocked-booking": True, "type": "cancellation"}, "cancelled", "other"),
    ],
)
def test_kinds_of_booking(world, fields, status, channel):
    world.spoil(world.stay, lambda body: body.update(fields))
    found = world.channel.reservation(world.stay)
    assert (found.status, found.channel) == (status, channel)


def test_pages_that_repeat_are_an_error(world):
    first = {}
    world.spoil("/reservations", lambda b: b.update(first.setdefault(1, b | {"page_count": 9})))
    with pytest.raises(AdapterError, match="repeat"):
        world.channel.reservations(day(0), day(20))
