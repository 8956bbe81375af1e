"""Fit the topic weights: a linear support vector machine a topic, by dual coordinate descent.

A message has a topic when its best run of sentences has it, so a positive example teaches through
that run alone and a negative one through all of its runs. Weights are integers, and the order of
examples comes from a hash, so every machine gets the same table.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from hashlib import blake2b
from itertools import pairwise
from operator import add
from typing import NamedTuple

from stayguard.text.folding import fold
from stayguard.text.topics.model import STOP, TOPICS, Model
from stayguard.text.topics.tokens import sentences

from .labelled import Example, read_examples
from .words import read_section

Feature = tuple[str, ...]

# How freely a weight of each sort may move. Classes move most: they carry over to unseen words.
FREEDOM = {
    "bias": 100,
    "classes": 100,
    "near": 16,
    "next": 9,
    "words": 35,
    "word_pairs": 16,
    "affixes": 14,
}
SOFTNESS = 300  # Larger gives smaller weights and more training errors.
# A short message has few weights to move, yet its meaning is the plainest.
SHORT_LENGTH, SHORT_SOFTNESS = 32, 50
MARGIN = 1_000_000
TABLE_UNIT = MARGIN // 100
ROUNDS, EPOCHS, AVERAGED = 3, 16, 8
# Rarer or lighter features are left out, and the rest fitted without them.
LEAST_COUNT = 2
LEAST_WEIGHT = 5
# Added to the bias, in table units: a missed emergency is worse than a false one.
LEANING = {"cancellation": 5, "complaint": 0, "emergency": 18, "money": 0}
# What a request such as "can you come?" may or may not mean, with no topic of its own.
REQUEST = {"complaint", "emergency"}
LONGEST_REPORT, REPORTS_FOR_A_REQUEST = 50, 4


class Case(NamedTuple):
    example: Example
    runs: list[list[int]]


def affixes_of(word: str) -> list[str]:
    """Give what `Model.unknown` looks up: the first four and six letters, and the last four."""
    by_least_length = {5: f"{word[:4]}*", 7: f"{word[:6]}*", 6: f"*{word[-4:]}"}
    return [affix for least, affix in by_least_length.items() if len(word) >= least]


def _sentence_features(text: str, model: Model) -> Iterator[list[Feature]]:
    for tokens in sentences(fold(text)):
        before = [STOP]
        features: list[Feature] = [("words", word) for word in tokens]
        features += [("affixes", affix) for word in tokens for affix in affixes_of(word)]
        features += [("word_pairs", *pair) for pair in pairwise(tokens)]
        for name in (model.class_names[kind] for kind in model.read(tokens)[1] if kind):
            features += [("classes", name), ("next", before[-1], name)]
            features += [("near", *sorted((other, name))) for other in before[-3:]]
            before.append(name)
        yield features


def _with_requests(examples: Sequence[Example]) -> list[Example]:
    """Guests end a report with ", can you come?". Without these, the question hides the report."""
    requests = defaultdict(list)
    for each in examples:
        if not each.topics and each.tolerated == REQUEST and each.text.endswith("?"):
            requests[each.language].append(each.text)
    joined = []
    for each in examples:
        luck = int.from_bytes(blake2b(each.text.encode()).digest())
        report, tails = each.text.rstrip(".!"), requests[each.language]
        is_plain = len(report) <= LONGEST_REPORT and not set(report) & set(".!?")
        if each.topics and tails and is_plain and luck % REPORTS_FOR_A_REQUEST == 0:
            tail = tails[luck // REPORTS_FOR_A_REQUEST % len(tails)]
            joined.append(each._replace(text=f"{report}, {tail}"))
    return joined


def _examples(classes: dict[str, list[str]]) -> list[Example]:
    """The labelled messages, and as messages of their own each topic's phrases and denials."""
    examples = [example for example in read_examples() if example.language != "und"]
    examples += _with_requests(examples)
    for topic in TOPICS:
        others = frozenset(TOPICS) - {topic}
        examples += [
            Example("", each.strip("*"), frozenset({topic}), others) for each in classes[topic]
        ]
        examples += [
            Example("", each, frozenset(), others) for each in classes.get(f"without_{topic}", ())
        ]
    return examples


