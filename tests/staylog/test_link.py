import base64
import dataclasses
import decimal
import json
import pickle
import re
import time
import uuid
from datetime import UTC, date, datetime, timedelta, timezone
from decimal import Decimal
from fractions import Fraction
from pathlib import Path
from zoneinfo import ZoneInfo

import pytest
from dateutil.relativedelta import relativedelta
from hypothesis import given
from hypothesis import strategies as st

from stayguard import StayguardError, decode_link, encode_stay

PREFIX = "https://hoteler-log.pages.dev/import#payload="
ID = "3f2b8c1e-5a47-4d09-9b6e-7c1d2e3f4a5b"
STAY = {"hotelName": "Hotel Aoba", "checkIn": "2026-11-20", "checkOut": "2026-11-22"}
RATE = {"provider": "ECB", "rateDate": "2026-11-20", "sourceUnitsPerEUR": "2", "jpyPerEUR": "161"}
FOREIGN = {**STAY, "priceAmount": "1", "priceCurrency": "USD", "exchangeRate": RATE}
ARGUMENTS = {
    "stay": STAY,
    "catalog": ["Hotel Aoba"],
    "now": "2026-12-25T09:00:00Z",
    "today": "2026-12-25",
    "import_id": ID,
}
GENERATED = (Path(__file__).parent / "data" / "generator.jsonl").read_bytes().splitlines()

texts = st.text(st.characters(exclude_categories=()), max_size=30)
json_values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | texts,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(texts, inner, max_size=3),
    max_leaves=5,
)


def encode(**changes):
    return encode_stay(**{**ARGUMENTS, **changes})


def code_of(rule, *arguments, **options):
    try:
        rule(*arguments, **options)
    except StayguardError as error:
        return error.code
    return None


def envelope_of(link):
    return json.loads(base64.urlsafe_b64decode(link.url.removeprefix(PREFIX) + "=="))


def link_of(data):
    return PREFIX + base64.urlsafe_b64encode(data).decode().rstrip("=")


@pytest.mark.parametrize("line", GENERATED, ids=range(len(GENERATED)))
def test_the_formats_own_generator_is_matched_byte_for_byte(line):
    case = json.loads(line)
    url, error = case.pop("url", None), case.pop("error", None)
    assert code_of(encode_stay, **case) == error
    if url:
        assert encode_stay(**case).url == url
        assert decode_link(url).stay == envelope_of(encode_stay(**case))["stay"]


def test_python_values_give_the_link_of_their_json_spelling():
    rate = {**RATE, "rateDate": date(2026, 11, 20), "jpyPerEUR": Decimal("161.0")}
    stay = {
        **FOREIGN,
        "checkIn": date(2026, 11, 20),
        "priceAmount": Decimal(1),
        "exchangeRate": rate,
    }
    now = datetime(2026, 12, 25, 18, 0, 0, 999_999, ZoneInfo("Asia/Tokyo"))
    link = encode_stay(stay, {"Hotel Aoba"}, now, date(2026, 12, 25), uuid.UUID(ID))
    assert link == encode(stay=FOREIGN)


def test_a_link_lasts_24_hours_across_a_clock_change():
    now = datetime(2026, 10, 24, 12, tzinfo=ZoneInfo("Europe/Rome"))
    assert envelope_of(encode(now=now))["expiresAt"] == "2026-10-25T10:00:00Z"


def test_a_datetime_is_no_check_in():
    stay = {**STAY, "checkIn": datetime(2026, 11, 20, tzinfo=UTC)}
    assert code_of(encode, stay=stay) == "invalid_check_in"


@pytest.mark.parametrize(
    "amount", ["NaN", "sNaN", "Infinity", "-1", "1E+999999999", "1E-999999999"]
)
def test_a_decimal_that_is_no_amount_is_refused(amount):
    assert code_of(encode, stay={**FOREIGN, "priceAmount": Decimal(amount)}) == "invalid_price"


def test_results_are_frozen_and_show_no_stay():
    link = encode()
    envelope = decode_link(link.url)
    assert repr(link) == "Link()"
    assert "Aoba" not in repr(envelope) + repr(envelope.stay)
    assert {pickle.loads(pickle.dumps(envelope))} == {decode_link(link.url)}
    assert len(envelope.stay) == 8
    with pytest.raises(dataclasses.FrozenInstanceError):
        link.url = ""
    with pytest.raises(TypeError):
        envelope.stay["notes"] = ""


