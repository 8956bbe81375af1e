"""The words around a number, within its sentence."""

import re
from collections.abc import Sequence
from typing import Final, Literal

from .lexicon import Lexicon

_REACH_BEFORE: Final = 90
_REACH_AFTER: Final = 70
_REACH_OF_HEADINGS: Final = 1500
# A dot ends no sentence after a single letter ("p.p. "), "ca" or "approx".
_SENTENCE_END: Final = re.compile(r"[\n!?;]|\.(?<![ .][a-z]\.)(?<! ca\.)(?<!prox\.)(?= |\Z)")
_TOKEN: Final = re.compile(r"[a-z]+|[0-9]+|[^ *_`]")

Tokens = Sequence[str]


def tokens_before(folded: str, start: int) -> list[str]:
    # The number's first character is kept in view, so that the dot of "no.5" ends nothing.
    # A question belongs with its answer: "How much? For you, 65."
    window = folded[max(0, start - _REACH_BEFORE) : start + 1].replace("?", ",")
    sentence = _SENTENCE_END.split(window)[-1]
    return _TOKEN.findall(sentence[:-1])


def tokens_after(folded: str, end: int) -> list[str]:
    stop = _SENTENCE_END.search(folded, end, end + _REACH_AFTER)
    return _TOKEN.findall(folded, end, stop.start() if stop else end + _REACH_AFTER)


def same_sentence(folded: str, end: int, start: int) -> bool:
    return start - end < _REACH_AFTER and not _SENTENCE_END.search(folded, end, start + 1)


def counts_things(after: Tokens, lexicon: Lexicon) -> bool:
    """Tell whether a number is followed by what it counts or measures, or by a month."""
    return bool(after) and (
        bool(lexicon.counted.starts(after))
        or after[0] in lexicon.months
        or (len(after) > 1 and after[0] in lexicon.of_words and after[1] in lexicon.months)
    )


def closes(after: Tokens, lexicon: Lexicon) -> bool:
    """Tell whether what follows a number leaves it without a thing to count."""
    if not after:
        return True
    if counts_things(after, lexicon):
        return False
    return after[0] in lexicon.closers or not after[0].isalnum() or bool(tail_of(after, lexicon))


def tail_of(after: Tokens, lexicon: Lexicon) -> Literal["money", "rate"] | None:
    """Name what directly follows: money ("in cash", "di cauzione") or a rate ("a night")."""
    at = 0
    if after and after[0] in lexicon.of_words:
        at = 2 if "'" in after[1:2] else 1
    if lexicon.money_tails.starts(after) or (
        at < len(after)
        and (lexicon.nouns.starts(after, at) or after[at].endswith(lexicon.noun_endings))
    ):
        return "money"
    return "rate" if lexicon.rate_tails.starts(after) else None


def has_money_noun(tokens: Tokens, lexicon: Lexicon) -> bool:
    return lexicon.nouns.within(tokens) or any(
        token.endswith(lexicon.noun_endings) for token in tokens if len(token) > 6
    )


def speaks_of_money(tokens: Tokens, lexicon: Lexicon) -> bool:
    return lexicon.verbs.within(tokens) or has_money_noun(tokens, lexicon)


def has_cue(before: Tokens, after: Tokens, lexicon: Lexicon) -> bool:
    return (
        speaks_of_money(before, lexicon)
        or speaks_of_money(after, lexicon)
        or tail_of(after, lexicon) is not None
    )


def lead_of(before: Tokens, lexicon: Lexicon) -> int:
    """Step back over "about", "only" and "you" to the end of the words that introduce a number."""
    lead = len(before)
    while size := lexicon.fillers.ends(before, lead):
        if lexicon.verbs.ends(before, lead) or lexicon.offers.ends(before, lead):
            break
        lead -= size
    return lead


def is_labelled(before: Tokens, lexicon: Lexicon) -> bool:
    """Tell "room 12" and "no. 12" from a number that stands free."""
    end = len(before) - (len(before) > 1 and before[-1] in ".:°")
    return bool(lexicon.labels.ends(before, end))


def follows_a_secret(folded: str, start: int, lexicon: Lexicon) -> bool:
    """Tell whether the word at `start` is given as a password or reference: "Wi-Fi: Sole24$"."""
    before = tokens_before(folded, start)
    if start and folded[start - 1].islower():
        before.pop()
    return not (
        lexicon.secrets.isdisjoint(before[-5:])
        or has_money_noun(before, lexicon)
        or lexicon.verbs.within(before[-3:])
        or lexicon.offers.within(before[-3:])
    )


def stands_under_prices(folded: str, start: int, lexicon: Lexicon) -> bool:
    """Tell whether the number's column, or else its list, is headed by a word about money."""
    *lines, line = folded[max(0, start - _REACH_OF_HEADINGS) : start].split("\n")
    column, header = line.count("|"), ""
    while column and lines and "|" in lines[-1]:
        header = lines.pop()
    if 0 < column < len(cells := header.split("|")):
        tokens = _TOKEN.findall(cells[column])
        if not lexicon.leading.isdisjoint(set(tokens) - lexicon.unsure):
            return True
        if speaks_of_money(tokens, lexicon):
            return True
        if any(lexicon.counted.starts(tokens, at) for at in range(len(tokens))):
            return False
    for above in reversed(lines):
        if above.startswith("#") or above.rstrip(" *_").endswith(":"):
            return has_money_noun(_TOKEN.findall(above[:_REACH_BEFORE]), lexicon)
    return False
