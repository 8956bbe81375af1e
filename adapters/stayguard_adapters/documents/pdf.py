"""The text of a PDF with its columns, and pictures of the pages that are scans."""

import math
import re
import threading
import unicodedata
from bisect import bisect
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, islice
from statistics import mode
from typing import Any, Final

import pypdfium2  # type: ignore[import-untyped]
from PIL.Image import Image
from pypdfium2 import raw

from .layout import WIDE, Box, as_text, by_position, is_next_to, print_stamps, rows_of
from .ocr import Ocr
from .records import MAX_CHARACTERS, MAX_PAGES, MAX_SCANS, Document, DocumentError, Part, refusal
from .wrapping import drawn_cells

_PDFIUM: Final = threading.Lock()  # It is not thread-safe.
_SCAN_DPI: Final = 250
_LONGEST_SIDE: Final = 5000
_THICKEST_STROKE: Final = 3
_MOST_STROKES: Final = 500
# A browser prints a header and a footer around an image.
_CAPTION_LENGTH: Final = 200
# Fonts share one glyph between a kanji and its radical, and PDF writers name the radical.
_RESPELLED: Final[Mapping[int, str | int]] = {
    **{
        point: unicodedata.normalize("NFKC", chr(point))
        for point in (*range(0x2F00, 0x2FD6), *range(0xFB00, 0xFB07))
    },
    **str.maketrans(
        "⺟⺠⻁⻄⻆⻑⻘⻝⻣⻤⻨⻩⻫⻭⻯⻲⼾\x02\xa0", "母民虎西角長青食骨鬼麦黄斉歯竜亀戸- "
    ),
}


def read_pdf(data: bytes, ocr: Ocr) -> Document:
    with _PDFIUM:
        try:
            with pypdfium2.PdfDocument(data) as pdf:
                pages, pictures = _read_pages(pdf)
        except pypdfium2.PdfiumError as error:
            is_locked = error.err_code in {raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY}
            raise refusal("encrypted" if is_locked else "corrupt") from None
    # The order of drawing keeps a column together; the order on the page keeps a row together.
    drawn = "\n\n".join(as_text(rows_of(drawn_cells(*page))) for page in pages)
    levels = (by_position(drawn_cells(*page, eager=True)) for page in pages)
    placed = "\n\n".join(as_text(rows_of([*chain(*page)])) for page in levels)
    parts = [Part(tuple(dict.fromkeys((drawn, placed))))] if drawn.strip() else []
    try:
        scanned = [Part(scans=ocr.read(pictures))] if pictures else []
    except DocumentError as error:
        if not parts:
            raise
        return Document(tuple(parts), (error,))
    return Document((*parts, *scanned))


def _read_pages(pdf: Any) -> tuple[list[tuple[list[Box], float]], list[Image]]:
    """Give the lines and the width of each page of text, and a picture of each scan."""
    if len(pdf) > MAX_PAGES:
        raise refusal("too_large")
    pages, scans, characters = [], [], 0
    for page in pdf:
        text = page.get_textpage()
        characters += text.count_chars()
        if characters > MAX_CHARACTERS:
            raise refusal("too_large")
        if _is_scan(page, text.count_chars()):
            scans.append(page)
        else:
            turns = _turns(text)
            standing = _not_struck([*_characters(text, turns)], _strokes(page, turns))
            paper = _upright("", page.get_cropbox(), turns)
            lines = [*_cells(standing)]
            stamps = print_stamps(lines)
            pages.append(([box for box in lines if box not in stamps], paper.left + paper.right))
    if len(scans) > MAX_SCANS:
        raise refusal("too_large")
    return pages, [_picture(page) for page in scans]


def _is_scan(page: Any, characters: int) -> bool:
    objects = [*page.get_objects()]
    if not characters:
        return bool(objects)
    modes = [
        raw.FPDFTextObj_GetTextRenderMode(each)
        for each in objects
        if each.type == raw.FPDF_PAGEOBJ_TEXT
    ]
    # Invisible text is a scanner's own OCR, which does not say where it was in doubt.
    if modes.count(raw.FPDF_TEXTRENDERMODE_INVISIBLE) * 2 > len(modes):
        return True
    images = (each.get_bounds() for each in objects if each.type == raw.FPDF_PAGEOBJ_IMAGE)
    covered = sum((right - left) * (top - bottom) for left, bottom, right, top in images)
    return characters < _CAPTION_LENGTH and bool(covered * 4 > page.get_width() * page.get_height())


