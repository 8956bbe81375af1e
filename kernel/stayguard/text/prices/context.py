"""What the words around a number say: is it plainly money, or a share of money?"""

import re
from collections.abc import Sequence
from decimal import Decimal
from typing import Final

from .lexicon import TOKEN, Lexicon

_REACH_BEFORE: Final = 90
_REACH_AFTER: Final = 70
_REACH_OF_HEADINGS: Final = 1500
_SENTENCE_END: Final = re.compile(r"[\n!?;]|\.(?<![ .][a-z]\.)(?<! ca\.)(?<!prox\.) |\.$")
_LEAST_PLAIN_SUM: Final = 5
_LEAST_SUM_AFTER_FOR: Final = 15
_LATEST_HOUR: Final = 14


def tokens_before(folded: str, start: int) -> list[str]:
    """Give the tokens of the same sentence that end by `start`."""
    reach = max(0, start - _REACH_BEFORE)
    return _tokens(_SENTENCE_END.split(folded[reach : start + 1])[-1][:-1])


def same_sentence(folded: str, end: int, start: int) -> bool:
    return start - end < _REACH_AFTER and not _SENTENCE_END.search(folded, end, start + 1)


def follows_a_secret(folded: str, start: int, lexicon: Lexicon) -> bool:
    """Tell whether the word at `start` is given as a password or code: "Wi-Fi key: Sole24$"."""
    if lexicon.secrets.isdisjoint(TOKEN.findall(folded[max(0, start - 30) : start])):
        return False
    before = tokens_before(folded, start)
    is_glued = folded[start - 1].islower()
    return not lexicon.secrets.isdisjoint(before[-4:] if is_glued else before[-2:]) and not (
        speaks_of_money(before, lexicon)
    )


def tokens_after(folded: str, end: int) -> list[str]:
    stop = _SENTENCE_END.search(folded, end, end + _REACH_AFTER)
    return _tokens(folded[end : stop.start() if stop else end + _REACH_AFTER])


def _tokens(text: str) -> list[str]:
    return [token for token in TOKEN.findall(text) if token not in "*_`~"]


def closes(after: Sequence[str], lexicon: Lexicon) -> bool:
    """Tell whether what follows a number leaves it without a thing to count."""
    if not after:
        return True
    word = after[0]
    if not word.isalnum():
        return word not in "°\"'#%"
    if lexicon.count_tails.starts(after):
        return False
    return (
        word in lexicon.closers
        or _noun_at(after, 0, lexicon)
        or bool(lexicon.money_tails.starts(after) or lexicon.rate_tails.starts(after))
    )


def speaks_of_money(tokens: Sequence[str], lexicon: Lexicon) -> bool:
    return (
        lexicon.verbs.within(tokens)
        or lexicon.nouns.within(tokens)
        or any(token.endswith(lexicon.noun_endings) for token in tokens if len(token) > 6)
    )


def has_cue(before: Sequence[str], after: Sequence[str], lexicon: Lexicon) -> bool:
    return (
        speaks_of_money(before, lexicon)
        or speaks_of_money(after, lexicon)
        or _tail(after, lexicon) is not None
    )


def is_labelled(before: Sequence[str], lexicon: Lexicon) -> bool:
    """Tell "room 12" and "at 11" from a number that stands free."""
    end = len(before)
    if end > 1 and before[-1] in ".:°":
        end -= 1
    return bool(lexicon.labels.ends(before, end)) or bool(end and before[end - 1] in lexicon.months)


def _noun_at(tokens: Sequence[str], at: int, lexicon: Lexicon) -> bool:
    return at < len(tokens) and bool(
        lexicon.nouns.starts(tokens, at) or tokens[at].endswith(lexicon.noun_endings)
    )


def _tail(after: Sequence[str], lexicon: Lexicon) -> str | None:
    """Name what directly follows: `money` ("in cash", "di cauzione") or `rate` ("a night")."""
    at = 0
    if after and after[0] in lexicon.of_words:
        at = 2 if after[1:2] == ["'"] else 1
    if lexicon.money_tails.starts(after) or _noun_at(after, at, lexicon):
        return "money"
    return "rate" if lexicon.rate_tails.starts(after) else None


