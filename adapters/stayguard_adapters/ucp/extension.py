"""The booking extension, which is ours and no standard. docs/booking.md describes its wire form."""

from typing import Any, Final

from attrs import field, frozen
from attrs.validators import matches_re, optional

from .shapes import Json, at

_WORD: Final = "[A-Za-z][A-Za-z0-9_]*"
_MAYBE_WORD: Final[Any] = optional(matches_re(_WORD))


@frozen(kw_only=True)
class Extension:
    """The names under which a merchant offers windows, attendees and availability.

    `member` holds the booking fields on a variant and on a line; with None they stand beside the
    standard ones. The default name is under `.example`, which nobody can own.
    """

    name: str = field(
        default="example.stayguard.booking",
        validator=matches_re(r"(?!dev\.ucp\.)[a-z][a-z0-9-]*(\.[a-z0-9][a-z0-9_-]*){2,}"),
    )
    member: str | None = field(default="booking", validator=_MAYBE_WORD)
    availability_path: str = field(
        default="/booking/availability", validator=matches_re(r"(/[A-Za-z0-9_-]+)+")
    )
    availability_tool: str = field(default="get_availability", validator=matches_re(_WORD))


def nested(extension: Extension, fields: Json) -> Json:
    return {extension.member: fields} if extension.member else fields


def fields_of(extension: Extension, holder: Json) -> Any:
    return at(holder, extension.member) if extension.member else holder
