"""Values as a person types them. What could be read in two ways is refused."""

import argparse
import re
from collections.abc import Mapping
from datetime import date, datetime
from itertools import zip_longest
from typing import Final
from unicodedata import normalize

from dateutil import parser

from stayguard.staylog._fields import CHANNELS, NOTE_TAGS

from ..files import bad_input

_CLEARS: Final = frozenset({"", "none", "未設定"})
_YEAR_FIRST: Final = re.compile(r"([0-9]{4})[-/.年] ?([0-9]{1,2})[-/.月] ?([0-9]{1,2})日?")
_WHOLE: Final = "(?:[0-9]+|[1-9][0-9]{0,2}(?:,[0-9]{3})+)"
_SIGNS: Final = {"円": "JPY", "€": "EUR", "£": "GBP"}
_UNIT: Final = "[A-Z]{3}|[円€£]"
# A keyboard may have no Japanese, so each tag also has a name in English.
_CHANNEL_NAMES: Final = ("direct", "points", "Ikyu", "Rakuten", "Jalan", "JTB", "Yahoo")
_CHANNELS: Final = {name or tag: tag for name, tag in zip_longest(_CHANNEL_NAMES, CHANNELS)}
_NOTE_NAMES: Final = (
    *("breakfast", "dinner", "half board", "room only", "non-refundable", "pay on site"),
    *("prepaid", "parking", "club lounge", "early check-in", "late check-out"),
)
_NOTES: Final = dict(zip(_NOTE_NAMES, NOTE_TAGS, strict=True))


def _plain(text: str) -> str:
    return normalize("NFKC", text).strip()


def day(text: str, flag: str) -> date:
    text = _plain(text)
    try:
        if match := _YEAR_FIRST.fullmatch(text):
            return date(*map(int, match.groups()))
        # A part that is missing or could be swapped makes the two readings differ.
        one, other = (
            parser.parse(text, default=default, dayfirst=is_day_first, ignoretz=True).date()
            for default, is_day_first in (
                (datetime.fromisoformat("2000-01-01"), True),
                (datetime.fromisoformat("2004-03-03"), False),
            )
        )
        if one == other and str(one.year) in text:
            return one
    except (ValueError, OverflowError):
        pass
    raise bad_input(f"{flag} must be a real date that reads one way only, such as 2027-04-02")


def numbers(words: list[str], what: str) -> list[int]:
    found = " ".join(map(_plain, words)).replace(",", " ").split()
    if not found or not all(re.fullmatch("#?[0-9]{1,10}", each) for each in found):
        raise bad_input(f"give {what}, such as 2")
    return list(dict.fromkeys(int(each.lstrip("#")) for each in found))


def changes(options: argparse.Namespace) -> dict[str, object]:
    """Give the fields that the flags of `fix` set."""
    changed: dict[str, object] = {}
    if options.hotel is not None:
        changed["hotel_name"] = options.hotel
    for key, flag in (("check_in", "--check-in"), ("check_out", "--check-out")):
        if (text := getattr(options, key)) is not None:
            changed[key] = day(text, flag)
    if options.channel is not None:
        changed["booking_channel"] = _tag(options.channel, "--channel", _CHANNELS)
    if options.note is not None:
        changed["notes"] = _tag(options.note, "--note", _NOTES)
    if options.points is not None:
        changed["points_used"] = None if _is_cleared(options.points) else _points(options.points)
    if options.price is not None:
        price = (None, None) if _is_cleared(options.price) else _price(options.price)
        changed["price_amount"], changed["price_currency"] = price
    return changed


def _is_cleared(text: str) -> bool:
    return _plain(text).lower() in _CLEARS


def _tag(text: str, flag: str, tags: Mapping[str, str]) -> str | None:
    if _is_cleared(text):
        return None
    for name, tag in tags.items():
        if _plain(text).casefold() in {name.casefold(), tag.casefold()}:
            return tag
    choices = (tag if name == tag else f"{tag} ({name})" for name, tag in tags.items())
    raise bad_input(f"for {flag}, use one of: {', '.join(choices)}, or none")


def _points(text: str) -> int:
    if len(text) > 20 or not re.fullmatch(_WHOLE, text := _plain(text)):
        raise bad_input("--points must be a whole number, or none")
    return int(text.replace(",", ""))


def _price(text: str) -> tuple[str, str]:
    pattern = rf"({_UNIT})? ?({_WHOLE}(?:\.[0-9]{{1,2}})?) ?({_UNIT})?"
    match = re.fullmatch(pattern, _plain(text).upper())
    if not match or bool(match[1]) == bool(match[3]):
        raise bad_input('--price needs an amount and its currency, such as "120.50 EUR", or none')
    unit = match[1] or match[3]
    return match[2].replace(",", ""), _SIGNS.get(unit, unit)
