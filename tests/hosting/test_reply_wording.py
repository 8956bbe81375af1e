"""Gaps, promises and unknown facts in a reply: both sides of each line of rules/check_reply.md.

What must be found stands between ⟦ and ⟧.
"""

import pytest

from stayguard import check_reply

STAY = {
    "check_in": "2027-03-01",
    "check_out": "2027-03-04",
    "status": "confirmed",
    "registration": "done",
}


def marked(expected, code, house=""):
    text = expected.replace("⟦", "").replace("⟧", "")
    verdict = check_reply(text, house, STAY, "2027-02-20")
    found = [each for each in (*verdict.blocks, *verdict.warnings) if each.code == code]
    for each in reversed(found):
        text = f"{text[: each.start]}⟦{text[each.start : each.end]}⟧{text[each.end :]}"
    return text


@pytest.mark.parametrize(
    "text",
    [
        *(f"Hi ⟦{gap}⟧" for gap in ["{{}}", "{{ a/b }}", "{% if a %}", "${a b}", "{maple}"]),
        *(f"Hi ⟦{gap}⟧" for gap in ["<house>", "</stay>", "< / door codes >", "<host-wish/>"]),
        *(f"Hi ⟦{gap}⟧" for gap in ["<conversation>", "<guestmessage>", '<host_message a="b">']),
        *(f"Hi ⟦{a}guest name{b}⟧" for a, b in ["[]", "<>", "{}", "【】"]),
        *(f"Hi ⟦{gap}⟧" for gap in ["%first_name%", "[a_b]", "[ a_b ]", "<a_b>", "{ maple }"]),
        *(f"Hi {text}" for text in ["{maple tree}", "[maple]", "[a_b c]", "[1_b]", "{12}", "[?]"]),
        *(f"Hi {text}" for text in ["[name/date]", "[name@date]", "(name)", "«name»", "(hidden)"]),
        "Hi ⟦(code hidden)⟧",
        "Hi ⟦«code hidden»⟧",
        "Hi (code hidden somewhere)",
        "Hi ⟦(codewithheld)⟧",
        "Hi ⟦[pricewithheld]⟧",
        "Hi ⟦[hidden]⟧",
        "Hi [hidden maple]",
        "Hi ⟦[code hidden under maple]⟧",
        "Hi [code hidden under maple tree]",
        "Hi ⟦[name 2]⟧",
        "Hi [the door]",
        "Hi [maple name]",
        "Hi ⟦[insert maple name]⟧",
        "Hi [maple insert name]",
        "Hi [insert maple]",
        "Hi ⟦[xxx]⟧",
        "Hi [xx]",
        "Hi [xxx maple]",
        "Hi (see ⟦[name]⟧)",
        "Hi (⟦[name]⟧)",
        "Hi ⟦[name]⟧⟦[date]⟧",
        "See [link][1]",
        "See ⟦[link]⟧[a]",
        "See ⟦[link]⟧ (a/b)",
        "See [link](a/b)",
        "See [link](tel:12)",
        "See [link](a.b)",
        "See [link]( a.b )",
        "See ⟦[link]⟧(here)a.b",
        "See ⟦[link]⟧(here...)",
        "See [link]: a.b",
        "See ⟦[link]⟧: here a.b",
        "See ⟦[link]⟧:here",
        "See ⟦{link}⟧(a.b)",
        "See ⟦[hidden]⟧(a.b)",
        "⟦Code withheld⟧",
        "The ⟦price: withheld⟧ now",
        "Withheld code",
        "The code is ⟦XXX⟧",
        "The code is XX",
        "The code is just ⟦XXXX⟧",
        "The code is really just XXXX",
        "Your host, xxx",
        "Code: ⟦___⟧",
        "The code is ⟦_____⟧. Thanks",
        "Code: __",
        "Maple: ___",
    ],
)
def test_a_gap_is_told_from_ordinary_brackets(text):
    assert marked(text, "placeholder") == text


