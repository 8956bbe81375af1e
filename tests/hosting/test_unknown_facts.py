"""What makes a fact known, by "Unknown facts" in rules/check_reply.md."""

import pytest

from stayguard import check_reply
from tests.hosting.marks import STAY, each, marked


@each(r"""
    sole.com/a/b?x=1&y=2 ¦ http://sole.com/a/b/ ¦ https://www.sole.com ¦ www.sole.com/ ¦ SOLE.COM
    ⟦sole.com/a⟧ ¦ ⟦sole.com/a/b?x=1⟧ ¦ ⟦sole.com/a/bx⟧ ¦ ⟦m.sole.com⟧ ¦ luna.com/max
    ⟦luna.com/ma⟧ ¦ luna.com/p_q ¦ luna.com/r?a&b ¦ luna.com/s ¦ anna@mare.it ¦ ⟦mare.it⟧
""")
def test_a_link_is_known_whole_or_without_its_query_or_path(case):
    house = r"https://www.sole.com/a/b?x=1&y=2 luna.com/max/ luna.com/p\_q luna.com/r?a&amp;b"
    assert marked("unknown_link", case, f"{house} luna.com/s/?t anna@mare.it") == case


@pytest.mark.parametrize(
    ("house", "case"),
    [
        ("+39 333 123 4567", "Tel 0039 3331234567"),
        ("+39 333 123 4567", "Tel 999 123 4567"),
        ("+39 333 123 4567", "Tel ⟦333 923 4567⟧"),
        ("333 123 4567 24 hours", "Tel 333 123 4567"),
        ("333 123 456724", "Tel ⟦333 123 4567⟧"),
        ("(12) 3.4/5-67", "Tel 1234567"),
        ("123 - 4567", "Tel 1234567"),
        ("123 -- 4567", "Tel ⟦1234567⟧"),
        ("123, 4567", "Tel ⟦1234567⟧"),
    ],
)
def test_a_phone_number_is_known_by_its_last_seven_digits(house, case):
    assert marked("unknown_phone", case, house) == case


@pytest.mark.parametrize(
    ("house", "case"),
    [
        ("From 3 we are in", "3 pm"),
        ("We have 3", "⟦3 pm⟧"),
        ("Quiet 22-7", "10 pm or 7 am"),
        ("Quiet 22 - 7", "10 pm or 7 am"),
        ("Lunch 12.30", "12:30"),
        ("Until 3 March", "⟦3 pm⟧"),
        ("Until 3. March", "3 pm"),
        ("After 10 minutes", "⟦10 am⟧"),
    ],
)
def test_any_hour_of_the_house_that_may_be_a_time_is_known(house, case):
    assert marked("unknown_time", case, house) == case


@each("""
    Try ⟦5813⟧ ¦ Try 581 ¦ Try ⟦ab12⟧ ¦ Try abc1 ¦ Try 1500 ¦ Try ⟦1499⟧ ¦ Try 2099 ¦ Try ⟦2100⟧
    The code is ⟦581⟧ ¦ The code is ⟦2020⟧ ¦ Gate: ⟦581⟧ ¦ The code is ⟦TULIP⟧ ¦ Try TULIP
    Try 31/12 ¦ Try 31-12 ¦ Try 31.12 ¦ Try ⟦41/12⟧ ¦ Try ⟦31/42⟧ ¦ Try 1h30 ¦ Try ⟦1h70⟧
    Try sole.com/5813 ¦ Try 333 123 4567 ¦ The code is ⟦333 123 4567⟧ ¦ Straße 🙂 ⟦5813⟧
    Try 7264 or ⟦5813⟧ ¦ Try 581 or ⟦5813⟧
""")
def test_which_values_stand_out(case):
    assert marked("unknown_code", case, "Our number 7264") == case


@pytest.mark.parametrize(
    ("house", "value", "is_known"),
    [
        ("Take 58 13", "5813", True),
        ("Take 58130", "5813", False),
        ("Take sole 13", "sole13", True),
        ("Take 13 sole", "13sole", True),
        ("Take 1 2 3 4 5 6 7 8", "12345678", True),
        ("Take 1 2 3 4 5 6 7 8 9", "123456789", False),
        (f"Take {'a' * 38} 12", f"{'a' * 38}12", True),
        (f"Take {'a' * 39} 12", f"{'a' * 39}12", False),
        ("Take sun-flower", "SUNFLOWER", True),
        ("sun flower", "SUNFLOWER", False),
        ("sun flower 12", "SUNFLOWER12", False),
        ("Take sun flower or sun-dial", "SUNDIAL", True),
        ("Wifi password sun flower", "SUNFLOWER", True),
        ("Gate sun flower", "GATESUN", True),
        (f"Gate {'so ' * 7}sun flower", "SUNFLOWER", True),
        (f"Gate {'so ' * 8}sun flower", "SUNFLOWER", False),
    ],
)
def test_a_value_is_known_as_a_run_of_words(house, value, is_known):
    case = f"The code is {value}" if is_known else f"The code is ⟦{value}⟧"
    assert marked("unknown_code", case, house) == case


@pytest.mark.parametrize(
    ("text", "warnings"),
    [
        ("Call 09.00-12.00.", []),
        ("Call 9.00 – 12.00.", []),
        ("The gate opens 9.00-12.00 daily.", []),
        ("Call 9-12.00.", []),
        ("Call 9.00-12.00 / 15.00-19.00.", []),
        ("Call 09.00-13.00.", ["unknown_time"]),
        ("Call 09.00-12.00 and try 5813.", ["unknown_code"]),
        ("From 9:00 try 5813 until 12:00.", ["unknown_code"]),
        ("The code is 09.00-12.00.", ["unknown_code"]),
    ],
)
def test_opening_hours_are_no_code_and_no_phone_number(text, warnings):
    house = "From 09:00 to 12:00 and from 15:00 to 19:00"
    assert [each.code for each in check_reply(text, house, STAY, "2027-02-20").warnings] == warnings
