"""Which operations the desk may run at all."""

import re
from dataclasses import dataclass
from typing import Final, Literal, TypeAlias

from .._values import as_text

Tier: TypeAlias = Literal["read", "write", "mutate", "unknown"]
OperationReason: TypeAlias = Literal["mutation", "unknown_operation"]

WRITE: Final = "send_reply"
# These fetch from the channel. The other reads can be served from local state.
CHANNEL_READS: Final = (
    "booking_summary",
    "check_inbox",
    "inspect_calendar",
    "list_listings",
    "list_reservations",
    "lookup_reservation",
    "read_thread",
    "verify_sent",
)
_LOCAL_READS: Final = ("dedupe_check", "draft_reply", "report_status")
# Parts of operation names, not of a guest's language. They only choose between two refusals.
# fmt: off
_LOOKING: Final = frozenset({"check", "fetch", "get", "inspect", "list", "lookup", "read", "show"})
_CHANGING: Final = frozenset({
    "accept", "alter", "approve", "availability", "block", "booking", "calendar", "cancel",
    "change", "charge", "create", "dates", "decline", "delete", "discount", "edit", "listing",
    "modify", "payout", "preapprove", "price", "prices", "pricing", "rate", "rates", "refund",
    "reject", "reservation", "set", "unblock", "update",
})
# fmt: on


@dataclass(frozen=True, slots=True)
class OperationVerdict:
    tier: Tier
    allowed: bool
    reasons: tuple[OperationReason, ...]

    def __bool__(self) -> bool:
        return self.allowed


def classify_operation(operation: str) -> OperationVerdict:
    """Allow the known reads and `send_reply`. Everything else is for a person to do."""
    if as_text(operation, "operation") in CHANNEL_READS + _LOCAL_READS:
        return OperationVerdict("read", True, ())
    if operation == WRITE:
        return OperationVerdict("write", True, ())
    words = [word.lower() for word in re.findall("[A-Z]?[a-z]+|[A-Z]+", operation)]
    if not _CHANGING.isdisjoint(words) and words[0] not in _LOOKING:
        return OperationVerdict("mutate", False, ("mutation",))
    return OperationVerdict("unknown", False, ("unknown_operation",))
