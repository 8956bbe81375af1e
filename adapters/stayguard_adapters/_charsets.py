"""Text from bytes whose declared charset may be absent, unknown or false."""

import codecs
import re
from email.errors import HeaderParseError
from email.header import Header, decode_header
from typing import Final

from ._saved import STRAY_BYTE, western_text, wide_encoding

_SHIFT_JIS: Final = re.compile("shift.?jis|sjis|31j|932|ms.?kanji", re.IGNORECASE)
# Senders write these when they have not looked, so they prove nothing.
_DEFAULTS: Final = frozenset({"ascii", "iso8859-1", "cp1252", "utf-8", "iso2022_jp"})
_JIS_ESCAPE: Final = re.compile(rb"\x1b(\$[@B]|\$\(D|\([BJI])")
_KANA_OR_DATE: Final = re.compile("[ぁ-ヿ年月日]")


def decode(data: bytes, declared: str | None = None) -> str:
    # Japanese in UTF-16 has zero bytes only in its digits and line ends.
    marked = "utf-8" if data.startswith(codecs.BOM_UTF8) else wide_encoding(data, zeros=0.05)
    if marked:
        return data.decode(marked, "replace").lstrip("\ufeff")
    if data.isascii() and _JIS_ESCAPE.search(data):
        return _decode_jis(data)
    for name in ("utf-8", _trusted(declared)):
        if name and (text := _strictly(data, name)) is not None:
            return text
    return _guess(data)


def _trusted(declared: str | None) -> str | None:
    if declared and _SHIFT_JIS.search(declared):
        return "cp932"  # It has the ①, 髙 and ㈱ that Windows senders use.
    try:
        name = codecs.lookup(declared or "ascii").name
    except (LookupError, ValueError):
        return None
    return None if name in _DEFAULTS or name.startswith("utf") else name


def _strictly(data: bytes, name: str) -> str | None:
    try:
        return data.decode(name)
    except (ValueError, LookupError):
        return None


def _guess(data: bytes) -> str:
    mostly = data.decode("utf-8", "surrogateescape")
    if len(STRAY_BYTE.findall(mostly)) * 2 <= len(data) - len(mostly):
        return western_text(data)
    japanese = (data.decode(name, "replace") for name in ("cp932", "euc_jis_2004"))
    best = max(japanese, key=_japanese_score)
    return best if _japanese_score(best) >= 2 else western_text(data)


def _japanese_score(text: str) -> int:
    return len(_KANA_OR_DATE.findall(text)) - 2 * text.count("\ufffd")


def _decode_jis(data: bytes) -> str:
    """Read ISO-2022-JP as Windows writes it, for which Python has no codec."""
    first, *rest = _JIS_ESCAPE.split(data)
    pieces = [first.decode()]
    for escape, run in zip(rest[::2], rest[1::2], strict=True):
        if escape == b"(I":
            pieces.append(re.sub("[!-_]", lambda kana: chr(ord(kana[0]) + 0xFF40), run.decode()))
        elif escape == b"$(D":
            pieces.append((b"\x1b$(D" + run).decode("iso2022_jp_ext", "replace"))
        elif escape.startswith(b"$"):
            pieces.append(re.sub(rb"[!-~]{2}", _shifted, run).decode("cp932", "replace"))
        else:
            pieces.append(run.decode())
    return "".join(pieces)


def _shifted(pair: re.Match[bytes]) -> bytes:
    row, cell = pair[0]
    lead = (row + 1) // 2 + (0x70 if row <= 0x5E else 0xB0)
    return bytes([lead, cell + (0x1F + (cell >= 0x60) if row % 2 else 0x7E)])


def header_text(value: str | Header | None) -> str:
    """Read a mail header on one line, whether it has encoded words or raw bytes."""
    try:
        words = decode_header(value or "")
    except (HeaderParseError, ValueError):
        return ""
    text = "".join(word if isinstance(word, str) else decode(word, name) for word, name in words)
    if "\x1b" in text:
        text = decode(text.encode(errors="replace"))
    return re.sub(r"[\r\n\t ]+", " ", text).strip()
