"""The dialect of UCP's checkout, with our booking extension on its one line."""

from collections.abc import Mapping
from typing import Any

from stayguard import Choice

from .catalog import read_window, window_json
from .extension import Extension, fields_of, nested
from .profile import SHOPPING
from .session import Echo
from .shapes import Json, all_objects, at, integer, objects, text


class Checkout:
    service = SHOPPING
    path = "/checkout-sessions"
    tool = "checkout"
    member = "checkout"
    buyer = "buyer"
    receipt = "order"

    def __init__(self, extension: Extension) -> None:
        self._extension = extension

    def request(self, choice: Choice, buyer: Mapping[str, str]) -> Json:
        fields: dict[str, Any] = {**window_json(choice.window)}
        if choice.location_id is not None:
            fields["location_id"] = choice.location_id
        if choice.attendees:
            fields["attendees"] = [dict(each) for each in choice.attendees]
        line = {"item": {"id": choice.offering.id}, "quantity": choice.quantity}
        body: dict[str, Any] = {"line_items": [{**nested(self._extension, fields), **line}]}
        return {**body, "buyer": dict(buyer)} if buyer else body

    def echo(self, answer: Json, choice: Choice) -> Echo:
        lines = all_objects(answer, "line_items")
        line = lines[0] if len(lines) == 1 else {}
        # A merchant that merely repeats unknown fields has promised nothing.
        is_active = objects(answer, "ucp", "capabilities", self._extension.name)
        fields = fields_of(self._extension, line) if is_active else None
        attendees = tuple(
            {key: value for key in each if (value := text(each, key))}
            for each in objects(fields, "attendees")
        )
        return Echo(
            offering_id=text(line, "item", "id") or "",
            window=read_window(fields),
            location_id=text(fields, "location_id"),
            quantity=integer(line, "quantity") or 0,
            attendees=attendees if any(choice.attendees) else None,
            people=(*attendees, answer.get("buyer")),
            guarantee=at(fields, "guarantee") is True,
        )
