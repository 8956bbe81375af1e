"""Who comes: exactly the fields that the merchant names, as the buyer gave them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Final, Literal, TypeAlias

from .._errors import StayguardError
from ..text.vocabulary import Vocabulary, VocabularyLike, as_vocabulary
from ._fields import as_attendees, as_integer, as_records
from ._words import field_lexicon, split_humps
from .prose import counted, lines_of, named
from .records import AttendeeField
from .remedies import remedy_for

AttendeeReason: TypeAlias = Literal[
    "sensitive_field", "wrong_count", "missing_field", "unknown_field"
]

# Each attendee can lack each field, so the answer grows with their product.
MAX_QUESTIONS_LENGTH: Final = 1_000_000


@dataclass(frozen=True, slots=True)
class AttendeeVerdict:
    """`missing` has entries such as "2.email". `attendees` is what to send; empty unless `ok`."""

    ok: bool
    reasons: tuple[AttendeeReason, ...]
    missing: tuple[str, ...]
    attendees: tuple[Mapping[str, str], ...] = field(repr=False)
    text: str

    def __bool__(self) -> bool:
        return self.ok


def check_attendees(
    fields: Sequence[AttendeeField | Mapping[str, Any]],
    attendees: Sequence[Mapping[str, str | None]],
    *,
    count: int | None = None,
    vocabulary: VocabularyLike = None,
) -> AttendeeVerdict:
    """Check the buyer's answers against the merchant's fields. Nothing is ever filled in."""
    asked = as_records(AttendeeField, fields, "fields")
    people = answered(as_attendees(attendees, "attendees"))
    required = {each.name: each.label or each.name for each in asked if each.required}
    least = len(people) or (1 if required else 0)
    wanted = least if count is None else as_integer(count, "count")
    if len(people) * sum(map(len, [*required, *required.values()])) > MAX_QUESTIONS_LENGTH:
        raise StayguardError("too_large", "too many attendees for these fields; split the booking")
    if asks_sensitive(asked, as_vocabulary(vocabulary)):
        # Alone, since any other reason would lead to asking the question.
        return AttendeeVerdict(
            False, ("sensitive_field",), (), (), remedy_for("sensitive_field").text
        )
    gaps = [
        (number, name)
        for number, person in enumerate(people, 1)
        for name in required
        if name not in person
    ]
    known = {each.name for each in asked}
    lines: dict[AttendeeReason, str] = {}
    if len(people) != wanted:
        each = f", each with {', '.join(map(named, required.values()))}" if required else ""
        lines["wrong_count"] = f"The merchant needs {counted(wanted, 'attendee')}{each}."
    if gaps:
        needs = (f"Attendee {number} needs {named(required[name])}." for number, name in gaps)
        lines["missing_field"] = "\n".join(needs)
    if any(person.keys() - known for person in people):
        lines["unknown_field"] = "Give only the fields that the merchant names."
    missing = tuple(f"{number}.{name}" for number, name in gaps)
    text = "\n".join(lines.values())
    return AttendeeVerdict(not lines, tuple(lines), missing, () if lines else people, text)


def answered(people: Sequence[Mapping[str, str]]) -> tuple[Mapping[str, str], ...]:
    return tuple({key: text for key, text in each.items() if lines_of(text)} for each in people)


def asks_sensitive(fields: Sequence[AttendeeField], vocabulary: Vocabulary) -> bool:
    lexicon = vocabulary._derive(field_lexicon)
    texts = (text for each in fields for text in (each.name, each.label) if text)
    hits = (hit for text in texts for hit in lexicon.find(split_humps(text)))
    return any("sensitive_fields" in hit.lists for hit in hits)
