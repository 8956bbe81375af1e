"""Checks on the members of booking records."""

import dataclasses
import re
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, Final, TypeAlias, TypeVar, get_args

from .._errors import invalid
from .._values import as_choice, as_list, as_object, as_text
from .window import DateRange, Slot, check_window

# Below 2**53, so that every language's JSON reader keeps it exact.
MAX_INTEGER: Final = 10**15

_Record = TypeVar("_Record")
Check: TypeAlias = Callable[[Any, str], object]


def settle(record: object, name: str, /, **checks: Check) -> None:
    """Put each member of a frozen record through its check."""
    for key, check in checks.items():
        object.__setattr__(record, key, check(getattr(record, key), f"{name}.{key}"))


def as_record(kind: type[_Record], value: object, name: str) -> _Record:
    """Take a record, or a mapping with its keys. Null is absent, and other keys are ignored."""
    if isinstance(value, kind):
        return value
    fields = dataclasses.fields(kind)  # type: ignore[arg-type]
    given = as_object(value, name, [f.name for f in fields if f.default is dataclasses.MISSING])
    return kind(**{f.name: given[f.name] for f in fields if given.get(f.name) is not None})


def as_records(kind: type[_Record], value: object, name: str) -> tuple[_Record, ...]:
    return tuple(as_record(kind, item, f"each of {name}") for item in as_list(value, name))


def optional(check: Check) -> Check:
    return lambda value, name: None if value is None else check(value, name)


def one_of(literal: object) -> Check:
    return partial(as_choice, choices=get_args(literal))


def as_integer(value: object, name: str, least: int = 0) -> int:
    if not isinstance(value, int) or isinstance(value, bool) or not least <= value <= MAX_INTEGER:
        raise invalid(f"{name} must be a whole number from {least:,} to {MAX_INTEGER:,}")
    return value


def as_count(value: object, name: str) -> int:
    return as_integer(value, name, 1)


def as_flag(value: object, name: str) -> bool:
    if not isinstance(value, bool):
        raise invalid(f"{name} must be true or false")
    return value


def as_currency(value: object, name: str) -> str:
    if not re.fullmatch("[A-Za-z]{3}", code := as_text(value, name)):
        raise invalid(f"{name} must be an ISO 4217 code, such as EUR")
    return code.upper()


def window_or_none(value: Any, _name: str = "") -> DateRange | Slot | None:
    return check_window(value, "dates").window or check_window(value, "slot").window


def as_window(value: object, name: str) -> DateRange | Slot:
    if (window := window_or_none(value)) is None:
        raise invalid(f"{name} must be a range of dates or a slot; check_window() says what is off")
    return window


def as_attendees(value: object, name: str) -> tuple[Mapping[str, str], ...]:
    return tuple(
        {
            as_text(key, f"a field of {name}"): as_text(answer, f"each answer in {name}")
            for key, answer in as_object(each, f"each of {name}").items()
            if answer is not None
        }
        for each in as_list(value, name)
    )


def maybe_text(value: object, name: str) -> str | None:
    return None if value is None else as_text(value, name)


def maybe_integer(value: object, name: str) -> int | None:
    return None if value is None else as_integer(value, name)
