"""Text files as editors save them."""

import codecs
import os
from typing import Final

_MARKS: Final = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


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


def without_wide_characters(raw: bytes) -> bytes:
    """Turn UTF-16 or UTF-32 into UTF-8, and every line end into a line feed."""
    encoding = next((name for mark, name in _MARKS if raw.startswith(mark)), None)
    if not encoding and b"\0" in raw[:2]:
        encoding = "utf-16-le" if raw[0] else "utf-16-be"
    if encoding:
        raw = raw.decode(encoding, "replace").encode()
    return raw.replace(codecs.BOM_UTF8, b"").replace(b"\r\n", b"\n").replace(b"\r", b"\n")


def decoded(raw: bytes) -> str:
    try:
        text = raw.decode()
    except UnicodeDecodeError:
        text = raw.decode("cp1252", "replace")
    return text.rstrip("\x1a")  # The end-of-file mark of old Windows tools.
