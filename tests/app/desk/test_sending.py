from concurrent.futures import ThreadPoolExecutor
from datetime import time, timedelta

import pytest

from stayguard import StayguardError
from stayguard_adapters.fakes._faults import SEND_FAULTS, delivers
from tests.app.desk.world import TODAY, codes


def test_a_draft_goes_out_once_and_only_after_approval(world):
    thread = world.guest()
    world.desk.sync()
    view = world.desk.review(thread)
    refused = world.desk.send_reply(view.draft.id)
    assert (refused.state, codes(refused.refusals)) == ("drafted", ["not_approved"])
    assert world.account.send_calls == []

    assert world.approve(view)
    sent = world.desk.send_reply(view.draft.id)
    assert (sent.state, sent.visible_at) == ("confirmed", world.account.delivered[0].sent_at)
    again = world.desk.send_reply(view.draft.id)
    assert (again.state, codes(again.refusals)) == ("confirmed", ["approval_spent"])
    assert not world.approve(view)
    assert [call.text for call in world.account.send_calls] == ["Yes, in the yard."]
    assert world.desk.review(thread).draft is None
    events = [each.event for each in reversed(world.desk.audit_trail(thread_id=thread))]
    steps = [each for each in events if each not in {"not_sent", "accepted"}]
    assert steps == ["drafted", "approved", "attempted", "confirmed"]


@pytest.mark.parametrize("fault", SEND_FAULTS)
def test_only_the_thread_decides_the_state_and_nothing_is_sent_again(world, fault):
    thread = world.guest()
    world.account.fail_send(fault)
    sent = world.reply(thread)
    assert (sent.state == "confirmed") == (delivers(fault) and fault != "late")
    assert sent.needs_person == (sent.state != "confirmed") == bool(world.alerts)
    world.account.release()
    world.clock.sleep(600)
    world.desk.sync()
    (send,) = world.desk.review(thread).sends
    world.desk.send_reply(send.draft_id)
    assert (send.state == "confirmed") == delivers(fault)
    assert len(world.account.send_calls) == 1


def test_a_retry_needs_the_live_thread_and_a_persons_word(world):
    thread = world.guest()
    world.account.fail_send("swallowed")
    assert world.reply(thread).state == "unconfirmed"
    assert world.desk.check_inbox()[0].escalations == ("unconfirmed",)
    stored = world.desk.review(thread)
    assert codes(world.approve(stored, allow=["retry"]).refusals) == ["live_read_needed"]
    live = world.desk.review(thread, live=True)
    assert "retry" in codes(world.approve(live).refusals)
    assert world.approve(live, allow=codes(live.draft.needs))
    assert world.desk.send_reply(live.draft.id).state == "confirmed"
    assert [each.state for each in world.desk.verify_sent(thread)] == ["unconfirmed", "confirmed"]
    assert world.desk.report_status().escalations == ()


def test_a_late_message_stops_an_approved_retry(world):
    thread = world.guest()
    world.account.fail_send("late")
    world.reply(thread)
    view = world.desk.review(thread, live=True)
    assert world.approve(view, allow=codes(view.draft.needs))
    world.account.release()
    result = world.desk.send_reply(view.draft.id)
    assert (result.state, len(world.account.send_calls)) == ("confirmed", 1)
    assert "approval_spent" in codes(result.refusals)


def test_a_first_try_that_shows_after_the_retry_is_escalated_until_dismissed(world):
    thread = world.guest()
    world.account.fail_send("late")
    world.reply(thread)
    world.reply(thread, allow=["retry", "same_text"])
    world.account.release()
    view = world.desk.review(thread, live=True)
    assert codes(view.escalations) == ["same_text"]
    assert world.desk.dismiss(thread, seen=view.seen)
    assert world.desk.review(thread).escalations == ()


def test_a_further_reply_and_the_same_text_each_need_a_word(world):
    thread = world.guest()
    world.reply(thread, "You are welcome!")
    assert codes(world.type(thread, "Also, bring a hat.").draft.needs) == ["further_reply"]
    world.writes(thread, "Thanks")
    view = world.type(thread, "you are  welcome!", based_on=None)
    assert codes(world.approve(view).refusals) == ["same_text"]
    assert world.desk.dedupe_check(thread, "YOU ARE WELCOME!").already_sent
    assert not world.desk.dedupe_check(thread, "Bye").already_sent
    assert world.reply(thread, "You are welcome!", allow=["same_text"]).state == "confirmed"


