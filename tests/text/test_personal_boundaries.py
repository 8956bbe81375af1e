"""Each pattern of screen 5 in rules/name_screens.md, from either side."""

import pytest

from stayguard.text.personal import find_personal


def sides(*rows):
    """Each row is a text with personal data, and a like text with none of that kind."""
    return pytest.mark.parametrize(("private", "harmless"), rows)


def hold(kind, *texts):
    return [any(each.kind == kind for each in find_personal(text)) for text in texts]


@sides(
    ("a@b.cd", "a@b.c"),
    ("A@B_ж.CD", "@b.cd"),
    ("山@b.cd", "山 @b.cd"),
    *(
        (f"A {a}at{z} B {a}.{z} CD", f"A {a}to{z} B {a}.{z} CD")
        for a, z in ["[]", "()", "{}", "<>"]
    ),
    ("a(@)b(dot)cd", "a(@)b(dit)cd"),
    ("a@b dot CD", "a@b dotcd"),
    ("a@b。cd", "a@b、cd"),
    *((f"a {sign} b . cde", f"a {sign} b . cdef") for sign in "@★☆"),
    ("a @ b.cd e", "a @ b.cd E"),
    ("a @ b.cd", "a @ b.Cd"),
    ("a at b dot cde", "a at b dot cdeF"),
    ("a at b dot cd", "a at b.cd"),
    ("a@gmail", "a@gmailx"),
    ("a(at)gmail", "a at gmail"),
)
def test_an_e_mail_address(private, harmless):
    assert hold("email", private, harmless) == [True, False]


@sides(
    ("1357913", "135791"),
    ("135 7913", "13 57913"),
    ("3579 135", "13 57 913"),
    ("+13 57913", "+13 5791"),
    ("1990 2100", "1990 2020"),
    ("1499 1990", "1500 1990"),
    ("1990-135", "1990 135"),
    ("135-1990", "135 & 1990"),
    ("1990 & 1350", "1990 & 135"),
    ("101 104 105", "101 103 105"),
    ("101 101 102", "101 102 103"),
    ("3002 3001", "3001 3002"),
    ("10 11 12 13 14", "10 11 12 13"),
    ("1357 -/- 9135", "1357 -/-/ 9135"),
    *((f"1357 {dash} 9135", "1357 y 9135") for dash in "ーの一x"),
    ("1357 9135", "1357\n9135"),
    *((f"2027{dash}13{dash}31", f"2027{dash}12{dash}31") for dash in "./-"),
    *((f"32{dash}10{dash}2027", f"31{dash}29{dash}2027") for dash in "./-"),
    ("2027-12/31", "2027-01-09"),
    ("2027-12-31-5", "2027-12-31 5"),
    ("5.2027-12-31", "5 2027-12-31"),
    ("13:60 1357", "13:59 1357"),
    ("13:59:60 135", "13:59:59 135"),
    ("392.168.10.10", "192.168.10.10"),
    ("〇九〇 一二ー三四五", "〇九〇一二三四"),
    *((f"{sign * 4} 1357", f"{sign * 3} 1357") for sign in "*xX•●"),
    ("****-****1357", "**** 1990"),
    ("****1357", "****13579"),
)
def test_a_long_number(private, harmless):
    assert hold("number", private, harmless) == [True, False]


@sides(
    ("HMABCDEFGH", "HMSBCDEFGH"),
    ("#HMSBCDEFG1", "HMABCDEFG"),
    ("A13579", "135790"),
    ("#135790", "#13579"),
    ("AB-13579", "AB-1357"),
    ("ABCDE_13579", "ABCDEF_13579"),
    ("Ab13579", "Abc13579"),
    ("Abc1357913", "Abc135791Def"),
    ("Abc13579DE", "Abc13579HOTEL"),
    ("OYA-13579", "OYO-13579"),
    ("HOTAL13579", "HOTEL13579"),
    ("ABC1357", "AB1357"),
    ("ABCD1357", "ABCDE1357"),
    ("ABC2100", "ABC2099"),
    ("ABC1D2E", "ABCD1E2F"),
    ("a1b2c3", "AB1C22"),
    ("AB1357CD", "AB135CD"),
    ("ab1357cd", "AB1990CD"),
    ("AB1C1357", "abc1357"),
)
def test_a_code(private, harmless):
    assert hold("code", private, harmless) == [True, False]


