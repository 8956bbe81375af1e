"""Add CLDR's currency codes, signs and names, and its month names, to the price lists."""

import re
from collections import defaultdict
from collections.abc import Iterator
from datetime import date

from babel import Locale, localedata
from babel.numbers import get_currency_name, get_territory_currencies, list_currencies

from stayguard.text.folding import fold

from .words import languages

# Names of metals and of "no currency" are ordinary words: "24 gold", "2 or 3".
UNNAMED = {"XAG", "XAU", "XPD", "XPT", "XTS", "XXX"}
# A fixed day, so that the tables do not change with the calendar.
IN_USE_ON = date(2026, 12, 1)


def with_cldr(lists: dict[str, set[str]]) -> dict[str, set[str]]:
    """A locale file has the last word on a phrase. One that names two currencies is `any`."""
    meanings: dict[str, set[str]] = defaultdict(set)
    for sign, code in _signs():
        if phrase := " ".join(fold(sign).split()):
            meanings[phrase].add(code)
            lists["leading"].add(phrase)
    for name, code in _names():
        meanings[" ".join(fold(name).split())].add(code)
    nouns = set()
    for noun, code in _nouns(lists.pop("not_currency_nouns")):
        meanings[noun].add(code)
        nouns.add(noun)
    ours: dict[str, set[str]] = defaultdict(set)
    for key in [key for key in lists if key.startswith("currencies.")]:
        for phrase in lists.pop(key):
            ours[phrase].add(key.partition(".")[2])
    # Nobody has vouched that these are not ordinary words too.
    lists["likely"] |= nouns - ours.keys() - lists["doubtful"]
    ignored = lists.pop("not_currencies")
    for word in lists.pop("often_mistyped"):
        for typo in _typos(word):
            meanings.setdefault(typo, ours.get(word) or meanings[word])
    for phrase, codes in (meanings | ours).items():
        if phrase not in ignored:
            lists[f"currencies.{min(codes) if len(codes) == 1 else 'any'}"].add(phrase)
    for language in languages():
        lists["months"].update(map(fold, Locale(language).months["format"]["wide"].values()))
    lists["months"] -= lists.pop("not_months")
    return lists


def _typos(word: str) -> set[str]:
    """Two letters swapped, one doubled or, in a long word, one left out; never the first."""
    places = range(1, len(word))
    typos = {word[:at] + word[at + 1 : at + 2] + word[at] + word[at + 2 :] for at in places}
    typos |= {word[:at] + word[at] + word[at:] for at in places}
    return typos | {word[:at] + word[at + 1 :] for at in places if len(word) > 6}


def _nouns(ignored: set[str]) -> Iterator[tuple[str, str]]:
    """Each name without its country: "Hrywnja" from "Ukrainische Hrywnja"."""
    for language in languages():
        locale = Locale(language)
        # CLDR does not say which word is the noun; it shows in where "dollar" stands in a name.
        is_last = fold(get_currency_name("CAD", 1, locale)).split()[-1][0] == "d"
        for code in locale.currencies.keys() - UNNAMED:
            for count in (None, 1, 2):
                name = fold(get_currency_name(code, count, locale)).partition("(")[0]
                words = re.findall("[a-z'ʻ]+", name)
                if words and code[0] != "X" and (noun := words[-is_last]) not in ignored:
                    yield noun, code


def _signs() -> Iterator[tuple[str, str]]:
    """Every code; every sign used in our languages; and each currency's sign in its own country."""
    yield from ((code, code) for code in list_currencies())
    for name in localedata.locale_identifiers():
        locale = Locale.parse(name)
        home = get_territory_currencies(locale.territory, IN_USE_ON) if locale.territory else []
        for code, sign in locale.currency_symbols.items():
            if locale.language in languages() or code in home:
                yield sign, code


def _names() -> Iterator[tuple[str, str]]:
    for name in localedata.locale_identifiers():
        if name.partition("_")[0] in languages():
            locale = Locale.parse(name)
            for code in locale.currencies.keys() - UNNAMED:
                for count in (None, 1, 2):
                    yield get_currency_name(code, count, locale), code
