"""Headings and sections, by rules/parse_house.md. In a case, ` ⇒ ` leads to what is expected."""

import pytest

from stayguard import build_prompt, parse_house
from tests.hosting.marks import STAY, each, unmarked


def headings(markdown):
    return [section.heading for section in parse_house(markdown).sections]


def heading_of(line):
    """`Start:` comes first, so that the line is not the title."""
    return [text for text in headings(f"Start:\n\n{line}\n\nsome text.") if text != "Start"]


@each("""
    # Pool ⇒ Pool ¦ #Pool ⇒ Pool ¦ ##Pool ⇒ Pool ¦ ###### Pool ⇒ Pool ¦ > > ## Pool ⇒ Pool
    ## 12 ⇒ 12 ¦ # 🏊 ⇒ 🏊 ¦ # 12 pools ⇒ 12 pools ¦ ##12 pools ⇒ 12 pools ¦ #A1 pool ⇒ A1 pool
    ## A ⇒ A ¦ ##   Straße ⇒ Straße ¦ <h2>Pool</h2> ⇒ Pool ¦ <H6> Pool </H6> ⇒ Pool
    <h2>12</h2> ⇒ 12 ¦ <h2>Pool</h3> ⇒ Pool</h3> ¦ ## Pool</h2> ⇒ Pool</h2> ¦ ## Pool # ⇒ Pool
    ## Pool## ⇒ Pool ¦ ## Pool# ⇒ Pool# ¦ ## Pool### ⇒ Pool### ¦ # Pool# ⇒ Pool#
    ## Pool 1## ⇒ Pool 1## ¦ ### BOX### ⇒ BOX
    POOL ⇒ POOL ¦ SPA ⇒ SPA ¦ 1. SPA ⇒ 1. SPA ¦ POOL? ⇒ POOL? ¦ POOL 12 ⇒ POOL 12 ¦ BOX ⇒ BOX
    A B C D E F G ⇒ A B C D E F G ¦ -POOL ⇒ POOL ¦ 12) Pool: ⇒ 12) Pool ¦ Pool etc.: ⇒ Pool etc.
    *Pool* ⇒ Pool ¦ ***Pool*** ⇒ Pool ¦ _Pool_ ⇒ Pool ¦ __Pool__ ⇒ Pool ¦ **Pool:** ⇒ Pool
    <b>Pool</b> ⇒ Pool ¦ <u>Pool</u> ⇒ Pool ¦ <strong>Pool</strong> ⇒ Pool ¦ 1. **Pool** ⇒ 1. Pool
    **Pool** (**a**) ⇒ Pool (a) ¦ == Pool == ⇒ Pool ¦ -- Pool -- ⇒ Pool ¦ ~~ Pool ~~ ⇒ Pool
    [Pool] ⇒ [Pool] ¦ 【Our big new blue pool】 ⇒ 【Our big new blue pool】 ¦ 🏊 Pool ⇒ 🏊 Pool
    🏊 Our big blue pool ⇒ 🏊 Our big blue pool ¦ Pool: ⇒ Pool ¦ 1.: Pool: ⇒ 1.: Pool
""")
def test_the_text_of_a_heading(case):
    line, text = case.split(" ⇒ ")
    assert heading_of(line) == [text]


@each("""
    ####### Pool ¦ ## ¦ <h7>Pool</h7> ¦ # 12 ¦ ##12 ¦ #12 pools ¦ See ## Pool
    Pool ¦ TV ¦ 1. TV ¦ A B C D E F G H ¦ - POOL ¦ * POOL ¦ + POOL ¦ • POOL ¦ |POOL ¦ POOL 123
    POOL B12 ¦ **12** ¦ 1. **12** ¦ POOL: OPEN ¦ POOL | SPA ¦ POOL = SPA ¦ 1. POOL: OPEN
    POOL. ¦ POOL! ¦ POOL, ¦ **Pool.** ¦ __Pool!__ ¦ ** Pool. ** ¦ **Pool** here ¦ Our **pool**
    == Pool ¦ [Pool](a) ¦ =Pool= ¦ 🏊 Our big new blue pool ¦ «Pool» ¦ ¿Pool ¦ ¡Pool ¦ → Pool
    (Pool) ¦ Pool⏎- ¦ Pool⏎--- a ¦ Pool⏎=- ¦ Pool.⏎--- ¦ Pool⏎⏎---
""")
def test_lines_that_are_no_heading(case):
    assert heading_of(case) == []


