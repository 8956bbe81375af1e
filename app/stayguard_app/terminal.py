"""Showing results, and other people's text, in a terminal."""

import json
import re
import unicodedata
from bisect import bisect_right
from collections.abc import Iterable
from typing import Final

from .rpc import to_json

PASS: Final = 0
BLOCKED: Final = 1
BAD_INPUT: Final = 2

_LINE_BREAK: Final = re.compile(r"\r\n|\r|\n")
_AROUND: Final = 36
_LONGEST_MARK: Final = 60


def print_json(value: object) -> None:
    print(json.dumps(to_json(value)))


def printable(text: str) -> str:
    """Replace what could move the cursor, change colours or reorder the line."""
    return text if text.isprintable() else "".join(map(_printable_character, text))


def _printable_character(character: str) -> str:
    if character.isprintable():
        return character
    return " " if character.isspace() else "\N{REPLACEMENT CHARACTER}"


def _width(text: str) -> int:
    return sum(
        1 + (unicodedata.east_asian_width(character) in "WF")
        for character in text
        if unicodedata.category(character) not in {"Mn", "Me"}
    )


def starred(text: str, hidden: Iterable[tuple[int, int]]) -> str:
    """Put stars over spans such as door codes, keeping every offset and line break."""
    characters = list(text)
    for start, end in hidden:
        characters[start:end] = [each if each in "\r\n" else "*" for each in text[start:end]]
    return "".join(characters)


class Excerpts:
    """Points at spans of one text."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._line_starts = [0, *(match.end() for match in _LINE_BREAK.finditer(text))]

    def place(self, offset: int) -> str:
        line = bisect_right(self._line_starts, offset)
        return f"line {line}, column {offset - self._line_starts[line - 1] + 1}"

    def underlined(self, start: int, end: int) -> str:
        end = min(end, start + _LONGEST_MARK)
        before = printable(_LINE_BREAK.split(self._text[max(0, start - _AROUND) : start])[-1])
        marked = printable(self._text[start:end])
        after = printable(_LINE_BREAK.split(self._text[end : end + _AROUND])[0])
        return f"    {before}{marked}{after}\n    {' ' * _width(before)}{'^' * _width(marked)}"
