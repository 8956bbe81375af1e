"""The desk's views as lines for a terminal. `show` makes each line safe to print."""

import re
import shutil
import sys
from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC, datetime
from typing import Final

from stayguard import Finding
from stayguard_adapters.ports import Reservation

from ..desk import views
from ..terminal import printable
from .settings import zone_named

_QUOTE: Final = "  | "
_NARROWEST: Final = 20
# Parts of emoji and of Persian words, which would show as faults.
_JOINERS: Final = re.compile("[\u200c\u200d]")
_CODES: Final = {
    "open": "open",
    "cancelled": "closed, as the booking is cancelled",
    "too_late": "closed, as the stay is over",
    "too_early": "closed until the check-in day of a confirmed booking",
    "unregistered": "closed until the guests are registered: stayguard stay {id} --registered",
    "held": "held until the turnover hour",
}
_STATES: Final = {
    "drafted": "NOT SENT.",
    "attempted": "ATTEMPTED: not yet seen in the thread. The next sync will look again.",
    "confirmed": "CONFIRMED: the reply is in the thread.",
    "unconfirmed": "UNCONFIRMED: the reply has not shown in the thread. It may still arrive, so "
    "read the live thread before you try again.",
    "failed": "FAILED: the channel refused the reply.",
}


def show(lines: Iterable[str]) -> None:
    for line in map(printable, lines):
        print(_wrapped(line) if sys.stdout.isatty() else line)


def _wrapped(line: str) -> str:
    """Left to itself, a terminal breaks words and starts a row of a quotation without its mark."""
    from rich.console import Console  # Slow to load, and only a terminal needs it.
    from rich.text import Text

    width = max(_NARROWEST, shutil.get_terminal_size().columns - 1)
    mark = _QUOTE if line.startswith(_QUOTE) else ""
    rows = Text(line.removeprefix(mark)).wrap(Console(), width - len(_QUOTE))
    return mark + f"\n{mark or '  '}".join(row.plain.rstrip() for row in rows)


def quoted(text: str) -> Iterator[str]:
    """Mark every line, so that a guest's words cannot pass for ours."""
    lines = _JOINERS.sub("", text).splitlines()
    return (_QUOTE + line for line in lines or ["(no text)"])


