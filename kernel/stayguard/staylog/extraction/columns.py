"""Undo the layouts in which things that belong together stand under one another."""

import re
from collections.abc import Iterator
from itertools import groupby, pairwise
from typing import Final

from ...text.folding import fold, fold_with_origins
from .dates import find_mentions
from .words import member, pattern

_CSV_HEADER: Final = (
    '<label.check_in label.arrival>"?([,;])"?<label.check_out label.departure label.nights>'
)


def split_commas(rows: list[str]) -> Iterator[str]:
    """Under a header of labels with commas or semicolons between them, those part the cells."""
    mark, count = "", 0
    for row in rows:
        if re.search("[,;][^ ]", row) and (found := pattern(_CSV_HEADER).search(fold(row[:200]))):
            mark, count = found[1], row.count(found[1])
        elif not mark or row.count(mark) != count:
            mark = ""
        yield row.replace(mark, "|").replace('"', "") if mark else row


def join_calendar_leaves(lines: list[str]) -> list[str]:
    """Vouchers print two dates side by side, each as a day over its month over its weekday."""
    month = "(<month>(?: [0-9]{4})?|(?:[0-9]{4}<sign.year>)?[0-9]{1,2}<sign.month>)"
    for index, line in enumerate(lines[:-1]):
        days = re.match(r"([0-9]{1,2})[ |]([0-9]{1,2})(?![^ |])", line)
        months = days and pattern(f"{month}[ |]{month}").fullmatch(fold(lines[index + 1]))
        if days and months:
            below = fold("".join(lines[index + 2 : index + 3]))
            names = pattern("(<weekday>)[ |](<weekday>)").fullmatch(below)
            dates = (_leaf(names[at] if names else "", days[at], months[at]) for at in (1, 2))
            rest = line[days.end() :]
            lines[index : index + 2] = "|".join(dates) + (rest and "|" + rest[1:]), ""
            if names:
                lines[index + 2] = ""
    return lines


def _leaf(weekday: str, day: str, month: str) -> str:
    return f"{weekday} {month + day if month[0].isdigit() else f'{day} {month}'}".strip()


def join_weekdays(lines: list[str]) -> list[str]:
    """Give each of two dates the weekday that stands over it."""
    for index, (line, below) in enumerate(pairwise(lines)):
        if names := pattern(r"(<weekday>)[.,]?[ |](<weekday>)[.,]?").fullmatch(fold(line[:40])):
            folded, origins = fold_with_origins(below)
            days = (day for each in find_mentions(folded, False) for day in (each.first, each.last))
            starts = [day.start for day in days if day and not day.weekday]
            if len(starts) == 2:
                a, b = (origins[at] if origins else at for at in starts)
                dates = f"{below[:a]}{names[1]} {below[a:b]}{names[2]} {below[b:]}"
                lines[index : index + 2] = "", dates
    return lines


def part_rows(lines: list[str]) -> list[str]:
    """Where a table of stays lost its columns, its dates still show where each name ends."""
    header = pattern(
        "(<label.name label.kind>) (<label.check_in label.arrival label.brief_in>) "
        "(<label.check_out label.departure label.brief_out>)(?: [^0-9|]{1,60})?"
    )
    labels: re.Match[str] | None = None
    top = 0
    for index, line in enumerate(lines):
        if found := header.fullmatch(fold(line[:200])):
            labels, top = found, index
        elif labels:
            folded, origins = fold_with_origins(line + " ")
            days = find_mentions(folded, False)
            if len(days) == 2 and "|" not in line:
                a, b, c = (
                    origins[at] if origins else at
                    for at in (days[0].start, days[1].start, days[1].end)
                )
                lines[top] = ""
                cells = zip(labels.groups(), (line[:a], line[a:b], line[b:c]), strict=True)
                lines[index] = "|".join(
                    [*(f"{key}: {value.strip()}" for key, value in cells), line[c:].strip()]
                )
            else:
                labels = None
    return lines


def stack_columns(lines: list[str]) -> Iterator[str]:
    """Where each column is a stay, put the columns under one another."""
    for bars, group in groupby(lines, lambda line: line.strip("|").count("|")):
        block = list(group)
        rows = [line.strip("|").split("|") for line in block] if bars and len(block) > 1 else []
        labels = [{_label(cell) for cell in row} for row in rows]
        if {"check_in"} in labels or {"arrival"} in labels:
            yield from (cell for column in zip(*rows, strict=True) for cell in column)
        elif bars > 1 and _has_stays_across(rows):
            yield from (f"{row[0]}|{row[at]}" for at in range(1, bars + 1) for row in rows)
        else:
            yield from block


def _label(cell: str) -> str | None:
    match = pattern(r"(<label>) ?(?::|\Z)").match(fold(cell[:60]))
    return member("label", match[1]) if match else None


def _has_stays_across(rows: list[list[str]]) -> bool:
    across = {_label(row[0]): row[1:] for row in rows if not any(map(_label, row[1:]))}
    days = across.get("check_in") or across.get("arrival") or [""]
    is_named = not across.keys().isdisjoint({"name", "kind"})
    return is_named and all(find_mentions(fold(cell), False) for cell in days)