@pytest.mark.parametrize("key", [*FOREIGN, "notes", "bookingChannel", "pointsUsed", "Yamada"])
def test_an_error_repeats_no_value(key):
    with pytest.raises(StayguardError) as error:
        encode(stay={**FOREIGN, key: "Yamada"})
    assert "Yamada" not in repr(error.value)


@pytest.mark.parametrize("data", [b"Yamada\xff", b"Yamada", b"[" * 16_384, b"1" * 5_000])
def test_an_unreadable_payload_is_not_kept_by_the_error(data):
    with pytest.raises(StayguardError) as error:
        decode_link(link_of(data))
    assert (error.value.code, error.value.__context__) == ("invalid_payload", None)


decimals = st.from_regex(r"[0-9]{1,10}(\.[0-9]{1,9})?", fullmatch=True)
rates = st.from_regex(r"[0-9]{1,12}\.[0-9]{0,26}[1-9]", fullmatch=True)


@given(decimals, rates, rates)
def test_yen_are_the_nearest_whole_number_in_any_decimal_context(amount, source, yen):
    rate = {**RATE, "sourceUnitsPerEUR": source, "jpyPerEUR": yen}
    stay = {**FOREIGN, "priceAmount": amount, "exchangeRate": rate}
    exact = Fraction(amount) * Fraction(yen) / Fraction(source)
    with decimal.localcontext(prec=1, rounding=decimal.ROUND_DOWN, traps=[decimal.Inexact]):
        if exact + Fraction(1, 2) >= 10**20:
            assert code_of(encode, stay=stay) == "converted_price_out_of_range"
        else:
            written = int(envelope_of(encode(stay=stay))["stay"]["priceAmount"])
            assert -Fraction(1, 2) < written - exact <= Fraction(1, 2)


@given(
    st.dates(date(1900, 1, 1), date(9990, 1, 1)) | st.just(date(2028, 2, 29)), st.integers(-2, 2)
)
def test_the_five_year_limit_agrees_with_dateutil(today, days_over):
    last = today + relativedelta(years=5, days=days_over)
    stay = {**STAY, "checkIn": last - timedelta(1), "checkOut": last}
    assert code_of(encode, stay=stay, today=today) == (
        "date_out_of_range" if days_over > 0 else None
    )


@given(
    name=st.from_regex(r'[森éñ𠮷][森é𠮷 "\\/&~?]{0,60}森', fullmatch=True),
    first=st.dates(date(1900, 1, 1), date(2030, 1, 1)),
    nights=st.integers(1, 365),
    amount=st.none() | decimals,
    points=st.none() | st.integers(0, 10**9),
    channel=st.sampled_from([None, "JTB", "一休.com"]),
    note=st.sampled_from([None, "素泊まり"]),
    now=st.datetimes(
        datetime.fromisoformat("0002-01-01"),
        datetime.fromisoformat("9998-01-01"),
        timezones=st.integers(-1439, 1439).map(
            lambda minutes: timezone(timedelta(minutes=minutes))
        ),
    ),
    import_id=st.uuids(version=4),
)
def test_decode_undoes_encode(name, first, nights, amount, points, channel, note, now, import_id):
    stay = {
        "hotelName": f"Inn {name.replace('//', '/')}",
        "checkIn": str(first),
        "checkOut": str(first + timedelta(nights)),
        "priceAmount": amount,
        "priceCurrency": amount and "JPY",
        "pointsUsed": points,
        "bookingChannel": channel,
        "notes": note,
    }
    catalog = [stay["hotelName"]]
    link = encode_stay(stay, catalog, now, "2026-12-25", import_id)
    envelope = decode_link(link.url)
    assert (envelope.stay, envelope.import_id) == (stay, str(import_id))
    assert envelope.expires_at - now.replace(microsecond=0) == timedelta(days=1)
    assert encode_stay(envelope.stay, catalog, now, "2026-12-25", envelope.import_id) == link


@given(json_values)
def test_any_value_anywhere_gives_a_link_or_a_stayguard_error(value):
    for key in [*ARGUMENTS, "vocabulary"]:
        code_of(encode, **{key: value})
    for key in [*FOREIGN, "notes", "bookingChannel", "pointsUsed", "unlistedHotelNameConfirmed"]:
        code_of(encode, stay={**FOREIGN, key: value})
    for key in RATE:
        code_of(encode, stay={**FOREIGN, "exchangeRate": {**RATE, key: value}})


