"""From one input to its stays. Only the extractor's fields leave this module."""

import os
import re
from collections.abc import Callable, Mapping, Sequence
from datetime import date
from pathlib import Path
from typing import Any, Final, TypeAlias

from stayguard import (
    ExtractedStay,
    Prompt,
    StayguardError,
    extract_stays,
    extraction_prompt,
    fill_stay,
    merge_readings,
)
from stayguard_adapters.documents import MAX_BYTES, Document, Part, read_document
from stayguard_adapters.ports import Model

_Stays: TypeAlias = tuple[ExtractedStay, ...]
_Extract: TypeAlias = Callable[[str, Sequence[Mapping[str, Any]]], _Stays]

_SYSTEM_FILE: Final = re.compile(r"(?i)\.|(?:thumbs\.db|desktop\.ini)$")


def files_at(path: str) -> list[Path]:
    """Give a file, or those of a folder in the order of their names."""
    place = Path(os.path.expanduser(path))
    try:
        inside = [each for each in place.iterdir() if each.is_file()] if path else []
    except (OSError, ValueError):
        return [place]
    wanted = (each for each in inside if not _SYSTEM_FILE.match(each.name))
    return sorted(wanted, key=lambda each: each.name.casefold()) or [place]


def content_of(source: bytes | str | os.PathLike[str] | Callable[[], bytes]) -> bytes:
    if isinstance(source, str):
        return source.encode(errors="replace")
    if isinstance(source, bytes):
        return source
    if callable(source):
        return source()
    try:
        with open(source, "rb") as file:
            return file.read(MAX_BYTES + 1)
    except FileNotFoundError:
        code = "no_such_file"
    except (OSError, ValueError):
        code = "unreadable"
    raise StayguardError(code, "the input cannot be opened")  # The system's error names the file.


def read_stays(content: bytes, today: date, model: Model | None) -> tuple[_Stays, list[str]]:
    """Give the stays, and the codes of whatever the user should hear about this input."""
    document = read_document(content)
    codes = [f"part_{error.code}" for error in document.skipped]
    stays = _stays_of(document, lambda text, markup: extract_stays(text, today, markup=markup))
    # The model answers for one stay, and may settle nothing that the document leaves in doubt.
    has_gap = all(any(code.startswith("missing_") for code in each.questions) for each in stays)
    if model and has_gap and len(stays) <= 1:
        try:
            stays = _filled(document, today, model) or stays
        except StayguardError:
            codes.append("model_failed")
    if any(stay.cancelled for stay in stays):
        codes.append("cancelled")
    if not stays:
        codes.append("no_stay")
    return tuple(stay for stay in stays if not stay.cancelled), list(dict.fromkeys(codes))


def _filled(document: Document, today: date, model: Model) -> _Stays:
    texts = [(*part.texts, *(scan.text for scan in part.scans), "")[0] for part in document.parts]
    prompt = extraction_prompt("\n\n".join(texts))
    answer = model.complete(Prompt(prompt.system, prompt.user))

    def extract(text: str, markup: Sequence[Mapping[str, Any]]) -> _Stays:
        stay = fill_stay(text, answer, today, markup=markup)
        return (stay,) if stay.hotel_name or stay.check_in or stay.check_out else ()

    return _stays_of(document, extract)


def _stays_of(document: Document, extract: _Extract) -> _Stays:
    groups: dict[int, list[_Stays]] = {}
    for part in document.parts:
        groups.setdefault(part.group, []).append(_stays_in(part, extract))
    return tuple(stay for group in groups.values() for stay in merge_readings(group, "parts"))


def _stays_in(part: Part, extract: _Extract) -> _Stays:
    if not part.scans:
        return merge_readings([extract(text, part.markup) for text in part.texts], "views")
    passes = [
        merge_readings([extract(scan.text, ()), extract(scan.shaken, ())], "scans")
        for scan in part.scans
    ]
    return merge_readings(passes, "scans")
