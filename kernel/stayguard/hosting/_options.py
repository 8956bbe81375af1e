"""Checks on the options that `build_prompt` and `check_reply` share."""

import datetime as dt
import re

from .._errors import invalid


def as_flag(value: object, name: str) -> bool:
    if not isinstance(value, bool):
        raise invalid(f"{name} must be true or false")
    return value


def as_clock(value: object, name: str) -> str | None:
    """Give a time of day as HH:MM."""
    if value is None:
        return None
    if isinstance(value, dt.time):
        return f"{value.hour:02}:{value.minute:02}"
    pattern = "([01]?[0-9]|2[0-3]):([0-5][0-9])(?::[0-5][0-9])?"
    if not isinstance(value, str) or not (match := re.fullmatch(pattern, value)):
        raise invalid(f"{name} must be a time of day written HH:MM, such as 15:00")
    return f"{int(match[1]):02}:{match[2]}"