def _picture(page: Any) -> Image:
    scale = min(_SCAN_DPI / 72, _LONGEST_SIDE / max(*page.get_size(), 1))
    picture: Image = page.render(scale=scale, grayscale=True).to_pil().copy()
    return picture


def _turns(text: Any) -> int:
    """Count the quarter turns of most of the text: a landscape page is often drawn on its side."""
    angles = (raw.FPDFText_GetCharAngle(text, at) for at in range(0, text.count_chars(), 10))
    turns: list[int] = [round(angle / (math.pi / 2)) % 4 for angle in angles]
    return mode(turns or [0])


def _upright(text: str, bounds: Sequence[float], turns: int) -> Box:
    left, bottom, right, top = bounds
    for _ in range(turns):
        left, bottom, right, top = -top, left, -bottom, right
    return Box(text, left, -top, right, -bottom)


def _strokes(page: Any, turns: int) -> list[Box]:
    paths = page.get_objects([raw.FPDF_PAGEOBJ_PATH], max_depth=1)
    boxes = (_upright("", path.get_bounds(), turns) for path in paths)
    return [*islice((box for box in boxes if box.height < _THICKEST_STROKE), _MOST_STROKES)]


def _not_struck(characters: list[Box], strokes: list[Box]) -> Iterator[Box]:
    """Leave out what is struck through, as the old dates of a changed booking are."""
    ordered = sorted(characters, key=_middle) if strokes else []
    struck = set()
    for stroke in strokes:
        height = _middle(stroke)
        start, end = (bisect(ordered, height + each, key=_middle) for each in (-6, 6))
        crossed = [
            box
            for box in ordered[start:end]
            if abs(_middle(box) - height) < box.height / 5
            if stroke.left < (box.left + box.right) / 2 < stroke.right
        ]
        # A rule that passes behind a heading is longer than its text.
        if sum(box.right - box.left for box in crossed) > 0.7 * (stroke.right - stroke.left):
            struck.update(crossed)
    return (box for box in characters if box not in struck)


def _middle(box: Box) -> float:
    return (box.top + box.bottom) / 2


def _characters(text: Any, turns: int) -> Iterator[Box]:
    for index in range(text.count_chars()):
        point = raw.FPDFText_GetUnicode(text, index)
        if 0 < point <= 0x10FFFF and chr(point) not in "\r\n":
            yield _upright(chr(point), text.get_charbox(index, loose=True), turns)


def _cells(characters: Iterator[Box]) -> Iterator[Box]:
    """Join characters that follow each other on a line."""
    run: list[Box] = []
    spaces = ""
    for box in characters:
        if box.text == " ":  # Perhaps made up by PDFium, with no place of its own.
            spaces = " "
            continue
        if run and not is_next_to(box, run[-1]):
            yield _joined(run)
            run = []
        if spaces and run and _is_ideographic_gap(run[-1], box):
            spaces = "\u3000"
        run.append(box._replace(text=spaces + box.text))
        spaces = ""
    if run:
        yield _joined(run)


def _is_ideographic_gap(before: Box, after: Box) -> bool:
    """Tell an ideographic space by its width: PDF writers name it as a plain one."""
    sides = (box for box in (before, after) if unicodedata.east_asian_width(box.text[-1]) in "WF")
    return any(after.left - before.right > 0.85 * (box.right - box.left) for box in sides)


def _joined(run: list[Box]) -> Box:
    text = "".join(box.text for box in run).translate(_RESPELLED).strip()
    # Where wide characters have 16 bits, PDFium gives a rare kanji as two surrogates.
    text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    # Digits may come from a font of another height than the Japanese around them.
    usual = next((box for box in run if re.search(WIDE, box.text)), run[0])
    return usual._replace(text=text, left=run[0].left, right=run[-1].right)
