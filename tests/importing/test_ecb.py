from datetime import date

import pytest

from stayguard import Rate, RateQuery
from stayguard_adapters.ecb import Ecb
from stayguard_adapters.ports import AdapterError
from tests.adapters.scripted import closed_port

FRIDAY, SUNDAY = date(2026, 3, 27), date(2026, 3, 29)


def rates(url, currency="USD", start=FRIDAY):
    with Ecb(base_url=url) as ecb:
        return ecb.rates(RateQuery(currency, start, SUNDAY))


def test_one_bounded_request(ecb):
    assert rates(ecb.url) == (Rate("JPY", FRIDAY, "171.25"), Rate("USD", FRIDAY, "1.125"))
    window = "startPeriod=2026-03-27&endPeriod=2026-03-29&format=csvdata&detail=dataonly"
    assert ecb.requests == [f"/service/data/EXR/D.JPY+USD.EUR.SP00.A?{window}"]


def test_euros_ask_for_the_yen_alone(ecb):
    assert rates(ecb.url, "EUR") == (Rate("JPY", FRIDAY, "171.25"),)
    assert "/D.JPY.EUR." in ecb.requests[0]


def test_a_body_of_no_bytes_has_no_rates(ecb):
    assert rates(ecb.url, start=SUNDAY) == ()


def test_columns_are_picked_by_name(ecb):
    rows = (
        'TITLE,OBS_VALUE,TIME_PERIOD,CURRENCY\r\n"a, b",172,2026-03-27,JPY\r\n\r\nc,,2026-03-29,USD'
    )
    ecb.answer = 200, rows.encode("utf-8-sig")
    assert rates(ecb.url) == (Rate("JPY", FRIDAY, "172"), Rate("USD", SUNDAY, ""))


@pytest.mark.parametrize(
    ("answer", "code"),
    [
        ((200, b"<html>blocked</html>"), "bad_answer"),
        ((200, b"CURRENCY,TIME_PERIOD,OBS_VALUE\nJPY,2026-03"), "bad_answer"),
        ((404, b""), "bad_answer"),
        ((302, b""), "bad_answer"),
        ((503, b""), "bad_answer"),
        ((200, b" " * (256 * 1024 + 1)), "unavailable"),
    ],
    ids=range(6),
)
def test_failures_are_not_retried(ecb, answer, code):
    ecb.answer = answer
    with pytest.raises(AdapterError) as caught:
        rates(ecb.url)
    assert (caught.value.code, len(ecb.requests)) == (code, 1)


def test_no_server():
    with closed_port() as url, pytest.raises(AdapterError, match="no connection"):
        rates(url)


@pytest.mark.parametrize("currency", ["", "USD+GBP", "../"])
def test_a_currency_cannot_widen_the_request(ecb, currency):
    with pytest.raises(AdapterError, match="three capital letters"):
        rates(ecb.url, currency)
    assert ecb.requests == []
