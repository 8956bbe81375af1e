"""Either side of each condition for several stays, markup, a model's values and readings."""

from datetime import date
from decimal import Decimal

import pytest

from stayguard import (
    StayguardError,
    extract_stays,
    extraction_prompt,
    fill_stay,
    merge_readings,
    update_batch,
)
from stayguard.staylog.candidates import as_batch
from stayguard.staylog.extraction.markup import read_markup

OAK, ELM = "Hotel: Oak Inn\n", "Hotel: Elm Inn\n"
LODGING = {"@type": "LodgingReservation"}


def april(day):
    return f"2027-04-{day:02}"


def days(first, last):
    return f"Check-in: {april(first)}\nCheck-out: {april(last)}\n"


def brief(stays):
    return "; ".join(
        " ".join(
            str(getattr(value, "day", value))
            for value in (stay.hotel_name, stay.check_in, stay.check_out, *stay.questions)
            if value
        )
        for stay in stays
    )


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (OAK + days(2, 5) + OAK + days(2, 5), "Oak Inn 2 5"),
        (OAK + days(2, 5) + OAK + days(5, 7), "Oak Inn 2 5; Oak Inn 5 7"),
        (OAK + days(5, 7) + OAK + days(2, 5), "Oak Inn 5 7; Oak Inn 2 5"),
        (OAK + days(2, 5) + OAK + days(4, 7), "Oak Inn conflicting_dates"),
        (OAK + days(4, 7) + OAK + days(2, 5), "Oak Inn conflicting_dates"),
        (OAK + days(2, 5) + OAK + days(2, 6), "Oak Inn conflicting_dates"),
        (OAK + days(2, 5) + "Hotel: OAK INN\n" + days(4, 7), "Oak Inn conflicting_dates"),
        (OAK + days(2, 5) + ELM + days(4, 7), "Oak Inn 2 5; Elm Inn 4 7"),
        (OAK + days(2, 5) + ELM + days(5, 7) + OAK + days(2, 5), "Oak Inn 2 5; Elm Inn 5 7"),
        (OAK + days(2, 5) + "Booking 2\n" + days(8, 9), "Oak Inn 2 5; Oak Inn 8 9"),
        (OAK + days(2, 5) + days(8, 9), "Oak Inn 2 5; Oak Inn 8 9"),
        (OAK + days(2, 5) + "zork blip\n" + days(8, 9), "Oak Inn 2 5; 8 9 missing_hotel_name"),
        (OAK + days(2, 5) + "Zz: blip\n" + days(8, 9), "Oak Inn 2 5; 8 9 missing_hotel_name"),
        (OAK + days(2, 5) + "zork blip\n" + days(2, 5), "Oak Inn 2 5"),
        ("We've moved it.\n" + OAK + days(2, 5) + days(8, 9), "Oak Inn conflicting_dates"),
        (OAK + days(2, 5) + f"New check-in: {april(8)}\nNew check-out: {april(9)}", "Oak Inn 8 9"),
        (
            OAK + f"New check-in: {april(8)}\nNew check-out: {april(9)}\n" + days(2, 5),
            "Oak Inn 8 9",
        ),
        ("Subject: Your stay 2-5 April 2027\n" + OAK + days(2, 5), "Oak Inn 2 5"),
        ("Subject: Your stay 2-6 April 2027\n" + OAK + days(2, 5), "Oak Inn conflicting_dates"),
        ("Subject: Your stay 1-5 April 2027\n" + OAK + days(2, 5), "Oak Inn conflicting_dates"),
        (OAK + days(2, 5) + "Your booking has been declined.", ""),
        (OAK + days(2, 5) + "If the booking has been declined, call.", "Oak Inn 2 5"),
        (OAK + days(2, 5) + "Availability alert\nYou are booked.", "Oak Inn 2 5"),
        (OAK + days(2, 5) + "Availability alert\nIf you are booked, call.", ""),
        (OAK + days(2, 5) + "Availability alert\nNo rooms are booked.", ""),
        (OAK, "Oak Inn missing_check_in missing_check_out"),
        ("Your booking", ""),
        ("Your booking has been cancelled.", "cancelled"),
        ("Booking cancelled\n" + OAK + days(2, 5) + ELM + days(5, 7), "cancelled; cancelled"),
        (OAK + days(2, 5) + ELM + days(5, 7) + "Booking cancelled", "Oak Inn 2 5; cancelled"),
        (OAK + "Booking cancelled\n" + days(2, 5) + ELM + days(5, 7), "cancelled; Elm Inn 5 7"),
    ],
)
def test_parts_are_joined_or_kept_apart(text, expected):
    assert brief(extract_stays(text)) == expected


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        ("Subject: x\n", "", [("Booking.com", None), ("Booking.com", None)]),
        ("Subject: x\n", "Subject: y\n", [("Booking.com", 100), (None, None)]),
    ],
)
def test_only_one_mail_shares_its_channel_and_needs_all_totals(first, second, expected):
    text = f"{first}Booking site: Booking.com\n{OAK}{days(2, 5)}Total: €100\n"
    stays = extract_stays(text + second + ELM + days(5, 7))
    assert [(stay.booking_channel, stay.price_amount) for stay in stays] == expected


