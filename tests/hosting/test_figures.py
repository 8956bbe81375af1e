"""Links, phone numbers, dates and times, by "Figures" in rules/scanning.md."""

import pytest

from stayguard import check_reply
from tests.hosting.marks import STAY, each, marked

DOMAINS = "com net org info eu io app gl ly me co uk it es fr de pt br ch at be mx example"


@each(r"""
    See ⟦http://sole⟧ ¦ See ⟦HTTPS://SOLE/A⟧ ¦ See ftp://sole ¦ See ⟦www.sole.xyz⟧ ¦ See sole.xyz
    ⟦sole.com⟧ ¦ ⟦sole.com⟧ now ¦ sole.comb ¦ sole.com-x ¦ sole.com2 ¦ sole. com
    ⟦a.b.c.d.com⟧ ¦ a.b.c.d.e.com ¦ _sole.com ¦ @sole.com ¦ +sole.com ¦ ⟦my-sole2.com⟧
    ⟦a.b_c+d-e@sole.xyz⟧ ¦ anna@sole ¦ ⟦a@b.c.d.e.f⟧.g ¦ ⟦sole.com⟧ or ⟦luna.com⟧
    See you.It is late ¦ See ⟦you.it⟧ ¦ See ⟦YOU.IT⟧ ¦ See ⟦You.it⟧ Anna ¦ See ⟦you.It/Map⟧
    See you.It is on ⟦sole.com⟧ ¦ ⟦sole.com/a?b=1&c=2#d⟧ ¦ ⟦sole.com/⟧ ¦ ⟦sole.com/aX⟧
    ⟦sole.com/a⟧⏎b ¦ ⟦sole.com/a⟧"b ¦ ⟦sole.com/a⟧>b ¦ ⟦sole.com/a⟧<b ¦ ⟦sole.com/a⟧]b
    ⟦sole.com/a⟧|b ¦ ⟦sole.com/a⟧`b ¦ ⟦www.sole/a⟧"b ¦ ⟦www.sole/a⟧]b ¦ ⟦www.sole/a⟧ b
    Straße 🙂 ⟦sole.com⟧ 🙂
""")
def test_where_a_link_starts_and_ends(case):
    assert marked("unknown_link", case) == case


@pytest.mark.parametrize(
    "case",
    [f"See ⟦sole.{domain}⟧" for domain in DOMAINS.split()]
    + [f"See ⟦sole.com/a⟧{sign}" for sign in ".,;:!?)'*_~"],
)
def test_a_link_takes_each_domain_and_no_closing_sign(case):
    assert marked("unknown_link", case) == case


@each("""
    Tel ⟦1234567⟧ ¦ Tel 123456 ¦ Tel 123 456 ¦ Tel 123 456 or 7 ¦ Tel ⟦890 8908⟧ ¦ ⟦+1234567⟧
    It is 12345678 ¦ It is ⟦123456789⟧ ¦ ⟦123456789012345⟧ ¦ 1234567890123456 ¦ x123456789
    Call us on it as of ⟦1234567⟧ ¦ Call us on it as of now 1234567 ¦ Call us. It is 1234567
    Tel. ⟦1234567⟧ ¦ Call room. ⟦1234567⟧ ¦ Call rooms. 1234567 ¦ Call ave. ⟦1234567⟧ ¦ Tel! 1234567
    Call Anna. 1234567 ¦ Tel. So 1234567 ¦ Pin. 123456789 ¦ Code. ⟦123456789⟧
    ⟦333.123.4567⟧ ¦ ⟦333/123-4567⟧ ¦ ⟦(333) 123 4567⟧ ¦ ⟦(333)-123 4567⟧ ¦ ⟦(+39) 333 1234⟧
    ⟦+49 (0)30 1234567⟧ ¦ ⟦030 / 1234567⟧ ¦ ⟦030 - 1234567⟧ ¦ 33312, 34567 ¦ 33312:34567
    Call 01.03.2027 ¦ Call 2027-03-01 ¦ Call 1/12/1999 ¦ Call ⟦01.03.2127⟧ ¦ Call ⟦2027-13-01⟧
    Call ⟦01.03-2027⟧ ¦ Call ⟦41.03.2027⟧ ¦ Call ⟦01.03.20271⟧ ¦ Call ⟦101.03.2027⟧
    Call 09.00-12.00 ¦ Call 9.05 - 12.00 ¦ Call 09.05-12.00 ¦ Call ⟦09.00-12.000⟧
    Call 12 or 01.03.2027 or 09.05-12.00 or ⟦333 123 4567⟧
    The code is 123456789 ¦ sole.com/123456789 ¦ sole.com/123456789 or ⟦987654321⟧
""")
def test_what_a_phone_number_is(case):
    assert marked("unknown_phone", case) == case


