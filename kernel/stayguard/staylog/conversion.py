"""A price in yen, or the reason for leaving it out. See rules/convert_price.md."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from decimal import Decimal
from typing import Any, Final, Literal, TypeAlias

from .._errors import invalid
from .._time import as_day
from .._values import as_list, as_text
from ._money import MAX_AMOUNT_LENGTH, MAX_RATE_AGE_DAYS, MAX_RATE_LENGTH, _convert, _spell_decimal
from ._records import as_amount, as_currency, fields_of

__all__ = ["Conversion", "Rate", "RateQuery", "convert_price"]

Reason: TypeAlias = Literal[
    "app_not_in_yen", "no_series", "future_check_in", "lookup_failed", "no_rate", "out_of_range"
]

# fmt: off
# The euro, the live series, and those that have ended.
SERIES: Final = frozenset({
    "EUR", "AUD", "BRL", "CAD", "CHF", "CNY", "CZK", "DKK", "GBP", "HKD", "HUF", "IDR", "ILS",
    "INR", "ISK", "KRW", "MXN", "MYR", "NOK", "NZD", "PHP", "PLN", "RON", "SEK", "SGD", "THB",
    "TRY", "USD", "ZAR",
    "BGN", "CYP", "EEK", "HRK", "LTL", "LVL", "MTL", "ROL", "RUB", "SIT", "SKK", "TRL",
})
# fmt: on
FIRST_RATE: Final = date(1999, 1, 4)


@dataclass(frozen=True, slots=True)
class RateQuery:
    """The rates of `currency` and of the yen, from `start` to `end`, both included."""

    currency: str
    start: date
    end: date


@dataclass(frozen=True, slots=True)
class Rate:
    """Units of `currency` for one euro, as the ECB wrote them."""

    currency: str
    day: date
    per_euro: Decimal | str | None


@dataclass(frozen=True, slots=True)
class Conversion:
    yen: Decimal | None
    reason: Reason | None = None
    query: RateQuery | None = None
    rate_date: date | None = None
    units_per_euro: Decimal | None = None
    yen_per_euro: Decimal | None = None

    def __bool__(self) -> bool:
        return self.reason is None


Rates: TypeAlias = Sequence[Rate | Mapping[str, Any]]


def convert_price(
    amount: Decimal | str,
    currency: str,
    check_in: date | str,
    today: date | str,
    *,
    rates: Rates | None = None,
    app_currency: str = "JPY",
) -> Conversion:
    """Convert at the ECB's latest rates up to check-in.

    Call it without `rates` first. If the result has a `query`, look that up and call it again.
    """
    amount, currency = as_amount(amount, "amount"), as_currency(currency, "currency")
    check_in, today = as_day(check_in, "check_in"), as_day(today, "today")
    known = None if rates is None else _read_rates(rates)
    if as_currency(app_currency, "app_currency") != "JPY":
        return Conversion(None, "app_not_in_yen")
    if currency == "JPY":
        return Conversion(amount)
    if currency not in SERIES or check_in < FIRST_RATE:
        return Conversion(None, "no_series")
    if check_in > today:
        return Conversion(None, "future_check_in")
    query = RateQuery(currency, check_in - timedelta(MAX_RATE_AGE_DAYS), check_in)
    if known is None:
        return Conversion(None, "lookup_failed", query)
    for age in range(MAX_RATE_AGE_DAYS + 1):
        day = check_in - timedelta(age)
        units = Decimal(1) if currency == "EUR" else known.get((currency, day))
        if units and (yen_per_euro := known.get(("JPY", day))):
            yen = _convert(amount, units, yen_per_euro)
            if yen >= 10**MAX_AMOUNT_LENGTH:
                return Conversion(None, "out_of_range", query)
            return Conversion(Decimal(yen), None, query, day, units, yen_per_euro)
    return Conversion(None, "no_rate", query)


def _read_rates(rates: object) -> dict[tuple[str, date], Decimal]:
    """Give each day's rate, and zero where two rows disagree."""
    known: dict[tuple[str, date], Decimal] = {}
    for each in as_list(rates, "rates"):
        rate = fields_of(each, "each of rates", ("currency", "day"))
        key = as_text(rate["currency"], "a rate's currency"), as_day(rate["day"], "a rate's day")
        if not isinstance(rate.get("per_euro"), str | Decimal | None):
            raise invalid('a rate\'s per_euro must be a string, such as "171.25"')
        value = Decimal(_spell_decimal(rate.get("per_euro"), MAX_RATE_LENGTH) or 0)
        if value and known.setdefault(key, value) != value:
            known[key] = Decimal(0)
    return known
