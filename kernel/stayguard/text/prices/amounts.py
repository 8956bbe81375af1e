"""Prices with a currency: which unit belongs to a number, and the amount that they make."""

from decimal import Decimal
from typing import Final

from . import context
from .doubts import is_currency
from .numbers import EXACT, numeral_value, scaled
from .reading import GOES_ON, Found, Reading
from .roles import ARTICLE, BEFORE_UNIT, LINK, UNIT_END, UNIT_START
from .unitless import banknote_price, percent_price
from .units import Unit, read_scale, unit_after, unit_after_a_word, unit_before

_NO_CENTS: Final = Decimal(0)
# From here on, and after a vague number, "of" may come before the unit: "2 millions d'euros".
_LEAST_WITH_OF: Final = 1_000_000
_LONGEST_LINK: Final = len(" avec ")


def price_by_unit(reading: Reading, opener: int, index: int) -> Found | None:
    """Price a number by its unit. `opener` is the same number, or the one that opens its range."""
    folded, lexicon = reading.folded, reading.lexicon
    first, _, first_start, _, _ = reading.numbers[opener]
    _, _, start, digits_end, value = reading.numbers[index]
    in_digits = folded[start] <= "9"
    after, end, scale = _trailing_unit(reading, index)
    if after:
        if after[0] in lexicon.percents:
            return percent_price(reading, opener, index, after[1] + len(after[0]))
        is_plain = in_digits and not after[2] and after[0] not in lexicon.unsure
        if not (is_plain or is_currency(reading, after, opener, index, end, scale)):
            after = _without_full_stop(reading, after, opener, index, end, scale)
    before = None
    if in_digits and reading.roles[first - 1] & UNIT_END:
        before = _leading_unit(reading, opener, index, end, scale)

    cents: Decimal | None = _NO_CENTS
    if before and after and not _agree(reading, before[0], after[0]):
        is_weaker = before[0] in lexicon.unsure or (
            before[0][-1].islower() > after[0][-1].islower()
        )
        before, after = (None, after) if is_weaker else (before, None)
    if after:
        if settled := _settle(reading, index, after, bool(before)):
            end, cents = settled
        else:
            after = None
    if not (unit := after or before):
        return None if in_digits else banknote_price(reading, index)
    price_start = before[1] if before else first_start
    if _may_be_a_password(folded, price_start, end) and context.follows_a_secret(
        reading.context(), first
    ):
        return None

    currency = lexicon.codes[unit[0]] or (lexicon.codes[before[0]] if before else None)
    if scale > 1:
        value = scaled(numeral_value(folded[start:digits_end]), scale)
    elif in_digits:
        value = numeral_value(folded[start:digits_end], currency)
    if cents is None:
        value = None
    elif before and folded[start - 1] in ".," and before[0][-1] != ".":  # "$.50"
        value = numeral_value(f"0.{folded[start:digits_end]}")
    elif value is not None and cents:
        value = EXACT.add(value, EXACT.scaleb(cents, -2))
    elif value is not None and unit[0] in lexicon.cents and not before:
        value = EXACT.scaleb(value, -2)
    return price_start, end, "amount" if in_digits else "words", value, currency


def _trailing_unit(reading: Reading, index: int) -> tuple[Unit | None, int, int]:
    """Give the unit after a number, where the number ends, and the factor of its "million"."""
    folded, lexicon, roles = reading.folded, reading.lexicon, reading.roles
    _, next_at, start, end, value = reading.numbers[index]
    unit = unit_after(folded, end, lexicon)
    if unit and unit[0] not in lexicon.unsure:
        return unit, end, 1
    in_digits, scale = folded[start] <= "9", 1
    if in_digits and roles[next_at] & BEFORE_UNIT:
        end, scale = read_scale(folded, end, lexicon)
        if scale > 1:
            unit = unit_after(folded, end, lexicon)
    is_large = scale > 1 or not (in_digits or (value and value < _LEAST_WITH_OF))
    if (is_large or roles[next_at + 1] & UNIT_START) and (not unit or unit[0] in lexicon.of_words):
        unit = unit_after_a_word(folded, end, lexicon, allow_of=is_large) or unit
    return unit, end, scale


