"""Lines that a page broke for want of room, joined again. Half a name may be another hotel's."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Final

from .layout import WIDE, Box, spanning

# In line heights.
_LEADING: Final = 0.55
_INK_LEADING: Final = 1.0  # OCR measures the ink, which is lower than the type.
_LINE_PITCH: Final = 2.0
_PADDING: Final = 1.5
_FIRST_WORD: Final = re.compile(f"{WIDE}|[^ -]*.?")
_CLOSED: Final = re.compile("(?:[:：。!！?？]|[a-z]{4}[.])$")
_UNSPACED: Final = re.compile(f"{WIDE}\n|\n{WIDE}|[^ ]-\n")
_REST_OF_DATE: Final = re.compile(
    r"[0-9,][^\n]{0,12}\n[^\n:]{0,12}\b20[0-9]{2}\b|[0-9][年月]\n[0-9]"
)
_REST_OF_LABEL: Final = re.compile(f"{WIDE}|[a-z]+")
_BROKEN: Final = re.compile(f"[a-z]-\n[a-z]|{_REST_OF_DATE.pattern}")
_DATE: Final = "(?:20[0-9]{2}|[0-9]/[0-9])"
_TWO_DATES: Final = re.compile(f"{_DATE}.*\n.*{_DATE}")
# What shows that the two lines of a cell are one date or one label.
_BROKEN_CELL: Final = re.compile(
    r"""[a-z]-\n[a-z] | (?:,|\bde)\n
    | ^[^0-9]*[0-9]{1,2}[^0-9]*\n[^0-9]{0,14}20[0-9]{2}\b  # The day above and the year below.
    | \n[0-9]{1,2},\ ?20[0-9]{2} | ^[^0-9]+[0-9]{1,2}\.?\n[^0-9]+$
    | [0-9]\n[年月日] | [年月]\n[0-9] | 日.?\n.?曜日 | 曜\n日
    | チェ\nック | チェッ\nク | ック\n[イア] | ックイ\nン | ックア\nウ | ックアウ\nト""",
    re.VERBOSE,
)


def drawn_cells(lines: Sequence[Box], width: float, *, eager: bool = False) -> list[Box]:
    """Gather a PDF's lines, in the order of drawing, into the cells of its tables.

    A table's last column may end at the margin or, if `eager`, with its longest line.
    """
    margin = width - min((line.left for line in lines), default=0)
    ends: dict[int, float] = {}
    for line in lines:
        ends[round(line.left)] = max(line.right, ends.get(round(line.left), 0))
    bands = [*_bands(_stacks(lines))]
    tables = (stack for band in bands if _is_table_row(band) for stack in band)
    # A date or a word that is broken shows that the table has no room to spare.
    eager = eager or any(_BROKEN.search(spanning(stack).text) for stack in tables)
    cells = []
    for band in bands:
        if not _is_table_row(band):
            for stack in band:
                cells += _unwrapped(stack, margin) if _is_wide(spanning(stack), margin) else stack
            continue
        padding = _PADDING * band[0][0].height
        limits = [spanning(stack).left - padding for stack in band[1:]]
        limits.append(ends[round(band[-1][0].left)] if eager else margin - padding)
        for stack, limit in zip(band, limits, strict=True):
            cells.append(spanning(_unwrapped(stack, max(limit, spanning(stack).right))))
    return cells


def scanned_rows(rows: Sequence[Sequence[Box]], width: float) -> list[list[Box]]:
    """Join what wraps at the right margin of a picture. A label may stand level with any line."""
    margin = width - min((row[0].left for row in rows if row), default=0)
    rightmost = max((row[-1].right for row in rows if row), default=0)
    # A cell has padding, so its text ends sooner.
    limits = margin, min(margin, max(rightmost, 0.85 * width))
    done: list[list[Box]] = []
    for row in rows:
        # Tesseract's blank lines are no proof of a gap.
        at = len(done) - 1 - (done[-1:] == [[]])
        above = done[at] if row and at >= 0 else []
        if above and (joined := _continued_cells(above, row) or _continued(above, row, *limits)):
            done[at:] = [joined]
        else:
            done.append([*row])
    return done


def _continued_cells(above: Sequence[Box], row: Sequence[Box]) -> list[Box] | None:
    """Join a further line of a table's row, in which any of the cells may wrap."""
    size = max(box.height for box in (*above, *row))
    lines = {
        at: line
        for line in row
        for at, cell in enumerate(above)
        if line.text
        if _is_aligned(line, cell, size) and 0 < line.bottom - cell.bottom < _LINE_PITCH * size
    }
    if len(above) < 2 or sorted(lines.values()) != sorted(row):
        return None
    texts = [f"{above[at].text}\n{line.text}" for at, line in lines.items()]
    if any(map(_TWO_DATES.search, texts)):
        return None
    broken = [*map(_BROKEN_CELL.search, texts)]
    if len(above) == 2:  # Perhaps a label and its value, and then the next pair.
        is_continued = all(broken)
    else:
        limits = [*(cell.left - _PADDING * size for cell in above[1:]), above[-1].right]
        are_full = (_wraps(above[at], line, limits[at], 0.6) for at, line in lines.items())
        is_continued = any(broken) or (len(row) < len(above) and all(are_full))
    if not is_continued:
        return None
    return [_continuing(cell, lines[at]) if at in lines else cell for at, cell in enumerate(above)]


