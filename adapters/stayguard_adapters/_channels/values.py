"""Fields whose type varies. Each reader gives None, or nothing, for what it cannot read."""

import hashlib
import re
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from decimal import Decimal
from typing import Any

from stayguard import StayguardError

from ..ports import AdapterError


def as_map(value: object) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def as_text(value: object) -> str:
    if type(value) in (int, Decimal):
        return str(value)
    # JSON can carry half a surrogate pair, which nothing downstream could store.
    return re.sub("[\ud800-\udfff]", "\ufffd", value) if isinstance(value, str) else ""


def as_number(value: object) -> Decimal | None:
    text = as_text(value).strip()
    return Decimal(text) if re.fullmatch(r"-?[0-9]{1,18}(\.[0-9]{1,30})?", text) else None


def as_float(value: object) -> float | None:
    number = as_number(value)
    return None if number is None else float(number)


def as_int(value: object) -> int | None:
    number = as_number(value)
    return int(number) if number is not None and number == int(number) else None


def as_id(value: object) -> str | None:
    number = as_int(value)
    return str(number) if number is not None and number > 0 else None


def as_flag(value: object) -> bool:
    return value is True or as_text(value).lower() in {"1", "true", "yes"}


def as_day(value: object) -> date | None:
    try:
        return date.fromisoformat(as_text(value)[:10])
    except ValueError:
        return None


def as_time(value: object) -> time | None:
    found = re.fullmatch(r"([01]?[0-9]|2[0-3]):([0-5][0-9])(:00)?", as_text(value).strip())
    return time(int(found[1]), int(found[2])) if found else None


def as_instant(value: object, zone: tzinfo, *, fold: int = 0) -> datetime | None:
    """`zone` is for a time that names none."""
    try:
        instant = datetime.fromisoformat(as_text(value).strip())
        return instant.replace(tzinfo=instant.tzinfo or zone, fold=fold).astimezone(UTC)
    except (ValueError, OverflowError):
        return None


def head_count(adults: object, children: object) -> int | None:
    return max(0, as_int(adults) or 0) + max(0, as_int(children) or 0) or None


def digest(*parts: object) -> str:
    return hashlib.sha256(ascii(parts).encode()).hexdigest()[:12]


def given_id(value: object, vendor: str, what: str) -> str:
    """Check a caller's id before it goes into an address."""
    if not re.fullmatch(r"[1-9][0-9]{0,17}", as_text(value)):
        raise AdapterError("not_found", f"{vendor} has no such {what}; its ids are numbers")
    return as_text(value)


def earlier(instant: datetime, by: timedelta) -> datetime:
    """Move a caller's instant back, in UTC, and no further than any vendor's records go."""
    if not isinstance(instant, datetime) or instant.utcoffset() is None:
        raise StayguardError("invalid_input", "got no datetime with a zone; give it a tzinfo")
    return max(instant, datetime(2000, 1, 2, tzinfo=UTC)).astimezone(UTC) - by


def shifted(day: date, days: int) -> str:
    """Write a bound for a query, within the years that a vendor takes."""
    return str(min(max(day, date(2000, 1, 2)), date(2999, 1, 1)) + timedelta(days))