@pytest.mark.parametrize(
    "text",
    [
        "⟦We will refund you⟧.",
        "Hello. ⟦We will refund you⟧. ⟦It is on us⟧. Bye.",
        "⟦Refund approved⟧",
        "The refund.",
        "We will come. The refund.",
        "We will refund you?",
        "⟦We will refund you, all right⟧?",
        *(f"We will come{gap}the refund." for gap in [", ", " - ", ": ", " but ", " because "]),
        "⟦We will come and refund⟧.",
        "We will not refund you.",
        "⟦It is not good, we will refund you⟧.",
        "I will ask, we will refund you.",
        "I will ask, today, we will refund you.",
        "⟦I will ask, but we will refund you⟧.",
        "⟦I will ask, but today, we will refund you⟧.",
        "I will ask. ⟦We will refund you⟧.",
        "We will discuss a refund.",
        "⟦We will refund and discuss it⟧.",
        "We will write about a refund.",
        "⟦You can stay for free⟧.",
        "You can park for free.",
        "⟦We will refund the parking⟧.",
        "Children stay for free.",
    ],
)
def test_a_promise_is_a_clause_that_commits_without_a_hedge(text):
    assert marked(text, "promise") == text


@pytest.mark.parametrize(
    ("house", "text"),
    [
        ("", "See ⟦a.example⟧, ⟦www.a.zz⟧ or ⟦http://localhost⟧"),
        ("", "See ⟦http://localhost⟧"),
        *(("", f"See ⟦a.example/b⟧{sign} now") for sign in ".,;:!?)'~"),
        ("", "See you.It is late"),
        ("", "See ⟦you.IT⟧"),
        ("", "See ⟦you.it/Map⟧"),
        ("", "See ⟦You.it⟧ Now"),
        ("", "Write to ⟦a@b.zz⟧"),
        *(("a.example/b?c", f"See {link}") for link in ["a.example/b?c", "a.example/b/"]),
        *(("a.example/b", f"See {start}a.example") for start in ["http://", "https://www."]),
        ("a.example/b/?c", "See a.example/b"),
        ("a.example/b?c", "See ⟦a.example/c⟧"),
        ("a.example/b/c", "See ⟦a.example/b⟧"),
        ("a.example/b\\_c?d&amp;e", "See a.example/b_c?d&e"),
    ],
)
def test_a_link_is_known_whole_or_by_its_start(house, text):
    assert marked(text, "unknown_link", house) == text


@pytest.mark.parametrize(
    ("house", "text"),
    [
        ("", "Call ⟦1234567⟧"),
        ("", "Call ⟦9080706⟧"),
        ("", "Call 123 456"),
        ("", "Try 12345678"),
        ("", "Try ⟦123456789⟧"),
        ("", "Try ⟦+1234567⟧"),
        ("", "Call ⟦123456789012345⟧"),
        ("", "Call 1234567890123456"),
        ("", "Call 01.03.2027"),
        ("", "Call 2027-03-01"),
        ("", "Call 10.30-12.30"),
        ("", "Call ⟦10.30.12.30⟧"),
        ("", "On 01.03.2027 or 10.30-12.30 or 12 call ⟦1234567⟧"),
        ("", "Code: 123456789, or call ⟦7654321⟧"),
        ("", "See a.example/123456789"),
        ("+39 (333) 123-4567", "Call 1234567"),
        ("91234567", "Call 81234567"),
        ("1234567", "Call ⟦9234567⟧"),
        ("123 4567 - 24 hours", "Call 1234567"),
        ("12345678", "Call ⟦1234567⟧"),
    ],
)
def test_a_phone_number_is_known_by_its_last_seven_digits(house, text):
    assert marked(text, "unknown_phone", house) == text


