"""A text cut into folded words, each with its kinds: the names of the word lists that hold it."""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterable
from itertools import accumulate, pairwise
from typing import Final, TypeAlias, TypeVar

from ...text.folding import fold_with_origins, original_span
from ...text.vocabulary import Vocabulary

Kinds: TypeAlias = frozenset[str]
Span: TypeAlias = tuple[int, int]
_Answer = TypeVar("_Answer")

NO_KINDS: Final[Kinds] = frozenset()
_WORD: Final = re.compile("([0-9a-z\u0370-\u052f]+)")  # Latin, Greek and Cyrillic
_SENTENCE_END: Final = re.compile(r"[.!?][\"')*_]* |[;\n]")
_LONGEST_PHRASE: Final = 6
_MOST_REMEMBERED: Final = 10_000
_LONGEST_REMEMBERED: Final = 40
# "No. 12" and "cod. 4821" go on after the full stop.
_ABBREVIATED: Final = frozenset({"codes", "phones", "places", "streets"})


class Memo(dict[str, _Answer]):
    """Keeps the answers for short words, in bounded memory."""

    def __init__(self, answer: Callable[[str], _Answer]) -> None:
        self._answer = answer

    def __missing__(self, word: str) -> _Answer:
        answer = self._answer(word)
        if len(self) > _MOST_REMEMBERED:
            self.clear()
        if len(word) <= _LONGEST_REMEMBERED:
            self[word] = answer
        return answer


class Lexicon:
    """One section's word lists, turned round: from a word to its kinds."""

    def __init__(self, vocabulary: Vocabulary, section: str) -> None:
        self._phrases: dict[str, Kinds] = {}
        for kind, phrases in vocabulary._lists(section).items():
            only = frozenset({kind})
            spaced = "\n".join(phrases).replace("-", " ").replace("'", " ").splitlines()
            shared = {each: self._phrases[each] | only for each in spaced if each in self._phrases}
            self._phrases.update(dict.fromkeys(spaced, only))
            self._phrases.update(shared)
        starred = [phrase for phrase in self._phrases if "*" in phrase]
        self._stems = tuple(phrase[:-1] for phrase in starred if phrase[-1] == "*")
        self._endings = tuple(phrase[1:] for phrase in starred if phrase[0] == "*")
        self._openings = {tuple(each.split(" ")[:2]) for each in self._phrases if " " in each}
        self.kinds_of = Memo(self._kinds_of).__getitem__

    def _kinds_of(self, word: str) -> Kinds:
        if kinds := self._phrases.get(word):
            return kinds
        if not (word.startswith(self._stems) or word.endswith(self._endings)):
            return NO_KINDS
        found = [f"{stem}*" for stem in self._stems if word.startswith(stem)]
        found += [f"*{ending}" for ending in self._endings if word.endswith(ending)]
        return join(self._phrases[phrase] for phrase in found)

    def classify(self, words: list[str], gaps: list[str]) -> list[Kinds]:
        """The words of a phrase take the phrase's kinds: "sort code" holds no word for a code."""
        kinds = list(map(self.kinds_of, words))
        done = 0
        for first, pair in enumerate(pairwise(words)):
            if pair not in self._openings or first < done:
                continue
            for end in range(min(first + _LONGEST_PHRASE, len(words)), first + 1, -1):
                found = self._phrases.get(" ".join(words[first:end]))
                if found and not "".join(gaps[first + 1 : end]).strip(" -'./*"):
                    kinds[first:end] = [found] * (end - first)
                    done = end
                    break
        return kinds


def house_words(vocabulary: Vocabulary) -> Lexicon:
    return Lexicon(vocabulary, "house")


def reply_words(vocabulary: Vocabulary) -> Lexicon:
    return Lexicon(vocabulary, "reply")


def join(kinds: Iterable[Kinds]) -> Kinds:
    return NO_KINDS.union(*kinds)


class Passage:
    """`gaps[i]` stands before `words[i]`, and one more gap follows the last word.

    Offsets are into `folded`; `span` turns them into offsets of `text`.
    """

    __slots__ = (
        "_origins",
        "all_kinds",
        "folded",
        "gaps",
        "kinds",
        "lexicon",
        "starts",
        "text",
        "words",
    )

    def __init__(self, text: str, lexicon: Lexicon) -> None:
        self.text = text
        self.lexicon = lexicon
        self.folded, self._origins = fold_with_origins(text)
        parts = _WORD.split(self.folded)
        self.gaps: list[str] = parts[::2]
        self.words: list[str] = parts[1::2]
        self.starts = list(accumulate(map(len, parts)))[:-1:2]
        self.kinds = lexicon.classify(self.words, self.gaps)
        self.all_kinds = join(set(self.kinds))

    def span(self, start: int, end: int) -> Span:
        return original_span(self._origins, start, end)

    def end(self, index: int) -> int:
        return self.starts[index] + len(self.words[index])

    def span_of_words(self, first: int, last: int) -> Span:
        return self.span(self.starts[first], self.end(last))

    def typed(self, index: int) -> str:
        """Give a word as it was typed, with its case."""
        start, end = self.span_of_words(index, index)
        return self.text[start:end]

    def index_at(self, offset: int) -> int:
        """Give the first word that starts at or after `offset`."""
        return bisect_left(self.starts, offset)

    def kinds_at(self, index: int) -> Kinds:
        return self.kinds[index] if 0 <= index < len(self.kinds) else NO_KINDS

    def opens_sentence(self, index: int) -> bool:
        if index <= 0 or index >= len(self.words):
            return True
        gap = self.gaps[index]
        if gap == ". " and len(self.words[index - 1]) <= 4 and self.words[index][0].isdigit():
            return not self.kinds[index - 1] & _ABBREVIATED or self.words[index - 1] == "code"
        return gap != " " and _SENTENCE_END.search(gap) is not None

    def before(self, index: int, count: int) -> Kinds:
        """Give the kinds of up to `count` words before this one, in its sentence."""
        kinds = join(self.kinds[max(0, index - count) : index])
        if not kinds:
            return kinds
        first = min(index, len(self.words))
        while index - first < count and not self.opens_sentence(first):
            first -= 1
        return kinds if index - first == count else join(self.kinds[first:index])

    def after(self, index: int, count: int) -> Kinds:
        end = index + 1
        if not any(self.kinds[end : end + count]):
            return NO_KINDS
        while end - index <= count and not self.opens_sentence(end):
            end += 1
        return join(self.kinds[index + 1 : end])
