"""Whole confirmations, and the properties of rules/extract_stay.md and its neighbours."""

import json
from datetime import date, timedelta
from decimal import Decimal
from pathlib import Path

import pytest
from babel.dates import format_date, format_interval
from babel.numbers import format_currency
from hypothesis import given
from hypothesis import strategies as st

from stayguard import (
    StayguardError,
    encode_stay,
    extract_stay,
    extract_stays,
    extraction_prompt,
    fill_stay,
    redact,
)
from tests.staylog.confirmation_cases import read_cases, summary

CASES = list(read_cases())
EACH_CASE = pytest.mark.parametrize("case", CASES, ids=lambda case: case.name)
SHARED = Path(__file__).parents[3] / "shared" / "cases" / "confirmations.jsonl"
LABELS = {
    "en_US": ("Check-in", "Check-out", "Total"),
    "en_GB": ("Arrival", "Departure", "Total price"),
    "de_DE": ("Anreise", "Abreise", "Gesamtpreis"),
    "fr_FR": ("Arrivée", "Départ", "Montant total"),
    "it_IT": ("Arrivo", "Partenza", "Totale"),
    "es_ES": ("Entrada", "Salida", "Importe total"),
    "pt_PT": ("Chegada", "Partida", "Valor total"),
    "pt_BR": ("Entrada", "Saída", "Total"),
    "ja_JP": ("チェックイン", "チェックアウト", "合計"),
}
LAYOUTS = [
    "{0}: {2}\n{1}: {3}",
    "{0}\n{2}\n{1}\n{3}",
    "{0}\t{1}\n{2}\t{3}",
    "| {0} | {2} | {1} | {3} |",
    "{0}\n{1}\n{2}\n{3}",
    "{0} {2} {1} {3}",
]
LOCALES = st.sampled_from(sorted(LABELS))
DAYS = st.dates(date(2020, 1, 1), date(2035, 12, 31))
NIGHTS = st.integers(1, 40)


def confirmation(locale, first, last, style, layout=LAYOUTS[0]):
    days = (format_date(day, style, locale) for day in (first, last))
    return "Hotel: Hotel Aurora\n" + layout.format(*LABELS[locale][:2], *days)


@EACH_CASE
def test_a_confirmation_is_read(case):
    assert [summary(stay) for stay in extract_stays(case.text)] == case.stays


@EACH_CASE
def test_no_private_value_leaves(case):
    shown = f"{extract_stays(case.text)} {extraction_prompt(case.text).user}"
    parts = [part for value in case.private for part in value.split() if len(part) > 2]
    assert [part for part in parts if part in shown] == []


@EACH_CASE
def test_quoting_and_line_ends_change_nothing(case):
    quoted = "".join(f"> {line}\r\n" for line in case.text.split("\n"))
    assert [summary(stay) for stay in extract_stays(quoted)] == case.stays


def test_every_name_that_is_read_can_be_linked():
    names = {stay.hotel_name for case in CASES for stay in extract_stays(case.text)} - {None}
    for name in names:
        stay = {"hotelName": name, "checkIn": "2027-04-02", "checkOut": "2027-04-05"}
        import_id = "3f2b8c1e-5a47-4d09-9b6e-7c1d2e3f4a5b"
        assert encode_stay(stay, [name], "2027-03-01T00:00:00Z", "2027-03-01", import_id).url
    assert len(names) > 50


@pytest.mark.skipif(not SHARED.exists(), reason="the shared cases are not here")
def test_the_shared_cases():
    for case in map(json.loads, SHARED.read_text("utf-8").splitlines()):
        stay = extract_stay(case["text"])
        found = stay.hotel_name, str(stay.check_in), str(stay.check_out)
        assert found == (case["hotel_name"], case["check_in"], case["check_out"])
        assert stay
        shown = f"{stay} {redact(case['text'])}"
        assert [value for value in case["private"] if value in shown] == []


@given(LOCALES, DAYS, NIGHTS, st.sampled_from(["long", "full"]), st.sampled_from(LAYOUTS))
def test_dates_that_babel_spells_out_are_read_back(locale, first, nights, style, layout):
    last = first + timedelta(nights)
    stay = extract_stay(confirmation(locale, first, last, style, layout))
    assert (stay.hotel_name, stay.check_in, stay.check_out) == ("Hotel Aurora", first, last)


