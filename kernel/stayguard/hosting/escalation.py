"""When a person must look."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias, get_args

from .._time import as_day
from .._values import as_choice, as_list, as_object, as_text
from ._numbers import as_count, as_price
from ._options import as_flag
from .operations import classify_operation
from .paths import Identity
from .send_states import SendState

EscalationReason: TypeAlias = Literal[
    "unconfirmed",
    "failed",
    "mutation",
    "unhealthy_identity",
    "same_text",
    "dates_disagree",
    "guests_disagree",
    "price_disagrees",
]


@dataclass(frozen=True, slots=True)
class Escalations:
    """True when a person is needed."""

    needed: bool
    reasons: tuple[EscalationReason, ...]

    def __bool__(self) -> bool:
        return self.needed


def escalations(
    *,
    send_state: SendState | None = None,
    operation: str | None = None,
    identity: Identity | None = None,
    same_text: bool = False,
    reads: Sequence[Mapping[str, Any]] = (),
) -> Escalations:
    """List every reason to call a person. `reads` are one reservation as several paths gave it."""
    if send_state is not None:
        as_choice(send_state, "send_state", get_args(SendState))
    if identity is not None:
        as_choice(identity, "identity", get_args(Identity))
    rows = [as_object(each, "each of reads") for each in as_list(reads, "reads")]

    def differ(key: str, read: Callable[[object, str], object]) -> bool:
        return len({read(row[key], f"read.{key}") for row in rows if row.get(key) is not None}) > 1

    # `|` and not `or`, so that every value is checked.
    found: dict[EscalationReason, bool] = {
        "unconfirmed": send_state == "unconfirmed",
        "failed": send_state == "failed",
        "mutation": operation is not None and not classify_operation(operation),
        "unhealthy_identity": identity == "dead",
        "same_text": as_flag(same_text, "same_text"),
        "dates_disagree": differ("check_in", as_day) | differ("check_out", as_day),
        "guests_disagree": differ("guests", as_count),
        "price_disagrees": differ("price", as_price) | differ("currency", _as_currency),
    }
    reasons = tuple(reason for reason, holds in found.items() if holds)
    return Escalations(bool(reasons), reasons)


def _as_currency(value: object, name: str) -> str:
    return as_text(value, name).upper()