@pytest.mark.parametrize(
    ("data", "field", "expected"),
    [
        ({"reservationFor": [{"name": [" Oak\t&amp;\r\n Elm "]}]}, "name", "Oak & Elm"),
        ({"reservationFor": {"name": {"@value": "Oak"}}}, "name", "Oak"),
        ({"reservationFor": {"name": "x" * 1001}}, "name", "x" * 1000),
        ({"reservationFor": {"name": ["Oak", "Elm"]}}, "name", None),
        ({"reservationFor": "Oak"}, "name", None),
        ({"checkinTime": "2027-04-02T23:00-09:00"}, "first", date(2027, 4, 2)),
        ({"checkoutDate": april(5), "checkoutTime": april(6)}, "last", date(2027, 4, 5)),
        ({"checkinDate": "2027-04-021"}, "first", None),
        ({"checkinDate": "2027-04-021T"}, "first", None),
        ({"reservationStatus": {"@id": "ReservationCancelled"}}, "is_cancelled", True),
        ({"reservationStatus": "CANCELED"}, "is_cancelled", True),
        ({"reservationStatus": "cancelled?"}, "is_cancelled", False),
        ({"totalPrice": 5, "price": 6, "priceCurrency": "EUR"}, "money", (5, "EUR")),
        ({"totalPrice": {"price": 5, "priceCurrency": "EUR"}}, "money", (5, "EUR")),
        ({"price": 5, "priceCurrency": "eur"}, "money", None),
        *(
            ({"price": price, "priceCurrency": "EUR"}, "money", (Decimal(str(price)), "EUR"))
            for price in [0, 1.5, "1.25", 10**15 - 1]
        ),
        *(
            ({"price": price, "priceCurrency": "EUR"}, "money", None)
            for price in [-1, "1.255", "1,5", 10**15, "1" * 16, True]
        ),
    ],
)
def test_the_values_of_markup(data, field, expected):
    (reservation,) = read_markup([LODGING | data])
    assert getattr(reservation, field) == expected


def test_reservations_are_found_at_any_depth_in_order_and_once():
    one, two, three = (LODGING | {"checkinDate": april(day)} for day in (1, 2, 3))
    two["@type"] = ["Thing", "schema:LodgingReservation"]
    markup = [{"a": (one,), "b": two}, three, one, {"@type": "FlightReservation"}]
    assert [each.first.day for each in read_markup(markup)] == [1, 2, 3]


def test_markup_holds_fewer_than_100_000_values():
    assert read_markup([0] * 99_998) == []
    with pytest.raises(StayguardError, match="100,000 values") as error:
        read_markup([0] * 99_999)
    assert error.value.code == "too_large"


@pytest.mark.parametrize(
    ("line", "proposed", "expected"),
    [
        ("Stonecrop", "STONE CROP", "Stonecrop"),
        ("Stone\nCrop", "Stonecrop", "Stone Crop"),
        *((f"{label} Stonecrop", "Stonecrop", "Stonecrop") for label in ["Zz:", "Subject:"]),
        *((f"{label} Stonecrop", "Stonecrop", "Stonecrop") for label in ["Dates:", "Total"]),
        *((f"{label}: Stonecrop", "Stonecrop", None) for label in ["Total", "Guest", "Fax"]),
        *((line, "Stonecrop", None) for line in ["Stonecrops", "1Stonecrop", "Stonecrop1"]),
        ("Advertisement\nStonecrop", "Stonecrop", None),
        ("Guest: Ada Quill\nada quill", "Ada Quill", None),
        *((line, line, None) for line in ["Stonecrop Account", "Deluxe Stonecrop Room", "hotel"]),
        ("12 Stonecrop Avenue", "12 Stonecrop Avenue", None),
        ("Stonecrop", ["Stonecrop"], None),
    ],
)
def test_a_proposed_name_must_stand_in_the_open(line, proposed, expected):
    assert fill_stay(f"{line}\n{days(2, 5)}", {"hotel_name": proposed}).hotel_name == expected


