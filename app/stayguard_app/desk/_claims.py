"""Moving claims through the send machine. Only a read of the thread confirms one."""

from collections.abc import Sequence
from datetime import timedelta
from typing import Any, Final

from attrs import evolve

import stayguard
from stayguard_adapters.ledger import Claim
from stayguard_adapters.ports import Thread

from ._office import Office

# Longer than a send call and its re-reads. Until then, another process may still be at work.
IN_FLIGHT: Final = timedelta(minutes=2)


def advance(office: Office, claim: Claim, event: Any, **changes: Any) -> Claim:
    """Apply `event` to the claim as it is stored now, and give what is stored then."""
    while True:
        claims = office.ledger.claims(claim.thread_id)
        claim = claims[claim.number - 1]
        step = stayguard.next_send_state(claim.state, event)
        state: Any = step.state
        moved = evolve(claim, state=state, **changes)
        is_taken = event == "seen" and any(each.message_id == moved.message_id for each in claims)
        if not step.ok or moved == claim or is_taken:
            return claim
        name = moved.state if moved.state != claim.state else event
        entry = office.entry(name, claim.thread_id, f"send {claim.number}")
        if office.ledger.change_claim(claim, moved, entry):
            return moved


def settle(office: Office, thread: Thread) -> Sequence[Claim]:
    """Confirm each claim that this read shows, and give up on those that are overdue."""
    claims = list(office.ledger.claims(thread.id))
    # When one message fits several tries, it belongs to the newest that may have gone out.
    for claim in sorted(claims, key=lambda each: (each.state == "failed", -each.number)):
        if claim.state == "confirmed" or not claim.text:  # A forgotten one has no text.
            continue
        match = stayguard.find_sent(
            claim.text,
            thread.messages,
            claim.seen_before,
            taken=[each.message_id for each in claims if each.message_id],
            message_id=claim.announced_id,
            attempted_at=claim.attempted_at,
            clock_error_hours=office.channel.clock_error_hours,
        )
        if match.found:
            seen = {"message_id": match.message_id, "visible_at": match.visible_at}
            claims[claim.number - 1] = advance(office, claim, "seen", **seen)
        elif is_overdue(office, claim):
            claims[claim.number - 1] = advance(office, claim, "not_seen")
    return claims


def is_overdue(office: Office, claim: Claim) -> bool:
    # A clock that was set back must not keep a thread shut.
    return claim.state == "attempted" and abs(office.now() - claim.attempted_at) > IN_FLIGHT


def needing_person(claims: Sequence[Claim]) -> list[Claim]:
    """A later claim for the same message or text took a person's word, which settled the first."""
    answers: set[str] = set()
    keys: set[str] = set()
    open_claims = []
    for claim in reversed(claims):
        is_retried = claim.answers in answers or claim.key in keys
        if claim.state in {"unconfirmed", "failed"} and not (claim.settled or is_retried):
            open_claims.append(claim)
        answers.add(claim.answers)
        keys.add(claim.key)
    return open_claims[::-1]


def doubled(claims: Sequence[Claim]) -> list[Claim]:
    """Find retries whose first try showed up after all, so that the guest has the text twice."""
    return [
        claim
        for claim in claims
        if claim.retries and claim.state == "confirmed" and not claim.settled
        if claims[claim.retries - 1].state == "confirmed"
    ]


def as_rows(claims: Sequence[Claim]) -> list[dict[str, Any]]:
    keys = ("answers", "attempt", "key", "state")
    return [{key: getattr(claim, key) for key in keys} for claim in claims]
