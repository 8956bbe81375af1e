"""What the tokens around a number say. `roles` has one entry for each token, then some stops."""

from itertools import pairwise
from typing import Final

from .lexicon import Lexicon
from .roles import (
    CLOSER,
    COLON,
    COMMA,
    COUNTED,
    FILLER,
    FIRST_TOKENS,
    IDENTIFIER,
    LABEL,
    LAST_TOKENS,
    MONEY,
    MONEY_TAIL,
    MONTH,
    NOUN,
    OF,
    OFFER,
    RATE_TAIL,
    SECRET,
    SERVICE,
    STOP,
    TRADE,
    VERB,
)

# How many tokens of its sentence a number sees on each side.
REACH: Final = 14
_REACH_OF_HEADINGS: Final = 1500
_LONGEST_HEADING: Final = 90

Roles = list[int]


def add_phrase_roles(tokens: list[str], roles: Roles, lexicon: Lexicon) -> None:
    known = lexicon.roles
    for end, phrase in enumerate(map(" ".join, pairwise(tokens)), 1):
        start = end - 1
        while phrase in known:
            given = known[phrase]
            roles[start] |= given & FIRST_TOKENS
            roles[end] |= given & LAST_TOKENS
            if given & FILLER:  # The dot of "approx." ends no sentence.
                roles[start : end + 1] = [each & ~STOP | FILLER for each in roles[start : end + 1]]
            if not start:
                break
            start -= 1
            phrase = f"{tokens[start]} {phrase}"


def before(roles: Roles, end: int, reach: int = REACH) -> int:
    """Join the roles of up to `reach` tokens of the sentence that come before `end`."""
    seen = 0
    for each in reversed(roles[end - reach if end > reach else 0 : end]):
        if each & STOP:
            break
        seen |= each
    return seen


def after(roles: Roles, start: int, reach: int = REACH) -> int:
    seen = 0
    for each in roles[start : start + reach]:
        if each & STOP:
            break
        seen |= each
    return seen


def lead_of(roles: Roles, first: int) -> int:
    """Step back over "about", "only" and "you" to the token that introduces a number."""
    lead = first - 1
    while roles[lead] & (FILLER | VERB | OFFER | TRADE) == FILLER and first - lead < REACH:
        lead -= 1
    return lead


def counts_things(roles: Roles, at: int) -> int:
    """Tell whether the token after a number begins what it counts or measures, or a month."""
    return roles[at] & COUNTED or (roles[at] & OF and roles[at + 1] & MONTH)


def tail_of(roles: Roles, at: int) -> int:
    """Give MONEY_TAIL for "in cash" or "di cauzione", RATE_TAIL for "a night", or else 0."""
    if roles[at] & (MONEY_TAIL | NOUN) or (roles[at] & OF and roles[at + 1] & NOUN):
        return MONEY_TAIL
    return roles[at] & RATE_TAIL


def closes(roles: Roles, at: int) -> bool:
    """Tell whether what follows a number leaves it without a thing to count."""
    return not counts_things(roles, at) and bool(roles[at] & CLOSER or tail_of(roles, at))


def is_labelled(roles: Roles, lead: int) -> int:
    """Tell "room 12" and "no. 12" from a number that stands free."""
    return roles[lead - 1 if roles[lead] & (STOP | COLON) else lead] & LABEL


def names_an_identifier(roles: Roles, first: int) -> bool:
    """Tell whether "code" or "number" stands nearer than any word about money."""
    seen = 0
    for each in reversed(roles[max(0, first - REACH) : first]):
        if each & (STOP | MONEY):
            break
        if each & (IDENTIFIER | SECRET):
            return not (seen & COMMA and seen & SERVICE)
        seen |= each
    return False


def follows_a_secret(roles: Roles, first: int) -> bool:
    """Tell whether a word is given as a password or reference: "Wi-Fi: Sole24$"."""
    return bool(before(roles, first, 6) & SECRET) and not (
        before(roles, first) & NOUN or before(roles, first, 4) & (VERB | OFFER)
    )


def stands_under_prices(folded: str, start: int, lexicon: Lexicon) -> bool:
    """Tell whether a number after a colon, dash or bar has a column or list about money."""
    *lines, line = folded[max(0, start - _REACH_OF_HEADINGS) : start].split("\n")
    if not line.rstrip(" *_").endswith((":", "=", "-", "|")):
        return False
    column, header = line.count("|"), ""
    while column and lines and "|" in lines[-1]:
        header = lines.pop()
    if 0 < column < len(cells := header.split("|")):
        seen = _roles_in(cells[column], lexicon)
        units = lexicon.leading.intersection(cells[column].translate(_BRACKETS).split())
        if seen & MONEY or units - lexicon.unsure:
            return True
        if seen & (COUNTED | IDENTIFIER | SECRET | LABEL):
            return False
    for above in reversed(lines):
        if above.startswith("#") or above.rstrip(" *_").endswith(":"):
            return bool(_roles_in(above, lexicon) & NOUN)
    return False


_BRACKETS: Final = str.maketrans("()[]/*", "      ")


def _roles_in(heading: str, lexicon: Lexicon) -> int:
    seen = 0
    for token in lexicon.tokens_of(heading[:_LONGEST_HEADING]):
        seen |= lexicon.roles.get(token) or lexicon.compound_roles(token)
    return seen