@sides(
    *((f"tel{colon}a", f"tel{colon}") for colon in [":", " = ", "):", "】", "→", "⇒", ":\n "]),
    *((f"tel{sign}135", f"tel{sign}13") for sign in " #.,;~/|>()[]「」【\"'・ー〜-\n"),
    ("tel is 1-3 5", "tel it is 135"),
    ("tel *1*3#5", "tel 1--35"),
    ("tel abcdefghijkl-135", "tel abcdefghijklm-135"),
    ("tel ABC 135", "tel ABCD 135"),
    ("tel ab1c", "tel a1c"),
    ("tel 1ab2", "tel 12ab"),
    ("tel ABCDE", "tel ABCD"),
    ("tel ABCDEFGHIJ", "tel ABCDEFGHIJK"),
    ("TEL #ABCDE", "TEL ABCDE"),
    ("tel ABCDE Fg", "tel ABCDE FG"),
    ("tel no. ref. 135", "tel no no no no 135"),
    ("A tel: a", "Atel: a"),
    ("door_code: a", "door  code: a"),
    ("ordernumber 135", "order 135"),
    ("order._no 135", "order._-no 135"),
    ("no order 135", "on order 135"),
    ("予約の番号 135", "予約と番号 135"),
    ("password is A", "tel is A"),
    ("password abc", "password ab"),
    ("password - abc", "password Abc"),
    ("password hotal", "password hotel"),
    *((f"{label} 1357", f"{label} 1990") for label in ["order", "gate"]),
    ("gate 1-3-5-7", "gate 1 3 5 7"),
    ("gate 135 791", "gate 135 79"),
    ("gate ABCDEF-135", "gate abcdef-135"),
    ("gate: 1990", "gate: 1990 Sole"),
    ("gate #ab1c", "gate ab1c"),
    ("pass: 1357", "pass 1357"),
    ("order: ABCDE", "gate: ABCDE"),
    ("order #ABCDE", "order ABCDE"),
    ("guest 2: a", "guest 22: a"),
    ("our guest: a", "be our guest: a"),
    ("my name: a", "no name : a"),
    ("booked by a", "booked by"),
    ("booked by:a", "booked by,a"),
    ("予約者は山田", "予約者山田"),
    ("氏名山田", "氏名"),
    (f"address: {'a' * 60}1", f"address: {'a' * 61}1"),
)
def test_a_labelled_value(private, harmless):
    assert hold("labelled", private, harmless) == [True, False]


@sides(
    *((f"Sole {word} 135", f"Old {word} 135") for word in ["Pin", "pin"]),
    ("A Hotel Pin 135", "Hotel Pin 135"),
    ("The pin 135", "The Pin 135"),
    ("The Code Pin 135", "The Tall Pin 135"),
    ("Old PIN 135", "OLD PIN 135"),
    ("Old-Pin 1357", "Old-Pin 1350"),
    ("Old Pin 2100", "Old Pin (1920 - 1930)"),
    ("Old Pin 135-79", "Old Pin 135-7"),
    ("Old Pin 135a", "Old Pin, 135"),
    ("Old Pin No. 13 57", "Old Pin No. 13 5"),
    ("Old Pin: a1", "Old Pin: a"),
    ("Old Pin: a 135", "Old Pin: a 1920"),
    ("Old Pin: a @", "Old Pin : 13 ab"),
    ("Old Pin: 13 a", "Old Pin: 1920 ab"),
    ("PIN: Sole Hotel", "Pin: Sole Hotel"),
    ("Pin: Sole Luna Hotel", "Pin 1920 Hotel"),
    ("Pin: Hotel 135", "Pin : Hotel"),
    ("Passport 1357 Hotel", "Passport 1920 Hotel"),
    ("Member No. 1 3 5", "Member No. 13 Sole"),
    ("ゲスト: 山", "ルゲスト: 山"),
    ("山・ゲスト: 山", "ル・ゲスト: 山"),
    ("ルゲスト: 山 135", "ルゲスト = 13"),
    ("クレジットカード: 山", "ルカード: 山"),
)
def test_a_word_of_a_name_that_looks_like_a_label(private, harmless):
    assert hold("labelled", private, harmless) == [True, False]


