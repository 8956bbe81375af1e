"""Where a known code is seen, and where its digits are a coincidence: see rules/scanning.md."""

import pytest

from stayguard import build_prompt, check_reply, parse_house

STAY = {
    "check_in": "2027-03-01",
    "check_out": "2027-03-04",
    "status": "confirmed",
    "registration": "done",
}
EARLY, OPEN = "2027-02-20", "2027-03-01"


def marked(text, house="", codes=(), messages=()):
    """Give the text with each blocked code in braces."""
    verdict = check_reply(text, house, {**STAY, "codes": list(codes)}, EARLY, messages=messages)
    for block in reversed([each for each in verdict.blocks if each.code == "access_code"]):
        text = f"{text[: block.start]}{{{text[block.start : block.end]}}}{text[block.end :]}"
    return text


def bare(text):
    return text.replace("{", "").replace("}", "")


def thread(*lines):
    return [
        {"id": str(at), "sender": sender, "text": text, "sent_at": f"2027-02-19T10:0{at}:00Z"}
        for at, (sender, text) in enumerate(line.split("> ", 1) for line in lines)
    ]


@pytest.mark.parametrize(
    ("code", "text"),
    [
        ("4821", "{four eight two one}"),
        ("4821", "{forty-eight twenty-one}"),
        ("4821", "{four thousand eight hundred and twenty one}"),
        ("4821", "{forty-eight hundred twenty-one}"),
        ("4821", "{quattromilaottocentoventuno}"),
        ("4821", "and {four eight two one} and"),
        ("4821", "four eight two"),
        ("4821", "four eight two a"),
        ("1100", "{thousand hundred}"),
        ("1021", "{thousand and twenty one}"),
        ("121", "{hundred twenty one}"),
        ("101", "{hundred and one}"),
        ("2000", "{two thousand}"),
        ("2001", "{two thousand and one}"),
        ("1000", "grazie mille"),
        ("200", "duecento"),
        ("300", "trecento"),
        ("600", "seicento"),
        ("700", "{settecento}"),
        ("800", "{ottocento}"),
        ("100", "{one hundred} zero"),
        ("120", "{hundred twenty} zero"),
        ("129", "{hundred twenty nine}"),
        ("130", "hundred twenty ten"),
        ("113", "{hundred ten three}"),
        ("116", "hundred eleven five"),
        ("107", "hundred three four"),
        ("105", "{one zero five}"),
        ("157", "one zero zero, fifty seven"),
        ("157", "one zero five seven"),
        ("170", "{cent soixante-dix}"),
        ("179", "{cent soixante-dix-neuf}"),
        ("171", "{cent soixante et onze}"),
        ("180", "{cent quatre-vingts}"),
        ("180", "cent soixante vingt"),
        ("192", "{cent quatre-vingt-douze}"),
        ("199", "{cent quatre-vingt-dix-neuf}"),
        ("162", "cent cinquante douze"),
        ("179", "{hundred sixty nineteen}"),
        ("4021", "{four oh two one}"),
        ("0421", "{oh four two one}"),
        ("4421", "{double four two one}"),
        ("4421", "{double 4 21}"),
        ("2100", "{21 double oh}"),
        ("2144", "{21 double four}"),
        ("2144", "21 double"),
        ("4821", "{48 then then then then then then 21}"),
        ("4821", "48 then then then then then then then 21"),
        ("4821", "{4 then then then then 8 then then then then 21}"),
        ("4821", "then {4821} then"),
        ("4821", "48 maple 21"),
        ("tulip", "{t then u then l then i then p}"),
        ("tulip", "tu then lip"),
        ("tulip", "{tu lip}"),
        ("4821", "{48 ★ 21}"),
        ("4821", "{❹❽❷❶}"),
        ("ключ", "{ключ}"),
        ("ключ", "клюв"),
        ("#*#", "Press {#*#}"),
        ("#*#", "Press {# * #} now"),
        *(("#*#", f"Press {{#*#}}{sign} Then wait") for sign in ".,;\n"),
        ("#*#", "Press{: #*#}"),
        ("#*#", "Press #*"),
        ("# * #", "Press {#*#}"),
        ("a" * 32 + "b", "{" + "a" * 32 + "c}"),
        ("a" * 32 + "b", "a" * 31 + "c"),
        ("a" * 32 + "b", "{" + "a" * 31 + " a} b"),
    ],
)
def test_a_code_is_seen_however_it_is_read_out(code, text):
    assert marked(bare(text), codes=[code]) == text


