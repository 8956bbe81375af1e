"""Each row of the tables in rules/find_prices.md, from either side.

A price stands between ‹ and ›. A role's name stands for a made-up word that has that role, and
`word×3` for three words that have none.
"""

import re

import pytest

from stayguard import Vocabulary, find_prices

LISTS = {
    "verbs": "VERB",
    "nouns": "NOUN",
    "offers": "OFFER",
    "trades": "TRADE",
    "services": "SERVICE",
    "links": "LINK",
    "labels": "LABEL",
    "datelines": "DATELINE",
    "identifiers": "IDENTIFIER",
    "secrets": "SECRET",
    "measured": "MEASURED",
    "definite": "DEFINITE",
    "streets": "STREET",
    "timed": "TIMED",
    "audiences": "AUDIENCE",
    "for_words": "FOR",
    "to_words": "TO",
    "range_openers": "RANGE_OPENER",
    "counted": "COUNTED",
    "months": "MONTH",
    "closers": "CLOSER, FOR, OF, POINTER",
    "money_tails": "MONEY_TAIL",
    "rate_tails": "RATE_TAIL",
    "verbs_after": "VERB_AFTER",
    "percent_cues": "PERCENT_CUE",
    "not_money_percent": "NOT_PERCENT",
    "of_words": "OF",
    "pointers": "POINTER",
    "fillers": "FILLER",
}
ROLE = re.compile(rf"\b(?:{'|'.join(LISTS.values()).replace(', ', '|')})\b")


def spelled(row):
    row = re.sub(r"(\w+)×([0-9]+)", lambda run: " ".join([run[1]] * int(run[2])), row)
    return ROLE.sub(lambda role: "zz" + role[0].replace("_", "").lower(), row)


WORDS = Vocabulary({"prices": {name: spelled(roles) for name, roles in LISTS.items()}})


def check(*rows):
    """Compare each row's marks with the prices found, and give those of the last row."""
    for row in map(spelled, rows):
        text = re.sub("[‹›]", "", row)
        prices = find_prices(text, vocabulary=WORDS)
        for price in reversed(prices):
            text = f"{text[: price.start]}‹{price.text}›{text[price.end :]}"
        assert text == row
    return prices


def pairs(*rows):
    return pytest.mark.parametrize(("one", "other"), rows)


def amounts(*rows):
    return pytest.mark.parametrize(("row", "amount", "currency"), rows)


def read(row):
    (price,) = check(row)
    return None if price.amount is None else str(price.amount), price.currency


