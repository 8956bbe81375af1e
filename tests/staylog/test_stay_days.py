"""Short cases on either side of each step from written dates to the days of a stay."""

import pytest

from stayguard import extract_stay, extract_stays

A, B, C, D = "2 April 2027", "5 April 2027", "9 April 2027", "12 April 2027"
AB, CD = "2027-04-02 2027-04-05", "2027-04-09 2027-04-12"
NONE = "missing_check_in missing_check_out"
FIRST, LAST = "2027-04-02 missing_check_out", "2027-04-05 missing_check_in"
YEAR, CLASH, INVALID = "missing_year", "conflicting_dates", "invalid_dates"
EITHER = "ambiguous_dates"
AURORA, BIRCH = "Hotel: Hotel Aurora\n", "Hotel: Birch Inn\n"


def days_of(stay):
    days = [str(day) for day in (stay.check_in, stay.check_out) if day]
    return " ".join(days + [code for code in stay.questions if "name" not in code])


def form(first, last):
    return f"Check-in: {first}\nCheck-out: {last}\n"


@pytest.mark.parametrize(
    ("first", "last", "rest", "expected"),
    [
        (A, "3 April 2027", "", "2027-04-02 2027-04-03"),
        (A, A, "", INVALID),
        (B, A, "", INVALID),
        ("2025-04-02", "2026-04-02", "", "2025-04-02 2026-04-02"),
        ("2025-04-02", "2026-04-03", "", INVALID),
        ("1900-01-01", "1900-01-02", "", "1900-01-01 1900-01-02"),
        ("29 February 2027", B, "", INVALID),
        ("2 April", B, "", AB),
        (A, "5 April", "", AB),
        ("2 April", "5 April", "", YEAR),
        ("30 December", "2 January 2028", "", "2027-12-30 2028-01-02"),
        ("30 December 2027", "2 January", "", "2027-12-30 2028-01-02"),
        ("1 January 2027", "30 June", "", "2027-01-01 2027-06-30"),
        ("1 January 2027", "1 July", "", INVALID),
        ("1 January", "1 July 2027", "", INVALID),
        (f"Fri {A}", f"Mon {B}", "", AB),
        (f"Sat {A}", B, "", CLASH),
        (A, f"Tue {B}", "", CLASH),
        (A, B, "3 nights", AB),
        (A, B, "4 nights", CLASH),
        (A, B, "4 nights €90", AB),
        (A, B, "Nights: 4\n3 nights", AB),
        ("02/04/2027", "05/04/2027", "", EITHER),
        ("02/04/2027", "05/04/2027", "3 nights €90", AB),
        ("02/04/2027", "05/04/2027", "dd/mm/yyyy", AB),
        ("04/02/2027", "04/05/2027", "mm/dd/yyyy", AB),
        ("04/02/2027", "04/05/2027", "yyyy/mm/dd", EITHER),
        ("02/04/2027", "05/04/2027", "Deadline: 25/03/2027", AB),
        ("04/02/2027", "04/05/2027", "Deadline: 03/25/2027", AB),
        ("02/04/2027", "05/04/2027", "Deadline: 25/03/2027 mm/dd", EITHER),
        ("02/04/2027", "05/04/2027", "Open 24/7", EITHER),
        ("02/04/2027", "05/04/2027", "Deadline: 25 March 2027", EITHER),
        ("2 April", "5 April", "Sent: 1 March 2027", AB),
        ("2 April", "5 April", "Booked on: 1 March 2027", AB),
        ("2 April", "5 April", "York, 1 March 2027", AB),
        ("2 April", "5 April", "We rang 1 March 2027", YEAR),
        ("2 April", "5 April", "Sent: 1 March 2028\nSent: 1 March 2027", AB),
        ("2 April", "5 April", "Sent: 1 March 2027\nBooked on: 1 March 2026", AB),
        ("2 April", "5 April", "Booked on: 1 March 2027\nYork, 1 March 2026", AB),
        ("2 April", "5 April", "Sent: 01/03/2027", YEAR),
        ("2 April", "5 April", f"Deadline: {A}", AB),
        ("2 April", "5 April", "Deadline: 1 April 2027", YEAR),
        ("2 April", "5 April", f"Deadline: {A}\nDeadline: 2 April 2028", YEAR),
        ("Fri 2 April", "5 April", "Deadline: 1 April 2027", AB),
        ("Sat 2 April", "5 April", "Deadline: 1 April 2027", YEAR),
        ("Fri 2 April", "5 April", "Deadline: 1 December 2026", AB),
        ("Fri 2 April", "5 April", "Deadline: 1 April 2026", YEAR),
        ("Fri 2 April", "5 April", "Deadline: 1 April 2027\nDeadline: 1 May 2028", YEAR),
    ],
)
def test_two_labelled_days_are_settled(first, last, rest, expected):
    assert days_of(extract_stay(AURORA + form(first, last) + rest)) == expected


