"""`encode_stay` and `decode_link`, against each other and the standard library's codecs."""

import base64
import json
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, Final

from stayguard import Envelope, StayguardError, decode_link, encode_stay

from ..target import Target, inputs_of, require, texts_of, to_object, to_text

_PREFIX: Final = "https://hoteler-log.pages.dev/import#payload="
_ARGUMENTS: Final = ("stay", "catalog", "now", "today", "import_id")
_LONGEST_NAME: Final = 100


def _payload(url: str) -> bytes:
    return base64.urlsafe_b64decode(url.strip().removeprefix(_PREFIX) + "==")


def _read(url: str) -> Envelope:
    envelope, carried = decode_link(url), json.loads(_payload(url))
    require(dict(envelope.stay) == carried["stay"], "the stay is the one that the link carries")
    require(envelope.import_id == carried["importId"], "the id is the one that the link carries")
    expiry = envelope.expires_at.isoformat().replace("+00:00", "Z")
    require(expiry == carried["expiresAt"], "the expiry is the one that the link carries")
    return envelope


def check_encode(data: bytes) -> None:
    given = to_object(data)
    arguments: list[Any] = [given.get(name) for name in _ARGUMENTS]
    try:
        url = encode_stay(*arguments).url
    except StayguardError:
        return
    envelope, typed = _read(url), given["stay"]
    name = envelope.stay["hotelName"]
    is_as_typed = name == unicodedata.normalize("NFC", typed["hotelName"].strip())
    require(is_as_typed, "the name is the typed one")
    days = ("checkIn", "checkOut")
    require(all(envelope.stay[day] == typed[day] for day in days), "the days are the typed ones")
    if len(name) <= _LONGEST_NAME:  # NFC can make a name too long to be typed again.
        again = encode_stay(envelope.stay, [name], *arguments[2:])
        require(again.url == url, "a link that is read and made again is the same")


def check_decode(data: bytes) -> None:
    """Take the bytes for a payload too, since a change to Base64 seldom leaves JSON."""
    for url in (to_text(data), _PREFIX + base64.urlsafe_b64encode(data).decode().rstrip("=")):
        with suppress(StayguardError):
            stay = _read(url).stay
            require(stay["checkIn"] < stay["checkOut"], "a stay has a night")
            require(stay["priceCurrency"] in (None, "JPY"), "a price is in yen")
            is_control = (unicodedata.category(each) in ("Cc", "Cs") for each in stay["hotelName"])
            require(not any(is_control), "a name holds no control character")


def _links() -> Iterator[str]:
    for url in texts_of("url", "decode_link"):
        yield url
        with suppress(ValueError):
            yield to_text(_payload(url))


def _requests() -> Iterator[str]:
    """Confirm each name, or hardly a changed one would get past the catalog."""
    for each in inputs_of("encode_stay"):
        if isinstance(each.get("stay"), dict):
            each["stay"].setdefault("unlistedHotelNameConfirmed", True)
        yield json.dumps(each, ensure_ascii=False)


ENCODE: Final = Target(check_encode, _requests, is_json=True)
DECODE: Final = Target(check_decode, _links, is_json=True)
