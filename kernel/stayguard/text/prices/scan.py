"""One pass over a text's numbers, from left to right, joining the ends of ranges."""

from decimal import Decimal
from typing import Final

from . import context
from .amounts import price_by_unit
from .numbers import EXACT
from .reading import Found, Reading
from .roles import (
    AND,
    ARTICLE,
    BEFORE_UNIT,
    CLOSER,
    COLON,
    COMMA,
    CUE,
    DATELINE,
    DIGITS,
    FOR,
    NUMBER_WORD,
    RANGE,
    RANGE_OPENER,
    STOP,
    UNIT_END,
    UNIT_START,
)
from .unitless import bare_price, is_bare, stands_alone

# "Room 2 to 15 euros" is no range: the ends of one are of a size.
_WIDEST_RANGE: Final = 5
# A line break, a bar or a bracket may part a number from its unit.
_MARKS: Final = STOP | COLON | COMMA


def scan(reading: Reading, highest: int) -> list[Found]:
    found: list[Found] = []
    roles, numbers = reading.roles, reading.numbers
    last = len(numbers) - 1
    range_end = last_price = 0
    has_cue = highest >= CUE and any(map(CUE.__and__, roles))
    for index, (first, next_at, start, end, _) in enumerate(numbers):
        if start < reading.floor:
            continue
        price = sibling = None
        if found and found[-1][2] != "percent" and _is_near(reading, last_price, first):
            sibling = found[-1][3]
        may_be_bare = (
            has_cue or sibling is not None or bool(roles[next_at] & FOR and roles[first] & DIGITS)
        )
        if index < last and numbers[index + 1][0] - next_at < 2 and _opens_range(reading, index):
            price = _range(reading, index, may_be_bare, sibling)
            range_end = numbers[index + 1][3]
        if not price and (
            roles[next_at] & (UNIT_START | BEFORE_UNIT)
            or roles[first - 1] & UNIT_END
            or (roles[next_at + 1] & UNIT_START and roles[next_at] & _MARKS)
            or roles[first] & (NUMBER_WORD | ARTICLE)
        ):
            price = price_by_unit(reading, index, index)
        if not price and end > range_end:
            price = bare_price(reading, index, may_be_bare, sibling)
        if price:
            found.append(price)
            reading.floor, last_price = price[1], next_at
    return found


def _is_near(reading: Reading, earlier: int, at: int) -> bool:
    return at - earlier < context.REACH and "." not in reading.tokens[earlier:at]


def _opens_range(reading: Reading, index: int) -> bool:
    folded, roles = reading.folded, reading.context()
    first, next_at, start, end, _ = reading.numbers[index]
    second, _, second_start, _, _ = reading.numbers[index + 1]
    between = folded[end:second_start]
    if second == next_at:
        joiner = RANGE if between.strip(" *_") in {"-", "~"} else 0
    else:
        joiner = roles[next_at] & (RANGE | AND)
    if not joiner or roles[first] & CLOSER or folded[start - 1 : start] in {":", "/"}:
        return False
    low, high = reading.value(index), reading.value(index + 1)
    if low is None or high is None or low >= high:
        return False
    if between in {"-", "/"} or context.before(roles, first, 2) & RANGE_OPENER:
        return True
    return (
        bool(joiner & RANGE)
        and high <= EXACT.multiply(low, _WIDEST_RANGE)
        and not context.is_labelled(roles, first - 1)
        and not roles[first - 1] & DATELINE
    )


def _range(
    reading: Reading, index: int, may_be_bare: bool, sibling: Decimal | None
) -> Found | None:
    first, _, start, low_end, _ = reading.numbers[index]
    _, next_at, _, end, _ = reading.numbers[index + 1]
    if price := price_by_unit(reading, index, index + 1):
        # In "€10 - 15 minutes away" the second number counts something else.
        if price[1] == end and context.counts_things(reading.context(), next_at):
            return None
        return price[0], price[1], price[2], None, price[4]
    low, number = reading.value(index), reading.folded[start:low_end]
    if not (may_be_bare and low and start >= reading.floor) or "/" in reading.folded[start:end]:
        return None
    if stands_alone(reading, start, end, next_at) and is_bare(
        reading, first, next_at, start, number, low, sibling
    ):
        return start, end, "bare", None, None
    return None
