"""Days and amounts as the buyer reads them, against Babel and the page's own table."""

import re
from datetime import date, timedelta
from pathlib import Path

import pytest
from babel.dates import format_date

from stayguard import DateRange
from stayguard.booking._local import when
from stayguard.booking._money import money

PAGE = (Path(__file__).parents[2] / "rules" / "booking.md").read_text("utf-8")


def test_every_weekday_and_month_is_spelt_as_babel_spells_it():
    for day in (date(2027, 1, 1) + timedelta(days=15 * step) for step in range(24)):
        shown = when(DateRange(day, day + timedelta(days=1)), None, {})
        assert shown.startswith(format_date(day, "EEE d MMM y ", locale="en_US"))


@pytest.mark.parametrize(("decimals", "spelt"), [(0, "12,345"), (3, "12.345")])
def test_each_currency_has_the_decimals_of_the_page(decimals, spelt):
    for currency in re.search(rf"\| {decimals} \| ([A-Z ]+) \|", PAGE)[1].split():
        assert money(12345, currency) == f"{currency} {spelt}"
