"""Which stays of a batch are ready, and their links. See rules/review_batch.md, link_batch.md."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime
from typing import Any, Literal, TypeAlias

from .._errors import StayguardError, invalid
from .._time import as_day, as_instant
from .._values import as_list, as_texts
from ._fields import read_dates
from ._records import are_alike, as_currency, fields_of, optional
from .candidates import Batch, BatchLike, Candidate, Doubt, IssuedLink, as_batch, as_query
from .conversion import Conversion, RateQuery, Rates, convert_price
from .link import _Uuid, decode_link, encode_stay

__all__ = ["CandidateReview", "link_batch", "review_batch"]

Status: TypeAlias = Literal["dropped", "expired", "linked", "held", "ready"]
Question: TypeAlias = Doubt | Literal["date_out_of_range", "likely_duplicate", "unlisted_name"]


@dataclass(frozen=True, slots=True)
class CandidateReview:
    number: int
    status: Status
    questions: tuple[Question, ...] = ()
    duplicates: tuple[int, ...] = ()
    query: RateQuery | None = None

    def __bool__(self) -> bool:
        return self.status in {"ready", "linked"}


def review_batch(
    batch: BatchLike,
    catalog: Collection[str],
    now: datetime | str,
    today: date | str,
    *,
    app_currency: str = "JPY",
) -> tuple[CandidateReview, ...]:
    """Give each candidate's status, all that must be asked about it, and the rates it needs."""
    candidates, names = as_batch(batch).candidates, _as_catalog(catalog)
    now, today = as_instant(now, "now"), as_day(today, "today")
    as_currency(app_currency, "app_currency")
    return tuple(_review(each, candidates, names, now, today, app_currency) for each in candidates)


def link_batch(
    batch: BatchLike,
    catalog: Collection[str],
    now: datetime | str,
    today: date | str,
    import_ids: Sequence[str | _Uuid],
    *,
    lookups: Sequence[Mapping[str, Any]] | None = None,
    app_currency: str = "JPY",
) -> Batch:
    """Link every ready candidate. A lookup is a review's `query` with the `rates` found for it."""
    read, names = as_batch(batch), _as_catalog(catalog)
    reviews = review_batch(read, names, now, today, app_currency=app_currency)
    ids = list(as_list(import_ids, "import_ids"))
    if len(ids) < sum(review.status == "ready" for review in reviews):
        raise invalid("import_ids must hold a new id for each ready stay")
    rates = dict(_as_lookups(lookups))
    unused, used = iter(ids), set()
    candidates = []
    for each, review in zip(read.candidates, reviews, strict=True):
        # Or a later correction would hang on a catalog that may then not be at hand.
        each = replace(each, name_accepted=_is_accepted(each, names))
        if review.status == "ready":
            found = rates.get(review.query) if review.query else None
            price = _price(each, as_day(today, "today"), found, app_currency)
            url = encode_stay(_format_stay(each, price), ["-"], now, today, next(unused)).url
            if (envelope := decode_link(url)).import_id in used:
                raise invalid("import_ids must all differ")
            used.add(envelope.import_id)
            each = replace(each, link=IssuedLink(url, envelope.expires_at, price))
        candidates.append(each)
    return Batch(read.version, tuple(candidates))


def twins_of(candidate: Candidate, candidates: Sequence[Candidate]) -> tuple[int, ...]:
    """List the others that share a night with it under a name that is alike."""
    name, first, last = candidate.hotel_name, candidate.check_in, candidate.check_out
    if not (name and first and last):
        return ()
    return tuple(
        other.number
        for other in candidates
        if other.hotel_name and other.check_in and other.check_out
        if other.check_in < last and first < other.check_out
        if other.number != candidate.number and not other.dropped
        if name == other.hotel_name or are_alike(name, other.hotel_name)
    )


def _review(
    candidate: Candidate,
    candidates: Sequence[Candidate],
    catalog: frozenset[str],
    now: datetime,
    today: date,
    app_currency: str,
) -> CandidateReview:
    number = candidate.number
    if candidate.dropped:
        return CandidateReview(number, "dropped")
    if candidate.link:
        return CandidateReview(number, "linked" if now < candidate.link.expires_at else "expired")
    questions: list[Question] = [*candidate.doubts, *_date_questions(candidate, today)]
    settled = set(candidate.distinct_from)
    if twins := tuple(each for each in twins_of(candidate, candidates) if each not in settled):
        questions.append("likely_duplicate")
    if candidate.hotel_name is not None and not _is_accepted(candidate, catalog):
        questions.append("unlisted_name")
    if questions:
        return CandidateReview(number, "held", tuple(questions), twins)
    price = _price(candidate, today, None, app_currency)
    return CandidateReview(number, "ready", query=None if price is None else price.query)


def _date_questions(candidate: Candidate, today: date) -> Iterator[Question]:
    if candidate.check_in and candidate.check_out:
        try:
            read_dates(candidate.check_in, candidate.check_out, today)
        except StayguardError as error:
            yield "date_out_of_range" if error.code == "date_out_of_range" else "invalid_dates"


def _is_accepted(candidate: Candidate, catalog: frozenset[str]) -> bool:
    return candidate.name_accepted or candidate.hotel_name in catalog


def _price(
    candidate: Candidate, today: date, rates: Rates | None, app_currency: str
) -> Conversion | None:
    amount, currency, day = candidate.price_amount, candidate.price_currency, candidate.check_in
    if amount is None or currency is None or day is None:
        return None
    return convert_price(amount, currency, day, today, rates=rates, app_currency=app_currency)


def _format_stay(candidate: Candidate, price: Conversion | None) -> dict[str, object]:
    return {
        "hotelName": candidate.hotel_name,
        "unlistedHotelNameConfirmed": True,
        "checkIn": candidate.check_in,
        "checkOut": candidate.check_out,
        "bookingChannel": candidate.booking_channel,
        "priceAmount": price.yen if price else None,
        "priceCurrency": "JPY" if price else None,
        "pointsUsed": candidate.points_used,
        "notes": candidate.notes,
    }


def _as_catalog(value: object) -> frozenset[str]:
    names = tuple(value) if isinstance(value, set | frozenset) else value
    return frozenset(as_texts(names, "catalog"))


def _as_lookups(value: object) -> Iterator[tuple[RateQuery, Rates | None]]:
    for each in () if value is None else as_list(value, "lookups"):
        lookup = fields_of(each, "each of lookups", ("query",))
        yield as_query(lookup["query"], "query"), optional(as_list, lookup, "rates")
