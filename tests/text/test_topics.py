"""Properties of rules/topics_of.md and rules/find_topics.md."""

import re
from functools import cache
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from locales.labelled import read_examples
from stayguard import Vocabulary, find_topics, topics_of
from stayguard._tables import topic_weights, topics
from stayguard.text.folding import fold

TOPICS = ("cancellation", "complaint", "emergency", "money")
MESSAGES = [example.text for example in read_examples()[::40]]
WORDS = sorted({word for message in MESSAGES for word in message.split()})
messages = (
    st.sampled_from(MESSAGES)
    | st.lists(st.sampled_from(MESSAGES), max_size=4).map(" ".join)
    | st.lists(st.sampled_from(WORDS), max_size=45).map(" ".join)
    | st.text(st.characters(exclude_categories=()))
)


def respelled(text):
    text = re.sub("[€£%]", "$", re.sub("[0-9]", "0", text)).replace(":", ",")
    return re.findall(r"[a-z0$]+|[,?.!;\n]", text)


def plain_sentences(text):
    found = [[]]
    for token in respelled(text):
        if token not in ".!;\n":
            found[-1].append(token)
        if token in ".!;\n?" or len(found[-1]) == 30:
            found.append([])
    return [sentence for sentence in found if sentence]


@cache
def tables():
    rows = {
        (sort, *names.split()): [int(each) for each in weights.split()]
        for sort, lines in topic_weights.LISTS.items()
        for names, weights in (line.split("\t") for line in lines.splitlines())
    }
    listed = {(",",): "comma", ("?",): "question"}
    for name, lines in sorted(topics.LISTS.items()):
        for phrase in lines.splitlines():
            is_starred = "*" in phrase and " " not in phrase and len(phrase) > 4
            for key in [phrase] if is_starred else map(tuple, plain_sentences(phrase)[:1]):
                listed[key] = name
    return rows, listed


def plain_classes(tokens, listed):
    classes = []
    for end, token in enumerate(tokens, 1):
        shapes = [f"{token[:size]}*" for size in range(len(token), 3, -1)]
        shapes += [f"*{token[cut:]}" for cut in range(len(token) - 3)]
        classes.append(
            listed.get((token,))
            or ("currency" if "$" in token else "number" if token[0] == "0" else None)
            or next((listed[shape] for shape in shapes if shape in listed), None)
        )
        for start in reversed(range(end - 1)):
            if name := listed.get(tuple(tokens[start:end])):
                classes[start:] = [name] + [None] * (end - start - 1)
    return [name for name in classes if name]


def plain_topics(text):
    """The page's steps, one by one, with no packing and no look-up structure."""
    rows, listed = tables()
    sentences = []
    for tokens in plain_sentences(fold(text)):
        keys = [("word_pairs", *pair) for pair in pairwise(tokens)]
        for token in tokens:
            affixes = {5: f"{token[:4]}*", 6: f"*{token[-4:]}", 7: f"{token[:6]}*"}
            spelled = [
                ("affixes", affix) for least, affix in affixes.items() if len(token) >= least
            ]
            keys += [("words", token)] if ("words", token) in rows else spelled
        earlier = ["stop"]
        for name in plain_classes(tokens, listed):
            keys += [("classes", name), ("next", earlier[-1], name)]
            keys += [("near", *sorted([other, name])) for other in earlier[-3:]]
            earlier.append(name)
        sentences.append([rows[key] for key in keys if key in rows])
    runs = [
        [rows["bias",], *(row for sentence in sentences[start : start + size] for row in sentence)]
        for start in range(len(sentences))
        for size in (1, 2, 3)
    ]
    return tuple(
        topic
        for place, topic in enumerate(TOPICS)
        if any(sum(row[place] for row in run) >= 0 for run in runs)
    )


@settings(max_examples=600)
@given(messages)
def test_the_fast_path_agrees_with_the_page(text):
    assert topics_of(text) == plain_topics(text)