def _without_full_stop(
    reading: Reading, unit: Unit, opener: int, index: int, end: int, scale: int
) -> Unit | None:
    """Judge a sign again, with its dot as the sentence's: "it is 20e.", not "350 E. Main St"."""
    name, at, is_loose = unit
    sign = name.removesuffix(".")
    if sign == name or sign not in reading.lexicon.codes:
        return None
    roles = reading.context()
    is_stated = roles[context.lead_of(roles, reading.numbers[opener][0])] & LINK
    if at > end and (not is_stated or (len(sign) == 1 and sign.isascii())):
        return None
    shorter = sign, at, is_loose
    return shorter if is_currency(reading, shorter, opener, index, end, scale) else None


def _leading_unit(reading: Reading, opener: int, index: int, end: int, scale: int) -> Unit | None:
    lexicon = reading.lexicon
    floor = max(reading.floor, reading.numbers[opener - 1][3]) if opener else 0
    unit = unit_before(reading.folded, floor, reading.numbers[opener][2], lexicon)
    if unit and (unit[2] or unit[0] in lexicon.unsure or unit[0] in lexicon.leading_names):
        return unit if is_currency(reading, unit, opener, index, end, scale) else None
    return unit


def _agree(reading: Reading, before: str, after: str) -> bool:
    """Tell "$20 USD" from "€20 $"."""
    codes = reading.lexicon.codes
    return after[-1].islower() and (not codes[before] or codes[after] in {None, codes[before]})


def _settle(
    reading: Reading, index: int, unit: Unit, has_leading: bool
) -> tuple[int, Decimal | None] | None:
    """Settle a unit that may stand between two numbers.

    Give None when the unit leads the second number; else where the price ends, and its cents.
    """
    folded, lexicon = reading.folded, reading.lexicon
    name, unit_start, _ = unit
    unit_end = unit_start + len(name)
    alone = unit_end, _NO_CENTS
    if (
        index + 1 == len(reading.numbers)
        or reading.numbers[index + 1][2] - unit_end > _LONGEST_LINK
    ):
        return alone
    first, next_at, start, end, _ = reading.numbers[index + 1]
    between = folded[unit_end:start].strip(" *_")
    if (
        start < unit_end
        or (between and between not in lexicon.and_words)
        or reading.roles[first] & ARTICLE
    ):
        return alone
    in_digits, value = folded[start] <= "9", reading.value(index + 1)
    is_cents = value is not None and value < 100
    if own := unit_after(folded, end, lexicon):
        own_end = own[1] + len(own[0])
        if own[0] in lexicon.cents and own[0] not in lexicon.weak and is_cents:
            return own_end, value
        if own[0] not in lexicon.unsure and not folded[own_end : own_end + 1].isdigit():
            return alone
    is_apart = folded[unit_start - 1] == " "
    may_lead = name in lexicon.leading and in_digits and not between
    if may_lead and (has_leading or (is_apart and start == unit_end)):
        return None
    is_cents = is_cents and (end - start == 2 if in_digits else (value or 0) >= 10)
    if start == unit_end and in_digits:
        return end, value if is_cents else None
    if GOES_ON.match(folded, end) or not context.closes(reading.context(), next_at):
        return alone
    is_either = may_lead and is_apart  # The unit may be either number's, so both are covered.
    if is_cents and not {".", ","} & set(folded[slice(*reading.numbers[index][2:4])]):
        if between:  # "15 euro e 50", but not "20 euros and 12 for children"
            return (end, value) if not in_digits or int(value or 0) % 5 == 0 else alone
        return end, None if is_either and name not in lexicon.leading_names else value
    return (end, None) if is_either else alone


def _may_be_a_password(folded: str, start: int, end: int) -> bool:
    return (
        folded[start - 1 : start].islower()
        or folded[end : end + 1].islower()
        or folded[end - 1] == "$"
        or (folded[start] >= "a" and folded[start:end].isalnum())
    )
