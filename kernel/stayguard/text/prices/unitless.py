"""Prices with no currency: bare numbers, percentages, and slang for a banknote."""

import re
from decimal import Decimal
from typing import Final

from . import context
from .bare import is_bare_price, is_money_percent
from .numbers import numeral_value, scaled
from .reading import GOES_ON, Found, Reading
from .roles import (
    ARTICLE,
    BEFORE_UNIT,
    CLOSER,
    COUNTED,
    DATELINE,
    LABEL,
    RATE_TAIL,
)
from .units import read_scale

_CAME_FROM: Final = re.compile(r"(?:[a-z#]|[0-9][:/ -]|[#°] )\Z")
# A leading zero, five digits in a row that are not round, or too many for a stay.
_NO_SUM: Final = re.compile(r"0[0-9]|[0-9]{4,}[1-9]|.{11}")
# Stands in for number words that do not add up, which are most likely a sum: "acht fünfzig".
_EUROS_AND_CENTS: Final = Decimal(10)


def banknote_price(reading: Reading, index: int) -> Found | None:
    first, next_at, start, end, value = reading.numbers[index]
    is_note = reading.tokens[next_at - 1] in reading.lexicon.banknotes
    if not is_note or reading.folded.startswith("-", end):
        return None
    is_alone = reading.roles[first] & ARTICLE or context.closes(reading.context(), next_at)
    return (start, end, "words", value, None) if is_alone else None


def percent_price(reading: Reading, opener: int, index: int, end: int) -> Found | None:
    folded = reading.folded
    first, _, start, _, _ = reading.numbers[opener]
    reading.floor = end
    if reading.context()[first] & CLOSER or folded[end : end + 1].isdigit():  # "%20" in a link
        return None
    value = reading.value(index)
    is_signed = (
        folded[start - 1 : start] in {"-", "+"} and not folded[start - 2 : start - 1].isalnum()
    )
    verdict = is_money_percent(
        reading.context(),
        first,
        reading.token_at(index, end),
        is_hundred=value == 100,
        is_signed=is_signed,
    )
    if verdict or (verdict is None and context.stands_under_prices(folded, start, reading.lexicon)):
        return start, end, "percent", value, None
    return None


def bare_price(
    reading: Reading, index: int, may_be_bare: bool, sibling: Decimal | None
) -> Found | None:
    folded, lexicon = reading.folded, reading.lexicon
    first, next_at, start, end, value = reading.numbers[index]
    roles, number = reading.roles, folded[start:end]
    if start < reading.floor or _is_counted_or_labelled(roles, first, next_at):
        return None
    is_dashed = number[-1] == "-"  # "25,-" is only ever money.
    if number[0] <= "9":
        if not (may_be_bare or is_dashed or number[-3:-2] in {".", ","}) or _NO_SUM.match(number):
            return None
        value = numeral_value(number)
        if roles[next_at] & BEFORE_UNIT and (scale := read_scale(folded, end, lexicon))[1] > 1:
            if _is_counted_or_labelled(reading.context(), first, next_at):
                return None
            end, value = scale[0], scaled(value, scale[1])
            next_at = reading.token_at(index, end)
        judged_as = value
    elif not may_be_bare or number in lexicon.lookalikes or number in lexicon.articles:
        return None
    elif lexicon.vague_numbers.isdisjoint(reading.tokens[first:next_at]):
        judged_as = _EUROS_AND_CENTS if value is None else value
    else:
        return None
    if judged_as is None or not stands_alone(reading, start, end, next_at):
        return None
    if _is_counted_or_labelled(reading.context(), first, next_at):
        return None
    if number[0] > "9" and roles[first - 1] & DATELINE:
        return None
    if is_dashed or is_bare(reading, first, next_at, start, number, judged_as, sibling):
        return start, end, "bare", value, None
    return None


def _is_counted_or_labelled(roles: list[int], first: int, next_at: int) -> int:
    """Asked before and after phrases get their roles, since single words settle most numbers."""
    return roles[next_at] & COUNTED or roles[first - 1] & LABEL


def is_bare(
    reading: Reading,
    first: int,
    next_at: int,
    start: int,
    number: str,
    value: Decimal,
    sibling: Decimal | None,
) -> bool:
    following = reading.tokens[next_at] if next_at < len(reading.tokens) else "."
    verdict = is_bare_price(reading.context(), first, next_at, following, number, value, sibling)
    if verdict is None:
        return context.stands_under_prices(reading.folded, start, reading.lexicon)
    return verdict


def stands_alone(reading: Reading, start: int, end: int, next_at: int) -> bool:
    if _CAME_FROM.search(reading.folded, max(reading.floor, start - 2), start):
        return False
    return not GOES_ON.match(reading.folded, end) or (
        reading.folded[end].islower()
        and reading.tokens[next_at] not in reading.lexicon.articles
        and bool(reading.lexicon.roles.get(reading.tokens[next_at], 0) & RATE_TAIL)  # "25pp"
    )