@given(json_values)
def test_any_value_in_a_link_is_read_as_it_is_or_refused(value):
    assert code_of(decode_link, value) in {"invalid_input", "invalid_link"}
    good = envelope_of(encode())
    stays = [{**good["stay"], key: value} for key in good["stay"]]
    for envelope in [{**good, key: value} for key in good] + [{**good, "stay": s} for s in stays]:
        url = link_of(json.dumps(envelope).encode())
        assert code_of(decode_link, url) or decode_link(url).stay == envelope["stay"]


def test_a_link_cut_anywhere_is_refused():
    url = encode().url
    codes = {code_of(decode_link, url[:end]) for end in range(len(url))}
    assert codes == {"invalid_link", "invalid_payload"}


def listed_on_the_page(start):
    page = (Path(__file__).parents[2] / "rules" / "encode_stay.md").read_text("utf-8")
    return re.search(rf"(?s){start}(.*?)(?:\n\n|\|)", page)[1]


@pytest.mark.parametrize(("key", "start"), [("bookingChannel", "Channels:"), ("notes", "Notes:")])
def test_each_tag_on_the_page_is_linked(key, start):
    tags = re.findall("`(.+?)`", listed_on_the_page(start))
    linked = [envelope_of(encode(stay={**STAY, key: tag}))["stay"][key] for tag in tags]
    assert linked == tags != []


def test_each_currency_on_the_page_is_converted():
    currencies = re.findall("[A-Z]{3}", listed_on_the_page("the currency is none of"))
    at_par = {**FOREIGN, "exchangeRate": {**RATE, "sourceUnitsPerEUR": "1"}}
    links = [encode(stay={**at_par, "priceCurrency": each}) for each in currencies]
    assert {envelope_of(link)["stay"]["priceAmount"] for link in links} == {"161"}


@pytest.mark.parametrize("key", [*STAY, "bookingChannel", "notes", "pointsUsed", *RATE])
def test_an_error_starts_with_the_key_at_fault(key):
    change = {"exchangeRate": {**RATE, key: []}} if key in RATE else {key: []}
    start = "use a rate whose provider" if key == "provider" else f"{key} must"
    with pytest.raises(StayguardError, match=f"^{start}"):
        encode(stay={**FOREIGN, **change})


def test_an_old_rate_gets_both_mends():
    with pytest.raises(StayguardError, match="use the latest rate .*, or leave the price out$"):
        encode(stay={**FOREIGN, "exchangeRate": {**RATE, "rateDate": "2026-11-01"}})


def test_only_spaces_are_trimmed_from_a_name():
    stay = {**STAY, "hotelName": " X Hotel X\u2003", "unlistedHotelNameConfirmed": True}
    assert envelope_of(encode(stay=stay))["stay"]["hotelName"] == "X Hotel X"


@pytest.mark.parametrize(("amount", "spelt"), [("1.2E+4", "12000"), ("0E+20", "0")])
def test_a_decimal_with_an_exponent_is_spelt_out(amount, spelt):
    stay = {**STAY, "priceAmount": Decimal(amount), "priceCurrency": "JPY"}
    assert envelope_of(encode(stay=stay))["stay"]["priceAmount"] == spelt


@pytest.mark.parametrize(
    ("channel", "code"),
    [("a" * 50, "unknown_booking_channel"), ("a" * 51, "invalid_booking_channel")],
)
def test_a_channel_may_have_fifty_characters(channel, code):
    assert code_of(encode, stay={**STAY, "bookingChannel": channel}) == code


def test_a_screened_note_is_named():
    with pytest.raises(StayguardError, match="^notes "):
        encode(stay={**STAY, "notes": "PIN: 4821"})


def test_an_id_is_a_string_or_a_uuid():
    assert encode(import_id=uuid.UUID(ID)) == encode()
    assert code_of(encode, import_id=Path(ID)) == "invalid_input"


def test_other_stays_hash_apart():
    links = encode(), encode(stay=FOREIGN)
    assert len({hash(decode_link(link.url).stay) for link in links}) == 2


def test_the_last_character_of_a_payload_is_no_padding():
    assert code_of(decode_link, PREFIX + "AAAX") == "invalid_payload"


@pytest.mark.skipif(not hasattr(time, "tzset"), reason="the zone cannot be set")
def test_the_computers_zone_changes_nothing(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setenv("TZ", "JST-9")
        time.tzset()
        link = encode()
    time.tzset()
    assert envelope_of(link)["expiresAt"] == "2026-12-26T09:00:00Z"
