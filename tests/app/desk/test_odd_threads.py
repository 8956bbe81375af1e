"""No waiting guest drops out of sight, and no thread stops the others."""

from datetime import date, timedelta

import pytest
from attrs import evolve

from stayguard import Message
from stayguard_app.desk._fitting import unquoted
from tests.app.desk.world import World, codes

DAY = 86400
# Where the channel plays no part, or months pass: an unused Beds24 token dies after 30 days.
ON_SMOOBU = pytest.mark.parametrize("world", ["smoobu"], indirect=True)


def waiting(world):
    return [row.thread_id for row in world.desk.check_inbox(live=False) if row.waiting]


@ON_SMOOBU
def test_a_guest_waits_for_longer_than_the_inbox_reaches(world):
    asks, answered = world.guest(arrives_in=90), world.guest(arrives_in=95)
    world.reply(answered)
    world.desk.sync()
    world.clock.sleep(60 * DAY)
    assert [row.thread_id for row in world.desk.check_inbox()] == [asks]


@ON_SMOOBU
def test_a_message_from_a_long_pause_between_syncs_is_found(world):
    world.desk.sync()
    thread = world.guest(arrives_in=90)
    world.clock.sleep(45 * DAY)
    assert (world.desk.sync().drafted, waiting(world)) == (1, [thread])


def test_a_message_that_cannot_be_read_counts_as_waiting(world):
    thread = world.guest()
    world.reply(thread)
    assert world.desk.sync().waiting == 0
    world.writes(thread, "And a lift?")
    world.account.fail_read(times=None, thread_id=thread)
    assert world.desk.sync().waiting == 1


@pytest.mark.parametrize("minutes_ago", [0, 60])
@pytest.mark.parametrize("ending", ["reply", "dismiss"])
def test_a_message_that_our_reply_did_not_see_still_waits(world, minutes_ago, ending):
    thread = world.guest()
    sent_at = world.clock.now() - timedelta(minutes=minutes_ago, seconds=1)
    world.account.on_send = lambda _: world.account.guest_writes(thread, "A lift?", at=sent_at)
    world.reply(thread)
    world.account.on_send = None
    assert (world.desk.sync().drafted, waiting(world)) == (0, [thread])
    if ending == "reply":
        world.reply(thread, "There is a lift.", allow=["further_reply"])
    else:
        assert world.desk.dismiss(thread, seen=world.desk.review(thread).seen)
    assert waiting(world) == []


def changed(world, thread_id, change):
    """Open a desk on a channel that spoils one thread."""
    channel = world.channel()
    read = channel.thread
    channel.threads = lambda ids: {}
    channel.thread = lambda id: change(read(id)) if id == thread_id else read(id)
    world.open(channel=channel)


def test_a_read_that_lags_behind_the_inbox_is_repeated(world):
    thread, lag = world.guest(), [1]
    changed(world, thread, lambda t: evolve(t, messages=()) if lag and lag.pop() else t)
    assert [world.desk.sync().drafted for _ in range(2)] == [0, 1]
    assert world.desk.sync().read == 0


def with_messages(*rows):
    def change(thread):
        first, *rest = thread.messages
        return evolve(thread, messages=(*(Message(*row, first.sent_at) for row in rows), *rest))

    return change


@pytest.mark.parametrize(
    "change",
    [
        with_messages(("1", "guest", "A lift?"), ("1", "guest", "A cot?")),
        with_messages(("1", "host", "Hi"), ("1", "guest", "A cot?"), ("1", "guest", "A cot?")),
        with_messages(("", "guest", "A cot?")),
        with_messages(("\ud800", "guest", "A cot \udc00?")),
    ],
)
@ON_SMOOBU
def test_odd_ids_and_characters_get_one_draft_and_can_be_answered(world, change):
    thread = world.guest()
    changed(world, thread, change)
    assert [world.desk.sync().drafted for _ in range(2)] == [1, 0]
    assert world.desk.read_thread(thread).intent.questions[-1].startswith("A cot")
    assert world.reply(thread).state == "confirmed"
    assert waiting(world) == []


