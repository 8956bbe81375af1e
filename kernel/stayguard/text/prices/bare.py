"""Numbers with no currency: is one plainly money, or a share of money?"""

from decimal import Decimal
from typing import Final

from .context import (
    Tokens,
    closes,
    counts_things,
    has_money_noun,
    is_labelled,
    lead_of,
    speaks_of_money,
    stands_under_prices,
    tail_of,
    tokens_after,
    tokens_before,
)
from .lexicon import Lexicon

# Below these, a whole number is more often a count of guests, nights or towels.
LEAST_SUM: Final = 5
_LEAST_SUM_AFTER_FOR: Final = 15
_LATEST_HOUR: Final = 14
_LAST_DAY: Final = 31
_CELL_MARKS: Final = frozenset("|:-=")


def is_bare_price(
    folded: str, start: int, end: int, value: Decimal, sibling: Decimal | None, lexicon: Lexicon
) -> bool:
    """`sibling` is the amount of the price before this one in the sentence, if there is one."""
    after = tokens_after(folded, end)
    if counts_things(after, lexicon):
        return False
    before = tokens_before(folded, start)
    lead = lead_of(before, lexicon)
    tail = tail_of(after, lexicon)
    is_closed = closes(after, lexicon)
    has_cents = end - start > 3 and folded[end - 3] in ".,"
    is_sum = has_cents or value >= LEAST_SUM
    # An unknown word after the number may be what it counts. A plural most likely is.
    may_close = is_closed or (is_sum and after[0][-1] != "s" and not after[0].isdigit())

    if lexicon.verbs.ends(before, lead):
        return may_close
    if lexicon.offers.ends(before, lead) and is_closed and (tail or value >= _LEAST_SUM_AFTER_FOR):
        return is_sum and (bool(tail) or lexicon.measured.isdisjoint(before))
    if is_labelled(before[:lead], lexicon):
        return False
    if (is_sum and tail == "money") or (value > 12 and lexicon.verbs_after.starts(after)):
        return True
    if _names_an_identifier(before, lexicon):
        return False
    is_linked = bool(lexicon.links.ends(before, lead))
    word = before[lead - 1] if lead else ""
    may_be_a_year = end - start == 4 and 1900 <= value < 2050
    if may_be_a_year and not tail and value % 50 and _introduces_a_date(before, lead, lexicon):
        return False
    if lexicon.nouns.ends(before, lead) or word.endswith(lexicon.noun_endings):
        return is_closed and (is_sum or not after)
    of_money = speaks_of_money(before, lexicon)
    if is_linked and has_money_noun(before[max(0, lead - 5) : lead], lexicon):
        return may_close and (is_sum or not lexicon.services.within(after[:1])) and value > 0
    if not is_closed or (not of_money and not lexicon.measured.isdisjoint([*before, *after[:4]])):
        return False
    of_service = lexicon.services.within(before)
    is_for = word in lexicon.for_words
    if tail:
        return (is_sum and (value >= 10 or not is_for)) or (is_linked and (of_money or of_service))
    if word in lexicon.months and value <= _LAST_DAY:
        return False
    if lexicon.datelines.ends(before, lead) and value <= _LAST_DAY:
        return False
    if sibling and is_sum and sibling / 3 <= value <= sibling * 3:
        return is_linked or word in lexicon.audiences or value > _LAST_DAY or has_cents
    if is_sum and speaks_of_money(after[1:4], lexicon) and after[0] in lexicon.pointers:
        return value >= _LEAST_SUM_AFTER_FOR
    if value >= _LEAST_SUM_AFTER_FOR and (
        lexicon.trades.ends(before, lead)
        or (value > _LAST_DAY and lexicon.trades.within([*before[-6:], "", *after[:5]]))
    ):
        return True
    if after and after[0] in lexicon.of_words and not of_money:
        return False
    if is_for or word in lexicon.to_words or lexicon.offers.ends(before, lead):
        is_cued = of_money or of_service or lexicon.offers.within(before)
        return is_cued and (has_cents or value >= (_LEAST_SUM_AFTER_FOR if is_for else 25))
    if of_money and is_sum:
        # "The late check-out fee on Sundays is 20", "Dafür berechnen wir in der Regel 20".
        if is_linked or word in lexicon.audiences or has_cents or value > _LAST_DAY:
            return True
        return lexicon.services.within(before[-3:]) or bool(lexicon.verbs.within(before[-3:]))
    if not lexicon.timed.isdisjoint(before) and (
        value <= _LATEST_HOUR or (value < 24 and "." in folded[start:end])
    ):
        return False
    if is_sum and of_service and (is_linked or lexicon.services.ends(before, lead)):
        return True
    if is_sum and is_linked and speaks_of_money(after[:5], lexicon):
        return True
    return word in _CELL_MARKS and stands_under_prices(folded, start, lexicon)


def _introduces_a_date(before: Tokens, lead: int, lexicon: Lexicon) -> bool:
    return bool(lexicon.datelines.ends(before, lead)) or any(
        before[lead - 1 : lead] and before[lead - 1] in words
        for words in (lexicon.of_words, lexicon.to_words, lexicon.for_words, lexicon.months)
    )


def _names_an_identifier(before: Tokens, lexicon: Lexicon) -> bool:
    """Tell whether "code" or "number" stands nearer than any word about money."""
    for at in reversed(range(len(before))):
        if before[at] in lexicon.identifiers or before[at] in lexicon.secrets:
            rest = before[at + 1 :]
            return not (
                speaks_of_money(rest, lexicon) or ("," in rest and lexicon.services.within(rest))
            )
    return False


def is_money_percent(folded: str, start: int, end: int, lexicon: Lexicon) -> bool:
    """Judge a percentage whose sign or word ends at `end`."""
    if folded[end : end + 1].isdigit():  # "%20" in a web address
        return False
    before, after = tokens_before(folded, start), tokens_after(folded, end)
    if tail_of(after, lexicon) == "money" or lexicon.percent_cues.starts(after):
        return True
    if not lexicon.not_money_percent.isdisjoint(after[:3]):
        return has_money_noun(before[-2:], lexicon)
    is_all = folded.startswith("100", start) and not closes(after, lexicon)  # "100% cotton"
    if is_all or not lexicon.not_money_percent.isdisjoint(before):
        return has_money_noun(before[-4:], lexicon) or speaks_of_money(after[:4], lexicon)
    if start and folded[start - 1] in "-+" and not folded[max(0, start - 2) : start - 1].isalnum():
        return True
    if any(
        speaks_of_money(side, lexicon) or lexicon.percent_cues.within(side)
        for side in (before, after)
    ):
        return True
    if tail_of(after, lexicon) or lexicon.offers.ends(before, lead_of(before, lexicon)):
        return True
    return bool(before) and before[-1] in _CELL_MARKS and stands_under_prices(folded, start, lexicon)
