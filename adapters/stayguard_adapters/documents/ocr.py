"""Local OCR with the system's Tesseract. Pictures reach it through a pipe, never a file."""

import io
import os
import re
import subprocess
from collections.abc import Sequence
from functools import cached_property
from statistics import mean, median
from typing import Final

from PIL import Image

from stayguard import language_of

from .cleaning import cleaned, dark_on_light
from .layout import Box
from .ocr_page import Page, page_of, read_page, read_strips
from .records import Scan, refusal
from .strips import drawn, find_strips
from .voting import Reading, accented, agreed

_MODELS: Final = {"de": "deu", "es": "spa", "fr": "fra", "it": "ita", "pt": "por"}
# Each later pass's word height in pixels and Tesseract's layout mode. Passes that differ in both
# seldom make the same mistake.
_PASSES: Final = ((38, "6"), (26, "4"))
# Each strip's height in pixels and its sharpening in percent.
_DRAWINGS: Final = ((36, 120), (24, 60), (46, 0))
_ONE_LINE: Final = "13"
_MOST_STRIPS: Final = 400
_MOST_OF: Final = 0.85
_MOST_NAMES: Final = 24
_NAME: Final = re.compile(r"^(?=.{,80}$).*[A-ZÀ-Þ]\w.* (?:\w')?[A-ZÀ-Þ]\w*[a-z]")
_LATIN: Final = re.compile("(?=.*[A-Za-z]{2})[^ぁ-鿿]*(?:[ぁ-鿿][^ぁ-鿿]*)?")
_FIRST_WIDTH: Final = 1600
_MOST_PIXELS: Final = 20_000_000
_LEGIBLE: Final = 60
_SECONDS: Final = 120
_KANA: Final = re.compile("[ぁ-ゖァ-ヺ年月日泊]")


