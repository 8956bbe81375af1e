"""The life of one send, as a table."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Final, Literal, TypeAlias, get_args

from .._values import as_choice

SendState: TypeAlias = Literal["drafted", "attempted", "confirmed", "unconfirmed", "failed"]
SendEvent: TypeAlias = Literal["claim", "accepted", "maybe_sent", "refused", "seen", "not_seen"]

# Only "drafted" has a claim, and nothing leads back to it: a retry is a new claim.
TRANSITIONS: Final[Mapping[SendState, Mapping[SendEvent, SendState]]] = {
    "drafted": {"claim": "attempted"},
    "attempted": {
        "accepted": "attempted",
        "maybe_sent": "attempted",
        "refused": "failed",
        "seen": "confirmed",
        "not_seen": "unconfirmed",
    },
    # Another process may give up on a claim while its send call is still running.
    "unconfirmed": {
        "accepted": "unconfirmed",
        "maybe_sent": "unconfirmed",
        "refused": "unconfirmed",
        "seen": "confirmed",
        "not_seen": "unconfirmed",
    },
    "failed": {"seen": "confirmed", "not_seen": "failed"},
    "confirmed": {},
}


@dataclass(frozen=True, slots=True)
class SendStep:
    ok: bool
    state: SendState
    reasons: tuple[Literal["not_allowed"], ...]

    def __bool__(self) -> bool:
        return self.ok


def next_send_state(state: SendState, event: SendEvent) -> SendStep:
    """Give the state after `event`. A pair that the table lacks leaves the state as it is."""
    state = as_choice(state, "state", get_args(SendState))
    event = as_choice(event, "event", get_args(SendEvent))
    if event in TRANSITIONS[state]:
        return SendStep(True, TRANSITIONS[state][event], ())
    return SendStep(False, state, ("not_allowed",))
