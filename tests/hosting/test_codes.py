from datetime import UTC, date, datetime, timedelta

import pytest
from dateutil.rrule import DAILY, rrule
from hypothesis import given
from hypothesis import strategies as st

from stayguard import Stay, StayguardError, codes_state


@given(
    st.dates(date(2000, 1, 1), date(2100, 1, 1)),
    st.integers(0, 6),
    st.sampled_from(["confirmed", "cancelled", "inquiry"]),
    st.sampled_from(["not_required", "pending", "done"]),
)
def test_codes_are_open_on_the_days_of_an_entitled_stay_alone(start, nights, status, registration):
    stay = Stay(start, start + timedelta(nights), status, registration)
    around = [start + timedelta(days) for days in range(-3, 10)]
    days_of_stay = [moment.date() for moment in rrule(DAILY, start, count=nights + 1)]
    entitled = status == "confirmed" and registration != "pending"
    opened = [day for day in around if codes_state(stay, day) == "open"]
    assert opened == (days_of_stay if entitled else [])


def test_a_datetime_is_no_day():
    stay = Stay(date(2027, 3, 1), date(2027, 3, 4), "confirmed", "done")
    with pytest.raises(StayguardError, match="local_day"):
        codes_state(stay, datetime(2027, 3, 1, tzinfo=UTC))
