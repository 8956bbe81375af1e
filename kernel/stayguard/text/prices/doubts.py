"""Words and signs that are a currency only sometimes: pounds, TRY, R, Fr."""

import re
from decimal import Decimal
from typing import Final

from .bare import LEAST_SUM
from .context import (
    closes,
    counts_things,
    has_cue,
    is_labelled,
    lead_of,
    speaks_of_money,
    tail_of,
    tokens_after,
    tokens_before,
)
from .lexicon import Lexicon

# What makes digits part of a time, date, code, ordinal or phone number.
GOES_ON: Final = re.compile(r"[a-z°#]|[:/*-][0-9]| [0-9]|-[a-z]")
_DAY_AND_MONTH: Final = re.compile(r"[0-3]?[0-9]\.(?:0?[1-9]|1[0-2])\.(?:[0-9]| [a-z(-]|,)")


def is_currency(
    folded: str,
    span: tuple[int, int],
    unit: str,
    number: str,
    value: Decimal | None,
    *,
    leads: bool,
    is_loose: bool,
    lexicon: Lexicon,
) -> bool:
    """Judge the `unit` of a would-be price at `span`. `value` includes any "million"."""
    start, end = span
    in_digits = number[0] <= "9"
    is_unsure = unit in lexicon.unsure
    if not in_digits and (leads or (len(unit) < 3 and unit.isascii() and unit.isalpha())):
        return False
    before, after = tokens_before(folded, start), tokens_after(folded, end)
    is_closed = closes(after, lexicon)
    if is_loose and (is_unsure or not is_closed):
        return False
    lead = lead_of(before, lexicon)
    is_cued_near = has_cue(before[max(0, lead - 2) :], after[:2], lexicon)
    is_cued = is_cued_near or has_cue(before, after, lexicon)
    if number in lexicon.articles:
        if unit[-1] == "s" or unit in lexicon.capitals or (after and after[0].isdigit()):
            return False
        if unit in lexicon.cents:  # "You won't pay a penny."
            return (is_cued or is_closed) and number not in lexicon.closers
        return (is_closed and is_cued) if is_unsure else is_closed or number not in lexicon.closers
    is_whole = number.isdigit() or not in_digits
    is_small = is_whole and value is not None and value < LEAST_SUM
    if leads and unit in lexicon.leading_names:
        # "Euro 6" is an emission class, and "Euro 2028" a tournament.
        return is_cued_near or not (is_whole and value and (value < 8 or 2000 <= value < 2100))
    if not is_unsure:
        return True
    if leads and (counts_things(after, lexicon) or GOES_ON.match(folded, end)):
        return False
    is_offered = bool(lexicon.offers.ends(before, lead)) or lexicon.services.within(before) or lexicon.trades.within(before[-3:])
    is_linked = any(each.ends(before, lead) for each in (lexicon.links, lexicon.offers, lexicon.trades))
    if unit in lexicon.weak:
        if unit in lexicon.counted.words:  # "KM", "ft"
            return is_closed and (
                speaks_of_money(before[max(0, lead - 2) :], lexicon)
                or tail_of(after, lexicon) == "money"
                or ((value or 0) >= 500 and tail_of(after, lexicon) == "rate")
            )
        if is_labelled(before, lexicon) or _DAY_AND_MONTH.match(folded, end - len(number)):
            return False
        if leads:
            is_sum = not is_whole or (value or 0) >= 1_000_000
            # "R44" and "P2" name a road and a car park unless they are what something is.
            is_stated = is_offered and (value or 0) >= 20 and (is_linked or not lead)
            return is_cued_near or (is_sum and is_closed) or (is_cued and not is_small) or is_stated
        if is_cued_near or not lexicon.measured.isdisjoint(before):
            return is_cued_near
        return is_closed and (is_cued or is_offered or not is_whole or (value or 0) >= 300)
    is_followed_by_of = bool(after) and after[0] in lexicon.of_words
    if unit in lexicon.capitals:
        if is_cued_near or not is_whole:
            return True
        return not is_followed_by_of and (not leads or (is_closed and (value or 0) > 10) or is_cued)
    if is_cued_near:
        return True
    if not lexicon.measured.isdisjoint([*before, *after]) or counts_things(after, lexicon):
        return False
    if is_cued or (value or 0) >= 1_000_000:
        return is_closed or unit in lexicon.likely or not is_small
    if is_followed_by_of or is_labelled(before, lexicon) or value is None:
        return False
    is_introduced = is_offered or not lead or is_linked
    if unit in lexicon.likely:
        return not is_small or is_introduced or before[lead - 1] in lexicon.for_words
    return is_closed and not is_small


def is_suffixed_price(folded: str, span: tuple[int, int], unit: str, lexicon: Lexicon) -> bool:
    """Judge a letter glued to the digits: "50p" and "20e", but not "1080p" or "le 20e étage"."""
    start, end = span
    before, after = tokens_before(folded, start), tokens_after(folded, end)
    if is_labelled(before, lexicon) or folded[end : end + 1].isdigit() or counts_things(after, lexicon):
        return False
    if not lexicon.measured.isdisjoint(before):
        return False
    lead = lead_of(before, lexicon)
    if lexicon.datelines.ends(before, len(before)):
        return has_cue((), after[:2], lexicon)
    if has_cue(before[max(0, lead - 3) :], after[:2], lexicon) or lexicon.offers.ends(before, lead):
        return True
    is_linked = bool(lexicon.links.ends(before, lead))
    if unit in lexicon.cents:
        digits = folded[start : end - len(unit)]
        is_under_a_unit = len(digits.partition(".")[0]) < 3 and not folded[start - 1 : start].isalnum()
        return is_under_a_unit and (unit != "c" or speaks_of_money([*before, *after], lexicon))
    if end - start > 5 and folded[end - 5] in ".,":  # "45.000đ"
        return closes(after, lexicon)
    return is_linked and bool(after) and after[0] in lexicon.for_words
