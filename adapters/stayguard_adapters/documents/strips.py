"""A clean page cut into strips, each one line of one cell, which Tesseract reads best alone."""

import re
from collections.abc import Iterator
from typing import Final

from PIL import Image, ImageFilter, ImageOps

from .layout import Box

_PALEST_INK: Final = 190
# In line heights. An ideographic space inside a name is a little over one.
_CELL_GAP: Final = 1.5
_TALLEST_LINE: Final = 1.8
_SMALLEST_MARK: Final = 0.4
_MOST_CUTS: Final = 6
_MOST_LETTERS: Final = 150


def find_strips(picture: Image.Image, usual: float) -> list[Box]:
    """Cut along blank rows and wide gaps in turn. `usual` is the height of a word."""
    ink = picture.point(lambda grey: 255 * (grey < _PALEST_INK))
    return [*_cut(ink, 0, 0, usual, _MOST_CUTS)]


def _cut(ink: Image.Image, x: int, y: int, usual: float, cuts: int) -> Iterator[Box]:
    for top, bottom in _bands(ink, usual):
        band = ink.crop((0, top, ink.width, bottom))
        is_line = band.height < _TALLEST_LINE * usual
        gap = _CELL_GAP * (band.height if is_line else usual)
        for run in re.finditer(b"\1(?:\0{0,%d}\1)*" % gap, bytes(band.getprojection()[0])):
            cell = band.crop((run.start(), 0, run.end(), band.height))
            if not is_line and cuts and cell.size != ink.size:
                yield from _cut(cell, x + run.start(), y + top, usual, cuts - 1)
            elif cell.getprojection()[1].count(1) > _SMALLEST_MARK * usual:
                yield Box("", x + run.start(), y + top, x + run.end(), y + bottom)


def _bands(ink: Image.Image, usual: float) -> Iterator[tuple[int, int]]:
    """Give the top and bottom of each line, with the accents that float above it."""
    spans: list[tuple[int, int]] = []
    for run in re.finditer(b"\1+", bytes(ink.getprojection()[1])):
        top, bottom = run.span()
        if spans:
            lower, higher = sorted((bottom - top, spans[-1][1] - spans[-1][0]))
            if lower < _SMALLEST_MARK * max(higher, usual) > 2 * (top - spans[-1][1]):
                top = spans.pop()[0]
        spans.append((top, bottom))
    amounts = ink.resize((1, ink.height), Image.Resampling.BOX).tobytes()
    spans.reverse()
    while spans:
        top, bottom = spans.pop()
        if bottom - top > max(4, _TALLEST_LINE * usual):  # Perhaps the tails of two lines touch.
            margin = (bottom - top) // 3
            waist = min(range(top + margin, bottom - margin), key=amounts.__getitem__)
            if amounts[waist] * 20 < max(amounts[top:bottom]):
                spans += [(waist, bottom), (top, waist)]
                continue
        yield top, bottom


def drawn(picture: Image.Image, strip: Box, height: int, sharpening: int) -> Image.Image:
    """Draw a strip at `height` pixels, with full contrast however pale its text is."""
    area = (strip.left, strip.top, strip.right, strip.bottom)
    edge = strip.height / 16
    wider = (area[0] - edge, area[1] - edge, area[2] + edge, area[3] + edge)
    limits = (picture.width, picture.height) * 2
    left, top, right, bottom = (min(max(0, at), end) for at, end in zip(wider, limits, strict=True))
    line = ImageOps.autocontrast(picture.crop((left, top, right, bottom)))
    width = max(1, round(height * min(line.width / line.height, _MOST_LETTERS)))
    line = line.resize((width, height), Image.Resampling.LANCZOS)
    line = line.filter(ImageFilter.UnsharpMask(height / 24, sharpening, 0))
    return ImageOps.expand(line, (height // 12, height // 6), 255)
