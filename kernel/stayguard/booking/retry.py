"""What to do after a request to a merchant fails."""

import datetime as dt
import re
from dataclasses import dataclass
from typing import Final, Literal, TypeAlias

from .._errors import invalid
from .._time import as_instant, parse_date_time
from .._values import as_text
from ._fields import as_count, as_flag, as_integer
from ._local import MONTHS
from .prose import counted

RetryAction: TypeAlias = Literal["mend", "ask", "retry", "look_up", "give_up"]

MAX_TRIES: Final = 4
# A buyer is waiting. Beyond this it is kinder to say when to come back.
MAX_WAIT_SECONDS: Final = 120
_HTTP_DATE: Final = (
    rf"[A-Z][a-z]{{2}}, ([0-9]{{2}}) ({'|'.join(MONTHS)}) ([0-9]{{4}}) ([0-9:]{{8}}) GMT"
)
_SIGN_IN: Final = "The merchant wants you signed in. Sign in, or book on its site."
_NEEDS: Final = {
    401: _SIGN_IN,
    402: "The merchant did not take the payment. Try another card?",
    403: _SIGN_IN,
    404: "The merchant does not have this. Search again?",
    410: "The merchant does not have this. Search again?",
}
_OTHER_NEED: Final = "The merchant refused the request. Check the details, or book on its site."


@dataclass(frozen=True, slots=True)
class RetryPlan:
    """`wait` is the number of seconds to let pass before the next request."""

    action: RetryAction
    wait: int
    text: str


def plan_retry(
    status: int | None,
    attempt: int,
    *,
    completing: bool = False,
    retry_after: str | int | None = None,
    now: dt.datetime | str | None = None,
) -> RetryPlan:
    """Plan the move after try number `attempt` got this HTTP status, or None for no answer."""
    if status is not None and as_integer(status, "status", 100) > 599:
        raise invalid("status must be an HTTP status from 100 to 599, or null for no answer")
    backoff = 2 ** (min(as_count(attempt, "attempt"), MAX_TRIES) - 1)
    told = _seconds(retry_after, None if now is None else as_instant(now, "now"))
    wait = backoff if told is None else told
    is_passing = status is None or status >= 500 or status in {408, 429}
    # Only a plain refusal proves that the merchant did not take the purchase.
    is_refusal = status is not None and 400 <= status < 500 and status not in {408, 409}
    if as_flag(completing, "completing") and not is_refusal:
        text = "It is not known whether this is booked. Look it up; do not book it again."
        return RetryPlan("look_up", wait, text)
    if is_passing and attempt < MAX_TRIES and wait <= MAX_WAIT_SECONDS:
        text = f"The merchant is not answering. Trying again in {counted(wait, 'second')}."
        return RetryPlan("retry", wait, text)
    if is_passing:
        text = f"The merchant is not answering. Try again in {counted(wait, 'second')} or later."
        return RetryPlan("give_up", wait, text)
    if status is None or status < 400:
        return RetryPlan("give_up", 0, "The merchant's answer cannot be used. Try its site.")
    if status in {400, 422} and attempt == 1:
        return RetryPlan(
            "mend", 0, "The merchant found a fault in the request. Mend it and resend."
        )
    return RetryPlan("ask", 0, _NEEDS.get(status, _OTHER_NEED))


def _seconds(retry_after: object, now: dt.datetime | None) -> int | None:
    """Read a Retry-After header. One that cannot be read is the merchant's fault, and no error."""
    if not isinstance(retry_after, str):
        return None if retry_after is None else as_integer(retry_after, "retry_after")
    text = as_text(retry_after, "retry_after").strip(" \t")
    if re.fullmatch("[0-9]{1,15}", text):
        return int(text)
    if not (match := re.fullmatch(_HTTP_DATE, text)) or now is None:
        return None
    day, month, year, clock = match.groups()
    moment = parse_date_time(f"{year}-{MONTHS.index(month) + 1:02}-{day}T{clock}Z")
    return None if moment is None else max(0, -((now - moment) // dt.timedelta(seconds=1)))
