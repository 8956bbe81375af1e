"""The parts that all of UCP's answers share: prose, messages and policies."""

import html
import re
from collections.abc import Iterable
from typing import Any, Final

from stayguard import Disclosure

from .errors import Malformed, Refused
from .shapes import Json, all_objects, at, objects, text

_REFUSALS: Final = {
    "window_not_published": "not_published",
    "wrong_window_shape": "wrong_shape",
    "location_required": "location_needed",
    "not_bookable": "not_bookable",
    "card_not_holdable": "cannot_hold",
    "out_of_stock": "unavailable",
    "item_unavailable": "unavailable",
    "inventory_exhausted": "unavailable",
    "occupancy_exceeded_capacity": "too_many_guests",
    "payment_failed": "payment_declined",
    "payment_declined": "payment_declined",
    "insufficient_funds": "payment_declined",
    "payment_required": "card_needed",
    "identity_required": "needs_buyer",
    "capabilities_incompatible": "not_bookable",
    "invalid_profile_url": "profile_refused",
    "profile_unreachable": "profile_refused",
    "profile_malformed": "profile_refused",
    "version_unsupported": "profile_refused",
}
_TAG: Final = re.compile("</?([A-Za-z][A-Za-z0-9]*+)[^<>]*+>")
# Without its mark, a struck-out promise would read as a promise.
_TAG_TEXTS: Final = {
    **dict.fromkeys(("s", "del", "strike"), "~~"),
    **dict.fromkeys(("p", "br", "div", "li", "tr", "dt", "h1", "h2", "h3", "h4"), "\n"),
    **dict.fromkeys(("a", "b", "i", "u", "em", "strong", "span"), ""),
}


def prose(holder: Any) -> str | None:
    """Read a `description`, with its words unchanged."""
    for keys in (("description", "plain"), ("description", "markdown"), ("description",)):
        if found := text(holder, *keys):
            return found
    markup = text(holder, "description", "html")
    flowed = " ".join((markup or "").split())
    words = html.unescape(_TAG.sub(lambda tag: _TAG_TEXTS.get(tag[1].lower(), " "), flowed))
    return words.strip() or None


def errors_of(answer: Any) -> list[Json]:
    return [each for each in objects(answer, "messages") if each.get("type") == "error"]


def known_refusal(error: Any) -> str | None:
    return _REFUSALS.get((text(error, "code") or "").lower())


def refusal_of(errors: Iterable[Any], link: str | None) -> Refused:
    errors = list(errors)
    refusal = next(filter(None, map(known_refusal, errors)), None)
    if refusal is None:
        can_mend = errors and all(text(each, "severity") == "recoverable" for each in errors)
        refusal = "invalid" if can_mend else "needs_buyer"
    return Refused(refusal, said_in(errors), link)


def errors_in(details: Any) -> list[Any]:
    """A failed request's body is one error or, at some merchants, holds a list of them."""
    return errors_of(details) or [details, at(details, "detail"), *objects(details, "detail")]


def said_in(errors: Iterable[Any]) -> tuple[str, ...]:
    keys = ("content", "detail", "message", "msg")
    said = (next(filter(None, (text(each, key) for key in keys)), None) for each in errors)
    return tuple(filter(None, said))


def warnings_of(answer: Json) -> list[Disclosure]:
    warnings = []
    for each in all_objects(answer, "messages"):
        if each.get("type") == "warning" or each.get("presentation") == "disclosure":
            if not (content := text(each, "content")):
                raise Malformed("warning")
            warnings.append(Disclosure(content, text(each, "url"), text(each, "image_url")))
    return warnings


def is_about_cancelling(policy: Json) -> bool:
    return "cancel" in (text(policy, "type") or "")


def terms_of(policies: Iterable[Json]) -> str | None:
    return "\n".join(filter(None, map(prose, filter(is_about_cancelling, policies)))) or None