@pairs(
    ("VERB\n‹13›", "VERB\n12"),
    ("NOUN:\n‹13›", "NOUN\n13"),
    ("VERB FILLER×13 ‹1›", "VERB FILLER×14 1"),
    ("VERB approx. ‹1›", "VERB word. 1"),
    ("VERB ‹25› OF word", "VERB 25 OF MONTH"),
    ("VERB ‹25› word MONTH", "VERB 25 COUNTED"),
    ("VERB ‹25› in the hall", "VERB 25 in the morning"),
    ("STREET word×3 VERB ‹25›", "STREET word×2 VERB 25"),
    ("SERVICE STREET VERB ‹25›", "STREET VERB 25"),
    ("NOUN STREET NOUN ‹25›", "STREET NOUN 25"),
    ("STREET VERB ‹25› RATE_TAIL", "STREET OFFER ‹25›"),
    ("VERB ‹999,999› word", "VERB 1,000,000 word"),
    ("VERB ‹1,000,000›", "VERB 1,000,000 OF word"),
    ("VERB ‹1,000,000› OF NOUN", "VERB ‹1,000,000› RATE_TAIL"),
    ("VERB ‹5› word", "VERB 4 word"),
    ("VERB ‹4.50› word", "VERB 4.5 word"),
    ("VERB ‹4,50› word", "VERB 4'50 word"),
    ("VERB ‹100› words", "VERB 99 words"),
    ("VERB ‹25› + word", "VERB 25 + 3"),
    ("MEASURED VERB ‹25›", "MEASURED VERB 25 word"),
    ("OFFER ‹10›", "OFFER 9"),
    ("OFFER ‹32› word", "OFFER 31 word"),
    ("OFFER ‹100› words", "OFFER 32 words"),
    ("OFFER ‹5› RATE_TAIL", "OFFER 4 RATE_TAIL"),
    ("MEASURED OFFER ‹25› RATE_TAIL", "MEASURED OFFER 25"),
    ("MEASURED start from ‹20› RATE_TAIL", "start from 31"),
    ("start from ‹32› word", "start from 31 word"),
    ("word: ‹25› MONEY_TAIL", "LABEL: 25 MONEY_TAIL"),
    ("LABEL word ‹25› MONEY_TAIL", "LABEL FILLER 25 MONEY_TAIL"),
    ("LABEL, ‹25› MONEY_TAIL", "LABEL. 25 MONEY_TAIL"),
    ("IDENTIFIER ‹5› MONEY_TAIL", "4 MONEY_TAIL"),
    ("IDENTIFIER ‹25› NOUN", "IDENTIFIER 25 RATE_TAIL"),
    ("‹13› VERB_AFTER", "12 VERB_AFTER"),
    ("SECRET NOUN word ‹25› RATE_TAIL", "NOUN SECRET word 25 RATE_TAIL"),
    ("SECRET. ‹25› RATE_TAIL", "SECRET, word 25 RATE_TAIL"),
    ("IDENTIFIER, SERVICE ‹25› RATE_TAIL", "IDENTIFIER SERVICE 25 RATE_TAIL"),
    ("IDENTIFIER word×14 ‹25› RATE_TAIL", "IDENTIFIER word×13 25 RATE_TAIL"),
    ("VERB word FOR ‹1899›", "VERB word FOR 1901"),
    ("VERB word TO ‹2051›", "VERB word TO 2049"),
    ("VERB word DATELINE ‹1950›", "VERB word DATELINE 1951"),
    ("VERB word OF ‹1,901›", "VERB word OF 1901"),
    ("VERB word ‹1901›", "VERB MONTH 1901"),
    ("FOR ‹1901› RATE_TAIL", "VERB word FOR ‹1900›"),
    ("NOUN ‹5›, word", "NOUN 4, word"),
    ("NOUN ‹4›", "NOUN 25 word"),
    ("NOUN word×3 LINK ‹1›", "NOUN word×4 LINK 1"),
    ("NOUN LINK ‹0.50›", "NOUN LINK 0"),
    ("NOUN LINK ‹25› word", "NOUN LINK 25 words"),
    ("TRADE ‹25› CLOSER", "TRADE 25 word"),
    ("VERB MEASURED TRADE ‹25›", "MEASURED TRADE 25"),
    ("TRADE ‹25› CLOSER word×3 MEASURED", "TRADE 25 CLOSER word×2 MEASURED"),
    ("DATELINE ‹24› RATE_TAIL", "DATELINE 23 RATE_TAIL"),
    ("VERB word DATELINE ‹23› RATE_TAIL", "DATELINE word ‹23› RATE_TAIL"),
    ("‹5› RATE_TAIL", "4 RATE_TAIL"),
    ("FOR ‹10› RATE_TAIL", "FOR 9 RATE_TAIL"),
    ("SERVICE LINK ‹4› RATE_TAIL", "word LINK 4 RATE_TAIL"),
    ("VERB word LINK ‹4› RATE_TAIL", "SERVICE word 4 RATE_TAIL"),
    ("TRADE DATELINE ‹32›", "TRADE DATELINE 31"),
    ("TRADE word ‹31›", "TRADE MONTH 31"),
    ("TRADE DATELINE word ‹31›", "TRADE DATELINE FILLER 31"),
    ("‹10› POINTER word×2 VERB", "9 POINTER word×2 VERB"),
    ("‹10› POINTER VERB", "10 POINTER word×3 VERB"),
    ("TRADE ‹15›", "TRADE 14"),
    ("TRADE word ‹25›", "TRADE word 24"),
    ("TRADE word×5 ‹25›", "TRADE word×6 25"),
    ("‹25› CLOSER word×3 TRADE", "25 CLOSER word×4 TRADE"),
    ("word ‹32› FOR", "word 31 FOR"),
    ("word FILLER 32 FOR", "32 FOR"),
    ("DATELINE 32 FOR", "TO 32 FOR"),
    ("word ‹3,00›", "word 2,99"),
    ("word ‹3.60›", "word 3.59"),
    ("word ‹32.30›", "word 31.30"),
    ("word ‹100.30›", "DATELINE 32.60"),
    ("SERVICE ‹25› CLOSER word", "SERVICE 25 OF word"),
    ("VERB word ‹32› OF word", "word 32 OF word"),
    ("SERVICE FOR ‹15›", "SERVICE FOR 14"),
    ("SERVICE TO ‹25›", "SERVICE TO 24"),
    ("VERB word TO ‹25›", "VERB word TO 24"),
    ("OFFER word TO ‹25›", "word TO 25"),
    ("SERVICE FOR ‹9.30›", "SERVICE TIMED FOR 9.30"),
    ("SERVICE TIMED FOR ‹2.60›", "OFFER ‹9.30›"),
    ("VERB word×3 LINK ‹5›", "VERB word×3 LINK 4"),
    ("VERB word×3 AUDIENCE ‹5›", "VERB word×3 ‹9.30›"),
    ("VERB word×3 ‹32›", "VERB word×3 31"),
    ("VERB word×13 ‹32›", "VERB word×14 32"),
    ("VERB word×3 FILLER ‹16›", "VERB word×3 the 16"),
    ("VERB word×2 ‹16›", "NOUN word×2 16"),
    ("NOUN SERVICE word×2 ‹16›", "NOUN SERVICE word×3 16"),
    ("TIMED SERVICE ‹15›", "TIMED SERVICE 14"),
    ("TIMED SERVICE ‹24.00›", "TIMED SERVICE 23.30"),
    ("SERVICE ‹5›", "SERVICE 4"),
    ("SERVICE word LINK ‹25›", "SERVICE word 25"),
    ("SERVICE LINK FILLER ‹25›", "SERVICE LINK the 25"),
    ("LINK ‹25› CLOSER word×3 VERB", "LINK 25 CLOSER word×4 VERB"),
    ("word ‹32› CLOSER word×6 NOUN", "word 32 CLOSER word×7 NOUN"),
    ("word 31 CLOSER NOUN", "word 32 CLOSER VERB"),
    ("word ‹1899› CLOSER NOUN", "word 1900 CLOSER NOUN"),
    ("DATELINE 32 CLOSER NOUN", "word the 32 CLOSER NOUN"),
    ("DEFINITE word ‹32› CLOSER NOUN", "DEFINITE FILLER 32 CLOSER NOUN"),
)
def test_the_judgement_of_a_bare_number(one, other):
    cue = "\n\nNOUN"  # It lets the number be bare, from outside its sentence.
    check(one + cue, other + cue)


