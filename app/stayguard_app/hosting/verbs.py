"""The desk's verbs as commands."""

import getpass
import sys
from argparse import Namespace
from collections.abc import Iterable

from ..desk import Desk
from ..desk.views import as_json
from ..files import bad_input, read_text
from ..terminal import BLOCKED, PASS, print_json
from . import printing
from .keys import store_key
from .wiring import folder_of, open_desk


def _finish(options: Namespace, result: object, lines: Iterable[str], *, ok: bool = True) -> int:
    if options.json:
        print_json(as_json(result))
    else:
        printing.show(lines)
    return PASS if ok else BLOCKED


def _desk(options: Namespace) -> Desk:
    return open_desk(folder_of(options))


def _given_text(text: str) -> str:
    return read_text(text, "the text") if text == "-" else text


def check_inbox(options: Namespace) -> int:
    with _desk(options) as desk:
        rows = desk.check_inbox(limit=options.limit)
        return _finish(options, rows, printing.inbox(rows, desk.now()))


def read_thread(options: Namespace) -> int:
    with _desk(options) as desk:
        view = desk.read_thread(options.thread)
    return _finish(options, view, printing.thread(view))


def lookup_reservation(options: Namespace) -> int:
    with _desk(options) as desk:
        found = desk.lookup_reservation(" ".join(options.query))
    return _finish(options, found, printing.lookup(found), ok=bool(found.reservations))


def booking_summary(options: Namespace) -> int:
    with _desk(options) as desk:
        view = desk.booking_summary(days=options.days, listing_id=options.listing)
    return _finish(options, view, printing.summary(view))


def inspect_calendar(options: Namespace) -> int:
    with _desk(options) as desk:
        found = desk.inspect_calendar(
            listing_id=options.listing, start=options.start, days=options.days
        )
    return _finish(options, found, printing.calendars(found))


def verify_sent(options: Namespace) -> int:
    with _desk(options) as desk:
        tries = desk.verify_sent(options.thread)
    lines = printing.sends(tries) if tries else ["Nothing was sent to this thread from here."]
    return _finish(options, tries, lines, ok=bool(tries) and tries[-1].state == "confirmed")


def draft_reply(options: Namespace) -> int:
    text = None if options.text is None else _given_text(options.text)
    with _desk(options) as desk:
        view = desk.draft_reply(options.thread, intent=options.intent, text=text)
    lines = printing.draft(view.draft) if view.draft else printing.thread(view)
    return _finish(options, view, lines, ok=view.draft is not None and not view.draft.blocks)


def send_reply(options: Namespace) -> int:
    with _desk(options) as desk:
        result = desk.send_reply(options.draft)
    return _finish(options, result, printing.send_result(result), ok=result.state == "confirmed")


def report_status(options: Namespace) -> int:
    with _desk(options) as desk:
        view = desk.report_status()
    is_well = view.mode != "unavailable" and not view.escalations
    return _finish(options, view, printing.status(view), ok=is_well)


def dedupe_check(options: Namespace) -> int:
    with _desk(options) as desk:
        found = desk.dedupe_check(options.thread, _given_text(options.text))
    return _finish(options, found, printing.duplicate(found), ok=not found.already_sent)


def audit(options: Namespace) -> int:
    with _desk(options) as desk:
        entries = list(desk.audit_trail(thread_id=options.thread, limit=options.limit))
    lines = (
        f"{each.at.isoformat(timespec='seconds')}  {each.thread_id or '-'}  {each.event}  "
        f"{each.detail}".rstrip()
        for each in entries
    )
    return _finish(options, entries, lines)


def stay(options: Namespace) -> int:
    if options.no_code and options.code:
        raise bad_input("give --code or --no-code, not both")
    codes = [] if options.no_code else options.code
    if codes is None and options.registered is None:
        raise bad_input("say what to note: --registered, --no-registered, --code or --no-code")
    if codes:
        codes = [_secret("Door code") if each == "-" else each for each in codes]
        if not all(map(str.strip, codes)):
            raise bad_input("a door code is empty; to remove the codes, use --no-code")
    with _desk(options) as desk:
        desk.note_stay(options.reservation, registered=options.registered, codes=codes)
    noted = {"registered": options.registered, "codes": None if codes is None else len(codes)}
    return _finish(options, {"reservation_id": options.reservation, **noted}, ["Noted."])


def key(options: Namespace) -> int:
    value = _secret(f"{options.name} (nothing removes it)")
    store_key(options.name, value)
    result = {"name": options.name, "stored": bool(value)}
    return _finish(options, result, ["Stored in the keyring." if value else "Removed."])


def _secret(prompt: str) -> str:
    """Read what must not stand in a shell's history."""
    if sys.stdin is not None and sys.stdin.isatty():
        try:
            return getpass.getpass(f"{prompt}: ").strip()
        except EOFError:
            raise KeyboardInterrupt from None
    return read_text("-", "the value").strip()
