"""Rows of cells as lines in which each label stays beside its value."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import Final, NamedTuple

WIDE: Final = "[\u3001-\u30ff\u4e00-\u9fff]"
_LONGEST_HEADING: Final = 30
# In line heights: a space is about a quarter, and an ideographic space one.
_CELL_GAP: Final = 1.2
_DIGIT: Final = re.compile(r"\d")
_LABELLED_DATE: Final = re.compile(r"^[^\d:：]+[:：].{0,40}\d{4}")
_SPREAD_LABEL: Final = re.compile("(?:[一-鿿]\t){1,3}[一-鿿](?=[:：\t])")
_STAMP: Final = re.compile(r"\d{1,4}[-/.]\d\d?[-/.]\d{2,4},? ?\d\d?:\d\d(?:\s?[AaPp][Mm])?")


class Box(NamedTuple):
    """Text on a page. `top` is less than `bottom`."""

    text: str
    left: float
    top: float
    right: float
    bottom: float

    @property
    def height(self) -> float:
        return self.bottom - self.top

    def is_level_with(self, other: "Box") -> bool:
        shared = min(self.bottom, other.bottom) - max(self.top, other.top)
        return shared >= min(self.height, other.height) / 2


def spanning(boxes: Sequence[Box], between: str = "\n") -> Box:
    texts, lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    return Box(between.join(texts), min(lefts), min(tops), max(rights), max(bottoms))


def by_position(boxes: Iterable[Box]) -> list[list[Box]]:
    """Order boxes as the eye meets them: line by line, from the left."""
    lines: list[list[Box]] = []
    for box in sorted(boxes, key=lambda box: box.top + box.bottom):
        if lines and lines[-1][0].is_level_with(box):
            lines[-1].append(box)
        else:
            lines.append([box])
    return [sorted(line, key=lambda box: box.left) for line in lines]


def print_stamps(boxes: Sequence[Box]) -> list[Box]:
    """Find the time of printing, which would pass for the document's own date."""
    lines = by_position(box for box in boxes if len(box.text) > 3)  # Less may be a speck.
    return [box for line in (*lines[:1], *lines[-1:]) for box in line if _STAMP.fullmatch(box.text)]


def is_next_to(box: Box, before: Box) -> bool:
    size = max(box.height, before.height)
    return box.is_level_with(before) and -size < box.left - before.right < _CELL_GAP * size


def rows_of(boxes: Sequence[Box]) -> list[list[str]]:
    rows = [[box.text] for box in boxes[:1]]
    for before, box in pairwise(boxes):
        if box.is_level_with(before) and box.left > before.left:
            rows[-1].append(box.text)
            continue
        if box.top - before.bottom > 1.2 * box.height:
            rows.append([])
        rows.append([box.text])
    return rows


def as_text(rows: Sequence[Sequence[str]]) -> str:
    """Part cells by tabs, and write each row under a row of headings as `heading: cell` lines."""
    kept = [
        _with_whole_label(row)
        for above, row, below in zip([(), *rows], rows, [*rows[1:], ()], strict=False)
        if any(row) or len(above) < 2 or len(below) < 2  # A table's padding is no blank line.
    ]
    return "\n".join(_lines(kept))


def _with_whole_label(row: Sequence[str]) -> Sequence[str]:
    """Join a short Japanese label that is spread to the width of the others, as in `宿　　名`."""
    if spread := _SPREAD_LABEL.match(line := "\t".join(row)):
        return (spread[0].replace("\t", "") + line[spread.end() :]).split("\t")
    return row


def _lines(rows: Sequence[Sequence[str]]) -> Iterator[str]:
    headings: Sequence[str] = ()
    for row, below in pairwise([*rows, ()]):
        if _is_record(row, headings):
            pairs = zip(headings, row, strict=True)
            yield from (f"{heading.rstrip(':：')}: {cell}" for heading, cell in pairs if cell)
            yield ""
        elif _are_headings(row) and _is_record(below, row):
            headings = row
        else:
            if len([*filter(None, row)]) > 1 or not _is_record(below, headings):
                headings = ()  # But a remark between two rows does not end their table.
            yield _parted(row)


def _parted(row: Sequence[str]) -> str:
    if any("\n" in cell for cell in row):  # Columns of a layout, each read from top to bottom.
        return "\n".join(filter(None, row))
    # What follows a label that has its date already belongs to another column.
    cells = (cell + ("\n" if _LABELLED_DATE.search(cell) else "\t") for cell in row if cell)
    return "".join(cells)[:-1]


def _are_headings(row: Sequence[str]) -> bool:
    # Two cells are more often a label and its value.
    return len(row) > 2 and all(
        0 < len(cell) <= _LONGEST_HEADING and not re.search(r"[\d\n]", cell) for cell in row
    )


def _is_record(row: Sequence[str], headings: Sequence[str]) -> bool:
    """Two numbers side by side cannot be a label and its value, nor can a number come first."""
    if not headings or len(row) != len(headings):
        return False
    numbers = [bool(_DIGIT.search(cell)) for cell in row]
    return any(map(all, pairwise(numbers))) or (numbers[0] and sum(numbers) > 1)
