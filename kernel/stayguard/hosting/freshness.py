"""Whether a draft still answers the thread as it stands."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import Literal, TypeAlias

from .._errors import invalid
from .._time import as_day
from .._values import as_text
from .records import DraftLike, MessageLike, Stay, StayLike, as_draft, as_stay, as_thread

StaleReason: TypeAlias = Literal[
    "superseded", "new_guest_message", "cancelled", "stay_ended", "stay_changed"
]


@dataclass(frozen=True, slots=True)
class Freshness:
    ok: bool
    reasons: tuple[StaleReason, ...]
    warnings: tuple[Literal["already_answered"], ...]

    def __bool__(self) -> bool:
        return self.ok


def check_freshness(
    draft: DraftLike,
    newest_draft_id: str | None,
    messages: Sequence[MessageLike],
    stay: StayLike,
    today: date | str,
    *,
    grace_days: int = 2,
) -> Freshness:
    """List every reason not to send `draft`. Pass the thread and the stay as just re-read."""
    draft, thread, stay = as_draft(draft), as_thread(messages), as_stay(stay)
    today = as_day(today, "today")
    if newest_draft_id is not None:
        as_text(newest_draft_id, "newest_draft_id")
    if type(grace_days) is not int or grace_days < 0:
        raise invalid("grace_days must be a whole number, 0 or more")
    from_guest = [message for message in thread if message.sender == "guest"]
    # When no message has that id, or two different ones do, what the draft answers is unknown.
    answered = {message for message in from_guest if message.id == draft.answers}
    faults: dict[StaleReason, bool] = {
        "superseded": draft.id != newest_draft_id,
        "new_guest_message": len(answered) != 1 or from_guest[-1].id != draft.answers,
        "cancelled": stay.status == "cancelled",
        "stay_ended": (today - stay.check_out).days > grace_days,
        "stay_changed": draft.stay is not None and _has_changed(draft.stay, stay),
    }
    reasons = tuple(reason for reason, found in faults.items() if found)
    host_wrote_last = bool(from_guest) and thread[-1].sender == "host"
    return Freshness(not reasons, reasons, ("already_answered",) if host_wrote_last else ())


def _has_changed(then: Stay, now: Stay) -> bool:
    """Tell whether a draft that was right for `then` may be wrong for `now`."""
    moved = (then.check_in, then.check_out) != (now.check_in, now.check_out)
    # The draft may quote a code that no longer opens the door.
    code_withdrawn = not set(then.codes) <= set(now.codes)
    reinstated = then.status == "cancelled" and now.status != "cancelled"
    return moved or code_withdrawn or reinstated
