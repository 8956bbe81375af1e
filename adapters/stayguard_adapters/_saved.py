"""Text files as editors save them. It needs no library, so the base commands use it too."""

import codecs
import os
import re
from typing import Final

_MARKS: Final = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
# What `surrogateescape` leaves for a byte that is not UTF-8.
STRAY_BYTE: Final = re.compile("[\udc80-\udcff]")


def read_bytes(path: str | os.PathLike[str], limit: int) -> bytes:
    """Raise `OSError`, whose `strerror` names the cause and not the path."""
    try:
        with open(os.path.expanduser(path), "rb") as file:
            raw = file.read(limit + 1)
    except ValueError:
        raise OSError(0, "Not a path") from None
    if len(raw) > limit:
        raise OSError(0, f"Over {limit:,} bytes")
    return raw


def wide_encoding(raw: bytes, *, zeros: float = 0.25) -> str | None:
    """Name UTF-16 or UTF-32. Without a mark, Latin text shows by its share of zero bytes."""
    if marked := next((name for mark, name in _MARKS if raw.startswith(mark)), None):
        return marked
    if not raw or raw.count(0) < zeros * len(raw):
        return None
    return "utf-16-le" if raw[1::2].count(0) > raw[::2].count(0) else "utf-16-be"


def western_text(raw: bytes, errors: str = "replace") -> str:
    """Read UTF-8, Windows-1252, or UTF-8 into which some Windows-1252 was pasted."""
    text = raw.decode("utf-8", "surrogateescape")
    strays = len(STRAY_BYTE.findall(text))
    if strays > len(raw) - len(text) and not raw.startswith(codecs.BOM_UTF8):
        return raw.decode("cp1252", errors)
    return STRAY_BYTE.sub(
        lambda stray: bytes([ord(stray[0]) & 0xFF]).decode("cp1252", errors), text
    )


def narrowed(raw: bytes) -> bytes:
    """Turn UTF-16 or UTF-32 into UTF-8, and every line end into a line feed."""
    if encoding := wide_encoding(raw):
        raw = raw.decode(encoding, "replace").encode()
    raw = raw.replace(codecs.BOM_UTF8, b"").replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    return raw.rstrip(b"\x1a")  # The end-of-file mark of old Windows tools.
