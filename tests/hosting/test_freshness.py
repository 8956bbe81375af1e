from datetime import UTC, date, datetime, timedelta, timezone
from zoneinfo import ZoneInfo

from hypothesis import given
from hypothesis import strategies as st

from stayguard import Draft, Message, Stay, check_freshness

STAY = Stay(date(2027, 3, 1), date(2027, 3, 4), "confirmed", "done")
START = datetime(2027, 2, 20, tzinfo=UTC)


@given(st.lists(st.sampled_from(["guest", "host"]), max_size=6), st.data())
def test_only_an_answer_to_the_last_guest_message_is_fresh(senders, data):
    thread = []
    for minute, sender in enumerate(senders):
        zone = timezone(timedelta(hours=data.draw(st.integers(-12, 12))))
        sent_at = (START + timedelta(minutes=minute)).astimezone(zone)
        thread.append(Message(str(minute), sender, "Hi", sent_at))
    shuffled = data.draw(st.permutations(thread))
    for answered in range(len(senders) + 1):
        draft = Draft("d", str(answered), "Hello")
        verdict = check_freshness(draft, "d", shuffled, STAY, STAY.check_in)
        fresh = senders[answered:][:1] == ["guest"] and "guest" not in senders[answered + 1 :]
        assert bool(verdict) is verdict.ok is fresh
        if fresh:
            assert bool(verdict.warnings) == (answered < len(senders) - 1)


@given(st.integers(0, 30))
def test_a_draft_lives_for_the_days_of_grace(grace):
    thread = [Message("m", "guest", "Hi", START)]
    days = [STAY.check_out + timedelta(late) for late in range(1, 40)]
    draft = Draft("d", "m", "Hello")
    fresh = [
        day for day in days if check_freshness(draft, "d", thread, STAY, day, grace_days=grace)
    ]
    assert fresh == days[:grace]


def test_a_message_in_the_repeated_autumn_hour_is_newer():
    rome = ZoneInfo("Europe/Rome")
    thread = [
        Message("later", "guest", "Wait", datetime(2026, 10, 25, 2, 10, tzinfo=rome, fold=1)),
        Message("m", "guest", "Hi", datetime(2026, 10, 25, 2, 50, tzinfo=rome)),
    ]
    verdict = check_freshness(Draft("d", "m", "Hello"), "d", thread, STAY, STAY.check_in)
    assert verdict.reasons == ("new_guest_message",)
