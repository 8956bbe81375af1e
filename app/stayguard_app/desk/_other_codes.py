"""The door codes of a host's other flats and stays, which are never open to this guest."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import timedelta
from typing import Final

from attrs import frozen

from stayguard import House, StayguardError

from ..door_codes import code_spans, without_spans
from ._home import Home
from ._office import Office

# A lock may take a code for some time after its stay. Guarding every code for ever would end in
# blocking every number.
_CODE_LIFE: Final = timedelta(days=30)
# The heading ends a codes section that stands last in a file.
_NEXT_FILE: Final = "\n\n# Another home\n\n"
_JOINED_LENGTH: Final = 500_000


@frozen(repr=False)
class OtherCodes:
    houses: Sequence[House | str]
    of_stays: Sequence[str]
    # What this guest's own house file and stay hold is judged by the reply check alone.
    own_text: str = ""
    own_house: House | None = None
    own_codes: Sequence[str] = ()

    def spans(self, text: str) -> list[tuple[int, int]]:
        found = {
            span
            for house in self.houses
            for span in code_spans(text, house, self.of_stays, known_only=True)
        }
        if found and self.own_house:
            found -= set(code_spans(text, self.own_house, self.own_codes, known_only=True))
        own = {each for each in {text[a:b] for a, b in found} if self._is_own_fact(each)}
        return sorted((start, end) for start, end in found if text[start:end] not in own)

    def masked(self, texts: Sequence[str]) -> list[str]:
        return without_spans(texts, self.spans)

    def _is_own_fact(self, words: str) -> bool:
        """A postcode here may be a door code there."""
        return re.search(rf"(?<!\w){re.escape(words)}(?!\w)", self.own_text) is not None


def every_code(office: Office) -> OtherCodes:
    oldest = office.today(None) - _CODE_LIFE
    of_stays = [
        code
        for notes in office.ledger.stays_with_codes().values()
        if notes.check_out is None or notes.check_out >= oldest
        for code in notes.codes
    ]
    houses = [office.parsed(f"all {at}", text) for at, text in enumerate(_joined_files(office))]
    return OtherCodes(houses or [""], of_stays)


def other_codes(office: Office, home: Home, own_codes: Sequence[str]) -> OtherCodes:
    every = every_code(office)
    if len(office.homes) == 1 and set(every.of_stays) <= set(own_codes):
        return OtherCodes((), ())
    return OtherCodes(every.houses, every.of_stays, home.markdown(), office.house(home), own_codes)


def _joined_files(office: Office) -> Iterator[str]:
    """A text is scanned once for many files. One that cannot be read stops only its own flat."""
    joined = ""
    for home in office.homes.values():
        with suppress(StayguardError):
            markdown = home.markdown()
            if len(markdown) > 2 * _JOINED_LENGTH:
                continue
            if joined and len(joined) + len(markdown) > _JOINED_LENGTH:
                yield joined
                joined = ""
            joined += _NEXT_FILE * bool(joined) + markdown
    if joined:
        yield joined
