"""`extract_stays` and `redact`."""

from typing import Final

from stayguard import ExtractedStay, encode_stay, extract_stays, redact

from ..target import Target, can_be_resaved, decomposed, require, resaved, texts_of, to_text

_TODAY: Final = "2026-12-25"
_IMPORT_ID: Final = "3f2b8c1e-5a47-4d09-9b6e-7c1d2e3f4a5b"
_PRIVATE: Final = "Guest name: Zdenka Quixby\nE-mail: zq77@example.org\nPhone: +44 7700 900123"
_PRIVATE_PARTS: Final = ("Quixby", "zq77", "900123")


def _check_stay(stay: ExtractedStay) -> None:
    is_whole = bool(stay.hotel_name and stay.check_in and stay.check_out)
    require(is_whole == (not stay.questions), "what is missing is asked for, and nothing else")
    has_price = stay.price_amount is not None
    require(has_price == (stay.price_currency is not None), "an amount comes with its currency")
    if stay.cancelled:
        bare = ExtractedStay(cancelled=True, questions=("cancelled",))
        require(stay == bare, "a cancellation gives no stay")
    # The link's own checks are the oracle for each field: this call must not raise.
    name = stay.hotel_name or "Hotel Aoba"
    has_days = stay.check_in and stay.check_out
    fields = {
        "hotelName": name,
        "checkIn": stay.check_in if has_days else "2026-11-20",
        "checkOut": stay.check_out if has_days else "2026-11-22",
        "bookingChannel": stay.booking_channel,
        "notes": stay.notes,
        "pointsUsed": stay.points_used,
    }
    if stay.price_currency == "JPY":
        fields |= {"priceAmount": f"{stay.price_amount:f}", "priceCurrency": "JPY"}
    encode_stay(fields, [name], f"{_TODAY}T09:00:00Z", "9999-12-31", _IMPORT_ID)


def check(data: bytes) -> None:
    text = to_text(data)
    stays = extract_stays(text, _TODAY)
    for stay in stays:
        _check_stay(stay)
    if can_be_resaved(text):
        require(extract_stays(resaved(text), _TODAY) == stays, "a BOM and CRLF change nothing")
    if (apart := decomposed(text)) != text:
        require(extract_stays(apart, _TODAY) == stays, "accents set apart change nothing")
    private = f"{text}\n{_PRIVATE}"
    names = [stay.hotel_name for stay in extract_stays(private, _TODAY)]
    require(not any(part in str(names) for part in _PRIVATE_PARTS), "no guest becomes a hotel")
    redacted = redact(private)
    require(not any(part in redacted for part in _PRIVATE_PARTS), "personal data is redacted")


TARGET: Final = Target(
    check,
    lambda: texts_of("text", "extract_stay", "extract_stays", "redact"),
    readers=[extract_stays, redact],
)