@sides(
    ("Mr Al Bo", "Mr Al B"),
    ("Mrs.Al Bo-Cy", "Mrs.al Bo"),
    ("Mr Al Bo cy", "Mr Al Bo Cy"),
    ("Mr Al Bo,", "Mr Al Bo's"),
    ("A Hotel Mr Al Bo", "Hotel Mr Al Bo"),
    ("+ Mr Al Bo", "& Mr Al Bo"),
    ("Mr Kinja Bo", "Mr Kinjo Bo"),
    ("Mr Al Hotal", "Mr Al Hotel"),
    ("a Mr Al", " Mr Al"),
    ("a (Mr. Al) b", "a Mr Al b"),
    ("a Mr Al\nb", "a Mr Hotel"),
    ("林様", "1様"),
    ("Al 様", "Al  様"),
    ("山田太郎さま", "山太郎さま"),
    ("山田 太郎さま", "山田 太郎さまの"),
    ("ヤマダタロさん", "山太郎さん"),
    ("山田太郎さん", "山田太郎さんの"),
    ("山田 殿", "山田殿"),
    ("タロ 殿", "タロ 殿の"),
    ("王林様", "林王様"),
    ("おふたる様", "おふたり様"),
    ("村上様", "の上様"),
    ("林様 式", "林様式"),
    ("林様の車", "林様のペンション"),
)
def test_a_person(private, harmless):
    assert hold("person", private, harmless) == [True, False]


@sides(
    ("〒 135", "〒13"),
    ("丁目一の二", "丁目一"),
    ("丁目 1番2号", "丁目1番館"),
    ("丁目十番", "丁目十号"),
    ("4丁目 1", "四丁目1"),
    ("4丁目1357", "4丁目13579"),
    ("4丁目1", "4丁目1号"),
    ("箱根市湯本1-2", "根市湯本1-2"),
    ("箱根市湯本1番", "箱根市湯本1番館"),
    ("箱根市湯本135", "箱根市湯本13"),
    ("箱根市湯本1357", "箱根市湯本13579"),
    ("箱根市湯1条西135", "箱根市湯本135号"),
    ("箱根市湯本四丁目1", "箱根町湯本四丁目1"),
    ("山 4-2-8", "a 4-2-8"),
    ("山1-2-4", "山1-2-3"),
    ("山13ー135の1357", "山135-1-1"),
    ("山4-2-8", "荘4-2-8"),
    ("山町 Al 1-2", "町 Al 1-2"),
    ("山町1番2", "山町1番館"),
    ("山町1番", "山町湯本1番"),
    ("山県山町135", "山町135"),
    ("山県山町1357", "山県山町135号"),
    ("4-2-8 Al-ku", "4-2-8 Al"),
    ("Hotel 4-2-8 Al-ku", "4-2-8\nAl-ku"),
    (f"chome{' ' * 30}4-2-8", f"chome{' ' * 31}4-2-8"),
    ("1a, Al Road, 13579", "Al Road, 13579"),
    ("1 Al Road, 13579", "1 Al Road, 135791"),
    ("1 Al Road, 1357-135", "1 Al Road, 1357-13"),
    ("1 Al Road, AB1C 2DE", "1 Al Road, ABC1 2DE"),
    ("1 Al Road, A1 2DE", "1 Al Road, A1 2DEf"),
    ("Road Al 1, 1357 Bo", "Road Al 1, 1357 bo"),
    ("Hauptstraße 1A, 1357 Bo", "Hauptstraße 1A, 1357"),
    ("Road Al 1a, 1357 Bo", "Road Al 1 a, 1357 Bo"),
    ("Road 1 13579", "Broad 1 13579"),
)
def test_an_address(private, harmless):
    assert hold("address", private, harmless) == [True, False]


@pytest.mark.parametrize(
    ("before", "part", "after"),
    [
        ("a\nb\n", "c 〒135 d", "\ne\nf"),
        ("a", f"{'a' * 40}〒135{'b' * 40}", "b"),
        ("山", f"{'山' * 40}様", " a"),
        ("Al ", "Bo・Cy様", ""),
        ("a ", "tel 135aZ#*_/-1.2", ". b"),
        ("a ", "tel: b c", "\nd"),
        ("tel ? ", "gate 1357", " b"),
        ("a ", "A.b_c+d-1@b.cd", " e"),
    ],
)
def test_how_far_a_span_reaches(before, part, after):
    spans = [(each.start, each.end) for each in find_personal(before + part + after)]
    assert spans == [(len(before), len(before + part))]
