"""A house file as the checks read it, with its door codes hidden: a screen may be shared."""

import re
from collections.abc import Sequence
from typing import Final

from attrs import field, frozen

from stayguard import House, StayguardError, parse_house

from ..desk import Home
from ..door_codes import code_spans

_DOT: Final = "\N{BULLET}"


@frozen
class HouseFile:
    name: str
    lines: Sequence[str] = field(default=(), repr=False)
    house: House | None = field(default=None, repr=False)
    problem: str | None = None

    @property
    def price_lines(self) -> list[str]:
        numbers = dict.fromkeys(each.line for each in self.house.prices) if self.house else ()
        return [self.lines[number - 1] for number in numbers]


def house_file(home: Home) -> HouseFile:
    try:
        markdown = home.markdown()
        house = parse_house(markdown)
        return HouseFile(home.name, _without_codes(markdown.rstrip(), house), house)
    except StayguardError as error:
        return HouseFile(home.name, problem=error.message)


def _lines(text: str) -> list[str]:
    return re.split(r"\r\n|\r|\n", text.removeprefix("\N{BYTE ORDER MARK}"))


def _without_codes(markdown: str, house: House) -> list[str]:
    """The codes section is hidden whole, since it may hold a code that was not recognised."""
    characters = list(markdown)
    for start, end in code_spans(markdown, house):
        characters[start:end] = re.sub(r"[^\r\n]", _DOT, markdown[start:end])
    secret = {line.strip() for line in _lines(house.codes or "")} - {""}
    pairs = zip(_lines(markdown), _lines("".join(characters)), strict=True)
    return [_DOT * 8 if line.strip() in secret else masked for line, masked in pairs]
