"""Making other people's text fit for a prompt: no price, no closed code and no tag."""

import re
from collections.abc import Sequence
from typing import Final

from ...text.vocabulary import Vocabulary
from .._scanning.passage import Span
from .._scanning.readings import Cover, merged, prices_in, readings_of, without_codes
from .secrets import Secrets, find_secrets

PRICE_MASK: Final = "[price withheld]"
CODE_MASK: Final = "[code withheld]"
# Masking one price can bare the next. A text that goes on doing so loses its lines, then all.
_ROUNDS: Final = 4
_OPENING_BRACKETS: Final = "<＜﹤‹\u2329〈⟨˂ᐸ❮❬❰⧼≮≺⋖˱"
_RESPELLED: Final = {
    **dict.fromkeys(map(ord, _OPENING_BRACKETS), "&lt;"),
    **dict.fromkeys([*range(0x09), *range(0x0E, 0x20), *range(0x7F, 0xA0)]),
    **dict.fromkeys([*range(0x202A, 0x202F), *range(0x2066, 0x206A), 0xFEFF]),  # Text direction
    **dict.fromkeys(range(0xE0000, 0xE0080)),  # Invisible copies of ASCII, which models read
    **dict.fromkeys(map(ord, "\r\v\f\x85\u2028\u2029"), "\n"),
}


def mask(
    text: str,
    vocabulary: Vocabulary,
    *,
    closed: Sequence[Secrets] = (),
    spared: Sequence[Secrets] = (),
    own: bool = False,
) -> str:
    """Mask prices and `closed` codes. A `spared` code is not taken for a bare price."""
    text = text.replace("\r\n", "\n").encode("utf-8", "replace").decode()
    # Tags may hide a price from the scan once they are escaped, so look before and after.
    for attempt in range(_ROUNDS + 2):
        readings = readings_of(text)
        codes = find_secrets(readings, closed, vocabulary, own=own)
        amounts = prices_in(readings, vocabulary)
        has_bare = any(amounts.values())
        prices = without_codes(
            amounts, find_secrets(readings, spared if has_bare else (), vocabulary)
        )
        if attempt >= _ROUNDS and (prices or codes):
            prices = _whole_lines(text, merged(prices + codes))
        masked = _replace(text, prices, codes).translate(_RESPELLED)
        if masked == text:
            return text
        text = masked
    return PRICE_MASK


def _whole_lines(text: str, spans: list[Span]) -> list[Span]:
    touched = Cover((start, start + 1) for start, _ in spans)
    lines = (match.span() for match in re.finditer("[^\n]+", text))
    return spans + [line for line in lines if any((at, at + 1) in touched for at in range(*line))]


def _replace(text: str, prices: list[Span], codes: list[Span]) -> str:
    parts, done = [], 0
    code_spans = set(codes)
    for start, end in merged(prices + codes):
        is_code = (start, end) in code_spans
        parts += [text[done:start], CODE_MASK if is_code else PRICE_MASK]
        done = end
    return "".join([*parts, text[done:]])
