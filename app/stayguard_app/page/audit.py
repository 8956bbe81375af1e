"""The details of an audit entry in the reader's language."""

import re
from collections.abc import Iterator
from typing import Final

from .words import Words

_NUMBERED: Final = re.compile(r"(draft|send) (\w+)")


def details(detail: str, words: Words) -> Iterator[tuple[str, str]]:
    """Give each part with its language. The desk stores English; what is not known stays so."""
    for part in filter(None, re.split("[,:] ", detail)):
        key = f"detail.{part.lower().replace(' ', '_')}"
        if numbered := _NUMBERED.fullmatch(part):
            yield words(f"audit.{numbered[1]}", id=numbered[2]), words.language
        elif known := next(filter(words.has, (key, f"reason.{part}")), None):
            yield words(known), words.language
        else:
            yield part, "en"