@pytest.mark.parametrize(
    "text",
    [
        *(f"Come ⟦{time}⟧ please" for time in ["3pm", "3 pm", "3 p.m", "15:30", "15:30:00", "15h"]),
        *(f"Come ⟦{time}⟧ please" for time in ["7 o'clock", "6h", "6h30", "0h30"]),
        "Come ⟦3 in the afternoon⟧ please",
        *(f"It takes {length}" for length in ["1h", "5h", "1h30", "24 hrs", "3k", "15.30", "3"]),
        "Come at ⟦5h⟧",
        "Come at 24h",
        "Come at ⟦24:00⟧",
        "Come at ⟦3⟧.",
        "Come at ⟦3⟧",
        "Come at 3 maple",
        "Come at ⟦15.30⟧ please",
        "Come at 15.30 metres",
        "Come at 15.30 March",
        "Come at ⟦15.30⟧ km",
        "Come at 15.30 min",
        "Come at ⟦15:30⟧ minutes",
        "Come from 04.03",
        "Come from 04.01",
        "Come from 04.12",
        "Come from ⟦04.13⟧",
        "Come from ⟦04.00⟧",
        "Come from ⟦14.03⟧",
        "Come from ⟦04:03⟧",
        "Come from ⟦04.03 pm⟧",
        "Open ⟦9⟧-⟦11 am⟧",
        "Come ⟦9⟧ - ⟦11 am⟧",
        "Come 9, ⟦11 am⟧",
        "Come 9-⟦11⟧",
        "Come from ⟦9⟧-⟦11⟧",
        "Come after 10-20 minutes",
        "Come after 10-minute walks",
        "Come at ⟦10⟧-",
        "Come 3k, 5 metres, 04.03, 2h, 7, at ⟦8⟧",
        "Come at ⟦noon⟧ or ⟦midnight⟧",
        "⟦Noon⟧ or ⟦noon⟧",
        "Venez à ⟦midi⟧, ou ⟦meia-noite⟧",
        "See a.example/3pm",
    ],
)
def test_a_time_is_told_from_a_length_a_day_and_a_count(text):
    assert marked(text, "unknown_time") == text


@pytest.mark.parametrize(
    ("house", "text"),
    [
        ("15:00", "3 pm, 15:00, 3:00, at 3, ⟦3 am⟧, ⟦03:00⟧, ⟦15:01⟧, ⟦4 pm⟧"),
        ("3:00", "3 am, 3 pm, ⟦4 pm⟧"),
        ("11:00", "11 am, 11 pm"),
        ("1:00", "01:00, 13:00, ⟦00:59⟧, ⟦01:01⟧"),
        ("12:00", "noon, 12 pm, ⟦12 am⟧, ⟦midnight⟧, ⟦24:00⟧"),
        ("00:00", "midnight, 12 am, 24:00, ⟦noon⟧"),
        ("noon", "12:00, ⟦12:01⟧"),
        ("13:00", "13 pm, 13 am, 1 pm"),
        ("12:30", "12:30 pm, ⟦00:30⟧"),
        ("02:00", "⟦01:59⟧, ⟦02:01⟧"),
        ("Quiet 22-7", "10 pm, 7 am"),
        ("From 3 onwards", "3 pm"),
        ("Maple 15.30", "15:30"),
        ("Maple 3 at home", "⟦3 pm⟧"),
    ],
)
def test_a_time_is_known_by_any_of_its_meanings(house, text):
    assert marked(text, "unknown_time", house) == text


@pytest.mark.parametrize(
    ("house", "text"),
    [
        ("", "Try ⟦4821⟧"),
        ("", "Try 482"),
        ("", "Try ⟦ab48⟧"),
        ("", "Try abc4"),
        ("", "Try 2024"),
        ("", "Try 28/12"),
        ("", "Try ⟦48/12⟧"),
        ("", "Try 1h30"),
        ("", "Gate: ⟦482⟧"),
        ("", "Wifi password: ⟦482⟧"),
        ("", "Wifi password: ⟦tulip⟧"),
        ("", "Lockbox: TULIP"),
        ("", "Hello\r\nTry ⟦4821⟧"),
        ("", "Try 123456789"),
        ("Maple 4821", "Try 48 21"),
        ("Maple 48 21", "Try 4821"),
        ("tulip-maple", "Password: tulipmaple"),
        ("tulip maple", "Password: ⟦tulipmaple⟧"),
        ("tulip 48", "Password: tulip48"),
        ("tulip maple 48", "Password: maple48"),
        ("tulip maple 48", "Password: ⟦tulipmaple48⟧"),
        ("Wifi password" + " on" * 7 + " tulip maple", "Password: tulipmaple"),
        ("Wifi password" + " on" * 8 + " tulip maple", "Password: ⟦tulipmaple⟧"),
        ("a-b-c-d-e-f-g-h-i", "Password: abcdefgh"),
        ("a-b-c-d-e-f-g-h-i", "Password: ⟦abcdefghi⟧"),
        ("q" * 39 + "-b-c", "Password: " + "q" * 39 + "b"),
        ("q" * 39 + "-b-c", "Password: ⟦" + "q" * 39 + "bc⟧"),
    ],
)
def test_a_value_that_stands_out_must_be_in_the_house(house, text):
    assert marked(text, "unknown_code", house) == text
