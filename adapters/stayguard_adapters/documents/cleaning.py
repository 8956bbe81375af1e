"""A picture as Tesseract reads it best: dark text on white, level, and with no ruled lines."""

import re
from statistics import pvariance
from typing import Final

from PIL import Image, ImageChops, ImageFilter, ImageMath, ImageOps, ImageStat

_DARK: Final = 150
_SKETCH_WIDTH: Final = 500
# In degrees.
_MOST_SKEW: Final = 6
_LEAST_SKEW: Final = 0.3
# In pixels, at the width of the first pass. No stroke of a letter is as long as a rule.
_SHORTEST_RULE: Final = 160
_BESIDE: Final = 5
_WIDEST_SPACE: Final = 60
_LOWEST_LINE: Final = 12
# The ink in each row: a bar has solid edges, which a line of bold text has not.
_BANNER: Final = re.compile(b"[\xa0-\xff]{6}[\x20-\xff]{20,600}[\xa0-\xff]{6}")
_TWO_LINES: Final = re.compile(b"\1{%d}\0+\1{%d}" % (_LOWEST_LINE, _LOWEST_LINE))


def dark_on_light(picture: Image.Image) -> Image.Image:
    if ImageStat.Stat(picture).median[0] < 100:  # A screenshot in dark mode.
        picture = ImageOps.invert(picture)
    return ImageOps.autocontrast(picture)


def cleaned(picture: Image.Image) -> Image.Image:
    return _lined_up(_without_rules(_without_banners(_levelled(_evenly_lit(picture)))))


def _evenly_lit(picture: Image.Image) -> Image.Image:
    """Divide a photograph by its paper's brightness. On a screen or a scan, one grey prevails."""
    counts = picture.histogram()
    if max(sum(counts[grey : grey + 8]) for grey in range(256)) * 3 > sum(counts):
        return picture
    paper = picture.reduce(8).filter(ImageFilter.MaxFilter(7)).filter(ImageFilter.BoxBlur(2))
    even = ImageMath.lambda_eval(
        lambda of: of["grey"] * 270 / (of["paper"] + 1),
        grey=picture,
        paper=paper.resize(picture.size, Image.Resampling.BILINEAR),
    )
    lit: Image.Image = even.convert("L")
    return lit


def _ink(picture: Image.Image) -> Image.Image:
    return picture.point(lambda grey: 255 * (grey < _DARK))


def _row_means(picture: Image.Image) -> bytes:
    return picture.resize((1, picture.height), Image.Resampling.BOX).tobytes()


def _levelled(picture: Image.Image) -> Image.Image:
    """Turn the picture until its rows differ most, which is when the lines of text are level."""
    sketch = _ink(picture).reduce(max(1, picture.width // _SKETCH_WIDTH))
    sketch = sketch.crop((0, 0, sketch.width, min(sketch.height, 2 * _SKETCH_WIDTH)))

    def contrast(angle: float) -> tuple[float, float]:
        return pvariance(_row_means(sketch.rotate(angle))), -abs(angle)

    rough = max(range(-_MOST_SKEW, _MOST_SKEW + 1), key=contrast)
    angle = max((rough + step / 5 for step in range(-3, 4)), key=contrast)
    if abs(angle) < _LEAST_SKEW:
        return picture
    return picture.rotate(angle, Image.Resampling.BICUBIC, expand=True, fillcolor=255)


def _without_banners(picture: Image.Image) -> Image.Image:
    """Invert each dark bar across the page. Its light text is often the hotel or the channel."""
    picture, ink = picture.copy(), _ink(picture)
    for rows in _BANNER.finditer(_row_means(ink)):
        edge, _ = ink.crop((0, rows.start() + 4, ink.width, rows.start() + 6)).getprojection()
        if bar := re.search(b"(?s)\1.*\1", bytes(edge)):
            area = (bar.start(), rows.start(), bar.end(), rows.end())
            inverse = ImageOps.invert(picture.crop(area))
            paper = max(1, ImageStat.Stat(inverse).median[0])
            whitened = [min(255, grey * 255 // paper) for grey in range(256)]
            picture.paste(inverse.point(whitened), area)
    return picture


def _without_rules(picture: Image.Image) -> Image.Image:
    """Erase a table's borders, beside which Tesseract drops whole words."""
    ink = _ink(picture)
    for x, y in ((1, 0), (0, 1)):
        along = ImageFilter.BoxBlur((x * _SHORTEST_RULE // 2, y * _SHORTEST_RULE // 2))
        # Thickened, so that a rule which steps by a pixel stays one.
        thick = _over(ink.filter(ImageFilter.BoxBlur((y, x))), 0)
        # A line with ink on both sides strikes text out, which must stay illegible.
        near = ink.filter(along)
        sides = (ImageChops.offset(near, y * step, x * step) for step in (-_BESIDE, _BESIDE))
        struck = _over(ImageChops.darker(*sides), 20)
        cores = ImageChops.subtract(_over(thick.filter(along), 254), struck)
        picture = ImageChops.lighter(picture, _over(cores.filter(along), 0))
    return picture


def _lined_up(picture: Image.Image) -> Image.Image:
    """Raise a cell that is centred beside a taller one, or Tesseract runs their lines together."""
    ink = _ink(picture)
    for rows in re.finditer(b"\1+", bytes(ink.getprojection()[1])):
        top, height = rows.start(), len(rows[0])
        strip = ink.crop((0, top, ink.width, rows.end()))
        gap = min(height // 3, _WIDEST_SPACE)
        runs = re.finditer(b"\1(?:\0{0,%d}\1)*" % gap, bytes(strip.getprojection()[0]))
        cells = [(run.start(), 0, run.end(), height) for run in runs]
        spans = [bytes(strip.crop(cell).getprojection()[1]) for cell in cells]
        if not any(map(_TWO_LINES.search, spans)):
            continue
        for (left, _, right, _), span in zip(cells, spans, strict=True):
            if span.count(1) >= _LOWEST_LINE and span.index(1) >= _LOWEST_LINE:
                area = (left - 2, top - 2, right + 2, top + height + 2)
                picture.paste(ImageChops.offset(picture.crop(area), 0, -span.index(1)), area)
    return picture


def _over(picture: Image.Image, level: int) -> Image.Image:
    return picture.point(lambda grey: 255 * (grey > level))
