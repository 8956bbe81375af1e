"""Properties of rules/language_of.md."""

import pytest
from babel import Locale
from hypothesis import given
from hypothesis import strategies as st

from stayguard import language_of
from stayguard.text.folding import fold

SENTENCES = {
    "de": "Wir kommen morgen etwas später an",
    "en": "We will arrive a little later tomorrow",
    "es": "Mañana llegaremos un poco más tarde",
    "fr": "Nous arriverons un peu plus tard demain",
    "it": "Domani arriveremo un po' più tardi",
    "pt": "Amanhã vamos chegar um pouco mais tarde",
}
languages = st.sampled_from(sorted(SENTENCES))


@pytest.mark.parametrize("language", SENTENCES)
def test_the_weekdays_and_months_of_cldr_are_recognised(language):
    locale = Locale(language)
    names = [*locale.days["format"]["wide"].values(), *locale.months["format"]["wide"].values()]
    assert language_of(" ".join(names)) == language


@given(languages, st.text("0123456789 .,!?€🙂\u200b"))
def test_case_accents_figures_and_signs_change_nothing(language, noise):
    text = SENTENCES[language]
    assert language_of(f"{noise} {text.upper()} {noise}") == language_of(fold(text)) == language


@given(languages, st.from_regex("[A-Z][a-z]{2,11}", fullmatch=True))
def test_a_name_does_not_change_the_language(language, name):
    assert language_of(f"{name}, {SENTENCES[language]}") == language


@given(st.text(st.characters(exclude_categories=())))
def test_any_string_gives_one_of_the_six_or_nothing(text):
    assert language_of(text) in {None, *SENTENCES}


@pytest.mark.parametrize(
    "text",
    ["Czy możemy zostawić bagaż?", "Var kan vi parkera bilen?", "鍵はどこですか", "Πού είναι;"],
)
def test_another_language_is_null(text):
    assert language_of(text) is None
