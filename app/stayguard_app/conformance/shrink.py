"""Making a failing input as small as it can be while it still fails."""

from collections.abc import Callable, Iterator
from typing import Any

from .values import REMOVED, places, replaced


def shrink(value: Any, still_fails: Callable[[Any], bool], may_go_on: Callable[[], bool]) -> Any:
    while True:
        for candidate in _smaller(value):
            if not may_go_on():
                return value
            if still_fails(candidate):
                value = candidate
                break
        else:
            return value


def _smaller(value: Any) -> Iterator[Any]:
    inside = list(places(value))
    for path, _ in sorted(inside, key=lambda each: len(each[0])):
        yield replaced(value, path, REMOVED)
    for path, item in inside:
        if isinstance(item, str):
            yield from (replaced(value, path, shorter) for shorter in _cuts(item))
        elif type(item) is int and item:
            sign = 1 if item > 0 else -1
            nearer = dict.fromkeys((0, sign * (abs(item) // 2), item - sign))
            yield from (replaced(value, path, each) for each in nearer)


def _cuts(text: str) -> Iterator[str]:
    """Leave out halves, then quarters and so on; words too, since half a word is seldom one."""
    size = len(text)
    while size > 1:
        yield from (text[:at] + text[at + size :] for at in range(0, len(text), size))
        size //= 2
    words = text.split(" ")
    if len(words) > 1:
        yield from (" ".join(words[:at] + words[at + 1 :]) for at in range(len(words)))
    yield from (text[:at] + text[at + 1 :] for at in range(len(text)))
