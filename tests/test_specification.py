"""The schemas, the index of rules and the snapshot of the public surface."""

import difflib
import json
from itertools import islice

import pytest
from jsonschema import Draft202012Validator

from specification.__main__ import INDEX, SCHEMAS, SNAPSHOT
from specification.index import with_index
from specification.schemas import schema_files
from specification.surface import surface
from stayguard_app import rpc
from stayguard_app.conformance.inputs import inputs_for
from stayguard_app.conformance.vectors import vectors_of

RENEW = "if the change is meant, run `python -m specification`"
STAY = {
    "check_in": "2027-03-01",
    "check_out": "2027-03-04",
    "status": "confirmed",
    "registration": "done",
}
PRICE = {"start": 0, "end": 2, "text": "€5", "kind": "amount", "amount": "5", "currency": "EUR"}


def validator(name):
    return Draft202012Validator(json.loads((SCHEMAS / f"{name}.json").read_bytes()))


def faults(checker, value):
    return [f"{each.json_path}: {each.message[:200]}" for each in checker.iter_errors(value)]


def test_the_schemas_are_current():
    written = {path.name: path.read_text("utf-8") for path in SCHEMAS.iterdir()}
    made = schema_files()
    assert [name for name in written | made if written.get(name) != made.get(name)] == [], RENEW


@pytest.mark.parametrize("rule", rpc.RULES)
def test_the_schemas_are_valid_and_take_every_vector_that_has_an_output(rule):
    for side in ("input", "output"):
        checker = validator(f"{rule}.{side}")
        Draft202012Validator.check_schema(checker.schema)
        for vector in vectors_of(rule):
            if "output" in vector:
                assert faults(checker, vector[side]) == [], vector["name"]


@pytest.mark.parametrize("rule", rpc.RULES)
def test_generated_inputs_get_an_output_that_fits_the_schema_or_a_refusal(rule):
    checker = validator(f"{rule}.output")
    for arguments in islice(inputs_for(rule, 0), 25):
        answer = rpc.answer(json.dumps({"rule": rule, "input": arguments}).encode())
        if "output" in answer:
            assert faults(checker, answer["output"]) == [], arguments
        else:
            assert answer["error"]["code"] != "internal_error", arguments


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("codes_state.input", {"stay": STAY}),
        ("codes_state.input", {"stay": STAY, "today": "1 March"}),
        ("codes_state.input", {"stay": STAY, "today": "2027-03-01", "tomorrow": None}),
        ("codes_state.input", {"stay": {**STAY, "status": "booked"}, "today": "2027-03-01"}),
        ("codes_state.input", {"stay": {**STAY, "registration": None}, "today": "2027-03-01"}),
        ("codes_state.output", "closed"),
        ("find_prices.input", {"text": "", "vocabulary": {"money": {}}}),
        ("find_prices.output", [{**PRICE, "amount": 5}]),
        ("find_prices.output", [{**PRICE, "line": 1}]),
        ("find_prices.output", [{key: PRICE[key] for key in PRICE if key != "currency"}]),
        ("local_day.input", {"instant": "2027-03-01T10:00:00", "tzinfo": "Z"}),
        ("parse_house.input", {"markdown": {"sections": []}}),
    ],
)
def test_a_schema_refuses_a_wrong_shape(name, value):
    assert len(faults(validator(name), value)) == 1


def test_the_index_lists_every_rule():
    text = INDEX.read_text("utf-8")
    assert text == with_index(INDEX), RENEW
    assert [rule for rule in rpc.RULES if f"| [{rule}]({rule}.md) |" not in text] == []


def test_the_public_surface_is_as_in_the_snapshot():
    then, now = SNAPSHOT.read_text("utf-8").splitlines(), surface().splitlines()
    assert "\n".join(difflib.unified_diff(then, now, n=0, lineterm="")) == "", RENEW