@pairs(
    ("‹€10› AUDIENCE ‹30›", "‹€10› AUDIENCE 31"),
    ("‹€30› AUDIENCE ‹10›", "‹€31› AUDIENCE 10"),
    ("‹€10.90› AUDIENCE 31", "‹€31› AUDIENCE 10.40"),
    ("‹€10› LINK ‹20›", "‹€10› word 20"),
    ("‹€20› word ‹32›", "‹€20› word 31"),
    ("‹€10› word ‹9.30›", "‹€0› word 9.30"),
    ("‹€6› AUDIENCE ‹5›", "‹€6› AUDIENCE 4"),
    ("‹€10› word×12 AUDIENCE ‹20›", "‹€10› word×13 AUDIENCE 20"),
    ("‹€10›, AUDIENCE ‹20›", "‹€10›. AUDIENCE 20"),
    ("‹€90›, ‹€10› AUDIENCE ‹20›", "‹10%› MONEY_TAIL AUDIENCE 20"),
)
def test_a_number_beside_a_price_of_its_size(one, other):
    check(one, other)


@pairs(
    ("word ‹32› FOR", "word forty FOR"),
    ("word ‹32,60›", "word ‹32.60›"),
    ("word ‹25,-›", "word ‹25.--›"),
    ("LABEL 25,-", "word 25,- COUNTED"),
    ("VERB ‹0›", "VERB 05"),
    ("VERB ‹12340›", "VERB 12345"),
    ("VERB ‹10,000,000›", "VERB 100,000,000"),
    ("VERB ‹1.2›", "VERB 1.2.3"),
    ("VERB ‹2k›", "VERB 2k COUNTED"),
    ("VERB ‹2 thousand›", "VERB 2 thousand COUNTED"),
    ("VERB ‹three›", "VERB two"),
    ("VERB ‹a hundred›", "VERB a dozen"),
    ("VERB ‹forty›", "VERB forty dozen"),
    ("VERB word DATELINE ‹40›", "VERB word DATELINE forty"),
    ("OFFER ‹five fifty›", "TRADE five fifty"),
    ("VERB word ‹40›", "VERB word40"),
    ("VERB ? ‹40›", "VERB #40"),
    ("VERB # 40", "VERB ° 40"),
    ("VERB word 3/40", "VERB word 3 40"),
    ("VERB ‹40›?", "VERB 40°"),
    ("VERB 40#", "VERB 40'"),
    ("VERB ‹40› - word", "VERB 40-word"),
    ("VERB ‹40›/word", "VERB 40*3"),
    ("VERB ‹25›pp", "VERB 25word"),
    ("‹a fiver› word", "a fiver-word"),
    ("word ‹fiver›", "word fiver word"),
)
def test_what_may_be_a_number_with_no_unit(one, other):
    check(one, other)


