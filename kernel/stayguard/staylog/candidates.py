"""The records of a batch. See rules/update_batch.md."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date, datetime
from decimal import Decimal
from functools import partial
from typing import Any, Final, Literal, TypeAlias, get_args

from .._errors import StayguardError, invalid
from .._time import as_day, as_instant
from .._values import as_choice, as_list, as_text
from ._money import MAX_RATE_LENGTH
from ._names import MAX_NAME_LENGTH
from ._records import as_amount, as_count, as_currency, as_flag, fields_of, optional
from .conversion import Conversion, RateQuery, Reason

__all__ = ["Batch", "Candidate", "IssuedLink"]

VERSION: Final = 1
MAX_CANDIDATES: Final = 1000

# Why a required field is null, in the order in which it is asked about.
Doubt: TypeAlias = Literal[
    "missing_hotel_name",
    "ambiguous_hotel_name",
    "unsafe_hotel_name",
    "missing_check_in",
    "missing_check_out",
    "missing_year",
    "ambiguous_dates",
    "conflicting_dates",
    "invalid_dates",
]
DOUBTS: Final[tuple[Doubt, ...]] = get_args(Doubt)
NAME_DOUBTS: Final = DOUBTS[:3]
DATE_DOUBTS: Final = DOUBTS[3:]


@dataclass(frozen=True, slots=True)
class IssuedLink:
    url: str = field(repr=False)
    expires_at: datetime
    price: Conversion | None = None


@dataclass(frozen=True, slots=True)
class Candidate:
    number: int
    hotel_name: str | None = field(default=None, repr=False)
    check_in: date | None = field(default=None, repr=False)
    check_out: date | None = field(default=None, repr=False)
    booking_channel: str | None = None
    price_amount: Decimal | None = None
    price_currency: str | None = None
    points_used: int | None = None
    notes: str | None = None
    doubts: tuple[Doubt, ...] = ()
    name_accepted: bool = False
    distinct_from: tuple[int, ...] = ()
    dropped: bool = False
    link: IssuedLink | None = None
    # When the newest link that was replaced or dropped stops working.
    old_link_expires_at: datetime | None = None


@dataclass(frozen=True, slots=True)
class Batch:
    version: int = VERSION
    candidates: tuple[Candidate, ...] = ()


BatchLike: TypeAlias = Batch | Mapping[str, Any] | None


def as_batch(value: object) -> Batch:
    if value is None:
        return Batch()
    batch = fields_of(value, "batch", ("version",))
    if as_count(batch["version"], "the batch's version") != VERSION:
        raise StayguardError(
            "unsupported_version", f"only batches of version {VERSION} can be read; upgrade"
        )
    listed = as_list(batch.get("candidates"), "candidates")
    check_size(len(listed))
    return Batch(VERSION, tuple(_candidate(each, at) for at, each in enumerate(listed, 1)))


def check_size(count: int) -> None:
    if count > MAX_CANDIDATES:
        raise StayguardError(
            "too_large", f"a batch holds {MAX_CANDIDATES:,} stays; finish it and start a new one"
        )


def stay_fields(stay: Mapping[str, Any]) -> dict[str, Any]:
    """Read the eight fields that may leave a document, by their types alone."""
    if (stay.get("price_amount") is None) != (stay.get("price_currency") is None):
        raise invalid("give both price_amount and price_currency, or neither")
    return {
        "hotel_name": optional(_as_name, stay, "hotel_name"),
        "check_in": optional(as_day, stay, "check_in"),
        "check_out": optional(as_day, stay, "check_out"),
        "booking_channel": optional(as_text, stay, "booking_channel"),
        "price_amount": optional(as_amount, stay, "price_amount"),
        "price_currency": optional(as_currency, stay, "price_currency"),
        "points_used": optional(as_count, stay, "points_used"),
        "notes": optional(as_text, stay, "notes"),
    }


def doubts_about(stay: Mapping[str, Any], given: object) -> tuple[Doubt, ...]:
    """Keep the codes that explain a null field, and give each null field a code."""
    codes = [] if given is None else list(as_list(given, "questions"))
    doubts: list[Doubt] = []
    if stay["hotel_name"] is None:
        doubts += [each for each in NAME_DOUBTS[1:] if each in codes] or ["missing_hotel_name"]
    missing = [
        code for code, key in zip(DATE_DOUBTS, ("check_in", "check_out")) if stay[key] is None
    ]
    if missing:
        doubts += [each for each in DATE_DOUBTS[2:] if each in codes] or missing
    return tuple(doubts)


def _as_name(value: object, name: str) -> str:
    # NFC can make a name three times as long as it was typed.
    if len(text := as_text(value, name)) > 3 * MAX_NAME_LENGTH:
        raise invalid(f"{name} must have at most {MAX_NAME_LENGTH} characters")
    return text


def _candidate(value: object, number: int) -> Candidate:
    record = fields_of(value, "each candidate", ("number",))
    if as_count(record["number"], "number") != number:
        raise invalid("candidates must be numbered 1, 2, 3 in order; pass the batch on unchanged")
    stay = stay_fields(record)
    others = optional(as_list, record, "distinct_from") or ()
    return Candidate(
        number,
        **stay,
        doubts=doubts_about(stay, record.get("doubts")),
        name_accepted=bool(optional(as_flag, record, "name_accepted")),
        distinct_from=tuple(as_count(each, "each of distinct_from") for each in others),
        dropped=bool(optional(as_flag, record, "dropped")),
        link=optional(_link, record, "link"),
        old_link_expires_at=optional(as_instant, record, "old_link_expires_at"),
    )


def _link(value: object, name: str) -> IssuedLink:
    link = fields_of(value, name, ("url", "expires_at"))
    return IssuedLink(
        as_text(link["url"], "url"),
        as_instant(link["expires_at"], "expires_at"),
        optional(_conversion, link, "price"),
    )


def _conversion(value: object, name: str) -> Conversion:
    price = fields_of(value, name)
    as_rate = partial(as_amount, max_length=MAX_RATE_LENGTH)
    return Conversion(
        optional(as_amount, price, "yen"),
        optional(partial(as_choice, choices=get_args(Reason)), price, "reason"),
        optional(as_query, price, "query"),
        optional(as_day, price, "rate_date"),
        optional(as_rate, price, "units_per_euro"),
        optional(as_rate, price, "yen_per_euro"),
    )


def as_query(value: object, name: str) -> RateQuery:
    query = fields_of(value, name, ("currency", "start", "end"))
    currency = as_currency(query["currency"], "currency")
    return RateQuery(currency, as_day(query["start"], "start"), as_day(query["end"], "end"))
