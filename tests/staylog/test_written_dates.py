"""Short cases on either side of each form of a date, its role and each count of nights."""

import pytest

from stayguard.staylog.extraction.ages import read_ages
from stayguard.staylog.extraction.document import Document
from stayguard.staylog.extraction.nights import find_nights
from stayguard.staylog.extraction.roles import is_date_line, is_free, read_roles

WEEKDAYS = {None: "", 1: "Mon ", 2: "Tue ", 3: "Wed ", 4: "Thu ", 5: "Fri ", 6: "Sat ", 7: "Sun "}
A, B, C, D = "2 April 2027", "5 April 2027", "9 April 2027", "12 April 2027"


def spelled(written):
    """Readings are parted by a bar, and a faint date ends in a question mark."""
    readings = sorted("-".join(str(n) for n in each if n) for each in written.readings.values())
    return WEEKDAYS[written.weekday] + "|".join(readings) + "?" * written.is_faint


def dates_in(text):
    mentions = Document(text).mentions
    return ", ".join("..".join(spelled(x) for x in (m.first, m.last) if x) for m in mentions)


def dated_in(text):
    document = Document(text)
    dated = read_roles(document)
    read_ages(document, dated)
    return document, dated


def roles_in(text):
    """A role that a label gave is in capitals."""
    dated = dated_in(text)[1]
    return " ".join((x.role or "-").upper() if x.is_labelled else x.role or "-" for x in dated)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("2027.04.02", "2027-4-2"),
        ("2027-Apr-02", "2027-4-2"),
        ("27年4月2日", "2027-4-2"),
        ("R9.4.2", "2027-4-2"),
        ("平成元年4月2日", "1989-4-2"),
        ("令和10年4月2日", "2028-4-2"),
        ("2027(令和9)年4月2日", "2027-4-2"),
        ("2027-12-31", "2027-12-31"),
        ("2027-01-01", "2027-1-1"),
        ("2027-13-01", ""),
        ("2027-00-10", ""),
        ("2027-01-32", ""),
        ("1999-04-02", "1999-4-2"),
        ("02APR27", "2027-4-2"),
        ("02-Apr-27", "2027-4-2"),
        ("2 Apr '27", "2027-4-2"),
        ("2 Apr 27", "2027-4-2"),
        ("2 Apr 27 guests", "4-2"),
        ("2 Apr 15:00", "4-2"),
        ("Fri 2 Apr 27, late", "Fri 2027-4-2"),
        ("Fri 2 Apr 27 (late)", "Fri 2027-4-2"),
        ("Fri 2 Apr 27 15:00", "Fri 2027-4-2"),
        ("Fri 2 Apr 27 from noon", "Fri 2027-4-2"),
        ("Fri 2 Apr 27 guests", "Fri 4-2"),
        ("2 Apr 27, late", "4-2"),
        ("2nd of April 2027", "2027-4-2"),
        ("2 de abril de 2027", "2027-4-2"),
        ("1er mai", "5-1"),
        ("2. April", "4-2"),
        ("Apr. 2nd, 2027", "2027-4-2"),
        ("Apr-02-2027", "2027-4-2"),
        ("April 15:00", ""),
        ("Room 7 April 2, 2027", "2027-4-2"),
        ("2 April 2027-05-03", "4-2, 2027-5-3"),
        ("02.04.27", "2027-4-2"),
        ("02.04.", "4-2"),
        ("2.4.", "4-2"),
        ("2.4", ""),
        ("02.12.2027", "2027-12-2"),
        ("02.13.2027", "2027-2-13"),
        ("02/04/2027", "2027-2-4|2027-4-2"),
        ("02/04/27", "2027-2-4|2027-4-2"),
        ("13/04/2027", "2027-4-13"),
        ("31/12/2027", "2027-12-31"),
        ("32/12/2027", ""),
        ("00/12/2027", ""),
        ("13/13/2027 or 2 April", "4-2"),
        ("02-04-27", "2027-2-4|2027-4-2"),
        ("3-14-12", ""),
        ("3/4/12", "2012-3-4|2012-4-3"),
        ("3-4-2027", "2027-3-4|2027-4-3"),
        ("4/2", "2-4|4-2?"),
        ("4/20", "4-20?"),
        ("4/200", ""),
        ("ごあんない 4/2", "4-2?"),
        ("ごあんない 27/04/02", "2002-4-27|2027-4-2"),
        ("ごあんない 02/04/2027", "2027-2-4|2027-4-2"),
    ],
)
def test_the_forms_of_one_date(text, expected):
    assert dates_in(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Fri 4/2", "Fri 2-4|4-2"),
        ("4/2 (Fri)", "Fri 2-4|4-2"),
        ("2 April [Fri]", "Fri 4-2"),
        ("Friday the 2nd of April", "Fri 4-2"),
        ("Fri., 2 April", "Fri 4-2"),
        ("2 April, Friday", "Fri 4-2"),
        ("2 April Fri", "Fri 4-2"),
        ("2 April so early", "4-2"),
        ("4月2日(金)", "Fri 4-2"),
        ("4月2日(金・祝)", "Fri 4-2"),
        ("4月2日の金曜日", "Fri 4-2"),
        ("2 April at 15:00 (Fri)", "Fri 4-2"),
        ("Fri 2 April (Sat)", "Fri 4-2"),
        ("2 April Monday 5 April", "4-2, Mon 4-5"),
        ("April 2 Monday April 5", "4-2, Mon 4-5"),
        ("2 April Friday 15:00", "Fri 4-2"),
        ("April 4th (Sun), 2027", "Sun 2027-4-4"),
        ("April 4th (Sun), 2027-05-03", "Sun 4-4, 2027-5-3"),
        ("4 April 2027 (Sun), 2030", "Sun 2027-4-4"),
    ],
)
def test_a_weekday_belongs_to_the_date_beside_it(text, expected):
    assert dates_in(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("2 April → 5 April", "4-2..4-5"),
        ("2 April to the 5th of April", "4-2..4-5"),
        ("2 April (15:00) - 5 April", "4-2..4-5"),
        ("2 April, 3 pm - 5 April", "4-2..4-5"),
        ("2 April or 5 April", "4-2, 4-5"),
        ("2 April - 5 April - 9 April", "4-2..4-5, 4-9"),
        ("1 May; 2 June - 5 June", "5-1, 6-2..6-5"),
        ("2-5 April 2027", "2027-4-2..2027-4-5"),
        ("4-5 April", "4-4..4-5"),
        ("5 to 5 April", "4-5"),
        ("6 to 5 April", "4-5"),
        ("Fri 2nd to Mon 5th April", "Fri 4-2..Mon 4-5"),
        ("2nd to the 5th of April", "4-2..4-5"),
        ("Room 2 - 5 April", "4-5"),
        ("Stay 2-5 April", "4-2..4-5"),
        ("See you 2 - 5 April", "4-2..4-5"),
        ("Reservation 2 - 5 April", "4-5"),
        ("No. 2 - 5 April", "4-5"),
        ("#2 - 5 April", "4-5"),
        ("10:02 - 5 April", "4-5"),
        ("2 - April 5", "4-5"),
        ("2 to 4/20", "4-20?"),
        ("12 to 15/04/2027", "2027-4-12..2027-4-15"),
        ("2 to 04/15/2027", "2027-4-15"),
        ("2 and 3 April", "4-2"),
        ("Room 2 and 3 April", "4-3"),
        ("April 2-5", "4-2..4-5"),
        ("April 2-3", "4-2..4-3"),
        ("April 2-2", "4-2"),
        ("April 2-5, 2027", "4-2..2027-4-5"),
        ("April 2nd to 5th", "4-2..4-5"),
        ("April 2 - Mon 5", "4-2..Mon 4-5"),
        ("April 2-5 (Mon)", "4-2..Mon 4-5"),
        ("April 2 - 3 nights", "4-2"),
        ("April 2-3 pm", "4-2"),
        ("April 2 - 15:00", "4-2"),
        ("April 2 - 10%", "4-2"),
        ("April 2 - 4 adults", "4-2"),
        ("April 2-5 with us", "4-2..4-5"),
        ("April 2 - 5", "4-2..4-5"),
        ("April 2 - 5, 2027 with us", "4-2..2027-4-5"),
        ("April 2, 2027 - 5", "2027-4-2"),
        ("2027年4月2日～5日", "2027-4-2..2027-4-5"),
        ("4月30日～2日", "4-30..5-2"),
        ("12月30日～2日", "12-30..1-2"),
        ("4月2日～2日", "4-2..5-2"),
        ("2027年12月30日～2日", "2027-12-30..1-2"),
        ("11月30日～2日", "11-30..12-2"),
    ],
)
def test_the_ends_of_a_range_may_share_parts(text, expected):
    assert dates_in(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("2 April and leaving on the 5th", "4-2, 4-5"),
        ("2 April and leaving the 5", "4-2, 4-5"),
        ("2 April, check-out 5th", "4-2, 4-5"),
        ("2 April, departure Monday 5", "4-2, Mon 4-5"),
        ("2 April and leaving at 11", "4-2"),
        ("2 April and dinner on the 5th", "4-2"),
        ("2 April and you leave Monday morning the 5th", "4-2, Mon 4-5"),
        ("2 April with us until Monday 5", "4-2, Mon 4-5"),
        ("2 April with us until the 5th", "4-2"),
        ("2 April 2027, leaving the 3rd", "2027-4-2, 2027-4-3"),
        ("2 April 2027, leaving the 2nd", "2027-4-2, 5-2"),
        ("30 December 2027, leaving the 2nd", "2027-12-30, 1-2"),
        ("30 November, leaving the 2nd", "11-30, 12-2"),
        ("2 April, leaving the 5th of May", "4-2, 5-5"),
        ("2 April\nleaving the 5th", "4-2"),
        ("April 2-4, leaving the 5th", "4-2..4-4"),
        ("02/04/2027, leaving the 5th", "2027-2-4|2027-4-2"),
        ("2 April, leaving the 5th (Mon)", "4-2, Mon 4-5"),
        ("2 April, leaving the 5th; 9 May", "4-2, 4-5, 5-9"),
        ("4月2日にご到着、5日にチェックアウト", "4-2, 4-5"),
        ("4月2日にご到着、5日に夕食", "4-2"),
        (f"2 April {'x' * 48} leaving the 5th", "4-2, 4-5"),
        (f"2 April {'x' * 49} leaving the 5th", "4-2"),
    ],
)
def test_a_last_day_may_have_no_month(text, expected):
    assert dates_in(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (f"Check-in: {A}\nCheck-out: {B}", "IN OUT"),
        (f"Arrival: {A}\nDeparture: {B}", "IN OUT"),
        (f"From: {A}\nTo: {B}", "IN OUT"),
        (f"In: {A}\nOut: {B}", "IN OUT"),
        (f"Dates: {A}", "STAY"),
        (f"Sent: {A}", "SENT"),
        (f"Booking date: {A}", "BOOKED"),
        (f"Deadline: {A}", "OTHER_DATE"),
        (f"Deadline: pay us {A}", "other_date"),
        (f"Check-in: from 15:00 on {A}", "IN"),
        (f"Check-in: ask Ada about {A}", "-"),
        (f"Check-in: {'on ' * 20}{A}", "IN"),
        (f"Check-in: {'on ' * 21}{A}", "-"),
        (f"We note your arrival on {A}", "in"),
        (f"We note your arrival: {A}", "IN"),
        (f"Call us before your arrival on {A}", "-"),
        (f"Do the online check-in on {A}", "-"),
        (f"We are expecting you on {A}", "in"),
        (f"You leave on {A}", "out"),
        (f"Check-in {A} Check-out {B}", "IN OUT"),
        (f"We kept the date {A}", "-"),
        (f"We kept the date: {A}", "SENT"),
        (f"We wrote it in: {A}", "-"),
        (f"{A} check-in", "in"),
        (f"{A} 11:00 check-out", "out"),
        (f"{A} (check-in) - {B} (check-out)", "in out"),
        (f"{A} check-out {B}", "- out"),
        ("4月2日にチェックイン", "in"),
        (f"Check-in: {A} (check-out)", "IN"),
        (f"We are expecting you on {A} (check-out)", "out"),
        (f"Your arrival at the lodge: {A}", "in"),
        (f"Your departure from the lodge: {A}", "out"),
        (f"Online check-in opens: {A}", "-"),
        (f"Your arrival by taxi: {A}", "-"),
        (f"Your arrival by train: {A}", "-"),
        (f"Your check-in form deadline: {A}", "OTHER_DATE"),
        (f"You leave our house on {A}", "out"),
        (f"We are expecting you both on {A}", "in"),
        (f"You leave our small house on {A}", "-"),
        (f"On {A}, Ada Quill wrote:", "sent"),
        (f"[{A}, 10:15] Ada: hello", "sent"),
        (f"{A}, 10:15 - Ada: hello", "sent"),
        (f"{A}, 10:15", "-"),
    ],
)
def test_a_date_takes_its_role_from_the_words_beside_it(text, expected):
    assert roles_in(text) == expected


