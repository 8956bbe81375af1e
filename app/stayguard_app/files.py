"""Reading text and JSON from files as people save them."""

import argparse
import json
import os
import re
import sys
from typing import Any, Final

from stayguard import StayguardError
from stayguard_adapters._saved import STRAY_BYTE, western_text, wide_encoding

STANDARD_INPUT: Final = "-"
# The kernel takes a million characters, and none needs more than four bytes.
_MAX_BYTES: Final = 4_000_004
_DOCUMENTS: Final = (
    b"PK\x03\x04",
    b"%PDF-",
    b"{\\rtf",
    b"\xd0\xcf\x11\xe0",
    b"\x89PNG",
    b"\xff\xd8\xff",
)
_SUFFIXES: Final = (".md", ".markdown", ".txt", ".text", ".json", ".jsonl", ".csv", ".eml")
_OPENING_FENCE: Final = re.compile("([ \n]*)```(?:json)?", re.IGNORECASE)


def bad_input(message: str) -> StayguardError:
    return StayguardError("invalid_input", message)


def name_of(path: str) -> str:
    """Name a source. What is not plainly a path may be a door code typed in the wrong place."""
    if path == STANDARD_INPUT:
        return "standard input"
    is_known = os.path.exists(path) or os.path.isdir(os.path.dirname(path))
    return path if is_known or path.lower().endswith(_SUFFIXES) else "the path given"


def argument_text(argument: str) -> str:
    """Read an argument whose bytes the locale could not, or a `€` would go unseen."""
    if not STRAY_BYTE.search(argument):
        return argument
    try:
        return western_text(argument.encode("utf-8", "surrogateescape"), "strict")
    except UnicodeError:
        raise argparse.ArgumentTypeError("is not readable text; give it in UTF-8") from None


def read_text(
    path: str, what: str, *, hint: str = "check the path", keep_line_ends: bool = False
) -> str:
    """Read `what` from a file or, for "-", from standard input.

    Line ends become line feeds, unless they are kept so that offsets fit the user's own text.
    """
    try:
        if path != STANDARD_INPUT:
            with open(path, "rb") as file:
                raw = file.read(_MAX_BYTES + 1)
        elif sys.stdin is None or sys.stdin.isatty():
            raise bad_input(f"name a file with {what}, or pipe it in; see --help")
        else:
            raw = sys.stdin.buffer.read(_MAX_BYTES + 1)
    except OSError as error:
        cause = f"cannot read {what} from {name_of(path)}: {error.strerror}"
        raise bad_input(f"{cause}; {hint}") from None
    if len(raw) > _MAX_BYTES:
        raise StayguardError("too_large", f"{name_of(path)} is over 4 MB; shorten or split it")
    if (text := _decode(raw)) is None:
        raise bad_input(f"{name_of(path)} is not plain text; save it as text, in UTF-8")
    return text if keep_line_ends else text.replace("\r\n", "\n").replace("\r", "\n")


def _decode(raw: bytes) -> str | None:
    if raw.startswith(_DOCUMENTS):
        return None
    encoding = wide_encoding(raw)
    try:
        text = raw.decode(encoding) if encoding else western_text(raw, "strict")
    except UnicodeDecodeError:
        return None
    return None if "\0" in text else text.lstrip("\ufeff")


def json_source(argument: str) -> str:
    """Read an argument that is JSON itself or else a path, which must keep its bytes."""
    return argument_text(argument) if _is_inline(argument) else argument


def _is_inline(source: str) -> bool:
    return source.lstrip().startswith(("{", "[")) and not os.path.isfile(source)


def read_house(path: str) -> str:
    markdown = read_text(path, "the house file", keep_line_ends=True)
    if not markdown.strip():
        raise bad_input("the house file is empty, so no door code could be recognised; check it")
    return markdown


def read_json(source: str, what: str, *, hint: str = "check the path") -> Any:
    """Read JSON from a file, from standard input, or from `source` itself. Keys lose their case."""
    is_inline = _is_inline(source)
    place = what if is_inline else name_of(source)

    def as_object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        members = {key.strip().lower(): value for key, value in pairs}
        if len(members) < len(pairs):
            raise bad_input(f"{place} gives one key twice; keep the value that is right")
        return members

    text = source if is_inline else read_text(source, what, hint=hint)
    if not text.strip():
        raise bad_input(f"{place} is empty; it should hold {what} as JSON")
    # A model's answer often comes fenced. Line numbers stay as they are.
    if text.strip().endswith("```") and (fence := _OPENING_FENCE.match(text)):
        text = fence[1] + text[fence.end() :].rstrip().removesuffix("```")
    try:
        return json.loads(text, object_pairs_hook=as_object)
    except json.JSONDecodeError as error:
        raise bad_input(
            f"{place} is not JSON at line {error.lineno}, column {error.colno}: {error.msg}; "
            "use double quotes, no comments and no comma before a closing bracket"
        ) from None
    except StayguardError:
        raise
    except (ValueError, RecursionError):
        raise bad_input(f"{place} nests too deeply or holds an overlong number") from None