def test_a_styled_heading_has_up_to_80_characters():
    assert heading_of("A" * 80) == ["A" * 80]
    assert heading_of("A" * 81) == []


@each("""
    ```⏎## Pool⏎``` ¦ ~~~⏎## Pool⏎~~~ ¦ ```md⏎## Pool⏎```` ¦ ```⏎~~~⏎## Pool⏎```
    ```⏎⟦## Pool⟧ ¦ ``⏎⟦## Pool⟧⏎`` ¦ ````⏎⟦## Pool⟧⏎``` ¦ ```⏎⟦## Pool⟧⏎~~~
    ```⏎⟦## Pool⟧⏎```md ¦ ```a```⏎⟦## Pool⟧⏎``` ¦ ```⏎```⏎⟦## Pool⟧⏎```⏎## Spa⏎```
    ⟦## Pool⟧⏎```⏎## Spa⏎``` ¦ ```MD⏎```
""")
def test_a_closed_fence_hides_headings(case):
    assert headings(unmarked(case)) == ["Pool"] * case.count("⟦")


@each("""
    # Casa⏎hi⏎### A ⇒ A ¦ # Casa⏎hi⏎## A⏎# B ⇒ A,B ¦ # Casa⏎⏎# A⏎hi ⇒ A ¦ # A⏎hi⏎# B ⇒ A,B
    # A⏎hi⏎### C⏎# B ⇒ A,B ¦ ## A⏎# B ⇒ A,B ¦ # Codes⏎Gate: 4821⏎# A⏎## B ⇒ A,B
    Casa⏎=⏎A⏎--⏎hi ⇒ A ¦ A⏎--⏎B⏎== ⇒ A,B ¦ ## A⏎### B⏎## C ⇒ A,C ¦ # A⏎hi⏎# B⏎## C ⇒ A,B,C
    ### A⏎#### B⏎### C ⇒ A,C ¦ #### A⏎### B⏎#### C ⇒ A,B ¦ ###### A⏎POOL ⇒ A ¦ ### A⏎## B ⇒ A,B
    POOL⏎**Spa**⏎Sauna: ⇒ POOL ¦ Sauna:⏎**Spa**⏎POOL ⇒ Sauna,Spa,POOL ¦ **Spa**⏎Sauna: ⇒ Spa
    POOL⏎[Spa]⏎🏊 Sauna ⇒ POOL,[Spa],🏊 Sauna ¦ POOL⏎Sauna:⏎## A ⇒ A ¦ POOL⏎### A ⇒ POOL,A
    ###### A⏎## B ⇒ A,B ¦ **Spa**⏎*Sauna*: ⇒ Spa,Sauna ¦ **Pool**⏎-- ⇒ **Pool**
""")
def test_which_headings_start_sections(case):
    markdown, expected = case.split(" ⇒ ")
    assert headings(markdown) == expected.split(",")


@pytest.mark.parametrize(
    ("markdown", "body"),
    [
        ("Pool\n--\na\nb", "a\nb"),
        ("POOL\na", "a"),
        ("\ufeff## Pool\r\n \r\n  a\r\rb  \n\n", "  a\n\nb"),
        ("## Pool\n\n", ""),
        ("## Pool\na\n### Codes\nGate: 4821\n### Spa\nb", "a\n### Spa\nb"),
    ],
)
def test_the_body_of_a_section(markdown, body):
    assert [section.body for section in parse_house(markdown).sections] == [body]


def check_codes(case):
    expected = case.partition("⟦")[2].partition("⟧")[0] if "⟦" in case else None
    assert parse_house(unmarked(case)).codes == expected


