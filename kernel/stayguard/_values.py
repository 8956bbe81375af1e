"""Checks on arguments. `name` is the argument as the caller spells it; values are never shown."""

from collections.abc import Mapping, Sequence
from typing import Any, Final, TypeVar

from ._errors import StayguardError, invalid

MAX_TEXT_LENGTH: Final = 1_000_000

_Choice = TypeVar("_Choice", bound=str)


def as_text(value: object, name: str) -> str:
    if not isinstance(value, str):
        raise invalid(f"{name} must be a string")
    if len(value) > MAX_TEXT_LENGTH:
        raise StayguardError(
            "too_large", f"{name} has more than {MAX_TEXT_LENGTH:,} characters; shorten or split it"
        )
    return value


def as_list(value: object, name: str) -> Sequence[Any]:
    if not isinstance(value, list | tuple):
        raise invalid(f"{name} must be a list")
    return value


def as_texts(value: object, name: str) -> tuple[str, ...]:
    return tuple(as_text(item, f"each of {name}") for item in as_list(value, name))


def as_choice(value: object, name: str, choices: Sequence[_Choice]) -> _Choice:
    for choice in choices:
        if value == choice:
            return choice
    raise invalid(f"{name} must be one of: {', '.join(choices)}")


def as_object(value: object, name: str, required: Sequence[str] = ()) -> Mapping[str, Any]:
    if not isinstance(value, Mapping):
        keys = f" with {', '.join(required)}" if required else ""
        raise invalid(f"{name} must be an object{keys}")
    if missing := [key for key in required if value.get(key) is None]:
        raise invalid(f"{name} lacks {', '.join(missing)}")
    return value
