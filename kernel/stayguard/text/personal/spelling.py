"""The spelling that the personal-data screens read, and the pieces that their patterns share."""

import re
from collections.abc import Callable, Iterable
from itertools import groupby
from typing import Final, TypeAlias

from ..folding import fold_character
from ..vocabulary import Vocabulary

Span: TypeAlias = tuple[int, int]

# Anything but digits and the blocks of signs. Ranges, unlike categories, are the same everywhere.
LETTER: Final = (
    r"[^\x00-@\[-`{-\xbf\xd7\xf7\u2000-\u2bff\u2e00-\u3004\u3008-\u3020\u30a0\u30fb\ufffc\ufffd"
    r"\U0001f000-\U0001faff]"
)
KANJI: Final = r"[\u3005\u4e00-\u9fff\U00020000-\U0003ffff]"
KATAKANA: Final = r"[\u30a1-\u30fa\u30fc]"
# As names have them: of a founding, or the height of a ski resort.
YEAR: Final = r"(?:1[5-9]|20)[0-9]{2}(?![0-9])"
IP_ADDRESS: Final = r"(?<![0-9.])[12][0-9]{2}(?:\.[0-9]{1,3}){3}(?!\.?[0-9])"


def fold_keeping_capitals(text: str) -> str:
    """Fold, but keep A to Z where the text has capitals: "PIN" is a label, and "Pin" a pine."""
    return text.translate({ord(each): _fold_keeping_capital(each) for each in set(text)})


def _fold_keeping_capital(character: str) -> str:
    folded = fold_character(character)
    return folded.upper() if character.isupper() and folded.isascii() else folded


def either(*patterns: str) -> str:
    return f"(?:{'|'.join(patterns)})"


def any_word(
    phrases: Iterable[str], *, joint: str = "[ _-]?", before: str = "a-z", after: str = "a-z"
) -> str:
    """Match one of the folded phrases, the longest first, with `joint` for each space.

    An end that is a Latin letter may not touch a character of the class `before` or `after`.
    """

    def spell(rest: str) -> str:
        return joint.join(map(re.escape, rest.split(" ")))

    def branch(first: str, group: Iterable[str]) -> str:
        start = f"(?<![{before}].)" if before and "a" <= first <= "z" else ""
        rests = (spell(phrase[1:]) for phrase in sorted(group, key=len, reverse=True))
        return re.escape(first) + start + either(*rests)

    # One branch for each first character lets a long text be passed over quickly.
    groups = groupby(sorted(set(phrases)), key=lambda phrase: phrase[0])
    end = f"(?!(?<=[a-z])[{after}])" if after else ""
    return either(*(branch(first, group) for first, group in groups)) + end


def word_lists(vocabulary: Vocabulary) -> Callable[..., str]:
    """Make a function from names of lists to a pattern for their words, in either case."""
    lists = vocabulary._lists("personal")

    def words(*names: str, **edges: str) -> str:
        return f"(?ai:{any_word((each for name in names for each in lists[name]), **edges)})"

    return words


def mentions(text: str, vocabulary: Vocabulary, *names: str, before: str = "a-z") -> bool:
    """Tell whether a phrase of these lists, or of those under them, may start in the text.

    Most names hold none, and so never wait for the large patterns to compile.
    """
    squeezed = _squeeze(text)
    present = [
        phrase
        for name, phrases in vocabulary._derive(_squeezed_lists).items()
        if name in names or name.partition(".")[0] in names
        for short, phrase in phrases
        if short in squeezed
    ]
    if not present:
        return False
    return bool(
        re.search("(?ai)" + any_word(present, joint="[ _-]*", before=before, after=""), text)
    )


def _squeeze(text: str) -> str:
    return text.lower().replace(" ", "").replace("_", "").replace("-", "")


def _squeezed_lists(vocabulary: Vocabulary) -> dict[str, list[tuple[str, str]]]:
    lists = vocabulary._lists("personal")
    return {name: [(_squeeze(each), each) for each in lists[name]] for name in lists}
