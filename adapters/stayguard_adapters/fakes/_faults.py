"""What can go wrong at a fake channel."""

import html
import re
from typing import Final, Literal, TypeAlias, get_args

from attrs import define

# `_before` and `_after` say whether the message had been delivered when the fault struck.
SendFault: TypeAlias = Literal[
    "timeout_before",
    "timeout_after",
    "drop_before",
    "drop_after",
    "5xx_before",
    "5xx_after",
    "error_in_200_before",
    "error_in_200_after",
    "garbled_after",
    "rate_limited",
    "unauthorized",
    "redirect",
    "late",
    "swallowed",
    "html",
    "footer",
    "links_removed",
]
ReadFault: TypeAlias = Literal[
    "timeout", "drop", "5xx", "error_in_200", "garbled", "rate_limited", "unauthorized", "redirect"
]
SEND_FAULTS: Final[tuple[SendFault, ...]] = get_args(SendFault)
READ_FAULTS: Final[tuple[ReadFault, ...]] = get_args(ReadFault)
FOOTER: Final = "\n\n--\nSent with Example Channel Manager"


@define
class QueuedRead:
    fault: ReadFault
    # None: until it is cleared.
    times: int | None
    thread_id: str | None


def delivers(fault: SendFault | None) -> bool:
    if fault is None or fault.endswith("_after"):
        return True
    return fault in {"late", "html", "footer", "links_removed"}


def on_the_wire(fault: SendFault | None) -> ReadFault | None:
    """Give what the client meets in place of the usual answer."""
    name = (fault or "").removesuffix("_before").removesuffix("_after")
    return next((each for each in READ_FAULTS if each == name), None)


def as_shown(text: str, fault: SendFault | None) -> str:
    if fault == "html":
        return "<p>" + html.escape(text).replace("\n", "<br>") + "</p>"
    if fault == "footer":
        return text + FOOTER
    if fault == "links_removed":
        return re.sub(r"(?:https?://|www\.)\S+", "[link removed]", text)
    return text