@pytest.mark.parametrize(
    "change",
    [
        lambda t: evolve(t, reservation=evolve(t.reservation, check_out=date(2020, 1, 1))),
        lambda t: evolve(t, reservation=evolve(t.reservation, check_out=date.max)),
        lambda t: {}["a guest's words"],
    ],
)
@ON_SMOOBU
def test_a_broken_thread_is_named_and_stops_no_other(world, change):
    odd, fine = world.guest(), world.guest()
    changed(world, odd, change)
    report = world.desk.sync()
    (problem,) = report.problems
    assert (problem.startswith(f"thread {odd}"), "words" in problem) == (True, False)
    assert (report.drafted, waiting(world)) == (1, [odd, fine])


def test_a_huge_message_keeps_its_ends_and_fits_a_small_model(world):
    world.guest(f"Hello. {'=' * 1_100_000} There is a smell of gas!")
    assert (world.desk.sync().drafted, len(world.alerts)) == (1, 1)
    user = world.model.prompts[0].user
    assert ("Hello." in user, "smell of gas" in user, len(user) < 6000) == (True, True, True)


def test_a_long_thread_is_cut_after_its_codes_are_masked_and_searched_whole(tmp_path):
    with World(tmp_path) as world:
        thread = world.guest()
        world.account.host_writes(thread, "The gate code is 7733.")
        world.account.host_writes(thread, "Yes, in the yard.")
        for number in range(110):
            world.account.host_writes(thread, f"Reminder {number}. " + "Enjoy your stay. " * 6)
        world.writes(thread, "So 7733, then?")
        draft = world.desk.draft_reply(thread).draft
    user = world.model.prompts[0].user
    assert ("gate" in user, "So [code withheld], then?" in user) == (False, True)
    assert 9_000 < len(user) < 11_000
    assert codes(draft.needs) == ["same_text"]


@pytest.mark.parametrize(
    ("answer", "draft"),
    [
        ('"Yes."', "Yes."),
        ("« Oui. »", "Oui."),
        ("„Ja.“", "Ja."),
        ("'It's free.'", "It's free."),
        ('"Ring at "Rossi", please."', 'Ring at "Rossi", please.'),
        ('"Rossi" or "Bianchi"', None),
        ("“Rossi” or “Bianchi”", None),
        ('"Rossi" is the bell.', None),
        ('"', None),
        ("", None),
    ],
)
def test_only_marks_around_the_whole_answer_are_taken_off(answer, draft):
    assert unquoted(answer) == (draft or answer)


def test_a_first_sync_drafts_for_the_newest_before_it_has_read_all(tmp_path):
    with World(tmp_path) as world:
        for _ in range(51):
            world.account.host_writes(world.guest(None), "Welcome!")
        world.guest("There is a fire!")
        stages = []
        world.desk.sync(progress=lambda *at: stages.append((*at, len(world.model.prompts))))
        assert ("reading", 50, 52, 1) in stages
        assert (len(world.model.prompts), len(world.alerts)) == (1, 1)


@pytest.mark.parametrize(("vendor", "state"), [("beds24", "unconfirmed"), ("smoobu", "confirmed")])
def test_where_times_are_reliable_an_older_message_confirms_nothing(tmp_path, vendor, state):
    with World(tmp_path, vendor) as world:
        thread = world.guest()
        world.clock.sleep(7200)
        earlier = world.clock.now() - timedelta(hours=1)
        world.account.on_send = lambda call: world.account.host_writes(
            thread, call.text, at=earlier
        )
        world.account.fail_send("timeout_before")
        assert world.reply(thread).state == state


@ON_SMOOBU
def test_old_words_leave_the_file_and_their_claims_stay(world):
    old, unsettled = world.guest("My passport is ZX81"), world.guest()
    coming = world.guest(arrives_in=200)
    world.desk.note_stay(old, codes=["915736"])
    world.reply(old, "Noted, Zebulon.")
    world.reply(coming)
    world.account.fail_send("swallowed")
    world.reply(unsettled)
    for days, is_kept in ((100, True), (1, False)):
        world.clock.sleep(days * DAY)
        world.desk.sync()
        assert [bool(world.ledger.thread(each)) for each in (old, unsettled, coming)] == [
            *(is_kept, True, True),
        ]
    world.desk.close()
    stored = world.path.read_bytes()
    assert [each for each in (b"ZX81", b"Zebulon", b"915736") if each in stored] == []
    assert [each.state for each in world.open().verify_sent(old)] == ["confirmed"]
