"""Patterns over the `confirmations` word lists, made on first use."""

import re
from collections.abc import Iterable, Mapping
from functools import cache
from typing import Final, TypeAlias

from ...text.vocabulary import BUILT_IN

JAPANESE: Final = "[々〆ぁ-ゖァ-ヺーｦ-ﾟ㐀-鿿豈-\ufaff]"
_JOINT: Final = r"[ \n-]{0,2}"
_Tree: TypeAlias = dict[str, "_Tree"]


@cache
def lists() -> Mapping[str, list[str]]:
    return BUILT_IN._lists("confirmations")


def phrases(*names: str) -> list[str]:
    """A name stands for its list, or for all lists of that family."""
    wanted = (key for key in lists() if key in names or key.partition(".")[0] in names)
    return [phrase for key in wanted for phrase in lists()[key]]


def any_of(folded: Iterable[str], *, whole: bool = True) -> str:
    """Match the longest phrase. As a tree, so that the time does not grow with their number."""
    tree: _Tree = {}
    for phrase in folded:
        node = tree
        for character in phrase.replace("-", " "):
            node = node.setdefault(character, {})
        node[""] = {}
    edge = "(?:(?<![a-z])|(?![a-z]))" if whole else ""
    return f"(?:{edge}{_branches(tree)}{edge})" if tree else "(?!)"


def _branches(node: _Tree) -> str:
    options = [
        (_JOINT if character == " " else re.escape(character)) + _branches(rest)
        for character, rest in node.items()
        if character
    ]
    if "" in node:
        options.append("")
    return options[0] if len(options) == 1 else f"(?:{'|'.join(options)})"


@cache
def words(*names: str, whole: bool = True) -> str:
    listed = any_of(phrases(*names), whole=whole)
    if "lodging" not in names:
        return listed
    # No list could hold every compound, such as Weinhotel.
    ending = any_of(phrases("lodging_ending"), whole=False)
    return f"(?:{listed}|(?<![a-z])[a-z]{{2,14}}{ending}(?![a-z]))"


@cache
def pattern(template: str) -> re.Pattern[str]:
    """Compile a pattern in which `<a b>` stands for any phrase of the lists a and b."""
    lists_named = r"(?<!\?P)<([a-z_.0-9 ]+)>"
    return re.compile(re.sub(lists_named, lambda match: words(*match[1].split()), template))


def is_japanese(text: str) -> bool:
    return re.search(JAPANESE, text) is not None


def has(names: str, folded: str) -> bool:
    # One pattern a list, since making one for each mixture of lists slows the first call.
    return any(each.search(folded) for each in _each_list(names))


@cache
def _each_list(names: str) -> list[re.Pattern[str]]:
    return [pattern(f"<{name}>") for name in names.split()]


def member(family: str, phrase: str) -> str:
    """Name the list of `family` that holds a phrase which its pattern matched."""
    return _members(family)[_bare(phrase)]


@cache
def _members(family: str) -> Mapping[str, str]:
    return {
        _bare(phrase): key.partition(".")[2]
        for key in lists()
        if key.startswith(family + ".")
        for phrase in lists()[key]
    }


def _bare(phrase: str) -> str:
    return re.sub("[ \n-]", "", phrase)