@each("""
    012 4821 34 5 ¦ 912 ⟦4821⟧ 34 5 ¦ (912) 4821 345 ¦ +9 4821 34 ¦ Tel 912 4821 345
    012 ⟦4821⟧ 3 ¦ +9 ⟦4821⟧ 3 ¦ 901 ⟦4821⟧ 345
""")
def test_only_a_sure_phone_number_may_hold_the_digits_of_a_code(case):
    assert marked("access_code", case, codes="4821") == case


@pytest.mark.parametrize(
    ("code", "case"),
    [
        *[
            ("2027", case)
            for case in (
                *("1.3.2027", "01/03/2027", "31-12-2027", "2027-03-01", "2027/12/31", "03/2027"),
                *("13/⟦2027⟧", "03-⟦2027⟧", "1.3/⟦2027⟧", "⟦2027⟧-3-1", "⟦2027⟧-00-01"),
                *("1.3.⟦2027⟧.5", "5.1.3.⟦2027⟧", "March 2027", "March, 2027", "Mar. 2027"),
                *("March: ⟦2027⟧", "March of 2027", "March 1, 2027", "March 21st 2027"),
                *("March 123 ⟦2027⟧", "March 21sts ⟦2027⟧", "March b1 ⟦2027⟧", "March so ⟦2027⟧"),
                *("March of the ⟦2027⟧", "March the 1st ⟦2027⟧", "⟦2027⟧ March", "Lunch ⟦2027⟧"),
                *("We open in March 2027 again", "In May or in June 2027", "May: 1 ⟦2027⟧"),
            )
        ],
        ("1999", "1.3.1999"),
        ("1899", "1.3.⟦1899⟧"),
        ("1499", "March ⟦1499⟧"),
        ("1500", "March 1500"),
        ("2099", "March 2099"),
        ("2100", "March ⟦2100⟧"),
        ("20270", "March ⟦20270⟧"),
        ("200", "March ⟦200⟧"),
        ("200a", "March ⟦200a⟧"),
        ("21st", "21st March"),
        ("21st", "On 21st March"),
        ("21st", "March 21st"),
        ("21st", "March the ⟦21st⟧"),
        ("21st", "⟦21st⟧ of March"),
        ("21st", "March 2027 or ⟦21st⟧"),
        ("211", "⟦211⟧ March"),
        ("21sts", "⟦21sts⟧ March"),
        ("b21", "⟦b21⟧ March"),
    ],
)
def test_a_date_may_hold_the_digits_of_a_code(code, case):
    assert marked("access_code", case, codes=code) == case


