"""Numbers in digits and in words, and their values."""

import re
from decimal import Context, Decimal
from typing import Final, TypeAlias

from .lexicon import Lexicon
from .roles import (
    AND,
    ARTICLE,
    COUNTED,
    NUMBER_WORD,
    RANGE,
    SINGULAR_UNIT,
    TO,
    UNIT_END,
    UNIT_START,
)

# A number's first token and the token after it, its span in the folded text, and its value if it
# is spelled out and adds up. Digits are read only once the currency is known, as "1.250" is a
# thousand euros but one dinar.
Number: TypeAlias = tuple[int, int, int, int, Decimal | None]

# Each branch is decided by its first characters, so matching never backtracks far.
NUMERAL: Final = re.compile(
    r"([0-9](?:[0-9]{0,2}(?: [0-9]{3}(?![0-9]))+|[0-9]*)"
    r"(?:[.,':万千億亿만][0-9]+)*(?:[.,]--?(?![0-9]))?)"
)
_GROUPED: Final = re.compile(r"[1-9][0-9]{0,2}(?:([., '])(?:[0-9]{2}\1)*[0-9]{3}(?:\1[0-9]{3})*)?")
_LONGEST_NUMERAL: Final = 40
_LONGEST_RUN: Final = 16
_ENDS_OR_JOINS: Final = COUNTED | UNIT_START | NUMBER_WORD | AND
_SCALES: Final = frozenset(10**power for power in range(2, 13))
# Exact for the longest numeral times any scale, whatever the caller's own context.
EXACT: Final = Context(prec=200, traps=[])
_THREE_DECIMALS: Final = frozenset({"BHD", "JOD", "KWD", "LYD", "OMR", "TND"})


def numeral_value(numeral: str, currency: str | None = None) -> Decimal | None:
    """Read digits with any of the usual separators. A lone one before three digits groups them."""
    if len(numeral) > _LONGEST_NUMERAL:
        return None
    if numeral[-1] == "-":
        numeral, currency = numeral.rstrip("-.,"), None
    if numeral.isdigit():
        return Decimal(numeral)
    if ":" in numeral or not numeral.isascii():
        return None
    mark = max(numeral.rfind("."), numeral.rfind(","), numeral.rfind("'", -3))  # Spain: "12'50"
    whole, fraction = (numeral[:mark], numeral[mark + 1 :]) if mark >= 0 else (numeral, "")
    is_decimal = whole.isdigit() and fraction.isdigit()
    if is_decimal and (len(fraction) != 3 or currency in _THREE_DECIMALS):
        return Decimal(f"{whole}.{fraction}")
    if _GROUPED.fullmatch(numeral):
        return Decimal(_digits(numeral))
    if fraction.isdigit() and (
        whole.isdigit() or (numeral[mark] not in whole and _GROUPED.fullmatch(whole))
    ):
        return Decimal(f"{_digits(whole)}.{fraction}")
    return None


def _digits(numeral: str) -> str:
    return "".join(filter(str.isdigit, numeral))


def scaled(value: Decimal | None, scale: int) -> Decimal | None:
    if value is None:
        return None
    product = EXACT.multiply(value, scale)
    return Decimal(int(product)) if product == int(product) else product


def spelled_numbers(
    folded: str, tokens: list[str], roles: list[int], lexicon: Lexicon
) -> list[Number]:
    """Give each longest run of number words, and each article before a unit."""
    numbers: list[Number] = []
    end = offset = located = 0
    for first, role in enumerate(roles):
        if role < ARTICLE or first < end:
            continue
        end = first + 1
        if role & ARTICLE:
            if roles[end] & NUMBER_WORD and _is_a_noun(tokens[end], lexicon):
                end += 1  # "a hundred", "a fiver", "una ventina"
            elif not roles[end] & SINGULAR_UNIT:
                continue
        elif not role & NUMBER_WORD:
            continue
        elif roles[end] & _ENDS_OR_JOINS == COUNTED and not roles[first - 1] & (
            RANGE | AND | UNIT_END
        ):
            continue  # "two nights"
        run = [_values(tokens[end - 1], lexicon)]
        while len(run) < _LONGEST_RUN and not roles[end - 1] & ARTICLE:
            following = end + bool(roles[end] & AND)
            # "vingt et un" is one number, but in "venti a notte" the "a" is a preposition.
            is_preposition = roles[following] & TO and run[-1] is not None
            if not roles[following] & (NUMBER_WORD | ARTICLE) or is_preposition:
                break
            if tokens[following] in lexicon.cents and not roles[following + 1] & (
                UNIT_START | NUMBER_WORD
            ):
                break  # "fifty cents", but "deux cents euros"
            run.append(_values(tokens[following], lexicon))
            end = following + 1
        start = 0
        for at in range(located, end):
            if (token := tokens[at]) >= "a":
                offset = folded.index(token, offset) + len(token)
                start = offset - len(token) if at == first else start
        located = end
        numbers.append((first, end, start, offset, _run_value(run)))
    return numbers


def _is_a_noun(word: str, lexicon: Lexicon) -> bool:
    return (
        word in lexicon.vague_numbers
        or word in lexicon.banknotes
        or (lexicon.numbers.get(word) in _SCALES and word not in lexicon.cents)
    )


def _values(word: str, lexicon: Lexicon) -> list[int] | None:
    if word in lexicon.numbers:
        return [lexicon.numbers[word]]
    return [lexicon.banknotes[word]] if word in lexicon.banknotes else lexicon.split_compound(word)


def _run_value(run: list[list[int] | None]) -> Decimal | None:
    total = group = last = 0
    for values in run:
        if values is None:
            return None
        for place, value in enumerate(values):
            if value >= 1000:
                total = (total + group or 1) * value if value > total else total + group * value
                group = 0
            elif value == 100:
                group = (group or 1) * 100
            elif value == 20 and last == 4:  # quatre-vingts
                group += 76
            elif place or not group or _has_room(group, value):
                group += value
            else:
                return None
            last = value
    return Decimal(total + group)


def _has_room(group: int, value: int) -> bool:
    """Tell "twenty five" and "soixante douze" from "five fifty"."""
    rest = group % 100
    if rest == 0:
        return value < 100
    return rest % 10 == 0 and value < (20 if rest in {60, 80} else 10)
