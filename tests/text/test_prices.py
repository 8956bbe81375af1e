"""Properties of rules/find_prices.md. The examples are its vectors."""

import decimal
import json
import re
from decimal import Decimal
from pathlib import Path
from unittest.mock import patch

import pytest
from babel import Locale, localedata
from babel.numbers import format_currency, get_currency_precision, list_currencies
from hypothesis import given, settings
from hypothesis import strategies as st

from stayguard import StayguardError, find_prices
from stayguard.text import prices
from stayguard.text.folding import fold
from stayguard.text.prices.lexicon import Lexicon
from stayguard.text.prices.reading import Reading
from stayguard.text.vocabulary import BUILT_IN

SIX = ["de", "en", "es", "fr", "it", "pt"]
REGIONS = sorted(name for name in localedata.locale_identifiers() if name[:3].strip("_") in SIX)
CURRENCIES = sorted(list_currencies())
VECTORS = (Path(__file__).parents[2] / "rules" / "find_prices.jsonl").read_bytes().splitlines()
TEXTS = [vector["input"]["text"] for vector in map(json.loads, VECTORS) if vector.get("output")]
TEXTS = [text for text in TEXTS if "\r" not in text]  # Folded or parted, CRLF is two line breaks.
PIECES = sorted({piece for text in TEXTS for piece in text.split(" ")})
mixtures = st.lists(
    st.sampled_from([*PIECES, "approx.", "no.", "nights", "room", "out of", "of us", "-", "\n"]),
    max_size=12,
).map(" ".join)
amounts = st.decimals("0", "999999999", places=3)


def written_by_babel(amount, currency, locale, **options):
    amount = round(amount, get_currency_precision(currency))
    return amount, format_currency(amount, currency, locale=locale, **options)


def readings(text):
    return [(price.kind, price.amount, price.currency) for price in find_prices(text)]


@pytest.mark.parametrize("language", SIX)
@pytest.mark.parametrize("amount", ["7", "1234.5"])
def test_every_currency_is_found_by_its_sign_and_its_name(language, amount):
    for currency in CURRENCIES:
        # The names of metals and of "no currency" are ordinary words.
        is_named = currency in Locale(language).currencies and currency not in {
            *("XAG", "XAU", "XPD", "XPT", "XTS", "XXX")
        }
        for style in ["standard", "name"][: 1 + is_named]:
            value, text = written_by_babel(Decimal(amount), currency, language, format_type=style)
            found = find_prices(f"It costs {text}, room 12.")
            assert [(price.kind, price.amount) for price in found] == [("amount", value)], text


@settings(max_examples=1500)
@given(amounts, st.sampled_from(CURRENCIES), st.sampled_from(REGIONS))
def test_an_amount_written_by_babel_is_read_back(amount, currency, locale):
    value, text = written_by_babel(amount, currency, locale)
    found = find_prices(f"The late checkout fee is {text}, room 12.")
    assert [price.amount for price in found] == [value]


@pytest.mark.parametrize("code", CURRENCIES)
def test_a_code_names_its_currency_on_either_side(code):
    assert readings(f"{code} 250") == readings(f"250 {code}") == [("amount", 250, code)]


UNITS = ["un", "deux", "trois", "quatre", "cinq", "six", "sept", "huit", "neuf"]
GERMAN = ["ein", "zwei", "drei", "vier", "fünf", "sechs", "sieben", "acht", "neun"]
TENS = ["zwanzig", "dreißig", "vierzig", "fünfzig", "sechzig", "siebzig", "achtzig", "neunzig"]


@given(st.integers(2, 9), st.integers(1, 9), st.integers(2, 9), st.integers(1, 9))
def test_number_words_add_up(thousands, hundreds, tens, units):
    german = (
        f"{GERMAN[thousands - 1]}tausend{GERMAN[hundreds - 1]}hundert"
        f"{GERMAN[units - 1]}und{TENS[tens - 2]} Euro"
    )
    value = 1000 * thousands + 100 * hundreds + 10 * tens + units
    assert readings(german) == [("words", value, "EUR")]
    french = f"{UNITS[thousands - 1]} mille quatre-vingt-{UNITS[units - 1]} euros"
    assert readings(french) == [("words", 1000 * thousands + 80 + units, "EUR")]


@given(st.sampled_from(TEXTS), st.data())
def test_width_and_invisible_characters_change_nothing(text, data):
    wide = {code: code + 0xFEE0 for code in range(ord("0"), ord("9") + 1)} | {32: 0xA0}
    at = data.draw(st.integers(0, len(text)))
    invisible = data.draw(st.sampled_from("\u200b\u200d\u00ad\ufeff\u2060\u0301"))
    assert readings((text[:at] + invisible + text[at:]).translate(wide)) == readings(text)


@pytest.mark.parametrize("text", [text for text in TEXTS if not re.search("TRY|TOP|KM|㎡", text)])
def test_case_and_accents_change_nothing(text):
    assert readings(text.upper()) == readings(fold(text)) == readings(text)


@settings(max_examples=500)
@given(mixtures | st.text(st.characters(exclude_categories=())))
def test_prices_are_ordered_slices_of_the_text(text):
    end = 0
    for price in find_prices(text):
        assert end <= price.start < price.end <= len(text)
        assert text[price.start : price.end] == price.text
        end = price.end


GLUED = [
    *"0159.,':-/ €$%\n|*(万",
    "00",
    "000",
    "euro",
    "k",
    "p",
    "costs ",
    "a ",
    "cent",
    "TRY",
    "e",
]


@settings(max_examples=2000)
@given(st.lists(st.sampled_from(GLUED), max_size=14).map("".join))
def test_any_jumble_of_figures_and_signs_gives_slices_of_itself(text):
    end = 0
    for price in find_prices(text):
        assert end <= price.start < price.end and text[price.start : price.end] == price.text
        assert price.amount is None or price.amount >= 0
        end = price.end


class EagerReading(Reading):
    def __init__(self, *arguments):
        super().__init__(*arguments)
        self.context()


@settings(max_examples=500)
@given(mixtures)
def test_the_shortcuts_agree_with_giving_every_role_at_once(text):
    lexicon = BUILT_IN._derive(Lexicon)
    fast = find_prices(text)
    every_ending = {token[-4:] for token in lexicon.tokens_of(fold(text))}
    with (
        patch.object(prices, "Reading", EagerReading),
        patch.object(prices, "SINGULAR_UNIT", 0),
        patch.object(lexicon, "compound_endings", every_ending),
    ):
        assert find_prices(text) == fast


@given(mixtures)
def test_the_callers_decimal_context_changes_nothing(text):
    expected = find_prices(text)
    with decimal.localcontext(prec=1, traps=list(decimal.getcontext().traps)):
        assert find_prices(text) == expected


def test_an_overlong_number_is_a_price_with_no_amount():
    assert readings("€" + "9" * 5000) == [("amount", None, "EUR")]


def test_a_text_over_the_limit_is_refused():
    assert find_prices(" " * 1_000_000) == ()
    with pytest.raises(StayguardError, match="1,000,000 characters") as caught:
        find_prices(" " * 1_000_001)
    assert caught.value.code == "too_large"
