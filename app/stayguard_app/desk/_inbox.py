"""The stored threads in the order in which a host should take them."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import timedelta
from typing import Any, Final, TypeAlias

from attrs import evolve, frozen

import stayguard
from stayguard import House, Message, Stay, StayguardError
from stayguard_adapters.ledger import Claim, KnownThread
from stayguard_adapters.ports import Thread

from ._case import guest_digest, last_from_guest, unsent_draft
from ._claims import doubled, needing_person
from ._office import Office
from ._other_codes import every_code
from ._showing import escalation_codes, hide_codes
from ._threads import readable
from .views import InboxRow

# A thread that has been quiet for longer leaves the inbox, unless something in it is still open.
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


Place: TypeAlias = tuple[Entry, "stayguard.InboxRow"]


def known_threads(office: Office) -> Iterator[KnownThread]:
    recent = office.ledger.thread_ids(office.now() - INBOX_SPAN)
    unfinished = (claim.thread_id for claim in office.ledger.unfinished_claims())
    return filter(None, map(office.ledger.thread, dict.fromkeys([*recent, *unfinished])))


def ordered(office: Office, only: Iterable[str] | None = None) -> list[Place]:
    threads = (
        known_threads(office) if only is None else filter(None, map(office.ledger.thread, only))
    )
    entries = {known.head.thread_id: _entry(office, known) for known in threads}
    places = stayguard.order_inbox([_as_input(office, entry) for entry in entries.values()])
    return [(entries[each.id], each) for each in places if _belongs(office, entries[each.id], each)]


def _belongs(office: Office, entry: Entry, place: "stayguard.InboxRow") -> bool:
    head = entry.known.head
    return bool(
        place.waiting
        or office.now() - head.last_at < INBOX_SPAN
        or needing_person(entry.claims)
        or any(claim.state == "attempted" for claim in entry.claims)
        or unsent_draft(office, head.thread_id, entry.claims)
    )


def _entry(office: Office, known: KnownThread) -> Entry:
    head, thread = known.head, known.thread
    claims = office.ledger.claims(head.thread_id)
    if thread is None:
        return Entry(known, claims, None, [_unread(known)])
    messages = _unseen_last(office, thread, claims)
    if known.read_version != head.version and not is_given_up(office, known):
        is_newer = all(head.last_at > each.sent_at for each in messages)
        messages = [*messages, _unread(known)] if is_newer or known.problem else messages
    return Entry(known, claims, office.stay(thread.reservation), messages)


def _unread(known: KnownThread) -> Message:
    """Who wrote is not known, so it counts as a guest who waits."""
    head = known.head
    return Message(head.version, "guest", readable(head.snippet), head.last_at)


def is_given_up(office: Office, known: KnownThread) -> bool:
    """Whether the host has dismissed a change that cannot be read."""
    return office.ledger.mark(f"dismissed unread {known.head.thread_id}") == known.head.version


def _unseen_last(office: Office, thread: Thread, claims: Sequence[Claim]) -> Sequence[Message]:
    """Our reply does not answer what crossed it or showed up late, whatever the times say."""
    ours = next((claim for claim in reversed(claims) if claim.state == "confirmed"), None)
    ids = [each.id if each.sender == "host" else None for each in thread.messages]
    if ours is None or ours.message_id not in ids:
        return thread.messages
    end, seen = ids.index(ours.message_id) + 1, set(ours.seen_before)
    before = thread.messages[:end]
    unseen = [each for each in before if each.sender == "guest" and each.id not in seen]
    if not unseen or office.ledger.mark(f"dismissed all {thread.id}") == guest_digest(thread):
        return thread.messages
    return [
        *(each for each in before if each.sender == "host" or each.id in seen),
        *(Message(each.id, "guest", each.text, before[-1].sent_at) for each in unseen),
        *thread.messages[end:],
    ]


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


def inbox_rows(office: Office, places: Sequence[Place]) -> tuple[InboxRow, ...]:
    """A list never shows a code, whoever's it is and open or not."""
    rows = [_row(office, entry, place) for entry, place in places]
    snippets = every_code(office).masked([row.snippet for row in rows])
    return tuple(evolve(row, snippet=_cut(text)) for row, text in zip(rows, snippets, strict=True))


def _cut(text: str) -> str:
    return text if len(text) <= _SNIPPET_LENGTH else text[: _SNIPPET_LENGTH - 1] + "…"


def _row(office: Office, entry: Entry, place: "stayguard.InboxRow") -> InboxRow:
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
    """Quote the guest's last words, with some to spare so that no code is cut in half."""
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
    return " ".join(text.split())[: 2 * _SNIPPET_LENGTH]
