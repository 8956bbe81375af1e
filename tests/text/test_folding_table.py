"""The table under Folding in rules/conventions.md."""

import pytest

from stayguard.text.folding import fold


@pytest.mark.parametrize(
    ("characters", "folded"),
    [
        ("‘’‚‛ʼ´′", "'"),
        ("“”„‟", '"'),
        ("\u2010\u2011\u2012\u2013\u2014\u2015\u2212", "-"),
        ("\n\v\f\r\x85\u2028\u2029", "\n"),
        ("\u115f\u1160\u2800\u3164\uffa0", " "),
        ("…", "."),
        ("æÆ", "ae"),
        ("œŒ", "oe"),
        ("øØ", "o"),
        ("łŁ", "l"),
        ("đĐ", "d"),
        ("ıİ", "i"),
    ],
)
def test_each_entry_of_the_table(characters, folded):
    assert fold(f"éX{characters}") == "ex" + folded * len(characters)