def _cases(
    parsed: Sequence[tuple[Example, list[list[Feature]]]], kept: dict[Feature, int]
) -> list[Case]:
    cases = []
    for example, by_sentence in parsed:
        parts = [[kept[each] for each in sentence if each in kept] for sentence in by_sentence]
        runs = [
            [kept["bias",], *(number for part in parts[start:end] for number in part)]
            for start in range(len(parts))
            for end in range(min(len(parts), start + 3), start, -1)
        ]
        if runs:
            cases.append(Case(example, runs))
    return cases


def _fit(cases: Sequence[Case], topic: str, freedom: Sequence[int], start: list[int]) -> list[int]:
    """Fit anew, with each positive example's run chosen by the `start` weights."""
    rows = []
    for example, runs in cases:
        is_short = example.language and len(example.text) <= SHORT_LENGTH
        softness = SHORT_SOFTNESS if is_short else SOFTNESS
        if topic in example.topics:
            rows.append((1, softness, max(runs, key=lambda run: sum(map(start.__getitem__, run)))))
        elif topic not in example.tolerated:
            rows += [(-1, softness, run) for run in runs]
    weights, total = [0] * len(freedom), [0] * len(freedom)
    duals, sizes = [0] * len(rows), [0] * len(rows)
    active: list[int] = []
    for epoch in range(EPOCHS):
        # Most rows are far on the right side, and need a look only now and then.
        turn = range(len(rows)) if epoch % 4 == 0 else active
        active = []
        for at in sorted(turn, key=lambda at: blake2b(b"%d %d" % (at, epoch)).digest()):
            sign, softness, run = rows[at]
            gap = MARGIN - sign * sum(map(weights.__getitem__, run)) - softness * duals[at]
            if gap > -MARGIN // 4 or duals[at]:
                active.append(at)
            if gap <= 0 and not duals[at]:
                continue
            if not sizes[at]:
                sizes[at] = softness + sum(freedom[n] * c * c for n, c in Counter(run).items())
            step = max(gap // sizes[at], -duals[at])
            duals[at] += step
            step *= sign
            for number in run:
                weights[number] += step * freedom[number]
        if epoch >= EPOCHS - AVERAGED:
            total = list(map(add, total, weights))
    return [weight // AVERAGED for weight in total]


def train() -> dict[str, list[str]]:
    classes = {name: sorted(phrases) for name, phrases in sorted(read_section("topics").items())}
    model = Model(classes, {})
    parsed = [(each, list(_sentence_features(each.text, model))) for each in _examples(classes)]
    counts = Counter(each for _, parts in parsed for part in parts for each in part)
    features: list[Feature] = [
        ("bias",),
        *sorted(each for each in counts if counts[each] >= LEAST_COUNT),
    ]
    fitted: dict[Feature, Sequence[int]] = {}
    for _ in range(ROUNDS):
        if fitted:
            features = [each for each in features if _is_heavy(fitted[each]) or each[0] == "bias"]
        cases = _cases(parsed, {feature: number for number, feature in enumerate(features)})
        freedom = [FREEDOM[feature[0]] for feature in features]
        columns = [
            _fit(cases, topic, freedom, [fitted[each][place] if fitted else 0 for each in features])
            for place, topic in enumerate(TOPICS)
        ]
        fitted = dict(zip(features, zip(*columns, strict=True), strict=True))
    common = [each[1] for each in counts if each[0] == "words" and counts[each] >= LEAST_COUNT]
    return _lists(fitted, common)


def _is_heavy(weights: Sequence[int]) -> bool:
    return max(map(abs, weights)) >= LEAST_WEIGHT * TABLE_UNIT


def _lists(fitted: dict[Feature, Sequence[int]], common: Sequence[str]) -> dict[str, list[str]]:
    table = {
        feature: [(weight + TABLE_UNIT // 2) // TABLE_UNIT for weight in weights]
        for feature, weights in fitted.items()
    }
    table["bias",] = [
        bias + LEANING[topic] for bias, topic in zip(table["bias",], TOPICS, strict=True)
    ]
    # A common word's row includes its affixes, so the kernel looks those up only for rare words.
    nothing = [0] * len(TOPICS)
    for word in common:
        parts = [("words", word), *(("affixes", affix) for affix in affixes_of(word))]
        rows = [table.get(part, nothing) for part in parts]
        table["words", word] = list(map(sum, zip(*rows, strict=True)))
    lists: dict[str, list[str]] = defaultdict(list)
    for (sort, *names), weights in table.items():
        lists[sort].append(f"{' '.join(names)}\t{' '.join(map(str, weights))}")
    return lists