@pairs(
    ("# NOUN\nword: ‹3›", "# VERB\nword: 3"),
    ("NOUN:\nword = ‹3›", "NOUN\nword = 3"),
    ("**NOUN:** \nword - **‹3›**", "NOUN:\nword 3"),
    ("_ NOUN:_\nword: _‹3›_", "NOUN:\nword, 3"),
    ("# word\n# NOUN\nword\nword: ‹3›", "# NOUN\n# word\nword: 3"),
    ("# Zimmerpreise\nword: ‹3›", "# NOUN\nword: ‹3%›"),
    (f"#{' ' * 83}NOUN\nword: ‹3›", f"#{' ' * 84}NOUN\nword: 3"),
    ("# NOUN" + "\n" * 1486 + "word: ‹3›", "# NOUN" + "\n" * 1487 + "word: 3"),
    ("word | NOUN\nword | word\nword | ‹3›", "NOUN | word\nword | 3"),
    ("| word | VERB |\n| word | ‹3› |", "| word | VERB |\n\n| word | 3 |"),
    ("word | NOUN\nword | word | 3", "NOUN\nword | word\nword: 3"),
    ("# NOUN\nword | word\nword | ‹3›", "# NOUN\nword | COUNTED\nword | 3"),
    ("# NOUN\nword | IDENTIFIER\nword | 3", "# NOUN\nword | SECRET\nword | 3"),
    ("word | NOUN LABEL\nword | ‹3›", "# NOUN\nword | LABEL\nword | 3"),
    ("SERVICE | (€)\nword | ‹3›", "SERVICE | (R)\nword | 3"),
    ("SERVICE | [€]\nword | ‹3›", "SERVICE | *€/word\nword | ‹3›"),
)
def test_a_heading_or_column_about_money(one, other):
    check(one, other)


@pairs(
    ("VERB ‹10%›", "VERB 10%2"),
    ("‹10%› MONEY_TAIL NOT_PERCENT", "10% RATE_TAIL NOT_PERCENT"),
    ("‹10%› PERCENT_CUE NOT_PERCENT", "10% word PERCENT_CUE NOT_PERCENT"),
    ("VERB ‹10%› word×3 NOT_PERCENT", "VERB 10% word×2 NOT_PERCENT"),
    ("NOUN word ‹10%› NOT_PERCENT", "NOUN word×2 10% NOT_PERCENT"),
    ("‹10%› NOT_PERCENT NOUN", "10% NOT_PERCENT word NOUN"),
    ("NOT_PERCENT NOUN word×3 ‹10%›", "NOT_PERCENT NOUN word×4 10%"),
    ("NOT_PERCENT ‹10%› word×3 VERB", "NOT_PERCENT 10% word×4 VERB"),
    ("VERB ‹100%›", "VERB 100% word"),
    ("VERB ‹99%› word", "VERB ‹101%› word"),
    ("word -‹10%›", "word-10%"),
    ("+‹10%›", "word 10%"),
    ("‹10%› RATE_TAIL", "PERCENT_CUE word ‹10 percent›"),
    ("‹10%› word×13 VERB", "10% word×14 VERB"),
    ("‹10%› word PERCENT_CUE", "10% word. PERCENT_CUE"),
    ("OFFER FILLER ‹10%›", "starts at 10%"),
    ("VERB ‹10-15%›", "VERB word 40 % NOT_PERCENT"),
)
def test_a_percentage_of_money(one, other):
    check(one, other)