@pytest.mark.parametrize(
    ("first", "last", "sent", "expected"),
    [
        ("2 April", "5 April", "2027-04-02", AB),
        ("2 April", "5 April", "2027-04-03", AB),
        ("2 April", "5 April", "2027-04-05", AB),
        ("2 April", "5 April", "2027-04-06", YEAR),
        ("2 April", "5 April", "2026-06-04", YEAR),
        ("2 April", "5 April", "2026-06-05", AB),
        ("Fri 2 April", "5 April", "2027-06-04", AB),
        ("Fri 2 April", "5 April", "2027-06-05", CLASH),
        ("Fri 2 April", "5 April", "2026-02-26", AB),
        ("Fri 2 April", "5 April", "2026-02-25", CLASH),
        ("Fri 2 April", "5 April", "2026-04-03", AB),
        ("2 April", "5 April", "2026-04-01", "2026-04-02 2026-04-05"),
        ("30 December", "2 January", "2027-01-01", "2026-12-30 2027-01-02"),
        ("Sun 2 January", "5 January", "2026-12-20", "2028-01-02 2028-01-05"),
        (A, B, "2020-01-01", AB),
    ],
)
def test_the_day_of_the_document_gives_the_year(first, last, sent, expected):
    assert days_of(extract_stay(AURORA + form(first, last), document_date=sent)) == expected


@pytest.mark.parametrize(
    ("today", "expected"),
    [
        ("2022-01-01", EITHER),
        ("2021-12-31", "2002-04-27 missing_check_out"),
        ("1990-01-01", EITHER),
    ],
)
def test_a_reading_more_than_five_years_ahead_gives_way(today, expected):
    assert days_of(extract_stay("チェックイン: 27/04/02", today)) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (f"Check-in: {A}", FIRST),
        (f"Check-out: {B}", LAST),
        ("", NONE),
        (f"Check-in: {A}\nNights: 3", AB),
        (f"Check-out: {B}\nNights: 3", AB),
        (f"Check-in: {A}\nNights: 3\n4 nights", AB),
        (f"Check-in: {A}\n3 nights\n4 nights €90", AB),
        (f"Check-in: {A}\n3 nights €90", AB),
        (f"Check-in: {A}\n3 nights\n4 nights", FIRST),
        (f"Check-in: {A}\nNights: 0", INVALID),
        (f"Check-in: {A}\nNights: 366", INVALID),
        (f"Check-in: {A}\nNights: 365", "2027-04-02 2028-04-01"),
        (f"Check-in: {A}\nNights: 1", "2027-04-02 2027-04-03"),
        ("Check-in: 2 April", "missing_check_out missing_year"),
        ("Check-in: 2 April\nNights: 3", YEAR),
        (f"Check-out: {B}\nCheck-in: {A}", AB),
        (f"Check-in: {A}\nYou leave on {B}", AB),
        (f"Check-out: {B}\nWe are expecting you on {A}", AB),
        (f"Check-in: {A}\nYou leave on {B}\nYou leave on {C}", FIRST),
        (f"Check-in: {A}\nYour room is kept {A} - {B}", AB),
        (f"{form(A, B)}Check-in: {A}", AB),
        (f"{form(A, B)}Check-out: {B}", AB),
        (f"{form(A, B)}We are expecting you on {C}", AB),
        (f"Departure: 1 April 2027\n{form(A, B)}", AB),
        (f"Date: {A} - {B}", AB),
        (f"Booked: {A} - {B}", AB),
        ("Date: 2027年4月2日～3泊", AB),
        (f"Date: {A}", NONE),
        (f"Check-in: {A} - {B}", AB),
        (f"Check-in: 1 April 2027 → {A}\nCheck-out: {B}", AB),
        (f"Check-in: {A}\nCheck-out: 4 April 2027 → {B}", AB),
        (f"Check-in: {A}\nCheck-out: {B} - {C}", FIRST),
        (f"We have changed it.\nCheck-in: {A}\nCheck-out: 4 April 2027 - {B}", AB),
        (f"We have moved your arrival from 1 April 2027 to {A}", FIRST),
        (f"We have moved your departure from 4 April 2027 to {B}", LAST),
        (f"{form(C, D)}Your room is now {A} - {B}", AB),
        (f"Flight\nArrival: {A}\nDeparture: {B}", NONE),
        (f"Flight\nCheck-out: {B}", LAST),
        (f"You may also like\nOur room {A} - {B}", NONE),
        (f"{A} - {B}", AB),
        (f"{A} - {B}, two adults", AB),
        (f"From {A} to {B}", AB),
        (f"We rang {C}\nThe pool is open {A} - {B}", NONE),
        (f"We rang {C}\nYour room is kept {A} - {B}", AB),
        (f"We rang {C}\n{A} - {B}", AB),
        (f"We rang {C}\n{A} - {B} the pool is open", NONE),
        (f"The pool is open {C} - {D}.\nYour room is kept {A} - {B}", AB),
        (f"The pool is open {C} - {D}.\nThe farmhouse is kept {A} - {B}", AB),
        (f"The pool is open {C} - {D}.\nThe inn is kept {A} - {B}", AB),
        (f"The pool is open {C} - {D}.\nThe Hilton is kept {A} - {B}", AB),
        (f"The pool is open {C} - {D}.\nWe look forward to it, {A} - {B}", AB),
        (f"{A}, 3 nights", AB),
        (f"It is {A}; 3 nights", AB),
        (f"It is {A}\n3 nights", NONE),
        (f"It is {A}; 3 nights €90", NONE),
        (f"We are expecting you on {A} for 3 nights, paid {C}", AB),
        ("Sent: 1 March 2027\n4/20 - 4/23", NONE),
        ("Sent: 1 March 2027\n4/20 - 4/23, 3 nights", "2027-04-20 2027-04-23"),
        (f"Alpha: {A}\nOmega: {B}\n3 nights", AB),
        (f"Alpha: {A}\nOmega: {B}", NONE),
        (f"Alpha: {A}\nOmega: {B}\n3 nights €90", NONE),
        (f"Alpha: {A}\nOmega: {B}\n4 nights", CLASH),
        (f"Alpha: {A}\nOmega: {B}\nGamma: {C}\n3 nights", NONE),
        (f"Your room is kept {A} - {B}\nAda wrote:\nA room {C} - {D}", AB),
        (f"Your room is kept {A} - {B}\nForwarded message\nA room {C} - {D}", AB),
        (f"Your room is kept {A} - {B}\nA room {C} - {D}", "several_stays"),
        (f"Your room is kept {A} - {B}\nAda wrote:\n{form(C, D)}", CD),
        (f"{form(A, B)}We booked Birch Inn {C} - {D}", "several_stays"),
        (f"{form(A, B)}We booked a boat {C} - {D}", AB),
        (f"{form(A, B)}Birch Inn is open {C} - {D}", AB),
        (f"{form(A, B)}We booked the hotel {A} - {D}", AB),
    ],
)
def test_days_are_paired_into_a_period(text, expected):
    assert days_of(extract_stay(AURORA + text)) == expected


