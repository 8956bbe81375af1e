"""What `ports.Channel` promises, for every channel."""

import logging
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from decimal import Decimal

import pytest

from stayguard_adapters.fakes._faults import READ_FAULTS, SEND_FAULTS
from stayguard_adapters.ports import AdapterError, Night
from tests.adapters.channels import FACTORIES, World, day

QUESTION = ("guest", "Is there parking?")


@pytest.fixture(params=FACTORIES)
def factory(request):
    return request.param


@pytest.fixture
def world(factory):
    with factory(World()) as world:
        world.fake.hang = 0
        yield world


def ids(rows):
    return sorted(row.id for row in rows)


def versions(world):
    return {head.thread_id: head.version for head in world.channel.inbox(world.ago(hours=1))}


def test_good_keys_can_send(world):
    status = world.channel.status()
    assert (status.mode, status.problems) == ("sending", ())


@pytest.mark.parametrize("fault", READ_FAULTS)
def test_status_reports_a_failure_and_never_raises(world, fault):
    world.account.fail_read(fault, times=None)
    status = world.channel.status()
    assert status.mode == "unavailable"
    assert status.problems


def test_listings(world):
    other = world.account.add_listing("Casa Ñ & <Co>", currency="CHF")
    assert [(each.id, each.name, each.currency) for each in world.channel.listings()] == [
        (world.flat, "Garden Loft", "EUR"),
        (other, "Casa Ñ & <Co>", "CHF"),
    ]


@pytest.mark.parametrize("channel", ["airbnb", "booking", "vrbo", "expedia", "direct", "ical"])
def test_a_reservation_keeps_its_facts(world, channel):
    id = world.add_stay(1, 4, guest="Zoë Li", guests=3, price=Decimal("360.10"), channel=channel)
    found = world.channel.reservation(id)
    assert (found.id, found.thread_id, found.listing_id) == (id, id, world.flat)
    assert (found.check_in, found.check_out, found.status) == (day(1), day(4), "confirmed")
    assert (found.guest, found.guests, found.price) == ("Zoë Li", 3, Decimal("360.10"))
    assert (found.channel, found.reference) == (channel, f"HM{id}")
    assert found in world.channel.reservations(day(0), day(9))


def test_both_ends_of_a_range_are_included(world):
    world.add_stay(-9, -6)
    inside = [world.add_stay(-8, -5), world.add_stay(-20, 20), world.add_stay(5, 8)]
    world.add_stay(6, 9)
    assert ids(world.channel.reservations(day(-5), day(5))) == inside


@pytest.mark.parametrize("status", ["confirmed", "cancelled", "blocked", "unknown"])
@pytest.mark.parametrize("first", [-400, -1, 30])
def test_every_status_is_found_in_the_past_too(world, status, first):
    id = world.add_stay(first, first + 2, status=status)
    assert world.channel.reservation(id).status == status
    listed = world.channel.reservations(day(first), day(first))
    assert [(each.id, each.status) for each in listed] == [(id, status)]


def test_reservations_of_one_listing_over_many_pages(world):
    other = world.account.add_listing("Attic")
    made = [world.account.add_reservation(other, day(n), day(n + 1)) for n in range(230)]
    assert ids(world.channel.reservations(day(0), day(365), listing_id=other)) == made


@pytest.mark.parametrize("hours", [0, 14, 14.5, 40])
def test_changes_and_cancellations_are_never_left_out(world, hours):
    other = world.add_stay(20, 22)
    world.clock.sleep(hours * 3600)
    since = world.clock.now()
    world.account.change_reservation(world.stay, check_out=day(14))
    world.account.cancel_reservation(other)
    found = world.channel.reservations(day(0), day(30), changed_since=since)
    assert {(each.status, each.check_out) for each in found} == {
        ("confirmed", day(14)),
        ("cancelled", day(22)),
    }


@pytest.mark.parametrize("id", ["424242", "../me", "1?x=1", "1&id=2", "١٢", "\ud800"])
def test_an_id_that_names_nothing(world, id):
    for read in (world.channel.reservation, world.channel.thread):
        with pytest.raises(AdapterError) as caught:
            read(id)
        assert caught.value.code == "not_found"
    assert world.channel.send(id, "Hello").event != "accepted"
    assert world.account.delivered == []