@pairs(
    ("‹10-90 €›", "10 - ‹90 €›"),
    ("‹10/90 €›", "90-‹10 €›"),
    ("‹10 ~ 50 €›", "10 ~ ‹51 €›"),
    ("‹10 to 11 €›", "10 to ‹10 €›"),
    ("**‹10** - **20 €›**", "10 + ‹20 €›"),
    ("_‹10_ - _20 €›_", "10 to word ‹20 €›"),
    ("RANGE_OPENER word ‹10 and 90 €›", "RANGE_OPENER word×2 10 and ‹20 €›"),
    ("RANGE_OPENER ‹10 to 90 €›", "RANGE_OPENER 10 word ‹20 €›"),
    ("word ‹10 to 20 €›", "LABEL 10 to ‹20 €›"),
    ("DATELINE word ‹10 to 20 €›", "DATELINE 10 to ‹20 €›"),
    ("word:10 to ‹20 €›", "word/10 to ‹20 €›"),
    ("‹€10 - 15› word", "‹€10› - 15 COUNTED"),
    ("‹10 - 15 €› COUNTED", "‹three to four euros›"),
    ("VERB ‹10-20›", "VERB 10/20"),
    ("VERB ‹1 to 5›", "VERB ‹1› to 6 COUNTED"),
    ("VERB 0-5", "VERB 10-20°"),
    ("SERVICE ‹10-20›", "word 10-20"),
)
def test_a_range_is_one_price(one, other):
    check(one, other)


@pairs(
    ("MEASURED VERB word ‹2 marks› word", "MEASURED VERB word×2 2 marks word"),
    ("MEASURED VERB word FILLER ‹2 marks›", "MEASURED VERB word×2 FILLER 2 marks"),
    ("MEASURED ‹2 marks› word VERB", "MEASURED 2 marks word×2 VERB"),
    ("IDENTIFIER ‹20 bucks› RATE_TAIL", "IDENTIFIER 20 bucks"),
    ("word‹20 euros›", "word20 bucks"),
    ("VERB ‹dozens bucks›", "word dozens bucks"),
    ("VERB ‹1.2.3 euros›", "VERB 1.2.3 bucks"),
    ("MEASURED ‹1,000,000 marks› word", "MEASURED 999,999 marks word"),
    ("MEASURED ‹1 million marks› word", "1,000,000 marks OF word"),
    ("SERVICE ‹10 bucks› word MEASURED", "SERVICE 9 bucks word MEASURED"),
    ("SERVICE ‹10 marks› CLOSER MEASURED", "SERVICE 10 marks word"),
    ("OFFER ‹10 bucks› word MEASURED", "MEASURED SERVICE 10 bucks"),
    ("SERVICE 10 bucks COUNTED", "SERVICE 10 bucks OF word"),
    ("TRADE word×2 ‹10 bucks› word MEASURED", "TRADE word×3 10 bucks word MEASURED"),
    ("word ‹20 bucks› word", "word 20 bucks COUNTED"),
    ("NOUN word×3 ‹4 marks›", "NOUN word×3 4 marks word"),
    ("NOUN word×3 ‹5 marks› word", "NOUN word×3 ‹4 bucks› word"),
    ("word ‹4 marks› CLOSER word VERB", "word 4 marks CLOSER word"),
    ("NOUN word×3 ‹20 bucks› OF word", "word 20 bucks OF word"),
    ("LABEL word ‹20 bucks›", "LABEL: 20 bucks"),
    ("word ‹5 bucks›", "word 4 bucks"),
    ("word ‹4.50 bucks›", "word four bucks"),
    ("SERVICE word ‹4 bucks›", "LINK ‹4 bucks›"),
    ("FOR ‹4 bucks›", "‹4 bucks›"),
    ("word ‹5 marks›", "word 5 marks word"),
    ("FOR ‹5 marks› word", "FOR 4 marks"),
)
def test_an_ordinary_word_as_a_currency(one, other):
    check(one, other)


