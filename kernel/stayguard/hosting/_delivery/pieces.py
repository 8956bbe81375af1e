"""A sent text as pieces: words that must come back, and parts that a channel may spoil."""

import re
from collections.abc import Iterator
from typing import Final, Literal, NamedTuple

from ...text.vocabulary import Vocabulary
from .spelling import squeeze

_EMOJI: Final = "\u2190-\u2bff\u3030\u303d\U0001f000-\U0001faff"
_EMOJI_RUN: Final = re.compile(f"([?{_EMOJI}]+)")
_LINK_REST: Final = rf"""[^ \n<>"{_EMOJI}]*[^ \n<>"'.,;:!?)\]{_EMOJI}]"""
_HOST: Final = r"(?:[a-z0-9-]{1,63}\.){1,5}"
_CONTACT: Final = re.compile(
    rf"""(?<![a-z0-9_.+-])(?:
        (?:https?://|www\.){_LINK_REST}
      | [a-z0-9_.+-]{{1,64}}@{_HOST}[a-z]{{2,24}}
      | {_HOST}(?:[a-z]{{2,24}}/{_LINK_REST}|(?:com|net|org|info|eu|de|es|fr|it|pt|uk)(?![a-z0-9]))
      | (?P<phone>(?:\((?=[+0-9]{{1,5}}\)))?\+?[0-9](?:[ ().\-/]{{0,2}}[0-9]){{6,14}})(?![0-9])
    )""",
    re.VERBOSE | re.IGNORECASE | re.ASCII,
)
_STOP: Final = re.compile(r"""["'.,;:!?)\]]+""")
_DATE: Final = re.compile(
    r"(?<![0-9])(?:20[0-9]{2}(?:[./-][0-9]{2}){2}|(?:[0-9]{1,2}[./-]){2}20[0-9]{2})(?![0-9])"
)
# Door codes run to eight digits, and a copy without its code has not arrived.
_FEWEST_PHONE_DIGITS: Final = 9
_BLOTS: Final = "*xX#•●█_"
_BLOTTED: Final = re.compile(rf"[(+]{{0,2}}[{_BLOTS}](?:[().@-]?[{_BLOTS}]){{2,200}}")
_BRACKETED: Final = re.compile(r"[\[(<{*]{1,3}([^\[\](){}<>*0-9@]{1,60})[\])>}*]{1,3}")
# An emoji has four bytes, and the joiner or selector after it three each.
_MARKS_FOR_AN_EMOJI: Final = 10


class Piece(NamedTuple):
    kind: Literal["words", "emoji", "contact", "stop"]
    text: str


class Masks:
    """What channels write in place of a link, a phone number or an address."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        lists = vocabulary._lists("delivery")
        self.removed = tuple(squeeze(each)[0] for each in lists["removed"])
        self.things = frozenset(squeeze(each)[0] for each in lists["contacts"])
        self.bare_by_start: dict[str, list[str]] = {}
        for phrase in (thing + removed for thing in self.things for removed in self.removed):
            self.bare_by_start.setdefault(phrase[:2], []).append(phrase)

    def ends(self, shown: str, at: int) -> Iterator[int]:
        if match := _BLOTTED.match(shown, at):
            yield match.end()
        if (match := _BRACKETED.match(shown, at)) and self._names_a_removal(match[1]):
            yield from range(match.end(1) + 1, match.end() + 1)
        for phrase in self.bare_by_start.get(shown[at : at + 2], ()):
            if shown.startswith(phrase, at):
                yield at + len(phrase)

    def _names_a_removal(self, inside: str) -> bool:
        is_blank = not inside.strip(f".-{_BLOTS}")
        return is_blank or inside in self.things or any(each in inside for each in self.removed)


def pieces_of(sent: str) -> list[Piece]:
    pieces: list[Piece] = []
    start = 0
    for match in _CONTACT.finditer(sent):
        if not match["phone"] or _is_phone(match[0]):
            pieces += _plain_pieces(sent[start : match.start()])
            pieces.append(Piece("contact", squeeze(match[0])[0]))
            start = match.end()
            # A channel that cuts a link at white space takes the full stop after it too.
            if stop := _STOP.match(sent, start):
                pieces.append(Piece("stop", stop[0]))
                start = stop.end()
    return pieces + _plain_pieces(sent[start:])


def _is_phone(text: str) -> bool:
    is_long = sum(map(str.isdigit, text)) >= _FEWEST_PHONE_DIGITS
    return "+" in text or (is_long and not _DATE.search(text))


def _plain_pieces(text: str) -> list[Piece]:
    parts = enumerate(_EMOJI_RUN.split(squeeze(text)[0]))
    return [
        Piece("emoji" if index % 2 and part.strip("?") else "words", part)
        for index, part in parts
        if part
    ]


def ends_of(piece: Piece, shown: str, at: int, masks: Masks) -> Iterator[int]:
    """Yield each place where `piece` can end, if it starts at `at`."""
    if piece.kind in {"contact", "stop"}:
        yield at
    if shown.startswith(" ", at):
        at += 1
    if shown.startswith(piece.text, at):
        yield at + len(piece.text)
    if piece.kind == "contact":
        yield from masks.ends(shown, at)
        yield from _partly_blotted_ends(piece.text, shown, at)
    elif piece.kind == "emoji":
        yield from _emoji_ends(piece.text, shown, at)


def _partly_blotted_ends(contact: str, shown: str, at: int) -> Iterator[int]:
    for character in contact.replace(" ", ""):
        at += shown.startswith(" ", at)
        if not shown.startswith((character, *_BLOTS), at):
            return
        at += 1
    yield at


def _emoji_ends(run: str, shown: str, at: int) -> Iterator[int]:
    """An emoji may come back as itself, as question marks or not at all, but never as another."""
    left, end = iter(run), at
    for character in shown[at : at + _MARKS_FOR_AN_EMOJI * len(run)]:
        if character not in "?\ufffd" and character not in left:
            break
        end += 1
    if shown.count("?", at, end) >= run.count("?"):
        yield end