class Ocr:
    def read(self, pictures: Sequence[Image.Image]) -> tuple[Scan, ...]:
        """Read the pages of one document three or four times over."""
        passes = zip(*map(self._read_page, pictures), strict=False)
        return tuple(
            Scan(
                "\n\n".join(page.text() for page in pages),
                "\n\n".join(page.text(shaken=True) for page in pages),
            )
            for pages in passes
        )

    def _read_page(self, picture: Image.Image) -> list[Page]:
        picture = cleaned(_scaled(dark_on_light(picture), min(2.5, _FIRST_WIDTH / picture.width)))
        languages = self._installed("jpn", "eng")
        first = self._recognise(picture, languages, "6")
        if first.confidence < _LEGIBLE and (angle := self._tilt(picture)):
            turned = picture.rotate(-angle, expand=True)
            if (again := self._recognise(turned, languages, "6")).confidence > first.confidence:
                picture, first = turned, again
        if not first.words:
            return [first] * (1 + len(_DRAWINGS))
        sure = "".join(word.box.text for word in first.words if word.confidence > _LEGIBLE)
        if len(_KANA.findall(sure)) * 20 < len(first.words):
            languages = self._installed(_MODELS.get(language_of(first.text()) or "", "eng"), "eng")
        if first.confidence < _LEGIBLE and "jpn" not in self._languages:
            raise refusal("ocr_missing")
        # With English at hand, Tesseract may take a blurred or accented word for an English one.
        model = languages.partition("+")[0]
        height = median(word.box.height for word in first.words) or 1
        later = self._by_strips(picture, model, height)
        if not later or later[0].legible < _MOST_OF * first.legible:
            # The page has no straight gaps to cut along, as when it is bent or speckled.
            later = [
                self._recognise(_scaled(picture, min(4, wanted / height)), each, mode)
                for (wanted, mode), each in zip(_PASSES, (model, languages), strict=True)
            ]
        # Of names that differ only in accents the first is kept, and the first pass sees few.
        return [*later[:2], first, *later[2:]]

    def _by_strips(self, picture: Image.Image, model: str, height: float) -> list[Page]:
        strips = find_strips(picture, height)
        if not 0 < len(strips) <= _MOST_STRIPS:
            return []
        found = self._read_strips(picture, strips, model, _DRAWINGS)
        latin = [strip for strip in strips if _LATIN.fullmatch(found[strip][0].text)]
        if model == "jpn" and "eng" in self._languages:
            for strip, english in self._read_strips(picture, latin, "eng", _DRAWINGS).items():
                found[strip] = max(english, found[strip], key=_confidence)
        marked = [strip for strip in latin if _NAME.search(found[strip][0].text)][:_MOST_NAMES]
        foreign = [
            self._read_strips(picture, marked, other, _DRAWINGS[:1])
            for other in _MODELS.values()
            if other != model and other in self._languages
        ]
        for strip in marked:
            others = [each[strip][0] for each in foreign]
            found[strip] = [accented(each, others) for each in found[strip]]
        kept = {strip: agreed(each) for strip, each in found.items() if not _is_icon(strip, each)}
        return [
            page_of({strip: readings[at] for strip, readings in kept.items()}, picture.width)
            for at in range(len(_DRAWINGS))
        ]

    def _read_strips(
        self,
        picture: Image.Image,
        strips: Sequence[Box],
        model: str,
        drawings: Sequence[tuple[int, int]],
    ) -> dict[Box, list[Reading]]:
        lines = [drawn(picture, strip, *drawing) for strip in strips for drawing in drawings]
        output = self._output(lines, model, _ONE_LINE) if lines else ""
        readings = iter(read_strips(output, len(lines)))
        return {strip: [next(readings) for _ in drawings] for strip in strips}

    @cached_property
    def _languages(self) -> list[str]:
        return self._run("--list-langs").split()

    def _installed(self, *wanted: str) -> str:
        if not (found := [each for each in dict.fromkeys(wanted) if each in self._languages]):
            raise refusal("ocr_missing")
        return "+".join(found)

    def _tilt(self, picture: Image.Image) -> int:
        report = self._run("stdin", "stdout", "--psm", "0", pictures=[picture], may_fail=True)
        return int(angle[1]) if (angle := re.search("Rotate: ([0-9]+)", report)) else 0

    def _recognise(self, picture: Image.Image, languages: str, mode: str) -> Page:
        return read_page(self._output([picture], languages, mode), picture)

    def _output(self, pictures: Sequence[Image.Image], languages: str, mode: str) -> str:
        settings = ("preserve_interword_spaces", "tessedit_create_tsv", "tessedit_create_txt")
        return self._run(
            *("stdin", "stdout", "-l", languages, "--psm", mode, "--dpi", "300"),
            *(argument for each in settings for argument in ("-c", f"{each}=1")),
            pictures=pictures,
        )

    def _run(
        self, *arguments: str, pictures: Sequence[Image.Image] = (), may_fail: bool = False
    ) -> str:
        pixels = io.BytesIO()
        if pictures:
            pictures[0].save(
                pixels, "TIFF", append_images=pictures[1:], save_all=True, compression="raw"
            )
        try:
            done = subprocess.run(
                ["tesseract", *arguments],
                input=pixels.getvalue(),
                capture_output=True,
                timeout=_SECONDS,
                # Its threads wait for each other, so one is faster on a small or busy machine.
                env={**os.environ, "OMP_THREAD_LIMIT": "1"},
                check=False,
            )
        except OSError:
            raise refusal("ocr_missing") from None
        except subprocess.TimeoutExpired:
            done = None  # Raising here would chain an error that holds the text so far.
        if not done or (done.returncode and not may_fail):
            raise refusal("ocr_failed")
        return done.stdout.decode(errors="replace")


def _confidence(readings: Sequence[Reading]) -> float:
    return mean(each.confidence for each in readings)


def _is_icon(strip: Box, readings: Sequence[Reading]) -> bool:
    has_digit = any(re.search("[0-9]", each.text) for each in readings)
    is_square = strip.right - strip.left < 1.4 * strip.height
    return is_square and not has_digit and _confidence(readings) < _LEGIBLE


def _scaled(picture: Image.Image, factor: float) -> Image.Image:
    factor = min(factor, (_MOST_PIXELS / picture.width / picture.height) ** 0.5)
    width, height = (max(1, round(side * factor)) for side in picture.size)
    return picture.resize((width, height), Image.Resampling.LANCZOS)
