"""Sentences, cues and kinds, by rules/summarise_intent.md."""

import pytest

from stayguard import summarise_intent
from tests.hosting.marks import each, mark, unmarked


def thread(*texts):
    """A text that starts with `>` is the host's."""
    return [
        {
            "id": f"m{at}",
            "sender": "host" if text.startswith(">") else "guest",
            "text": text.removeprefix(">"),
            "sent_at": f"2027-02-20T10:{at:02}:00Z",
        }
        for at, text in enumerate(texts)
    ]


@each("""
    Hi. ⟦Pool?⟧ Bye ¦ Hi!  ⟦Pool?!⟧  Bye ¦ Hi… ⟦Pool?⟧ ¦ Hi⏎⟦Pool?⟧⏎Bye ¦ ⟦Hi.Pool?Bye⟧
    "Hi." ⟦Pool?⟧ ¦ 'Hi.' ⟦Pool?⟧ ¦ “Hi.” ⟦Pool?⟧ ¦ «Hi.» ⟦Pool?⟧ ¦ (Hi.) ⟦(Pool?)⟧ Bye
    Hi。⟦Pool？⟧Bye ¦ Hi！⟦Pool؟⟧Bye ¦ ⟦¿Piscina⟧ ¦ ⟦Pool?⟧ ⟦Sauna?⟧ ¦ ⟦Hi; pool?⟧
    See https://a.b/?c ¦ See http://a.b/?c ¦ See WWW.a.b/?c now ¦ ⟦See www.a.b/c?⟧ ¦ ⟦See a.b/?c⟧
    ⟦Is there a pool⟧ ¦ Is there a pool. ¦ Is there a pool! ¦ ⟦Is there a pool⟧  ⏎Bye
    ⟦Hi, is there a pool⟧ ¦ ⟦Hi; is there a pool⟧ ¦ ⟦Hi: is there a pool⟧ ¦ Hi is there a pool
    Is, there a pool ¦ ⟦What now⟧ ¦ What a view ¦ ⟦So I was wondering.⟧ ¦ So I was. ¦ ⟦www.a.b why⟧
    ⟦I was www.a.b wondering⟧ ¦ ⟦I I was wondering.⟧ ¦ ⟦Thanks I was wondering.⟧
""")
def test_which_sentences_are_questions(case):
    text = unmarked(case)
    assert mark(text, summarise_intent(thread(text)).questions) == case


@each("""
    logistics 15:30 ¦ logistics 5h30 ¦ logistics 5pm ¦ logistics 11 AM ¦ smalltalk 15:60
    smalltalk 115:30 ¦ smalltalk 5 amigos ¦ smalltalk 5h ¦ smalltalk www.a.b/15:30
    logistics Our train. ¦ logistics Which train? ¦ question Which one? ¦ smalltalk Hello.
    request We need a train. ¦ request Can we stay? ¦ request The train, please.
    question Which one, please? ¦ request Cancel my booking. ¦ smalltalk The flight was fine.
    question What is the cancellation policy? ¦ question Could you tell me the name.
    complaint The flat is filthy, can you come? ¦ complaint There is a fire, please come.
    request Which one? We need it.
""")
def test_the_kind_of_one_message(case):
    kind, text = case.split(" ", 1)
    assert summarise_intent(thread(text)).kind == kind


@pytest.mark.parametrize(
    ("kind", "texts"),
    [
        ("request", ["We need a cot.", "Thanks."]),
        ("request", ["We need a cot.", ">Noted.", "Any news?"]),
        ("request", ["We need a cot.", ">Noted.", "Any news."]),
        ("request", ["We need a cot.", "Hi.", ">Noted.", "Hi.", ">Noted.", "Any news?"]),
        ("question", ["We need a cot.", "Hi.", "Hi.", "Hi.", ">Noted.", "Any news?"]),
        ("question", [">We need a name.", "Any news."]),
        ("question", ["Any news."]),
        ("logistics", ["We need a cot.", ">Noted.", "Any news of the train?"]),
        ("smalltalk", ["We need a cot.", ">Noted.", "Thanks."]),
        ("logistics", [">When do you arrive?", "Around five."]),
        ("logistics", ["Hi.", "Hi.", ">Hello. When do you arrive? Bye.", "Around five."]),
        ("logistics", [">When do you arrive?", "Around 5, thanks."]),
        ("logistics", [">Your eta?", "Five.", "Or six."]),
        ("smalltalk", [">When do you arrive?", "Thanks."]),
        ("question", [">When do you arrive?", "Around five?"]),
        ("smalltalk", [">You arrive soon. All well?", "Yes."]),
        ("smalltalk", [">When do you arrive?", ">Hello.", "Around five."]),
        (None, [">When do you arrive?"]),
    ],
)
def test_the_thread_may_change_the_kind(kind, texts):
    assert summarise_intent(thread(*texts)).kind == kind


def test_a_guest_s_own_question_does_not_make_the_next_message_a_reply():
    assert summarise_intent(thread("Which train?", "Fine."), answered="m0").kind == "smalltalk"


def test_each_question_names_its_message():
    questions = summarise_intent(thread("Old?", ">Yes?", "Hi\rPool?", "Hi", "Spa?")).questions
    assert [(q.message_id, q.start, q.end) for q in questions] == [("m2", 3, 8), ("m4", 0, 4)]


GERMAN = "Wir kommen morgen mit dem Zug und freuen uns schon sehr."
ENGLISH = "We are coming tomorrow by train and look forward to it."


@pytest.mark.parametrize(
    ("language", "texts"),
    [
        ("de", [ENGLISH, ENGLISH, f">{ENGLISH}", GERMAN]),
        ("de", [GERMAN, f">{ENGLISH} {ENGLISH}", "👍"]),
        (None, [f">{ENGLISH}", "👍"]),
        (None, [GERMAN + "." * 10_000]),
        ("de", ["." * 10_000 + GERMAN]),
    ],
)
def test_the_language_is_that_of_the_guest_s_latest_words(language, texts):
    assert summarise_intent(thread(*texts)).language == language