@pytest.mark.parametrize(
    ("text", "first", "last", "expected"),
    [
        (f"{april(2)}\n{april(5)}\n{april(9)}", april(2), april(9), (2, 9)),
        (f"{april(2)}\n{april(5)}\n{april(9)}", april(5), None, (5, None)),
        (f"{april(2)}\n{april(5)}\n{april(9)}", None, april(5), (None, 5)),
        (f"{april(2)}\n{april(5)}\n{april(9)}", april(3), 5, (None, None)),
        (f"{april(2)}\n{april(5)}\n{april(9)}", april(9), april(2), (None, None)),
        (f"{april(2)}\n{april(5)}\n{april(9)}", "2028-04-02", None, (None, None)),
        (f"Check-in: {april(2)}\nzork\n5 April", april(3), april(5), (2, 5)),
        (f"Check-in: {april(2)}\nzork\n5 April", None, "2028-04-05", (2, None)),
        (f"Check-in: {april(2)}\nCancel by: {april(5)}", None, april(5), (2, None)),
        (f"Check-out: {april(5)}\nZork {april(2)} blip", april(2), None, (2, 5)),
        ("02/04/2027\n05/04/2027\n06/04/2027", april(2), april(5), (None, None)),
        (days(2, 5) + april(9), april(2), april(9), (2, 5)),
    ],
)
def test_a_proposed_day_must_be_written_and_free(text, first, last, expected):
    stay = fill_stay(text, {"check_in": first, "check_out": last})
    assert (stay.check_in, stay.check_out) == tuple(day and date(2027, 4, day) for day in expected)


@pytest.mark.parametrize(
    ("answer", "expected"),
    [
        ('Here: {"hotel_name": "Stonecrop", "x": {}}.', "Stonecrop"),
        ('{"hotel_name": "Stonecrop"', None),
        ('{"hotel_name": Stonecrop}', None),
    ],
)
def test_an_answer_is_read_between_its_outer_braces(answer, expected):
    assert fill_stay("Stonecrop", answer).hotel_name == expected


@pytest.mark.parametrize(("position", "expected"), [(None, "Oak"), (0, "Oak"), (1, "Elm")])
def test_a_position_chooses_a_stay(position, expected):
    stay = fill_stay(OAK + days(2, 5) + ELM + days(5, 7), {}, position=position)
    assert stay.hotel_name == f"{expected} Inn"


@pytest.mark.parametrize("position", [-1, 1, False, "0"])
def test_a_position_must_be_a_stays(position):
    with pytest.raises(StayguardError, match="position must be the place of a stay"):
        fill_stay(OAK, {}, position=position)


def test_filling_uses_the_documents_day_and_markup():
    markup = [LODGING | {"reservationFor": {"name": "Oak Inn"}}]
    text = "Check-in: 2 April\nCheck-out: 5 April"
    stay = fill_stay(text, {}, document_date="2027-03-01", markup=markup)
    assert brief([stay]) == "Oak Inn 2 5"


def test_the_prompt_holds_the_redacted_text_unescaped():
    prompt = extraction_prompt("Dear Ada Quill")
    assert prompt.user == '"Dear […]"'
    assert "Dear" not in repr(prompt)


def stay(name="Oak", first=2, last=5, **more):
    dates = {"check_in": first and april(first), "check_out": last and april(last)}
    return {"hotel_name": name, **dates, **more}


TORN = stay(last=None, questions=["conflicting_dates"])


@pytest.mark.parametrize(
    ("kind", "readings", "expected"),
    [
        ("views", [[], [], [stay()]], "Oak 2 5"),
        ("views", [[], []], ""),
        ("views", [[stay("Ash")], [stay(), stay("Elm")]], "Oak 2 5; Elm 2 5"),
        ("views", [[stay()], [stay()], [stay("Ash"), stay("Elm")]], "Oak 2 5"),
        ("views", [[stay()], [stay("OAK")], [stay(None)]], "Oak 2 5"),
        ("views", [[stay()], [stay()], [stay("Elm")]], "2 5 ambiguous_hotel_name"),
        ("views", [[stay()], [stay(first=3)]], "Oak 5 conflicting_dates"),
        (
            "views",
            [[stay(last=None, notes="a")], [stay(last=None, notes="b")]],
            "Oak 2 missing_check_out",
        ),
        ("views", [[stay()], [TORN]], "Oak 2 conflicting_dates"),
        ("views", [[stay(first=None)], [TORN]], "Oak 2 conflicting_dates"),
        ("views", [[stay()], [stay(cancelled=True)]], "cancelled"),
        ("scans", [[stay()], [stay()], [TORN]], "Oak 2 5"),
        ("scans", [[stay()]], "ambiguous_hotel_name conflicting_dates"),
        ("scans", [[stay()], [stay()]], "Oak 2 5"),
        ("scans", [[stay(name)] for name in ["Elm", "Oak", "OAK"]], "Oak 2 5"),
        ("scans", [[stay(name)] for name in "AABC"], "2 5 ambiguous_hotel_name"),
        ("scans", [[stay(name)] for name in "AAABC"], "A 2 5"),
        ("parts", [[stay()], [stay("Oak Inn")], [stay("Oak Inn")]], "Oak 2 5"),
        ("parts", [[stay()], [stay("Elm")]], "Oak 2 5; Elm 2 5"),
        ("parts", [[stay()], [stay(last=6)]], "Oak 2 5; Oak 2 6"),
        ("parts", [[stay(), stay()], [stay(), stay()]], "Oak 2 5; Oak 2 5"),
        ("parts", [[stay()], [stay(), stay()]], "Oak 2 5; Oak 2 5"),
        ("parts", [[stay("Oak", None, None)], [stay(None)]], "Oak 2 5"),
        ("parts", [[stay("Elm", 7, 9), stay()], [stay("Oak", None, None)]], "Elm 7 9; Oak 2 5"),
        ("parts", [[stay("Elm", 7, 9), stay()], [stay(None, 2, None)]], "Elm 7 9; Oak 2 5"),
        (
            "parts",
            [[stay("Oak", None, None), stay(None)]],
            "Oak missing_check_in missing_check_out; 2 5 missing_hotel_name",
        ),
    ],
)
def test_readings_vote(kind, readings, expected):
    assert brief(merge_readings(readings, kind)) == expected