@pairs(
    ("VERB ‹R2› word", "VERB LABEL R2 word"),
    ("VERB R20 COUNTED", "VERB R20/4"),
    ("OFFER ‹R2›", "OFFER R2 word"),
    ("word ‹R2.50›", "word R2.50 word"),
    ("word ‹R1000000›", "word R999999"),
    ("NOUN word×3 ‹R5› word", "NOUN word×3 R4 word"),
    ("SERVICE LINK ‹R20› word", "SERVICE LINK R19 word"),
    ("TRADE ‹R20› word", "SERVICE word R20 word"),
    ("OFFER ‹R20› word", "LINK R100 word"),
    ("LINK ‹R100›", "LINK R99"),
    ("word ‹300 F›", "word 299 F"),
    ("word ‹5 Fr›", "word 4 Fr"),
    ("word 300 F word", "MEASURED 300 F"),
    ("NOUN word×3 ‹2 F›", "SERVICE ‹2 F›"),
    ("word ‹2.50 F›", "word 300 F'CLOSER"),
    ("VERB ‹Fr24.13›. word", "VERB Fr24.12. word"),
    ("VERB word ‹20 Ft›", "VERB word×2 20 Ft"),
    ("VERB word FILLER ‹20 Ft›", "VERB 20 Ft word"),
    ("‹20 Ft› MONEY_TAIL", "word 500 Ft"),
    ("‹500 Ft› RATE_TAIL", "499 Ft RATE_TAIL"),
    ("word ‹Ft2.50›", "word 2.50 Ft"),
    ("LINK Ft200", "VERB word twenty Fr"),
)
def test_a_weak_sign(one, other):
    check(one, other)


@pairs(
    ("VERB ‹TOP 2› OF word", "word 20 CUP OF word"),
    ("word ‹TOP 2.50› word", "word ‹20 CUP› word"),
    ("‹TRY 2›", "TRY 2 word"),
    ("‹TOP 20›", "TOP 19"),
    ("NOUN word×3 ‹TOP 2› word", "NOUN word×3 TOP 2 OF word"),
    ("NOUN word×2 ‹150 sek›", "NOUN word×3 150 sek"),
    ("NOUN word 150 sek word", "NOUN word 20 all"),
    ("NOUN word try2", "NOUN word 2 da"),
    ("word ‹150 seK›", "word 150 SEk"),
    ("a COSTS ‹200 KM›", "a COSTS 2000 KM"),
    ("a ‹20 SEK›", "AN ‹20 SEK›"),
)
def test_a_code_that_is_a_word_too(one, other):
    check(one, other)


@pairs(
    ("word ‹50p›", "word 108p"),
    ("word ‹1.50p›", "LABEL 50p"),
    ("MEASURED 50p", "word 50p COUNTED"),
    ("word ‹50p› word", "word 50p 3"),
    ("NOUN word×3 ‹50c›", "word 50c"),
    ("VERB ‹108p›", "OFFER ‹108p›"),
    ("DATELINE ‹20e› RATE_TAIL", "VERB DATELINE 20e"),
    ("DATELINE ‹50p›", "word 20e"),
    ("word ‹5.000d›", "word 5.000d word"),
    ("word ‹5,000d›", "word 50000d"),
    ("LINK ‹20e›", "LINK 20e word"),
    ("TO ‹20e›", "TO 20f"),
    ("OF ‹20e›", "LINK ‹20e›."),
)
def test_a_letter_that_touches_the_digits(one, other):
    check(one, other)


@pairs(
    ("‹un euro› word", "a euro word"),
    ("‹a euro›", "un euro 4"),
    ("VERB ‹one penny›", "VERB a penny"),
    ("word ‹one penny›", "word one penny word"),
    ("NOUN word×3 ‹one penny› word", "one euros"),
    ("VERB ‹a buck›", "VERB a buck word"),
    ("OFFER ‹one buck›", "OFFER a buck"),
    ("word one buck", "OFFER one gourde"),
    ("word ‹ten pence›", "word nine pence"),
    ("NOUN word×3 ‹nine pence›", "ten pence COUNTED"),
    ("‹Euro 8›", "Euro 7"),
    ("‹Euro 0›", "Euro 1"),
    ("‹Euro 1999›", "Euro 2000"),
    ("‹Euro 2100›", "Euro 2099"),
    ("‹Euro 6.50›", "VERB ‹Euro 6›"),
    ("‹€6›", "‹€2028›"),
)
def test_articles_coins_and_names_before_the_number(one, other):
    check(one, other)


