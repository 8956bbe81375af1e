"""Bold, italic and struck text, told apart from the signs of a password or a keypad code."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING, Final

from .source import Edit, Source, is_word

if TYPE_CHECKING:
    from .labels import Values

_TOKEN: Final = re.compile(
    r"""(?P<marks>[*_~]+)
    | (?P<paragraph>\n[ \t\r]*\n)
    | (?P<line>[\r\n])
    | \]\([^ \t\r\n()]*\)                        # The address of a link.
    | (?:://|www\.)(?:[!-;=?-Z^-~]*[A-Za-z0-9/=])?  # An address, less the marks that may close,
      (?=(?P<tail>[!-;=?-Z^-~]*))                   # though none of them opens.
    """,
    re.VERBOSE,
)
_RUN: Final = re.compile(r"\*+|_+|~+")
_KEYS: Final = re.compile(r"[0-9#*]{3,}")
_WORD_AND_NUMBER: Final = re.compile(r"[A-Za-z]{3}[#!]?[0-9]")
_QUOTED: Final = frozenset({'""', "''", "()", "[]", "“”", "‘’", "«»", "„“"})
_BEFORE_OPENER: Final = "([{\"'>:|"
_AFTER_CLOSER: Final = ".,;:!?)]}\"'<|/-\\"
_PUNCTUATION: Final = ".,;:!?)"
# Only so much of a pair's content is read, since pairs nest.
_WORD_LIMIT: Final = 64


class _Opener:
    __slots__ = ("fallback", "in_triple", "line", "start")

    def __init__(self, start: int, line: int, in_triple: bool) -> None:
        self.start = start
        self.line = line
        self.in_triple = in_triple
        # A `**` inside a word closes only when nothing better does: "**3**rd", but "**pa**word**".
        self.fallback: int | None = None


def emphasis_edits(source: Source) -> Iterator[Edit]:
    if _RUN.search(source.view):
        yield from _Pairing(source).edits()


class _Pairing:
    def __init__(self, source: Source) -> None:
        self._source = source
        self._open: defaultdict[str, list[_Opener]] = defaultdict(list)
        self._line = 0
        self._address_end = 0

    @cached_property
    def _values(self) -> "Values":
        from .labels import Values  # Bold text never needs it.

        return Values(self._source.text)

    def edits(self) -> Iterator[Edit]:
        for token in _TOKEN.finditer(self._source.view):
            if token.lastgroup == "marks":
                yield from self._read_marks(*token.span())
            elif token.lastgroup == "tail":
                self._address_end = token.end("tail")
            elif token.lastgroup == "line":
                self._line += 1
            elif token.lastgroup == "paragraph":
                yield from self._end_paragraph()
        yield from self._end_paragraph()

    def _end_paragraph(self) -> Iterator[Edit]:
        for opener in self._open["**"]:
            if opener.fallback is not None:
                yield opener.start, opener.start + 2, ""
                yield opener.fallback, opener.fallback + 2, ""
        self._open.clear()

    def _read_marks(self, start: int, end: int) -> Iterator[Edit]:
        before, after = self._source.at(start - 1), self._source.at(end)
        if before + after in _QUOTED:
            return
        for run in _RUN.finditer(self._source.view, start, end):
            in_triple = len(run[0]) == 3
            parts = [(run.start(), run[0])]
            if in_triple:
                parts = [(run.start(), run[0][0]), (run.start() + 1, run[0][1:])]
            for offset, mark in parts:
                openers = self._open[mark]
                if openers and openers[-1].start < start and _closes(mark, before, after):
                    yield from self._close(mark, offset, in_triple)
                    continue
                if mark == "**" and openers and self._may_fall_back(openers[-1], start):
                    openers[-1].fallback = offset
                if start >= self._address_end and _opens(mark, before, after):
                    openers.append(_Opener(offset, self._line, in_triple))

    def _may_fall_back(self, opener: _Opener, start: int) -> bool:
        touches = not self._source.at(start - 1).isspace() or self._source.at(start - 2) == ":"
        return touches and opener.fallback is None and opener.line == self._line

    def _close(self, mark: str, offset: int, in_triple: bool) -> Iterator[Edit]:
        opener = self._open[mark].pop()
        is_plain = mark == "**" or (in_triple and opener.in_triple and mark == "*")
        if is_plain or not self._are_signs(mark, opener, offset):
            yield opener.start, opener.start + len(mark), ""
            yield offset, offset + len(mark), ""

    def _are_signs(self, mark: str, opener: _Opener, end: int) -> bool:
        """Tell whether a pair of marks belongs to a password or a code."""
        view, start = self._source.view, opener.start + len(mark)
        head = view[start : min(end, start + _WORD_LIMIT)].split()
        tail = view[max(start, end - _WORD_LIMIT) : end].split()
        if not head or not tail or head[0][0] == "`" or tail[-1].endswith(":"):
            return False
        first, last = head[0].rstrip(_PUNCTUATION), tail[-1]
        if mark == "*" and _KEYS.fullmatch(first) and ("#" in first or _KEYS.fullmatch(last)):
            return True
        if mark == "__" and first.isdecimal():
            return False
        if len(head) == 1 and _looks_like_a_password(first, mark):
            return True
        if opener.line != self._line and self._values.holds(end, last, mark):
            return True
        is_phrase = len(head) > 1 and head[0].isalpha()
        return not is_phrase and self._values.holds(opener.start, first, mark)


def _looks_like_a_password(word: str, mark: str) -> bool:
    """No one stresses "_sole_24_" or "_guest2027_", so these need no label."""
    if mark == "~~" or not word[:1].isalnum() or "@" in word or "/" in word:
        return False
    holds_its_mark = mark[0] in word.rstrip("*_")
    return holds_its_mark or (mark[0] == "_" and bool(_WORD_AND_NUMBER.search(word)))


def _opens(mark: str, before: str, after: str) -> bool:
    if after.isspace() or is_word(before) or (mark[0] == "~" and mark != "~~"):
        return False
    if mark in {"**", "~~"}:
        return True
    return _is_edge(before, _BEFORE_OPENER) and after not in ",;)"


def _closes(mark: str, before: str, after: str) -> bool:
    if before.isspace() or is_word(after):
        return False
    return mark in {"**", "~~"} or _is_edge(after, _AFTER_CLOSER)


def _is_edge(character: str, signs: str) -> bool:
    return character in signs or character.isspace() or not character.isascii()
