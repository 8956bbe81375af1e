"""What an import shows. These are dataclasses so that JSON and the MCP schemas follow from them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime
from decimal import Decimal
from typing import Any, Final, Literal

from stayguard import Candidate, CandidateReview, decode_link

from .wording import Words

_FALLBACK_KEYS: Final = (
    *("hotelName", "checkIn", "checkOut", "bookingChannel"),
    *("priceAmount", "priceCurrency", "pointsUsed", "notes"),
)


@dataclass(frozen=True, slots=True)
class Remark:
    code: str
    message: str


@dataclass(frozen=True, slots=True)
class Problem:
    """Something about an input, which is named by its position from 1."""

    input: int
    code: str
    message: str


@dataclass(frozen=True, slots=True)
class Price:
    """The price as the document has it. `yen` is what the link carries."""

    amount: str
    currency: str
    yen: str | None = None
    rate_date: date | None = None
    rate_source: Literal["ECB"] | None = None
    units_per_euro: str | None = None
    yen_per_euro: str | None = None
    left_out: Remark | None = None


@dataclass(frozen=True, slots=True)
class Row:
    number: int
    input: int | None
    status: Literal["dropped", "expired", "linked", "held", "ready"]
    hotel_name: str | None = field(repr=False)
    check_in: date | None = field(repr=False)
    check_out: date | None = field(repr=False)
    booking_channel: str | None
    price: Price | None
    points_used: int | None
    notes: str | None
    url: str | None = field(repr=False)
    expires_at: datetime | None
    # The document for the app's paste screen, where links do not open.
    fallback: dict[str, Any] | None = field(repr=False)
    old_link_expires_at: datetime | None
    questions: tuple[Remark, ...]
    duplicates: tuple[int, ...]

    def asks(self, code: str) -> bool:
        return any(question.code == code for question in self.questions)


@dataclass(frozen=True)  # The MCP SDK would take slots for default values.
class Report:
    stays: tuple[Row, ...]
    problems: tuple[Problem, ...]
    notices: tuple[Remark, ...]


def row_of(
    stay: Candidate, review: CandidateReview, position: int | None, now: datetime, words: Words
) -> Row:
    link = stay.link if review.status == "linked" else None
    old = stay.old_link_expires_at
    others = ", ".join(f"#{number}" for number in review.duplicates)
    return Row(
        number=stay.number,
        input=position,
        status=review.status,
        hotel_name=stay.hotel_name,
        check_in=stay.check_in,
        check_out=stay.check_out,
        booking_channel=stay.booking_channel,
        price=_price(stay, words),
        points_used=stay.points_used,
        notes=stay.notes,
        url=link.url if link else None,
        expires_at=link.expires_at if link else None,
        fallback=_fallback(link.url) if link else None,
        old_link_expires_at=old if old and now < old else None,
        questions=tuple(
            Remark(code, words("question", code, others=others)) for code in review.questions
        ),
        duplicates=review.duplicates,
    )


def notices_for(rows: Sequence[Row], now: datetime, words: Words) -> Iterator[Remark]:
    for row in rows:
        if row.old_link_expires_at:
            until = row.old_link_expires_at.astimezone(now.tzinfo).isoformat(" ", "minutes")
            message = words("notice", "discard_old", number=row.number, until=until)
            yield Remark("discard_old", message)
    linked = [row for row in rows if row.url]
    prices = [row.price for row in linked if row.price and row.price.yen]
    for code, applies in {
        "do_not_share": linked,
        "review_only": linked,
        "approximate": any(price.rate_date for price in prices),
        "assumes_yen": prices,
        "own_catalog": any(row.asks("unlisted_name") for row in rows),
    }.items():
        if applies:
            yield Remark(code, words("notice", code))


def _price(stay: Candidate, words: Words) -> Price | None:
    if stay.price_amount is None or stay.price_currency is None:
        return None
    amount, currency = f"{stay.price_amount:f}", stay.price_currency
    if not stay.link or (price := stay.link.price) is None:
        return Price(amount, currency)
    if price.reason:
        return Price(amount, currency, left_out=Remark(price.reason, words("money", price.reason)))
    return Price(
        amount,
        currency,
        yen=_spelled(price.yen),
        rate_date=price.rate_date,
        rate_source="ECB" if price.rate_date else None,
        units_per_euro=_spelled(price.units_per_euro),
        yen_per_euro=_spelled(price.yen_per_euro),
    )


def _spelled(number: Decimal | None) -> str | None:
    return None if number is None else f"{number:f}"


def _fallback(url: str) -> dict[str, Any]:
    envelope = decode_link(url)
    return {"version": envelope.version, "stay": {k: envelope.stay[k] for k in _FALLBACK_KEYS}}
