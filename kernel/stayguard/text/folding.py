"""Folding: the spelling in which rules compare text, free of case, accents, width and invisibles.

`fold_character` is the definition. The rest gives the same answer faster, by passing the
characters common in western Europe through a one-byte alphabet.
"""

import unicodedata
from codecs import charmap_build, charmap_decode, charmap_encode
from collections.abc import Sequence
from functools import lru_cache
from typing import Final

_SPELLED: Final = {
    **dict.fromkeys("‘’‚‛ʼ´′", "'"),
    **dict.fromkeys("“”„‟", '"'),
    **dict.fromkeys("‐‑‒–—―−", "-"),
    **dict.fromkeys("\r\v\f\x85\u2028\u2029", "\n"),
    # Letters and signs that show as nothing.
    **dict.fromkeys("\u115f\u1160\u3164\uffa0\u2800", " "),
    "…": ".",
    "æ": "ae",
    "œ": "oe",
    "ø": "o",
    "ł": "l",
    "đ": "d",
    "ı": "i",
}


@lru_cache(maxsize=4096)
def fold_character(character: str) -> str:
    if character in _SPELLED:
        return _SPELLED[character]
    # Unpacked, "20²" and "2½" would read as 202 and 21.
    if unicodedata.decomposition(character).startswith(("<super> 003", "<sub> 003", "<fraction>")):
        return character
    parts = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", character).casefold())
    return unicodedata.normalize("NFC", "".join(map(_fold_part, parts)))


def _fold_part(part: str) -> str:
    category = unicodedata.category(part)
    if part in _SPELLED or part == "\n":
        return _SPELLED.get(part, part)
    if category in {"Mn", "Me", "Cf"}:
        return ""
    if category == "Nd":
        return str(unicodedata.decimal(part))
    return " " if category in {"Zs", "Cc"} else part


# Each of these folds to one character. The codec's fast table needs NUL to come first.
_COMMON: Final = "\0\t\n\r€‘’“”„–—…\u202f•čČşŞłŁ" + "".join(
    character
    for character in map(chr, [*range(0x20, 0x7F), *range(0xA0, 0x100)])
    if character not in "\xadßæÆ"
)
_ENCODING: Final = charmap_build(_COMMON.ljust(256, "\ufffe"))
_FOLDED: Final = "".join(map(fold_character, _COMMON))


def fold(text: str) -> str:
    if text.isascii() and text.isprintable():
        return text.lower()
    folded = charmap_decode(charmap_encode(text, "replace", _ENCODING)[0], "strict", _FOLDED)[0]
    if "?" not in folded or folded.count("?") == text.count("?"):
        return folded
    return "".join(_pieces(text, folded))


def fold_with_origins(text: str) -> tuple[str, Sequence[int] | None]:
    """Also give each folded character's offset in `text`, or None when the offsets are equal."""
    if text.isascii() and text.isprintable():
        return text.lower(), None
    folded = charmap_decode(charmap_encode(text, "replace", _ENCODING)[0], "strict", _FOLDED)[0]
    if "?" not in folded or folded.count("?") == text.count("?"):
        return folded, None
    pieces = _pieces(text, folded)
    if {1}.issuperset(map(len, pieces[1::2])):
        return "".join(pieces), None
    origins: list[int] = []
    offset = 0
    for common, other in zip(pieces[::2], [*pieces[1::2], ""], strict=True):
        origins += range(offset, offset := offset + len(common))
        origins += [offset] * len(other)
        offset += 1
    return "".join(pieces), origins


def _pieces(text: str, folded: str) -> list[str]:
    """Alternate the runs that the codec folded with the fold of each character left as "?"."""
    pieces: list[str] = []
    offset = -1
    for run in folded.split("?"):
        offset += len(run) + 1
        pieces += run, fold_character(text[offset : offset + 1] or " ")
    pieces.pop()
    return pieces


def original_span(origins: Sequence[int] | None, start: int, end: int) -> tuple[int, int]:
    """Turn a non-empty span of the folded text into one of the caller's text."""
    return (start, end) if origins is None else (origins[start], origins[end - 1] + 1)


_LETTERS: Final = bytes(code if 0x61 <= code <= 0x7A else 0x20 for code in range(256))


def letters_only(folded: str) -> str:
    """Blank all but a to z. Offsets stay as they are."""
    return folded.encode("ascii", "replace").translate(_LETTERS).decode()
