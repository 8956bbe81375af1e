"""A person's word that a thread needs nothing more."""

from attrs import evolve

from ._advice import advice
from ._case import guest_digest, open_case
from ._claims import doubled, needing_person
from ._office import Office
from .views import Decision


def dismiss(office: Office, thread_id: str, seen: str) -> Decision:
    """For a thread that cannot be read, `seen` is its inbox row's `last_at` in ISO 8601."""
    ledger, entry = office.ledger, office.entry("dismissed", thread_id)
    known = ledger.thread(thread_id)
    if known and known.thread is None:
        if seen != known.head.last_at.isoformat():
            return Decision(False, advice(["thread_changed"]))
        ledger.put_mark(f"dismissed unread {thread_id}", known.head.version)
        ledger.put_mark(f"dismissed {thread_id}", known.head.version, entry)
        return Decision(True)
    case = open_case(office, thread_id, live=False)
    if not case.is_as(seen):
        return Decision(False, advice(["thread_changed"]))
    if any(claim.state == "attempted" for claim in case.claims):
        return Decision(False, advice(["send_in_flight"]))
    if draft := case.draft:
        ledger.put_mark(f"discarded {thread_id}", draft.id)
    for claim in (*needing_person(case.claims), *doubled(case.claims)):
        settled = office.entry("settled", thread_id, f"send {claim.number}")
        ledger.change_claim(claim, evolve(claim, settled=True), settled)
    if known and known.problem:
        ledger.put_mark(f"dismissed unread {thread_id}", known.head.version)
    ledger.put_mark(f"dismissed all {thread_id}", guest_digest(case.thread))
    ledger.put_mark(f"dismissed {thread_id}", case.answers, entry)
    return Decision(True)
