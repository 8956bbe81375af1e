"""Numbers with no currency: is one plainly money, or a share of money?

Both rules give None when the sentence does not say, and a heading above it may.
"""

from decimal import Decimal
from typing import Final

from .context import (
    Roles,
    after,
    before,
    closes,
    counts_things,
    is_labelled,
    lead_of,
    names_an_identifier,
    tail_of,
)
from .roles import (
    AUDIENCE,
    CLOSER,
    COLON,
    DATELINE,
    DEFINITE,
    DIGITS,
    FOR,
    IDENTIFIER,
    LINK,
    MEASURED,
    MONEY,
    MONEY_TAIL,
    MONTH,
    NOT_PERCENT,
    NOUN,
    OF,
    OFFER,
    PERCENT_CUE,
    POINTER,
    SECRET,
    SERVICE,
    STOP,
    STREET,
    TIMED,
    TO,
    TRADE,
    VERB,
    VERB_AFTER,
)

# Below these, a whole number is more often a count of guests, nights or towels.
LEAST_SUM: Final = 5
_LEAST_OFFER: Final = 15
_LEAST_AFTER_TO: Final = 25
_LATEST_HOUR: Final = 14
_LAST_DAY: Final = 31
_MILLION: Final = 1_000_000


def is_bare_price(
    roles: Roles,
    first: int,
    next_at: int,
    following: str,
    number: str,
    value: Decimal,
    sibling: Decimal | None,
) -> bool | None:
    """Judge the number in the tokens from `first` up to `next_at`, which is `following`.

    `sibling` is the amount of the price before it in the sentence, if there is one.
    """
    if counts_things(roles, next_at):
        return False
    lead = lead_of(roles, first)
    if roles[lead] & STOP and roles[lead - 1] & (VERB | COLON) and value > 12:
        lead -= 1  # "Cleaning fee:" with the sum on the next line.
    intro, tail = roles[lead], tail_of(roles, next_at)
    is_closed = bool(tail or roles[next_at] & CLOSER)
    has_cents = len(number) > 3 and number[-3] in ".,"
    is_sum = has_cents or value >= LEAST_SUM
    # An unknown word after the number may be what it counts. A plural most likely is.
    may_close = is_closed or (
        is_sum and (following[-1] != "s" or value >= 100) and not roles[next_at] & DIGITS
    )
    earlier = before(roles, first)
    if intro & MONEY and not tail and before(roles, lead, 3) & STREET:
        return bool(before(roles, lead) & (SERVICE | MONEY))  # Not "Via Andrea Costa 12".
    if value >= _MILLION and (roles[next_at] & OF or not is_closed) and tail != MONEY_TAIL:
        return False
    if intro & VERB:
        return may_close and bool(is_closed or not earlier & MEASURED)
    is_dated = roles[first - 1] & DATELINE and value <= _LAST_DAY and not tail
    if (
        intro & OFFER
        and not is_dated
        and (is_closed or (may_close and value > _LAST_DAY))
        and (tail or value >= 10)
    ):
        return is_sum and bool(tail or not earlier & MEASURED)
    if is_labelled(roles, lead):
        return False
    if (is_sum and tail == MONEY_TAIL) or (roles[next_at] & VERB_AFTER and value > 12):
        return True
    if earlier & (IDENTIFIER | SECRET) and names_an_identifier(roles, first):
        return False
    is_year = len(number) == 4 and 1900 <= value < 2050 and int(value) % 50
    if is_year and not tail and intro & (DATELINE | OF | TO | FOR | MONTH):
        return False
    if intro & NOUN:
        return is_closed and bool(is_sum or roles[next_at] & STOP)
    if intro & LINK and before(roles, lead, 4) & NOUN:
        return may_close and value > 0
    if not is_closed:
        return False
    if not earlier & MONEY and (earlier | after(roles, next_at, 4)) & MEASURED:
        return False
    if tail:
        if roles[first - 1] & DATELINE and value < 24 and not earlier & MONEY:
            return False  # "We clean at 10 every day."
        is_rate = is_sum and (value >= 10 or not intro & FOR)
        return is_rate or bool(intro & LINK and earlier & (MONEY | SERVICE))
    if (intro | roles[first - 1]) & (MONTH | DATELINE) and value <= _LAST_DAY:
        return False
    if sibling and is_sum and value <= 3 * int(sibling) and sibling <= 3 * int(value):
        return bool(intro & (LINK | AUDIENCE) or value > _LAST_DAY or has_cents)
    return _is_a_sum_by_its_sentence(roles, first, lead, next_at, number, value, earlier)


