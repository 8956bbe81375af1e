"""A stay's price in yen. The arithmetic is on integers, so no decimal context can change it."""

import re
from collections.abc import Mapping
from datetime import date
from decimal import Decimal
from typing import Final

from .._errors import StayguardError
from ._fields import read_day

CURRENCIES: Final = ("AUD", "CAD", "CHF", "CNY", "EUR", "GBP", "HKD", "KRW", "SGD", "THB", "USD")
RATE_KEYS: Final = ("provider", "rateDate", "sourceUnitsPerEUR", "jpyPerEUR")
MAX_AMOUNT_LENGTH: Final = 20
MAX_RATE_LENGTH: Final = 40
MAX_RATE_AGE_DAYS: Final = 10

_OR_DROP: Final = "or leave the price out"


def read_yen(
    amount: object, currency: object, rate: object, check_in: date, today: date
) -> str | None:
    """Give the amount that the link carries, or None for a stay without a price."""
    if (amount is None) != (currency is None):
        raise StayguardError(
            "invalid_price_pair", "give both priceAmount and priceCurrency, or neither"
        )
    written = None
    if amount is not None:
        written = _read_amount(amount)
        if not isinstance(currency, str) or not re.fullmatch("[A-Z]{3}", currency):
            raise StayguardError(
                "invalid_currency", "priceCurrency must be three capital letters, such as JPY"
            )
    if written is None or currency == "JPY":
        if rate is not None:
            raise StayguardError(
                "unexpected_exchange_rate", "only a foreign price takes an exchangeRate; remove it"
            )
        return written
    if currency not in CURRENCIES:
        raise StayguardError(
            "unsupported_exchange_rate_currency",
            "the format cannot convert this currency; give the price in yen, leave it out, "
            f"or use one of: {', '.join(CURRENCIES)}",
        )
    source_per_euro, yen_per_euro = _read_rate(rate, check_in, today)
    if currency == "EUR" and source_per_euro != 1:
        raise StayguardError(
            "invalid_eur_exchange_rate", 'for euros, sourceUnitsPerEUR must be "1"'
        )
    yen = str(_convert(Decimal(written), source_per_euro, yen_per_euro))
    if len(yen) > MAX_AMOUNT_LENGTH:
        raise StayguardError(
            "converted_price_out_of_range",
            f"the price in yen has over {MAX_AMOUNT_LENGTH} digits; check the amount and the rates",
        )
    return yen


def _convert(amount: Decimal, source_per_euro: Decimal, yen_per_euro: Decimal) -> int:
    amount_top, amount_bottom = amount.as_integer_ratio()
    source_top, source_bottom = source_per_euro.as_integer_ratio()
    yen_top, yen_bottom = yen_per_euro.as_integer_ratio()
    top, bottom = amount_top * yen_top * source_bottom, amount_bottom * yen_bottom * source_top
    return (2 * top + bottom) // (2 * bottom)  # Half up.


def _spell_decimal(value: object, max_length: int) -> str | None:
    # Spelling out 1E+999999999 would fill the memory.
    if isinstance(value, Decimal) and abs(value.adjusted()) <= max_length:
        value = format(value, "f")
    if isinstance(value, str) and len(value) <= max_length:
        return value if re.fullmatch(r"[0-9]+(?:\.[0-9]+)?", value) else None
    return None


def _read_amount(amount: object) -> str:
    if (written := _spell_decimal(amount, MAX_AMOUNT_LENGTH)) is None:
        raise StayguardError(
            "invalid_price",
            f"priceAmount must be a string of up to {MAX_AMOUNT_LENGTH} characters: digits and at "
            "most one dot between them, with no sign, comma or space",
        )
    return written


def _read_rate(rate: object, check_in: date, today: date) -> tuple[Decimal, Decimal]:
    if rate is None:
        raise StayguardError(
            "missing_exchange_rate", f"a foreign price needs an exchangeRate; add it {_OR_DROP}"
        )
    if not isinstance(rate, Mapping) or rate.keys() != set(RATE_KEYS):
        raise StayguardError(
            "invalid_exchange_rate",
            f"exchangeRate must be an object with exactly {', '.join(RATE_KEYS)}",
        )
    if not isinstance(rate["provider"], str) or rate["provider"] != "ECB":
        raise StayguardError(
            "unsupported_exchange_rate_provider", f"use a rate whose provider is ECB, {_OR_DROP}"
        )
    day = read_day(rate["rateDate"], "rateDate", "invalid_exchange_rate_date")
    _check_rate_day(day, check_in, today)
    return _read_rate_value(rate, "sourceUnitsPerEUR"), _read_rate_value(rate, "jpyPerEUR")


def _check_rate_day(day: date, check_in: date, today: date) -> None:
    mend = f"use the latest rate of the {MAX_RATE_AGE_DAYS} days up to checkIn, {_OR_DROP}"
    if day > today:
        raise StayguardError("exchange_rate_in_future", f"rateDate is after today; {mend}")
    if check_in > today:
        raise StayguardError(
            "future_foreign_stay", "a stay that has not begun has no rate yet; leave the price out"
        )
    if day > check_in:
        raise StayguardError("exchange_rate_after_check_in", f"rateDate is after checkIn; {mend}")
    if (check_in - day).days > MAX_RATE_AGE_DAYS:
        raise StayguardError("stale_exchange_rate", f"rateDate is too old; {mend}")


def _read_rate_value(rate: Mapping[str, object], key: str) -> Decimal:
    written = _spell_decimal(rate[key], MAX_RATE_LENGTH)
    if written is None or not (value := Decimal(written)):
        raise StayguardError(
            "invalid_exchange_rate_value",
            f"{key} must be a decimal string above zero, of up to {MAX_RATE_LENGTH} characters",
        )
    return value
