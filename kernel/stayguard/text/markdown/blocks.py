"""Marks that shape a line: fences, rules, tables, quotes, headings and bullets."""

import re
from collections.abc import Iterator
from functools import cached_property
from typing import Final

from .source import LINE, Edit, Source, without_lines

_FENCE: Final = re.compile(r"(?:`{3,}|~{3,}) ?(?P<language>[a-z][a-z0-9+-]{0,15}|Markdown|Text)?")
_RULE: Final = re.compile(r"-{3,}|\*{3,}|_{3,}|={3,}")
_TABLE_RULE: Final = re.compile(r"\|?:?-+:?(?:\|:?-+:?)*\|?")
_CELL_BORDER: Final = re.compile(r"\|[ \t|]*")
_KEYS_SPACED_OUT: Final = re.compile(r"[#*] [0-9][0-9 ]* [#*]|# [0-9]{3}[0-9 ]*[#*]?")
_MARKED_WORD: Final = re.compile(r"[*_][^ \t`]*")
_CELL: Final = re.compile(r"[^|]+")
_ITALIC_WORD: Final = re.compile(r"(?:_|\*(?!\*))[^ \t`]*[*_]")
_LEADER: Final = re.compile(
    r"""[ \t]*(?:
      (?P<quote>>+(?![0-9=>])[ ]?)                  # ">5 guests" is a comparison.
    | (?P<heading>\#{1,6})[ \t]+(?=[^ \t])
    | (?:(?P<bullet>[-*]|\+(?![ \t]+[0-9]{1,3}[ ][0-9]))  # "+ 39 333…" is a phone number.
       | [0-9]{1,9}[.)]
      )[ \t]+(?=[^ \t])(?P<box>\[[ xX]\][ \t]+)?
    )""",
    re.VERBOSE,
)
_BLANK: Final = " \t"


def block_edits(source: Source) -> Iterator[Edit]:
    dropped: list[tuple[int, int]] = []
    fence: re.Match[str] | None = None
    in_table = False
    header = _Header("")
    previous: re.Match[str] | None = None
    for line in LINE.finditer(source.view):
        if not (content := line[1].strip(_BLANK)):
            in_table, previous = False, None
            continue
        first = line.start() + line[1].index(content[0])
        packed = content.replace(" ", "").replace("\t", "")
        in_table = in_table and "|" in content
        if border := _FENCE.fullmatch(content):
            fence = None if fence else border
            dropped.append(line.span())
        elif _RULE.fullmatch(packed):
            dropped.append(line.span())
        elif "|" in content and _TABLE_RULE.fullmatch(packed):
            if previous and not in_table:
                yield from _row_edits(previous)
            if not in_table:
                header = _Header(previous[1] if previous else "")
            in_table = True
            dropped.append(line.span())
        elif in_table:
            yield from _row_edits(line)
            for column, cell in enumerate(_CELL.finditer(content)):
                if _ITALIC_WORD.fullmatch(word := cell[0].strip(_BLANK)) and header.labels(column):
                    start = first + cell.start()
                    yield from _as_code_span(source, start + cell[0].index(word), len(word))
        elif (
            fence
            and fence["language"] not in {"md", "markdown", "Markdown"}
            and _MARKED_WORD.fullmatch(content)
        ):
            yield from _as_code_span(source, first, len(content))
        elif not _KEYS_SPACED_OUT.fullmatch(content):
            yield from _leader_edits(source.view, *line.span(1))
        previous = line
    yield from without_lines(source.text, dropped)


class _Header:
    def __init__(self, row: str) -> None:
        self._row = row

    @cached_property
    def _columns(self) -> list[bool]:
        from .labels import has_label  # Few tables need the word lists.

        return [has_label(cell) for cell in _CELL.findall(self._row.strip(_BLANK))]

    def labels(self, column: int) -> bool:
        """Tell whether a column lists passwords or codes."""
        return column < len(self._columns) and self._columns[column]


def _as_code_span(source: Source, start: int, length: int) -> Iterator[Edit]:
    """A value keeps its signs as a code span, once its fence or table is gone."""
    last = start + length - 1
    yield start, start, "`"
    yield last, last + 1, source.text[last] + "`"


def _row_edits(line: re.Match[str]) -> Iterator[Edit]:
    row, done = line[1], 0
    for border in _CELL_BORDER.finditer(row):
        start = done + len(row[done : border.start()].rstrip(_BLANK))
        done = border.end()
        outer = start == 0 or done == len(row)
        yield line.start() + start, line.start() + done, "" if outer else " - "


def _leader_edits(view: str, start: int, end: int) -> Iterator[Edit]:
    level = 0
    in_list = False
    while leader := _LEADER.match(view, start, end):
        if in_list and (leader["heading"] == "#" or leader["bullet"] == "*"):
            break  # A key to press: "1. # then 4821".
        in_list = in_list or not (leader["quote"] or leader["heading"])
        if leader["quote"]:
            yield leader.start("quote"), leader.end(), ""
        elif leader["heading"]:
            level = len(leader["heading"])
            yield leader.start("heading"), leader.end(), ""
        elif leader["bullet"] in {"*", "+"}:
            yield *leader.span("bullet"), "-"
            text_start = leader.start("box") if leader["box"] else leader.end()
            if text_start > leader.end("bullet") + 1:
                yield leader.end("bullet") + 1, text_start, ""
        if leader["box"]:
            yield *leader.span("box"), "" if leader["box"][1] == " " else "✓ "
        start = leader.end()
    if level:
        title, _, closing = view[start:end].rstrip(_BLANK).rpartition(" ")
        title = title.rstrip(_BLANK)
        # A lone # after a digit is a key to press.
        is_key = closing == "#" and (level > 1 or title[-1:].isdecimal())
        if title and not closing.strip("#") and not is_key:
            yield start + len(title), end, ""
