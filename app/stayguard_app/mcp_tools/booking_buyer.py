"""The form in which the buyer names people, past the agent."""

from collections.abc import Mapping, Sequence
from typing import Any

from stayguard import AttendeeField
from stayguard.booking.prose import named


def people_form(
    fields: Sequence[AttendeeField], count: int, who: str
) -> tuple[dict[str, Any], list[str]]:
    """Keys are positions, so that a merchant's field names never shape the form."""
    properties, required = {}, []
    for person in range(count):
        for position, field in enumerate(fields):
            title = f"{who} {person + 1}" if count > 1 else who
            key = f"person{person + 1}_field{position + 1}"
            properties[key] = {
                "type": "string",
                "title": f"{title}, {named(field.label or field.name)}",
            }
            required += [key] if field.required else []
    return properties, required


def people_in(
    answers: Mapping[str, Any], fields: Sequence[AttendeeField], count: int
) -> list[dict[str, str]]:
    return [
        {
            field.name: str(answer).strip()
            for position, field in enumerate(fields)
            if (answer := answers.get(f"person{person + 1}_field{position + 1}")) is not None
        }
        for person in range(count)
    ]
