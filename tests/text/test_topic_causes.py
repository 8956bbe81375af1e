"""The steps of rules/find_topics.md, written out plainly, and a caller's phrases."""

from itertools import pairwise

import pytest

from stayguard import Vocabulary, find_topics, topics_of
from stayguard.text.folding import fold
from tests.text.test_topics import MESSAGES, TOPICS, plain_classes, plain_sentences, tables


def score_and_credits(tokens, place):
    """Give a sentence's score for one topic, and each part's credit and tokens."""
    rows, listed = tables()

    def row(*key):
        return rows.get(key, [0] * 4)[place]

    def own(token):
        if ("words", token) in rows:
            return row("words", token)
        affixes = {5: f"{token[:4]}*", 6: f"*{token[-4:]}", 7: f"{token[:6]}*"}
        return sum(row("affixes", each) for least, each in affixes.items() if len(token) >= least)

    classes, reach = [], list(range(len(tokens)))
    for end, token in enumerate(tokens):
        classes += plain_classes([token], listed) or [None]
        for start in reversed(range(end)):
            if name := listed.get(tuple(tokens[start : end + 1])):
                classes[start:], reach[start] = [name] + [None] * (end - start), end
    part_of = []
    for at, name in enumerate(classes):
        part_of.append(at if name or not at or at > reach[part_of[-1]] else part_of[-1])

    # Each weight has two ends. None is the stop before the sentence.
    weights = [(own(token), part, part) for token, part in zip(tokens, part_of)]
    weights += [
        (row("word_pairs", *pair), *parts)
        for pair, parts in zip(pairwise(tokens), pairwise(part_of))
    ]
    earlier = [("stop", None)]
    for at, name in enumerate(classes):
        if name:
            weights.append((row("classes", name), at, at))
            weights.append((row("next", earlier[-1][0], name), earlier[-1][1], at))
            weights += [(row("near", *sorted([name, each])), to, at) for each, to in earlier[-3:]]
            earlier.append((name, at))
    return sum(weight for weight, *_ in weights), [
        (sum(weight * ends.count(at) for weight, *ends in weights), tokens[at : reach[at] + 1])
        for at in sorted(set(part_of))
        if tokens[at] not in {",", "?"}
    ]


def plain_causes(text):
    for place, topic in enumerate(TOPICS):
        scored = [score_and_credits(tokens, place) for tokens in plain_sentences(fold(text))]
        runs = [scored[start : start + size] for start in range(len(scored)) for size in (1, 2, 3)]
        best = max(runs, key=lambda run: sum(score for score, _ in run), default=[])
        if best and sum(score for score, _ in best) + tables()[0]["bias",][place] >= 0:
            parts = [part for _, parts in best for part in parts]
            first, *others = sorted(range(len(parts)), key=lambda at: -parts[at][0])[:5]
            heavy = [
                at for at in others if parts[at][0] > 0 and 4 * parts[at][0] >= parts[first][0]
            ]
            yield topic, [parts[at][1] for at in sorted([first, *heavy])]


@pytest.mark.parametrize("group", range(10))
def test_the_causes_are_those_of_the_page(group):
    messages = MESSAGES[group::10]
    for text in [*messages, " ".join(messages[:5]), f"{messages[0]}\nzqx\n{messages[0]}"]:
        found = [
            (mark.topic, [plain_sentences(fold(each.text))[0] for each in mark.words])
            for mark in find_topics(text)
        ]
        assert found == list(plain_causes(text)), text


@pytest.mark.parametrize("text", ["", "👍🙏", "...", "\n"])
def test_a_text_with_no_sentence_has_no_cause(text):
    assert list(find_topics(text)) == list(plain_causes(text)) == []


OWN = Vocabulary({"topics": {"emergency": ["zqx", "qqa qqb qqc", "пожар", "火事", "zq0"]}})


@pytest.mark.parametrize(
    ("text", "cause", "harmless"),
    [
        ("ZQX", "ZQX", "zqxx"),
        ("zq7", "zq7", "zq77"),
        ("qqd qqa qqb-qqc", "qqa qqb-qqc", "qqb qqc"),
        *(("qqa qqb qqc", "qqa qqb qqc", f"qqa qqb{sign} qqc") for sign in ".!;\n?,:"),
        ("qqd " * 27 + "qqa qqb qqc", "qqa qqb qqc", "qqd " * 28 + "qqa qqb qqc"),
        ("ой Пожар", "Пожар", "пожарный"),
        ("qqdпожарqqd", "пожар", "по жар"),
        ("大火事だ", "火事", "火の事"),
    ],
)
def test_a_callers_phrase_is_matched_token_by_token(text, cause, harmless):
    (mark,) = find_topics(text, vocabulary=OWN)
    assert (mark.topic, [each.text for each in mark.words]) == ("emergency", [cause])
    assert topics_of(text, vocabulary=OWN) == ("emergency",)
    assert topics_of(harmless, vocabulary=OWN) == find_topics(harmless, vocabulary=OWN) == ()
