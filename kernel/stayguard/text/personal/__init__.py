"""Labelled or patterned personal data in any text. See rules/encode_stay.md.

A person's name with no label, title or honorific cannot be told from a hotel's, and is not found.
"""

from collections.abc import Callable, Iterator, Mapping
from typing import Final, Literal, NamedTuple, TypeAlias

from ..._values import as_text
from ..folding import fold_with_origins, original_span
from ..vocabulary import BUILT_IN, Vocabulary
from .labels import find_labelled
from .lookalikes import without_lookalikes
from .people import find_addresses, find_people
from .shapes import find_codes, find_emails, find_numbers
from .spelling import Span, fold_keeping_capitals

__all__ = ["Personal", "find_personal"]

Kind: TypeAlias = Literal["address", "code", "email", "labelled", "number", "person"]

_FINDERS: Final[Mapping[Kind, Callable[[str, Vocabulary], Iterator[Span]]]] = {
    "address": find_addresses,
    "code": find_codes,
    "email": find_emails,
    "labelled": find_labelled,
    "number": find_numbers,
    "person": find_people,
}


class Personal(NamedTuple):
    """Where the data stands. It holds no text, so it is safe to log."""

    start: int
    end: int
    kind: Kind


def find_personal(text: str, vocabulary: Vocabulary = BUILT_IN) -> tuple[Personal, ...]:
    """List the spans in order of their start. They may overlap, and include their label."""
    origins = fold_with_origins(as_text(text, "text"))[1]
    spelled = without_lookalikes(fold_keeping_capitals(text), vocabulary)
    found = (
        Personal(*original_span(origins, *span), kind)
        for kind, find in _FINDERS.items()
        for span in find(spelled, vocabulary)
    )
    return tuple(sorted(found))
