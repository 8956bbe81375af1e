"""Numbers in digits and in words, and their values."""

import re
from collections.abc import Iterator, Sequence, Set
from decimal import Context, Decimal
from typing import Final

from .lexicon import Lexicon

# Each branch is decided by its first characters, so matching never backtracks far.
NUMERAL: Final = re.compile(
    r"[0-9](?:[0-9]{0,2}(?: [0-9]{3}(?![0-9]))+|[0-9]*)(?:[.,'][0-9]+)*(?:[.,] ?-{1,2}(?![0-9]))?"
)
_GROUPED: Final = re.compile(r"[1-9][0-9]{0,2}(?:([., '])(?:[0-9]{2}\1)*[0-9]{3}(?:\1[0-9]{3})*)?")
_LONGEST_NUMERAL: Final = 40
_LONGEST_RUN: Final = 200
_SCALES: Final = frozenset(10**power for power in range(2, 13))
# Exact for the longest numeral times any scale, whatever the caller's own context.
EXACT: Final = Context(prec=200, traps=[])
_THREE_DECIMALS: Final = frozenset({"BHD", "IQD", "JOD", "KWD", "LYD", "OMR", "TND"})


def numeral_value(numeral: str, currency: str | None = None) -> Decimal | None:
    """Read digits with any of the usual separators. A lone one before three digits groups them."""
    if len(numeral) > _LONGEST_NUMERAL:
        return None
    if numeral.isdigit():
        return Decimal(numeral)
    if numeral[-1] == "-":
        numeral, currency = numeral.rstrip("-., "), None
    mark = max(numeral.rfind("."), numeral.rfind(","))
    whole, fraction = (numeral[:mark], numeral[mark + 1 :]) if mark >= 0 else (numeral, "")
    if whole.isdigit() and (len(fraction) != 3 or currency in _THREE_DECIMALS):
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
    folded: str, letters: str, words: Sequence[str], hits: Set[str], lexicon: Lexicon
) -> Iterator[tuple[int, int, Decimal | None]]:
    """Yield the span and value of each longest run of number words.

    The value is None when the words are vague or do not add up.
    """
    run: list[list[int] | None] = []
    start = end = 0
    for word in words:
        values: list[int] | None
        if word in lexicon.numbers:
            values = [lexicon.numbers[word]]
        elif word not in hits:
            continue
        elif word in lexicon.vague_numbers:
            values = None
        elif word in lexicon.banknotes:
            values = [lexicon.banknotes[word]]
        elif len(word) <= 6 or not (values := lexicon.split_compound(word)):
            continue
        at = _find_word(letters, word, end)
        if run and not _continues(folded[start:end], folded[end:at], word, lexicon):
            yield start, end, _run_value(run)
            run = []
        if not run:
            start = at
        elif folded[start:end] in lexicon.articles:
            run = []  # "a hundred", "a fiver", "una ventina"
        run.append(values)
        end = at + len(word)
    if run:
        yield start, end, _run_value(run)


def _find_word(letters: str, word: str, offset: int) -> int:
    while True:
        at = letters.index(word, offset)
        offset = at + len(word)
        if (at == 0 or letters[at - 1] == " ") and letters[offset : offset + 1] in " ":
            return at


def _continues(run: str, between: str, word: str, lexicon: Lexicon) -> bool:
    between = between.strip(" -*_")
    if len(run) > _LONGEST_RUN or (between and between not in lexicon.and_words):
        return False
    if run in lexicon.articles:
        return not between and (
            word in lexicon.vague_numbers
            or word in lexicon.banknotes
            or lexicon.numbers.get(word) in _SCALES
        )
    # "vingt et un" is one number, but in "venti a notte" the "a" is a preposition.
    return word not in lexicon.to_words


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
