"""The currency, or the percent sign, that stands beside a number."""

import re
from typing import Final, TypeAlias

from .lexicon import Lexicon

# A unit as listed, where it starts, and whether a line break, bar or bracket parts it from the number.
Unit: TypeAlias = tuple[str, int, bool]

# Markdown marks may stand between a number and its currency: "**20** euro".
TIGHT_GAP: Final = " *_`~"
GAP: Final = TIGHT_GAP + "\n|()"
_NEXT: Final = re.compile(r"([ *_`~]*)(-(?=[a-z])|[\n|()][ *_`~\n|()]*)?([a-z]+|.)", re.DOTALL)
_NATIONALITY_ENDINGS: Final = ("an", "ese", "ish", "ic", "ische", "ischen", "ischer")


def unit_after(folded: str, at: int, lexicon: Lexicon) -> Unit | None:
    """Give the longest unit that follows `at`, its start, and whether the gap is a loose one."""
    if not (match := _NEXT.match(folded, at)):
        return None
    start, token = match.start(3), match[3]
    for unit in lexicon.by_head.get(token, ()):
        if folded.startswith(unit, start):
            end = start + len(unit)
            if not (unit[-1].islower() and folded[end : end + 1].islower()):
                return unit, start, match[2] not in {None, "-"}
    return None


def unit_after_a_word(
    folded: str, at: int, lexicon: Lexicon, *, allow_of: bool
) -> Unit | None:
    """Find a sure unit one word on: "20 extra euros", "2 millions d'euros"."""
    if not (match := _NEXT.match(folded, at)) or match[2]:
        return None
    word, end = match[3], match.end()
    if allow_of and word in lexicon.of_words:
        end += folded.startswith("'", end)
        return unit_after(folded, end, lexicon) or unit_after_a_word(
            folded, end, lexicon, allow_of=False
        )
    if word in lexicon.adjectives or (len(word) > 4 and word.endswith(_NATIONALITY_ENDINGS)):
        found = unit_after(folded, end, lexicon)
        if found and len(found[0]) > 2 and found[0] not in lexicon.capitals and not found[2]:
            return found
    return None


def unit_before(
    folded: str, letters: str, floor: int, at: int, lexicon: Lexicon
) -> Unit | None:
    """Give the longest leading unit between `floor` and `at`, as `unit_after` does."""
    end = floor + len(folded[floor:at].rstrip(GAP))
    if end == floor:
        return None
    if end == at and end - 1 > floor and folded[end - 1] in "-.,":
        # "CHF-20.00" and "$.50", but in "Rs.50" the dot is part of the sign.
        end -= folded[end - 1] == "-" or letters[end - 2] == " " != folded[end - 2] != "/"
    tail = folded[end - 1] if letters[end - 1] == " " else letters[letters.rfind(" ", 0, end) + 1 : end]
    for unit in lexicon.by_tail.get(tail, ()):
        start = end - len(unit)
        if start >= floor and folded.startswith(unit, start):
            if not (unit[0].islower() and start and folded[start - 1].islower()):
                return unit, start, bool(folded[end:at].strip(TIGHT_GAP + "-.,"))
    return None


def next_word(folded: str, at: int) -> tuple[str, int]:
    """Give the word or sign after `at` on the same line, and where it ends."""
    match = _NEXT.match(folded, at)
    if not match or match[2] not in {None, "-"}:
        return "", at
    return match[3], match.end()
