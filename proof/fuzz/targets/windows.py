"""`check_window`, against the standard library's reading of dates."""

import json
from datetime import date, datetime
from typing import Any, Final

from stayguard import DateRange, check_window

from ..target import Target, inputs_of, require, to_object


def _nights(window: Any) -> int | None:
    """Count the nights of a window that is nothing but two days, written the usual way."""
    try:
        spelled = window["starts_on"], window["ends_on"]
        start, end = map(date.fromisoformat, spelled)
    except (KeyError, TypeError, ValueError):
        return None
    has_slot = window.get("starts_at") is not None or window.get("ends_at") is not None
    is_usual = (start.isoformat(), end.isoformat()) == spelled
    return (end - start).days if is_usual and start < end and not has_slot else None


def check(data: bytes) -> None:
    given = to_object(data)
    window: Any = given.get("window")
    published = given.get("published")
    require(check_window(window, "dates").nights == _nights(window), "nights agree with the oracle")
    for shape in ("dates", "slot"):
        verdict = check_window(window, shape)
        require(verdict.ok == (not verdict.reasons), "a window is ok just when it has no reason")
        require(verdict.ok == (verdict.window is not None), "only a good window comes back")
        if verdict.window is None:
            continue
        if not isinstance(verdict.window, DateRange):
            start = datetime.fromisoformat(verdict.window.starts_at.upper())
            end = datetime.fromisoformat(verdict.window.ends_at.upper())
            require(start.tzinfo and end.tzinfo and start <= end, "a slot runs forward, in a zone")
        again = check_window(verdict.window, shape, published=[window])
        require(again == verdict, "a window that came back matches the one that was given")
        if isinstance(published, list):
            chosen = check_window(window, shape, published=published).window
            offered = [check_window(each, shape).window for each in published]
            require(chosen is None or chosen in offered, "a window is spelled as published")
            require(chosen or verdict.window not in offered, "a published window is accepted")


TARGET: Final = Target(check, lambda: map(json.dumps, inputs_of("check_window")), is_json=True)
