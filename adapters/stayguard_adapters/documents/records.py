"""What a document is read into. All of it may be private, so no repr shows it."""

from collections.abc import Mapping
from typing import Any, Final, Literal, TypeAlias

from attrs import field, frozen

from ..ports import AdapterError

MAX_BYTES: Final = 25 * 1024 * 1024
MAX_CHARACTERS: Final = 1_000_000
MAX_PAGES: Final = 100
MAX_SCANS: Final = 20
MAX_PIXELS: Final = 64_000_000
MAX_ATTACHMENTS: Final = 50

Fault: TypeAlias = Literal[
    "empty", "too_large", "corrupt", "encrypted", "unsupported", "ocr_missing", "ocr_failed"
]
_MESSAGES: Final[Mapping[Fault, str]] = {
    "empty": "holds no text; save or download it again",
    "too_large": f"is over a limit ({MAX_BYTES // 2**20} MB, {MAX_PAGES} pages, {MAX_SCANS} "
    f"scanned pages, {MAX_ATTACHMENTS} attachments, {MAX_PIXELS // 10**6} megapixels or "
    f"{MAX_CHARACTERS:,} characters); split it",
    "corrupt": "is damaged or cut short; save or download it again",
    "encrypted": "is encrypted; open it with its password and print it to a new PDF",
    "unsupported": "is not text, HTML, mail, PDF or an image; print it to PDF or paste its text",
    "ocr_missing": "is an image or a scan, which needs Tesseract; install it with Japanese "
    "(apt install tesseract-ocr tesseract-ocr-jpn, or brew install tesseract tesseract-lang)",
    "ocr_failed": "could not be read by Tesseract; try a sharper image, or paste its text",
}


class DocumentError(AdapterError):
    """The message is fixed by the code, so it can hold nothing of the document."""


def refusal(fault: Fault) -> DocumentError:
    return DocumentError(fault, f"the document {_MESSAGES[fault]}")


@frozen
class Scan:
    """One pass of OCR. `shaken` is `text` with every doubtful digit changed.

    A value that differs between the two rests on a doubtful digit.
    """

    text: str = field(repr=False)
    shaken: str = field(repr=False)


@frozen
class Part:
    """A file, a mail's body or an attachment. Each text, markup and scan is a view of the whole."""

    texts: tuple[str, ...] = field(default=(), repr=False)
    # The schema.org LodgingReservation objects, from JSON-LD or microdata.
    markup: tuple[Mapping[str, Any], ...] = field(default=(), repr=False)
    scans: tuple[Scan, ...] = field(default=(), repr=False)
    # Parts with different numbers come from mails that have nothing to do with each other.
    group: int = 0


@frozen
class Document:
    parts: tuple[Part, ...]
    # One for each attachment or scanned page that could not be read.
    skipped: tuple[AdapterError, ...] = ()
