"""The stored threads in the order in which a host should take them."""

from collections.abc import Iterator, Sequence
from datetime import timedelta
from typing import Any, Final

from attrs import frozen

import stayguard
from stayguard import House, Message, Stay, StayguardError
from stayguard_adapters.ledger import Claim, KnownThread

from ._case import last_from_guest, unsent_draft
from ._claims import doubled, needing_person
from ._office import Office
from ._showing import escalation_codes, hide_codes
from .views import InboxRow

# A thread that has been quiet for longer leaves the inbox, unless a send in it is unsettled.
INBOX_SPAN: Final = timedelta(days=30)
_SNIPPET_LENGTH: Final = 140


@frozen
class Entry:
    known: KnownThread
    claims: Sequence[Claim]
    stay: Stay | None
    messages: Sequence[Message]

    @property
    def listing_id(self) -> str | None:
        thread = self.known.thread
        return thread.reservation.listing_id if thread else self.known.head.listing_id


def known_threads(office: Office) -> Iterator[KnownThread]:
    recent = office.ledger.thread_ids(office.now() - INBOX_SPAN)
    unfinished = (claim.thread_id for claim in office.ledger.unfinished_claims())
    return filter(None, map(office.ledger.thread, dict.fromkeys([*recent, *unfinished])))


def ordered(office: Office) -> list[tuple[Entry, "stayguard.InboxRow"]]:
    entries = {known.head.thread_id: _entry(office, known) for known in known_threads(office)}
    places = stayguard.order_inbox([_as_input(office, entry) for entry in entries.values()])
    return [(entries[place.id], place) for place in places]


def _entry(office: Office, known: KnownThread) -> Entry:
    head, thread = known.head, known.thread
    claims = office.ledger.claims(head.thread_id)
    if thread:
        return Entry(known, claims, office.stay(thread.reservation), thread.messages)
    # Who wrote is not known, so it counts as a guest who waits.
    return Entry(known, claims, None, [Message(head.version, "guest", head.snippet, head.last_at)])


def _as_input(office: Office, entry: Entry) -> dict[str, Any]:
    thread_id = entry.known.head.thread_id
    covered = {claim.answers for claim in entry.claims if claim.state == "confirmed"}
    covered.add(office.ledger.mark(f"dismissed {thread_id}") or "")
    answered = (each.id for each in reversed(entry.messages) if each.id in covered)
    return {
        "id": thread_id,
        "messages": entry.messages,
        "stay": entry.stay,
        "today": office.today(entry.listing_id),
        "unsettled": bool(needing_person(entry.claims) or doubled(entry.claims)),
        "answered": next(answered, None),
    }


def inbox_row(office: Office, entry: Entry, place: "stayguard.InboxRow") -> InboxRow:
    head, thread = entry.known.head, entry.known.thread
    draft = unsent_draft(office, head.thread_id, entry.claims)
    shown = [*needing_person(entry.claims)[-1:], *entry.claims[-1:]]
    return InboxRow(
        thread_id=head.thread_id,
        reservation_id=head.reservation_id,
        listing=office.listing_name(entry.listing_id),
        guest=thread.reservation.guest if thread else head.guest,
        snippet=_snippet(office, entry),
        last_at=head.last_at,
        group=place.group,
        waiting=place.waiting,
        waiting_since=place.waiting_since,
        topics=tuple(place.topics),
        arrives_today=place.arrives_today,
        draft_id=draft.id if draft else None,
        send_state=shown[0].state if shown else None,
        escalations=tuple(escalation_codes(office, head.reservation_id or "", entry.claims)),
        problem=entry.known.problem,
    )


def _snippet(office: Office, entry: Entry) -> str:
    """Quote the guest's last words. A list never shows a code, open or not."""
    thread = entry.known.thread
    message = last_from_guest(thread) if thread else entry.messages[0]
    if message is None:
        return ""
    # With no listing, any of the houses may be meant.
    home = office.homes.get(entry.listing_id or "")
    homes = [home] if home else [] if entry.listing_id else list(office.homes.values())
    text = message.text[: 10 * _SNIPPET_LENGTH]
    own = entry.stay.codes if entry.stay else ()
    try:
        houses: list[House | None] = [office.house(each) for each in homes]
    except StayguardError:
        houses = []
    for house in houses or [None]:
        (text,) = hide_codes([text], house, own, entry.messages)
    text = " ".join(text.split())
    return text if len(text) <= _SNIPPET_LENGTH else text[: _SNIPPET_LENGTH - 1] + "…"
