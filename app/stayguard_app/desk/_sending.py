"""A person's approval, and the one send call that it allows."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import timedelta
from typing import Final

from attrs import asdict, evolve

import stayguard
from stayguard import Finding, StayguardError
from stayguard_adapters.ledger import Approval, Claim, SavedDraft
from stayguard_adapters.ports import AdapterError, SendOutcome

from ._advice import ADVICE, advice
from ._case import Case, open_case
from ._claims import advance, as_rows, settle
from ._office import Office
from .views import Decision, SendResult

_RE_READ_SECONDS: Final = (2, 5, 10)
# A computer may sleep between the claim and the call, and wake to a different thread.
_CLAIM_LIFE: Final = timedelta(seconds=45)


def find_draft(office: Office, draft_id: str) -> SavedDraft:
    if (draft := office.ledger.draft(draft_id)) is None:
        raise StayguardError("not_found", "there is no such draft; read the thread for its id")
    return draft


def approve(
    office: Office,
    draft_id: str,
    seen: str,
    confirmed_prices: Sequence[str],
    allow: Sequence[str],
    by: str,
) -> Decision:
    draft = find_draft(office, draft_id)
    case = open_case(office, draft.thread_id, live=False)
    if not case.is_as(seen):
        return Decision(False, advice([*case.staleness(draft)[0], "thread_changed"]))
    approval = Approval(
        draft.id,
        draft.thread_id,
        draft.answers,
        draft.text,
        case.thread_digest,
        len(case.claims),
        case.confirmed,
        tuple(allow),
        tuple(confirmed_prices),
        office.now(),
    )
    refusals = _refusals(case, draft, approval)
    if "retry" in allow and not seen.endswith(".live"):
        refusals += advice(["live_read_needed"])
    if refusals:
        return Decision(False, refusals)
    detail = ", ".join([f"draft {draft.id}", f"in the {by}", *allow])
    office.ledger.add_approval(approval, office.entry("approved", draft.thread_id, detail))
    return Decision(True)


def send(office: Office, draft_id: str) -> SendResult:
    draft = find_draft(office, draft_id)
    approval = office.ledger.approval(draft_id)
    if approval is None:
        return _refused(office, draft, advice(["not_approved"]))
    if approval.claims_seen != len(office.ledger.claims(draft.thread_id)):
        return _refused(office, draft, advice(["approval_spent"]))
    known = office.ledger.thread(draft.thread_id)
    try:
        office.channel.prepare_send()
        case = open_case(office, draft.thread_id, live=True)
    except AdapterError as error:
        return _refused(office, draft, (Finding(error.code, None, None, error.message),))
    if refusals := _refusals(case, draft, approval):
        return _refused(office, draft, refusals)

    gate = _gate(case, draft, approval)
    earlier = known.thread.messages if known and known.thread else ()
    tries = (each for each in case.claims if each.state != "confirmed" and each.key == gate.key)
    claim = Claim(
        thread_id=draft.thread_id,
        number=approval.claims_seen + 1,
        answers=draft.answers,
        attempt=gate.attempt,
        key=gate.key,
        draft_id=draft.id,
        text=draft.text,
        seen_before=tuple(dict.fromkeys(each.id for each in (*earlier, *case.thread.messages))),
        attempted_at=office.now(),
        retries=max((each.number for each in tries), default=None),
    )
    entry = office.entry("attempted", draft.thread_id, f"send {claim.number}, draft {draft.id}")
    if not office.ledger.add_claim(claim, entry):
        return _refused(office, draft, advice(["approval_spent"]))
    outcome = _call_once(office, claim)
    try:
        claim = _verify(office, claim, outcome)
    except StayguardError as error:  # The claim is on disk, so a later read will settle it.
        return SendResult(draft.thread_id, "attempted", detail=error.message, needs_person=True)
    if claim.state != "confirmed":
        with suppress(StayguardError):
            alert_unsettled(office, claim, case.thread.reservation.listing_id)
    return _result(claim)


def alert_unsettled(office: Office, claim: Claim, listing_id: str) -> bool:
    title = f"{office.listing_name(listing_id)}: a reply is {claim.state}"
    body = f"Thread {claim.thread_id}. {ADVICE[claim.state]}"
    return office.alert(f"send {claim.number} of {claim.thread_id}", title, body)


def _gate(case: Case, draft: SavedDraft, approval: Approval) -> "stayguard.SendVerdict":
    allow = [each for each in approval.allow if each != "other_code"]
    given = asdict(approval) | {"allow": allow}
    rows = as_rows(case.claims)
    return stayguard.check_send(draft.thread_id, draft.answers, draft.text, rows, given)


def _refusals(case: Case, draft: SavedDraft, approval: Approval) -> tuple[Finding, ...]:
    view = case.judge(draft, approval.confirmed_prices)
    is_put_aside = case.office.ledger.mark(f"discarded {draft.thread_id}") == draft.id
    found = (
        *view.blocks,
        *view.prices,
        *(each for each in view.needs if each.code not in approval.allow),
        *advice([*case.against(approval), *_gate(case, draft, approval).reasons]),
        *advice(["not_approved"] if is_put_aside else []),
    )
    return tuple(dict.fromkeys(found))


def _call_once(office: Office, claim: Claim) -> SendOutcome:
    if office.now() - claim.attempted_at > _CLAIM_LIFE:
        return SendOutcome("refused", detail="the computer paused before the call; none was made")
    try:
        return office.channel.send(claim.thread_id, claim.text)
    except Exception as error:  # noqa: BLE001 - Whatever went wrong, the message may be out.
        return SendOutcome("maybe_sent", detail=f"the channel failed with {type(error).__name__}")


def _verify(office: Office, claim: Claim, outcome: SendOutcome) -> Claim:
    answered_at = office.now()
    claim = advance(
        office, claim, outcome.event, announced_id=outcome.message_id, detail=outcome.detail
    )
    for seconds in _RE_READ_SECONDS[: 1 if outcome.event == "refused" else None]:
        waited = (office.now() - answered_at).total_seconds()
        office.sleep(min(seconds, max(0, seconds - waited)))
        with suppress(AdapterError):
            claim = settle(office, office.read(claim.thread_id))[claim.number - 1]
        if claim.state == "confirmed":
            return claim
    return advance(office, claim, "not_seen")


def _result(claim: Claim) -> SendResult:
    needs_person = claim.state in {"unconfirmed", "failed"} and not claim.settled
    detail = "" if claim.state == "confirmed" else claim.detail
    return SendResult(claim.thread_id, claim.state, claim.visible_at, (), detail, needs_person)


def _refused(office: Office, draft: SavedDraft, refusals: tuple[Finding, ...]) -> SendResult:
    """Report what is true of the draft, which an earlier call may have sent."""
    codes = ", ".join(dict.fromkeys(each.code for each in refusals))
    office.ledger.record(office.entry("not_sent", draft.thread_id, f"draft {draft.id}: {codes}"))
    tries = [each for each in office.ledger.claims(draft.thread_id) if each.draft_id == draft.id]
    result = _result(tries[-1]) if tries else SendResult(draft.thread_id, "drafted")
    # An agent may be the caller, and the place of a code would tell it which number that is.
    secret = {"access_code", "other_code"}
    refusals = tuple(
        Finding(each.code, None, None, each.message) if each.code in secret else each
        for each in refusals
    )
    return evolve(result, refusals=refusals, needs_person=result.needs_person or not tries)