def _is_a_sum_by_its_sentence(
    roles: Roles, first: int, lead: int, next_at: int, number: str, value: Decimal, earlier: int
) -> bool | None:
    intro = roles[lead]
    has_cents = len(number) > 3 and number[-3] in ".,"
    if not has_cents and value < LEAST_SUM:
        return None
    if roles[next_at] & POINTER and after(roles, next_at + 1, 3) & MONEY:
        return value >= 10
    if value >= _LEAST_OFFER and intro & TRADE:
        return True
    if value >= _LEAST_AFTER_TO and (before(roles, first, 6) | after(roles, next_at, 5)) & TRADE:
        return True
    if (
        value > _LAST_DAY
        and roles[next_at] & FOR
        and lead == first - 1
        and not intro & (DATELINE | TO | STOP)
    ):
        return True  # "The locksmith wanted 160 for ten minutes."
    if has_cents and value >= 3 and not intro & DATELINE and not _may_be_a_time(number):
        return True
    if roles[next_at] & OF and not earlier & MONEY:
        return False
    if intro & (FOR | TO | OFFER):
        has_cents = has_cents and not (earlier & TIMED and _may_be_a_time(number))
        is_enough = has_cents or value >= (_LEAST_OFFER if intro & FOR else _LEAST_AFTER_TO)
        return is_enough and bool(earlier & (MONEY | SERVICE | OFFER))
    if earlier & MONEY:
        # "The late check-out fee on Sundays is 20", "Dafür berechnen wir dann 20".
        is_plain = intro & (LINK | AUDIENCE) or has_cents or value > _LAST_DAY
        is_hedged = lead < first - 1 and not roles[first - 1] & DEFINITE  # "nur 16"
        return bool(is_plain or is_hedged or before(roles, first, 3) & (SERVICE | VERB))
    if earlier & TIMED and (value <= _LATEST_HOUR or (value < 24 and "." in number)):
        return False
    if intro & SERVICE or (intro & LINK and earlier & SERVICE):
        # "Ihr Stellplatz ist die 142": a price takes no article.
        return not roles[first - 1] & DEFINITE
    if intro & LINK and after(roles, next_at, 5) & MONEY:
        return True
    is_free = _LAST_DAY < value < 1900 and not (intro | roles[first - 1]) & (DATELINE | DEFINITE)
    return True if is_free and after(roles, next_at, 8) & NOUN else None


def _may_be_a_time(number: str) -> bool:
    """Or a day and month: "15.30", "24.12"."""
    return (
        number[-3] == "." and len(number) < 6 and number[-2] < "6" and int(number[:-3]) <= _LAST_DAY
    )


def is_money_percent(
    roles: Roles, first: int, next_at: int, *, is_hundred: bool, is_signed: bool
) -> bool | None:
    """Judge the percentage in the tokens from `first` up to `next_at`."""
    tail = tail_of(roles, next_at)
    if tail == MONEY_TAIL or roles[next_at] & PERCENT_CUE:
        return True
    if after(roles, next_at, 3) & NOT_PERCENT:
        return bool((before(roles, first, 2) | after(roles, next_at, 2)) & NOUN)
    earlier = before(roles, first)
    if earlier & NOT_PERCENT or (is_hundred and not closes(roles, next_at)):  # "100% cotton"
        return bool(before(roles, first, 4) & NOUN or after(roles, next_at, 4) & MONEY)
    if is_signed or tail or (earlier | after(roles, next_at)) & (MONEY | PERCENT_CUE):
        return True
    return True if roles[lead_of(roles, first)] & (OFFER | LINK) == OFFER else None