def is_bare_price(
    folded: str, start: int, end: int, value: Decimal, *, after_price: bool, lexicon: Lexicon
) -> bool:
    after = tokens_after(folded, end)
    if not closes(after, lexicon) or not lexicon.months.isdisjoint(after[:2]):
        return False
    before = tokens_before(folded, start)
    lead = len(before)
    # Step back over "about", "only", "you": the word that counts comes before them.
    while not _is_verb(before, lead, lexicon) and (size := lexicon.fillers.ends(before, lead)):
        lead -= size
    tail = _tail(after, lexicon)
    has_cents = folded[end - 3 : end - 2] in {".", ","} and end - start > 3
    is_sum = has_cents or value >= _LEAST_PLAIN_SUM
    if is_labelled(before[:lead], lexicon) and not (
        tail and before[lead - 1] in lexicon.rate_openers
    ):
        return False
    if after and after[0] in lexicon.of_words and not tail and not _is_verb(before, lead, lexicon):
        return False
    if tail == "money" and (is_sum or lexicon.money_tails.starts(after)):
        return True
    if lexicon.verbs.ends(before, lead):
        return True
    if _names_an_identifier(before, lexicon):
        return False
    if lead and _noun_at(before, lead - 1, lexicon) or lexicon.nouns.ends(before, lead):
        return is_sum or not after
    is_linked = bool(lexicon.links.ends(before, lead))
    is_for = bool(lead) and before[lead - 1] in lexicon.for_words
    of_money = speaks_of_money(before, lexicon)
    of_service = lexicon.services.within(before)
    if not lexicon.measured.isdisjoint(before + after[:4]) and not of_money:
        return False
    if tail:
        return (is_sum and (value >= 10 or not is_for)) or (is_linked and (of_money or of_service))
    if lexicon.offers.ends(before, lead):
        return value >= _LEAST_SUM_AFTER_FOR or (is_sum and (of_money or of_service))
    if is_for:
        return (has_cents or value >= _LEAST_SUM_AFTER_FOR) and (
            of_money or of_service or lexicon.offers.within(before) or after_price
        )
    if of_money:
        is_to = bool(lead) and before[lead - 1] in lexicon.to_words
        return is_sum if is_to or not is_linked else value > 0
    could_be_a_time = not lexicon.timed.isdisjoint(before) and (
        value <= _LATEST_HOUR or (value < 24 and "." in folded[start:end])
    )
    if could_be_a_time:
        return False
    if of_service and (is_linked or has_cents or lexicon.services.ends(before, lead)):
        return is_sum
    if is_sum and lead and before[lead - 1] not in lexicon.to_words:
        is_listed = is_linked or before[lead - 1] in lexicon.audiences
        if after_price and is_listed or is_linked and speaks_of_money(after[:5], lexicon):
            return True
    return bool(before) and before[-1] in "|:-=" and _stands_under_prices(folded, start, lexicon)


def _is_verb(before: Sequence[str], end: int, lexicon: Lexicon) -> bool:
    return bool(lexicon.verbs.ends(before, end) or lexicon.offers.ends(before, end))


def _names_an_identifier(before: Sequence[str], lexicon: Lexicon) -> bool:
    """Tell whether "code" or "number" stands nearer than any word about money."""
    for at in reversed(range(len(before))):
        if before[at] in lexicon.identifiers or before[at] in lexicon.secrets:
            return not (
                speaks_of_money(before[at + 1 :], lexicon)
                or ("," in before[at:] and lexicon.services.within(before[at + 1 :]))
            )
    return False


def _stands_under_prices(folded: str, start: int, lexicon: Lexicon) -> bool:
    """Tell whether the number's column, or else its list, is headed by a word about money."""
    *lines, line = folded[max(0, start - _REACH_OF_HEADINGS) : start].split("\n")
    column, header = line.count("|"), ""
    while column and lines and "|" in lines[-1]:
        header = lines.pop()
    if column < len(cells := header.split("|")) and column:
        tokens = _tokens(cells[column])
        if not lexicon.leading.isdisjoint(set(tokens) - lexicon.unsure):
            return True
        if speaks_of_money(tokens, lexicon) or not lexicon.identifiers.isdisjoint(tokens):
            return lexicon.identifiers.isdisjoint(tokens)
    for above in reversed(lines):
        if above.startswith("#") or above.rstrip(" *_").endswith(":"):
            return speaks_of_money(_tokens(above), lexicon)
    return False


def is_money_percent(folded: str, start: int, end: int, lexicon: Lexicon) -> bool:
    """Judge a percentage whose sign or word ends at `end`."""
    if folded[end : end + 1].isalnum():  # "%20" in a web address
        return False
    before, after = tokens_before(folded, start), tokens_after(folded, end)
    near = before[-4:] + after[:3]
    if _tail(after, lexicon) == "money" or lexicon.percent_cues.starts(after):
        return True
    if not lexicon.not_money_percent.isdisjoint(near):
        return speaks_of_money(before[-3:], lexicon) and closes(after, lexicon)
    if folded[start:end].startswith("100") and not closes(after, lexicon):
        return speaks_of_money(before[-3:] + after[:3], lexicon)
    if before[-1:] in (["-"], ["+"]) and folded[start - 1] != " " and closes(after, lexicon):
        return True
    return (
        any(
            speaks_of_money(side, lexicon) or lexicon.percent_cues.within(side)
            for side in (before, after)
        )
        or (_tail(after, lexicon) is not None and lexicon.services.within(before))
        or (bool(before) and before[-1] in "|:-=" and _stands_under_prices(folded, start, lexicon))
    )
