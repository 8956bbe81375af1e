"""Number words as digits: "four eight", "forty-eight" and "quarantotto" all give 48."""

from collections.abc import Iterator, Sequence
from typing import Final, TypeAlias

from ...text.prices.lexicon import Lexicon
from ...text.vocabulary import Vocabulary
from .passage import Memo, house_words

Spoken: TypeAlias = tuple[str, int]  # The digits, and the index after their last word

_MOST_WORDS: Final = 10


class Speech:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self._prices = vocabulary._derive(Lexicon)
        self._kinds_of = vocabulary._derive(house_words).kinds_of
        self._values = Memo(self._read_values).__getitem__
        self.may_start = Memo(self._may_start).__getitem__

    def _read_values(self, word: str) -> list[int] | None:
        if len(word) == 1:  # The "a" of "482 a night" is no digit.
            return None
        if word in self._prices.numbers:
            return [self._prices.numbers[word]]
        return self._prices.split_compound(word) if self._prices.is_compound(word) else None

    def _may_start(self, word: str) -> bool:
        return bool(self._values(word) or self._kinds_of(word) & {"double", "zero"})

    def is_joiner(self, word: str) -> bool:
        return "joiners" in self._kinds_of(word)

    def numbers(self, words: Sequence[str], first: int) -> Iterator[Spoken]:
        """Yield each number that the words from `first` on may spell, the shortest first."""
        kinds = self._kinds_of(words[first])
        if "zero" in kinds:
            yield "0", first + 1
        if "double" in kinds and first + 1 < len(words):
            word = words[first + 1]
            digit = "0" if "zero" in self._kinds_of(word) else self._prices.numbers.get(word, word)
            yield f"{digit}{digit}", first + 2
        total = group = previous = 0
        for index in range(first, min(first + _MOST_WORDS, len(words))):
            values = self._values(words[index])
            if not values:
                if index > first and words[index] in self._prices.and_words:
                    continue
                return
            if index > first and not _may_follow(total, group, previous, values[0]):
                return
            for value in values:
                if value >= 1000:
                    total, group = total + (group or 1) * value, 0
                elif value == 100:
                    group = (group or 1) * 100
                else:
                    group += 76 if (previous, value) == (4, 20) else value  # quatre-vingts
                previous = value
            yield str(total + group), index + 1

    def digits(self, words: Sequence[str]) -> list[str]:
        """Give the digits of a code that is written in number words alone, if it is."""
        digits, index = "", 0
        while index < len(words):
            readings = list(self.numbers(words, index))
            if not readings:
                return []
            digits, index = digits + readings[-1][0], readings[-1][1]
        return [digits] if len(digits) > 2 else []


def _may_follow(total: int, group: int, previous: int, value: int) -> bool:
    if value in {100, 1000} or (previous, value) == (4, 20):
        return True
    rest = group % 100
    if rest == 0:
        return bool(value and (total or group))
    return rest % 10 == 0 and 0 < value < (20 if rest in {60, 80} else 10)
