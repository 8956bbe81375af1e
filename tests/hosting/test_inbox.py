"""order_inbox and summarise_intent."""

from datetime import UTC, datetime, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from stayguard import Message, order_inbox, summarise_intent

GAS = "I smell gas in the kitchen"
NOON = datetime(2027, 3, 1, 12, tzinfo=UTC)
MESSAGES = st.lists(
    st.tuples(
        st.sampled_from(["guest", "host"]),
        st.sampled_from([GAS, "Hello", "Hello", "Thank you"]),
        st.integers(0, 600),
    ),
    max_size=4,
    unique_by=lambda row: row[2],
).map(
    lambda rows: [
        Message(f"m{minute}", sender, text, NOON + timedelta(minutes=minute))
        for sender, text, minute in rows
    ]
)
THREADS = st.lists(st.tuples(MESSAGES, st.booleans()), max_size=6).map(
    lambda rows: [
        {"id": str(at), "messages": messages, "today": NOON.date(), "unsettled": unsettled}
        for at, (messages, unsettled) in enumerate(rows)
    ]
)


@given(THREADS)
def test_nothing_is_lost_and_nothing_urgent_is_buried(threads):
    rows = order_inbox(threads)
    assert sorted(row.id for row in rows) == [thread["id"] for thread in threads]
    standings = []
    for row in rows:
        thread = threads[int(row.id)]
        messages = sorted(thread["messages"], key=lambda each: each.sent_at)
        assert row.waiting == (bool(messages) and messages[-1].sender == "guest")
        in_danger = any((each.sender, each.text) == ("guest", GAS) for each in messages)
        standings.append(0 if in_danger else 1 if thread["unsettled"] else 2 if row.waiting else 3)
    assert standings == sorted(standings)
    waits = [row.waiting_since for row in rows if row.group == "waiting"]
    assert waits == sorted(waits)


@given(MESSAGES)
def test_a_template_changes_no_topic_and_an_answer_clears_them(messages):
    before = summarise_intent(messages)
    template = Message("auto", "host", "We will reply soon", NOON + timedelta(days=1))
    assert summarise_intent([*messages, template]) == before
    if from_guest := [each for each in messages if each.sender == "guest"]:
        last = max(from_guest, key=lambda each: each.sent_at)
        after = summarise_intent(messages, answered=last.id)
        assert (after.kind, after.topics) == (None, ())


QUESTIONS = ["Is it 1.5 km away?", "¿Hay ascensor?", "😀 A lift?!", "近いですか？", "Lift ?"]
STATEMENTS = ["Hello!", "We are two 😀.", "It is at www.example.com/?a=1.", 'He said "fine."']


@given(st.lists(st.sampled_from(QUESTIONS + STATEMENTS)), st.sampled_from([" ", "\r\n", "  "]))
def test_offsets_cut_the_questions_out_of_the_text(sentences, gap):
    text = gap.join(sentences)
    questions = summarise_intent([Message("m1", "guest", text, NOON)]).questions
    assert [text[each.start : each.end] for each in questions] == [
        each for each in sentences if each in QUESTIONS
    ]


@pytest.mark.parametrize(("between", "kind"), [(2, "request"), (3, "question")])
def test_a_reminder_looks_back_three_guest_messages(between, kind):
    said = [("guest", "We need a cot"), *[("guest", "Hello")] * between, ("host", "Hi")]
    thread = [Message(str(at), *each, NOON) for at, each in enumerate(said)]
    assert summarise_intent([*thread, Message("last", "guest", "Any news?", NOON)]).kind == kind
