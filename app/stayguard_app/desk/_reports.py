"""The verbs that look across threads: reservations and the desk's status."""

import unicodedata
from contextlib import suppress
from datetime import date, timedelta
from typing import Final

import stayguard
from stayguard import StayguardError
from stayguard_adapters.ports import AdapterError, Reservation

from ._advice import ADVICE, advice
from ._calendar import other_reads
from ._case import open_case, unsent_draft
from ._inbox import INBOX_SPAN, ordered
from ._office import Office
from ._reading import last_sync
from ._showing import escalation_codes, thread_view
from .views import BookingSummary, Decision, Escalation, Lookup, Status

_SEARCH_AHEAD: Final = timedelta(days=365)
_STAYS: Final = ("confirmed", "unknown")


def look_up(office: Office, query: str) -> Lookup:
    if not (query := query.strip()):
        raise StayguardError("invalid_input", "give a reservation's id or a guest's name")
    found = _by_id(office, query) or _by_guest(office, query)
    found = list(map(office.with_currency, found))
    if len(found) != 1:
        return Lookup(tuple(found))
    others = tuple(other_reads(office, found[0]))
    if found[0].thread_id is None:
        return Lookup(tuple(found), None, others)
    case = open_case(office, found[0].thread_id, live=True)
    return Lookup(tuple(found), thread_view(case, for_host=False), others)


def _by_id(office: Office, query: str) -> list[Reservation]:
    if " " in query or not any(map(str.isdigit, query)):
        return []
    try:
        return [office.channel.reservation(query)]
    except StayguardError as error:
        if error.code in {"not_found", "invalid_input"}:
            return []
        raise


def _by_guest(office: Office, query: str) -> list[Reservation]:
    today, wanted = office.today(None), _words(query)
    found = (
        each
        for each in office.channel.reservations(today - INBOX_SPAN, today + _SEARCH_AHEAD)
        if each.status != "blocked"
        if query.casefold() in {each.id.casefold(), (each.reference or "").casefold()}
        or (wanted and all(_starts_a_word(word, each.guest) for word in wanted))
    )
    return sorted(found, key=lambda each: (each.check_in, each.id))


def _words(name: str) -> list[str]:
    letters = unicodedata.normalize("NFKD", name.casefold())
    bare = (each for each in letters if not unicodedata.combining(each))
    return "".join(each if each.isalnum() else " " for each in bare).split()


def _starts_a_word(start: str, name: str) -> bool:
    return any(word.startswith(start) for word in _words(name))


def summarise(office: Office, start: date, end: date, listing_id: str | None) -> BookingSummary:
    found = office.channel.reservations(start, end, listing_id=listing_id)
    stays = [office.with_currency(each) for each in found if each.status in _STAYS]
    stays.sort(key=lambda each: (each.check_in, each.listing_id, each.id))
    return BookingSummary(
        start,
        end,
        tuple(stays),
        tuple(each.id for each in stays if each.check_in == office.today(each.listing_id)),
        tuple(each.id for each in stays if each.check_out == office.today(each.listing_id)),
    )


def status(office: Office) -> Status:
    channel = office.channel.status()
    escalations, waiting, drafts = [], 0, 0
    for entry, place in ordered(office):
        head = entry.known.head
        waiting += place.waiting
        drafts += unsent_draft(office, head.thread_id, entry.claims) is not None
        codes = escalation_codes(office, head.reservation_id or "", entry.claims)
        escalations += [Escalation(code, ADVICE[code], head.thread_id) for code in codes]
    if not channel.identity_alive:
        reasons = stayguard.escalations(identity="dead").reasons
        escalations += [Escalation(code, ADVICE[code]) for code in reasons]
    return Status(
        channel.mode, channel.problems, last_sync(office), waiting, drafts, tuple(escalations)
    )


def check_operation(office: Office, operation: str) -> Decision:
    verdict = stayguard.classify_operation(operation)
    if verdict.allowed:
        return Decision(True)
    code = "mutation" if verdict.tier == "mutate" else "unknown_operation"
    # The name is the caller's text, which may hold anything; only its kind is kept.
    office.ledger.record(office.entry("refused", detail=code))
    with suppress(AdapterError):
        hour = office.now().strftime("%Y-%m-%dT%H")
        office.alert(f"{code} {hour}", "A change was asked for and refused", ADVICE[code])
    return Decision(False, advice([code]))