FILL = "xxx\n"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (f"Check-in Check-out\n{A} {B}", "IN OUT"),
        (f"Check-out Check-in\n{B} {A}", "OUT IN"),
        (f"Check-in Check-out {A} {B}", "IN OUT"),
        (f"Check-in Check-out\n{A}\n{B}", "IN OUT"),
        (f"Check-in Check-out\n{A} {B}\n{C} {D}", "IN OUT IN OUT"),
        (f"Check-in Check-out\n{A} {B}\nxxx\n{C} {D}", "IN OUT - -"),
        (f"Check-in Check-out\n{A}\n{B}\n{C}\n{D}", "IN OUT - -"),
        (f"Check-in Check-out\nxxx {A} - {B}", "STAY"),
        (f"Villa Check-in Check-out Sum\nRose {A} {B}", "IN OUT"),
        (f"Check-in Check-out\n{FILL * 11}{A} {B}", "IN OUT"),
        (f"Check-in Check-out\n{FILL * 12}{A} {B}", "- -"),
        (f"Check-in Check-out\nxxx\nOffer good {A} {B}", "- -"),
        (f"Check-in\n{FILL * 3}{A}", "IN"),
        (f"Check-in\n{FILL * 4}{A}", "-"),
        (f"Check-in\nxxx\n{A}\n{B}", "IN -"),
        (f"Check-in\nxxx\nWe rang {A}", "-"),
        (f"Check-in\nAnreise\nxxx\n{A}", "IN"),
        (f"Check-in\nxxx\nDeadline: {A}", "OTHER_DATE"),
        (f"{A}\nCheck-in is after 4 PM", "in"),
        (f"{A}\nCheck-out is before 11 AM", "out"),
        (f"{A}\t{B}\nCheck-in after 4 PM\tCheck-out before 11 AM", "in out"),
        (f"{A}\nCheck-in is easy", "-"),
        (f"We rang {A}\nCheck-in is after 4 PM", "-"),
        (f"{A} - {B}\nCheck-in is after 4 PM", "-"),
        (f"{A}\t{B}\nCheck-in is after 4 PM", "- -"),
        (f"xxx in {A}, out {B}", "in out"),
        (f"xxx {A} in, {B} out", "in out"),
        (f"{A} in\n{B} out", "in out"),
        (f"{A} in\n{B} xxx", "- -"),
        (f"We are expecting you on {A} and it is yours until {B}", "in out"),
        (f"We are expecting you on {A} and the pool is shut until {B}", "in -"),
        (f"We rang on {A} and it is yours until {B}", "- -"),
        (f"Check-in: {A} {B}", "IN IN"),
        (f"Check-in: {A}\t{B}", "IN IN"),
        (f"Dates: {A} {B}", "STAY OUT"),
        (f"Check-in: {A}\n{B}", "IN -"),
        (f"Check-in: {A} we rang {B}", "IN -"),
    ],
)
def test_labels_reach_dates_across_a_layout(text, expected):
    assert roles_in(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (f"Check-in: {A}", [None]),
        (f"Previous check-in: {A}", ["old"]),
        (f"New check-in: {A}", ["new"]),
        (f"Check-in: {A} (old)", ["old"]),
        (f"Check-in: {A} (new)", ["new"]),
        (f"Check-in: {A}, now {B}", ["old", "new"]),
        (f"Check-in: {A} (was {B})", [None, "old"]),
        (f"Check-in: {A}\nNew check-in: {B}", [None, "new"]),
        (f"Our new pool opens {A}", [None]),
        (f"It moved from {A}", ["old"]),
        (f"Original booking\nCheck-in: {A}\nNew booking\nCheck-in: {B}", ["old", "new"]),
        (f"Before\nCheck-in: {A}\nAfter\nCheck-in: {B}", ["old", "new"]),
        (f"Your original booking details:\nHotel: Birch Inn\nCheck-in: {A}", ["old"]),
        (f"Original booking\nSubject: Hello\nCheck-in: {A}", [None]),
        (f"Item\tOld\tNew\nCheck-in: {A}\t{B}", ["old", "new"]),
        (f"Item\tNew\tOld\nCheck-in: {A}\t{B}", ["new", "old"]),
        (f"Previous check-in {A}, check-out {B}", ["old", "old"]),
        (f"New check-in {A}, check-out {B}", ["new", "new"]),
        (f"New check-in {A}\nCheck-out {B}", ["new", None]),
        (f"Previous check-in {A}, deadline {B}", ["old", None]),
    ],
)
def test_a_change_makes_dates_old_and_new(text, expected):
    assert [each.age for each in dated_in(text)[1]] == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (A, True),
        (f"Check-in: {A}", True),
        (f"Check-out: {A}", True),
        (f"Dates: {A}", True),
        (f"Sent: by Ada {A}", False),
        (f"Booking date: by Ada {A}", False),
        (f"Deadline: arrival {A}", False),
        (f"It was {A}", False),
        (f"Offer good {A}", False),
        (f"On {A} we are closed", False),
        (f"Can we come {A}?", False),
        (f"Flight\nxxx\n{A}", False),
        (f"On {A}, Ada wrote:", False),
    ],
)
def test_a_date_is_free_unless_it_is_said_to_be_something_else(text, expected):
    document, (dated,) = dated_in(text)
    assert is_free(document, dated) is expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (A, True),
        (f"York, {A}", True),
        (f"York, the {A}", True),
        (f"York {A}", False),
        (f"{A} 10:15", True),
        ("02/04/2027", True),
        ("02/04/2027 10:15", False),
        (f"{A} is fine", False),
        (f"Check-in\n{A}", False),
        (f"Flight\nxxx\n{A}", False),
    ],
)
def test_a_letter_has_its_day_on_a_line_of_its_own(text, expected):
    document, (dated,) = dated_in(text)
    assert is_date_line(document, dated) is expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Nights: 3", "3 labelled"),
        ("Nights: 120", "120 labelled"),
        ("Nights: 3.", "3 labelled"),
        ("Nights: 3 (weekend)", "3 labelled"),
        ("Nights: 3, Adults 2", "3 labelled"),
        ("Nights: 3.5", ""),
        ("Duration: 3 hours", ""),
        ("Nights\t3\t4", "3 labelled, 4 labelled"),
        ("Nights: 3\n4", "3 labelled"),
        ("Paid nights: 3", "3 labelled"),
        ("Extra nights: 3", ""),
        ("Minimum nights: 3", ""),
        ("Average nights: 3", ""),
        ("Previous nights: 3", ""),
        ("Flight\nNights: 3", ""),
        ("Stay: 3 nights", "3 labelled"),
        ("Stay: just 3 nights", "3 firm"),
        (f"Arrival {A} Nights 3 Adults 2", "3 labelled"),
        ("Arrival Departure Nights Adults\n2027-04-02 2027-04-05 3 2", "3 labelled"),
        (f"Arrival Departure Adults\n{A} {B} 3", ""),
        ("3 nights", "3 firm"),
        ("three nights", "3 firm"),
        ("a 3-night break", "3 firm"),
        ("three (3) nights", "3 firm"),
        ("#3 nights", ""),
        ("2-3 nights", ""),
        ("3 nights or more", ""),
        ("up to 3 nights", ""),
        ("We refund 3 nights", ""),
        ("No refund, however 3 nights", "3 firm"),
        ("It was 3 nights", ""),
        ("Deadline: 3 nights", ""),
        ("We added 3 nights", ""),
        ("3 nights added", ""),
        (f"Extended to 3 nights from {A}", "3 firm"),
        ("3 nights sold out", ""),
        ("Flight\n3 nights", ""),
        ("1 night", "1 firm"),
        ("1 night €90", ""),
        ("2 nights €90", "2 weak"),
        ("2 nights 90.00", "2 weak"),
        ("2 nights 9,000", "2 weak"),
        (f"{A} 1 night €90", "1 weak"),
        (f"{'x' * 29} 3 nights", "3 firm"),
        (f"{'x' * 30} 3 nights", "3 weak"),
        (f"booking {'x' * 51} 3 nights", "3 firm"),
        (f"booking {'x' * 52} 3 nights", "3 weak"),
        (f"{'x' * 70} {A}, 3 nights", "3 firm"),
        ("for a week", "7 weak"),
        ("for a fortnight", "14 weak"),
        ("Offer good for a week", ""),
        ("Flight\nfor a week", ""),
        ("the nights of 5 and 6 March", "2 weak"),
        ("the nights of the 5th and 6th of March", "2 weak"),
        ("the nights of 5 and 7 March", ""),
        ("4月2日 1泊2食", "1 weak"),
        ("4月2日 一泊二食", "1 weak"),
        ("1泊2食", ""),
    ],
)
def test_counts_of_nights(text, expected):
    strongest = {}
    for each in find_nights(Document(text)):
        strength = each.is_firm + each.is_labelled
        strongest[each.number] = max(strength, strongest.get(each.number, 0))
    names = ("weak", "firm", "labelled")
    assert ", ".join(f"{n} {names[at]}" for n, at in strongest.items()) == expected
