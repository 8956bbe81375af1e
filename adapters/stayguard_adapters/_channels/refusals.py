"""Texts and bookings that no channel manager can carry."""

import re
from typing import Final

from ..ports import Reservation

_MAX_LENGTH: Final = 65_535  # Airbnb's limit; no other channel states one.
_LINK: Final = re.compile(
    r"(?i:https?://|\bwww\.)"
    # A bare host name: with a path, or with a common ending in lower case ("ok.See you" is none).
    r"|(?<![\w@.-])(?!(?i:booking\.com)(?![\w/-]|\.\w))(?:[A-Za-z0-9-]{1,63}+\.){1,8}"
    r"(?:[a-z]{2,24}/\w|(?:com|net|org|info|app|io|eu|uk|de|at|ch|fr|it|es|pt|br|nl)\b(?![@'’-]))"
)
_EMAIL: Final = re.compile(r"\w@[\w-]{1,63}\.\w")
_PHONE: Final = re.compile(r"(?:[0-9][ ().-]{0,2}){8}[0-9]")
_DAY: Final = re.compile(r"\b(?:20[0-9]{2}-[0-9]{2}-[0-9]{2}|(?:[0-9]{1,2}[.-]){2}20[0-9]{2})\b")


def has_link(text: str) -> bool:
    return _LINK.search(text) is not None


def text_refusal(text: str) -> str | None:
    if not isinstance(text, str) or not text.strip():
        return "the message is empty; write something"
    if len(text) > _MAX_LENGTH:
        return f"the message is over {_MAX_LENGTH:,} characters; shorten it"
    if re.search("[\x00\ud800-\udfff]", text):
        return "the message holds a broken character; type it again"
    return None


def booking_refusal(reservation: Reservation, text: str) -> str | None:
    if reservation.status == "blocked":
        return "this is a blocked period, with no guest to write to; choose a booking"
    is_screened = reservation.status == "inquiry" and reservation.channel in {"airbnb", "vrbo"}
    if is_screened and (
        has_link(text) or _EMAIL.search(text) or _PHONE.search(_DAY.sub("/", text))
    ):
        return (
            f"before a booking, {reservation.channel.title()} stops messages with a link, "
            "an e-mail address or a phone number; take it out"
        )
    return None
