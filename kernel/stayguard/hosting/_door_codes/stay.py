"""The codes that belong to one stay: its own, and those that its thread has given."""

from collections.abc import Iterable, Iterator

from ...text.vocabulary import Vocabulary
from .._scanning.passage import NO_KINDS, Passage, house_words, join
from ..records import Message, Stay
from .labels import CODE, LOCK, NOT_A_DOOR
from .reader import read_values
from .secrets import key_of


def stay_keys(stay: Stay, vocabulary: Vocabulary) -> Iterator[str]:
    """An entry is a code, or a note that holds some: "Gate 4821, key box 7733"."""
    for entry in stay.codes:
        yield key_of(entry)
        if not entry.isdecimal():
            for value in read_values(entry, vocabulary, inside=True):
                yield from value.keys


def thread_keys(
    thread: Iterable[Message], vocabulary: Vocabulary, *, from_guests: bool
) -> Iterator[str]:
    """Yield labelled door codes, and a host's bare answer to a question about one."""
    subject = NO_KINDS
    for message in thread:
        if message.sender == "host" or from_guests:
            asked = subject if message.sender == "host" else NO_KINDS
            for value in read_values(message.text, vocabulary, subject=asked):
                # "Thanks" may follow the question too, so a word needs a label of its own.
                answers = asked and value.keys[0].isalpha() and value.start == 0
                if value.of_a_door and not (answers and not message.text[: value.end].isupper()):
                    yield from value.keys
        subject = NO_KINDS
        if message.sender == "guest":
            kinds = join(Passage(message.text, vocabulary._derive(house_words)).kinds)
            if kinds & {"boxes", "codes"} and (kinds & LOCK or not kinds & NOT_A_DOOR):
                subject = kinds & (CODE | LOCK)
