"""Whatever stands wherever in a rule's input, it gives an output or a StayguardError."""

import inspect
import json
from functools import cache
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import stayguard
from stayguard import StayguardError
from stayguard_app import rpc
from stayguard_app.conformance.values import REMOVED, places, replaced

RULES = Path(__file__).parents[1] / "rules"
# fmt: off
AWKWARD = [
    None, True, 0, -1, 10**400, 1.5, float("inf"), float("nan"), [], {}, [[]], [None], {"": {}},
    "", " ", "\0", "\ud800", "a\udfffb", "²", "٣", "İ", "9" * 5000, "€" + "9" * 5000, "1e999999",
    "NaN", "0001-01-01", "9999-12-31", "0001-01-01T00:00:00+23:59", "9999-12-31T23:59:59-23:59",
]
# fmt: on
CHARACTERS = st.one_of(
    st.characters(exclude_categories=()),
    st.characters(categories=["Cs", "Cc", "Cf", "Mn", "Nd", "No", "Sc", "Zs"]),
    st.sampled_from("0123456789 \n\r#*_`[]()<>&|\\:;.,-+%€$"),
)
STRINGS = st.lists(CHARACTERS, max_size=20).map("".join)
JSON = st.recursive(
    st.one_of(st.sampled_from(AWKWARD), STRINGS, st.integers(), st.floats(), st.booleans()),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(STRINGS, inner, max_size=3),
    max_leaves=6,
)


@cache
def inputs_of(rule):
    lines = (RULES / f"{rule}.jsonl").read_bytes().splitlines()
    return [json.loads(line)["input"] for line in lines]


def assert_answered(rule, arguments):
    try:
        answer = rpc.call(rule, arguments)
    except StayguardError as error:
        answer = [error.code, error.message]
        assert all(isinstance(each, str) and each for each in answer)
    json.dumps(answer, allow_nan=False)


@pytest.mark.parametrize("rule", rpc.RULES)
@given(data=st.data())
def test_any_value_at_any_depth(rule, data):
    arguments = data.draw(st.sampled_from([each for each in inputs_of(rule) if each]))
    path, old = data.draw(st.sampled_from(list(places(arguments))))
    values = JSON | STRINGS
    if isinstance(old, str):  # A nearly right string gets further than a random one.
        at = data.draw(st.integers(0, len(old)))
        values |= STRINGS.map(lambda inserted: old[:at] + inserted + old[at:])
    assert_answered(rule, replaced(arguments, path, data.draw(values)))


def an_input_for_each_place(rule):
    first_with_path = {}
    # A vocabulary is slow to build, so it is left to the other tests.
    for arguments in (each for each in inputs_of(rule) if "vocabulary" not in each):
        for path, _ in places(arguments):
            first_with_path.setdefault(path, arguments)
    return first_with_path.items()


@pytest.mark.parametrize("rule", rpc.RULES)
def test_each_awkward_value_at_each_place(rule):
    for path, arguments in an_input_for_each_place(rule):
        for value in AWKWARD:
            assert_answered(rule, replaced(arguments, path, value))


@pytest.mark.parametrize("rule", rpc.RULES)
def test_each_place_left_out_or_of_another_type(rule):
    for path, arguments in an_input_for_each_place(rule):
        for value in (REMOVED, 1.5):
            assert_answered(rule, replaced(arguments, path, value))


@pytest.mark.parametrize("rule", rpc.RULES)
def test_each_awkward_value_as_each_parameter(rule):
    for name in inspect.signature(getattr(stayguard, rule)).parameters:
        for value in AWKWARD:
            assert_answered(rule, {**inputs_of(rule)[0], name: value})


@pytest.mark.parametrize("rule", rpc.RULES)
def test_a_parameter_of_no_fitting_type_is_refused_by_its_name(rule):
    # A malformed window is a reason, and no error.
    for name in inspect.signature(getattr(stayguard, rule)).parameters.keys() - {"window"}:
        with pytest.raises(StayguardError, match=rf"\b{name}\b"):
            rpc.call(rule, {**inputs_of(rule)[0], name: 1.5j})
