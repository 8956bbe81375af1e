"""The `prices` word lists, arranged for look-up. rules/find_prices.md says what each list means."""

import re
from collections.abc import Iterable, Sequence, Set
from functools import cached_property
from itertools import pairwise
from typing import Final

from ..._errors import invalid
from ..vocabulary import Vocabulary

TOKEN: Final = re.compile(r"[a-z]+|[0-9]+|[^ ]")
_LONGEST_COMPOUND: Final = 80


class Phrases:
    """A list of phrases, matched against whole tokens."""

    __slots__ = ("_first", "_last", "_phrases", "words")

    def __init__(self, phrases: Iterable[str]) -> None:
        self.words: set[str] = set()
        self._phrases: set[tuple[str, ...]] = set()
        for phrase in phrases:
            if phrase.isascii() and phrase.isalpha():
                self.words.add(phrase)
            elif len(tokens := tuple(TOKEN.findall(phrase))) == 1:
                self.words.add(tokens[0])
            else:
                self._phrases.add(tokens)
        self._first = {tokens[0] for tokens in self._phrases}
        self._last = {tokens[-1] for tokens in self._phrases}

    def starts(self, tokens: Sequence[str], at: int = 0) -> int:
        """Count the tokens of the longest phrase that starts at `at`."""
        if at >= len(tokens):
            return 0
        if tokens[at] in self._first:
            for end in range(min(len(tokens), at + 5), at + 1, -1):
                if tuple(tokens[at:end]) in self._phrases:
                    return end - at
        return int(tokens[at] in self.words)

    def ends(self, tokens: Sequence[str], end: int) -> int:
        """Count the tokens of the longest phrase that ends just before `end`."""
        if end <= 0:
            return 0
        if tokens[end - 1] in self._last:
            for at in range(max(0, end - 5), end - 1):
                if tuple(tokens[at:end]) in self._phrases:
                    return end - at
        return int(tokens[end - 1] in self.words)

    def within(self, tokens: Sequence[str]) -> bool:
        if not self.words.isdisjoint(tokens):
            return True
        return not self._last.isdisjoint(tokens) and any(
            self.ends(tokens, end) for end, token in enumerate(tokens, 1) if token in self._last
        )

    def telling_words(self) -> set[str]:
        """Give words of which a text must hold one to hold any of the phrases."""
        return self.words | {max(reversed(tokens), key=len) for tokens in self._phrases}


