"""The rules `extract_stay` and `extract_stays`."""

from collections.abc import Sequence
from datetime import date
from typing import Any, Final

from ..._time import as_day
from ..._values import as_list, as_text
from .joining import join_markup
from .markup import read_markup
from .result import ExtractedStay
from .stays import Found, Reading

_NOTHING: Final = ExtractedStay(
    questions=("missing_hotel_name", "missing_check_in", "missing_check_out")
)


def extract_stay(
    text: str,
    today: date | str | None = None,
    *,
    document_date: date | str | None = None,
    markup: Sequence[Any] | None = None,
) -> ExtractedStay:
    """Read the one stay of a confirmation. What is not certain is None, and is asked for."""
    stays = extract_stays(text, today, document_date=document_date, markup=markup)
    if len(stays) > 1:
        return ExtractedStay(questions=("several_stays",))
    return stays[0] if stays else _NOTHING


def extract_stays(
    text: str,
    today: date | str | None = None,
    *,
    document_date: date | str | None = None,
    markup: Sequence[Any] | None = None,
) -> tuple[ExtractedStay, ...]:
    """Read every stay of a document, in its order."""
    return tuple(stay.result() for stay in read(text, today, document_date, markup)[1])


def read(
    text: object, today: object, document_date: object, markup: object
) -> tuple[Reading, list[Found]]:
    checked = as_text(text, "text")
    day = None if today is None else as_day(today, "today")
    sent = None if document_date is None else as_day(document_date, "document_date")
    reservations = [] if markup is None else read_markup(as_list(markup, "markup"))
    reading = Reading(checked, day, sent)
    return reading, join_markup(reading.stays(), reservations)
