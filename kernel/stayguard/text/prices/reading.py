"""What the steps of one scan share."""

import re
from collections.abc import Sequence
from decimal import Decimal
from typing import Final, Literal, TypeAlias

from .context import add_phrase_roles
from .lexicon import Lexicon
from .numbers import NUMERAL, Number, numeral_value

Kind: TypeAlias = Literal["amount", "words", "bare", "percent"]
# A span of the folded text, with a price's kind, amount and currency.
Found: TypeAlias = tuple[int, int, Kind, Decimal | None, str | None]

# What makes digits part of a time, date, code, ordinal or phone number.
GOES_ON: Final = re.compile(r"[a-z°#%']|[:/*-][0-9]| [0-9°%]|-[a-z]")


class Reading:
    """A text's tokens, their roles, and its numbers from left to right."""

    __slots__ = (
        "floor",
        "folded",
        "has_phrases",
        "lexicon",
        "numbers",
        "origins",
        "roles",
        "text",
        "tokens",
    )

    def __init__(
        self,
        text: str,
        folded: str,
        origins: Sequence[int] | None,
        tokens: list[str],
        roles: list[int],
        numbers: list[Number],
        lexicon: Lexicon,
    ) -> None:
        self.text = text
        self.folded = folded
        self.origins = origins
        self.tokens = tokens
        self.roles = roles
        self.numbers = numbers
        self.lexicon = lexicon
        self.has_phrases = False
        self.floor = 0  # Nothing before this offset can be part of another price.

    def context(self) -> list[int]:
        """Give the roles with those of phrases added, which only a doubtful number needs."""
        if not self.has_phrases:
            self.has_phrases = True
            add_phrase_roles(self.tokens, self.roles, self.lexicon)
        return self.roles

    def token_at(self, index: int, offset: int) -> int:
        """Give the token that follows `offset`, at or after the end of a number."""
        _, next_at, _, end, _ = self.numbers[index]
        between = self.folded[end:offset].strip(" ")  # A line feed is a token.
        if len(between) < 2 or (between.isascii() and between.isalpha()):
            return next_at + bool(between)
        return next_at + len(self.lexicon.tokens_of(NUMERAL.sub(" 0 ", between)))

    def value(self, index: int) -> Decimal | None:
        _, _, start, end, value = self.numbers[index]
        return numeral_value(self.folded[start:end]) if self.folded[start] <= "9" else value