class Lexicon:
    def __init__(self, vocabulary: Vocabulary) -> None:
        lists = vocabulary._lists("prices")
        self._read_currencies(lists)
        self._read_numbers(lists)

        self.verbs = Phrases(lists["verbs"])
        self.offers = Phrases(lists["offers"])
        self.trades = Phrases(lists["trades"])
        self.nouns = Phrases(lists["nouns"])
        self.services = Phrases(lists["services"])
        self.money_tails = Phrases(lists["money_tails"])
        self.rate_tails = Phrases(lists["rate_tails"])
        self.percent_cues = Phrases(lists["percent_cues"])
        self.labels = Phrases(lists["labels"])
        self.links = Phrases(lists["links"])
        self.fillers = Phrases(lists["fillers"])
        self.counted = Phrases(lists["counted"])
        self.datelines = Phrases(lists["datelines"])
        self.verbs_after = Phrases(lists["verbs_after"])
        self.pointers = frozenset(lists["pointers"])
        self.noun_endings = tuple(lists["noun_endings"])
        self.closers = frozenset(lists["closers"])
        self.audiences = frozenset(lists["audiences"])
        self.for_words = frozenset(lists["for_words"])
        self.of_words = frozenset(lists["of_words"])
        self.to_words = frozenset(lists["to_words"])
        self.identifiers = frozenset(lists["identifiers"])
        self.secrets = frozenset(lists["secrets"])
        self.timed = frozenset(lists["timed"])
        self.measured = frozenset(lists["measured"])
        self.not_money_percent = frozenset(lists["not_money_percent"])
        self.range_words = frozenset(lists["range_words"])
        self.range_openers = frozenset(lists["range_openers"])
        self.months = frozenset(lists["months"])

        cues = (self.verbs, self.offers, self.nouns, self.services, self.verbs_after, self.trades)
        self.cues = frozenset[str]().union(
            *(each.telling_words() for each in (*cues, self.money_tails, self.rate_tails))
        )
        self.compound_endings = frozenset(word[-3:] for word in (*self.noun_endings, *self.parts))
        heads = self.by_head.keys() & self.codes.keys()
        unit_words = heads.union(
            max(TOKEN.findall(phrase), key=len)
            for head in self.by_head.keys() - heads
            for phrase in self.by_head[head]
            if phrase.rpartition(" ")[2] not in heads
        )
        self.triggers = self.cues.union(unit_words, self.number_words)
        self.no_cues = self.triggers - self.cues - self.nouns.words
        self._no_numbers = self.triggers - self.number_words
        self._one_of = frozenset(word for word in self.by_head if word[-1] != "s") - self.capitals

    def may_spell_a_number(self, words: Sequence[str], hits: Set[str]) -> bool:
        if not hits <= self._no_numbers:
            return True
        return not hits.isdisjoint(self._one_of) and any(
            first in self.articles for first, second in pairwise(words) if second in self._one_of
        )

    def _read_currencies(self, lists: dict[str, list[str]]) -> None:
        self.codes: dict[str, str | None] = {}
        for key, phrases in lists.items():
            family, _, code = key.partition(".")
            if family == "currencies":
                if not re.fullmatch("[A-Z]{3}|any", code):
                    raise invalid("name a list of prices.currencies by its ISO code, or `any`")
                self.codes.update(dict.fromkeys(phrases, None if code == "any" else code))
        self.cents = frozenset(lists["cents"])
        self.percents = frozenset(lists["percents"])
        self.codes = {**dict.fromkeys(self.cents | self.percents), **self.codes}
        self.likely = frozenset(lists["likely"])
        self.doubtful = frozenset(lists["doubtful"])
        self.weak = frozenset(lists["weak"])
        self.capitals = frozenset(lists["capitals"])
        self.suffixes = frozenset(lists["suffixes"])
        self.unsure = self.likely | self.doubtful | self.weak | self.capitals
        self.adjectives = frozenset(lists["adjectives"])

        self.by_head: dict[str, list[str]] = {}
        for phrase in sorted(self.codes, key=len, reverse=True):
            self.by_head.setdefault(_head(phrase), []).append(phrase)
        self.leading_names = frozenset(lists["leading_names"])
        self.leading = self.leading_names.union(lists["leading"]).intersection(self.codes)
        self.by_tail: dict[str, list[str]] = {}
        for phrase in sorted(self.leading, key=len, reverse=True):
            self.by_tail.setdefault(TOKEN.findall(phrase)[-1], []).append(phrase)

    def _read_numbers(self, lists: dict[str, list[str]]) -> None:
        self.numbers = _by_value(lists, "numbers")
        self.scales = _by_value(lists, "scales")
        self.scales.update((word, size) for word, size in self.numbers.items() if size >= 1000)
        self.banknotes = _by_value(lists, "banknotes")
        self.parts = {**self.numbers, **_by_value(lists, "parts")}
        self.articles = frozenset(lists["articles"])
        self.vague_numbers = frozenset(lists["vague_numbers"])
        self.lookalikes = frozenset(lists["lookalikes"])
        self.and_words = frozenset(lists["and_words"])
        self.number_words = self.vague_numbers.union(self.numbers, self.banknotes) - self.articles

    @cached_property
    def _longest_part(self) -> int:
        return max(map(len, self.parts))

    def split_compound(self, word: str) -> list[int] | None:
        """Give the values of a number written as one word, such as "venticinque"."""
        if len(word) > _LONGEST_COMPOUND:
            return None
        readings: dict[int, list[int]] = {0: []}
        for start in range(len(word)):
            if start in readings:
                for end in range(start + 1, min(len(word), start + self._longest_part) + 1):
                    if (value := self.parts.get(word[start:end])) is not None:
                        readings.setdefault(end, [*readings[start], value])
        return readings.get(len(word))

    def is_compound(self, word: str) -> bool:
        return word.endswith(self.noun_endings) or (
            word[:3] in self._part_starts and self.split_compound(word) is not None
        )

    @cached_property
    def _part_starts(self) -> frozenset[str]:
        return frozenset(part[:3] for part in self.parts)

    def has_ascii_sign(self, folded: str) -> bool:
        return "$" in folded or "%" in folded or ",-" in folded or ".-" in folded


def _head(phrase: str) -> str:
    word = phrase.partition(" ")[0]
    return word if word.isascii() and word.isalpha() else str(TOKEN.findall(word)[0])


def _by_value(lists: dict[str, list[str]], family: str) -> dict[str, int]:
    values: dict[str, int] = {}
    for key, words in lists.items():
        if key.startswith(f"{family}."):
            if not re.fullmatch("[0-9]{1,15}", value := key.partition(".")[2]):
                raise invalid(f"name a list of prices.{family} by its value, such as 20")
            values.update(dict.fromkeys(words, int(value)))
    return values