@pytest.mark.parametrize(
    ("code", "text"),
    [
        ("4821", "Call +39 4821 55"),
        ("4821", "Call 55 4821 557"),
        ("4821", "Call 55 {4821} 55"),
        ("4821", "Try 55 {4821} 557"),
        ("4821", "Try 05 4821 557"),
        ("4821", "Try (55) 4821 557"),
        ("4821", "Call maple maple maple maple maple 55 4821 557"),
        ("4821", "Call maple maple maple maple maple maple 55 {4821} 557"),
        ("4821", "Call 4821 55 557"),
        ("4821", "Call 55 557 4821"),
        ("4821", "Call 55 557 55 557 5 4821"),
        ("4821", "Call 55 557 55 557 55 {4821}"),
        ("4821", "Call 55 557 55 - {4821}"),
        ("4821", "Call 55 557 55 / {4821}"),
        ("4821", "Call 55 5575 / 4821"),
        ("4821", "Code: 05 {4821} 557"),
        ("4821", "Code is 05 {4821} 557"),
        ("4821", "Code of the 05 4821 557"),
        ("4821", "Call +39 {4821}"),
        ("4821", "Call +39 4821 5"),
        ("055482155", "Call {055 482 155}"),
        ("391234567", "Call +{39 1234567}"),
        ("482", "About 1,482 people"),
        ("482", "About 482.000 people"),
        ("1482", "About {1,482} people"),
        ("4821", "At 41.4821 north"),
        ("4821", "Step 1.{4821}"),
        ("2027", "On 01.03.2027"),
        ("2027", "On 2027-03-01"),
        ("2027", "On 1/3/2027"),
        ("2027", "From 03/2027"),
        ("1998", "On 01.03.1998"),
        ("2027", "On 1 March 2027"),
        ("2027", "In {2027}"),
        ("01032027", "Try {01.03.2027}"),
        ("1015", "Walk 10-15 minutes"),
        ("1015", "Walk 10 - 15 minutes"),
        ("1015", "Walk {10 15} minutes"),
        ("1015", "Walk {10-15}, minutes"),
        ("1015", "Walk {10-15} maple minutes"),
        ("1015", "Walk {1015} minutes"),
        ("1015", "Walk {1-0-1-5} minutes"),
        ("1510", "Walk {15-10} minutes"),
        ("1515", "Walk {15-15} minutes"),
        ("510", "Walk 5-10 minutes"),
        ("510", "Walk 5 and 10 minutes"),
        ("105", "Walk {10-5} minutes"),
        ("10ab", "Walk {10-ab} minutes"),
        ("0104", "Stay 01-04 March"),
        ("1015", "Try {10-15} digit"),
        ("1015", "Try {10-15} second"),
        ("1015", "Try {10-15} steps"),
        *(("1015", f"{word} elm elm elm {{10-15}} minutes") for word in ["Pin", "Keypad", "Dial"]),
        ("1015", "Pin elm elm elm elm 10-15 minutes"),
        ("1030", "Come at 10:30"),
        ("1030", "Come 10:30 am"),
        ("1030", "Come at 10.30"),
        ("1030", "Try {10:30}"),
        ("1030", "Come at {10 30}"),
        ("1030", "Open 10:30-11:30"),
        ("1030", "Open 10:30 - 11:30"),
        ("1130", "Open 10:30-11:30"),
        ("1030", "Try {10:30}-11"),
        ("1030", "Enter at 10:30"),
        ("1030", "The gate opens at {10:30}"),
        ("1030", "Enter the code at {10:30}"),
        ("1030", "Enter the new code at 10:30"),
        ("1030", "The code works at 10:30"),
    ],
)
def test_digits_inside_a_phone_number_a_date_a_range_or_a_time_are_let_go(code, text):
    assert marked(bare(text), codes=[code]) == text


