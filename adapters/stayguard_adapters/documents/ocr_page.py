"""Tesseract's output as rows of cells, with its doubts about digits."""

import re
from collections.abc import Iterator, Mapping
from itertools import chain, groupby, pairwise
from statistics import mean, median
from typing import Final, NamedTuple

from PIL import Image

from .layout import WIDE, Box, as_text, by_position, print_stamps, spanning
from .voting import Reading
from .wrapping import scanned_rows

_SURE: Final = 65  # Of 100. At 50, misread dates got through on blurred pictures.
# Readings of one strip share their mistakes, and are surer of what they get right.
_SURE_OF_STRIP: Final = 75
# In line heights. An ideographic space inside a name is a little over one.
_CELL_GAP: Final = 1.5
_BLANK_LINE: Final = 1.8
_FAINTEST_INK: Final = 150
_SHAKE: Final = str.maketrans("0123456789", "1214365878")
# The Japanese model likes to write a plain number in a circle.
_UNCIRCLED: Final = {0x2460 + index: str(index + 1) for index in range(20)} | {0x24EA: "0"}
# What Tesseract sees in an empty gap, or in a table's rule.
_SPECK: Final = "[。、”“\"'‘’|_]"
# Each is a look-alike in a place where it can be nothing else. No digit is ever mended.
_MENDS: Final = (
    (f"(?<=[0-9]) (?={WIDE})|(?<=[年月]) (?=[0-9])", ""),
    ("(?:(?<=月[0-9])|(?<=月[0-9]{2}))[晶昌曰目]", "日"),
    (r"(?<=[0-9])\.(?=[0-9]{3}(?:[.,][0-9]{3})?円)", ","),
    ("[チテデ]{1,2}[ェエ]{1,2}[ッツ]{1,2}ク(?=[イィア])", "チェック"),
    ("チェック[イィ]{1,2}[シンソ]{1,2}", "チェックイン"),
    ("チェックア[ツッウゥ ]{1,3}[トド]{1,2}", "チェックアウト"),
    (r"(?<=[0-9]) ?([Aa][pvb])ni?l\b", r" \1ril"),  # Blurred, `ri` runs together.
    ("(?<=[Gg])ú(?=[eéií])", "ü"),  # The Spanish model lacks the letter.
    (f"(?<=[ \t]){_SPECK}(?=[ \t])", "\t"),
    (r"(?m)^[|~] ?|^‘(?!.*[’'])| [—|]$", ""),
    (f"(?<=\t){_SPECK}|{_SPECK}(?=\t)", ""),
)


class Word(NamedTuple):
    before: str
    box: Box
    confidence: float


class Page(NamedTuple):
    words: list[Word]
    width: int
    sure: float = _SURE

    @property
    def confidence(self) -> float:
        return mean(word.confidence for word in self.words) if self.words else 0

    @property
    def legible(self) -> int:
        """Count the characters that Tesseract is sure of."""
        sure = (word.box.text for word in self.words if word.confidence >= _SURE)
        return sum(map(str.isalnum, "".join(sure)))

    def text(self, *, shaken: bool = False) -> str:
        rows: list[list[list[Box]]] = []
        for before, box, confidence in self.words:
            spelled = box.text.translate(_SHAKE) if shaken and confidence < self.sure else box.text
            if not rows or "\n" in before:
                rows += [[], [[]]] if before.count("\n") > 1 else [[[]]]
            elif before == "\t":
                rows[-1].append([])
            cell = rows[-1][-1]
            cell.append(box._replace(text=before + spelled if cell else spelled))
        cells = [[*map(_cell, row)] for row in rows]
        stamps = print_stamps([*chain(*cells)])
        cells = [[cell for cell in row if cell not in stamps] for row in cells]
        joined = scanned_rows(_across(cells), self.width)
        text = "\n".join("\t".join(cell.text for cell in row) for row in joined)
        for pattern, mended in _MENDS:
            text = re.sub(pattern, mended, text)
        return as_text([re.split("[ \t]*\t[ \t]*", line.strip()) for line in text.splitlines()])


