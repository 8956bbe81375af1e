"""Comparing two answers as rules/conventions.md does, and saying where they differ."""

import json
import unicodedata
from collections.abc import Iterator, Mapping
from itertools import islice
from os.path import commonprefix
from typing import Any, Final, TypeAlias

Answer: TypeAlias = Mapping[str, Any]

_MOST_DIFFERENCES: Final = 6
_WIDTH: Final = 160
_BEFORE_A_DIFFERENCE: Final = 30


def error_code(answer: Answer) -> str | None:
    return str(answer["error"]["code"]) if "error" in answer else None


def differences(expected: Answer, got: Answer) -> list[str]:
    if "error" in expected or "error" in got:
        if error_code(expected) == error_code(got):
            return []
        return [f"expected {_outcome(expected)}, got {_outcome(got)}"]
    found = _between(expected["output"], got["output"], "output")
    return list(islice(found, _MOST_DIFFERENCES))


def shown(value: object, width: int = _WIDTH) -> str:
    """Spell a value as JSON, escaping what a terminal would hide or obey."""
    text = json.dumps(value, ensure_ascii=False)
    visible = "".join(
        each
        if each.isprintable() and not unicodedata.category(each).startswith("M")
        else json.dumps(each)[1:-1].replace("\x7f", "\\u007f")
        for each in text[:width]
    )
    return visible + "…" * (len(text) > width)


def _outcome(answer: Answer) -> str:
    if "error" not in answer:
        return f"the output {shown(answer['output'])}"
    message = answer["error"].get("message")
    return f"the error {shown(error_code(answer))}" + (f" ({shown(message)})" if message else "")


def _between(expected: object, got: object, path: str) -> Iterator[str]:
    if isinstance(expected, dict) and isinstance(got, dict):
        yield from _between_members(expected, got, path, ".{}")
    elif isinstance(expected, list) and isinstance(got, list):
        yield from _between_members(dict(enumerate(expected)), dict(enumerate(got)), path, "[{}]")
    elif expected != got or isinstance(expected, bool) != isinstance(got, bool):
        if isinstance(expected, str) and isinstance(got, str):
            cut = len(commonprefix([expected, got])) - _BEFORE_A_DIFFERENCE
            if cut > 0:
                path, expected, got = f"{path}, from character {cut}", expected[cut:], got[cut:]
        yield f"{path}: expected {shown(expected)}, got {shown(got)}"


def _between_members(
    expected: dict[Any, object], got: dict[Any, object], path: str, step: str
) -> Iterator[str]:
    for key in expected | got:
        if key == "message" and "code" in expected:  # It is for people, in any words.
            continue
        place = path + step.format(shown(key).strip('"'))
        if key not in got:
            yield f"{place}: missing; expected {shown(expected[key])}"
        elif key not in expected:
            yield f"{place}: not expected; got {shown(got[key])}"
        else:
            yield from _between(expected[key], got[key], place)
