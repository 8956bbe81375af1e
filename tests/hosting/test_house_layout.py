"""Headings and the reach of a codes section: both sides of each line of rules/parse_house.md."""

import pytest

from stayguard import parse_house


def headings(markdown):
    return [section.heading for section in parse_house(markdown).sections]


@pytest.mark.parametrize(
    ("line", "heading"),
    [
        ("###### Oven", "Oven"),
        ("####### Oven", None),
        ("> ## Oven", "Oven"),
        ("##Oven", "Oven"),
        ("## O", "O"),
        ("##", None),
        ("## 12", "12"),
        ("##12", None),
        ("## ★", "★"),
        ("##★", "★"),
        ("<h2>Oven</h2>", "Oven"),
        ("<H3> Oven </H3>", "Oven"),
        ("<h2>12</h2>", "12"),
        ("## Oven #", "Oven"),
        ("## Oven##", "Oven"),
        ("## Oven#", "Oven#"),
        ("## Oven###", "Oven###"),
        ("## Oven 2##", "Oven 2##"),
        ("Oven\n--", "Oven"),
        ("Oven\n --- ", "Oven"),
        ("Oven\n-", None),
        ("Oven\n--=", None),
        ("Oven.\n---", None),
        ("**Oven**\n---", "**Oven**"),
        ("\tOven \n---", "Oven"),
        ("OVEN", "OVEN"),
        ("BOX", "BOX"),
        ("TV", None),
        ("1. TV", None),
        ("1. OVEN", "1. OVEN"),
        ("OVEN 12", "OVEN 12"),
        ("OVEN 123", None),
        ("12 B4", None),
        ("12) 34:", None),
        ("A B C D E F G", "A B C D E F G"),
        ("A B C D E F G H", None),
        ("X" * 80, "X" * 80),
        ("X" * 81, None),
        *((f"{bullet} OVEN", None) for bullet in "-*+•|"),
        *((f"OVEN{sign} HOT", None) for sign in ":|="),
        ("1. OVEN: HOT", None),
        ("1. =OVEN", "1. =OVEN"),
        *((f"OVEN{sign}", None) for sign in ".!,"),
        ("OVEN?", "OVEN?"),
        ("**Oven.**", None),
        ("__Oven!__", None),
        *(
            (f"{sign}Oven{sign}", "Oven")
            for sign in ["*", "**", "***", "_", "__", "==", "--", "~~"]
        ),
        ("*Oven* :", "Oven"),
        ("1. *Oven*", "1. Oven"),
        *((f"<{tag}>Oven</{tag}>", "Oven") for tag in ["b", "u", "strong"]),
        ("**Oven** ★", "Oven ★"),
        ("**Oven** hot", None),
        ("Hot **oven**", None),
        ("[Oven]", "[Oven]"),
        ("【Oven a b c d】", "【Oven a b c d】"),
        ("[Oven](map)", None),
        ("== Oven", None),
        ("★ Oven a b c", "★ Oven a b c"),
        ("★ Oven a b c d", None),
        *((f"{sign} Oven", None) for sign in "«¿¡→("),
        ("Oven:", "Oven"),
        ("Oven etc.:", "Oven etc."),
        ("Oven", None),
        ("Door code", "Door code"),
        ("Door code?", None),
        ("Door code works", None),
        ("```\n## Oven\n```", None),
        ("~~~text\n## Oven\n ~~~~", None),
        ("```\n## Oven", "Oven"),
        ("````\n## Oven\n```", "Oven"),
        ("```\n## Oven\n~~~", "Oven"),
        ("```\n## Oven\n```text", "Oven"),
        ("```a```\n## Oven\n```", "Oven"),
        ("```\n```\n## Oven\n```", "Oven"),
        ("```\n```\n## Oven\n```\n## Hob\n```", "Oven"),
    ],
)
def test_a_line_is_a_heading_by_its_marks_or_its_style(line, heading):
    assert headings(f"Hello.\n{line}\nPlease look.") == ([heading] if heading else [])