def _across(rows: list[list[Box]]) -> list[list[Box]]:
    """Put a table that Tesseract has read column by column back into rows."""
    starts = [row[0] for row in rows if row]
    goes_up = any(box.bottom < before.top for before, box in pairwise(starts))
    return by_position(chain(*rows)) if goes_up else rows


def _cell(words: list[Box]) -> Box:
    """Take the usual top and bottom: Tesseract's box of a Japanese word may span two lines."""
    top, bottom = median(word.top for word in words), median(word.bottom for word in words)
    return spanning(words, "")._replace(top=top, bottom=bottom)


def read_page(output: str, picture: Image.Image) -> Page:
    """Read the table of words and the plain text, which share a pipe. Only the table has tabs.

    The text knows where Japanese has spaces, and the picture where a cell ends.
    """
    rows = [line.split("\t") for line in output.splitlines()]
    text = "\n".join(row[0] for row in rows if len(row) == 1)
    words: list[Word] = []
    gaps: list[float] = []
    position, last_middle = 0, 0.0
    for row in (row for row in rows if len(row) == 12 and row[0] in {"4", "5"}):
        left, top, width, height = map(int, row[6:10])
        if row[0] == "4":
            gaps = [
                left + gap for gap in _gaps(picture.crop((left, top, left + width, top + height)))
            ]
        elif spelled := row[11].strip():
            before = " "
            if (start := text.find(spelled, position)) >= 0:
                before, position = text[position:start], start + len(spelled)
            middle = left + width / 2
            is_apart = len(before) > 2 or any(last_middle < gap <= middle for gap in gaps)
            if "\n" not in before:
                before = "\t" if is_apart else before[:1]
            box = Box(spelled.translate(_UNCIRCLED), left, top, left + width, top + height)
            words.append(Word(before, box, float(row[10])))
            last_middle = middle
    return Page(words, picture.width)


def _gaps(line: Image.Image) -> Iterator[float]:
    """Give the middle of each wide stretch without ink."""
    columns, _ = line.point(lambda grey: grey < _FAINTEST_INK).getprojection()
    shortest = max(1, round(line.height * _CELL_GAP))
    for gap in re.finditer(b"\\0{%d,}" % shortest, bytes(columns)):
        yield (gap.start() + gap.end()) / 2


def read_strips(output: str, count: int) -> list[Reading]:
    """Read Tesseract's output for `count` pictures of one line each."""
    rows = [line.split("\t") for line in output.splitlines()]
    text = "\n".join(row[0] for row in rows if len(row) == 1)
    readings = [Reading("", ())] * count
    position = 0
    for row in rows:
        if len(row) != 12 or row[0] != "5" or not (spelled := row[11].strip()):
            continue
        before = " "
        if (start := text.find(spelled, position)) >= 0:
            before, position = text[position:start], start + len(spelled)
        if 0 <= (at := int(row[1]) - 1) < count:
            so_far, confidences = readings[at]
            more = " " * bool(so_far and before) + spelled.translate(_UNCIRCLED)
            readings[at] = Reading(so_far + more, confidences + (float(row[10]),) * len(more))
    return readings


def page_of(readings: Mapping[Box, Reading], width: int) -> Page:
    """Put the strips back in their places."""
    words: list[Word] = []
    for row in by_position(strip for strip, reading in readings.items() if reading.text):
        is_apart = words and row[0].top - words[-1].box.bottom > _BLANK_LINE * row[0].height
        before = "\n\n" if is_apart else "\n"
        for strip in row:
            characters = zip(*readings[strip], strict=True)
            for confidence, run in groupby(characters, lambda pair: pair[1]):
                spelled = "".join(character for character, _ in run)
                words.append(Word(before, strip._replace(text=spelled), confidence))
                before = ""
            before = "\t"
    return Page(words, width, _SURE_OF_STRIP)
