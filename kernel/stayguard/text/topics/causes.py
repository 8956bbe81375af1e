"""Which words earned a topic its score."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Final

from .model import MARKS, TOPICS, Model, Topic, field
from .tokens import Token

_MOST_CAUSES: Final = 5
# A cause weighs at least this fraction of the heaviest.
_LEAST_SHARE: Final = 4


@dataclass(slots=True)
class _Part:
    """A word or phrase. `credit` is twice its own score, plus that of each pair that it is in."""

    start: int
    end: int
    kind: int
    credit: int
    is_mark: bool


def causes(
    sentences: Iterable[Sequence[Token]], model: Model
) -> Iterator[tuple[Topic, list[tuple[int, int]]]]:
    """Give each topic that holds, with the spans that weigh most in its best run of sentences."""
    scored = list(_scored(sentences, model))
    runs = [
        (model.bias + sum(score for score, _ in scored[start:end]), start, end)
        for start in range(len(scored))
        for end in range(start + 1, min(start + 3, len(scored)) + 1)
    ]
    for place, topic in enumerate(TOPICS):
        scores = [field(score, place) for score, _, _ in runs]
        if not scores or max(scores) < 0:
            continue
        _, start, end = runs[scores.index(max(scores))]
        parts = [part for _, parts in scored[start:end] for part in parts]
        credits = [(field(each.credit, place), each) for each in parts if not each.is_mark]
        credits.sort(key=lambda pair: -pair[0])
        chosen = (
            (part.start, part.end)
            for rank, (credit, part) in enumerate(credits[:_MOST_CAUSES])
            if not rank or (credit > 0 and credit * _LEAST_SHARE >= credits[0][0])
        )
        yield topic, sorted(chosen)


def _scored(
    sentences: Iterable[Sequence[Token]], model: Model
) -> Iterator[tuple[int, list[_Part]]]:
    for sentence in sentences:
        score, parts = _parts(sentence, model)
        recent = [_Part(0, 0, model.stop, 0, is_mark=True)]
        for part in parts:
            if not part.kind:
                continue
            score += model.alone[part.kind]
            part.credit += 2 * model.alone[part.kind]
            for distance, other in enumerate(reversed(recent)):
                pair = model.near[part.kind][other.kind]
                if not distance:
                    pair = model.after[part.kind][other.kind] - model.alone[part.kind]
                score += pair
                part.credit += pair
                other.credit += pair
            recent = [*recent[-2:], part]
        yield score, parts


def _parts(sentence: Sequence[Token], model: Model) -> tuple[int, list[_Part]]:
    """Cut a sentence into words and listed phrases, crediting each with its words' scores."""
    tokens = [token for token, _, _ in sentence]
    total, kinds = model.read(tokens)
    reach = list(range(len(tokens)))  # For each token, where the phrase that it starts ends.
    credits = [0] * len(tokens)
    for end, word in enumerate(tokens):
        score, _, longer = model.entries.get(word) or model.unknown(word)
        credits[end] += 2 * score
        start = end
        while longer and start and tokens[start - 1] in longer:
            start -= 1
            score, kind, longer = longer[tokens[start]]
            credits[start] += score
            credits[end] += score
            if kind:
                reach[start] = end
    parts: list[_Part] = []
    covered = -1
    for at, (token, start, _) in enumerate(sentence):
        if kinds[at] or at > covered:
            parts.append(_Part(start, sentence[reach[at]][2], kinds[at], 0, token in MARKS))
            covered = reach[at]
        parts[-1].credit += credits[at]
    return total, parts
