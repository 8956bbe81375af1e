"""Local OCR with the system's Tesseract. Pictures reach it through a pipe, never a file."""

import io
import os
import re
import subprocess
from collections.abc import Sequence
from functools import cached_property
from statistics import median
from typing import Final

from PIL import Image

from stayguard import language_of

from .cleaning import cleaned, dark_on_light
from .ocr_page import Page, read_page
from .records import Scan, refusal

_MODELS: Final = {"de": "deu", "es": "spa", "fr": "fra", "it": "ita", "pt": "por"}
# Each later pass's word height in pixels and Tesseract's layout mode. Passes that differ in both
# seldom make the same mistake.
_PASSES: Final = ((26, "4"), (38, "6"))
_FIRST_WIDTH: Final = 1600
_MOST_PIXELS: Final = 20_000_000
_LEGIBLE: Final = 60
_SECONDS: Final = 120
_KANA: Final = re.compile("[ぁ-ゖァ-ヺ年月日泊]")


class Ocr:
    def read(self, pictures: Sequence[Image.Image]) -> tuple[Scan, ...]:
        """Read the pages of one document three times over."""
        passes = zip(*map(self._read_page, pictures), strict=True)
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
            return [first] * (1 + len(_PASSES))
        sure = "".join(word.box.text for word in first.words if word.confidence > _LEGIBLE)
        if len(_KANA.findall(sure)) * 20 < len(first.words):
            languages = self._installed(_MODELS.get(language_of(first.text()) or "", "eng"), "eng")
            first = self._recognise(picture, languages, "6")
        if first.confidence < _LEGIBLE and "jpn" not in self._languages:
            raise refusal("ocr_missing")
        # With English at hand, Tesseract may take a blurred or accented word for an English one.
        models = (languages, languages.partition("+")[0])
        height = median([word.box.height for word in first.words] or [1]) or 1
        later = (
            self._recognise(_scaled(picture, min(4, wanted / height)), model, mode)
            for (wanted, mode), model in zip(_PASSES, models, strict=True)
        )
        # Of names that differ only in accents the first is kept, and the last pass sees them best.
        return [first, *later][::-1]

    @cached_property
    def _languages(self) -> list[str]:
        return self._run("--list-langs").split()

    def _installed(self, *wanted: str) -> str:
        if not (found := [each for each in dict.fromkeys(wanted) if each in self._languages]):
            raise refusal("ocr_missing")
        return "+".join(found)

    def _tilt(self, picture: Image.Image) -> int:
        report = self._run("stdin", "stdout", "--psm", "0", picture=picture, may_fail=True)
        return int(angle[1]) if (angle := re.search("Rotate: ([0-9]+)", report)) else 0

    def _recognise(self, picture: Image.Image, languages: str, mode: str) -> Page:
        settings = ("preserve_interword_spaces", "tessedit_create_tsv", "tessedit_create_txt")
        output = self._run(
            *("stdin", "stdout", "-l", languages, "--psm", mode, "--dpi", "300"),
            *(argument for each in settings for argument in ("-c", f"{each}=1")),
            picture=picture,
        )
        return read_page(output, picture)

    def _run(
        self, *arguments: str, picture: Image.Image | None = None, may_fail: bool = False
    ) -> str:
        pixels = io.BytesIO()
        if picture:
            picture.save(pixels, "PPM")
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


def _scaled(picture: Image.Image, factor: float) -> Image.Image:
    factor = min(factor, (_MOST_PIXELS / picture.width / picture.height) ** 0.5)
    width, height = (max(1, round(side * factor)) for side in picture.size)
    return picture.resize((width, height), Image.Resampling.LANCZOS)
