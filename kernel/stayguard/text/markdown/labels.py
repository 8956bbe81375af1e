"""Where a text gives a password or a code: the word after a label."""

import re
from collections.abc import Iterable
from typing import Final

from ..folding import fold, fold_with_origins, original_span
from ..vocabulary import BUILT_IN, Vocabulary

_VALUE: Final = r"""[ \n*:="'(>-]{0,12}[^ \n]{1,64}"""
# Shorter labels end too many other words: "pin" ends "chopin".
_MIN_COMPOUND_END: Final = 4


class _Words:
    def __init__(self, vocabulary: Vocabulary) -> None:
        lists = vocabulary._lists("names")
        labels, verbs = lists["code_label"], lists["code_verb"]
        endings = [label for label in labels if len(label) >= _MIN_COMPOUND_END]
        self.label = re.compile(
            rf"(?:{_any(endings)}|(?<![a-z])(?:{_any(labels)}|(?P<verb>{_any(verbs)})))(?![a-z])"
        )
        self.next_word = re.compile(rf"(?:[*_]{{1,3}}(?=[: \n]))?({_VALUE})")
        link = rf"[:=]| - |[ '](?:{_any(lists['code_link'])})(?=[ :])"
        self.linked_word = re.compile(rf"[^\n.!?;]{{0,48}}?(?:{link})({_VALUE})")
        self.stressed = frozenset(lists["stressed"])


def _any(words: Iterable[str]) -> str:
    return "|".join(map(re.escape, sorted(words, key=len, reverse=True)))


class Values:
    """The words of one text that follow a label ("password") or a verb ("dial")."""

    def __init__(self, text: str) -> None:
        self._words = words = BUILT_IN._derive(_Words)
        self._after_label, self._after_verb = bytearray(len(text)), bytearray(len(text))
        folded, origins = fold_with_origins(text)
        for label in words.label.finditer(folded):
            marks = self._after_verb if label["verb"] else self._after_label
            for pattern in (words.next_word, words.linked_word):
                if value := pattern.match(folded, label.end()):
                    # Invisible characters can stretch a value, so its length is bounded again.
                    start, end = original_span(origins, *value.span(1))
                    end = min(end, start + 2 * len(value[1]))
                    marks[start:end] = b"\1" * (end - start)

    def holds(self, offset: int, word: str) -> bool:
        """Tell whether `word`, which has a mark at `offset`, is a password or a code."""
        if self._after_label[offset]:
            return fold(word) not in self._words.stressed
        return bool(self._after_verb[offset]) and not word.isalpha()