@each("""
    ## Codes⏎⟦ask us⟧ ¦ ## Key box⏎⟦ask us⟧ ¦ ## Finding codes near doors⏎⟦ask us⟧
    ## Finding codes⏎ask us ¦ ## Finding codes⏎⟦4821⟧ ¦ ## Finding key boxes⏎ask us
    ## Alarm⏎ask us ¦ ## Alarm⏎⟦4821⟧ ¦ CODES⏎⟦ask us⟧ ¦ **Codes**⏎⟦ask us⟧ ¦ Codes:⏎ask us
    Codes:⏎⟦4821⟧ ¦ Codes⏎⟦4821⟧ ¦ Codes.⏎4821 ¦ Finding codes⏎4821 ¦ KEY BOX⏎ask us
    KEY BOX⏎⟦4821⟧ ¦ FINDING CODES⏎ask us ¦ ###### Key box⏎⟦ask us⟧ ¦ ## Pool⏎4821
    ## Wifi⏎### Code⏎4821 ¦ ## Wifi⏎## Code⏎⟦4821⟧ ¦ ## Pool⏎### Code⏎⟦4821⟧
    ## Wifi⏎### Door code⏎⟦4821⟧ ¦ ## Wifi⏎### Speed⏎### Code⏎4821
    wifi: sole⏎a⏎b⏎CODE⏎4821 ¦ wifi: sole⏎a⏎b⏎c⏎CODE⏎⟦4821⟧ ¦ wifi: sole⏎THE CODE⏎⟦4821⟧
    wifi: sole⏎###### Code⏎⟦4821⟧ ¦ a⏎b⏎c⏎d⏎wifi: sole⏎Code:⏎4821
""")
def test_which_headings_open_a_codes_section(case):
    check_codes(case)


@pytest.mark.parametrize(("blocks", "opens"), [(8, True), (9, False)])
def test_an_unclear_heading_needs_a_code_within_eight_more_blocks(blocks, opens):
    house = parse_house("## Alarm\n" + "### Pool\n" * blocks + "4821")
    assert (house.codes is not None) == opens


@each("""
    ## Codes⏎⟦4821⏎### Pool⏎hi⟧⏎## Spa ¦ ## Codes⏎⟦4821⟧⏎## Gate⏎hi ¦ ### Codes⏎⟦4821⟧⏎## Gate
    # Codes⏎⟦4821⏎## Pool⏎hi⟧⏎# Spa ¦ # Codes⏎⟦4821⟧⏎## Pool⏎hi ¦ # Codes⏎⟦4821⏎### Pool⟧
    # Codes⏎⟦4821⏎## Gate⏎hi⟧⏎## Pool ¦ # Codes⏎⟦4821⟧⏎## Wifi gate⏎7733
    CODES⏎⟦4821⏎GATE⏎hi⟧⏎POOL⏎hi ¦ CODES⏎⟦4821⏎**Pool**⏎hi⟧ ¦ **Codes**⏎⟦4821⏎GATE⏎hi⟧
    CODES⏎⟦4821⟧⏎Gate⏎--⏎hi ¦ Codes⏎--⏎⟦4821⏎⏎Gate⏎--⏎hi⟧ ¦ CODES⏎⟦4821⟧⏎### Gate⏎hi
    CODES⏎⟦4821⟧⏎FINDING GATES⏎hi ¦ CODES⏎⟦4821⟧⏎THE POOL⏎hi
""")
def test_which_headings_stay_inside_a_codes_section(case):
    check_codes(case)


@each("""
    ⟦## Loft⏎7733⟧ ¦ ⟦## Loft⏎12345678⟧ ¦ ## Loft⏎912345678 ¦ ## Loft⏎773 ¦ ⟦## Finding gates⏎773⟧
    ⟦## Loft⏎so it goes 7733⟧ ¦ ## Loft⏎and so it goes 7733 ¦ ## Loft⏎7733 foo ¦ ⟦## Loft⏎7733.⟧
    ⟦## Loft⏎**7733**⟧ ¦ ⟦## Loft⏎`7733`⟧ ¦ ⟦## Loft⏎_7733_⟧ ¦ ⟦## Loft⏎| 7733 |⟧ ¦ ## Loft⏎7733!
    ## Loft⏎tel 7733 ¦ ## Taxi⏎7733 ¦ ## Address⏎7733 ¦ ## Loft⏎word 7733 ¦ ## Loft⏎tv 7733
    ## So it goes taxi⏎7733 ¦ ⟦## And so it goes taxi⏎7733⟧
    ⟦## Loft⏎and so the door code is 7733 now⟧
""")
def test_a_section_under_a_top_codes_heading_joins_it_if_it_lists_a_code(case):
    codes = parse_house(f"# Codes\n4821\n{unmarked(case)}").codes
    assert codes == (f"4821\n{unmarked(case)}" if "⟦" in case else "4821")


