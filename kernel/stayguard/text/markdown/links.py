"""Links and images become `label (address)`."""

import re
from collections.abc import Iterator
from typing import Final

from .source import LINE, Edit, Source, is_word, without_lines

_BRACKET: Final = re.compile(r"[\[\]]|\n[ \t\r]*\n")
_PLAIN: Final = r"[^()\r\n]"
_TARGET: Final = re.compile(rf"\((?:{_PLAIN}|\((?:{_PLAIN}|\({_PLAIN}*\))*\))*\)")
_TITLE: Final = re.compile(r""" (?:"[^"]*"|'[^']*')\Z""")
_SCHEME: Final = re.compile(r"https?://|mailto:|tel:", re.IGNORECASE | re.ASCII)
# CommonMark's own limit on the name of a reference.
_MAX_NAME: Final = 999
_REFERENCE: Final = re.compile(rf"\[([^\[\]\r\n]{{0,{_MAX_NAME}}})\]")
_DEFINITION: Final = re.compile(
    rf" {{0,3}}{_REFERENCE.pattern}:[ \t]*"
    r"""<?(?P<address>(?:[A-Za-z]+://|mailto:|tel:|www\.|/)[^ \t<>]+)>?"""
    r"""(?:[ \t]+(?:"[^"]*"|'[^']*'|\([^()]*\)))?[ \t]*"""
)


class _References:
    """The lines `[name]: address` of one text."""

    def __init__(self, source: Source) -> None:
        self._text = source.text
        self._addresses: dict[str, str] = {}
        self._first_lines: dict[str, tuple[int, int]] = {}
        self._used: set[str] = set()
        self.brackets: set[int] = set()
        for line in LINE.finditer(source.text) if "]:" in source.view else ():
            if found := _DEFINITION.fullmatch(source.text, *line.span(1)):
                self.brackets.add(found.start(1) - 1)
                self._addresses.setdefault(found[1].lower(), found["address"])
                self._first_lines.setdefault(found[1].lower(), line.span())

    def take(self, start: int, end: int) -> tuple[str, int] | None:
        """Give the address of the label between two brackets, and where its reference ends."""
        named = _REFERENCE.match(self._text, end + 1)
        label = named if named and named[1] else _REFERENCE.match(self._text, start)
        if not label or (name := label[1].lower()) not in self._addresses:
            return None
        # Written out at each use, one long address could square the length of the text.
        address = "" if name in self._used else self._addresses[name]
        self._used.add(name)
        return address, named.end() if named else end + 1

    def edits(self) -> Iterator[Edit]:
        return without_lines(self._text, sorted(self._first_lines[name] for name in self._used))


def link_edits(source: Source) -> Iterator[Edit]:
    references = _References(source)
    openers: list[int] = []
    position = 0
    while bracket := _BRACKET.search(source.view, position):
        position = bracket.end()
        if bracket[0] == "[":
            openers.append(bracket.start())
        elif bracket[0] != "]":
            openers.clear()
        elif openers and (start := openers.pop()) not in references.brackets:
            end = bracket.start()
            if link := _inline(source, start, end) or references.take(start, end):
                address, position = link
                yield from _written_out(source, start, end, address, position)
    yield from references.edits()


def _inline(source: Source, start: int, end: int) -> tuple[str, int] | None:
    if not (target := _TARGET.match(source.view, end + 1)):
        return None
    address = _TITLE.sub("", source.text[end + 2 : target.end() - 1].strip(" ")).rstrip(" ")
    if is_word(source.at(start - 1)) and not _SCHEME.match(address):
        return None  # Part of a password: "ab[1](x)".
    if address.startswith("<") and address.endswith(">"):
        address = address[1:-1]
    return address, target.end()


def _written_out(source: Source, start: int, end: int, address: str, stop: int) -> Iterator[Edit]:
    label_start = start + 1
    if source.at(start - 1) == "!" and not is_word(source.at(start - 2)):
        start -= 1
    # Labels nest, so only one that is short enough to equal the address is read.
    label = source.text[label_start : min(end, label_start + len(address) + 16)]
    before = after = ""
    if address and label and _bare(label) != _bare(address):
        before, after = " (", ")"
    elif label and address.startswith(("mailto:", "tel:")):
        address = ""
    elif address:
        label_start = end
    yield start, label_start, ""
    # An address that stands in place keeps its own offsets.
    if address and (found := source.text.find(address, end, stop)) > end:
        yield end, found, before
        yield found + len(address), stop, after
    else:
        yield end, stop, before + address + after


def _bare(address: str) -> str:
    return _SCHEME.sub("", address.strip("`"), count=1).replace(" ", "").removesuffix("/")
