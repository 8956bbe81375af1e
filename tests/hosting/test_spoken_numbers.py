"""Codes in number words and escapes, by "Spoken numbers" and "Readings" in rules/scanning.md."""

import pytest

from tests.hosting.marks import each, marked


@each("""
    4821 ⟦four eight two one⟧ ¦ 4821 ⟦forty-eight twenty-one⟧ ¦ 4821 ⟦quarantotto ventuno⟧
    4821 ⟦four thousand eight hundred and twenty-one⟧ ¦ 4821 ⟦forty-eight hundred twenty-one⟧
    4821 ⟦quattromilaottocentoventuno⟧ ¦ 4821 ⟦viertausendachthunderteinundzwanzig⟧
    4821 and ⟦four eight two one⟧ and ¦ 4821 four eight two two
    4021 ⟦four oh two one⟧ ¦ 4021 ⟦four o two one⟧ ¦ 4021 ⟦four zero two one⟧
    4021 ⟦four thousand and twenty-one⟧ ¦ 0421 ⟦oh four two one⟧ ¦ 4210 ⟦four two one oh⟧
    4421 ⟦double four two one⟧ ¦ 2144 ⟦two one double four⟧ ¦ 2144 ⟦21 double 4⟧ now
    4001 ⟦four double oh one⟧ ¦ 4001 ⟦four double zero one⟧ ¦ 2144 two one double
    1005 ⟦thousand and five⟧ ¦ 105 ⟦hundred and five⟧ ¦ 1100 ⟦thousand one hundred⟧
    2000 ⟦two thousand⟧ ¦ 200 ⟦two hundred⟧ ¦ 2100 ⟦two thousand hundred⟧ ¦ 1000 thousand
    21000 ⟦twenty-one thousand⟧ ¦ 4821 482 a night
    480 ⟦quatre cent quatre-vingts⟧ ¦ 499 ⟦quatre cent quatre-vingt-dix-neuf⟧
    471 ⟦quatre cent soixante et onze⟧ ¦ 491 ⟦quatre cent quatre-vingt-onze⟧
    479 ⟦four hundred sixty nineteen⟧ ¦ 480 four hundred sixty twenty
    429 ⟦four hundred twenty nine⟧ ¦ 430 four hundred twenty ten ¦ 481 four hundred seventy eleven
    417 ⟦quatre cent dix-sept⟧ ¦ 412 four hundred eleven one ¦ 403 four hundred one two
    425 four hundred five twenty ¦ 400 ⟦four hundred⟧ zero ¦ 420 ⟦four hundred twenty⟧ zero
    500 ⟦five hundred⟧ ¦ 500 zero ⟦five hundred⟧ ¦ 105 one hundred cats five
    405 ⟦four hundred and and and and and and and five⟧
    405 four hundred and and and and and and and and five
""")
def test_number_words_spell_a_code(case):
    code, text = case.split(" ", 1)
    assert marked("access_code", text, codes=code) == text


@pytest.mark.parametrize(
    ("words", "case"),
    [
        ("four eight two", "Use ⟦482⟧"),
        ("four eight", "Use 48"),
        ("and four eight two", "Use 482"),
        ("forty-eight twenty-one", "Use ⟦4821⟧ or 408201"),
        ("double four oh", "Use ⟦440⟧"),
        ("four eight two cats", "Use 482"),
    ],
)
def test_a_code_in_number_words_is_known_by_its_digits(words, case):
    assert marked("access_code", case, f'## Codes\nGate code: "{words}"') == case


@each("""
    Use ⟦&#52;821⟧ now ¦ Use ⟦&#x34;821⟧ ¦ Use ⟦&#X34;821⟧ ¦ Use ⟦%34821⟧ ¦ Use ⟦4%38%321⟧
    Use ⟦48&nbsp;21⟧ ¦ Use ⟦48%2021⟧ ¦ Use 48%1021 ¦ Use 48&nosuch;21 ¦ Use ⟦4&#x38;21⟧ or ⟦4%3821⟧
    &amp; &nosuch; ⟦48%2D21⟧ &amp; ¦ Use **⟦48**21⟧ ¦ Use ⟦48<b></b>21⟧ now
""")
def test_a_code_is_found_behind_escapes_and_placed_in_the_text_as_typed(case):
    assert marked("access_code", case, codes="4821") == case