@pytest.mark.parametrize(
    ("markdown", "found"),
    [
        ("# Casa\nHello.", ""),
        ("# Casa\nHello.\n# Oven", "Casa,Oven"),
        ("# Casa\nHello.\n## Hob\n# Oven", "Hob,Oven"),
        ("# Casa\n---\n# Oven", "Oven"),
        ("# Casa\nHello.\n### Hob\n# Oven", "Casa,Oven"),
        ("Casa\n=\nHello.\n## Oven", "Oven"),
        ("## Hob\n# Oven", "Hob,Oven"),
        ("## Codes\n4821\n# Oven", "Oven"),
        ("## Hob\n# 12", "Hob"),
        ("## Hob\n#1 oven", "Hob"),
        ("## Hob\n# 1 oven", "Hob,1 oven"),
        ("## Hob\n#Oven", "Hob,Oven"),
        ("## Hob\n# Oven#", "Hob,Oven#"),
        ("## Hob\n### Oven", "Hob"),
        ("### Hob\n### Oven\n#### Grill", "Hob,Oven"),
        ("HOB\n**Oven**\nGRILL", "HOB,GRILL"),
        ("**Hob**\nOven:\n**Grill**", "Hob,Grill"),
        ("Hob:\n**Oven**\n== Grill ==\n★ Sink", "Hob,Oven,Grill,★ Sink"),
        ("HOB\n## Oven", "Oven"),
        ("HOB\n### Oven", "HOB,Oven"),
        ("###### Hob\n## Oven", "Hob,Oven"),
        ("GATE\nTULIP", "GATE"),
        ("GATE\n\nTULIP", "GATE"),
        ("HOB\nTULIP", "HOB,TULIP"),
        ("GATE\nLook.\nTULIP", "GATE,TULIP"),
        ("GATE\nGARDEN", "GATE,GARDEN"),
        ("GATE\nTULIP:", "GATE,TULIP"),
        ("GATE\nPLEASE NOTE", "GATE,PLEASE NOTE"),
        ("GATE OF OAK\nTULIP", "GATE OF OAK"),
        ("- Gate\nTULIP", ""),
        ("- Gate of oak:\nTULIP", ""),
        ("- Gate of oak\nTULIP", "TULIP"),
        ("## Gate\n## TULIP", "Gate,TULIP"),
        ("## Gate\n#TULIP", "Gate"),
    ],
)
def test_which_headings_start_a_section(markdown, found):
    assert ",".join(headings(markdown)) == found


@pytest.mark.parametrize(
    ("heading", "if_empty", "with_a_code"),
    [
        ("## Codes", True, True),
        ("## Lockbox", True, True),
        ("## Maple lockbox", False, True),
        ("## Maple codes", False, True),
        ("## Maple gate codes", True, True),
        ("## My xk codes", True, True),
        ("## Elm codes", False, True),
        *((f"## {word} codes", True, True) for word in ["Garden", "Flat", "Entry", "Useful"]),
        ("## Codes are", True, True),
        ("## Secrets", False, True),
        ("## Maple gate password", False, True),
        ("## Maple access password", False, True),
        ("## Wifi name and gate code", True, True),
        ("## Key code and tv", True, True),
        ("## Gate", False, False),
        ("## Gate password", False, True),
        ("## Access password", False, True),
        ("## Maple password", False, False),
        ("## Access", False, False),
        ("## Alarm", False, True),
        ("## Maple alarm", False, False),
        ("## Alarm and gate", False, False),
        ("## And alarm", False, True),
        ("## Tv alarm", False, False),
        ("## Tv code", False, False),
        *((f"## Wifi {sign} codes", True, True) for sign in ["and", *"&+,/|"]),
        ("## Wifi codes", False, False),
        ("## Wifi name and code", False, False),
        ("## Name and code", False, True),
        ("## Wifi key code", False, False),
        ("## Wifi gate code", True, True),
        ("## Wifi\n### Code", False, False),
        ("## Wifi\n### Key code", False, False),
        ("## Wifi\n### Gate code", True, True),
        ("## Wifi\n### Lockbox", True, True),
        ("## Wifi\n## Code", True, True),
        ("## Wifi\n### Oven\n### Code", False, False),
        ("###### Lockbox", True, True),
        ("CODES", True, True),
        ("**Codes**", True, True),
        ("LOCKBOX", False, True),
        ("MAPLE CODES", False, True),
        ("Codes:", False, True),
        ("Wifi: casa\nLook.\nLook.\nCODE", False, False),
        ("Wifi: casa\nLook.\nLook.\nLook.\nCODE", True, True),
        ("Wifi: casa\nACCESS CODE", True, True),
        ("Wifi: casa\n###### Code", True, True),
    ],
)
def test_a_heading_opens_a_codes_section_by_itself_or_with_a_code(heading, if_empty, with_a_code):
    assert (parse_house(f"{heading}\nPlease ask.").codes is not None) == if_empty
    assert (parse_house(f"{heading}\nMaple 4821").codes is not None) == with_a_code


@pytest.mark.parametrize(("blocks", "found"), [(8, True), (9, False)])
def test_an_unclear_heading_looks_eight_blocks_ahead_for_a_code(blocks, found):
    house = parse_house("## Maple codes\n" + "### Oven\n" * blocks + "Maple 4821")
    assert (house.codes is not None) == found


