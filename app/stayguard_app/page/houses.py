"""A house file as the checks read it."""

import re
from collections.abc import Sequence

from attrs import field, frozen

from stayguard import House, StayguardError, parse_house

from ..desk import Home


@frozen
class HouseFile:
    name: str
    lines: Sequence[str] = field(default=(), repr=False)
    house: House | None = field(default=None, repr=False)
    problem: str | None = None


def house_file(home: Home) -> HouseFile:
    try:
        markdown = home.markdown()
        lines = re.split(r"\r\n|\r|\n", markdown.rstrip())
        return HouseFile(home.name, lines, parse_house(markdown))
    except StayguardError as error:
        return HouseFile(home.name, problem=error.message)
