"""The `prices` word lists, arranged for look-up."""

import re
from bisect import bisect_left
from collections.abc import Iterable
from typing import Final

from ..._errors import invalid
from ..vocabulary import Lists, Vocabulary
from . import roles as role
from .tokens import tokens_of, tokens_of_any_script

_SHORTEST_COMPOUND: Final = 7
_LONGEST_COMPOUND: Final = 80
_PIECE: Final = re.compile(r"[a-z]+|[^ ]")
_MARKS: Final = {
    "0": role.DIGITS,
    ".": role.STOP | role.CLOSER,
    ",": role.COMMA | role.CLOSER,
    ":": role.COLON | role.CLOSER | role.LINK | role.UNIT_END,
    "/": role.CLOSER | role.RANGE,
    "?": role.CLOSER,
}


class Lexicon:
    def __init__(self, vocabulary: Vocabulary) -> None:
        from ..._tables.price_roles import LISTS

        lists = vocabulary._lists("prices")
        self._read_units(lists)
        self._read_numbers(lists)
        added = vocabulary._added.get("prices", {})
        is_latin = all(phrase.isascii() for phrases in added.values() for phrase in phrases)
        self.tokens_of = tokens_of if is_latin else tokens_of_any_script
        self.roles: dict[str, int] = {}
        for bits, tokens in LISTS.items():
            self.roles.update(dict.fromkeys(tokens.splitlines(), int(bits, 16)))
        self._add_roles(_MARKS.items())
        if added:
            from .casting import token_roles

            self._add_roles(token_roles(added, self.tokens_of))

    def _add_roles(self, given: Iterable[tuple[str, int]]) -> None:
        for token, roles in given:
            self.roles[token] = self.roles.get(token, 0) | roles

    def _read_units(self, lists: Lists) -> None:
        self.cents = frozenset(lists["cents"])
        self.percents = frozenset(lists["percents"])
        self.codes: dict[str, str | None] = dict.fromkeys(self.cents | self.percents)
        for key, phrases in lists.items():
            family, _, code = key.partition(".")
            if family == "currencies":
                if code != "any" and not (len(code) == 3 and code.isalpha() and code.isupper()):
                    raise invalid("name a list of prices.currencies by its ISO code, or `any`")
                self.codes.update(dict.fromkeys(phrases, None if code == "any" else code))
        self.likely = frozenset(lists["likely"])
        self.weak = frozenset(lists["weak"])
        self.capitals = frozenset(lists["capitals"])
        self.suffixes = frozenset(lists["suffixes"])
        self.unsure = self.likely.union(self.weak, self.capitals, lists["doubtful"])
        self.leading_names = frozenset(lists["leading_names"])
        self.leading = self.leading_names.union(lists["leading"]).intersection(self.codes)
        self.adjectives = frozenset(lists["adjectives"])
        self.of_words = frozenset(lists["of_words"])

        self._units = sorted(self.codes)
        self._by_start: dict[str, tuple[str, ...]] = {}
        self.by_end: dict[str, list[str]] = {}
        for unit in sorted(self.leading, key=len, reverse=True):
            is_word = unit.isascii() and unit.isalpha()
            self.by_end.setdefault(unit if is_word else _PIECE.findall(unit)[-1], []).append(unit)

    def units_starting(self, piece: str) -> tuple[str, ...]:
        """Give the units whose first word or sign is `piece`, longest first."""
        if (known := self._by_start.get(piece)) is not None:
            return known
        if piece[0] <= "z" and piece.islower() and not self.roles.get(piece, 0) & role.UNIT_START:
            return ()
        # Most of the thousands of names are never asked for, so they are grouped on demand.
        start, end = (bisect_left(self._units, piece + each) for each in ("", "\U0010ffff"))
        starting = (unit for unit in self._units[start:end] if _PIECE.findall(unit)[0] == piece)
        units = tuple(sorted(starting, key=len, reverse=True))
        if units or piece.isascii():
            self._by_start[piece] = units
        return units

    def _read_numbers(self, lists: Lists) -> None:
        self.numbers = _by_value(lists, "numbers")
        self.scales = _by_value(lists, "scales")
        self.scales.update((word, size) for word, size in self.numbers.items() if size >= 1000)
        self.banknotes = _by_value(lists, "banknotes")
        self.articles = frozenset(lists["articles"])
        self.vague_numbers = frozenset(lists["vague_numbers"])
        self.lookalikes = frozenset(lists["lookalikes"])
        self.noun_endings = tuple(lists["noun_endings"])
        self.and_words = frozenset(lists["and_words"])

        self._parts = {**self.numbers, **_by_value(lists, "parts")}
        self._longest_part = max(map(len, self._parts))
        self._part_starts = frozenset(part[:3] for part in self._parts)
        self.compound_endings = {word[-4:] for word in (*self.noun_endings, *self._parts)}
        short = [part for part in self._parts if len(part) == 3]
        self.compound_endings |= {
            letter + part for letter in {each[-1] for each in self._parts} for part in short
        }

    def split_compound(self, word: str) -> list[int] | None:
        """Give the values of a number written as one word, such as "venticinque"."""
        if len(word) > _LONGEST_COMPOUND or word[:3] not in self._part_starts:
            return None
        readings: dict[int, list[int]] = {0: []}
        for start in range(len(word)):
            if start in readings:
                for end in range(start + 3, min(len(word), start + self._longest_part) + 1):
                    if (value := self._parts.get(word[start:end])) is not None:
                        readings.setdefault(end, [*readings[start], value])
        return readings.get(len(word))

    def is_compound(self, word: str) -> bool:
        return bool(self.compound_roles(word))

    def add_compound_roles(self, tokens: list[str], roles: list[int]) -> None:
        for at, token in enumerate(tokens):
            if not roles[at] and len(token) >= _SHORTEST_COMPOUND:
                roles[at] = token[-4:] in self.compound_endings and self.compound_roles(token)

    def compound_roles(self, word: str) -> int:
        if word.endswith(self.noun_endings):
            return role.NOUN | role.CUE
        return role.NUMBER_WORD if self.split_compound(word) else 0


def _by_value(lists: Lists, family: str) -> dict[str, int]:
    values: dict[str, int] = {}
    prefix = f"{family}."
    for key, words in lists.items():
        if key.startswith(prefix):
            value = key.removeprefix(prefix)
            if not (value.isascii() and value.isdigit() and len(value) < 16):
                raise invalid(f"name a list of prices.{family} by its value, such as 20")
            values.update(dict.fromkeys(words, int(value)))
    return values
