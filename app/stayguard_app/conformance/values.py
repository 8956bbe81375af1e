"""Walking a JSON value, and copying it with one change."""

from collections.abc import Iterator
from typing import Any, Final, TypeAlias

Place: TypeAlias = tuple[str | int, ...]

REMOVED: Final = object()


def places(value: object, path: Place = ()) -> Iterator[tuple[Place, Any]]:
    """Yield the path to every value inside `value`, and that value."""
    if isinstance(value, dict | list):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield (*path, key), item
            yield from places(item, (*path, key))


def replaced(value: Any, path: Place, new: object) -> Any:
    copy = value.copy()
    if path[1:]:
        copy[path[0]] = replaced(value[path[0]], path[1:], new)
    elif new is REMOVED:
        del copy[path[0]]
    else:
        copy[path[0]] = new
    return copy
