"""Figures beside their targets, as Markdown and as JSON."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Final, NamedTuple

from stayguard_app.terminal import printable

from .scoring import Share

Cell = Share | float | str


class Target(NamedTuple):
    bound: float
    is_ceiling: bool

    def allows(self, value: float) -> bool:
        return value <= self.bound if self.is_ceiling else value >= self.bound


def at_least(bound: float) -> Target:
    return Target(bound, is_ceiling=False)


def at_most(bound: float) -> Target:
    return Target(bound, is_ceiling=True)


class Row(NamedTuple):
    name: str
    cells: Mapping[str, Cell]
    is_ours: bool = True  # Targets bind stayguard only.


TIME_COLUMNS: Final = {"floors": "time ÷ floor", "microseconds": "µs each"}


@dataclass(frozen=True, slots=True)
class Table:
    key: str
    title: str
    columns: Mapping[str, str]  # A cell's key, and its heading.
    rows: list[Row]
    targets: Mapping[str, Target] = field(default_factory=dict)
    note: str = ""
    shows_sizes: bool = False

    def missed_targets(self) -> Iterator[str]:
        for row in self.rows:
            for key, heading in self.columns.items():
                if self._misses(row, key):
                    figure = f"{heading} is {_shown(row.cells[key])}, target {self._target(key)}"
                    yield f"{self.key}, {row.name}: {figure}"

    def markdown(self) -> str:
        body = [
            [_escaped(row.name), *(self._cell(row, key) for key in self.columns)]
            for row in self.rows
        ]
        if self.targets:
            ours = sum(row.is_ours for row in self.rows)
            body.insert(ours, ["*target*", *map(self._target, self.columns)])
        lines = [["", *self.columns.values()], *body]
        first, *widths = (max(4, *map(len, column)) for column in zip(*lines, strict=True))
        lines.insert(1, ["-" * first, *(":".rjust(width, "-") for width in widths)])
        grid = "\n".join(
            f"| {' | '.join([name.ljust(first), *map(str.rjust, cells, widths)])} |"
            for name, *cells in lines
        )
        return "\n\n".join(filter(None, [f"## {self.title}", grid, self.note])) + "\n"

    def json(self) -> dict[str, object]:
        return {
            "title": self.title,
            "note": self.note,
            "rows": {
                row.name: {key: _json(row.cells[key]) for key in self.columns if key in row.cells}
                for row in self.rows
            },
            "targets": {
                key: {"at_most" if target.is_ceiling else "at_least": target.bound}
                for key, target in self.targets.items()
            },
        }

    def _misses(self, row: Row, key: str) -> bool:
        value, target = number(row.cells.get(key)), self.targets.get(key)
        return row.is_ours and target is not None and value is not None and not target.allows(value)

    def _cell(self, row: Row, key: str) -> str:
        cell = row.cells.get(key, "")
        shown = _shown(cell)
        if self.shows_sizes and isinstance(cell, Share) and cell.total:
            shown += f" of {cell.total:,}"
        return f"**{shown} MISSED**" if self._misses(row, key) else shown

    def _target(self, key: str) -> str:
        if (target := self.targets.get(key)) is None:
            return ""
        unit = "%" if isinstance(self.rows[0].cells.get(key), Share) else ""
        return f"{'<=' if target.is_ceiling else '>='} {target.bound:g}{unit}"


def number(cell: Cell | None) -> float | None:
    if isinstance(cell, Share):
        return cell.percent
    return None if isinstance(cell, str) else cell


def _shown(cell: Cell) -> str:
    if isinstance(cell, Share):
        return "-" if cell.percent is None else f"{cell.percent:.1f}%"
    if isinstance(cell, str):
        return cell
    return f"{cell:,.0f}" if isinstance(cell, int) or cell >= 100 else f"{cell:.1f}"


def _json(cell: Cell) -> object:
    if isinstance(cell, Share):
        percent = None if cell.percent is None else round(cell.percent, 2)
        return {"count": cell.count, "total": cell.total, "percent": percent}
    return cell if isinstance(cell, str) else round(cell, 3)


def _escaped(name: str) -> str:
    """A row may be named after a language or a kind in the user's file."""
    return re.sub(r"[\\|<>\[\]`*&]", r"\\\g<0>", printable(name))
