"""Marks that shape a line: fences, rules, tables, quotes, headings and bullets."""

import re
from collections.abc import Iterator
from typing import Final

from .source import LINE, Edit, Source, without_lines

_FENCE: Final = re.compile(r"(?:`{3,}|~{3,}) ?(?P<language>[a-z][a-z0-9+-]{0,15})?")
_RULE: Final = re.compile(r"-{3,}|\*{3,}|_{3,}|={3,}")
_TABLE_RULE: Final = re.compile(r"\|?:?-+:?(?:\|:?-+:?)*\|?")
_CELL_BORDER: Final = re.compile(r"\|[ \t|]*")
_KEYS_SPACED_OUT: Final = re.compile(r"[#*] [0-9][0-9 ]* [#*]")
_MARKED_WORD: Final = re.compile(r"[*_][^ \t`]*")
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
    previous: re.Match[str] | None = None
    for line in LINE.finditer(source.view):
        if not (content := line[1].strip(_BLANK)):
            in_table, previous = False, None
            continue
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
            in_table = True
            dropped.append(line.span())
        elif in_table:
            yield from _row_edits(line)
        elif (
            fence
            and fence["language"] not in {"md", "markdown"}
            and _MARKED_WORD.fullmatch(content)
        ):
            # A value on a line of its own: as a code span it keeps its signs.
            start = line.start() + line[1].index(content)
            last = start + len(content) - 1
            yield start, start, "`"
            yield last, last + 1, source.text[last] + "`"
        elif not _KEYS_SPACED_OUT.fullmatch(content):
            yield from _leader_edits(source.view, *line.span(1))
        previous = line
    yield from without_lines(source.text, dropped)


def _row_edits(line: re.Match[str]) -> Iterator[Edit]:
    row, done = line[1], 0
    for border in _CELL_BORDER.finditer(row):
        start = done + len(row[done : border.start()].rstrip(_BLANK))
        done = border.end()
        outer = start == 0 or done == len(row)
        yield line.start() + start, line.start() + done, "" if outer else " - "


def _leader_edits(view: str, start: int, end: int) -> Iterator[Edit]:
    level = 0
    while leader := _LEADER.match(view, start, end):
        if leader["quote"]:
            yield leader.start("quote"), leader.end(), ""
        elif leader["heading"]:
            level = len(leader["heading"])
            yield leader.start("heading"), leader.end(), ""
        elif leader["bullet"] in {"*", "+"}:
            yield *leader.span("bullet"), "-"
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
