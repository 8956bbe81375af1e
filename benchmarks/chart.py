"""One chart of accuracy against time."""

from collections.abc import Mapping, Sequence
from importlib import import_module
from pathlib import Path
from statistics import mean
from typing import Any, Final, NamedTuple

from .sets import TOPICS
from .tables import Table, number

PANELS: Final = ("prices", "topics")
_OURS, _PEER, _TARGET = "#0b63b6", "#555555", "#b3541e"
_STYLE: Final = {
    "font.size": 10,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "svg.hashsalt": "stayguard",  # The same figures give the same file.
}


class _Point(NamedTuple):
    name: str
    floors: float
    recall: float
    false: float
    colour: str

    @property
    def accuracy(self) -> float:
        """Recall alone would reward marking everything."""
        return (self.recall + 100 - self.false) / 2


def _point(name: str, values: Mapping[str, float | None], colour: str) -> _Point | None:
    recalls = [value for key in ("recall", *TOPICS) if (value := values.get(key)) is not None]
    floors, false = values["floors"], values["false"]
    if not recalls or floors is None or false is None:
        return None
    return _Point(name, floors, mean(recalls), false, colour)


def _points(table: Table) -> list[_Point]:
    points = [_point("target", {key: each.bound for key, each in table.targets.items()}, _TARGET)]
    for row in table.rows:
        values = {key: number(cell) for key, cell in row.cells.items()}
        points.append(_point(row.name, values, _OURS if row.is_ours else _PEER))
    return sorted(filter(None, points), key=lambda point: -point.accuracy)


def draw(tables: Sequence[Table], path: Path) -> None:
    """Draw a panel for each table. The suffix of `path` chooses the format."""
    with import_module("matplotlib").rc_context(_STYLE):
        figure = import_module("matplotlib.figure").Figure(
            figsize=(5.5 * len(tables), 4.8), layout="constrained"
        )
        panels = figure.subplots(1, len(tables), sharex=True, sharey=True, squeeze=False)[0]
        points = [_points(table) for table in tables]
        everything = [point for group in points for point in group]
        panels[0].set(
            xscale="log",
            xlim=(
                min(1, *(point.floors / 1.5 for point in everything)),
                max(1000, *(point.floors * 5 for point in everything)),
            ),
            ylim=(min(50, *(point.accuracy - 5 for point in everything)), 103),
            ylabel="accuracy: mean of recall and (100% − false)",
        )
        for panel, table in zip(panels, tables, strict=True):
            panel.set_title(table.title, loc="left", fontweight="bold")
            panel.set_xlabel("CPU time ÷ floor (log scale; left is quicker)")
            panel.xaxis.set_major_formatter(lambda value, _: f"{value:,g}")
            panel.yaxis.set_major_formatter("{x:.0f}%")
            panel.grid(color="#e8e8e8")
            panel.set_axisbelow(True)
        figure.draw_without_rendering()  # Labels are placed by where things land.
        for panel, group in zip(panels, points, strict=True):
            _plot(panel, group)
        figure.savefig(path, metadata={"Date": None, "Creator": None})


def _plot(panel: Any, points: Sequence[_Point]) -> None:
    taken = []
    for point in points:
        fill = "none" if point.colour == _TARGET else point.colour
        (dot,) = panel.plot(point.floors, point.accuracy, "o", ms=8, color=point.colour, mfc=fill)
        taken.append(dot.get_window_extent())
    frame = panel.get_window_extent()
    for point in points:
        label = panel.annotate(
            f"{point.name}\n{point.recall:.1f}% recall, {point.false:.1f}% false",
            (point.floors, point.accuracy),
            xytext=(0, 0),
            textcoords="offset points",
            color=point.colour,
            fontsize=9,
            va="center",
            in_layout=False,
            bbox={"facecolor": "white", "edgecolor": "none", "pad": 0},
        )
        # Take the nearest place that is inside the frame and covers no dot or other label.
        for offset in [(x, y) for y in (0, -8, 8, -16, 16, -30, 30, -44) for x in (9, -9)] + [
            (9, 0)
        ]:
            label.set(position=offset, ha="left" if offset[0] > 0 else "right")
            box = label.get_window_extent()
            is_inside = frame.contains(*box.min) and frame.contains(*box.max)
            if is_inside and not box.count_overlaps(taken):
                break
        taken.append(box.padded(4))
