"""The order of a booking. An event that the table does not list is refused."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Final, Literal, TypeAlias, get_args

from .._values import as_choice

# fmt: off
Step: TypeAlias = Literal[
    "start", "found", "asked", "chosen", "named", "built", "confirmed", "completing", "unknown",
    "booked", "told",
]
Event: TypeAlias = Literal[
    "find", "ask", "choose", "name", "build", "confirm", "complete", "booked", "refused", "lost",
    "retry", "tell",
]
# fmt: on

# Until the purchase is sent, the buyer may go back. What followed must then be done again.
_FIND: Final[Mapping[Event, Step]] = {"find": "found"}
_ASK: Final[Mapping[Event, Step]] = {**_FIND, "ask": "asked"}
_CHOOSE: Final[Mapping[Event, Step]] = {**_ASK, "choose": "chosen"}
_NAME: Final[Mapping[Event, Step]] = {**_CHOOSE, "name": "named"}
_BUILD: Final[Mapping[Event, Step]] = {**_NAME, "build": "built"}
_CONFIRM: Final[Mapping[Event, Step]] = {**_BUILD, "confirm": "confirmed"}
_SETTLE: Final[Mapping[Event, Step]] = {"booked": "booked", "refused": "built", "lost": "unknown"}

TRANSITIONS: Final[Mapping[Step, Mapping[Event, Step]]] = {
    "start": _FIND,
    "found": _ASK,
    "asked": _CHOOSE,
    "chosen": _NAME,
    "named": _BUILD,
    "built": _CONFIRM,
    "confirmed": {**_CONFIRM, "complete": "completing"},
    # No way back from these two: the merchant may have the purchase.
    "completing": _SETTLE,
    "unknown": {**_SETTLE, "retry": "completing"},
    "booked": {"tell": "told"},
    "told": {},
}


@dataclass(frozen=True, slots=True)
class BookingStep:
    """`step` is where the booking now stands, and `allowed` is what may happen there."""

    ok: bool
    reasons: tuple[Literal["out_of_order"], ...]
    step: Step
    allowed: tuple[Event, ...]

    def __bool__(self) -> bool:
        return self.ok


def next_booking_step(step: Step, event: Event) -> BookingStep:
    """Move a booking on by one event, unless that would skip a step."""
    step = as_choice(step, "step", get_args(Step))
    after = TRANSITIONS[step].get(as_choice(event, "event", get_args(Event)))
    if after is None:
        return BookingStep(False, ("out_of_order",), step, tuple(TRANSITIONS[step]))
    return BookingStep(True, (), after, tuple(TRANSITIONS[after]))