@pytest.mark.parametrize(
    ("lead", "expected"),
    [
        ("Hello", NONE),
        ("Your booking", AB),
        ("The inn", AB),
        ("The Hilton", AB),
        ("Our venue is lovely", AB),
        ("The farmhouse", NONE),
        ("Kind regards", NONE),
        ("The farmhouse\nKind regards", AB),
    ],
)
def test_dates_with_no_label_need_a_sign_of_a_booking(lead, expected):
    assert days_of(extract_stay(f"{lead}\n{A} - {B}")) == expected


ONE, TWO = f"Hotel Aurora {AB}", f"Birch Inn {CD}"


def listed(stays):
    return [f"{stay.hotel_name} {days_of(stay)}" for stay in stays]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (AURORA + form(A, B) + BIRCH + form(C, D), [ONE, TWO]),
        (form(A, B) + AURORA + form(C, D) + BIRCH, [ONE, TWO]),
        (f"Hotel Aurora\n{form(A, B)}Birch Inn\n{form(C, D)}", [ONE, TWO]),
        (f"{form(A, B)}Hotel Aurora\n{form(C, D)}Birch Inn", [ONE, TWO]),
        (f"Hotel Aurora\n{form(A, B)}Hotel Aurora\nBirch Inn\n{form(C, D)}", [ONE, TWO]),
        (f"Subject: One\n{form(A, B)}{AURORA}Subject: Two\n{BIRCH}{form(C, D)}", [ONE, TWO]),
        (f"{AURORA}{form(A, B)}\nCancelled\n{BIRCH}{form(C, D)}", [ONE, "None cancelled"]),
        (f"{AURORA}{form(A, B)}Cancelled\n{BIRCH}{form(C, D)}", ["None cancelled", TWO]),
        (
            f"{AURORA}{form(A, B)}Booking 2 - cancelled\n{BIRCH}{form(C, D)}",
            [ONE, "None cancelled"],
        ),
        (
            f"{AURORA}{form(A, B)}\n{'x' * 48} - cancelled\n{BIRCH}{form(C, D)}",
            [ONE, "None cancelled"],
        ),
        (f"{AURORA}Dates: {A} - {B}\nWe booked Birch Inn {C} - {D}", [ONE, TWO]),
    ],
)
def test_a_document_is_divided_among_its_stays(text, expected):
    assert listed(extract_stays(text)) == expected


