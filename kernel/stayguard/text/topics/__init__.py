"""What a guest's message is about: emergency, complaint, cancellation, money."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Final

from ..._values import as_text
from ..folding import fold, fold_with_origins, original_span
from ..vocabulary import VocabularyLike, as_vocabulary
from .causes import causes
from .model import TOP_BITS, TOPICS, Topic, load_model, pack
from .tokens import placed_sentences, sentences


@dataclass(frozen=True, slots=True)
class Words:
    start: int
    end: int
    text: str


@dataclass(frozen=True, slots=True)
class TopicMark:
    """A topic, and the words that weighed most for it, in the order of the text."""

    topic: Topic
    words: tuple[Words, ...]


def _subsets() -> Iterator[tuple[int, tuple[Topic, ...]]]:
    for choice in range(1 << len(TOPICS)):
        chosen = [choice >> place & 1 for place in range(len(TOPICS))]
        bits = (TOP_BITS + pack(each - 1 for each in chosen)) & TOP_BITS
        yield bits, tuple(topic for topic, each in zip(TOPICS, chosen, strict=True) if each)


_TOPICS_BY_TOP_BITS: Final = dict(_subsets())


def topics_of(text: str, *, vocabulary: VocabularyLike = None) -> tuple[Topic, ...]:
    """Give the topics of a message, sorted. One holds if a run of up to three sentences says so."""
    folded = fold(as_text(text, "text"))
    model = as_vocabulary(vocabulary)._derive(load_model)
    if model.any_script:
        cut = [
            [token for token, _, _ in each] for each in placed_sentences(folded, any_script=True)
        ]
    else:
        cut = sentences(folded)
    after, near, stop = model.after, model.near, model.stop
    start = model.bias + TOP_BITS
    marks = last = last_two = 0
    for tokens in cut:
        score, kinds = model.read(tokens)
        first, second, third = stop, 0, 0  # The classes before this one, nearest first.
        for kind in kinds:
            if kind:
                row = near[kind]
                score += after[kind][first] + row[second] + row[third]
                first, second, third = kind, first, second
        alone = start + score
        marks |= alone | (alone + last) | (alone + last_two)
        last, last_two = score, score + last
    return _TOPICS_BY_TOP_BITS[marks & TOP_BITS]


def find_topics(text: str, *, vocabulary: VocabularyLike = None) -> tuple[TopicMark, ...]:
    """Give the topics of `topics_of`, each with the words that caused it."""
    folded, origins = fold_with_origins(as_text(text, "text"))
    model = as_vocabulary(vocabulary)._derive(load_model)
    marks = []
    for topic, spans in causes(placed_sentences(folded, any_script=model.any_script), model):
        placed = (original_span(origins, *span) for span in spans)
        marks.append(TopicMark(topic, tuple(Words(*span, text[slice(*span)]) for span in placed)))
    return tuple(marks)