@each("""
    Codes⏎⟦4821⟧⏎⏎be well. ¦ Codes:⏎⟦4821⏎⏎be well.⟧ ¦ # Casa⏎Codes:⏎⟦4821⏎⏎be well.⟧
    ## Pool⏎Codes:⏎⟦4821⟧⏎⏎be well. ¦ ## Pool⏎**Codes**⏎⟦4821⏎⏎be well.⟧ ¦ Codes⏎⟦4821⏎be well.⟧
    Codes⏎⟦4821⏎⏎7733⟧⏎⏎be well.⏎⏎5813 ¦ Codes⏎⏎⟦see below.⏎4821⟧⏎⏎be well.
    Codes⏎⏎⟦see below.⏎⏎4821⟧ ¦ Codes⏎see below.⏎⏎be well.⏎⏎4821 ¦ Codes⏎⟦4821⏎---⏎be well.⟧
    Codes⏎⟦4821⏎⏎---⟧ ¦ Codes⏎⟦4821⟧⏎⏎7733 foo ¦ Codes⏎⟦4821⏎⏎Gate:⏎7733⟧
""")
def test_a_plain_heading_keeps_only_the_paragraphs_that_give_codes(case):
    check_codes(case)


@each("""
    DOOR CODE⏎⟦SUNFLOWER⟧ ¦ DOOR CODE⏎⏎⟦SUNFLOWER⟧ ¦ **Door code**⏎⟦**sunflower**⟧
    DOOR CODE⏎⟦SUNFLOWER⟧⏎POOL ¦ DOOR CODE⏎⟦⟧## SUNFLOWER ¦ DOOR CODE⏎⟦⟧SUNFLOWER:
    CODES⏎⟦Gate:⏎SUNFLOWER⟧ ¦ CODES⏎⟦the gate⏎SUNFLOWER⟧ ¦ CODES⏎⟦- our lovely gate:⏎SUNFLOWER⟧
    CODES⏎⟦our lovely gate⟧⏎SUNFLOWER ¦ CODES⏎⟦Loft:⟧⏎SUNFLOWER
    CODES⏎⟦**Our lovely gate**⏎SUNFLOWER⟧
""")
def test_a_value_after_its_label_is_no_heading(case):
    check_codes(case)


@pytest.mark.parametrize(
    ("markdown", "part"),
    [
        ("## Gate\n4821", "## Gate\n4821"),
        ("## Gate\n\n4821", "## Gate\n4821"),
        ("## Gate\n\n\n4821", "4821"),
        ("## Pool\nThe gate code is 4821", "## Pool\nThe gate code is 4821"),
        ("## Pool\nhi.\nGate: 4821", "hi.\nGate: 4821"),
        ("## Pool\nhi.\nGate code: 4821", "Gate code: 4821"),
        ("Gate: 4821\nhi.", "Gate: 4821"),
        ("Gate: 4821\n## Codes\n7733", "## Codes\n7733\n\nGate: 4821"),
        ("## Codes\n7733\n## Gate\n5813", "## Codes\n7733\n\n## Gate\n5813"),
        ("## Codes\n7733\n## Pool\n5813", "## Codes\n7733"),
        ("## Codes\n7733\n## Key box\n5813", "## Codes\n7733\n\n## Key box\n5813"),
        (
            "# Codes\n7733\n## Pool\nhi.\n## Loft\n5813",
            "# Codes\n7733\n\n## Loft\n5813",
        ),
    ],
)
def test_open_codes_reach_the_prompt_with_the_line_that_labels_them(markdown, part):
    user = build_prompt(markdown, STAY, [], "2027-03-01").user
    assert user.partition("<door_codes>\n")[2].partition("\n</door_codes>")[0] == part
