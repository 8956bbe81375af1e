"""Several readings of one line, brought to one spelling. No vote ever changes a number."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import permutations
from math import inf
from statistics import mean
from typing import Final, NamedTuple

_NUMBER: Final = re.compile("[0-9]+")
# One digit between letters is a misread letter, as in `H6tel`.
_WORD: Final = re.compile(r"[^\W\d]+(?:\d[^\W\d]{2,})?")
# Of 100.
_SURE_OF_ACCENT: Final = 80
_LEAD: Final = 5
_ALIKE: Final = 0.6


class Reading(NamedTuple):
    text: str
    # One for each character.
    confidences: tuple[float, ...]

    @property
    def confidence(self) -> float:
        return mean(self.confidences or (0,))

    def respelled(self, text: str) -> "Reading":
        """Take a text with the same digits, each of which keeps its own confidence."""
        pairs = zip(self.text, self.confidences, strict=True)
        digits = (sureness for character, sureness in pairs if _NUMBER.match(character))
        usual = self.confidence
        return Reading(text, tuple(next(digits) if _NUMBER.match(each) else usual for each in text))


def agreed(readings: Sequence[Reading]) -> list[Reading]:
    """Respell three readings alike, if two of them agree at every place."""
    for base, one, other in permutations(each.text for each in readings):
        text = _outvoted(base, one, other)
        if text is not None:
            numbers = _NUMBER.findall(text)
            return [
                each.respelled(text) if _NUMBER.findall(each.text) == numbers else each
                for each in readings
            ]
    return [*readings]


def _outvoted(base: str, one: str, other: str) -> str | None:
    ours, theirs = ({*_edits(base, each)} for each in (one, other))
    for start, end, _ in ours - theirs:
        if any(start <= stop and begin <= end for begin, stop, _ in theirs - ours):
            return None
    for start, end, text in sorted(ours & theirs, reverse=True):
        base = base[:start] + text + base[end:]
    return base


def _edits(base: str, text: str) -> Iterator[tuple[int, int, str]]:
    for kind, start, end, begin, stop in SequenceMatcher(None, base, text, False).get_opcodes():
        if kind != "equal":
            yield start, end, text[begin:stop]


def accented(reading: Reading, others: Sequence[Reading]) -> Reading:
    """Take accented words from the models of other languages: a hotel keeps its name abroad."""
    offers = [
        (word[0], each.confidences[word.start()])
        for each in sorted(others, key=_suitability, reverse=True)
        for word in _WORD.finditer(each.text)
        if word[0].isalpha() and not word[0].isascii()
        if each.confidences[word.start()] >= _SURE_OF_ACCENT
    ]
    text, confidences = reading
    for word in reversed([*_WORD.finditer(text)]):
        own = confidences[word.start()]
        better = [offer for offer in offers if offer[1] > own + _lead_needed(offer[0], word[0])]
        if better:
            spelled, sureness = better[0]  # From the model that is surest of the line's accents.
            start, end = word.span()
            text = text[:start] + spelled + text[end:]
            confidences = (*confidences[:start], *[sureness] * len(spelled), *confidences[end:])
    return Reading(text, confidences)


def _suitability(reading: Reading) -> float:
    pairs = zip(*reading, strict=True)
    return mean(
        [sureness for letter, sureness in pairs if not letter.isascii() and letter.isalpha()] or [0]
    )


def _lead_needed(offer: str, word: str) -> float:
    """A model without a letter writes it bare and is sure, or writes `ñ` as `fi` and is less so."""
    bare = "".join(unicodedata.normalize("NFD", letter)[0] for letter in offer)
    if bare == word:
        return -_LEAD
    if SequenceMatcher(None, bare, word).ratio() < _ALIKE:
        return inf
    # The English model has only `é`. Any other accent comes from the page's own language.
    return 0 if word.replace("é", "").isascii() else 2 * _LEAD
