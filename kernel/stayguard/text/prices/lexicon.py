"""The `prices` word lists, arranged for look-up."""

import re
from bisect import bisect_left
from collections.abc import Iterable
from typing import Final, TypeAlias

from ..._errors import invalid
from ..vocabulary import Lists, Vocabulary
from . import roles as role
from .tokens import tokens_of, tokens_of_any_script

_SHORTEST_COMPOUND: Final = 7
_LONGEST_COMPOUND: Final = 80
_PIECE: Final = re.compile(r"[a-z]+|[^ ]")

# The roles that a phrase gives its first token, its last and all of them; and the longer phrases
# that end with it, by the token before.
Phrase: TypeAlias = tuple[int, int, int, "dict[str, Phrase]"]


class Lexicon:
    def __init__(self, vocabulary: Vocabulary) -> None:
        lists = vocabulary._lists("prices")
        added = vocabulary._added.get("prices", {}).values()
        is_latin = all(phrase.isascii() for phrases in added for phrase in phrases)
        self.tokens_of = tokens_of if is_latin else tokens_of_any_script
        self.roles: dict[str, int] = {
            "0": role.DIGITS,
            ".": role.STOP | role.CLOSER,
            ",": role.COMMA | role.CLOSER,
            ":": role.COLON | role.CLOSER | role.LINK | role.UNIT_END,
            "/": role.CLOSER | role.RANGE,
            "?": role.CLOSER,
        }
        self.phrases: dict[str, dict[str, Phrase]] = {}
        self._read_context(lists)
        self._read_units(lists)
        self._read_numbers(lists)

    def _give(self, tokens: Iterable[str], roles: int) -> None:
        known = self.roles
        for token in tokens:
            known[token] = known.get(token, 0) | roles

    def _read_context(self, lists: Lists) -> None:
        for name, roles in role.AT_THE_END.items():
            self._read_list(lists[name], (0, roles, 0))
        for name, roles in role.AT_THE_START.items():
            self._read_list(lists[name], (roles, 0, 0))
        self._read_list(lists["fillers"], (0, 0, role.FILLER))
        self.noun_endings = tuple(lists["noun_endings"])

    def _read_list(self, phrases: list[str], given: tuple[int, int, int]) -> None:
        first, last, every = given
        cue = role.CUE if (first | last) & role.CUES else 0
        words = []
        for phrase in phrases:
            is_plain = phrase.isascii() and phrase.replace(" ", "").isalpha()
            tokens = phrase.split() if is_plain else self.tokens_of(phrase)
            if len(tokens) == 1:
                words += tokens
            elif tokens:
                self._add_phrase(tokens, given)
                if cue:
                    self._give([max(reversed(tokens), key=len)], cue)
        self._give(words, first | last | every | cue)

    def _add_phrase(self, tokens: list[str], given: tuple[int, int, int]) -> None:
        level = self.phrases.setdefault(tokens[-1], {})
        for token in tokens[-2:0:-1]:
            level = level.setdefault(token, (0, 0, 0, {}))[3]
        first, last, every, longer = level.get(tokens[0]) or (0, 0, 0, {})
        level[tokens[0]] = first | given[0], last | given[1], every | given[2], longer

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
        heads = {unit.partition(" ")[0] for unit in self._units}
        words = {head for head in heads if head.isascii() and head.isalpha()}
        self._starts = words.union(_PIECE.findall(head)[0] for head in heads - words)
        self._give(words, role.UNIT_START)
        self._give(
            (token for head in heads - words for token in self.tokens_of(head)[:1]), role.UNIT_START
        )
        singular = (
            word for word in words.intersection(self.codes) if len(word) > 2 and word[-1] != "s"
        )
        self._give(set(singular) - self.capitals - self.weak, role.SINGULAR_UNIT)
        self._give(self.adjectives, role.BEFORE_UNIT)
        self.by_end: dict[str, list[str]] = {}
        for unit in sorted(self.leading, key=len, reverse=True):
            is_word = unit.isascii() and unit.isalpha()
            self.by_end.setdefault(unit if is_word else _PIECE.findall(unit)[-1], []).append(unit)
            self._give([unit] if is_word else self.tokens_of(unit)[-1:], role.UNIT_END)

    def units_starting(self, piece: str) -> tuple[str, ...]:
        """Give the units whose first word or sign is `piece`, longest first."""
        if piece not in self._starts:
            return ()
        if piece not in self._by_start:  # Most of the thousands of names are never asked for.
            start, end = (bisect_left(self._units, piece + each) for each in ("", "\U0010ffff"))
            units = (unit for unit in self._units[start:end] if _PIECE.findall(unit)[0] == piece)
            self._by_start[piece] = tuple(sorted(units, key=len, reverse=True))
        return self._by_start[piece]

    def _read_numbers(self, lists: Lists) -> None:
        self.numbers = _by_value(lists, "numbers")
        self.scales = _by_value(lists, "scales")
        self.scales.update((word, size) for word, size in self.numbers.items() if size >= 1000)
        self.banknotes = _by_value(lists, "banknotes")
        self.articles = frozenset(lists["articles"])
        self.vague_numbers = frozenset(lists["vague_numbers"])
        self.lookalikes = frozenset(lists["lookalikes"])
        self.and_words = frozenset(lists["and_words"])
        self._give((self.tokens_of(word)[0] for word in self.scales), role.BEFORE_UNIT)
        self._give(self.articles, role.ARTICLE)
        words = self.vague_numbers.union(self.numbers, self.banknotes) - self.articles
        self._give(words, role.NUMBER_WORD)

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