def test_a_long_thread_is_whole_and_oldest_first(world):
    expected = [QUESTION]
    for number in range(130):
        world.clock.sleep(number % 2)
        sender = "guest" if number % 3 else "host"
        getattr(world.account, f"{sender}_writes")(world.stay, f"Message {number}")
        expected.append((sender, f"Message {number}"))
    assert world.said() == expected
    assert world.channel.thread(world.stay).messages[-1].sent_at == world.clock.now()


def test_a_thread_reaches_far_back_and_may_be_empty(world):
    world.account.host_writes(world.stay, "Welcome", template=True, at=world.ago(days=300))
    assert world.said() == [("host", "Welcome"), QUESTION]
    assert world.said(world.add_stay()) == []


@pytest.mark.parametrize(
    "text", ["", "I <3 it: a < b > c", "Line\n\nÜ 😀 https://a.example/?a&copy=1"]
)
def test_a_guests_text_arrives_as_typed_and_a_photo_is_empty(world, text):
    world.account.guest_writes(world.stay, text)
    assert world.said() == [QUESTION, ("guest", text)]


@pytest.mark.parametrize("system", [False, True])
def test_a_note_never_leaves(world, system):
    world.account.add_note(world.stay, "SECRET: a difficult guest", system=system)
    assert world.said() == [QUESTION]
    (head,) = world.channel.inbox(world.ago(hours=1))
    assert "SECRET" not in head.snippet


def test_threads_read_together_equal_those_read_alone(world):
    other = world.add_stay(20, 22, status="cancelled")
    world.account.guest_writes(other, "Sorry")
    together = world.channel.threads([world.stay, "424242", other])
    assert set(together) <= {world.stay, other}
    assert together == {id: world.channel.thread(id) for id in together}
    assert world.said(other) == [("guest", "Sorry")]


def test_the_inbox_has_every_thread_with_a_newer_message(world):
    newer = {world.stay}
    for hours in range(130):
        id = world.add_stay()
        world.account.guest_writes(id, "Hello", at=world.ago(hours=hours))
        newer |= {id} if hours < 120 else set()
    heads = world.channel.inbox(world.ago(hours=119, seconds=1))
    assert newer <= {head.thread_id for head in heads}
    assert len(heads) == len({head.thread_id for head in heads})
    (head,) = (head for head in heads if head.thread_id == world.stay)
    assert (head.reservation_id, head.listing_id) == (world.stay, world.flat)
    assert head.last_at == world.clock.now()


def test_a_version_changes_with_its_thread_and_not_otherwise(world):
    seen = [versions(world)[world.stay]]
    world.clock.sleep(60)
    world.account.guest_writes(world.add_stay(), "Another guest")
    assert versions(world)[world.stay] == seen[0]
    for write in (world.account.host_writes, world.account.guest_writes) * 2:
        last = write(world.stay, "The same text in the same second")
        seen.append(versions(world)[world.stay])
    world.account.edit_message(world.stay, last, "Edited")
    assert len({*seen, versions(world)[world.stay]}) == 6


def test_the_calendar_ends_before_its_last_day(world):
    world.account.set_price(world.flat, day(13), Decimal("99.90"))
    world.account.set_price(world.flat, day(9), None)
    assert list(world.channel.calendar(world.flat, day(9), day(14))) == [
        Night(day(9), True, None),
        *(Night(day(number), False, Decimal(120)) for number in (10, 11, 12)),
        Night(day(13), True, Decimal("99.90")),
    ]
    assert list(world.channel.calendar(world.flat, day(9), day(9))) == []


def test_a_refusal_makes_no_request(world):
    stay = world.channel.reservation(world.stay)
    block = world.channel.reservation(world.add_stay(status="blocked"))
    before = len(world.fake.requests)
    assert world.channel.refusal(stay, "Yes, in the yard.") is None
    assert world.channel.refusal(block, "Yes, in the yard.")
    assert len(world.fake.requests) == before


def test_a_sent_text_is_read_back(world):
    text = 'Sì! "Tom & Jerry" 😀\n\nIt\'s https://a.example/?a=1&copy=2'
    world.channel.prepare_send()
    before = len(world.fake.requests)
    outcome = world.channel.send(world.stay, text)
    assert len(world.fake.requests) == before + 1
    assert outcome.event == "accepted"
    assert outcome.message_id in {None, world.account.delivered[0].id}
    assert [each.text for each in world.account.delivered] == [text]
    assert world.said() == [QUESTION, ("host", text)]


