"""Reading JSON whose shape nobody has promised. `null` is the same as absent."""

from collections.abc import Mapping
from typing import Any, Final, TypeAlias

from .errors import Malformed

Json: TypeAlias = Mapping[str, Any]
_MAX_INTEGER: Final = 2**53 - 1


def at(value: Any, *keys: str) -> Any:
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value


def text(value: Any, *keys: str) -> str | None:
    found = at(value, *keys)
    if not isinstance(found, str) or not found:
        return None
    return found.encode("utf-8", "replace").decode()  # JSON can spell a lone surrogate.


def integer(value: Any, *keys: str) -> int | None:
    found = at(value, *keys)
    return found if type(found) is int and abs(found) <= _MAX_INTEGER else None


def objects(value: Any, *keys: str) -> list[Json]:
    found = at(value, *keys)
    return [each for each in found if isinstance(each, dict)] if isinstance(found, list) else []


def texts(value: Any, *keys: str) -> list[str]:
    found = at(value, *keys)
    return [word for each in found if (word := text(each))] if isinstance(found, list) else []


def all_objects(value: Any, *keys: str) -> list[Json]:
    """For lists of which no entry may be lost, such as totals and disclosures."""
    found = at(value, *keys)
    if found is not None and found != objects(found):
        raise Malformed(keys[-1])
    return objects(found)


def needed_text(value: Any, *keys: str) -> str:
    if (found := text(value, *keys)) is None:
        raise Malformed(".".join(keys))
    return found


def needed_integer(value: Any, *keys: str) -> int:
    if (found := integer(value, *keys)) is None:
        raise Malformed(".".join(keys))
    return found
