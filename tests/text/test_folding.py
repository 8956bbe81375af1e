import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from stayguard.text.folding import fold, fold_character, fold_with_origins, letters_only

texts = st.text(
    st.sampled_from("aZ ?é€ß\n\0\u200b\u0301🥰İ５ﬁ") | st.characters(exclude_categories=())
)


@given(texts)
def test_the_fast_paths_agree_with_folding_each_character(text):
    pairs = [(each, at) for at, character in enumerate(text) for each in fold_character(character)]
    folded, origins = fold_with_origins(text)
    assert fold(text) == folded == "".join(each for each, _ in pairs)
    assert list(range(len(text)) if origins is None else origins) == [at for _, at in pairs]


@given(st.text(st.characters(max_codepoint=0x24F)))
def test_composed_and_decomposed_text_fold_alike(text):
    assert fold(unicodedata.normalize("NFD", text)) == fold(text)


@given(texts)
def test_letters_only_keeps_a_to_z_in_place(text):
    folded = fold(text)
    assert letters_only(folded) == "".join(each if "a" <= each <= "z" else " " for each in folded)


@pytest.mark.parametrize(
    ("text", "folded"),
    [
        ("İSTANBUL Straße Œuf Łódź", "istanbul strasse oeuf lodz"),
        ("２５ ٢٥", "25 25"),
        ("20² 2½", "20² 2½"),
        ("l’eau – “ok”", 'l\'eau - "ok"'),
        ("a\r\nb\tc\u2028d", "a\n\nb c\nd"),
    ],
)
def test_examples(text, folded):
    assert fold(text) == folded