@each("""
    ⟦15:30⟧ ¦ ⟦0:00⟧ ¦ ⟦24:00⟧ ¦ 25:00 ¦ ⟦23:59⟧ ¦ 15:60 ¦ 15:3 ¦ 15:300 ¦ a15:30 ¦ ⟦15:30:00⟧
    15:30:20 ¦ 1,15:30 ¦ 1/15:30 ¦ 15:30/2 ¦ ⟦15h30⟧ ¦ ⟦15 h 30⟧ ¦ 15.30 ¦ At ⟦15.30⟧ we go
    ⟦3pm⟧ ¦ ⟦3am⟧ ¦ ⟦15h⟧ ¦ 3rd ¦ At 3rd ¦ 15:30x ¦ ⟦3 pm⟧ ¦ 3, pm ¦ ⟦3 p.m⟧. ¦ ⟦7 o'clock⟧ then
    ⟦3 in the afternoon⟧ then ¦ ⟦3 pm in the afternoon⟧ tonight ¦ ⟦3 pm⟧ sharp ¦ ⟦3pm⟧ tonight
    At ⟦15.30⟧ km ¦ At 15.30 March ¦ At ⟦15.30⟧ m ¦ At ⟦15.30⟧ cm ¦ At 15.30 min ¦ ⟦15:30⟧ min
    At ⟦15.30⟧, March ¦ At 04.03 ¦ At 04.01 ¦ At 04.12 ¦ At ⟦04.13⟧ ¦ At ⟦04.00⟧ ¦ At ⟦4.03⟧
    At ⟦10.03⟧ ¦ ⟦04.03 pm⟧ ¦ ⟦04:03⟧ ¦ 24h ¦ At 24 hrs ¦ 24h00 ¦ ⟦23h⟧ ¦ 1h ¦ 5h ¦ ⟦6h⟧ ¦ ⟦0h30⟧
    1h30 ¦ 1 h 30 ¦ At ⟦1h30⟧ ¦ At ⟦5h⟧ ¦ ⟦1:30⟧ ¦ ⟦1:30h⟧ ¦ ⟦1 pm⟧
    At ⟦3⟧ ¦ At ⟦3⟧. Bye ¦ At ⟦3⟧, then ¦ At 3 we go ¦ At about 3 ¦ We are at. 3 ¦ Take 3
    ⟦9⟧-⟦11am⟧ ¦ ⟦9⟧ - ⟦11am⟧ ¦ 9 -⟦11am⟧ ¦ 9-⟦11⟧ ¦ ⟦9am⟧-⟦11⟧ ¦ ⟦9am⟧ - ⟦11⟧ ¦ ⟦9am⟧, 11
    ⟦9.30⟧-⟦11.30⟧ ¦ 9.30, 11.30 ¦ 9.30, ⟦11:30⟧ ¦ ⟦22:00⟧-⟦2h⟧ ¦ ⟦8am⟧ or ⟦9⟧-⟦11am⟧
    From ⟦9⟧-⟦11⟧ ¦ After 10-20 minutes ¦ At 3-ish ¦ At ⟦3⟧- ¦ From ⟦9⟧-11 daily
    From March ⟦3pm⟧ ¦ Until 3. March 2027 ¦ Until ⟦3⟧. Bye March 2027
    3rd, 2h, 04.03, 5 min, 7 or ⟦8pm⟧ ¦ Straße 🙂 ⟦15:30⟧ ¦ sole.com/15:30 or ⟦16:30⟧
    By ⟦noon⟧ ¦ ⟦Midnight⟧ or ⟦noon⟧ ¦ ⟦noon⟧ or ⟦midday⟧ then ¦ ⟦noon, midday⟧ then ¦ afternoon
""")
def test_what_a_stated_time_is(case):
    assert marked("unknown_time", case) == case


@pytest.mark.parametrize(
    ("time", "meanings"),
    [
        ("3 pm", "15:00"),
        ("3 am", "03:00"),
        ("12 am", "00:00"),
        ("12 pm", "12:00"),
        ("11:59 pm", "23:59"),
        ("13 am", "13:00"),
        ("03:15 pm", "15:15"),
        ("3:15", "03:15 15:15"),
        ("11:00", "11:00 23:00"),
        ("10:00", "10:00 22:00"),
        ("03:00", "03:00"),
        ("12:00", "12:00"),
        ("13:00", "13:00"),
        ("24:00", "00:00"),
        ("15h01", "15:01"),
        ("7 o'clock", "07:00 19:00"),
        ("noon", "12:00"),
        ("midnight", "00:00"),
    ],
)
def test_what_a_time_means(time, meanings):
    minutes = {"00", "01", meanings[3:5]}
    clocks = [f"{hour:02}:{minute}" for hour in range(24) for minute in sorted(minutes)]
    text = ", ".join(f"{clock} {'am' if clock < '12' else 'pm'}" for clock in clocks)
    warnings = check_reply(text, f"Come at {time}.", STAY, "2027-02-20").warnings
    unknown = {text[each.start : each.start + 5] for each in warnings}
    assert [clock for clock in clocks if clock not in unknown] == meanings.split()
