"""Banners, buttons, cards and shaded cells, redrawn as dark text on white."""

import re
from collections.abc import Callable, Iterator
from typing import Final, TypeAlias

from PIL import Image, ImageChops, ImageMath, ImageOps, ImageStat

_Area: TypeAlias = tuple[int, int, int, int]
_Pick: TypeAlias = Callable[[Image.Image, Image.Image], Image.Image]

_PALEST_PANEL: Final = 190
# In pixels, at the width of the first pass.
_THICKEST_RULE: Final = 5
_THICKEST_STROKE: Final = 33
_LEAST_WIDTH: Final = 120
_LEAST_HEIGHT: Final = 24
_RIM: Final = 3


def on_white(picture: Image.Image) -> Image.Image:
    picture = picture.copy()
    dark = picture.point(lambda grey: 255 * (grey < _PALEST_PANEL))
    # Thinned, so that a table's rules do not tie its shaded cells to the rest.
    solid = _spread(dark, ImageChops.darker, _THICKEST_RULE)
    for area in _blocks(solid, (0, 0, *picture.size)):
        if ImageStat.Stat(dark.crop(area)).mean[0] > 0.65 * 255:
            _redraw(picture, area)
    lightest = _spread(picture, ImageChops.lighter, _THICKEST_STROKE)
    paper = _spread(lightest, ImageChops.darker, _THICKEST_STROKE)
    even: Image.Image = ImageMath.lambda_eval(
        lambda of: (of["grey"] + 1) * 260 / (of["paper"] + 1), grey=picture, paper=paper
    )
    return even.convert("L")


def _spread(picture: Image.Image, pick: _Pick, size: int) -> Image.Image:
    """Pick among the greys in a square around each pixel. Pillow's rank filters are far slower."""
    spread = ImageOps.expand(picture, size // 2, 255 * (pick is ImageChops.darker))
    reach = 1
    while step := min(reach, size - reach):
        spread = pick(spread, spread.crop((step, 0, spread.width, spread.height)))
        spread = pick(spread, spread.crop((0, step, spread.width, spread.height)))
        reach += step
    return spread


def _blocks(mask: Image.Image, area: _Area) -> Iterator[_Area]:
    """Cut along blank rows and columns, and give the large pieces."""
    waiting = [area]
    while waiting:
        left, top, *_ = area = waiting.pop()
        columns, rows = map(bytes, mask.crop(area).getprojection())
        pieces = [
            (left + across.start(), top + down.start(), left + across.end(), top + down.end())
            for down in re.finditer(b"\1{%d,}" % _LEAST_HEIGHT, rows)
            for across in re.finditer(b"\1{%d,}" % _LEAST_WIDTH, columns)
        ]
        if pieces == [area]:
            yield area
        else:
            waiting += pieces


def _redraw(picture: Image.Image, area: _Area) -> None:
    """Invert a panel whose text is lighter than itself, and drop its rim and round corners."""
    panel = picture.crop(area)
    inside = bytearray()
    dark = panel.point(lambda grey: grey < _PALEST_PANEL).tobytes()
    for start in range(0, len(dark), panel.width):
        row = dark[start : start + panel.width]
        span = b"\xff" * len(row.strip(b"\0"))
        inside += (bytes(max(0, row.find(1))) + span).ljust(panel.width, b"\0")
    mask = _spread(Image.frombytes("L", panel.size, inside), ImageChops.darker, 2 * _RIM + 1)
    greys = ImageStat.Stat(panel, mask)
    if not greys.count[0] or greys.mean[0] <= (paper := greys.median[0]):
        return
    left, top, right, bottom = area
    rim = _THICKEST_RULE // 2 + _RIM
    picture.paste(255, (left - rim, top - rim, right + rim, bottom + rim))
    inverse = [min(255, (255 - grey) * 255 // max(1, 255 - paper)) for grey in range(256)]
    picture.paste(panel.point(inverse), area, mask)
