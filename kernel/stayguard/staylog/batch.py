"""Adding stays to a batch, and the user's answers. See rules/update_batch.md."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import date
from typing import Any, Final

from .._errors import StayguardError, invalid
from .._time import as_day
from .._values import as_choice, as_list, as_object, as_text
from ..text.vocabulary import BUILT_IN
from ._fields import CHANNELS, MAX_POINTS, NOTE_TAGS, read_dates, read_points
from ._names import read_name
from ._records import as_count, as_flag, fields_of, optional
from ._stay import _read_tag
from .candidates import Batch, BatchLike, Candidate, as_batch, check_size, doubts_about, stay_fields
from .review import twins_of

__all__ = ["update_batch"]

_TYPES: Final = ("add", "fix", "confirm", "keep", "drop")
_FIELDS: Final = tuple(stay_fields({}))


def update_batch(batch: BatchLike, action: Mapping[str, Any], today: date | str) -> Batch:
    """Apply one action. Only `add` may come from a document; the others are the user's."""
    read, today = as_batch(batch), as_day(today, "today")
    kind = as_choice(as_object(action, "action", ("type",))["type"], "type", _TYPES)
    candidates = list(read.candidates)
    if kind == "add":
        stays = as_list(action.get("stays"), "stays")
        for stay in (fields_of(each, "each of stays") for each in stays):
            if not optional(as_flag, stay, "cancelled"):
                check_size(len(candidates) + 1)
                candidates.append(_added(stay, len(candidates) + 1))
        return Batch(read.version, tuple(candidates))
    chosen = _chosen(candidates, action.get("number"))
    if kind == "confirm":
        return Batch(read.version, _confirmed(candidates, chosen, action.get("hotel_name")))
    if kind == "fix":
        # Whoever has a link has been asked about the duplicates that it has now.
        settled = _kept(chosen, candidates) if chosen.link else chosen
        chosen = _fixed(_unlinked(settled), as_object(action.get("changes"), "changes"), today)
    elif kind == "keep":
        chosen = _kept(chosen, candidates)
    else:
        chosen = replace(_unlinked(chosen), dropped=True)
    candidates[chosen.number - 1] = chosen
    return Batch(read.version, tuple(candidates))


def _added(given: Mapping[str, Any], number: int) -> Candidate:
    stay = stay_fields(given)
    codes = optional(as_list, given, "questions") or ()
    if stay["hotel_name"] is not None:
        try:
            stay["hotel_name"] = _screened(stay["hotel_name"])
        except StayguardError:
            stay["hotel_name"], codes = None, (*codes, "unsafe_hotel_name")
    for key, allowed in (("booking_channel", CHANNELS), ("notes", NOTE_TAGS)):
        if stay[key] not in allowed:
            stay[key] = None
    if stay["points_used"] and stay["points_used"] > MAX_POINTS:
        stay["points_used"] = None
    return Candidate(number, **stay, doubts=doubts_about(stay, codes))


def _screened(name: object) -> str:
    # The link screens the NFC form again, which may be longer than what was typed.
    return read_name(read_name(name, BUILT_IN), BUILT_IN)


def _chosen(candidates: Sequence[Candidate], number: object) -> Candidate:
    if not 1 <= (position := as_count(number, "number")) <= len(candidates):
        raise StayguardError("unknown_number", "no stay has that number; list the batch to see")
    if (chosen := candidates[position - 1]).dropped:
        raise StayguardError("already_dropped", "that stay was dropped; import it again")
    return chosen


def _confirmed(
    candidates: Sequence[Candidate], chosen: Candidate, name: object
) -> tuple[Candidate, ...]:
    if as_text(name, "hotel_name") != chosen.hotel_name:
        raise StayguardError(
            "name_mismatch", "that stay has another name or none; fix it, then confirm it"
        )
    return tuple(
        replace(each, name_accepted=True) if each.hotel_name == name else each
        for each in candidates
    )


def _kept(chosen: Candidate, candidates: Sequence[Candidate]) -> Candidate:
    others = {*chosen.distinct_from, *twins_of(chosen, candidates)}
    return replace(chosen, distinct_from=tuple(sorted(others)))


def _unlinked(chosen: Candidate) -> Candidate:
    if chosen.link is None:
        return chosen
    return replace(chosen, link=None, old_link_expires_at=chosen.link.expires_at)


def _fixed(old: Candidate, changes: Mapping[str, Any], today: date) -> Candidate:
    if not changes.keys() <= set(_FIELDS):
        raise invalid(f"changes may hold only {', '.join(_FIELDS)}")
    stay = stay_fields({**fields_of(old, "the stay"), **changes})
    if "hotel_name" in changes:
        stay["hotel_name"] = _screened(stay["hotel_name"])
    if changes.keys() & {"check_in", "check_out"} and stay["check_in"] and stay["check_out"]:
        read_dates(stay["check_in"], stay["check_out"], today)
    channel = _read_tag({"bookingChannel": stay["booking_channel"]}, "bookingChannel")
    read_points(stay["points_used"])
    stay |= {"booking_channel": channel, "notes": _read_tag(stay, "notes")}
    return replace(
        old,
        **stay,
        doubts=doubts_about(stay, old.doubts),
        name_accepted=old.name_accepted and stay["hotel_name"] == old.hotel_name,
    )
