"""The rule interface: one JSON object a line in, one out."""

import codecs
import dataclasses
import inspect
import json
from collections.abc import Iterator, Mapping
from datetime import date
from decimal import Decimal
from typing import BinaryIO, Final

import stayguard
from stayguard import StayguardError

RULES: Final = tuple(name for name in dir(stayguard) if name.islower() and name[0] != "_")
# Room for several texts at the kernel's limit, each character written as two \u escapes.
MAX_LINE_BYTES: Final = 64 * 1024 * 1024


def to_json(value: object) -> object:
    """Spell a rule's result in JSON's types. Fields that start with `_` are not part of it."""
    if dataclasses.is_dataclass(value):
        names = (field.name for field in dataclasses.fields(value))
        return {name: to_json(getattr(value, name)) for name in names if name[0] != "_"}
    if isinstance(value, Mapping):
        return {key: to_json(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [to_json(item) for item in value]
    if isinstance(value, Decimal):
        return format(value, "f")
    return value.isoformat() if isinstance(value, date) else value


def call(rule: object, arguments: object) -> object:
    if rule not in RULES:
        raise StayguardError("unknown_rule", f"rule must be one of: {', '.join(RULES)}")
    if not isinstance(arguments, dict):
        raise StayguardError("invalid_input", "input must be an object")
    function = getattr(stayguard, str(rule))
    parameters = inspect.signature(function).parameters
    required = [name for name, each in parameters.items() if each.default is each.empty]
    if missing := [name for name in required if name not in arguments]:
        raise StayguardError("invalid_input", f"input lacks {', '.join(missing)}")
    # A misspelt option must not switch a check off unnoticed.
    if not arguments.keys() <= parameters.keys():
        raise StayguardError("invalid_input", f"{rule} takes only {', '.join(parameters)}")
    given = {key: item for key, item in arguments.items() if item is not None or key in required}
    return to_json(function(**given))


def answer(line: bytes) -> dict[str, object]:
    echo: dict[str, object] = {}
    try:
        request = _read_request(line)
        if "id" in request:
            echo["id"] = request["id"]
        return {**echo, "output": call(request.get("rule"), request.get("input"))}
    except StayguardError as error:
        return {**echo, "error": {"code": error.code, "message": error.message}}
    except Exception as error:  # noqa: BLE001 - A fault in one rule must not end the service.
        message = f"stayguard failed with {type(error).__name__}; please report this"
        return {**echo, "error": {"code": "internal_error", "message": message}}


def serve(requests: BinaryIO, answers: BinaryIO) -> None:
    for line in _lines(requests):
        # ASCII output carries lone surrogates and reads the same in every console.
        answers.write(json.dumps(answer(line)).encode("ascii") + b"\n")
        answers.flush()


def _lines(stream: BinaryIO) -> Iterator[bytes]:
    """Yield each line that is not blank, holding no more of it than shows that it is too long."""
    while line := stream.readline(MAX_LINE_BYTES + 1):
        rest = line
        while len(rest) > MAX_LINE_BYTES and not rest.endswith(b"\n"):
            rest = stream.readline(MAX_LINE_BYTES + 1)
        if line.removeprefix(codecs.BOM_UTF8).strip():
            yield line


def _read_integer(digits: str) -> int | float:
    """Read an overlong integer as infinity, so that its rule refuses it and `id` is echoed."""
    try:
        return int(digits)
    except ValueError:
        return float(digits)


def _read_request(line: bytes) -> dict[str, object]:
    if len(line) > MAX_LINE_BYTES:
        raise StayguardError("too_large", f"a line may have {MAX_LINE_BYTES:,} bytes")
    try:
        request = json.loads(line.decode("utf-8-sig"), parse_int=_read_integer)
        if isinstance(request, dict):
            json.dumps(request.get("id"), allow_nan=False)  # It must survive being echoed.
            return request
    except (ValueError, RecursionError):
        pass
    raise StayguardError(
        "invalid_input", 'send one JSON object a line, in UTF-8: {"rule": "…", "input": {…}}'
    )
