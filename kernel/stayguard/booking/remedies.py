"""What to do next when a booking is refused, or when the buyer wants to undo one."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Final, Literal, TypeAlias, get_args

from .._values import as_choice, as_text
from ._fields import as_record, maybe_text
from .links import SECURITY_REFUSAL, link_lines
from .prose import lines_of, quoted, terms_lines
from .purchase import Quote, QuoteLike

RemedyAction: TypeAlias = Literal[
    "ask_availability",
    "send_other_shape",
    "offer_other_window",
    "ask_location",
    "try_another_card",
    "build_again",
    "give_link",
    "decline",
]
Wish: TypeAlias = Literal["change", "cancel"]
ChangeAction: TypeAlias = Literal["ask_merchant", "give_link", "give_contact", "none"]

_DONE: Final[Mapping[Wish, str]] = {"change": "changed", "cancel": "cancelled"}
_ELSEWHERE: Final = "Book it on the merchant's site."
_REMEDIES: Final[Mapping[str, tuple[RemedyAction, str]]] = {
    "not_published": (
        "ask_availability",
        "The merchant has not published that window. Ask what is free, and choose from the answer.",
    ),
    "wrong_shape": (
        "send_other_shape",
        "This is sold the other way: give dates in place of times, or times in place of dates.",
    ),
    "unavailable": ("offer_other_window", "That is not free. Try another window, or fewer units."),
    "location_needed": ("ask_location", "The merchant has several locations. Which one?"),
    "cannot_hold": (
        "try_another_card",
        "The card cannot be held as a guarantee, so nothing is booked. Try another card?",
    ),
    "payment_declined": (
        "try_another_card",
        "The payment was declined, so nothing is booked. Try another card?",
    ),
    "expired": ("build_again", "The quote has expired. Get a new one, and confirm it."),
    "not_bookable": ("give_link", f"This cannot be booked here. {_ELSEWHERE}"),
    "sensitive_field": (
        "give_link",
        f"The merchant asks for sensitive details, which are not collected here. {_ELSEWHERE}",
    ),
    "needs_buyer": ("give_link", "The merchant needs you to finish this on its own site."),
    "cannot_show": (
        "give_link",
        f"The merchant's terms cannot be shown in full here. {_ELSEWHERE}",
    ),
    "window_dropped": ("give_link", f"The merchant did not confirm the window. {_ELSEWHERE}"),
    "window_changed": ("give_link", f"The merchant answered with another window. {_ELSEWHERE}"),
    "offering_changed": ("give_link", f"The merchant answered with another offering. {_ELSEWHERE}"),
    "location_changed": ("give_link", f"The merchant answered with another location. {_ELSEWHERE}"),
    "quantity_changed": ("give_link", f"The merchant answered with another quantity. {_ELSEWHERE}"),
    "attendees_changed": ("give_link", f"The merchant answered with other attendees. {_ELSEWHERE}"),
    "out_of_reach": ("give_link", "That cannot be done here. Try the merchant's site."),
    "prohibited": (
        "decline",
        "That cannot be bought here. A room, a table or an appointment can be booked instead.",
    ),
    "security": ("decline", SECURITY_REFUSAL),
}
_OTHERWISE: Final[tuple[RemedyAction, str]] = (
    "give_link",
    "This did not go through. Try the merchant's site.",
)


@dataclass(frozen=True, slots=True)
class Remedy:
    action: RemedyAction
    text: str


@dataclass(frozen=True, slots=True)
class ChangePlan:
    """`ok` says that the merchant takes the request from us. Nothing else may be promised."""

    ok: bool
    action: ChangeAction
    text: str

    def __bool__(self) -> bool:
        return self.ok


def remedy_for(refusal: str, *, link: str | None = None) -> Remedy:
    """Give the one next move for a refusal's code. An unknown code hands over to the merchant."""
    action, text = _REMEDIES.get(as_text(refusal, "refusal"), _OTHERWISE)
    links = link_lines(maybe_text(link, "link"))
    return Remedy(action, "\n".join([text, *links]) if action == "give_link" else text)


def plan_change(quote: QuoteLike, wish: Wish) -> ChangePlan:
    """Say how the buyer can change or cancel the booking that `quote` describes."""
    booking = as_record(Quote, quote, "quote")
    wish = as_choice(wish, "wish", get_args(Wish))
    if booking.status != "completed":
        return ChangePlan(False, "none", f"The merchant shows no booking to {wish}.")
    links, contacts = link_lines(booking.link), contact_lines(booking)
    action: ChangeAction = "give_link" if links else "give_contact"
    lead = f"This booking cannot be {_DONE[wish]} here. To {wish} it, contact the merchant."
    if is_exposed := booking.can_change if wish == "change" else booking.can_cancel:
        action, lead = "ask_merchant", f"The merchant takes a request to {wish} this booking."
    lines = [lead, *reference_lines(booking), *links, *contacts, *terms_lines(booking.terms)]
    return ChangePlan(is_exposed, action, "\n".join(lines))


def reference_lines(booking: Quote) -> list[str]:
    return _stated("Reference", booking.reference or "")


def contact_lines(booking: Quote) -> list[str]:
    return _stated("Contact", booking.contact or "")


def _stated(label: str, text: str) -> list[str]:
    return [f"{label}: {quoted(text)}"] if lines_of(text) else []
