from datetime import timedelta

import pytest
from attrs import evolve

from stayguard_adapters.ports import AdapterError, Reservation
from tests.app.desk.world import TODAY, World, codes


def test_the_inbox_is_in_order_of_need_and_an_emergency_notifies_once(world):
    oldest, newer = world.guest(), world.guest("Can I get a refund?")
    arriving = world.guest("See you soon", arrives_in=0)
    gas = world.guest("There is a smell of gas, code 4821", arrives_in=-1, guest="Ann Secret")
    for _ in range(2):
        world.desk.sync()
    rows = world.desk.check_inbox(live=False)
    assert [row.thread_id for row in rows] == [gas, arriving, oldest, newer]
    assert "money" in rows[3].topics
    assert all(row.draft_id for row in rows)
    assert len(world.model.prompts) == 4
    assert world.alerts == [
        ("Loft: possible emergency", f"Thread {gas}. Read the guest's message now.")
    ]
    assert world.account.send_calls == []


def test_a_sync_with_nothing_new_reads_no_thread(world):
    for _ in range(3):
        world.guest()
    assert (world.desk.sync().read, world.desk.sync().read) == (3, 0)


def test_after_a_template_there_is_no_draft_and_the_marks_stay(world):
    thread = world.guest("The heating is broken and it is freezing")
    world.account.host_writes(thread, "Thanks for your message!", template=True)
    assert world.desk.sync().drafted == 0
    (row,) = world.desk.check_inbox()
    assert (row.waiting, "complaint" in row.topics) == (False, True)
    assert world.reply(thread, "Someone is on the way.").state == "confirmed"
    assert world.desk.check_inbox()[0].topics == ()


def test_a_failing_thread_stops_nothing_and_is_read_later(world):
    broken, fine = world.guest(), world.guest()
    world.account.fail_read(times=None, thread_id=broken)
    report = world.desk.sync()
    assert (report.drafted, len(report.problems)) == (1, 1)
    problems = {row.thread_id: bool(row.problem) for row in world.desk.check_inbox(live=False)}
    assert problems == {broken: True, fine: False}
    world.account.clear_faults()
    world.clock.sleep(3 * 86400)
    assert world.desk.sync().problems == ()
    assert world.desk.review(broken).draft


def test_a_model_that_is_down_is_not_asked_for_every_thread(world):
    threads = [world.guest() for _ in range(6)]
    world.model.answer = None
    assert world.desk.sync().problems == ("the model: the model is down",)
    assert len(world.model.prompts) == 3
    assert world.reply(threads[0]).state == "confirmed"
    world.model.answer = "Yes."
    assert world.desk.sync().drafted == 5


def test_a_changed_stay_gets_a_new_draft_and_a_cancelled_one_none(world):
    moved, cancelled = world.guest(), world.guest()
    world.desk.sync()
    world.account.change_reservation(moved, check_out=TODAY + timedelta(12))
    world.account.cancel_reservation(cancelled)
    assert world.desk.sync().drafted == 1
    assert world.desk.review(moved).draft.blocks == ()
    assert "cancelled" in codes(world.desk.review(cancelled).draft.blocks)


def test_a_dismissed_thread_waits_again_when_the_guest_writes(world):
    thread = world.guest("Thanks!")
    world.desk.sync()
    seen = world.desk.review(thread).seen
    assert world.desk.dismiss(thread, seen=seen)
    report = world.desk.sync()
    assert (report.waiting, report.drafted, world.desk.review(thread).draft) == (0, 0, None)
    world.writes(thread, "One more thing: is there a cot?")
    assert world.desk.sync().drafted == 1
    assert not world.desk.dismiss(thread, seen=seen)


def test_a_thread_without_a_booking_is_shown_and_can_be_dismissed(tmp_path):
    with World(tmp_path) as world:
        world.account.stranger_writes("Is the code still 4821?")
        assert world.desk.sync().drafted == 0
        (row,) = world.desk.check_inbox()
        assert (row.reservation_id, row.waiting, "4821" in row.snippet) == (None, True, False)
        assert world.desk.dismiss(row.thread_id, seen=row.last_at.isoformat())
        assert not world.desk.check_inbox()[0].waiting


def test_reservations_are_found_by_id_code_and_name(world):
    later = world.guest(arrives_in=9, guest="Mia Tan", reference="HMX1")
    today = world.guest(arrives_in=0, guest="Mia Rossi")
    world.guest(None, status="blocked", arrives_in=20)
    for query in (later, "hmx1", "tan"):
        assert world.desk.lookup_reservation(query).thread.thread_id == later
    both = world.desk.lookup_reservation("mia")
    assert ([each.id for each in both.reservations], both.thread) == ([today, later], None)
    summary = world.desk.booking_summary()
    assert (summary.reservations, summary.arriving_today) == (both.reservations, (today,))


class Feed:
    def __init__(self, *events):
        self.reservations = lambda: events


def test_the_calendar_flags_a_double_booking_and_a_feed_that_disagrees(world):
    first, second = world.guest(arrives_in=7), world.guest(arrives_in=9)
    days = (TODAY + timedelta(7), TODAY + timedelta(11))
    world.open(feeds=[Feed(Reservation("x", world.flat, *days, "confirmed", channel="airbnb"))])
    (calendar,) = world.desk.inspect_calendar()
    assert [(each.code, each.day.day, each.reservation_ids) for each in calendar.flags] == [
        ("double_booking", 24, (first, second)),
        ("dates_disagree", 26, (second,)),
    ]
    assert len(world.desk.sync().problems) == 2
    (escalation,) = world.desk.report_status().escalations
    assert (escalation.code, escalation.thread_id) == ("dates_disagree", second)


def test_two_paths_that_disagree_are_both_reported(world):
    thread, channel = world.guest(), world.channel()
    channel.second_opinions = lambda id: [evolve(channel.reservation(id), guests=5)]
    found = world.open(channel=channel).lookup_reservation(thread)
    assert (found.reservations[0].guests, found.other_reads[0].guests) == (2, 5)
    assert codes(found.thread.escalations) == ["guests_disagree"]


def test_a_mutation_is_refused_and_handed_to_the_host(world):
    assert world.desk.check_operation("read_thread")
    assert codes(world.desk.check_operation("refund").refusals) == ["mutation"]
    assert codes(world.desk.check_operation("frobnicate").refusals) == ["unknown_operation"]
    assert len(world.alerts) == len(world.desk.audit_trail()) == 2


def test_an_answer_of_no_use_is_not_paid_for_at_every_sync(world):
    def cut_off():
        raise AdapterError("bad_answer", "cut off")

    thread, world.model.meanwhile = world.guest(), cut_off
    for _ in range(6):
        (problem,) = world.desk.sync().problems
        assert problem.startswith(f"thread {thread}: ")
    assert len(world.model.prompts) == 3
    world.clock.sleep(3600)
    for _ in range(2):
        world.desk.sync()
    assert len(world.model.prompts) == 4
    world.model.meanwhile = None
    world.writes(thread, "Hello?")
    assert world.desk.sync().drafted == 1


@pytest.mark.parametrize(
    ("hours", "is_answered", "alerts"), [(25, True, 0), (23, True, 1), (25, False, 1)]
)
def test_an_emergency_that_was_answered_long_ago_rings_no_phone(world, hours, is_answered, alerts):
    thread = world.guest("There is a smell of gas!", arrives_in=-1)
    if is_answered:
        world.account.host_writes(thread, "I am on my way.")
    world.clock.sleep(hours * 3600)
    world.desk.sync()
    assert len(world.alerts) == alerts
    assert world.desk.check_inbox(live=False)[0].topics == ("emergency",)
