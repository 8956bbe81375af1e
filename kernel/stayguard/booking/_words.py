"""Find the phrases of the `booking` word lists in a text, longest first."""

import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from typing import Final, NamedTuple

from ..text.folding import fold
from ..text.vocabulary import Vocabulary

# No listed word is longer, and the search for a word's parts stays linear in the text.
MAX_WORD: Final = 40
MIN_PART: Final = 4
_NONE: Final[frozenset[str]] = frozenset()


class Hit(NamedTuple):
    """The words from `start` up to `end` are a phrase of each of `lists`."""

    start: int
    end: int
    phrase: str
    lists: frozenset[str]


def words_of(folded: str) -> list[str]:
    return re.findall("[0-9]+|[+]|[^\0-`{-\xbf\u2000-\u2bff\U0001f000-\U0001faff]+", folded)


def split_humps(name: str) -> str:
    """Part the words of camelCase and of HIVStatus."""
    composed = unicodedata.normalize("NFC", name)
    return re.sub("(?<=[a-zß-ÿ])(?=[A-ZÀ-Þ])|(?<=[A-Z])(?=[A-Z][a-z])", " ", composed)


class Lexicon:
    __slots__ = ("_lengths", "_phrases", "_stems")

    def __init__(self, lists: Mapping[str, Sequence[str]]) -> None:
        self._phrases: dict[str, frozenset[str]] = {}
        self._stems: dict[str, frozenset[str]] = {}
        self._lengths: dict[str, int] = {}
        for name, phrases in lists.items():
            for phrase in phrases:
                if "*" in phrase:
                    self._stems[phrase] = self._stems.get(phrase, _NONE) | {name}
                elif words := words_of(phrase):
                    key = " ".join(words)
                    self._phrases[key] = self._phrases.get(key, _NONE) | {name}
                    self._lengths[words[0]] = max(len(words), self._lengths.get(words[0], 1))

    def find(self, text: str) -> list[Hit]:
        return list(self._hits(words_of(fold(text))))

    def _hits(self, words: Sequence[str]) -> Iterator[Hit]:
        start = 0
        while start < len(words):
            word = words[start]
            for end in range(min(start + self._lengths.get(word, 1), len(words)), start, -1):
                if lists := self._listed(phrase := " ".join(words[start:end])):
                    yield Hit(start, end, phrase, lists)
                    break
            else:
                if len(word) <= MAX_WORD:
                    yield from (Hit(start, end, *part) for part in self._parts(word))
            start = end

    def _listed(self, phrase: str) -> frozenset[str]:
        forms = phrase, phrase.removesuffix("s"), phrase.removesuffix("es")
        return next((self._phrases[form] for form in forms if form in self._phrases), _NONE)

    def _parts(self, word: str) -> list[tuple[str, frozenset[str]]]:
        """Read a word as two listed words, as German writes them, or else by its stems."""
        for cut in range(MIN_PART, len(word) - MIN_PART + 1):
            parts = [(part, self._listed(part)) for part in (word[:cut], word[cut:])]
            if all(lists for _, lists in parts):
                return parts
        sizes = range(MIN_PART, len(word) + 1)
        stems = [*(f"{word[:size]}*" for size in sizes), *(f"*{word[-size:]}" for size in sizes)]
        return [(stem, self._stems[stem]) for stem in stems if stem in self._stems]


def field_lexicon(vocabulary: Vocabulary) -> Lexicon:
    lists = vocabulary._lists("booking")
    return Lexicon({name: each for name, each in lists.items() if name.endswith("_fields")})


def goods_lexicon(vocabulary: Vocabulary) -> Lexicon:
    lists = vocabulary._lists("booking")
    return Lexicon({name: each for name, each in lists.items() if not name.endswith("_fields")})
