"""The roles that a token can play around a number, one bit each.

Most are lists in the locale files; rules/find_prices.md says what each means.
"""

from functools import reduce
from operator import or_
from typing import Final

(
    UNIT_START,  # May begin a unit that follows a number.
    UNIT_END,  # May end a unit that leads one.
    BEFORE_UNIT,  # May stand between a number and its unit: "million", "extra".
    DIGITS,
    STOP,
    COMMA,
    COLON,
    COUNTED,
    LABEL,
    CLOSER,
    FILLER,
    VERB,
    OFFER,
    TRADE,
    NOUN,
    SERVICE,
    LINK,
    MONEY_TAIL,
    RATE_TAIL,
    VERB_AFTER,
    OF,
    TO,
    FOR,
    AND,
    RANGE,
    RANGE_OPENER,
    MONTH,
    DATELINE,
    IDENTIFIER,
    SECRET,
    MEASURED,
    TIMED,
    AUDIENCE,
    POINTER,
    DEFINITE,
    STREET,
    PERCENT_CUE,
    NOT_PERCENT,
    # The highest bits, so that `max` over a text's roles tells which of them it holds.
    CUE,  # Part of a word or phrase about money.
    ARTICLE,
    SINGULAR_UNIT,  # An article before it may be a number.
    NUMBER_WORD,
) = (1 << place for place in range(42))

MONEY: Final = VERB | NOUN

# A phrase gives these roles to its last token, where a number after it meets it.
AT_THE_END: Final = {
    "verbs": VERB,
    "offers": OFFER,
    "trades": TRADE,
    "nouns": NOUN,
    "services": SERVICE,
    "links": LINK,
    "labels": LABEL,
    "datelines": DATELINE,
    "identifiers": IDENTIFIER,
    "secrets": SECRET,
    "measured": MEASURED,
    "definite": DEFINITE,
    "streets": STREET,
    "timed": TIMED,
    "audiences": AUDIENCE,
    "for_words": FOR,
    "to_words": TO,
    "range_openers": RANGE_OPENER,
}
# And these to its first token.
AT_THE_START: Final = {
    "counted": COUNTED,
    "closers": CLOSER,
    "money_tails": MONEY_TAIL,
    "rate_tails": RATE_TAIL,
    "verbs_after": VERB_AFTER,
    "percent_cues": PERCENT_CUE,
    "not_money_percent": NOT_PERCENT,
    "of_words": OF,
    "and_words": AND,
    "range_words": RANGE,
    "pointers": POINTER,
    "months": MONTH | COUNTED,
}
LAST_TOKENS: Final = reduce(or_, AT_THE_END.values())
FIRST_TOKENS: Final = reduce(or_, AT_THE_START.values())
CUES: Final = MONEY | OFFER | TRADE | SERVICE | MONEY_TAIL | RATE_TAIL | VERB_AFTER