@pytest.mark.parametrize(
    "text",
    [
        "Try {48&#45;21} now",
        "Try {48&#x2D;21} now",
        "Try {48&nbsp;21} now",
        "Try {48%2021} now",
        "Try {%34%3821} now",
        "&nosuch; {&#52;821} &amp; more",
        "Try {48<b>21}</b> now",
    ],
)
def test_a_code_is_seen_through_escapes_and_tags(text):
    assert marked(bare(text), codes=["4821"]) == text


@pytest.mark.parametrize(
    ("house", "text"),
    [
        ("## Codes\nGate: #*#", "Press {#*#}"),
        ("## Codes\nLook.\nPin: # * #", "Press {#*#}"),
        ("## Codes\nGate: ↑↑↓←", "Press {↑ ↑ ↓ ←}"),
        ("## Codes\nGate: #*", "Press #*"),
        ("## Codes\nGate: → → →", "Press →→→"),
        ("## Codes\nGate: →*→", "Press →*→"),
        ("## Codes\nMaple: #*#", "Press #*#"),
        ("## Codes\nGate elm elm elm: #*#", "Press {#*#}"),
        ("## Codes\nGate elm elm elm elm: #*#", "Press #*#"),
        ("Lockbox: #*#", "Press {#*#}"),
        ("Gate: #*#", "Press #*#"),
        ("## Oven\nCode: #*#", "Press {#*#}"),
        ("## Wifi\nCode: #*#", "Press #*#"),
    ],
)
def test_three_signs_after_a_label_are_a_code(house, text):
    assert marked(bare(text), house) == text


@pytest.mark.parametrize(
    ("line", "warned"),
    [
        ("Breakfast 10:30", False),
        ("Breakfast 10.30", True),
        ("Voucher code 10:30", True),
        ("Voucher code elm elm elm 10:30", True),
        ("Voucher code elm elm elm elm 10:30", False),
    ],
)
def test_in_the_house_a_time_needs_no_cue_unless_a_word_for_a_code_is_near(line, warned):
    house = parse_house(f"## Codes\nGate: 1030\n## Notes\n{line}")
    assert [(each.code, each.line) for each in house.warnings] == [("code_elsewhere", 4)] * warned


@pytest.mark.parametrize(
    ("lines", "text"),
    [
        (["guest> What is the code?", "host> 4821"], "{4821}"),
        (["guest> And the lockbox?", "host> 4821"], "{4821}"),
        (["guest> And the gate?", "host> 4821"], "4821"),
        (["guest> What is the wifi code?", "host> 4821"], "4821"),
        (["guest> The wifi works. The gate code?", "host> 4821"], "{4821}"),
        (["guest> What is the code?", "host> Wait.", "host> 4821"], "4821"),
        (["host> Here is the code.", "host> 4821"], "4821"),
        (["guest> What is the code?", "guest> 4821"], "4821"),
        (["guest> What is the code?", "host> Hello.\nTry 4821"], "{4821}"),
        (["guest> What is the code?", "host> Tulip"], "tulip"),
        (["guest> What is the code?", "host> TULIP"], "{tulip}"),
        (["guest> What is the code?", "host> Tulip7"], "{tulip7}"),
        (["guest> What is the code?", 'host> "tulip"'], "{tulip}"),
        (["guest> What is the code?", "host> The code is tulip"], "{tulip}"),
        (["host> Hello.\r\nGate code: tulip"], "{tulip}"),
        (["guest> Gate code: 4821"], "4821"),
    ],
)
def test_a_host_gives_a_code_by_a_label_or_as_an_answer(lines, text):
    assert marked(bare(text), messages=thread(*lines)) == text


@pytest.mark.parametrize(
    ("text", "secret"),
    [
        ("The gate code is tulip", False),
        ("The gate code is TULIP", True),
        ("Hello\nThe gate code is TULIP", True),
        *((f"The gate code is {a}tulip{b}", True) for a, b in ['""', "''", "``", "**", "«»"]),
        *((f"The gate code is {a}tulip{b}", True) for a, b in ["“”", "„“", "‘’"]),
    ],
)
def test_a_guests_word_is_masked_only_if_it_is_marked(text, secret):
    user = build_prompt("", STAY, thread(f"guest> {text}"), EARLY).user
    assert ("tulip" not in user.lower()) == secret


