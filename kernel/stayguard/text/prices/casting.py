"""Working out tokens' roles from the word lists.

The compiler does this for the built-in lists, which saves a first call several milliseconds. At
run time it is done for a caller's own lists only.
"""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeAlias

from ..vocabulary import Lists
from . import roles as role

Tokeniser: TypeAlias = Callable[[str], list[str]]


def _family(lists: Lists, *names: str) -> set[str]:
    return {each for key in lists if key.partition(".")[0] in names for each in lists[key]}


def token_roles(lists: Lists, tokens_of: Tokeniser) -> Iterator[tuple[str, int]]:
    """Yield each token, and each phrase with spaces between its tokens, with a role."""

    def cast(phrases: Iterable[str], at: int, roles: int) -> Iterator[tuple[str, int]]:
        return ((tokens[at], roles) for tokens in map(tokens_of, phrases) if tokens)

    for name, given in {**role.AT_THE_END, **role.AT_THE_START, "fillers": role.FILLER}.items():
        cue = role.CUE if given & role.CUES else 0
        for tokens in filter(None, map(tokens_of, lists.get(name, ()))):
            yield " ".join(tokens), given
            if cue:  # The longest word is the rarest, as a rule.
                yield max(reversed(tokens), key=len), cue
            # A phrase is looked up from its end, so each shorter ending must be known.
            yield from ((" ".join(tokens[cut:]), 0) for cut in range(1, len(tokens) - 1))

    units = _family(lists, "currencies", "cents", "percents")
    names = units - _family(lists, "capitals", "weak")
    singular = (name for name in names if name.isalpha() and len(name) > 2 and name[-1] != "s")
    articles = _family(lists, "articles")
    numbers = _family(lists, "numbers", "vague_numbers", "banknotes") - articles
    large = (key for key in lists if key.startswith("numbers.") and len(key) > len("numbers.999"))
    scales = _family(lists, "scales", "adjectives").union(*map(lists.__getitem__, large))
    yield from cast(units, 0, role.UNIT_START)
    yield from cast(_family(lists, "leading", "leading_names"), -1, role.UNIT_END)
    yield from cast(scales, 0, role.BEFORE_UNIT)
    yield from cast(articles, 0, role.ARTICLE)
    for words, roles in ((singular, role.SINGULAR_UNIT), (numbers, role.NUMBER_WORD)):
        yield from ((word, roles) for word in words if word.islower() and tokens_of(word) == [word])
