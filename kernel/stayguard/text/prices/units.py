"""The currency, or the percent sign, that stands beside a number."""

import re
from typing import Final, TypeAlias

from .lexicon import Lexicon

# A unit as listed, its start, and whether a line break, bar or bracket parts it from the number.
Unit: TypeAlias = tuple[str, int, bool]

# Markdown marks may stand between a number and its currency: "**20** euro".
TIGHT_GAP: Final = " *_`~"
GAP: Final = TIGHT_GAP + "\n|()"
_NEXT: Final = re.compile(r"([ *_`~]*)(-(?=[a-z])|[\n|()][ *_`~\n|()]*)?([a-z]+|.)", re.DOTALL)
_LETTERS: Final = "abcdefghijklmnopqrstuvwxyz"


def unit_after(folded: str, at: int, lexicon: Lexicon) -> Unit | None:
    """Give the longest unit that follows `at`, its start, and whether the gap is a loose one."""
    if not (match := _NEXT.match(folded, at)):
        return None
    start, token = match.start(3), match[3]
    for unit in lexicon.units_starting(token):
        if folded.startswith(unit, start):
            end = start + len(unit)
            if not (folded[end : end + 1].islower() and unit[-1].islower()):
                return unit, start, match[2] is not None and match[2] != "-"
    return None


def unit_after_a_word(folded: str, at: int, lexicon: Lexicon, *, allow_of: bool) -> Unit | None:
    """Find a sure unit one word on: "20 extra euros", "2 millions d'euros"."""
    if not (match := _NEXT.match(folded, at)) or match[2]:
        return None
    word, end = match[3], match.end()
    if allow_of and word in lexicon.of_words:
        end += folded.startswith("'", end)
        found = unit_after(folded, end, lexicon)
        if found and found[0] not in lexicon.weak:  # Not "un paio d'ore".
            return found
        return unit_after_a_word(folded, end, lexicon, allow_of=False)
    if word in lexicon.adjectives or (len(word) > 3 and lexicon.units_starting(word)):
        found = unit_after(folded, end, lexicon)
        if found and len(found[0]) > 2 and found[0] not in lexicon.capitals and not found[2]:
            return found
    return None


def unit_before(folded: str, floor: int, at: int, lexicon: Lexicon) -> Unit | None:
    """Give the longest leading unit between `floor` and `at`."""
    head = folded[floor:at].rstrip(GAP)
    if floor + len(head) == at and head.endswith(("-", "$.", "€.", "£.", "€,")):
        head = head[:-1]  # "CHF-20.00" and "$.50", but in "Rs.50" the dot is part of the sign.
    piece = head[len(head.rstrip(_LETTERS)) :] or head[-1:]
    end = floor + len(head)
    for unit in lexicon.by_end.get(piece, ()):
        start = end - len(unit)
        if head.endswith(unit) and not (folded[start - 1 : start].islower() and unit[0].islower()):
            return unit, start, bool(folded[end:at].strip(TIGHT_GAP + "-.,"))
    return None


def next_word(folded: str, at: int) -> tuple[str, int]:
    """Give the word or sign after `at` on the same line, and where it ends."""
    match = _NEXT.match(folded, at)
    if not match or match[2] not in {None, "-"}:
        return "", at
    return match[3], match.end()


def read_scale(folded: str, end: int, lexicon: Lexicon) -> tuple[int, int]:
    """Read "k", "million" or "mil millones" after digits: give the new end and the factor."""
    scale = 1
    for _ in range(2):
        word, word_end = next_word(folded, end)
        size = lexicon.scales.get(word, 0)
        if size <= scale:
            break
        # Set apart from the digits, one letter is a measure unless a currency follows.
        if len(word) == 1 and word.isascii() and word_end - end > 1:
            unit = unit_after(folded, word_end, lexicon)
            if not unit or unit[0] in lexicon.unsure:
                break
        end, scale = word_end, scale * size
        if folded.startswith(". ", end) and word not in lexicon.numbers:
            end += bool(unit_after(folded, end + 1, lexicon))  # "3 Mio. Euro"
    return end, scale