@given(LOCALES, DAYS, NIGHTS, st.sampled_from(["short", "medium"]), st.sampled_from(LAYOUTS))
def test_dates_in_figures_are_right_or_asked_for(locale, first, nights, style, layout):
    last = first + timedelta(nights)
    stay = extract_stay(confirmation(locale, first, last, style, layout))
    if stay:
        assert (stay.check_in, stay.check_out) == (first, last)
    else:
        assert (stay.check_in, stay.check_out, stay.questions) == (None, None, ("ambiguous_dates",))


@given(LOCALES, DAYS, NIGHTS, st.sampled_from(["yMMMd", "yMMMEd"]))
def test_a_range_that_babel_writes_is_read_back(locale, first, nights, skeleton):
    last = first + timedelta(nights)
    days = format_interval(first, last, skeleton, locale=locale)
    stay = extract_stay(f"Hotel: Hotel Aurora\nDates: {days}\nNights: {nights}")
    assert (stay.check_in, stay.check_out) == (first, last)


@given(DAYS, st.integers(0, 280), NIGHTS)
def test_the_documents_date_gives_the_year(sent, ahead, nights):
    first = sent + timedelta(ahead)
    last = first + timedelta(nights)
    stay = extract_stay(confirmation("en_GB", first, last, "EEE d MMM"), document_date=sent)
    assert (stay.check_in, stay.check_out) == (first, last)


@given(LOCALES, st.integers(1, 999_999), st.sampled_from(["EUR", "GBP", "CHF", "THB", "BRL"]))
def test_a_total_that_babel_writes_is_read_back(locale, cents, currency):
    amount = Decimal(cents).scaleb(-2)
    text = confirmation(locale, date(2027, 4, 2), date(2027, 4, 5), "long")
    total = format_currency(amount, currency, locale=locale)
    stay = extract_stay(f"{text}\n{LABELS[locale][2]}: {total}")
    assert (stay.price_amount, stay.price_currency) == (amount, currency)


@given(st.data())
def test_shuffled_lines_give_a_question_for_every_gap(data):
    lines = [
        line
        for case in data.draw(st.lists(st.sampled_from(CASES), max_size=3))
        for line in case.text.split("\n")
    ]
    text = "\n".join(data.draw(st.permutations(lines)))
    for stay in extract_stays(text):
        assert bool(stay) == all((stay.hotel_name, stay.check_in, stay.check_out))
        assert (stay.price_amount is None) == (stay.price_currency is None)


@given(st.sampled_from(CASES), DAYS, NIGHTS)
def test_a_model_cannot_change_or_invent_a_value(case, first, nights):
    first = first.replace(year=2040)
    last = first + timedelta(nights)
    proposed = {"hotel_name": "Zanzibar Palace", "check_in": str(first), "check_out": str(last)}
    for position, stay in enumerate(extract_stays(case.text)):
        assert fill_stay(case.text, proposed, position=position) == stay


@given(st.sampled_from(CASES), st.from_regex(r"Zq[a-z]{4,8}|[0-9]{3}9[0-9]{7}", fullmatch=True))
def test_an_unknown_name_or_number_on_its_own_line_is_redacted(case, secret):
    assert secret not in redact(f"{case.text}\n\n{secret}")


def test_limits():
    loop = []
    loop.append(loop)
    calls = {
        "too_large": [lambda: extract_stay("a" * 1_000_001), lambda: extract_stay("", markup=loop)],
        "invalid_input": [lambda: redact("", keep=["a"] * 1_001)],
    }
    for code, each in calls.items():
        for call in each:
            with pytest.raises(StayguardError) as caught:
                call()
            assert caught.value.code == code
    assert redact("", keep=["a"] * 1_000) == ""


def test_a_list_of_many_hotels_names_none():
    names = "\n".join(f"Hotel Aurora {number}" for number in range(100, 141))
    stay = extract_stay(f"{names}\nCheck-in: 2 April 2027\nCheck-out: 5 April 2027")
    assert stay.questions == ("ambiguous_hotel_name",)
