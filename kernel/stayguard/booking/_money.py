"""Amounts as the buyer reads them, and the sums that should hold between them."""

from collections.abc import Collection, Mapping
from typing import Final, Literal, TypeAlias

from .records import Offering
from .window import DateRange, Slot, extent_of

Flag: TypeAlias = Literal["totals_mismatch", "payment_mismatch", "extra_night", "price_differs"]

WARNINGS: Final[Mapping[Flag, str]] = {
    "totals_mismatch": "Warning: the merchant's figures do not add up to its total.",
    "payment_mismatch": "Warning: due now and due later do not add up to the total.",
    "extra_night": "Warning: the merchant seems to count a night too many.",
    "price_differs": "Warning: this is not the listed price.",
}
# ISO 4217. CLDR differs, as for IQD, but merchants count by the standard.
# fmt: off
_DECIMALS: Final = {
    **dict.fromkeys((
        "BIF", "CLP", "DJF", "GNF", "ISK", "JPY", "KMF", "KRW", "PYG", "RWF", "UGX", "UYI", "VND",
        "VUV", "XAF", "XOF", "XPF",
    ), 0),
    **dict.fromkeys(("BHD", "IQD", "JOD", "KWD", "LYD", "OMR", "TND"), 3),
}
# fmt: on
_HOUR: Final = 3_600 * 10**9


def money(amount: int | None, currency: str | None) -> str:
    if amount is None or currency is None:
        return "not stated"
    decimals = _DECIMALS.get(currency, 2)
    whole, part = divmod(abs(amount), 10**decimals)
    fraction = f".{part:0{decimals}}" if decimals else ""
    return f"{currency} {'-' if amount < 0 else ''}{whole:,}{fraction}"


def price_line(offering: Offering) -> str:
    price = money(offering.price, offering.currency)
    if offering.price is None:
        return f"Price: {price}"
    per = (offering.per or "").replace("_", " per ")
    return f"Price: {price} per {per}" if per else f"Price: {price} (per what is not stated)"


def listed_total(offering: Offering, window: DateRange | Slot) -> int | None:
    """Give what one unit or person costs for the window at the listed price, if that is exact."""
    shape, start, end = extent_of(window)
    if offering.price is None or offering.per is None:
        return None
    if offering.per in {"booking", "person"}:
        return offering.price
    if (offering.per == "hour") != (shape == "slot"):
        return None
    total, rest = divmod(offering.price * (end - start), _HOUR if shape == "slot" else 1)
    return None if rest else total


def price_flag(
    offering: Offering, window: DateRange | Slot, amount: int, counts: Collection[int]
) -> Flag | None:
    """Compare `amount` with the listed price, for any of `counts` units or persons."""
    listed = listed_total(offering, window)
    if listed is None or any(amount == listed * count for count in counts):
        return None
    longer = listed + (offering.price or 0)
    is_nightly = offering.per in {"night", "person_night"}
    if is_nightly and any(amount == longer * count for count in counts):
        return "extra_night"
    return "price_differs"
