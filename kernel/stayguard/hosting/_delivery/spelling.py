"""One spelling for a sent text and its copy, free of HTML, case and white space."""

import html
import re
import unicodedata
from html.entities import html5
from typing import Final

from ...text.folding import fold

_ENTITY: Final = re.compile(r"&(#[0-9]{1,7};|#[xX][0-9a-fA-F]{1,6};|[A-Za-z][A-Za-z0-9]{1,31};)")
# Named one by one: "<gate code>" is part of what was said.
_BREAKING: Final = "br|p|div|hr|li|ul|ol|table|tbody|tr|td|h[1-6]|blockquote|pre|html|body"
_INLINE: Final = "a|b|i|u|em|strong|span|font|small|img|wbr"
_TAG: Final = re.compile(
    rf"</?(?:({_BREAKING})|{_INLINE})(?:\s[^<>=]*=[^<>]*|\s*/?)>", re.IGNORECASE | re.ASCII
)
_WORD_WITH_DIGIT: Final = re.compile(r"(?<![A-Za-z0-9])([A-Za-z]*[0-9][A-Za-z0-9]*)")
_DIGITS: Final = frozenset("0123456789")


def without_html(text: str) -> str:
    for _ in range(3):  # Each system on the way may escape the text again.
        text = _ENTITY.sub(_character, text)
    return unicodedata.normalize("NFC", _TAG.sub(lambda tag: "\n" if tag[1] else "", text))


def level(text: str) -> str:
    """Fold a text. A word with a digit keeps its case, as it may be a password."""
    parts = _WORD_WITH_DIGIT.split(text)
    parts[::2] = map(fold, parts[::2])
    return re.sub(r"\.{2,}", ".", "".join(parts))


def _character(entity: re.Match[str]) -> str:
    return html.unescape(entity[0]) if entity[1][0] == "#" else html5.get(entity[1], entity[0])


def squeeze(text: str) -> tuple[str, dict[int, int]]:
    """Drop white space, but for one space between digits. Map each word's end back to `text`."""
    words: list[str] = []
    ends, length = {}, 0
    for match in re.finditer("[^ \n]+", text):
        parts_digits = words and words[-1][-1] in _DIGITS and match[0][0] in _DIGITS
        words.append(f" {match[0]}" if parts_digits else match[0])
        length += len(words[-1])
        ends[length] = match.end()
    return "".join(words), ends
