"""The lines of `stayguard rpc`, and through them every rule."""

import codecs
import io
import json
from collections.abc import Iterator
from functools import cache
from typing import Any, Final

from jsonschema import Draft202012Validator

from stayguard_app import rpc
from stayguard_app.conformance.vectors import FOLDER

from ..target import Target, inputs_of, require

_SEEDS_A_RULE: Final = 12


@cache
def _output_schema(rule: str) -> Draft202012Validator:
    schema = json.loads((FOLDER / "schemas" / f"{rule}.output.json").read_bytes())
    return Draft202012Validator(schema)


def _check_answer(line: bytes, answer: dict[str, Any]) -> None:
    require(answer.keys() - {"id"} in ({"output"}, {"error"}), "there is an output or an error")
    if "error" in answer:
        require(answer["error"]["code"] != "internal_error", "no rule fails")
        return
    request = json.loads(line.decode("utf-8-sig"), parse_int=_integer)
    require(answer.get("id", ...) == request.get("id", ...), "the id is echoed")
    require(_output_schema(request["rule"]).is_valid(answer["output"]), "an output fits its schema")


def _integer(digits: str) -> int | None:
    return int(digits) if len(digits) < 1000 else None


def check(data: bytes) -> None:
    written = io.BytesIO()
    rpc.serve(io.BytesIO(data), written)
    lines = [each for each in data.split(b"\n") if each.removeprefix(codecs.BOM_UTF8).strip()]
    *answers, rest = written.getvalue().split(b"\n")
    require(len(answers) == len(lines) and not rest, "one line goes out for each that comes in")
    for line, answer in zip(lines, answers, strict=True):
        strict = json.loads(answer, parse_constant=lambda _: require(False, "an answer is JSON"))
        _check_answer(line, strict)


def _requests() -> Iterator[str]:
    yield '\ufeff{"id": null}\r\n \n[]\n{"id": 1.5, "rule": "plain_text", "input": {"text": "*a*"}}'
    for rule in rpc.RULES:
        inputs = list(inputs_of(rule))
        for at, each in enumerate(inputs[:: len(inputs) // _SEEDS_A_RULE + 1]):
            yield json.dumps({"id": at, "rule": rule, "input": each}, separators=(",", ":"))


TARGET: Final = Target(check, _requests, is_json=True)
