"""Checks on the counts and prices that the desk's rules take."""

import re
from decimal import Decimal
from fractions import Fraction
from typing import Final

from .._errors import invalid

MAX_COUNT: Final = 1_000_000_000
_MAX_DIGITS: Final = 30
_DIGITS: Final = f"[0-9]{{1,{_MAX_DIGITS}}}"


def as_count(value: object, name: str, least: int = 0, most: int = MAX_COUNT) -> int:
    if type(value) is not int or not least <= value <= most:
        raise invalid(f"{name} must be a whole number from {least} to {most:,}")
    return value


def as_price(value: object, name: str) -> Fraction:
    """Give an exact number, which no decimal context can round."""
    if type(value) is int:
        value = Decimal(value)
    # Written out in full, 1E+999999999 would fill the memory.
    if isinstance(value, Decimal) and abs(value.adjusted()) <= _MAX_DIGITS:
        value = format(value, "f")
    if not isinstance(value, str) or not re.fullmatch(rf"-?{_DIGITS}(?:\.{_DIGITS})?", value):
        raise invalid(f'{name} must be a decimal string such as "120.50", or a whole number')
    return Fraction(value)
