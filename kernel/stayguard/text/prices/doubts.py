"""Words and signs that are a currency only sometimes: pounds, TRY, R, Fr."""

import re
from decimal import Decimal
from typing import Final

from ..folding import original_span
from .bare import LEAST_SUM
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
from .lexicon import Lexicon
from .numbers import scaled
from .reading import GOES_ON, Reading
from .roles import (
    CLOSER,
    COUNTED,
    DATELINE,
    DIGITS,
    FOR,
    LABEL,
    LINK,
    MEASURED,
    MONEY,
    MONEY_TAIL,
    OF,
    OFFER,
    SERVICE,
    STOP,
    TO,
    TRADE,
)
from .units import Unit

_MILLION: Final = 1_000_000
_LEAST_NO_RANK: Final = 20
_DAY_AND_MONTH: Final = re.compile(r"[0-3]?[0-9]\.(?:0?[1-9]|1[0-2])\.(?:[0-9]| [a-z(-]|,)")


def is_currency(
    reading: Reading, unit: Unit, opener: int, index: int, number_end: int, scale: int
) -> bool:
    """Tell whether a word or sign that may be a currency is one here."""
    name, at, is_loose = unit
    lexicon, folded = reading.lexicon, reading.folded
    _, _, start, end, _ = reading.numbers[index]
    number, leads = folded[start:end], at < start
    in_digits, is_unsure = number[0] <= "9", name in lexicon.unsure
    is_suffix = at == end and name in lexicon.suffixes
    if is_unsure and not leads and folded[start - 1 : start].islower():  # "A300F"
        return False
    if name in lexicon.capitals and not is_suffix and not _is_in_capitals(reading, name, at):
        # "Total: 150 sek" names a currency, but "costs 20 all in" does not.
        if leads or name in lexicon.weak or lexicon.roles.get(name, 0) & (CLOSER | COUNTED):
            return False
        first, next_at = reading.numbers[opener][0], reading.token_at(index, at + len(name))
        roles = reading.context()
        return closes(roles, next_at) and bool(before(roles, first, 3) & MONEY)
    if not in_digits and len(name) < 3 and name.isascii() and name.isalpha():
        return False
    is_spelled_coin = not in_digits and name in lexicon.cents
    if not (is_unsure or is_loose or leads or is_spelled_coin or number in lexicon.articles):
        return True
    first = reading.numbers[opener][0] - (len(lexicon.tokens_of(name)) if leads else 0)
    doubt = _Doubt(
        reading.context(), first, reading.token_at(index, number_end if leads else at + len(name))
    )
    if is_suffix:
        return doubt.suffix(number, name, lexicon)
    if is_loose and (is_unsure or not doubt.is_closed):
        return False
    if number in lexicon.articles:
        return doubt.after_an_article(number, name, lexicon)
    value = scaled(reading.value(index), scale) if scale > 1 else reading.value(index)
    is_whole = number.isdigit() or not in_digits
    if is_spelled_coin and not is_unsure:  # Not "deux cents mètres" or "my two cents".
        return not doubt.roles[doubt.next_at] & COUNTED and (doubt.is_cued or (value or 0) > 9)
    if not is_unsure:
        return name not in lexicon.leading_names or not value or doubt.leading_name(value, is_whole)
    if value is None:
        return doubt.is_cued_near and not in_digits
    if not doubt.is_cued_near and names_an_identifier(doubt.roles, first):
        return False
    if leads and (doubt.roles[doubt.next_at] & COUNTED or GOES_ON.match(folded, number_end)):
        return False
    if name in lexicon.weak:
        if folded.startswith("'", at + len(name)):  # "789 c'est"
            return False
        if lexicon.roles.get(name, 0) & COUNTED and (is_whole or not leads):
            return doubt.measure(value)
        return not _DAY_AND_MONTH.match(folded, start) and doubt.weak_sign(
            name, value, is_whole, leads=leads
        )
    if name in lexicon.capitals:
        is_label = bool(lexicon.roles.get(name, 0) & LABEL) and value < _LEAST_NO_RANK
        return doubt.capital_code(is_whole, leads=leads, is_label=is_label)
    return doubt.ordinary_word(value, is_whole, is_likely=name in lexicon.likely)


def _is_in_capitals(reading: Reading, unit: str, at: int) -> bool:
    start, end = original_span(reading.origins, at, at + len(unit))
    if not reading.text[end - 1].isupper():
        return False
    # Where all is in capitals, those of "È 120" and "25 KM" say nothing.
    return (
        unit not in reading.lexicon.weak or not reading.text[max(0, start - 12) : start].isupper()
    )


