"""Whether one more send call may be made in a thread."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Final, Literal, NamedTuple, TypeAlias, get_args

from .._values import as_choice, as_list, as_object, as_text
from ..text.folding import fold
from ._numbers import as_count
from .send_states import SendState

Allowance: TypeAlias = Literal["retry", "further_reply", "same_text"]
ApprovalFault: TypeAlias = Literal["not_approved", "approval_mismatch", "approval_spent"]
SendReason: TypeAlias = ApprovalFault | Literal["send_in_flight"] | Allowance

_UNSETTLED: Final = ("unconfirmed", "failed")
_CLAIMED: Final[tuple[SendState, ...]] = ("attempted", "confirmed", "unconfirmed", "failed")


@dataclass(frozen=True, slots=True)
class SendVerdict:
    """When `ok`, write the claim (thread, answers, `attempt`) durably, and only then send."""

    ok: bool
    reasons: tuple[SendReason, ...]
    attempt: int
    key: str
    needs: tuple[Allowance, ...]

    def __bool__(self) -> bool:
        return self.ok


class _Claim(NamedTuple):
    answers: str
    attempt: int
    key: str
    state: SendState


def dedupe_key(thread_id: str, text: str) -> str:
    """Give one key for a text in a thread, whatever its case, accents and white space."""
    normalised = " ".join(fold(as_text(text, "text")).split())
    joined = f"{as_text(thread_id, 'thread_id')}\n{normalised}"
    return hashlib.sha256(joined.encode("utf-8", "surrogatepass")).hexdigest()


def check_send(
    thread_id: str,
    answers: str,
    text: str,
    claims: Sequence[Mapping[str, Any]],
    approval: Mapping[str, Any] | None,
) -> SendVerdict:
    """List every reason not to send. Read `claims` and write the new one in one transaction."""
    key = dedupe_key(thread_id, text)
    sending = {"thread_id": thread_id, "answers": as_text(answers, "answers"), "text": text}
    ledger = [_as_claim(each) for each in as_list(claims, "claims")]
    earlier = [claim for claim in ledger if claim.answers == answers]
    latest = max(reversed(earlier), key=lambda claim: claim.attempt, default=None)
    twins = {claim.state for claim in ledger if claim.key == key}
    wanted: dict[Allowance, bool] = {
        "retry": (latest is not None and latest.state in _UNSETTLED)
        or not twins.isdisjoint(_UNSETTLED),
        "further_reply": any(claim.state == "confirmed" for claim in earlier),
        "same_text": "confirmed" in twins,
    }
    needs = tuple(need for need, found in wanted.items() if found)
    faults, allowed = _judge_approval(approval, sending, ledger)
    reasons: list[SendReason] = [*faults]
    if any(claim.state == "attempted" for claim in ledger):
        reasons.append("send_in_flight")
    reasons += [need for need in needs if need not in allowed]
    attempt = 1 if latest is None else latest.attempt + 1
    return SendVerdict(not reasons, tuple(reasons), attempt, key, needs)


def _judge_approval(
    value: object, sending: Mapping[str, str], ledger: Sequence[_Claim]
) -> tuple[list[ApprovalFault], list[Allowance]]:
    """Give what is wrong with an approval, and what it allows. A faulty one allows nothing."""
    if value is None:
        return ["not_approved"], []
    approval = as_object(value, "approval", (*sending, "claims_seen"))
    approved = {name: as_text(approval[name], f"approval.{name}") for name in sending}
    allow = () if approval.get("allow") is None else as_list(approval["allow"], "approval.allow")
    allowed = [as_choice(each, "each of approval.allow", get_args(Allowance)) for each in allow]
    is_spent = as_count(approval["claims_seen"], "approval.claims_seen") != len(ledger)
    if (confirmed_seen := approval.get("confirmed_seen")) is not None:
        confirmed = sum(claim.state == "confirmed" for claim in ledger)
        is_spent |= as_count(confirmed_seen, "approval.confirmed_seen") != confirmed
    found: dict[ApprovalFault, bool] = {
        "approval_mismatch": approved != sending,
        "approval_spent": is_spent,
    }
    faults = [fault for fault, holds in found.items() if holds]
    return faults, [] if faults else allowed


def _as_claim(value: object) -> _Claim:
    claim = as_object(value, "a claim", _Claim._fields)
    return _Claim(
        as_text(claim["answers"], "claim.answers"),
        as_count(claim["attempt"], "claim.attempt", 1),
        as_text(claim["key"], "claim.key"),
        as_choice(claim["state"], "claim.state", _CLAIMED),
    )
