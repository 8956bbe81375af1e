"""find_sent, against a channel that spoils texts in ways of its own."""

import html
import re
from datetime import UTC, datetime, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from stayguard import Message, find_sent

NOON = datetime(2027, 3, 1, 12, tzinfo=UTC)
CONTACTS = ["https://example.com/a?b=1&c=2", "ann@example.org", "+39 333 123 4567"]
PARTS = ["door", "Tür", "l'été", "A&B", "<3", "15:00", "ok?", "鍵", "😊", "👍🏽", "\n", "(left)"]
TEXTS = st.lists(st.sampled_from(PARTS + [f"{each} or" for each in CONTACTS]), max_size=8).map(
    lambda parts: " ".join(["Code", "4821", "opens", *parts])
)


def masking(mask):
    return lambda text: re.sub("|".join(map(re.escape, CONTACTS)), mask, text)


# In the order in which a text meets them.
CHANNEL = st.tuples(
    st.sampled_from([str, *map(masking, ["", "[hidden]", "(Phone number removed)", "*****"])]),
    st.sampled_from([str, lambda text: re.sub("[^\0-\uffff]", "??", text)]),
    st.sampled_from([str, lambda text: " ".join(text.split())]),
    st.sampled_from([str, "{}\n\n--\nCasa Rosa".format, "{}\nSent with Example".format]),
    st.sampled_from([str, lambda text: "<p>" + html.escape(text).replace("\n", "<br>") + "</p>"]),
)


def shows(sent, shown, channel=()):
    for spoil in channel:
        shown = spoil(shown)
    return bool(find_sent(sent, [Message("h1", "host", shown, NOON)], []))


@given(TEXTS, CHANNEL)
def test_a_spoilt_copy_is_found(text, channel):
    assert shows(text, text, channel)


@given(TEXTS, CHANNEL, st.integers(0, 99999).filter(lambda code: code != 4821))
def test_a_copy_with_another_code_is_not(text, channel, code):
    assert not shows(text, text.replace("4821", str(code)), channel)


@given(TEXTS, CHANNEL, st.data())
def test_a_truncated_copy_is_not(text, channel, data):
    text += " until Friday"
    assert not shows(text, text[: data.draw(st.integers(0, len(text) - 1))], channel)


@given(st.sampled_from(["Ok", "Thanks!", "Yes."]), st.sampled_from([" ", ", ", "\n"]), TEXTS)
def test_a_short_text_in_another_message_is_not(short, gap, other):
    assert not shows(short, short + gap + other)
    assert not shows(short, other + gap + short)


@given(
    st.lists(st.tuples(st.sampled_from(["guest", "host"]), st.booleans()), max_size=6),
    st.integers(-14 * 60, 14 * 60),
    st.booleans(),
)
def test_only_the_new_message_confirms_whatever_the_clock(history, minutes_off, is_delivered):
    """Every message has the text, and the first read lacks some of the older ones."""
    history = [*history, ("guest", True)]
    sent_at = NOON + timedelta(minutes=minutes_off)
    thread = [
        Message(f"m{at}", sender, "Ok", sent_at - timedelta(minutes=len(history) - at))
        for at, (sender, _) in enumerate(history)
    ]
    seen = [f"m{at}" for at, (_, was_seen) in enumerate(history) if was_seen]
    thread += [Message("ours", "host", "Ok", sent_at)] * is_delivered
    sighting = find_sent("Ok", thread[::-1], seen, attempted_at=NOON)
    expected = ("ours", sent_at) if is_delivered else (None, None)
    assert (sighting.message_id, sighting.visible_at) == expected


@pytest.mark.parametrize(("later", "found"), [(99, True), (100, False)])
def test_the_last_hundred_host_messages_are_read(later, found):
    texts = ["Ok", *["Other"] * later]
    thread = [Message(f"h{at}", "host", text, NOON) for at, text in enumerate(texts)]
    assert find_sent("Ok", thread, []).found is found


def test_an_overlong_entity_is_text():
    assert not shows("Ok", "Ok&#" + "9" * 5000 + ";")