class _Doubt:
    """A would-be price in the tokens from `first` up to `next_at`, and what its sentence says."""

    __slots__ = ("earlier", "first", "is_closed", "is_cued_near", "lead", "next_at", "roles")

    def __init__(self, roles: Roles, first: int, next_at: int) -> None:
        self.roles, self.first, self.next_at = roles, first, next_at
        self.lead = lead = lead_of(roles, first)
        self.earlier = before(roles, first)
        self.is_closed = closes(roles, next_at)
        self.is_cued_near = bool(
            tail_of(roles, next_at)
            or (before(roles, first, first - lead + 1) | after(roles, next_at, 2)) & MONEY
        )

    @property
    def is_cued(self) -> bool:
        return self.is_cued_near or bool((self.earlier | after(self.roles, self.next_at)) & MONEY)

    @property
    def is_offered(self) -> bool:
        return bool(
            self.roles[self.lead] & OFFER
            or self.earlier & SERVICE
            or before(self.roles, self.first, 3) & TRADE
        )

    @property
    def is_stated(self) -> bool:
        """It begins a sentence, or is what something is."""
        return bool(self.roles[self.lead] & (STOP | LINK | OFFER | TRADE))

    def after_an_article(self, article: str, unit: str, lexicon: Lexicon) -> bool:
        """Tell "un euro" from "a euros", "un Euro 4", "a euro account" and "not a penny"."""
        if unit[-1] == "s" or unit in lexicon.capitals or self.roles[self.next_at] & DIGITS:
            return False
        is_a_number = not lexicon.roles[article] & CLOSER
        if unit in lexicon.cents:
            return is_a_number and (self.is_cued or self.is_closed)
        if unit in lexicon.unsure:
            return self.is_closed and (
                self.is_cued or (is_a_number and unit in lexicon.likely and self.is_offered)
            )
        return self.is_closed or is_a_number

    def leading_name(self, value: Decimal, is_whole: bool) -> bool:
        """Tell "Euro 20" from the emission class "Euro 6" and the tournament "Euro 2028"."""
        return self.is_cued_near or not (is_whole and (0 < value < 8 or 2000 <= value < 2100))

    def measure(self, value: Decimal) -> bool:
        """Judge a sign such as "KM" or "Ft"."""
        tail = tail_of(self.roles, self.next_at)
        is_introduced = before(self.roles, self.first, self.first - self.lead + 1) & MONEY
        return self.is_closed and bool(
            is_introduced or tail == MONEY_TAIL or (tail and value >= 500)
        )

    def weak_sign(self, unit: str, value: Decimal, is_whole: bool, *, leads: bool) -> bool:
        """Judge a sign such as "R" or "F", which also names roads, gates and car parks."""
        if is_labelled(self.roles, self.first - 1):
            return False
        if self.is_cued_near or (self.roles[self.first - 1] & OFFER and self.is_closed):
            return True
        if leads:
            return (
                (self.is_closed and (not is_whole or value >= _MILLION))
                or (self.is_cued and value >= LEAST_SUM)
                or (
                    self.is_stated
                    and value >= (20 if self.is_offered else 100)
                    and (self.is_offered or self.is_closed)
                )
            )
        if self.earlier & MEASURED or not self.is_closed:
            return False
        least = LEAST_SUM if len(unit.rstrip(".")) > 1 else 300
        return self.is_cued or self.is_offered or not is_whole or value >= least

    def capital_code(self, is_whole: bool, *, leads: bool, is_label: bool) -> bool:
        """Tell "TRY 20" from "TOP 10" and "1 CUP of rice"."""
        if self.is_cued_near or not is_whole:
            return True
        if self.roles[self.next_at] & OF:
            return False
        return not leads or (self.is_closed and not is_label) or self.is_cued

    def ordinary_word(self, value: Decimal, is_whole: bool, *, is_likely: bool) -> bool:
        """Judge a word such as "pounds" or "real"."""
        roles, next_at = self.roles, self.next_at
        if self.is_cued_near or (value >= _MILLION and not roles[next_at] & OF):
            return True
        if self.is_offered and value >= 10 and not (self.earlier & MEASURED or roles[next_at] & OF):
            return not counts_things(roles, next_at) and (is_likely or self.is_closed)
        if (self.earlier | after(roles, next_at)) & MEASURED or counts_things(roles, next_at):
            return False
        is_small = is_whole and value < LEAST_SUM
        if self.is_cued:
            return self.is_closed or is_likely or not is_small
        if roles[next_at] & OF or is_labelled(roles, self.first - 1):
            return False
        if is_likely:
            return not is_small or self.is_offered or self.is_stated or bool(roles[self.lead] & FOR)
        return not is_small and bool(self.is_closed or roles[self.lead] & FOR)

    def suffix(self, number: str, unit: str, lexicon: Lexicon) -> bool:
        """Judge a letter glued to the digits: "50p" and "20e", not "1080p" or "le 20e étage"."""
        roles, next_at = self.roles, self.next_at
        if is_labelled(roles, self.first - 1) or self.earlier & MEASURED:
            return False
        if roles[next_at] & (DIGITS | COUNTED):
            return False
        if roles[self.first - 1] & DATELINE and unit not in lexicon.cents:
            return bool(tail_of(roles, next_at))
        if self.is_cued_near or roles[self.lead] & OFFER:
            return True
        if unit in lexicon.cents:
            return (len(number) < 3 or "." in number) and (unit != "c" or self.is_cued)
        if len(number) > 4 and number[-4] in ".,":  # "45.000đ"
            return self.is_closed
        return unit == "e" and self.is_closed and bool(roles[self.lead] & (LINK | TO | OF))
