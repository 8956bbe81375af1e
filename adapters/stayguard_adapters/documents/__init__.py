"""Text, HTML, mail, PDF and images as text. The kind is told from the bytes, never from a name."""

import re
from functools import partial
from typing import Final

from .._charsets import decode
from .html import read_html
from .images import is_image, open_pictures
from .mail import mail_in, read_mail
from .ocr import Ocr
from .pdf import read_pdf
from .records import MAX_BYTES, MAX_CHARACTERS, Document, DocumentError, Part, Scan, refusal

__all__ = ["MAX_BYTES", "Document", "Part", "Scan", "read_document"]

_OTHER_FORMATS: Final = (
    *(b"PK\x03\x04", b"{\\rtf", b"\xd0\xcf\x11\xe0"),
    *(b"\x1f\x8b", b"bplist", b"BEGIN:VCALENDAR"),
)
_TAG: Final = re.compile(
    r"<(?:!doctype html|html|body|table|script|br/?)[\s>]|</(?:div|p|td|span|h[1-6]|li|dd)>",
    re.IGNORECASE,
)
_CHARSET: Final = re.compile(rb"(?i)<meta[^<>]{1,200}charset=[\"']?([\w-]+)")
_NOT_TEXT: Final = re.compile("[\0-\x08\x0e-\x1a\ufffd]")
_MAX_DEPTH: Final = 4
_LOGO_HEIGHT: Final = 150


def read_document(data: bytes | str) -> Document:
    """Read one input, or raise `AdapterError`. Nothing is written to disk or fetched."""
    if len(data) > MAX_BYTES:
        raise refusal("too_large")
    content = data.encode(errors="replace") if isinstance(data, str) else data
    document = _read_guarded(content, None, ocr=Ocr(), depth=0)
    texts = [text for part in document.parts for text in part.texts]
    if any(len(text) > MAX_CHARACTERS for text in texts):
        raise refusal("too_large")
    has_more = any(part.markup or part.scans for part in document.parts)
    if not has_more and not any(map(str.strip, texts)):
        raise refusal("empty")
    return document


def _read_guarded(data: bytes, charset: str | None, *, ocr: Ocr, depth: int) -> Document:
    try:
        return _read(data, charset, ocr=ocr, depth=depth)
    except DocumentError:
        raise
    except Exception:  # noqa: BLE001 - A parser's own error may be of any type and quote the file.
        damaged = refusal("corrupt")
    raise damaged


def _read(data: bytes, charset: str | None, *, ocr: Ocr, depth: int) -> Document:
    if mail := mail_in(data):
        if depth == _MAX_DEPTH:
            raise refusal("too_large")
        return read_mail(mail, partial(_read_guarded, ocr=ocr, depth=depth + 1))
    if b"%PDF-" in data[:1024]:
        return read_pdf(data, ocr)
    if is_image(data):
        pictures = open_pictures(data)
        is_logo = depth and min(pictures[0].size) < _LOGO_HEIGHT
        return Document(() if is_logo else (Part(scans=ocr.read(pictures)),))
    if data.startswith(_OTHER_FORMATS) or data[4:8] == b"ftyp":
        raise refusal("unsupported")
    declared = _CHARSET.search(data[:4096])
    text = decode(data, charset or (declared[1].decode() if declared else None))
    if len(_NOT_TEXT.findall(text[:10_000])) * 50 > min(len(text), 10_000):
        raise refusal("unsupported")
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    if mail := mail_in(text.encode(errors="replace")):  # An editor saved it as UTF-16.
        return _read(mail, None, ocr=ocr, depth=depth)
    return Document((read_html(text) if _TAG.search(text) else Part((text,)),))
