"""schema.org `LodgingReservation` data."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from html import unescape
from typing import Any, Final

from ..._errors import StayguardError
from ..._time import parse_day
from .details import Money

MAX_VALUES: Final = 100_000


@dataclass(frozen=True, slots=True)
class Reservation:
    name: str | None
    first: date | None
    last: date | None
    money: Money | None
    is_cancelled: bool


def read_markup(markup: Sequence[Any]) -> list[Reservation]:
    return list(dict.fromkeys(map(_reservation, _reservations(markup))))


def _reservations(markup: Sequence[Any]) -> Iterator[Mapping[Any, Any]]:
    waiting: list[object] = [markup]
    for _ in range(MAX_VALUES):
        if not waiting:
            return
        value = waiting.pop()
        if isinstance(value, list | tuple):
            waiting += reversed(value)
        elif isinstance(value, Mapping):
            kinds = value.get("@type")
            kinds = kinds if isinstance(kinds, list) else [kinds]
            if any(_text(kind).endswith("LodgingReservation") for kind in kinds):
                yield value
            else:
                waiting += reversed(list(value.values()))
    raise StayguardError("too_large", f"markup has {MAX_VALUES:,} values or more; split it")


def _one(value: object) -> object:
    return value[0] if isinstance(value, list) and len(value) == 1 else value


def _text(value: object) -> str:
    value = _one(value)
    if isinstance(value, Mapping):
        value = value.get("@value") or value.get("@id")
    return value[:1000].strip() if isinstance(value, str) else ""


def _day(data: Mapping[Any, Any], key: str) -> date | None:
    # The day as written is the hotel's own, whatever time and offset follow it.
    text = _text(data.get(f"{key}Date")) or _text(data.get(f"{key}Time"))
    return None if text[10:11].isdigit() else parse_day(text[:10])


def _money(data: Mapping[Any, Any]) -> Money | None:
    amount = data.get("totalPrice", data.get("price"))
    if isinstance(amount, Mapping):
        data, amount = amount, amount.get("price")
    if isinstance(amount, int | float) and 0 <= amount < 10**15:
        amount = str(amount)
    currency = _text(data.get("priceCurrency"))
    if re.fullmatch(r"[0-9]{1,15}(?:\.[0-9]{1,2})? [A-Z]{3}", f"{_text(amount)} {currency}"):
        return Decimal(_text(amount)), currency
    return None


def _reservation(data: Mapping[Any, Any]) -> Reservation:
    place = _one(data.get("reservationFor"))
    name = _text(place.get("name")) if isinstance(place, Mapping) else ""
    status = _text(data.get("reservationStatus")).lower()
    return Reservation(
        re.sub(r"[ \t\r\n]+", " ", unescape(name)) or None,
        _day(data, "checkin"),
        _day(data, "checkout"),
        _money(data),
        status.endswith(("cancelled", "canceled")),
    )