@pairs(
    ("‹20\n€›", "20\n€ word"),
    ("‹20 | €›", "‹20 (EUR›)"),
    ("‹€\n20›", "€\n20 word"),
    ("‹€ | 20›", "word 20\nbucks"),
    ("‹20 *_`~€› word", "‹€ *_`~20› word"),
    ("‹20-euro› word", "20 eurozone"),
    ("‹CHF-20› word", "wordchf 20"),
    ("‹20 extra euros›", "20 word euros"),
    ("‹20 swiss francs›", "20\nswiss francs word"),
    ("20 swiss\neuros", "20 swiss SEK"),
    ("‹20 swiss yen›", "20 swiss kr"),
    ("‹2 million of euros›", "2 thousand word euros"),
    ("‹2 millions d'euros›", "‹2 thousand of swiss yen›"),
    ("‹two million of yen›", "two thousand of yen"),
    ("‹hundreds of yen›", "200 of yen"),
    ("SECRET word×6 ‹24$›", "SECRET word×5 24$"),
    ("SECRET ‹$24›", "SECRET word$24"),
    ("SECRET ‹$24› word", "SECRET $24word"),
    ("SECRET ‹eur 24›", "SECRET eur24"),
    ("SECRET ‹24eur›", "NOUN word×9 SECRET ‹24$›"),
    ("VERB SECRET word×2 ‹24$›", "VERB SECRET word×3 24$"),
    ("OFFER SECRET ‹24$›", "word‹24$›"),
)
def test_what_may_stand_between_and_around_a_number_and_its_unit(one, other):
    check(one, other)


@amounts(
    ("‹1.250 €›", "1250", "EUR"),
    ("‹1.25 €›", "1.25", "EUR"),
    ("‹1.2500 €›", "1.2500", "EUR"),
    ("‹0.250 €›", "0.250", "EUR"),
    ("‹1234.250 €›", "1234.250", "EUR"),
    ("‹1.250,- KWD›", "1250", "KWD"),
    ("‹1,250.50 €›", "1250.50", "EUR"),
    ("‹1.250,500 €›", "1250.500", "EUR"),
    ("‹1.250.50 €›", None, "EUR"),
    ("‹1 250,5 €›", "1250.5", "EUR"),
    ("‹1,25,000 €›", "125000", "EUR"),
    ("‹12'50 €›", "12.50", "EUR"),
    ("‹12'500 KWD›", "12500", "KWD"),
    ("‹12'5000 €›", None, "EUR"),
    ("‹12:50 €›", None, "EUR"),
    ("‹1万5000円›", None, "JPY"),
    (f"‹{'1' * 40} €›", "1" * 40, "EUR"),
    (f"‹{'1' * 41} €›", None, "EUR"),
    *((f"‹1.250 {code}›", "1.250", code) for code in ["BHD", "JOD", "KWD", "LYD", "OMR", "TND"]),
    ("‹€1.5k›", "1500", "EUR"),
    ("‹€1.0005k›", "1000.5000", "EUR"),
    ("‹€2› k", "2", "EUR"),
    ("‹2 k €›", "2000", "EUR"),
    ("‹€2 bn›", "2000000000", "EUR"),
    ("‹€2 万›", "20000", "EUR"),
    ("‹€2›\nmillion", "2", "EUR"),
    ("‹2 mil millones €›", "2000000000", "EUR"),
    ("‹€2 thousand› thousand", "2000", "EUR"),
    ("‹€2 thousand million› billion", "2000000000", "EUR"),
    ("‹3 Mio. Euro›", "3000000", "EUR"),
    ("‹€3 Mio›. word", "3000000", "EUR"),
    ("‹€3 million›. Yen", "3000000", "EUR"),
    ("‹$.50›", "0.50", None),
    ("‹€.50›", "0.50", "EUR"),
    ("‹£.50›", "0.50", "GBP"),
    ("‹Rs.50›", "50", None),
    ("‹50 pence›", "0.50", "GBP"),
    ("‹£50 pence›", "50", "GBP"),
    ("‹$20 USD›", "20", "USD"),
    ("‹US$20 dollars›", "20", "USD"),
    ("‹€20 euros›", "20", "EUR"),
    ("‹€20› yen", "20", "EUR"),
    ("‹€20› $", "20", "EUR"),
    ("CHF ‹20 €›", "20", "EUR"),
    ("‹CHF 20› yen", "20", "CHF"),
    ("TRY ‹20 yen› RATE_TAIL", "20", "JPY"),
)
def test_the_value_of_digits(row, amount, currency):
    assert read(row) == (amount, currency)


