"""The checks of one stay, in the format's order. The first failure gives the code."""

from collections.abc import Mapping
from datetime import date
from typing import Final

from .._errors import StayguardError
from ..text.vocabulary import Vocabulary
from ._fields import CHANNELS, NOTE_TAGS, SPACES, read_dates, read_points
from ._money import read_yen
from ._names import read_name, screen_free_text

LINKED_KEYS: Final = (
    *("bookingChannel", "checkIn", "checkOut", "hotelName"),
    *("notes", "pointsUsed", "priceAmount", "priceCurrency"),
)
_KEYS: Final = (*LINKED_KEYS, "exchangeRate", "unlistedHotelNameConfirmed")
# The most code points, the allowed values, and the codes for a malformed and an unlisted value.
_TAGS: Final = {
    "bookingChannel": (50, CHANNELS, "invalid_booking_channel", "unknown_booking_channel"),
    "notes": (500, NOTE_TAGS, "invalid_notes", "unsafe_notes"),
}


def read_stay(
    stay: object, catalog: object, today: date, vocabulary: Vocabulary
) -> dict[str, str | int | None]:
    """Give the stay as the envelope holds it."""
    if not isinstance(stay, Mapping) or not stay.keys() <= set(_KEYS):
        raise StayguardError(
            "invalid_stay", f"stay must be an object with no keys but {', '.join(_KEYS)}"
        )
    name = read_name(stay.get("hotelName"), vocabulary)
    _check_listed(name, stay.get("unlistedHotelNameConfirmed"), catalog)
    return {"hotelName": name, **read_details(stay, today)}


def read_details(stay: Mapping[str, object], today: date) -> dict[str, str | int | None]:
    """Check everything but the name."""
    check_in, check_out = read_dates(stay.get("checkIn"), stay.get("checkOut"), today)
    amount, currency = stay.get("priceAmount"), stay.get("priceCurrency")
    yen = read_yen(amount, currency, stay.get("exchangeRate"), check_in, today)
    return {
        "checkIn": check_in.isoformat(),
        "checkOut": check_out.isoformat(),
        "priceAmount": yen,
        "priceCurrency": None if yen is None else "JPY",
        "bookingChannel": _read_tag(stay, "bookingChannel"),
        "pointsUsed": read_points(stay.get("pointsUsed")),
        "notes": _read_tag(stay, "notes"),
    }


def _check_listed(name: str, confirmed: object, catalog: object) -> None:
    if confirmed is not None and not isinstance(confirmed, bool):
        raise StayguardError(
            "invalid_hotel_name_confirmation",
            "unlistedHotelNameConfirmed must be true, false or null",
        )
    if not (
        isinstance(catalog, list | tuple | set | frozenset)
        and catalog
        and all(isinstance(entry, str) and entry for entry in catalog)
    ):
        raise StayguardError(
            "hotel_catalog_unavailable",
            "catalog must be a list of one or more hotel names, none of them empty",
        )
    if not confirmed and name not in catalog:
        raise StayguardError(
            "unconfirmed_unlisted_hotel_name",
            "hotelName is not in the catalog; have the user confirm its exact spelling, "
            "then set unlistedHotelNameConfirmed to true",
        )


def _read_tag(stay: Mapping[str, object], key: str) -> str | None:
    max_length, allowed, malformed, unlisted = _TAGS[key]
    if (value := stay.get(key)) is None:
        return None
    if not isinstance(value, str) or len(tag := value.strip(SPACES)) > max_length:
        raise StayguardError(
            malformed, f"{key} must be a string of up to {max_length} characters, or null"
        )
    if tag and tag not in allowed:
        screen_free_text(tag, key)
        raise StayguardError(unlisted, f"leave {key} out, or use one of: {', '.join(allowed)}")
    return tag or None