@pytest.mark.parametrize(
    ("key", "one", "other"),
    [
        *(("booking_channel", "a", "b"), ("notes", "a", "b"), ("points_used", 0, 1)),
        *(("price_amount", Decimal(1), Decimal(2)), ("price_currency", "EUR", "USD")),
    ],
)
def test_an_optional_field_needs_equal_votes(key, one, other):
    base = stay(price_amount="1", price_currency="EUR")
    for second, expected in (one, one), (other, None):
        (merged,) = merge_readings([[base | {key: one}], [base | {key: second}]], "views")
        assert (getattr(merged, key), merged.cancelled) == (expected, False)


@pytest.mark.parametrize(
    ("most", "too_many", "message"),
    [([[]] * 200, [[]] * 201, "200 readings"), ([[{}] * 500] * 2, [[{}] * 1001], "1,000 stays")],
)
def test_the_limits_of_readings(most, too_many, message):
    assert len(merge_readings(most, "views")) == len(most[0])
    with pytest.raises(StayguardError, match=message) as error:
        merge_readings(too_many, "views")
    assert error.value.code == "too_large"


def batch(**fields):
    return {"version": 1, "candidates": [{"number": 1, **fields}]}


def link(**price):
    return {"link": {"url": "u", "expires_at": "2027-01-01T00:00:00Z", "price": price}}


@pytest.mark.parametrize(
    ("fields", "named"),
    [
        *(
            ({key: 1.5}, key)
            for key in ["hotel_name", "check_in", "check_out", "booking_channel", "points_used"]
            + ["notes", "name_accepted", "distinct_from", "dropped", "link", "old_link_expires_at"]
        ),
        ({"number": 2}, "numbered 1, 2, 3"),
        ({"number": "1"}, "number must"),
        ({"hotel_name": "x" * 301}, "hotel_name must have at most 100"),
        ({"price_amount": "1"}, "give both"),
        ({"price_currency": "EUR"}, "give both"),
        ({"distinct_from": ["1"]}, "each of distinct_from"),
        ({"link": {"url": "u"}}, "expires_at"),
        ({"link": {"url": 1, "expires_at": "2027-01-01T00:00:00Z"}}, "url"),
        ({"link": {"url": "u", "expires_at": 1}}, "expires_at"),
        *(
            (link(**{key: "?"}), key)
            for key in ["yen", "reason", "query", "rate_date", "units_per_euro", "yen_per_euro"]
        ),
        *(
            (link(query={"currency": "EUR", "start": april(1), "end": april(2), key: "?"}), key)
            for key in ["currency", "start", "end"]
        ),
    ],
)
def test_a_fault_in_a_batch_is_named(fields, named):
    with pytest.raises(StayguardError, match=named) as error:
        update_batch(batch(**fields), {"type": "add", "stays": []}, april(9))
    assert error.value.code == "invalid_input"


@pytest.mark.parametrize(
    ("fields", "codes", "expected"),
    [
        (stay("x" * 300), ["unsafe_hotel_name", "missing_year"], ()),
        (stay(None), ["missing_year"], ("missing_hotel_name",)),
        (stay(None), ["missing_hotel_name", "unsafe_hotel_name"], ("unsafe_hotel_name",)),
        (stay(first=None), ["missing_check_out"], ("missing_check_in",)),
        (stay(last=None), ["invalid_dates", "missing_year"], ("missing_year", "invalid_dates")),
        (stay(last=None), ["ambiguous_dates"], ("ambiguous_dates",)),
    ],
)
def test_doubts_explain_only_null_fields(fields, codes, expected):
    assert as_batch(batch(**fields, doubts=codes)).candidates[0].doubts == expected