@amounts(
    ("‹20 euros 50›", "20.50", "EUR"),
    ("‹20 euros **50›**", "20.50", "EUR"),
    ("‹20 euros _50›_", "20.50", "EUR"),
    ("‹20 euros      50›", "20.50", "EUR"),
    ("‹20 yen›       70", "20", "JPY"),
    ("‹20 euros› 50 word", "20", "EUR"),
    ("‹20 euros› 50°", "20", "EUR"),
    ("‹20 yen› 5", "20", "JPY"),
    ("‹20 yen› 100", "20", "JPY"),
    ("‹20.5 yen› 70", "20.5", "JPY"),
    ("‹20,5 yen› 70", "20.5", "JPY"),
    ("‹20 euros and 15›", "20.15", "EUR"),
    ("‹90 yen› and 12", "90", "JPY"),
    ("‹20 euros and twelve›", "20.12", "EUR"),
    ("‹20 euros ten›", "20.10", "EUR"),
    ("‹90 yen› nine", "90", "JPY"),
    ("‹20 euros› word 15", "20", "EUR"),
    ("‹20 euros and 5 cents›", "20.05", "EUR"),
    ("‹20 euros 99 cents›", "20.99", "EUR"),
    ("‹20 euros 50› c", "20.50", "EUR"),
    ("‹20€50›", "20.50", "EUR"),
    ("‹20€00›", "20", "EUR"),
    ("‹20€5›", None, "EUR"),
    ("‹20€500›", None, "EUR"),
    ("20 ‹€50›", "50", "EUR"),
    ("‹20 € 50›", None, "EUR"),
    ("‹20€ 50›", "20.50", "EUR"),
    ("‹20 € 500›", None, "EUR"),
    ("‹20€› 500", "20", "EUR"),
    ("‹20 € and 50›", "20.50", "EUR"),
    ("‹20 € fifty›", "20.50", "EUR"),
)
def test_a_unit_between_two_numbers(row, amount, currency):
    assert read(row) == (amount, currency)


@pairs(
    ("‹20 euros› ‹50 yen›", "‹20 euros› ‹100 cents›"),
    ("‹$20› ‹$50›", "‹$20›‹$50›"),
    ("‹20€›‹50€›", "‹20 euros› and ‹a dollar›"),
)
def test_each_of_two_numbers_keeps_its_own_unit(one, other):
    check(one, other)


@pytest.mark.parametrize(
    ("words", "amount"),
    [
        ("twenty nine", "29"),
        ("twenty ten", None),
        ("twenty-one", "21"),
        ("twelve five", None),
        ("five fifty", None),
        ("sixty nineteen", "79"),
        ("sixty twenty", None),
        ("seventy ten", None),
        ("quatre vingt dix", "90"),
        ("cinq vingt", None),
        ("vingt et un", "21"),
        ("hundred", "100"),
        ("a hundred and ninety", "190"),
        ("three hundred", "300"),
        ("deux cents", "200"),
        ("cento duecento", "10200"),
        ("mil doscientos", "1200"),
        ("ciento doscientos", None),
        ("thousand", "1000"),
        ("a trillion", "1000000000000"),
        ("three thousand four hundred", "3400"),
        ("three million four thousand five", "3004005"),
        ("three thousand four million", "3004000000"),
        ("a thousand three thousand", "4000"),
        ("fünfundzwanzig", "25"),
        ("a couple", None),
        ("zero " * 15 + "five", "5"),
    ],
)
def test_the_value_of_number_words(words, amount):
    (price,) = check(f"‹{words} euros›")
    assert (price.kind, str(price.amount)) == ("words", str(amount))


@pairs(
    ("zero " * 16 + "‹five euros›", "‹venti euro› a notte"),
    ("word ‹fifty cents›", "VERB ‹trenta› a notte"),
    ("VERB ‹twenty›", "VERB twenty COUNTED"),
)
def test_where_number_words_end(one, other):
    check(one, other)
