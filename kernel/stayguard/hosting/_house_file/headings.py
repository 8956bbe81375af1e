"""Headings as hosts type them."""

import re
from typing import Final

from .._door_codes.labels import is_label, speaks_of_codes
from .._scanning.passage import Passage

# Levels 1 to 6 are Markdown's. The styles that only look like headings rank below them.
DECORATED: Final = 7
BOLD: Final = 8
COLON: Final = 9
_MOST_WORDS: Final = 7
_LONGEST: Final = 80
_MARKED: Final = re.compile(r"[ >]*(?:(#{1,6})(?!#)( ?)|<h([1-6])>)")
_WRAPPED: Final = re.compile(r"(?:\*{1,3}[^* ][^*]*\*{1,3}|_{1,3}[^_]+_{1,3}|<[bu]>.*|<strong>.*)")
_NUMBERING: Final = re.compile(r"[0-9]{1,2}[.)] ?")


class Heading:
    __slots__ = ("level", "lines", "sure", "text")

    def __init__(self, level: int, text: str, lines: int, *, sure: bool) -> None:
        self.level = level
        self.text = text
        self.lines = lines  # Two when it is underlined.
        self.sure = sure  # Nothing but a heading is typed this way.


def find_headings(lines: list[Passage]) -> dict[int, Heading]:
    """Give the headings by the index of their line."""
    headings = {}
    fenced = _fenced(lines)
    for index, line in enumerate(lines):
        if index in fenced or not line.folded:
            continue
        below = lines[index + 1].folded.strip() if index + 1 < len(lines) else ""
        if heading := _marked(line) or _styled(line, below):
            headings[index] = heading
    return headings


def _fenced(lines: list[Passage]) -> set[int]:
    """A fence that is never closed is no fence: it would hide a codes heading."""
    fenced: set[int] = set()
    opening, start = "", 0
    for index, line in enumerate(lines):
        text = line.folded.strip()
        if not text.startswith(("```", "~~~")):
            continue
        rest = text.lstrip(text[0])
        if not opening and text[0] not in rest:
            opening, start = text[: len(text) - len(rest)], index
        elif opening and text.startswith(opening) and not rest:
            fenced.update(range(start, index + 1))
            opening = ""
    return fenced


def _marked(line: Passage) -> Heading | None:
    match = _MARKED.match(line.folded)
    if not match or match.end() == len(line.folded):
        return None
    level = int(match[3] or len(match[1]))
    text = line.text[line.span(match.end(), match.end() + 1)[0] :].strip()
    has_word = any(map(str.isalpha, line.words)) or not line.words
    # "#4821" is a code and "# to confirm" may be a key of the keypad.
    if (level == 1 or match[2] == "") and not has_word or (match[0] == "#" and text[:1].isdigit()):
        return None
    if match[3]:
        text = text.removesuffix(f"</h{level}>").removesuffix(f"</H{level}>")
    bare = text.rstrip("#")
    if bare[-1:] == " " or (bare[-1:].isalpha() and len(text) - len(bare) == level > 1):
        text = bare
    return Heading(level, text.strip(), 1, sure=match[0] != "#")


def _styled(line: Passage, below: str) -> Heading | None:
    folded = line.folded.strip()
    if not 0 < len(line.words) <= _MOST_WORDS or len(folded) > _LONGEST:
        return None
    if folded.startswith(("- ", "* ", "+ ", "• ", "|")):
        return None
    numbering = _NUMBERING.match(folded)
    words = line.words[1:] if numbering else line.words
    inner = "".join(line.gaps[2 if numbering else 1 : -1])
    if not any(map(str.isalpha, words)) or any(sign in inner for sign in ":|="):
        return None
    if any(len(word) > 2 and not word.isalpha() for word in words):
        return None
    text = line.text.strip(" \t\ufeff")
    ending = line.gaps[-1]
    underlined = below.startswith(("--", "=")) and not below.strip(below[0])
    if underlined and "." not in ending:
        return Heading(1 if below[0] == "=" else 2, text, 2, sure=False)
    level = _style(line, folded[numbering.end() :] if numbering else folded)
    if level is None or (level != COLON and ending.strip("*_ ")[-1:] in {".", "!", ","}):
        return None
    text = re.sub(r"</?(?:[bu]|strong)>|\*+|__+", "", text).strip("_=~-: ")
    return Heading(level, text, 1, sure=False)


def _style(line: Passage, folded: str) -> int | None:
    opening = line.gaps[0].strip()
    if line.text.isupper() and len(folded) > 2:
        return DECORATED
    if _WRAPPED.fullmatch(folded.rstrip(": ")) or ("**" in opening and "**" in line.gaps[-1]):
        return BOLD
    if opening.startswith(("==", "--", "~~", "[", "【")) and line.gaps[-1].strip() not in {"", ")"}:
        return DECORATED
    if opening and not opening.isascii() and opening[0] not in "«¿¡→" and len(line.words) <= 4:
        return DECORATED
    if folded.endswith(":"):
        return COLON
    # With no style at all, only a line that names the codes and nothing else is a heading.
    named = speaks_of_codes(line, under_wifi=False) and is_label(line)
    return COLON if named and not line.gaps[-1].strip() else None
