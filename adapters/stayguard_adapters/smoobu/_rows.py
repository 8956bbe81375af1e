"""Smoobu's rows as the ports' records."""

import re
from collections.abc import Collection
from datetime import datetime, timedelta, tzinfo
from typing import Any, Final

from stayguard import Message

from .._channels import text as texts
from .._channels.rows import Problems, Row, in_order
from .._channels.values import (
    as_day,
    as_flag,
    as_id,
    as_instant,
    as_int,
    as_map,
    as_number,
    as_text,
    digest,
    head_count,
)
from ..ports import BookingStatus, Reservation, ThreadHead

# Starts the id of a thread that has no booking.
INQUIRY: Final = "inquiry-"
_GUEST: Final = 1
_HOST: Final = 2
_ECHO_WITHIN: Final = timedelta(minutes=2)
_STATUSES: Final[dict[str, BookingStatus]] = {
    "reservation": "confirmed",
    "modification of booking": "confirmed",
    "cancellation": "cancelled",
}
_KINDS: Final = {74: "airbnb", 14: "booking", 70: "direct", 1: "ical"}
# For an answer without `channel_id`, and for kinds whose number is not known. The first fit wins.
_NAMES: Final = {
    r"\bical\b": "ical",
    "airbnb": "airbnb",
    r"booking\.com": "booking",
    "vrbo|homeaway|fewo-direkt|abritel": "vrbo",
    "expedia": "expedia",
    "direct|direkt|homepage|website": "direct",
}


def reservation(row: dict[str, Any]) -> Reservation | None:
    id, listing_id = as_id(row.get("id")), as_id(as_map(row.get("apartment")).get("id"))
    check_in, check_out = as_day(row.get("arrival")), as_day(row.get("departure"))
    if not (id and listing_id and check_in and check_out and check_in <= check_out):
        return None
    channel = as_map(row.get("channel"))
    kind, name = as_int(channel.get("channel_id")) or 0, as_text(channel.get("name")).lower()
    by_name = next((each for words, each in _NAMES.items() if re.search(words, name)), "other")
    status = _STATUSES.get(as_text(row.get("type")).strip().lower(), "unknown")
    if status != "cancelled" and (as_flag(row.get("is-blocked-booking")) or kind == 11):
        status = "blocked"
    names = f"{as_text(row.get('firstname'))} {as_text(row.get('lastname'))}"
    return Reservation(
        id,
        listing_id,
        check_in,
        check_out,
        status,
        guest=as_text(row.get("guest-name")).strip() or names.strip(),
        guests=head_count(row.get("adults"), row.get("children")),
        price=as_number(row.get("price")),
        channel=_KINDS.get(kind, by_name),
        reference=as_text(row.get("reference-id")) or None,
        thread_id=id,
    )


def head(row: object, zone: tzinfo, now: datetime, problems: Problems) -> ThreadHead | None:
    booking, latest, apartment = (
        as_map(as_map(row).get(key)) for key in ("booking", "latest_message", "apartment")
    )
    id, message_id = as_id(booking.get("id")), as_id(latest.get("id"))
    if not id and not latest:
        problems.add("a row of the inbox cannot be read")
        return None
    body = latest.get("text_content"), latest.get("html_content")
    # Airbnb lets a guest edit a message, which keeps its id.
    version = f"{message_id}-{digest(as_text(latest.get('created_at')), *map(as_text, body))}"
    last_at = as_instant(latest.get("created_at"), zone)
    if last_at is None:
        problems.add(f"the inbox row of booking {id or '(none)'} has no readable time")
    # The row names no sender, so under a booking its text could be a private note.
    is_open = booking.get("id") is None and not _is_note(latest)
    return ThreadHead(
        id or f"{INQUIRY}{message_id or version}",
        version,
        last_at or now,
        reservation_id=id,
        listing_id=as_id(apartment.get("id")),
        guest=as_text(booking.get("guest_name")),
        snippet=_body(*body) if is_open else "",
    )


def message_id(row: object) -> str:
    fields = [as_text(as_map(row).get(key)) for key in ("createdAt", "type", "message")]
    return as_id(as_map(row).get("id")) or f"row-{digest(*fields)}"


def incoming_ids(rows: list[Any]) -> frozenset[str]:
    """Give the rows that claim to be the guest's."""
    return frozenset(
        message_id(row)
        for row in map(as_map, rows)
        if as_int(row.get("type")) == _GUEST and not _is_note(row)
    )


def messages(
    booking_id: str, rows: list[Any], from_guest: Collection[str], zone: tzinfo, problems: Problems
) -> tuple[Message, ...]:
    """Only the incoming rows whose ids are in `from_guest` keep their text."""
    read: list[Row] = []
    rank = 0
    for row in map(as_map, rows):
        id, kind = message_id(row), as_int(row.get("type"))
        rank = as_int(row.get("id")) or rank
        where = f"message {id} of booking {booking_id}"
        if _is_note(row):
            continue
        if kind not in {_GUEST, _HOST, None}:
            problems.add(f"{where} is of an unknown type, and was left out")
            continue
        markup = row.get("htmlMessage") or row.get("messageHtml")
        text = _body(row.get("message"), markup)
        if kind != _HOST and id not in from_guest:
            problems.add(f"{where} may be a private note, and is shown without its text")
            text = ""
        previous = read[-1] if read else None
        sent_at = _sent_at(row.get("createdAt") or row.get("created_at"), zone, previous)
        if sent_at is None:
            problems.add(f"{where} has no readable time")
        this = Row(id, rank, kind == _HOST, text if kind == _HOST else _unquoted(text), sent_at)
        if markup or not _is_echo(this, previous):
            read.append(this)
    return in_order(read)


def _is_note(row: dict[str, Any]) -> bool:
    return as_flag(row.get("internal")) or as_flag(row.get("isInternal"))


def _body(text: object, markup: object) -> str:
    body, markup = as_text(text), as_text(markup)
    if not body.strip():
        return texts.from_html(markup)
    if markup and not texts.has_markup(body):
        # Smoobu cut this text out of the HTML, and left its indentation.
        return texts.unindented(texts.decoded(body))
    return texts.plain(body)


def _sent_at(value: object, zone: tzinfo, previous: Row | None) -> datetime | None:
    """When clocks go back, an hour comes twice: the order of the rows tells which is meant."""
    first = as_instant(value, zone)
    if first and previous and previous.sent_at and first < previous.sent_at:
        return as_instant(value, zone, fold=1)
    return first


def _unquoted(text: str) -> str:
    """Cut the quoted history from the end of an e-mail, with the line that introduces it."""
    lines = text.split("\n")
    while lines and (lines[-1].startswith(">") or not lines[-1].strip()):
        lines.pop()
    is_history = (
        len(lines) <= text.count("\n") and lines and re.search(r"[0-9@].*: *$", lines[-1][-300:])
    )
    return ("\n".join(lines[:-1]).strip() if is_history else "") or text


def _is_echo(row: Row, previous: Row | None) -> bool:
    """A guest's text can come back as the host's, which would make the guest look answered."""
    if not (previous and row.from_host and not previous.from_host and row.text == previous.text):
        return False
    return bool(
        row.sent_at and previous.sent_at and abs(row.sent_at - previous.sent_at) <= _ECHO_WITHIN
    )
