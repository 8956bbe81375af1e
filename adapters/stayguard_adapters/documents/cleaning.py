"""A picture as Tesseract reads it best: dark text on white, level, and with no ruled lines."""

import re
from statistics import pvariance
from typing import Final

from PIL import Image, ImageChops, ImageFilter, ImageMath, ImageOps, ImageStat

from .panels import on_white

_DARK: Final = 150
_FAINT: Final = 225
_SKETCH_WIDTH: Final = 500
_PIXELS_A_SPECK: Final = 2000
# In degrees.
_MOST_SKEW: Final = 6
_LEAST_SKEW: Final = 0.15
# In pixels, at the width of the first pass. No stroke of a letter is as long as a rule.
_SHORTEST_RULE: Final = 160
_BESIDE: Final = 6
_MARGIN: Final = 40
_WIDEST_SPACE: Final = 60
_LOWEST_LINE: Final = 12
_POST: Final = re.compile(b"\xff\1{30,}+(?=\xff)")
_TWO_LINES: Final = re.compile(b"\1{%d}\0+\1{%d}" % (_LOWEST_LINE, _LOWEST_LINE))


def dark_on_light(picture: Image.Image) -> Image.Image:
    if ImageStat.Stat(picture).median[0] < 100:  # A screenshot in dark mode.
        picture = ImageOps.invert(picture)
    return _without_specks(ImageOps.autocontrast(picture))


def _without_specks(picture: Image.Image) -> Image.Image:
    """Erase lone dots if the page is strewn with them. Otherwise they are small full stops."""
    ink = _ink(picture)
    specks = ImageChops.subtract(ink, _over(ink.filter(ImageFilter.BoxBlur(2)), 25))
    is_strewn = specks.histogram()[255] * _PIXELS_A_SPECK > picture.width * picture.height
    return ImageChops.lighter(picture, specks) if is_strewn else picture


def cleaned(picture: Image.Image) -> Image.Image:
    level = _levelled(_trimmed(_evenly_lit(picture)))
    return _lined_up(_without_rules(_trimmed(on_white(level))))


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


def _trimmed(picture: Image.Image) -> Image.Image:
    """Drop the blank foot of the page, which only costs time. Its width tells where lines wrap."""
    *_, bottom = _ink(picture, _FAINT).getbbox() or (0,)
    return picture.crop((0, 0, picture.width, min(picture.height, bottom + _MARGIN)))


def _ink(picture: Image.Image, level: int = _DARK) -> Image.Image:
    return picture.point(lambda grey: 255 * (grey < level))


def _row_means(picture: Image.Image) -> bytes:
    return picture.resize((1, picture.height), Image.Resampling.BOX).tobytes()


def _levelled(picture: Image.Image) -> Image.Image:
    """Turn the picture until its rows differ most, which is when the lines of text are level."""
    sketch = _ink(picture).reduce(max(1, picture.width // _SKETCH_WIDTH))
    sketch = sketch.crop((0, 0, sketch.width, min(sketch.height, 2 * _SKETCH_WIDTH)))

    def contrast(angle: float) -> tuple[float, float]:
        return pvariance(_row_means(sketch.rotate(angle, Image.Resampling.BILINEAR))), -abs(angle)

    rough = max(range(-_MOST_SKEW, _MOST_SKEW + 1), key=contrast)
    angle = max((rough + step / 10 for step in range(-6, 7)), key=contrast)
    if abs(angle) < _LEAST_SKEW:
        return picture
    return picture.rotate(angle, Image.Resampling.BICUBIC, expand=True, fillcolor=255)


def _without_rules(picture: Image.Image) -> Image.Image:
    """Erase a table's borders, beside which Tesseract drops whole words."""
    across, down = _rules(picture, 1, 0), _rules(picture, 0, 1)
    rules = ImageChops.lighter(ImageChops.lighter(across, down), _posts(picture, across))
    return ImageChops.lighter(picture, rules)


def _rules(picture: Image.Image, x: int, y: int) -> Image.Image:
    along = ImageFilter.BoxBlur((x * _SHORTEST_RULE // 2, y * _SHORTEST_RULE // 2))
    # Thickened, so that a rule which steps by a pixel stays one.
    aside = ImageFilter.BoxBlur((y, x))
    ink = _ink(picture)
    dark, faint = (
        _over(_over(each.filter(aside), 0).filter(along), 254)
        for each in (ink, _ink(picture, _FAINT))
    )
    near = ImageOps.invert(picture).filter(along)
    sides = [ImageChops.offset(near, y * step, x * step) for step in (-_BESIDE, _BESIDE)]
    # A line with ink on both sides strikes text out, which must stay illegible.
    dark = ImageChops.subtract(dark, _over(ImageChops.darker(*sides), 20))
    # Blurred letters run together too, but have ink on one side.
    faint = ImageChops.subtract(faint, _over(ImageChops.lighter(*sides), 20))
    with_halo = _over(faint.filter(ImageFilter.BoxBlur((2 * y, 2 * x))), 0)
    return _over(ImageChops.lighter(dark, with_halo).filter(along), 0)


def _posts(picture: Image.Image, rules: Image.Image) -> Image.Image:
    """Find the sides of low cells: as short as a letter, but reaching from one rule to the next."""
    marks = ImageChops.lighter(picture.point(lambda grey: grey < _FAINT), rules)
    marks = ImageOps.expand(marks, 1).transpose(Image.Transpose.TRANSPOSE)
    posts = bytearray(marks.width * marks.height)
    for post in _POST.finditer(marks.tobytes()):
        posts[post.start() : post.end()] = b"\xff" * len(post[0])
    found = Image.frombytes("L", marks.size, posts).transpose(Image.Transpose.TRANSPOSE)
    return _over(ImageOps.crop(found, 1).filter(ImageFilter.BoxBlur(2)), 0)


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
