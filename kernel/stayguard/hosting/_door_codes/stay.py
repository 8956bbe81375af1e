"""The codes that belong to one stay: its own, and those that its thread has given."""

from collections.abc import Iterable, Iterator
from typing import Final

from ...text.vocabulary import Vocabulary
from .._scanning.passage import NO_KINDS, Passage, house_words
from ..records import Message, Stay
from .labels import CODE, LOCK, NOT_A_DOOR
from .reader import Value, read_values
from .secrets import key_of

_QUOTES: Final = frozenset("\"'`*«“„‘")


def stay_keys(stay: Stay, vocabulary: Vocabulary) -> Iterator[str]:
    """An entry is a code, or a note that holds some: "Gate 4821, key box 7733"."""
    for entry in stay.codes:
        yield key_of(entry)
        if not entry.isdecimal():
            for value in read_values(entry, vocabulary, "section"):
                yield from value.keys


def thread_keys(
    thread: Iterable[Message], vocabulary: Vocabulary, *, from_guests: bool
) -> Iterator[str]:
    """Yield labelled door codes, and a host's bare answer to a question about one."""
    subject = NO_KINDS
    for message in thread:
        if message.sender == "host" or from_guests:
            asked = subject if message.sender == "host" else NO_KINDS
            for value in read_values(message.text, vocabulary, "doors", asked):
                # A guest's "the code is useless" and a host's "Thanks" give no code.
                doubtful = message.sender == "guest" or (asked and value.start == 0)
                if not (doubtful and _is_plain_word(message.text, value)):
                    yield from value.keys
        subject = NO_KINDS
        if message.sender == "guest":
            kinds = Passage(message.text, vocabulary._derive(house_words)).all_kinds
            if kinds & {"boxes", "codes"} and (kinds & LOCK or not kinds & NOT_A_DOOR):
                subject = kinds & (CODE | LOCK)


def _is_plain_word(text: str, value: Value) -> bool:
    marked = (
        text[value.start : value.end].isupper() or text[value.start - 1 : value.start] in _QUOTES
    )
    return all(map(str.isalpha, value.keys)) and not marked
