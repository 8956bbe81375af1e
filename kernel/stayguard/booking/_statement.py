"""A merchant's session, held against the buyer's choice and set out in lines."""

from collections.abc import Mapping, Sequence
from typing import Literal, TypeAlias

from ._local import Zones, place, when
from ._money import WARNINGS, Flag, money, price_flag, price_line
from .attendees import answered
from .cards import card_line
from .links import link_lines
from .prose import block, named, quoted, terms_lines
from .purchase import Choice, Quote
from .records import location_of
from .window import extent_of

Departure: TypeAlias = Literal[
    "offering_changed",
    "window_dropped",
    "window_changed",
    "location_changed",
    "quantity_changed",
    "attendees_changed",
]


def departures(choice: Choice, quote: Quote) -> list[Departure]:
    """List where the merchant's echo is not what was asked for."""
    offering, echo = choice.offering, quote.window
    wanted, given = (location_of(offering, each.location_id) for each in (choice, quote))
    is_unlisted = given is None and quote.location_id is not None and bool(offering.locations)
    faults: dict[Departure, bool] = {
        "offering_changed": quote.offering_id != offering.id,
        "window_dropped": echo is None,
        "window_changed": echo is not None and extent_of(echo) != extent_of(choice.window),
        "location_changed": given != wanted or is_unlisted,
        "quantity_changed": quote.quantity != choice.quantity,
        "attendees_changed": quote.attendees is not None
        and answered(quote.attendees) != answered(choice.attendees),
    }
    return [reason for reason, found in faults.items() if found]


def flags_of(choice: Choice, quote: Quote) -> tuple[Flag, ...]:
    totals = [each.amount for each in quote.totals if each.type == "total"]
    parts = [each.amount for each in quote.totals if each.type != "total"]
    subtotals = [each.amount for each in quote.totals if each.type == "subtotal"]
    found: set[Flag | None] = set()
    if len(totals) != 1 or (parts and sum(parts) != totals[0]):
        found.add("totals_mismatch")
    if totals and quote.due_now + quote.due_later != totals[0]:
        found.add("payment_mismatch")
    offering = choice.offering
    if (base := subtotals or totals) and quote.window and quote.currency == offering.currency:
        counts = {quote.quantity}
        if offering.per in {"person", "person_night"} and choice.attendees:
            counts.add(len(choice.attendees))
        found.add(price_flag(offering, quote.window, base[0], counts))
    return tuple(flag for flag in WARNINGS if flag in found)


def terms_of(choice: Choice, quote: Quote) -> str | None:
    return quote.terms if block(quote.terms or "") else choice.offering.terms


def statement(choice: Choice, quote: Quote, zones: Zones, *, is_redacted: bool) -> list[str]:
    """Set out what the merchant answered. Only names come from the choice, by the answer's ids."""
    offering = choice.offering
    is_same = quote.offering_id == offering.id
    location = location_of(offering, quote.location_id)
    where = "not stated" if quote.location_id is None else named(quote.location_id)
    people = answered(choice.attendees if quote.attendees is None else quote.attendees)
    lines = [
        f"Merchant: {quoted(choice.merchant)}",
        f"Offering: {named(offering.name if is_same else quote.offering_id)}",
        f"When: {when(quote.window, location, zones) if quote.window else 'not stated'}",
        f"Location: {place(location) if location else where}",
        f"Quantity: {quote.quantity}",
        f"Attendees: {len(people) or 'none named'}",
        *([] if is_redacted else _attendee_lines(people)),
        *([price_line(offering)] if is_same else []),
    ]
    for row in quote.totals:
        label = "Total" if row.type == "total" else f"- {named(row.label or row.type)}"
        lines.append(f"{label}: {money(row.amount, quote.currency)}")
    lines += [
        f"Due now: {money(quote.due_now, quote.currency)}",
        f"Due later: {money(quote.due_later, quote.currency)}",
        *(line for sentence in quote.schedule for line in block(sentence)),
        *(WARNINGS[flag] for flag in flags_of(choice, quote)),
        card_line(offering, quote),
        *terms_lines(terms_of(choice, quote)),
    ]
    for each in quote.disclosures:
        lines += ["Notice from the merchant:", *block(each.text)]
        lines += [*link_lines(each.link, "More"), *link_lines(each.image, "Image")]
    return lines


def _attendee_lines(people: Sequence[Mapping[str, str]]) -> list[str]:
    return [
        f"{number}. " + ", ".join(f"{named(key)}: {quoted(person[key])}" for key in sorted(person))
        for number, person in enumerate(people, 1)
        if person
    ]
