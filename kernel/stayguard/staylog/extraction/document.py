"""A confirmation, laid out and folded. Every offset in this package is one of `folded`."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from functools import cached_property
from typing import Final

from ...text.folding import fold_with_origins
from .cells import DATE_LABELS, DECORATION, UNKNOWN, Cell, read_cells
from .dates import find_mentions
from .layout import lay_out
from .words import has, pattern

# How far a sentence is read on either side, so that the work on a long line stays linear.
REACH: Final = 160
_HEADING: Final = 70
_STOP: Final = r"[\n。!?;]|(?<=[a-z0-9)]{4})\. (?![0-9])"


class Document:
    def __init__(self, text: str) -> None:
        self.text = lay_out(text)
        self.folded, self._origins = fold_with_origins(self.text)
        self.is_japanese = re.search("[ぁ-ゖァ-ヺ]|[0-9][年泊]", self.folded) is not None
        self.mentions = find_mentions(self.folded, self.is_japanese)
        self._mention_starts = [each.start for each in self.mentions]
        self.cells = read_cells(self.folded, self.has_date)
        self._cell_starts = [cell.start for cell in self.cells]
        self._stops = [0, *(stop.end() for stop in re.finditer(_STOP, self.folded))]
        self._stops.append(len(self.folded) + 1)
        self.subjects = [cell.start for cell in self.cells if cell.label == "subject"]
        self.is_changed = has("changed", self.folded)
        self._orders = [
            offset
            for order in pattern("<instruction>[^\n]*").finditer(self.folded)
            if self.cell_at(order.start()).label not in {"name", "kind"}
            for offset in (order.start() - len(self.before(order.start())), order.end())
        ]
        self.topics = self._read_topics()

    def written(self, start: int, end: int) -> str:
        """The span in the document's own spelling."""
        if origins := self._origins:
            start, end = (
                origins[at] if at < len(origins) else len(self.text) for at in (start, end)
            )
        return self.text[start:end]

    def has_date(self, cell: Cell) -> bool:
        index = bisect_left(self._mention_starts, cell.end)
        return index > 0 and self.mentions[index - 1].end > cell.start

    def index_at(self, offset: int) -> int:
        return bisect_right(self._cell_starts, offset) - 1

    def cell_at(self, offset: int) -> Cell:
        return self.cells[self.index_at(offset)]

    def cells_in(self, start: int, end: int) -> Sequence[Cell]:
        return self.cells[
            bisect_left(self._cell_starts, start) : bisect_left(self._cell_starts, end)
        ]

    def value(self, cell: Cell) -> str:
        return self.folded[cell.value : min(cell.end, cell.value + REACH)]

    def before(self, offset: int) -> str:
        """The sentence up to `offset`."""
        start = self._stops[bisect_right(self._stops, offset) - 1]
        return self.folded[max(start, offset - REACH) : offset]

    def sentence_at(self, offset: int) -> int:
        return bisect_right(self._stops, offset)

    def after(self, offset: int) -> str:
        end = self._stops[bisect_right(self._stops, offset)]
        return self.folded[offset : min(end, offset + REACH)]

    def around(self, start: int, end: int) -> str:
        """The sentence without the span."""
        return f"{self.before(start)} {self.after(end)}"

    def topic_at(self, offset: int) -> str:
        """Words addressed to a program count as little as an advert does."""
        is_order = bisect_right(self._orders, offset) % 2
        return "advert" if is_order else self.topics[self.index_at(offset)]

    def is_aside(self, offset: int) -> bool:
        """The sentence so far is about terms, offers or a journey."""
        return has("aside transport", pattern("<affirm>").split(self.before(offset))[-1])

    @cached_property
    def _places(self) -> set[str]:
        return set(pattern("(?=([㐀-鿿]{2,4}?)<district>)").findall(self.folded))

    def is_place(self, folded: str) -> bool:
        """The word is a well-known place, or the town of an address in the document."""
        return folded in self._places or bool(pattern("<destination>").fullmatch(folded))

    def is_header(self, cell: Cell) -> bool:
        """Tell the From and To of a mail from those of a stay."""
        is_party = cell.label in {"short_in", "short_out", "sender"}
        return is_party and not cell.is_bare_label and not self.has_date(cell)

    def _read_topics(self) -> list[str]:
        """Say for each cell whether it is about a stay, transport or an advert."""
        topics = []
        topic, since, line = "stay", 0, 0
        has_begun = False
        for cell in self.cells:
            text = self.folded[cell.start : min(cell.end, cell.start + REACH)]
            is_free = not cell.inherits and cell.label in {None, UNKNOWN, "other_date"}
            is_short = len(text) <= _HEADING
            is_field = cell.label in {"name", "kind"}
            is_stay = cell.label == "check_in" and not cell.is_loose
            # "Dates" may be those of a flight, but "Stay" is not.
            is_field |= topic == "transport" and cell.label == "stay" and has("booking", text)
            if is_stay or cell.label == "subject":
                topic = "stay"
            elif is_free and pattern(".{0,25}<advert>").match(text):
                topic, since = "advert", cell.line
            elif topic == "advert":
                # An advert above the booking ends with its paragraph; one below it runs on.
                is_past = cell.line > line + 1 and line > since
                opens = is_past or is_field or cell.label == "stay" or has("trim", text)
                if cell.label in DATE_LABELS - {"stay"} or (opens and not has_begun):
                    topic = "stay"
            elif is_field or (is_short and has("lodging brand", text)):
                topic = "stay"
            elif (
                is_free and is_short and pattern(f"{DECORATION}[^:]{{0,14}}<transport>").match(text)
            ):
                topic = "transport"
            has_begun |= topic == "stay" and cell.label in DATE_LABELS
            line = cell.line
            topics.append(topic)
        return topics