def _continued(
    above: Sequence[Box], row: Sequence[Box], margin: float, cell_end: float
) -> list[Box] | None:
    *labels, value = above
    *own_labels, line = row
    if len(row) == 1 and not labels and _is_label_of(line, value):
        return [line, value]
    if len(row) == 1 and len(labels) == 1 and _ends_label(line, labels[0], value):
        return [_continuing(labels[0], line), value]
    if not (labels or own_labels or _is_wide(value, margin)):
        return None
    limit = cell_end if labels or own_labels else margin
    if not (_is_under(line, value, _INK_LEADING) and _wraps(value, line, limit, 0.7)):
        return None
    if not (labels and own_labels):
        return [*labels, *own_labels, _continuing(value, line)]
    if len(row) == len(above) == 2 and _REST_OF_LABEL.fullmatch(own_labels[0].text):
        return [*map(_continuing, above, row)]
    return None


def _continuing(above: Box, line: Box) -> Box:
    """Keep the place of the last line, on which a further one would follow."""
    return line._replace(text=_joined(above, line).text)


def _is_label_of(line: Box, value: Box) -> bool:
    return line.right < value.left and line.top < value.bottom + value.height / 2


def _ends_label(line: Box, label: Box, value: Box) -> bool:
    is_within = line.right <= label.right and _is_under(line, label, _INK_LEADING)
    return is_within and _wraps(label, line, value.left - _PADDING * 2 * label.height, 0.6)


def _stacks(lines: Sequence[Box]) -> list[list[Box]]:
    stacks: list[list[Box]] = []
    for line in lines:
        if stacks and _is_under(line, stacks[-1][-1], _LEADING):
            stacks[-1].append(line)
        else:
            stacks.append([line])
    return stacks


def _is_under(line: Box, above: Box, leading: float) -> bool:
    size = max(line.height, above.height)
    return _is_aligned(line, above, size) and -size / 2 < line.top - above.bottom < leading * size


def _is_aligned(line: Box, above: Box, size: float) -> bool:
    shifts = (line.left - above.left, line.right - above.right)
    return min(map(abs, (*shifts, sum(shifts) / 2))) < size / 2


def _bands(stacks: Sequence[list[Box]]) -> Iterator[list[list[Box]]]:
    """Group the stacks that stand side by side."""
    band: list[list[Box]] = []
    for stack in stacks:
        if band:
            before, cell = spanning(band[-1]), spanning(stack)
            if not (cell.is_level_with(before) and cell.left >= before.right):
                yield band
                band = []
        band.append(stack)
    if band:
        yield band


def _is_table_row(band: Sequence[Sequence[Box]]) -> bool:
    """Tell a row from two columns of text, and from a label with a heading just above it."""
    if len(band) < 2:
        return False
    tallest = spanning(max(band, key=len))
    middle = (tallest.top + tallest.bottom) / 2
    is_anchored = any(len(stack) == 1 and stack[0].top < middle - 1 for stack in band)
    return is_anchored or len(band) > 2


def _unwrapped(stack: Sequence[Box], limit: float) -> list[Box]:
    lines = [stack[0]]
    for above, line in pairwise(stack):
        if _wraps(above, line, limit, 0.95):
            lines[-1] = _joined(lines[-1], line)
        else:
            lines.append(line)
    return lines


def _wraps(above: Box, line: Box, limit: float, likeness: float) -> bool:
    """Tell whether `line` is in the same type, and starts with a word that had no room above."""
    heights = sorted((above.height, line.height))
    if not line.text or heights[0] < likeness * heights[1] or _CLOSED.search(above.text):
        return False
    if above.text.isascii() and above.text.isupper() and line.text != line.text.upper():
        return False
    is_flush_right = abs(above.right - line.right) < heights[0] / 4 < abs(above.left - line.left)
    if is_flush_right and not _is_wide(above, limit):
        return False
    # A label, an address or a phone number under a long name is a line of its own.
    if re.search("[0-9:：]", line.text) and not _REST_OF_DATE.search(f"{above.text}\n{line.text}"):
        return False
    letters = len(_FIRST_WORD.findall(line.text)[0]) + 0.5
    return above.right + (line.right - line.left) * letters / len(line.text) > limit


def _is_wide(box: Box, margin: float) -> bool:
    """A letterhead touches the margin too, but is narrow."""
    return box.right - box.left > 0.4 * margin


def _joined(above: Box, line: Box) -> Box:
    gap = "" if _UNSPACED.search(f"{above.text[-2:]}\n{line.text[0]}") else " "
    return spanning([above, line], gap)
