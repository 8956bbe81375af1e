"""Slow inputs: a stretch of a text is repeated, and the time must grow as the length does."""

import time
from collections.abc import Callable, Iterator, Sequence
from random import Random
from typing import Final

_SHORT: Final = 3_000
_FACTOR: Final = 8
# Linear time gives a ratio of 8 and quadratic time 64. Below the floor a ratio is noise.
_WORST_RATIO: Final = 24
_FLOOR_SECONDS: Final = 0.1


def _seconds(reader: Callable[[str], object], parts: tuple[str, str, str], length: int) -> float:
    before, stretch, after = parts
    text = before + stretch * (length // len(stretch)) + after
    start = time.process_time()
    reader(text)
    return time.process_time() - start


def _is_slow(reader: Callable[[str], object], parts: tuple[str, str, str]) -> bool:
    long = _seconds(reader, parts, _SHORT * _FACTOR)
    return long > _FLOOR_SECONDS and long > _WORST_RATIO * _seconds(reader, parts, _SHORT)


def trials(
    readers: Sequence[Callable[[str], object]], texts: Sequence[str], seconds: float
) -> Iterator[tuple[str, str, str] | None]:
    """Yield None for a trial that passes, and else the text before, in and after the stretch."""
    random, deadline = Random(), time.process_time() + seconds
    while readers and time.process_time() < deadline:
        text, reader = random.choice(texts), random.choice(readers)
        start = random.randrange(len(text))
        end = start + random.choice((1, 1, 2, 3, 5, 10, 30, 100))
        parts = text[:start], text[start:end], text[end:]
        # The first call may have loaded a table.
        yield parts if _is_slow(reader, parts) and _is_slow(reader, parts) else None