@pytest.mark.parametrize("fault", SEND_FAULTS)
def test_a_send_is_one_request_whatever_happens(world, fault):
    world.account.fail_send(fault)
    world.channel.prepare_send()
    before = len(world.fake.requests)
    outcome = world.channel.send(world.stay, "Yes.")
    assert len(world.fake.requests) == before + 1
    assert len(world.account.send_calls) == 1
    if fault in {"late", "swallowed", "html", "footer", "links_removed"}:
        assert outcome.event == "accepted"
    else:
        refused = fault in {"rate_limited", "unauthorized"}
        assert outcome.event == ("refused" if refused else "maybe_sent")
        assert outcome.detail
    world.channel.prepare_send()
    assert world.channel.send(world.stay, "And again.").event == "accepted"
    assert len(world.account.send_calls) == 2


def test_a_server_that_hangs_after_delivery(factory):
    with factory(World(), timeout=1) as world:
        world.account.fail_send("timeout_after")
        assert world.channel.send(world.stay, "Yes.").event == "maybe_sent"
        assert world.said() == [QUESTION, ("host", "Yes.")]
        assert len(world.account.send_calls) == 1


def test_a_connection_that_died_while_idle_spoils_no_send(world):
    for count in (1, 2):
        world.channel.prepare_send()
        world.fake.close_connections()
        assert world.channel.send(world.stay, "Yes.").event == "accepted"
        assert len(world.account.send_calls) == count


def test_a_send_to_a_server_that_is_down_is_refused(world):
    world.channel.prepare_send()
    world.fake.__exit__()
    assert world.channel.send(world.stay, "Yes.").event == "refused"


def test_a_late_message_shows_after_its_reads(world):
    world.account.fail_send("late", reads=2)
    world.channel.send(world.stay, "Yes.")
    assert [len(world.said()) for _ in range(4)] == [1, 1, 2, 2]
    world.account.fail_send("late")
    world.channel.send(world.stay, "No.")
    assert len(world.said()) == 2
    world.account.release()
    assert world.said()[-1] == ("host", "No.")


def test_html_comes_back_as_text(world):
    world.account.fail_send("html")
    world.channel.send(world.stay, "Tom & Jerry's\nyard")
    assert world.said()[-1] == ("host", "Tom & Jerry's\nyard")


@pytest.mark.parametrize("fault", ["timeout", "drop", "5xx", "rate_limited"])
def test_a_read_retries_with_backoff(world, fault):
    world.account.fail_read(fault, times=2)
    assert world.said() == [QUESTION]
    assert world.clock.slept >= 1.5


@pytest.mark.parametrize("fault", READ_FAULTS)
def test_a_failed_read_is_an_error_and_never_an_empty_list(world, fault):
    codes = {"rate_limited": {fault}, "unauthorized": {fault}}
    world.account.fail_read(fault, times=None)
    for read in (
        world.channel.listings,
        lambda: world.channel.inbox(world.ago(days=1)),
        lambda: world.channel.reservations(day(0), day(20)),
        lambda: world.channel.thread(world.stay),
        lambda: world.channel.calendar(world.flat, day(0), day(5)),
    ):
        with pytest.raises(AdapterError) as caught:
            read()
        assert caught.value.code in codes.get(fault, {"unavailable", "bad_answer"})


def test_one_failing_thread_leaves_the_others_readable(world):
    other = world.add_stay()
    world.account.fail_read(times=None, thread_id=other)
    assert other not in world.channel.threads([world.stay, other])
    with pytest.raises(AdapterError):
        world.channel.thread(other)
    assert world.said() == [QUESTION]


def test_several_threads_share_one_channel(world):
    stays = [world.add_stay() for _ in range(12)]

    def answer(id):
        world.channel.prepare_send()
        return world.channel.send(id, f"For {id}").event, world.said(id)

    with ThreadPoolExecutor(6) as pool:
        results = list(pool.map(answer, stays))
    assert results == [("accepted", [("host", f"For {id}")]) for id in stays]
    assert len(world.account.send_calls) == 12


def test_guest_data_stays_out_of_logs_and_reprs(world, caplog):
    caplog.set_level(logging.DEBUG)
    world.account.fail_send("5xx_before")
    shown = [
        world.channel.thread(world.stay),
        world.channel.inbox(world.clock.now() - timedelta(1)),
        world.channel.send(world.stay, "Free parking"),
    ]
    assert not any(word in repr(shown) + caplog.text for word in ("Mia", "parking", "HM1"))