def marked(name="Hotel Aurora", first="2027-04-02", last="2027-04-05", **rest):
    days = {"checkinDate": first, "checkoutDate": last}
    return {"@type": "LodgingReservation", "reservationFor": {"name": name}, **days, **rest}


LATER = marked("Birch Inn", "2027-04-09", "2027-04-12")
BOTH = AURORA + form(A, B) + BIRCH + form(C, D)


@pytest.mark.parametrize(
    ("text", "markup", "expected"),
    [
        ("", [marked()], [ONE]),
        ("", [marked(), marked()], [ONE]),
        ("", [marked(), LATER], [ONE, TWO]),
        ("", [marked(last=None)], [f"Hotel Aurora {FIRST}"]),
        ("", [marked(first=None)], [f"Hotel Aurora {LAST}"]),
        ("", [marked(last="2027-04-02")], [f"Hotel Aurora {INVALID}"]),
        ("", [marked(last="2027-04-03")], ["Hotel Aurora 2027-04-02 2027-04-03"]),
        ("", [marked(last="2028-04-01")], ["Hotel Aurora 2027-04-02 2028-04-01"]),
        ("", [marked(last="2028-04-02")], [f"Hotel Aurora {INVALID}"]),
        (
            "",
            [marked(first="1900-01-01", last="1900-01-02")],
            ["Hotel Aurora 1900-01-01 1900-01-02"],
        ),
        (form(A, B), [marked(first=None, last=None)], [ONE]),
        (form(A, B), [marked(first=None)], [ONE]),
        (form(A, B), [marked(last=None)], [ONE]),
        (f"Check-in: {A}", [marked(first=None)], [ONE]),
        (form(A, C), [marked()], [f"Hotel Aurora {CLASH}"]),
        (form(A, B) + "4 nights", [marked()], [f"Hotel Aurora {CLASH}"]),
        (form("2 April", "5 April"), [marked()], [ONE]),
        (form("Fri 2 April", "5 April"), [marked()], [ONE]),
        (form("Sat 2 April", "5 April"), [marked()], [f"Hotel Aurora {CLASH}"]),
        (form("2 April", "6 April"), [marked()], [f"Hotel Aurora {CLASH}"]),
        (form("02/04/2027", "05/04/2027"), [marked()], [ONE]),
        (form("02/04/2026", "05/04/2026"), [marked()], [f"Hotel Aurora {CLASH}"]),
        (AURORA + form(A, B), [marked(None)], [ONE]),
        (AURORA + form(A, B), [marked("Aurora")], [f"Aurora {AB}"]),
        (AURORA + form(A, B), [marked("Hotel Aurora York")], [f"Hotel Aurora York {AB}"]),
        (AURORA + form(A, B), [marked("ホテルオーロラ")], [ONE]),
        (AURORA + form(A, B), [marked("Birch Inn")], [f"None {AB}"]),
        (AURORA + form(A, B), [marked(reservationStatus="Cancelled")], ["None cancelled"]),
        (f"Cancelled\n{AURORA}{form(A, B)}", [marked()], ["None cancelled"]),
        (AURORA + form(A, B), [LATER, marked()], [ONE, TWO]),
        (BOTH, [LATER, marked()], [ONE, TWO]),
        (BOTH, [marked("Birch Inn")], [ONE, f"Birch Inn {CLASH}"]),
        (BOTH, [marked(None, "2027-04-09", "2027-04-13")], [ONE, f"Birch Inn {CLASH}"]),
        (
            BOTH,
            [marked(), marked(last="2027-04-03")],
            [ONE, TWO, "Hotel Aurora 2027-04-02 2027-04-03"],
        ),
        (
            AURORA + form(A, B) + AURORA + form(C, D),
            [marked(first="2027-04-09", last=None)],
            [ONE, f"Hotel Aurora {CD}"],
        ),
        (
            AURORA + form(A, B) + AURORA + form(C, D),
            [marked(first="2027-04-01")],
            [f"Hotel Aurora {CLASH}", f"Hotel Aurora {CD}"],
        ),
    ],
)
def test_markup_is_joined_to_the_text(text, markup, expected):
    assert listed(extract_stays(text, markup=markup)) == expected


@pytest.mark.parametrize(
    ("line", "prices", "expected"),
    [
        ("", [90], 90),
        ("", [90, 80], None),
        ("Total: €90", [None], 90),
        ("Total: €90", [90], 90),
        ("Total: €90", [80], None),
    ],
)
def test_the_prices_of_text_and_markup_must_agree(line, prices, expected):
    markup = [marked(totalPrice=price, priceCurrency="EUR") for price in prices]
    assert extract_stay(AURORA + form(A, B) + line, markup=markup).price_amount == expected
