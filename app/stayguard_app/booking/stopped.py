"""How a booking says that it cannot go on, and what to do instead."""

import re
from collections.abc import Iterable, Sequence
from typing import Final, Literal, TypeAlias
from urllib.parse import quote

import stayguard
from stayguard.booking.prose import named
from stayguard.booking.remedies import RemedyAction
from stayguard_adapters.ucp.errors import Fault, Refused, Unsafe
from stayguard_adapters.ucp.messages import errors_in, said_in

Action: TypeAlias = (
    RemedyAction
    | Literal["ask_buyer", "confirm_again", "look_up", "follow_order", "call_again", "none"]
)

FAILURES: Final = (Fault, Refused, Unsafe)
_MOST_QUOTED: Final = 5
_LONGEST_QUOTE: Final = 500
_PROFILE_REFUSED: Final = (
    "The merchant cannot use your UCP profile. Check that its address is public and serves "
    "what `stayguard book --print-profile` prints, or book on the merchant's site."
)
# Refusals that only a conversation has. The kernel words the others.
_OWN: Final[dict[str, tuple[Action, str]]] = {
    "card_needed": ("try_another_card", "The merchant needs a card, so nothing is booked."),
    "too_many_guests": ("ask_buyer", "That is too many for one room. Try fewer, or more rooms."),
    "invalid": ("ask_buyer", "The merchant needs something changed."),
    "profile_refused": ("give_link", _PROFILE_REFUSED),
}
_THEIR_WORDS: Final = re.compile("^> .*|“[^”]*”|https://[^/\\s]*+(?P<path>\\S*)", re.MULTILINE)


class Stopped(Exception):
    """The step was not taken. `text` is for the buyer, and holds no personal data.

    `reason` and `action` are stable codes. `link` is the merchant's page, if there is one.
    """

    def __init__(self, reason: str, text: str, action: Action, link: str | None = None) -> None:
        super().__init__(reason, text, action, link)
        self.reason = reason
        self.text = text
        self.action = action
        self.link = link

    def __str__(self) -> str:
        return self.text


def first_link(*candidates: str | None) -> str | None:
    """Each candidate must come from a link field of the merchant, or be its own address."""
    return next((url for url in candidates if url and stayguard.check_link(url, [url])), None)


def stop(reason: str, link: str | None, *, text: str | None = None) -> Stopped:
    """Stop with the kernel's remedy, worded as `text` where a verdict has done that already."""
    remedy = stayguard.remedy_for(reason, link=link)
    action, words = _OWN.get(reason, (remedy.action, remedy.text))
    if reason in {"invalid", "profile_refused"}:
        return hand_over(reason, words, link, action)
    return Stopped(reason, text or words, action, None if action == "decline" else link)


def hand_over(reason: str, text: str, link: str | None, action: Action = "give_link") -> Stopped:
    return Stopped(reason, f"{text}\nLink: {link}" if link else text, action, link)


def stop_for(failure: Exception, link: str | None, personal: Iterable[str] = ()) -> Stopped:
    if isinstance(failure, Refused):
        said, stopped = failure.said, stop(failure.refusal, first_link(failure.link, link))
    elif isinstance(failure, Fault):
        said = said_in(errors_in(failure.details))
        # Only the buyer can mend a fault that has no known code, and only if it is named.
        is_mendable = failure.status in {400, 422}
        advice = "It does not say why. Try its site." if is_mendable else failure.advice
        text = f"The request failed: {failure}. {advice or ''}".rstrip()
        stopped = hand_over("merchant_failed", text, link)
        stopped = stop("invalid", link) if is_mendable and said else stopped
    else:
        return stop("security", None)
    if stopped.reason == "invalid" and _asks_sensitive(said):
        return stop_for(Refused("sensitive_field", (), stopped.link), link, personal)
    lines = [f"The merchant says: {named(each[:_LONGEST_QUOTE])}" for each in said[:_MOST_QUOTED]]
    personal = list(personal)
    text = impersonal("\n".join([stopped.text, *lines]), personal)
    kept = stopped.link if stopped.link == impersonal(stopped.link or "", personal) else None
    return Stopped(stopped.reason, text, stopped.action, kept)


def _asks_sensitive(said: Sequence[str]) -> bool:
    fields = [{"name": each[:_LONGEST_QUOTE]} for each in said[:_MOST_QUOTED]]
    return "sensitive_field" in stayguard.check_attendees(fields, []).reasons


def impersonal(text: str, personal: Sequence[str]) -> str:
    """Take people's details out of what a merchant wrote. Our own words, such as dates, stay."""
    values = {part for each in personal for part in _spellings(each) if _is_telling(part)}
    if not values:
        return text
    longest_first = sorted(values, key=len, reverse=True)
    details = re.compile(
        f"(?<![a-z0-9])(?:{'|'.join(map(re.escape, longest_first))})(?![a-z0-9])", re.IGNORECASE
    )

    def without(match: re.Match[str]) -> str:
        if match["path"] is None:
            return details.sub("[withheld]", match[0])
        return "[withheld]" if details.search(match["path"]) else match[0]

    return _THEIR_WORDS.sub(without, text)


def _spellings(value: str) -> list[str]:
    """A name may come back in parts. The words of a longer answer say nothing by themselves."""
    words = value.split()
    return [" ".join(words), quote(value, errors="replace"), *(words if len(words) <= 3 else ())]


def _is_telling(part: str) -> bool:
    """One letter, a count of guests or an age is also a piece of many other things."""
    return len(part) > 1 and not re.fullmatch("[0-9]{1,2}(?:[, ]++[0-9]{1,2})*+,?", part)