@settings(max_examples=300)
@given(messages)
def test_each_topic_comes_with_words_of_the_text(text):
    marks = find_topics(text)
    assert tuple(mark.topic for mark in marks) == topics_of(text)
    for mark in marks:
        assert 1 <= len(mark.words) <= 5
        assert all(each.text and text[each.start : each.end] == each.text for each in mark.words)


@given(st.sampled_from(MESSAGES), st.data())
def test_case_accents_and_invisible_characters_change_nothing(text, data):
    at = data.draw(st.integers(0, len(text)))
    disguised = f"{text[:at]}\u200b{text[at:]}".upper().replace(" ", "\u00a0")
    assert topics_of(disguised) == topics_of(fold(text)) == topics_of(text)


PRAISE = st.lists(
    st.sampled_from(["What a lovely flat", "Grazie di tutto", "Alles bestens", "Tout est parfait"]),
    max_size=30,
)
CRIES = [
    "There is a fire in the kitchen",
    "C'è odore di gas",
    "Mi hijo no respira",
    "On est enfermés dehors",
    "Es brennt",
    "A casa está inundada",
]


@given(PRAISE, st.sampled_from(CRIES), PRAISE, st.sampled_from([". ", "!\n"]))
def test_no_amount_of_praise_drowns_an_emergency(before, cry, after, between):
    assert "emergency" in topics_of(between.join([*before, cry, *after]))


@given(messages, messages)
def test_another_sentence_never_takes_a_topic_away(one, other):
    assert {*topics_of(one), *topics_of(other)} <= {*topics_of(f"{one}\n{other}")}


def test_the_heaviest_sentences_do_not_spill_into_another_topic():
    assert topics_of("refund " * 5000) == plain_topics("refund " * 90)


@pytest.mark.parametrize(
    "text",
    [
        "There is no fire, just the toast",
        "We are not cancelling",
        "Nessun problema, tutto perfetto",
        "No hay ningún problema",
        "Aucun souci, rien de cassé",
        "Keine Probleme, nichts ist kaputt",
        "Não vamos cancelar",
        "Where is the fire extinguisher?",
        "Is there a gas station nearby?",
        "Il cancello è aperto",
        "Dürfen wir den Kamin anmachen?",
    ],
)
def test_denials_and_false_friends_have_no_topic(text):
    assert topics_of(text) == ()


def test_a_callers_words_join_the_patterns_and_leave_no_trace():
    dutch = Vocabulary({"topics": {"fixture": "verwarming", "fault": "stuk, kapot*"}})
    assert topics_of("verwarming kapotte", vocabulary=dutch) == ("complaint",)
    assert topics_of("verwarming kapotte") == ()


@pytest.mark.parametrize(
    "text",
    [
        "The heating is broken, can you come?",
        "The heating is broken, can you fix it?",
        "The wifi doesn't work, could somebody take a look today?",
        "La doccia è rotta, puoi venire?",
        "Die Heizung ist kaputt, können Sie kommen?",
        "La ducha no funciona, ¿podrías pasarte hoy?",
        "Le chauffage est en panne, une idée ?",
        "O chuveiro não funciona, alguma ideia?",
    ],
)
def test_a_request_after_a_report_does_not_hide_it(text):
    assert topics_of(text) == ("complaint",)


@pytest.mark.parametrize(
    "text",
    [
        "Why is there no hot water?",
        "Why hasn't the flat been cleaned?",
        "Wieso geht die Heizung nicht?",
        "¿Por qué no hay agua caliente?",
        "Pourquoi le chauffage ne marche pas ?",
        "Perché non c'è acqua calda?",
        "Porque é que não há toalhas?",
    ],
)
def test_asking_why_something_is_wrong_is_a_complaint(text):
    assert topics_of(text) == ("complaint",)


@pytest.mark.parametrize("text", ["Is there hot water?", "Is May free?", "Why is check-in at 3?"])
def test_a_plain_question_has_no_topic(text):
    assert topics_of(text) == ()
