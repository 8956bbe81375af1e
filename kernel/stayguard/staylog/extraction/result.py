"""The allowlist: nothing of a document leaves but these fields."""

from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from typing import Literal, TypeAlias

Question: TypeAlias = Literal[
    "cancelled",
    "several_stays",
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


@dataclass(frozen=True, slots=True)
class ExtractedStay:
    """A field that is not certain is None. True when there is nothing to ask."""

    hotel_name: str | None = None
    check_in: date | None = None
    check_out: date | None = None
    booking_channel: str | None = None
    price_amount: Decimal | None = None
    price_currency: str | None = None
    points_used: int | None = None
    notes: str | None = None
    cancelled: bool = False
    questions: tuple[Question, ...] = ()

    def __bool__(self) -> bool:
        return not self.questions