def _span_of_time(since: datetime, now: datetime) -> str:
    minutes = max(0, int((now - since).total_seconds() // 60))
    if minutes < 120:
        return f"{minutes} min"
    return f"{minutes // 60} h" if minutes < 48 * 60 else f"{minutes // (24 * 60)} days"


def inbox(rows: Sequence[views.InboxRow], now: datetime) -> Iterator[str]:
    if not rows:
        yield "The inbox is empty."
    for row in rows:
        marks = [each.upper() for each in (*row.escalations, *row.topics)]
        marks += ["arrives today"] * row.arrives_today + ["has a draft"] * bool(row.draft_id)
        if row.waiting_since:
            marks.append(f"waiting {_span_of_time(row.waiting_since, now)}")
        if row.reservation_id is None:
            marks.append("no booking: answer in the channel's own app")
        names = ", ".join(filter(None, (row.guest, row.listing)))
        yield f"{row.thread_id}  {names}" + (f"  [{'; '.join(marks)}]" if marks else "")
        yield from quoted(row.snippet)
        if row.problem:
            yield f"  Could not be read: {row.problem}"


def reservation(booking: Reservation) -> str:
    parts = (
        f"{booking.check_in} to {booking.check_out}",
        booking.status,
        booking.guests and f"{booking.guests} guest{'s' * (booking.guests != 1)}",
        booking.channel,
        f"listing {booking.listing_id}",
    )
    return (
        f"{booking.id}  {booking.guest or '(no name)'}: {', '.join(map(str, filter(None, parts)))}"
    )


def thread(view: views.ThreadView) -> Iterator[str]:
    zone = zone_named(view.time_zone) or UTC
    yield f"== {view.listing}, {reservation(view.reservation)}"
    yield f"Door codes: {_CODES[view.codes].format(id=view.reservation.id)}"
    if view.intent.kind:
        words = dict.fromkeys((view.intent.kind, *view.intent.topics))
        yield f"The guest's intent: {', '.join(words)}"
    for message in view.messages:
        is_real = 1 < message.sent_at.year < 9999  # Or the zone's offset would overflow.
        when = f"{message.sent_at.astimezone(zone):%a %d %b %H:%M}" if is_real else "at some time"
        yield f"{message.sender.title()}, {when}"
        yield from quoted(message.text or "(a photo or a file)")
    yield from sends(
        [each for each in view.sends if each.needs_person or each.state == "attempted"]
    )
    yield from findings("LOOK", view.escalations)
    yield from draft(view.draft) if view.draft else findings("BLOCKED", view.obstacles)


def draft(view: views.DraftView) -> Iterator[str]:
    yield f"Draft {view.id}, by the {view.author}" + ", approved and not sent" * view.approved
    yield from quoted(view.text)
    yield from findings("BLOCKED", view.blocks, view.text)
    yield from findings("CONFIRM", (*view.prices, *view.needs), view.text)
    yield from findings("WARNING", view.warnings, view.text)


def findings(label: str, found: Iterable[Finding], text: str = "") -> Iterator[str]:
    for each in found:
        words = text[each.start : each.end][:60] if each.start is not None else ""
        yield f"{label} {each.code}" + (f' "{words}"' if words else "") + f": {each.message}"


def sends(tries: Iterable[views.Send]) -> Iterator[str]:
    for send in tries:
        detail = f" ({send.detail})" if send.detail and send.state != "confirmed" else ""
        yield f"Send {send.number}, {send.attempted_at:%d %b %H:%M} UTC: {send.state}{detail}"
        yield from quoted(send.text)


def send_result(result: views.SendResult) -> Iterator[str]:
    yield from findings("REFUSED", result.refusals)
    since = f" Visible since {result.visible_at.isoformat()}." if result.visible_at else ""
    yield _STATES[result.state] + since + (f" ({result.detail})" if result.detail else "")


def lookup(found: views.Lookup) -> Iterator[str]:
    if found.thread:
        yield from thread(found.thread)
    else:
        yield from map(reservation, found.reservations) if found.reservations else ["None fits."]
    yield from (f"Another path reads: {reservation(each)}" for each in found.other_reads)


def summary(view: views.BookingSummary) -> Iterator[str]:
    yield f"{len(view.reservations)} stays from {view.start} to {view.end}"
    for each in view.reservations:
        arrives, leaves = each.id in view.arriving_today, each.id in view.leaving_today
        yield reservation(each) + "  [arrives today]" * arrives + "  [leaves today]" * leaves


def calendars(found: Iterable[views.Calendar]) -> Iterator[str]:
    for calendar in found:
        yield f"== {calendar.listing}"
        for span in calendar.spans:
            ids = " ".join(span.reservation_ids)
            yield f"{span.starts_on} to {span.ends_on}  {span.state} {ids}".rstrip()
        for flag in calendar.flags:
            yield f"FLAG {flag.code} on {flag.day} {' '.join(flag.reservation_ids)}".rstrip()
        yield from (f"PROBLEM {each}" for each in calendar.problems)


def duplicate(found: views.Duplicate) -> Iterator[str]:
    if found.last_at is None:
        yield "This text has not been sent to this thread."
    else:
        yield f"This text was last tried at {found.last_at.isoformat()}: {found.last_state}."


def status(view: views.Status) -> Iterator[str]:
    last = view.last_sync.isoformat(timespec="seconds") if view.last_sync else "never"
    yield f"Mode: {view.mode.replace('_', '-')}. Last sync: {last}."
    yield f"Waiting: {view.waiting}. Drafts: {view.drafts}."
    yield from (f"PROBLEM {each}" for each in view.problems)
    for each in view.escalations:
        place = f" in thread {each.thread_id}" if each.thread_id else ""
        yield f"LOOK {each.code}{place}: {each.message}"


def sync_report(report: views.SyncReport) -> Iterator[str]:
    yield from (f"PROBLEM {each}" for each in report.problems)
    counts = f"Threads read: {report.read}. New drafts: {report.drafted}."
    yield f"{counts} Waiting: {report.waiting}." + " Run `stayguard review`." * bool(report.waiting)
