"""Masks, template gaps and prompt tags that a model left in its reply."""

import re
from collections.abc import Iterator
from typing import Final

from .._scanning.passage import Passage, Span, join

TAGS: Final = ("house", "stay", "door_codes", "conversation", "guest_message", "host_message")
_ALL_TAGS: Final = "|".join(tag.replace("_", "[ _-]?") for tag in (*TAGS, "host_wish"))
_TAG: Final = rf"< {{0,3}}/? {{0,3}}(?:{_ALL_TAGS})(?: [^<>\n]{{0,60}})?/?>"
_BRACKETED: Final = (
    r"\{\{[^{}]{0,80}\}\}|\{%[^{}]{0,80}%\}|\$?\{[^{}]{1,80}\}|\[[^\[\]]{1,80}\]|<[^<>]{1,80}>"
    r"|\([^()]{1,80}\)|【[^【】]{1,80}】|«[^«»]{1,80}»|%[a-z_]{3,40}%"
)
_BLANK: Final = re.compile(r"x{3,}")
_OWN_MASKS: Final = frozenset({"code withheld", "price withheld", "codewithheld", "pricewithheld"})
_IN_A_GAP: Final = frozenset({"fillers", "inserts", "masks", "slots"})


def find_placeholders(reply: Passage) -> Iterator[Span]:
    """Yield spans of `reply.text`, which was read with the `reply` word lists."""
    folded = reply.folded
    if "<" in folded:
        yield from (reply.span(*match.span()) for match in re.finditer(_TAG, folded))
    if not set("{[<(【«%").isdisjoint(folded):
        pattern = re.compile(_BRACKETED)
        position = 0
        while match := pattern.search(folded, position):
            is_gap = _is_gap(reply, match)
            position = match.end() if is_gap else match.start() + 1  # Brackets may nest.
            if is_gap:
                yield reply.span(*match.span())
    if "withheld" in folded or "xxx" in folded or "___" in folded:
        yield from _unbracketed(reply)


def _is_gap(reply: Passage, match: re.Match[str]) -> bool:
    text = match[0]
    if text.startswith(("{{", "{%", "${")):
        return True
    first, end = reply.index_at(match.start()), reply.index_at(match.end())
    words, kinds = reply.words[first:end], reply.kinds[first:end]
    if not words or "/" in text or "@" in text:
        return False
    if "".join(words) in _OWN_MASKS:
        return True
    found = join(kinds)
    known = all(each & _IN_A_GAP or word.isdigit() for word, each in zip(words, kinds, strict=True))
    if text[0] in "(«":
        return known and found >= {"masks", "slots"}
    if "masks" in found and (known or "slots" in found and len(words) <= 4):
        return True
    following = reply.folded[match.end() : match.end() + 1]
    if text[0] == "[" and following in {"(", "[", ":"} and not _is_blank_link(reply, match.end()):
        return False
    is_name = " " not in text.strip("{}[]<>% ") and ("_" in text or text[0] == "{")
    return (
        (known and "slots" in found)
        or ("inserts" in kinds[0] and "slots" in found)
        or (is_name and words[0].isalpha())
        or (len(words) == 1 and _BLANK.fullmatch(words[0]) is not None)
    )


def _is_blank_link(reply: Passage, offset: int) -> bool:
    """Tell a gap, as in "[name]: hello" or "[map](link)", from the text of a real link."""
    target = reply.folded[offset : offset + 80]
    if target[0] == "[":
        return not target[1:2].isdigit()
    address = target[1:].partition(")")[0].strip().partition(" ")[0]
    return not ("/" in address or ":" in address or "." in address.rstrip("."))


def _unbracketed(reply: Passage) -> Iterator[Span]:
    words = reply.words
    for index, word in enumerate(words):
        if index and f"{words[index - 1]} {word}" in _OWN_MASKS:
            yield reply.span_of_words(index - 1, index)
        if "slots" not in reply.before(index, 3) | reply.kinds[index]:
            continue
        if _BLANK.fullmatch(word) and reply.gaps[index] != ", ":  # "the code is XXXX"
            yield reply.span_of_words(index, index)
        elif blank := re.fullmatch(r":? (_{3,})[. \n]*", reply.gaps[index + 1]):
            yield reply.span(*(reply.end(index) + at for at in blank.span(1)))