def test_the_thread_guards_against_the_same_text_when_the_ledger_is_lost(world):
    thread = world.guest()
    world.reply(thread)
    world.path = world.path.with_name("new.sqlite")
    world.open()
    assert world.desk.sync().drafted == 0
    draft = world.type(thread, "Yes, in the yard.").draft
    assert codes(draft.needs) == ["same_text"]
    assert "already_answered" in codes(draft.warnings)


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        (lambda world, thread: world.writes(thread, "Never mind"), "new_guest_message"),
        (lambda world, thread: world.account.host_writes(thread, "Sure!"), "thread_changed"),
        (lambda world, thread: world.account.cancel_reservation(thread), "cancelled"),
        (
            lambda world, thread: world.account.change_reservation(
                thread, check_in=TODAY + timedelta(6)
            ),
            "stay_changed",
        ),
        (
            lambda world, thread: world.account.edit_message(
                thread, world.account.messages[thread][0].id, "Is there a lift?"
            ),
            "new_guest_message",
        ),
        (lambda world, thread: world.type(thread, "Another text"), "superseded"),
        (lambda world, thread: world.clock.sleep(13 * 3600), "approval_expired"),
        (
            lambda world, thread: world.desk.dismiss(thread, seen=world.desk.review(thread).seen),
            "not_approved",
        ),
        (lambda world, thread: world.account.fail_read(times=None), "unavailable"),
        (lambda world, thread: world.open(house="## Codes\nGate: 7733"), "access_code"),
    ],
)
def test_a_change_between_approval_and_send_stops_it(world, change, reason):
    thread = world.guest()
    view = world.type(thread, "Take bus 7733.")
    assert world.approve(view)
    change(world, thread)
    result = world.desk.send_reply(view.draft.id)
    assert (result.state, world.account.send_calls) == ("drafted", [])
    assert reason in codes(result.refusals)


def test_an_agents_view_cannot_approve(world):
    view = world.desk.draft_reply(world.guest(), text="Yes.")
    assert not world.approve(view)


def test_racing_desks_send_once(world):
    view = world.type(world.guest(), "Yes.")

    def click(desk):
        desk.approve(view.draft.id, seen=view.seen)
        return desk.send_reply(view.draft.id)

    with ThreadPoolExecutor(6) as pool:
        results = list(pool.map(click, [world.open() for _ in range(6)]))
    assert len(world.account.send_calls) == sum(not each.refusals for each in results) == 1


def test_a_channel_that_raises_counts_as_maybe_sent(world):
    channel = world.channel()
    channel.send = lambda *_: 1 / 0
    world.open(channel=channel)
    assert world.reply(world.guest()).state == "unconfirmed"


def test_a_computer_that_sleeps_after_the_claim_makes_no_call(world):
    add_claim = world.ledger.add_claim
    world.ledger.add_claim = lambda *row: (add_claim(*row), world.clock.sleep(3600))[0]
    assert (world.reply(world.guest()).state, world.account.send_calls) == ("failed", [])


def test_a_booking_that_cannot_be_messaged_is_refused_before_the_send(world):
    view = world.type(world.guest(None, status="blocked"), "Hello")
    assert codes(view.obstacles) == codes(world.approve(view).refusals) == ["channel_refuses"]


def test_the_host_can_write_first(world):
    thread = world.guest(None, arrives_in=0)
    assert world.reply(thread, "The key box opens with 4821.").state == "confirmed"


def test_registration_and_a_stays_own_code(world):
    world.open(registers_guests=True)
    thread = world.guest(arrives_in=0)
    world.desk.note_stay(thread, codes=["9157"])
    view = world.type(thread, "Use 9157.")
    assert (view.codes, codes(view.draft.blocks)) == ("unregistered", ["access_code"])
    world.desk.note_stay(thread, registered=True)
    assert world.reply(thread, "Use 9157.").state == "confirmed"
    assert "9157" not in repr(world.desk.audit_trail())


def test_codes_are_held_on_a_turnover_day_until_the_hour(world):
    world.open(hold_codes_until=time(14))
    thread = world.guest(arrives_in=0)
    view = world.type(thread, "Use 4821.")
    assert (view.codes, bool(world.approve(view))) == ("open", True)
    world.guest(None, arrives_in=-3)
    assert codes(world.desk.send_reply(view.draft.id).refusals) == ["access_code"]
    assert world.desk.review(thread).codes == "held"
    world.clock.sleep(3.5 * 3600)
    assert world.desk.send_reply(view.draft.id).state == "confirmed"


def test_without_its_house_file_a_thread_can_be_read_and_not_answered(world):
    def missing():
        raise StayguardError("invalid_input", "casa/loft.md is missing")

    world.open(house=missing)
    thread = world.guest("Is it 4821?")
    assert world.desk.sync().problems == (f"thread {thread}: casa/loft.md is missing",)
    assert codes(world.approve(world.type(thread, "Yes")).refusals) == ["house_unreadable"]
    assert "4821" not in world.desk.read_thread(thread).messages[0].text