@pytest.mark.parametrize(
    ("markdown", "inside"),
    [
        ("## Codes\n4821\n### Oven\n", True),
        ("## Codes\n4821\n## Gate\n", False),
        ("## Codes\n4821\nOVEN\n", True),
        ("# Codes\n4821\n### Oven\n", True),
        ("# Codes\n4821\n## Oven\n", False),
        ("# Codes\n4821\n## Oven\nLater.\n# Hob\nLook.\n", True),
        ("# Codes\n4821\n## Gate\n", True),
        ("# Codes\n4821\n## Oven\n## Gate\n", True),
        ("# Codes\n4821\n# Hob\n## Gate\n", False),
        ("# Hob\n## Codes\n4821\n## Gate\n", False),
        ("# Codes\n4821\n## Oven\n### Gate\n", False),
        ("CODES\n4821\nGATE\n", True),
        ("CODES\n4821\nOAK GATE\n", False),
        ("CODES\n4821\nTV BOX\n", False),
        ("CODES\n4821\nGARDEN\n", False),
        ("CODES\n4821\n### Gate\n", False),
        ("**Codes**\n4821\nGATE\n", True),
        ("CODES\n4821\nGate\n---\n", False),
        ("Codes\n---\n4821\n\nGate\n---\n", True),
        ("CODES\n4821\nOVEN\nMaple 7733\n", True),
        ("CODES\n4821\nOVEN\nMaple 773\n", False),
        ("CODES\n4821\nOAK GATE\nMaple 773\n", True),
        ("CODES\n4821\nOVEN\nMaple 77335511\n", True),
        ("CODES\n4821\nOVEN\nMaple 773355119\n", False),
        ("CODES\n4821\nOVEN\nelm elm elm 7733\n", True),
        ("CODES\n4821\nOVEN\nelm elm elm elm 7733\n", False),
        ("CODES\n4821\nOVEN\nelm elm elm gate code 773355119\n", True),
        ("CODES\n4821\nOVEN\nMaple 7733 works\n", False),
        *((f"CODES\n4821\nOVEN\nMaple 7733{sign}\n", True) for sign in [" #", "*", "_", "`", "."]),
        ("CODES\n4821\nOVEN\nMaple 7733!\n", False),
        *(
            (f"CODES\n4821\nOVEN\n{word} elm 7733\n", False)
            for word in ["Tv", "Password", "Phone", "Avenue"]
        ),
        ("CODES\n4821\nOAK ELM ASH PHONE\nMaple 7733\n", False),
        ("CODES\n4821\nOAK ELM ASH FIR PHONE\nMaple 7733\n", True),
        ("Codes:\n4821\n\n", True),
        ("Codes\n4821\n", True),
        ("Codes\n4821\n\n", False),
        ("Codes\n\n4821\n", True),
        ("Codes\n\n4821\n\n", False),
        ("Codes\n4821\n\nMaple 7733\n", True),
        ("Codes\n4821\n\nMaple 773\n", False),
        ("Codes\n4821\n\nLook.\n\nMaple 7733\n", False),
        ("Codes\n4821\n---\n", True),
        ("## Notes\nCodes:\n4821\n\n", False),
        ("# Notes\nCodes:\n4821\n\n", True),
        ("## Notes\nCODES\n4821\n\n", True),
    ],
)
def test_how_far_a_codes_section_reaches(markdown, inside):
    text = markdown if "Later." in markdown else f"{markdown}Later."
    assert ("Later." in parse_house(text).codes) == inside


@pytest.mark.parametrize(
    ("markdown", "codes"),
    [
        ("# Codes\n4821\n## Gate\n7733", "4821\n## Gate\n7733"),
        ("# Codes\n4821\n## Oven\n## Gate\n7733", "# Codes\n4821\n\n## Gate\n7733"),
        ("## Codes\n4821\n## Lockbox\n7733", "## Codes\n4821\n\n## Lockbox\n7733"),
        ("CODES\n4821\nLOCKBOX\n7733", "CODES\n4821\n\nLOCKBOX\n7733"),
        ("## Codes\n4821\n### Lockbox\n7733", "4821\n### Lockbox\n7733"),
        ("Codes\n---\n\n  4821 \n\n", "  4821"),
        ("\ufeff## Codes\r4821\r\n7733", "4821\n7733"),
    ],
)
def test_codes_sections_are_one_only_if_the_second_resumes_the_first(markdown, codes):
    assert parse_house(markdown).codes == codes
