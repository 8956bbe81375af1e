"""The page's messages, dates and amounts in the reader's language."""

import re
from collections.abc import Mapping
from contextlib import suppress
from datetime import date, datetime, timedelta, tzinfo
from decimal import Decimal
from functools import cache
from importlib.resources import files
from typing import Final, Self

from attrs import frozen
from babel import Locale, UnknownLocaleError, dates, numbers, units
from babel.messages.pofile import read_po

LANGUAGES: Final = ("en", "de", "es", "fr", "it", "pt")
_ACCEPTED: Final = re.compile(
    r"([a-z]{2})(?:-([a-z]{2}|[0-9]{3})\b)?(?:-[a-z0-9]+)*(?:;q=([01](?:\.[0-9]{0,3})?))?"
)


@cache
def catalog(language: str) -> Mapping[str, str]:
    with (files(__package__) / "locales" / f"{language}.po").open("rb") as file:
        return {str(each.id): str(each.string) for each in read_po(file) if each.id}


@frozen
class Words:
    """Call it with a message's key. The locale's region, if it has one, shapes only the dates."""

    locale: Locale

    @classmethod
    def choose(cls, chosen: str | None = None, *, accepted: str = "") -> Self:
        """Take the language that was `chosen`, or the best of an Accept-Language header."""
        parts = map(_ACCEPTED.fullmatch, accepted.lower().replace(" ", "").split(","))
        offers = [(float(each[3] or 1), each[1], each[2]) for each in parts if each]
        wanted = (chosen,) if chosen in LANGUAGES else LANGUAGES
        for weight, language, region in sorted(offers, key=lambda offer: -offer[0]):
            if weight and language in wanted:
                with suppress(UnknownLocaleError):
                    return cls(Locale(language, region and region.upper()))
                return cls(Locale(language))
        return cls(Locale(wanted[0]))

    def __call__(self, key: str, **values: object) -> str:
        return catalog(self.language)[key].format(**values)

    def has(self, key: str) -> bool:
        return key in catalog(self.language)

    @property
    def language(self) -> str:
        return self.locale.language

    def day(self, day: date, skeleton: str = "MMMEd") -> str:
        pattern = self.locale.datetime_skeletons[skeleton]
        return dates.format_date(day, pattern, self.locale)

    def period(self, first: date, last: date, skeleton: str) -> str:
        return dates.format_interval(first, last, skeleton, locale=self.locale)

    def time(self, instant: datetime, zone: tzinfo | None = None) -> str:
        """Without `zone`, the time is this computer's."""
        return dates.format_time(instant.astimezone(zone).time(), "short", locale=self.locale)

    def moment(self, instant: datetime, zone: tzinfo | None = None) -> str:
        return f"{self.day(instant.astimezone(zone).date())}, {self.time(instant, zone)}"

    def duration(self, span: timedelta) -> str:
        span = max(span, timedelta(minutes=1))
        return dates.format_timedelta(span, "minute", 2, format="short", locale=self.locale)

    def nights(self, count: int) -> str:
        return units.format_unit(count, "duration-night", locale=self.locale)

    def money(self, amount: Decimal, currency: str | None) -> str:
        if currency:
            return numbers.format_currency(amount, currency, locale=self.locale)
        return numbers.format_decimal(amount, "#,##0.00", self.locale)


def language_names() -> dict[str, str]:
    return {code: str(Locale(code).language_name).capitalize() for code in LANGUAGES}
