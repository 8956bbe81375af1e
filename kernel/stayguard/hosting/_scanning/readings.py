"""The ways in which a text may reach a reader: as typed, without Markdown, and unescaped."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate
from typing import Final

from ..._values import MAX_TEXT_LENGTH
from ...text.plain import plain_with_origins
from ...text.prices import find_prices
from ...text.vocabulary import Vocabulary
from .passage import Span

_ESCAPE: Final = r"&#[0-9]{1,7};?|&#[xX][0-9a-fA-F]{1,6};?|&[a-zA-Z]{2,31};|%[2-7][0-9a-fA-F]"
# Masking can make a text longer than the text rules take. Its windows share this many characters.
_OVERLAP: Final = 1_000


class Reading:
    """`origins` gives the offset in the source of each character, or None when they are equal."""

    __slots__ = ("_origins", "text")

    def __init__(self, text: str, origins: Sequence[int] | None = None) -> None:
        self.text = text
        self._origins = origins

    def source_span(self, start: int, end: int) -> Span:
        origins = self._origins
        return (start, end) if origins is None else (origins[start], origins[end - 1] + 1)


def readings_of(text: str) -> list[Reading]:
    """Give the text as typed first and the plain text last."""
    if len(text) > MAX_TEXT_LENGTH:
        return [
            Reading(each.text, [start + at for at in each._origins or range(len(each.text))])
            for start, window in _windows(text)
            for each in readings_of(window)
        ]
    readings = [Reading(text)]
    if ("&" in text or "%" in text) and re.search(_ESCAPE, text):
        readings.append(_unescaped(text))
    plain, origins = plain_with_origins(text)
    if plain != text:
        readings.append(Reading(plain, origins))
    return readings


def _unescaped(text: str) -> Reading:
    from html import unescape  # Its table takes a millisecond to load.

    parts: list[str] = []
    origins: list[int] = []
    done = 0
    for match in re.finditer(_ESCAPE, text):
        escape = match[0]
        character = chr(int(escape[1:], 16)) if escape[0] == "%" else unescape(escape)
        if len(character) < len(escape):
            parts += [text[done : match.start()], character]
            origins += [*range(done, match.start()), *[match.start()] * len(character)]
            done = match.end()
    return Reading("".join([*parts, text[done:]]), [*origins, *range(done, len(text))])


def _windows(text: str) -> Iterator[tuple[int, str]]:
    for start in range(0, max(1, len(text) - _OVERLAP), MAX_TEXT_LENGTH - _OVERLAP):
        yield start, text[start : start + MAX_TEXT_LENGTH]


def price_spans(text: str, vocabulary: Vocabulary) -> Iterator[tuple[int, int, bool]]:
    """Yield each price's span, and whether it is a bare number."""
    for start, window in _windows(text):
        for price in find_prices(window, vocabulary=vocabulary):
            yield start + price.start, start + price.end, price.kind == "bare"


def prices_in(readings: Iterable[Reading], vocabulary: Vocabulary) -> dict[Span, bool]:
    """Give each price's span in the source, and whether every reading finds it bare."""
    prices: dict[Span, bool] = {}
    for reading in readings:
        for start, end, bare in price_spans(reading.text, vocabulary):
            span = reading.source_span(start, end)
            prices[span] = bare and prices.get(span, True)
    return prices


def without_codes(prices: dict[Span, bool], open_codes: Iterable[Span]) -> list[Span]:
    """An open code is never a bare price."""
    cover = Cover(open_codes)
    return [span for span, bare in prices.items() if not (bare and span in cover)]


def merged(spans: Iterable[Span]) -> list[Span]:
    """Sort spans, and make one of those that overlap."""
    result: list[Span] = []
    for start, end in sorted(spans):
        if result and start < result[-1][1]:
            result[-1] = (result[-1][0], max(end, result[-1][1]))
        else:
            result.append((start, end))
    return result


class Cover:
    """Answers whether a span lies within one of some spans."""

    __slots__ = ("_reach", "_starts")

    def __init__(self, spans: Iterable[Span]) -> None:
        ordered = sorted(spans)
        self._starts = [start for start, _ in ordered]
        self._reach = list(accumulate((end for _, end in ordered), max))

    def __contains__(self, span: Span) -> bool:
        index = bisect_right(self._starts, span[0])
        return index > 0 and self._reach[index - 1] >= span[1]
