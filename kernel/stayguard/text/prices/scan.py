"""The close look: decide for each number whether it is a price, and of what kind."""

import re
from collections.abc import Sequence
from decimal import Decimal
from typing import Final, Literal, TypeAlias

from ..folding import original_span
from . import context
from .bare import is_bare_price, is_money_percent
from .doubts import GOES_ON, is_currency, is_suffixed_price
from .lexicon import Lexicon
from .numbers import EXACT, numeral_value, scaled
from .units import Unit, next_word, unit_after, unit_after_a_word, unit_before

Kind: TypeAlias = Literal["amount", "words", "bare", "percent"]
# A span of the folded text, and its value if it is spelled out. Digits are read only once the
# currency is known, as "1.250" is a thousand euros but one dinar.
Number: TypeAlias = tuple[int, int, Decimal | None]
Found: TypeAlias = tuple[int, int, Kind, Decimal | None, str | None]

_CAME_FROM: Final = re.compile(r"(?:[a-z#]|[0-9][:/ -])\Z")
_LONGEST_BARE: Final = 10
_LONGEST_JOINER: Final = 12
# "Room 2 to 15 euros" is no range: the ends of one are of a size.
_WIDEST_RANGE: Final = 5


class Scan:
    """One pass over a text's numbers, from left to right."""

    __slots__ = ("floor", "folded", "letters", "lexicon", "numbers", "origins", "text")

    def __init__(
        self,
        text: str,
        folded: str,
        origins: Sequence[int] | None,
        letters: str,
        numbers: list[Number],
        lexicon: Lexicon,
    ) -> None:
        self.text = text
        self.folded = folded
        self.origins = origins
        self.letters = letters
        self.numbers = numbers
        self.lexicon = lexicon
        self.floor = 0  # Nothing before this offset can be part of another price.

    def run(self, has_cue: bool) -> list[Found]:
        found: list[Found] = []
        last = len(self.numbers) - 1
        range_end = 0
        for index, (start, end, value) in enumerate(self.numbers):
            if start < self.floor:
                continue
            price = None
            sibling = None
            if found and found[-1][2] != "percent":
                if context.same_sentence(self.folded, found[-1][1], start):
                    sibling = found[-1][3]
            may_be_bare = has_cue or sibling is not None
            if index < last and self.numbers[index + 1][0] - end <= _LONGEST_JOINER:
                if self._opens_range(index):
                    price = self._range(index, may_be_bare, sibling)
                    range_end = self.numbers[index + 1][1]
            price = price or self._with_unit(index, start)
            if not price and end > range_end:
                price = self._bare(start, end, value, may_be_bare, sibling)
            if price:
                found.append(price)
                self.floor = price[1]
        return found

    def _with_unit(self, index: int, first: int) -> Found | None:
        """Price a number by its unit. `first` is its start, or that of the range that it ends."""
        folded, lexicon = self.folded, self.lexicon
        start, digits_end, value = self.numbers[index]
        in_digits = folded[start] <= "9"
        end, scale = digits_end, 1
        after = unit_after(folded, end, lexicon)
        if in_digits and (not after or after[0] in lexicon.scales):
            end, scale = self._scale(end)
            if scale > 1:
                after = unit_after(folded, end, lexicon)
        if not after or after[0] in lexicon.of_words:
            is_large = scale > 1 or not (in_digits or (value and value < 1_000_000))
            after = unit_after_a_word(folded, end, lexicon, allow_of=is_large) or after
        if after:
            span = first, after[1] + len(after[0])
            if after[0] in lexicon.percents:
                return self._percent(index, *span)
            if not self._counts(after, span, index, scale, leads=False):
                after = None
        before = unit_before(folded, self.letters, self.floor, first, lexicon)
        if before and not self._counts(before, (before[1], end), index, scale, leads=True):
            before = None

        cents: Decimal | None = Decimal(0)
        if after:
            unit_end = after[1] + len(after[0])
            if index + 1 < len(self.numbers) and self.numbers[index + 1][0] - unit_end <= 6:
                follower = self._follower(index, after, bool(before))
                if follower is None:
                    after, unit_end = None, end
                else:
                    unit_end, cents = follower
            if before and after and not self._agree(before[0], after[0]):
                if before[0][-1].islower() and not after[0][-1].islower():
                    before = None
                else:
                    after, unit_end, cents = None, end, Decimal(0)
            end = unit_end
        if not (unit := after or before):
            return None if in_digits else self._banknote(first, end, value)
        if self._is_in_a_password(before[1] if before else first, end):
            return None
        currency = lexicon.codes[unit[0]] or (lexicon.codes[before[0]] if before else None)
        if in_digits:
            value = numeral_value(folded[start:digits_end], currency if scale == 1 else None)
            if scale > 1:
                value = scaled(value, scale)
        if value is not None:
            if unit[0] in lexicon.cents:
                value = value if before else EXACT.scaleb(value, -2)
            elif cents is None:
                value = None
            elif cents:
                value = EXACT.add(value, EXACT.scaleb(cents, -2))
        if before and folded[first - 1] in ".," and before[0][-1] not in ".,":
            value = None
        return before[1] if before else first, end, "amount" if in_digits else "words", value, currency

    def _scale(self, end: int) -> tuple[int, int]:
        """Read "k", "million" or "mil millones" after digits: give the new end and the factor."""
        scale = 1
        for _ in range(2):
            word, word_end = next_word(self.folded, end)
            size = self.lexicon.scales.get(word, 0)
            # Set apart from the digits, one letter is a measure unless a currency follows.
            if size <= scale or (
                word.isascii()
                and len(word) == 1
                and word_end - end > 1
                and not self._has_sure_unit(word_end)
            ):
                break
            end, scale = word_end, scale * size
            if self.folded.startswith(". ", end) and word not in self.lexicon.numbers:
                end += bool(unit_after(self.folded, end + 1, self.lexicon))  # "3 Mio. Euro"
        return end, scale

    def _has_sure_unit(self, end: int) -> bool:
        unit = unit_after(self.folded, end, self.lexicon)
        return unit is not None and unit[0] not in self.lexicon.unsure

    def _agree(self, before: str, after: str) -> bool:
        """Tell "$20 USD" from "€20 $"."""
        codes = self.lexicon.codes
        return after[-1].islower() and (not codes[before] or codes[after] in {None, codes[before]})

    def _counts(
        self, unit: Unit, span: tuple[int, int], index: int, scale: int, *, leads: bool
    ) -> bool:
        """Tell whether a word or sign that may be a currency is one here."""
        name, at, is_loose = unit
        lexicon, folded = self.lexicon, self.folded
        start, end, _ = self.numbers[index]
        if folded[start] <= "9" and not is_loose and name not in lexicon.unsure:
            if not (leads and name in lexicon.leading_names):
                return True
        if name in lexicon.suffixes and at == end and not leads:
            return is_suffixed_price(folded, span, name, lexicon)
        if name in lexicon.capitals and not self._is_capital(at + len(name) - 1):
            return False
        value = scaled(self._value(index), scale)
        return is_currency(
            folded, span, name, folded[start:end], value, leads=leads, is_loose=is_loose, lexicon=lexicon
        )

    def _is_capital(self, at: int) -> bool:
        return self.text[original_span(self.origins, at, at + 1)[0]].isupper()

    def _follower(
        self, index: int, unit: Unit, has_leading: bool
    ) -> tuple[int, Decimal | None] | None:
        """Settle a unit between two numbers.

        Give None when the unit leads the second number; else where the price ends, and its cents.
        """
        folded, lexicon = self.folded, self.lexicon
        name, unit_start, _ = unit
        unit_end = unit_start + len(name)
        start, end, value = self.numbers[index + 1]
        alone = unit_end, Decimal(0)
        between = folded[unit_end:start].strip(" *_")
        if start < unit_end or (between and between not in lexicon.and_words):
            return alone
        in_digits = folded[start] <= "9"
        if in_digits:
            value = numeral_value(folded[start:end])
        is_cents = value is not None and value < 100
        if own := unit_after(folded, end, lexicon):
            if own[0] in lexicon.cents and own[0] not in lexicon.weak and is_cents:
                return own[1] + len(own[0]), value
            if own[0] not in lexicon.unsure and not unit_before(
                folded, self.letters, end, self._start_of(index + 2), lexicon
            ):
                return alone
        is_apart = folded[unit_start - 1] == " "
        may_lead = name in lexicon.leading and in_digits and not between
        if may_lead and (has_leading or (is_apart and start == unit_end)):
            return None
        is_cents = is_cents and (end - start == 2 if in_digits else (value or 0) >= 10)
        if start == unit_end and in_digits:
            return end, value if is_cents else None
        if GOES_ON.match(folded, end) or not context.closes(
            context.tokens_after(folded, end), lexicon
        ):
            return alone
        if is_cents and folded[self.numbers[index][0] : self.numbers[index][1]].isalnum():
            if not between:
                return end, None if may_lead and name not in lexicon.leading_names and is_apart else value
            return (end, value) if not in_digits or (value or 0) % 5 == 0 else alone
        # It could be either number's, so both are covered.
        return (end, None) if may_lead and is_apart else alone

    def _start_of(self, index: int) -> int:
        return self.numbers[index][0] if index < len(self.numbers) else 0

    def _is_in_a_password(self, start: int, end: int) -> bool:
        is_glued = self.letters[start - 1 : start].strip() or self.letters[end : end + 1].strip()
        is_one_word = self.folded[start:end].isalnum() and self.letters[start] != " "
        may_be_one = is_glued or is_one_word or self.folded[end - 1] == "$"
        return bool(may_be_one) and context.follows_a_secret(self.folded, start, self.lexicon)

    def _banknote(self, start: int, end: int, value: Decimal | None) -> Found | None:
        article, _, word = self.folded[start:end].rpartition(" ")
        if word in self.lexicon.banknotes and self.folded[end : end + 1] != "-":
            if article or context.closes(context.tokens_after(self.folded, end), self.lexicon):
                return start, end, "words", value, None
        return None

    def _percent(self, index: int, first: int, end: int) -> Found | None:
        start, digits_end, value = self.numbers[index]
        if self.folded[start:digits_end] in self.lexicon.closers:
            return None
        if not is_money_percent(self.folded, first, end, self.lexicon):
            self.floor = end
            return None
        if self.folded[start] <= "9":
            value = numeral_value(self.folded[start:digits_end])
        return first, end, "percent", value, None

    def _bare(
        self, start: int, end: int, value: Decimal | None, may_be_bare: bool, sibling: Decimal | None
    ) -> Found | None:
        folded, lexicon = self.folded, self.lexicon
        number = folded[start:end]
        is_dashed = number[-1] == "-" and " " not in number[-2:]  # "25,-" is only ever money.
        if start < self.floor or not (may_be_bare or is_dashed):
            return None
        if number[0] <= "9":
            value = numeral_value(number)
            if len(number) > _LONGEST_BARE or (number[0] == "0" and number[1:2].isdigit()):
                return None
            scale_end, scale = self._scale(end)
            if scale > 1 and folded[end:scale_end] != "m":
                end, value = scale_end, scaled(value, scale)
        elif number in lexicon.lookalikes or number in lexicon.articles:
            return None
        if value is None or not self._stands_alone(start, end):
            return None
        if is_dashed or is_bare_price(folded, start, end, value, sibling, lexicon):
            return start, end, "bare", value, None
        return None

    def _stands_alone(self, start: int, end: int) -> bool:
        folded = self.folded
        if _CAME_FROM.search(folded, max(self.floor, start - 2), start):
            return False
        return not GOES_ON.match(folded, end) or (
            next_word(folded, end)[0] in self.lexicon.rate_tails.words  # "25pp"
        )

    def _value(self, index: int) -> Decimal | None:
        start, end, value = self.numbers[index]
        return numeral_value(self.folded[start:end]) if self.folded[start] <= "9" else value

    def _opens_range(self, index: int) -> bool:
        folded, lexicon = self.folded, self.lexicon
        start, end, _ = self.numbers[index]
        between = folded[end : self.numbers[index + 1][0]]
        joiner = between.strip(" *_")
        if joiner not in lexicon.range_words and joiner not in lexicon.and_words:
            return False
        low, high = self._value(index), self._value(index + 1)
        if low is None or high is None or low >= high or folded[start:end] in lexicon.closers:
            return False
        if _CAME_FROM.search(folded, max(0, start - 2), start) and folded[start - 1] in ":/-":
            return False
        if between in {"-", "/"}:
            return True
        before = context.tokens_before(folded, start)
        if not lexicon.range_openers.isdisjoint(before[-2:]):
            return True
        return (
            joiner in lexicon.range_words
            and high <= EXACT.multiply(low, _WIDEST_RANGE)
            and not context.is_labelled(before, lexicon)
            and not lexicon.datelines.ends(before, len(before))
        )

    def _range(self, index: int, may_be_bare: bool, sibling: Decimal | None) -> Found | None:
        folded = self.folded
        start, end = self.numbers[index][0], self.numbers[index + 1][1]
        if price := self._with_unit(index + 1, start):
            # In "€10 - 15 minutes away" the second number counts something else.
            if price[1] == end and context.counts_things(
                context.tokens_after(folded, end), self.lexicon
            ):
                return None
            return price[0], price[1], price[2], None, price[4]
        low = self._value(index)
        if may_be_bare and low and "/" not in folded[start:end] and self._stands_alone(start, end):
            if start >= self.floor and is_bare_price(folded, start, end, low, sibling, self.lexicon):
                return start, end, "bare", None, None
        return None
