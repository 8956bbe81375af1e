"""One answer from several readings of one input. See rules/merge_readings.md."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import product
from typing import Any, Final, Literal, TypeAlias, get_args

from .._errors import StayguardError
from .._values import as_choice, as_list
from ._records import are_alike, as_flag, fields_of, name_key, optional
from .candidates import check_size, doubts_about, stay_fields
from .extraction.result import ExtractedStay

__all__ = ["merge_readings"]

Kind: TypeAlias = Literal["views", "scans", "parts"]
_Stay: TypeAlias = dict[str, Any]

MAX_READINGS: Final = 200
_DATES: Final = ("check_in", "check_out")
# The keys that are voted on together.
_BALLOTS: Final = (
    *(("check_in",), ("check_out",), ("booking_channel",)),
    *(("price_amount", "price_currency"), ("points_used",), ("notes",)),
)


def merge_readings(
    readings: Sequence[Sequence[ExtractedStay | Mapping[str, Any]]], kind: Kind
) -> tuple[ExtractedStay, ...]:
    """Keep the values on which the readings agree, and turn the others into questions.

    `views` read one text in several ways, `scans` are passes of OCR, and `parts` are the body and
    the attachments of one mail.
    """
    kind = as_choice(kind, "kind", get_args(Kind))
    if len(as_list(readings, "readings")) > MAX_READINGS:
        raise StayguardError("too_large", f"give at most {MAX_READINGS} readings")
    check_size(sum(len(as_list(each, "each of readings")) for each in readings))
    read = [[_as_stay(stay) for stay in each] for each in readings if each]
    groups = _by_content(read) if kind == "parts" else _by_position(read)
    return tuple(_merged(group, kind) for group in groups)


def _as_stay(value: object) -> _Stay:
    given = fields_of(value, "each stay")
    stay = stay_fields(given)
    doubts = doubts_about(stay, given.get("questions"))
    return {**stay, "questions": doubts, "cancelled": optional(as_flag, given, "cancelled")}


def _by_position(readings: list[list[_Stay]]) -> list[list[_Stay]]:
    counts = Counter(map(len, readings))
    usual = max(counts, key=lambda count: (counts[count], count), default=0)
    return [[each[at] for each in readings if len(each) == usual] for at in range(usual)]


def _by_content(readings: list[list[_Stay]]) -> list[list[_Stay]]:
    groups: list[list[_Stay]] = []
    for reading in readings:
        free = list(groups)
        for stay in reading:
            fitting = (at for at, group in enumerate(free) if _belongs(stay, group))
            if (at := next(fitting, None)) is None:
                groups.append([stay])
            else:
                free.pop(at).append(stay)
    # A cover note and its voucher may share nothing. Among more stays, it could be any one's note.
    is_pair = len(groups) == 2 and all(len(reading) == 1 for reading in readings)
    if is_pair and all(_fit(one, other) for one, other in product(*groups)):
        return [[stay for (stay,) in readings]]
    return groups


def _belongs(stay: _Stay, group: list[_Stay]) -> bool:
    shares = any(stay[key] and each[key] for each in group for key in ("hotel_name", *_DATES))
    return shares and all(_fit(stay, each) for each in group)


def _fit(one: _Stay, other: _Stay) -> bool:
    same = [one[key] == other[key] for key in _DATES if one[key] and other[key]]
    if not all(same):
        return False
    names = one["hotel_name"], other["hotel_name"]
    return not all(names) or are_alike(*names)


def _merged(group: list[_Stay], kind: Kind) -> ExtractedStay:
    if any(each["cancelled"] for each in group):
        return ExtractedStay(**stay_fields({}), cancelled=True, questions=("cancelled",))
    codes = [code for each in group for code in each["questions"]]
    stay = stay_fields({})
    for keys in _BALLOTS:
        votes = [tuple(each[key] for key in keys) for each in group if each[keys[0]] is not None]
        if len(set(votes)) == 1 and len(votes) >= (2 if kind == "scans" else 1):
            stay.update(zip(keys, votes[0], strict=True))
        elif votes and keys[0] in _DATES:
            codes.append("conflicting_dates")
    # A bad pass of OCR often conflicts with itself, but a text that does so really does.
    if kind != "scans" and any("conflicting_dates" in each["questions"] for each in group):
        doubted = (each for each in group if "conflicting_dates" in each["questions"])
        stay.update((key, None) for each in doubted for key in _DATES if each[key] is None)
    if names := [each["hotel_name"] for each in group if each["hotel_name"] is not None]:
        stay["hotel_name"] = _agreed_name(names, kind)
        codes.append("ambiguous_hotel_name")
    return ExtractedStay(**stay, cancelled=False, questions=doubts_about(stay, codes))


def _agreed_name(names: list[str], kind: Kind) -> str | None:
    ((key, votes),) = Counter(map(name_key, names)).most_common(1)
    if kind == "parts":
        return names[0]
    needed = max(2, len(names) // 2 + 1) if kind == "scans" else len(names)
    return next(name for name in names if name_key(name) == key) if votes >= needed else None
