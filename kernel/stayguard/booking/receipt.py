"""What was really booked, from the merchant's answer and not from the request."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Final, Literal, TypeAlias

from ._fields import as_record
from ._local import ZonesLike, as_zones
from ._statement import Departure, departures, statement, terms_of
from .links import link_lines
from .prose import block
from .purchase import Choice, ChoiceLike, Quote, QuoteLike
from .remedies import contact_lines, reference_lines

Difference: TypeAlias = Departure | Literal["amount_changed", "terms_changed"]

_UNKNOWN: Final = "It is not known whether this is booked. Look it up; do not book it again."
_NOT_BOOKED: Final = "The merchant shows no booking."
_SUBJECTS: Final[Mapping[Difference, str]] = {
    "offering_changed": "the offering differs",
    "window_dropped": "it names no dates or time",
    "window_changed": "the dates or time differ",
    "location_changed": "the location differs",
    "quantity_changed": "the quantity differs",
    "attendees_changed": "the attendees differ",
    "amount_changed": "the amounts differ",
    "terms_changed": "the terms differ",
}


@dataclass(frozen=True, slots=True)
class Receipt:
    """True only if the merchant says that it is booked. `redacted` only counts the attendees."""

    status: Literal["booked", "not_booked", "unknown"]
    differences: tuple[Difference, ...]
    text: str = field(repr=False)
    redacted: str = field(repr=False)

    def __bool__(self) -> bool:
        return self.status == "booked"


def show_receipt(
    choice: ChoiceLike,
    quote: QuoteLike | None,
    *,
    zones: ZonesLike = None,
    confirmed: QuoteLike | None = None,
) -> Receipt:
    """Tell the buyer the outcome. `quote` is the last answer; `confirmed` is the one agreed to."""
    wish, clocks = as_record(Choice, choice, "choice"), as_zones(zones)
    booking = None if quote is None else as_record(Quote, quote, "quote")
    agreed = None if confirmed is None else as_record(Quote, confirmed, "confirmed")
    if booking is None or booking.status == "in_progress":
        return Receipt("unknown", (), _UNKNOWN, _UNKNOWN)
    if booking.status != "completed":
        return Receipt("not_booked", (), _NOT_BOOKED, _NOT_BOOKED)
    differences: list[Difference] = [*departures(wish, booking)]
    if agreed and _amounts(agreed) != _amounts(booking):
        differences.append("amount_changed")
    if agreed and block(terms_of(wish, agreed) or "") != block(terms_of(wish, booking) or ""):
        differences.append("terms_changed")
    heading = "Booked."
    if differences:
        subjects = "; ".join(_SUBJECTS[each] for each in differences)
        heading = f"Booked, but not as you confirmed: {subjects}. Contact the merchant now."
    text, redacted = (
        "\n".join(
            [
                heading,
                *reference_lines(booking),
                *statement(wish, booking, clocks, is_redacted=is_redacted),
                *link_lines(booking.link),
                *contact_lines(booking),
            ]
        )
        for is_redacted in (False, True)
    )
    return Receipt("booked", tuple(differences), text, redacted)


def _amounts(quote: Quote) -> tuple[object, ...]:
    totals = [each.amount for each in quote.totals if each.type == "total"]
    return quote.currency, totals, quote.due_now, quote.due_later
