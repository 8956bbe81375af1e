"""Reading text and JSON from files as people save them."""

import codecs
import json
import re
import sys
from pathlib import Path
from typing import Any, Final

from stayguard import StayguardError

STANDARD_INPUT: Final = "-"
# The kernel takes a million characters, and none needs more than four bytes.
_MAX_BYTES: Final = 4_000_004
_BOMS: Final = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_DOCUMENTS: Final = (b"PK\x03\x04", b"%PDF-", b"{\\rtf", b"\xd0\xcf\x11\xe0", b"\x89PNG", b"\xff\xd8\xff")
_STRAY_BYTE: Final = re.compile("[\udc80-\udcff]")


def bad_input(message: str) -> StayguardError:
    return StayguardError("invalid_input", message)


def name_of(path: str) -> str:
    return "standard input" if path == STANDARD_INPUT else path


def read_text(path: str, what: str, *, hint: str = "check the path") -> str:
    """Read `what` from a file or, for "-", from standard input. Line ends become line feeds."""
    try:
        if path != STANDARD_INPUT:
            with Path(path).open("rb") as file:
                raw = file.read(_MAX_BYTES + 1)
        elif sys.stdin is None or sys.stdin.isatty():
            raise bad_input(f"name a file with {what}, or pipe it in; see --help")
        else:
            raw = sys.stdin.buffer.read(_MAX_BYTES + 1)
    except OSError as error:
        # A sentence typed in place of a path may hold a door code, so it is not repeated.
        shown = path if re.fullmatch(r"\S*[./\\]\w+", path) or " " not in path else "the file"
        raise bad_input(f"cannot read {what} from {shown}: {error.strerror}; {hint}") from None
    if len(raw) > _MAX_BYTES:
        raise StayguardError("too_large", f"{name_of(path)} is over 4 MB; shorten or split it")
    if (text := _decode(raw)) is None:
        raise bad_input(f"{name_of(path)} is not plain text; save it as text, in UTF-8")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _decode(raw: bytes) -> str | None:
    if raw.startswith(_DOCUMENTS):
        return None
    encoding = next((name for mark, name in _BOMS if raw.startswith(mark)), None)
    if not encoding and b"\0" in raw:
        # UTF-16 without a mark: in Latin text every other byte is zero.
        encoding = "utf-16-le" if raw[1::2].count(0) > raw[::2].count(0) else "utf-16-be"
        if raw.count(0) * 4 < len(raw):
            return None
    try:
        text = raw.decode(encoding) if encoding else _decode_bytewise(raw)
    except UnicodeDecodeError:
        return None
    return None if "\0" in text else text.lstrip("\ufeff")


def _decode_bytewise(raw: bytes) -> str:
    """Read UTF-8, Windows-1252, or UTF-8 into which some Windows-1252 was pasted."""
    text = raw.decode("utf-8", "surrogateescape")
    strays = len(_STRAY_BYTE.findall(text))
    if strays > len(raw) - len(text) and not raw.startswith(codecs.BOM_UTF8):
        return raw.decode("cp1252")
    return _STRAY_BYTE.sub(lambda stray: bytes([ord(stray[0]) & 0xFF]).decode("cp1252"), text)


def read_json(source: str, what: str) -> Any:
    """Read JSON from a file, from standard input, or from `source` itself. Keys lose their case."""
    is_inline = source.lstrip().startswith(("{", "["))
    place = what if is_inline else name_of(source)

    def as_object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        members = {key.strip().lower(): value for key, value in pairs}
        if len(members) < len(pairs):
            raise bad_input(f"{place} gives one key twice; keep the value that is right")
        return members

    text = source if is_inline else read_text(source, what)
    try:
        return json.loads(text, object_pairs_hook=as_object)
    except json.JSONDecodeError as error:
        raise bad_input(
            f"{place} is not JSON at line {error.lineno}, column {error.colno}: {error.msg}"
        ) from None
    except StayguardError:
        raise
    except (ValueError, RecursionError):
        raise bad_input(f"{place} nests too deeply or holds an overlong number") from None
