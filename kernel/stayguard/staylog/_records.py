"""Readers for the records of a batch, which come as dataclasses or as JSON."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import fields, is_dataclass
from decimal import Decimal
from functools import lru_cache
from typing import Any, TypeVar

from .._errors import invalid
from .._values import as_object
from ..text.folding import fold
from ._money import MAX_AMOUNT_LENGTH, _spell_decimal

_Value = TypeVar("_Value")


def fields_of(value: object, name: str, required: Sequence[str] = ()) -> Mapping[str, Any]:
    if is_dataclass(value) and not isinstance(value, type):
        value = {each.name: getattr(value, each.name) for each in fields(value)}
    return as_object(value, name, required)


def optional(
    read: Callable[[Any, str], _Value], record: Mapping[str, Any], key: str
) -> _Value | None:
    return None if record.get(key) is None else read(record[key], key)


def as_amount(value: object, name: str, max_length: int = MAX_AMOUNT_LENGTH) -> Decimal:
    if (written := _spell_decimal(value, max_length)) is None:
        raise invalid(f'{name} must be a string of up to {max_length} characters, such as "120.50"')
    return Decimal(written)


def as_currency(value: object, name: str) -> str:
    if not isinstance(value, str) or not re.fullmatch("[A-Z]{3}", value):
        raise invalid(f"{name} must be three capital letters, such as JPY")
    return value


def as_flag(value: object, name: str) -> bool:
    if not isinstance(value, bool):
        raise invalid(f"{name} must be true or false")
    return value


def as_count(value: object, name: str) -> int:
    if isinstance(value, bool) or not isinstance(value, int) or value < 0:
        raise invalid(f"{name} must be a whole number")
    return value


def name_key(name: str) -> str:
    """Keep what tells hotels apart: not case, accents, width, spaces or punctuation."""
    return _key_and_words(name)[0]


def are_alike(one: str, other: str) -> bool:
    """Tell whether one name lies within the other, as letters in a row or as words."""
    (key, words), (other_key, other_words) = _key_and_words(one), _key_and_words(other)
    return key in other_key or other_key in key or words <= other_words or other_words <= words


@lru_cache(maxsize=1024)  # Each name of a full batch may meet every other.
def _key_and_words(name: str) -> tuple[str, frozenset[str]]:
    words = "".join(each if each.isalnum() else " " for each in fold(name)).split()
    return "".join(words), frozenset(words)
