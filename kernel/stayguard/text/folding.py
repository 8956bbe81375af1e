"""Folding: the spelling in which rules compare text, free of case, accents, width and invisibles.

`fold_character` is the definition. The rest gives the same answer faster, by passing the
characters common in western Europe through a one-byte alphabet.
"""

import re
import unicodedata
from codecs import charmap_build, charmap_decode, charmap_encode
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Final

_SPELLED: Final = {
    **dict.fromkeys("‘’‚‛ʼ´′", "'"),
    **dict.fromkeys("“”„‟", '"'),
    **dict.fromkeys("‐‑‒–—―−", "-"),
    **dict.fromkeys("\r\v\f\x85\u2028\u2029", "\n"),
    # Letters and signs that show as nothing.
    **dict.fromkeys("\u115f\u1160\u3164\uffa0\u2800", " "),
    **{"…": ".", "æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d", "ı": "i"},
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
    if category == "Zs" or part == "\t":
        return " "
    return "" if category == "Cc" else part


# The alphabet must start with NUL for the codec's fast table; NUL folds to nothing, so texts that
# hold it take the slow path.
_COMMON: Final = "\t\n\r€‘’“”„–—…\u202f•čČşŞłŁ" + "".join(
    character
    for character in map(chr, [*range(0x20, 0x7F), *range(0xA0, 0x100)])
    if character not in "\xadßæÆ"
)
_ALPHABET: Final = ("\0" + _COMMON).ljust(256, "\ufffe")
_ENCODING: Final = charmap_build(_ALPHABET)
_FOLDED: Final = "\0" + "".join(map(fold_character, _COMMON))
_UNCOMMON: Final = re.compile(f"[^{re.escape(_COMMON)}]+")
_UNCOMMON_KEPT: Final = re.compile(f"({_UNCOMMON.pattern})")


def fold(text: str) -> str:
    return _fold_common(text) or _fold_any(text)


def fold_with_origins(text: str) -> tuple[str, Sequence[int] | None]:
    """Also give each folded character's offset in `text`, or None when the offsets are equal."""
    if folded := _fold_common(text):
        return folded, None
    uncommon = set("".join(_UNCOMMON.findall(text)))
    if all(len(fold_character(character)) == 1 for character in uncommon):
        return _fold_any(text), None
    origins: list[int] = []
    end = 0
    for run in _UNCOMMON.finditer(text):
        origins += range(end, run.start())
        for offset, character in enumerate(run[0], run.start()):
            origins += [offset] * len(fold_character(character))
        end = run.end()
    origins += range(end, len(text))
    return _fold_any(text), origins


def original_span(origins: Sequence[int] | None, start: int, end: int) -> tuple[int, int]:
    """Turn a non-empty span of the folded text into one of the caller's text."""
    return (start, end) if origins is None else (origins[start], origins[end - 1] + 1)


def _fold_common(text: str) -> str:
    """Fold a text made of common characters only; give "" for any other."""
    raw, length = charmap_encode(text, "ignore", _ENCODING)
    if len(raw) != length or 0 in raw:
        return ""
    return charmap_decode(raw, "strict", _FOLDED)[0]


def _fold_any(text: str) -> str:
    runs = _UNCOMMON_KEPT.split(text)
    runs[::2] = map(_fold_common, runs[::2])
    runs[1::2] = ["".join(map(fold_character, run)) for run in runs[1::2]]
    return "".join(runs)


def ascii_view(spell: Callable[[str], str]) -> Callable[[str], str]:
    """Make a function that folds a text, then respells each character as one ASCII character.

    `spell` is asked once for each ASCII character; any other folded character becomes a space.
    """
    spelled = [spell(chr(code)) for code in range(128)]
    table = "".join(spelled[ord(each)] if each.isascii() else " " for each in _FOLDED)

    def view(text: str) -> str:
        raw, length = charmap_encode(text, "ignore", _ENCODING)
        if len(raw) != length or 0 in raw:
            raw = charmap_encode(_UNCOMMON.sub(_blank, _fold_any(text)), "strict", _ENCODING)[0]
        return charmap_decode(raw, "strict", table)[0]

    return view


def _blank(run: re.Match[str]) -> str:
    return " " * len(run[0])


_LETTERS: Final = bytes(code if 0x61 <= code <= 0x7A else 0x20 for code in range(256))


def letters_only(folded: str) -> str:
    """Blank all but a to z. Offsets stay as they are."""
    return folded.encode("ascii", "replace").translate(_LETTERS).decode()