def as_the_model_sees(text, house="", today=EARLY):
    user = build_prompt(house, STAY, thread(f"guest> {text}"), today).user
    return user.partition('sent="2027-02-19">\n')[2].partition("\n</guest_message>")[0]


@pytest.mark.parametrize(
    ("points", "seen"),
    [
        ([0x3C, 0xFF1C, 0xFE64, 0x2039, 0x2329, 0x3008, 0x27E8, 0x2C2, 0x1438], "&lt;"),
        ([0x276E, 0x276C, 0x2770, 0x29FC, 0x226E, 0x227A, 0x22D6, 0x2F1], "&lt;"),
        ([0x0A, 0x0B, 0x0C, 0x0D, 0x85, 0x2028, 0x2029], "\n"),
        ([0, 8, 0x0E, 0x1F, 0x7F, 0x9F, 0x202A, 0x202E, 0x2066, 0x2069, 0xFEFF], ""),
        ([0xE0000, 0xE007F], ""),
        ([0xD800], "?"),
    ],
)
def test_characters_that_could_forge_or_hide_a_tag_are_respelled(points, seen):
    text = "".join(f"a{chr(point)}" for point in points)
    assert as_the_model_sees(text + "z") == f"a{seen}" * len(points) + "z"


def test_their_neighbours_are_kept_and_cr_lf_is_one_line_break():
    text = "X\t ~\xa0\u2027\u202f\u2065\u206a\ufefe\uff00\U000dffff\U000e0080"
    assert as_the_model_sees(f"{text}a\r\nz") == f"{text}a\nz"


@pytest.mark.parametrize(
    ("prices", "seen"),
    [
        ("11, 12, 13, 14", "Price: " + ", ".join(["[price withheld]"] * 4)),
        ("11, 12, 13, 14, 15", "[price withheld]"),
    ],
)
def test_a_line_that_still_bares_a_price_after_four_rounds_is_withheld_alone(prices, seen):
    assert as_the_model_sees(f"Hello!\nPrice: {prices}\nBye") == f"Hello!\n{seen}\nBye"


def test_only_in_the_hosts_own_text_is_a_time_with_no_cue_left_unmasked():
    house = "## Codes\nGate: 1030\n## Notes\nBreakfast 10:30"
    assert "Breakfast 10:30" in build_prompt(house, STAY, [], EARLY).system
    assert as_the_model_sees("Breakfast 10:30", house) == "Breakfast [code withheld]"


@pytest.mark.parametrize(
    ("text", "seen"),
    [
        ("It costs 482", "It costs 482"),
        ("It costs 483", "It costs [price withheld]"),
        ("It costs €482", "It costs [price withheld]"),
    ],
)
def test_an_open_code_is_no_bare_price(text, seen):
    assert as_the_model_sees(text, "## Codes\nGate: 482", OPEN) == seen


@pytest.mark.parametrize(
    ("house", "part"),
    [
        ("## Notes\nLook.\nGate code: 4821", "Gate code: 4821"),
        ("## Notes\nGate code: 4821", "## Notes\nGate code: 4821"),
        ("## Notes\n\nGate code: 4821", "## Notes\nGate code: 4821"),
        ("## Notes\n\n\nGate code: 4821", "Gate code: 4821"),
        ("## Notes\n- Gate:\n48 21", "- Gate:\n48 21"),
        ("## Notes\n- Gate:\n4 8 21", "4 8 21"),
        ("Gate code: 4821\n## Notes", "Gate code: 4821"),
        ("## Codes\n7733\n## Notes\nGate: 4821", "## Codes\n7733\n\n## Notes\nGate: 4821"),
    ],
)
def test_an_open_stray_code_comes_with_the_line_that_labels_it(house, part):
    assert f"<door_codes>\n{part}\n</door_codes>" in build_prompt(house, STAY, [], OPEN).user
