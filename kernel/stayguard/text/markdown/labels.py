"""Where a text gives a password or a code: the word after a label."""

import re
from collections.abc import Iterable
from typing import Final

from ..folding import fold, fold_with_origins, original_span
from ..vocabulary import BUILT_IN, Vocabulary

_VALUE: Final = r"""[ \n*:="'(>-]{0,12}[^ \n]{1,64}"""
_SETS_A_VALUE: Final = re.compile(r"[:=\n]| - ")
# Shorter labels end too many other words: "pin" ends "chopin".
_MIN_COMPOUND_END: Final = 4


class _Words:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self.lists = lists = vocabulary._lists("markdown")
        self.labels, self.verbs = lists["code_label"] + lists["code_thing"], lists["code_verb"]
        self.things = frozenset(lists["code_thing"])
        self.stressed = frozenset(lists["stressed"])


class _Patterns:
    def __init__(self, vocabulary: Vocabulary) -> None:
        words = vocabulary._derive(_Words)
        endings = [label for label in words.labels if len(label) >= _MIN_COMPOUND_END]
        whole = [label for label in words.labels if len(label) < _MIN_COMPOUND_END]
        self.label = re.compile(
            rf"(?:(?<![a-z])(?P<none>{_any(words.lists['no_label'])})|{_any(endings)}"
            rf"|(?<![a-z])(?:{_any(whole)}|(?P<verb>{_any(words.verbs)})))(?![a-z])"
        )
        self.next_word = re.compile(rf"(?:[*_]{{1,3}}(?=[: \n]))?({_VALUE})")
        link = rf"[:=]| - |[ '](?:{_any(words.lists['code_link'])})(?=[ :])"
        self.linked_word = re.compile(rf"[^\n.!?;]{{0,48}}?(?:{link})({_VALUE})")


def _any(words: Iterable[str]) -> str:
    return "|".join(map(re.escape, sorted(words, key=len, reverse=True)))


def has_label(text: str) -> bool:
    labels = BUILT_IN._derive(_Patterns).label.finditer(fold(text))
    return any(not label["none"] and not label["verb"] for label in labels)


class Values:
    """The words of one text that follow a label ("password") or a verb ("dial")."""

    def __init__(self, text: str) -> None:
        self._words = words = BUILT_IN._derive(_Words)
        self._after_label, self._after_thing, self._after_verb = (
            bytearray(len(text)) for _ in range(3)
        )
        folded, origins = fold_with_origins(text)
        if not any(word in folded for word in (*words.labels, *words.verbs)):
            return  # Most replies are spared the compiling.
        patterns = BUILT_IN._derive(_Patterns)
        for label in patterns.label.finditer(folded):
            if label["none"]:
                continue
            for pattern in (patterns.next_word, patterns.linked_word):
                if value := pattern.match(folded, label.end()):
                    marks = self._after_verb if label["verb"] else self._after_label
                    if label[0] in words.things and not _SETS_A_VALUE.search(value[0]):
                        marks = self._after_thing
                    # Invisible characters can stretch a value, so its length is bounded again.
                    start, end = original_span(origins, *value.span(1))
                    end = min(end, start + 2 * len(value[1]))
                    marks[start:end] = b"\1" * (end - start)

    def holds(self, offset: int, word: str, mark: str) -> bool:
        """Tell whether `word`, which has `mark` at `offset`, is a password or a code."""
        is_prose = mark == "*" and word.isalpha() and word.islower()
        if self._after_label[offset] or (self._after_thing[offset] and not is_prose):
            return fold(word) not in self._words.stressed
        return bool(self._after_verb[offset]) and not word.isalpha()
