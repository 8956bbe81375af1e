from types import MappingProxyType

import pytest

from stayguard import StayguardError
from stayguard._values import as_choice, as_list, as_object, as_text, as_texts


@pytest.mark.parametrize(
    ("check", "arguments", "message"),
    [
        (as_text, (b"4821", "text"), "text must be a string"),
        (as_list, ("4821", "codes"), "codes must be a list"),
        (as_texts, ([4821], "codes"), "each of codes must be a string"),
        (as_choice, (["a"], "shape", ("a", "b")), "shape must be one of: a, b"),
        (as_object, ([], "stay"), "stay must be an object"),
        (as_object, (None, "stay", ("a", "b")), "stay must be an object with a, b"),
        (as_object, ({"a": None, "b": 0}, "stay", ("a", "b", "c")), "stay lacks a, c"),
    ],
)
def test_an_error_names_the_argument_and_not_its_value(check, arguments, message):
    with pytest.raises(StayguardError) as raised:
        check(*arguments)
    assert (raised.value.code, str(raised.value)) == ("invalid_input", message)


def test_the_limit_counts_code_points():
    longest = "🔑" * 1_000_000
    assert as_text(longest, "text") == longest
    with pytest.raises(StayguardError, match="more than 1,000,000 characters") as raised:
        as_text(longest + "a", "text")
    assert raised.value.code == "too_large"


def test_tuples_and_any_mapping_are_accepted():
    assert as_texts(("a", "b"), "codes") == as_texts(["a", "b"], "codes") == ("a", "b")
    assert as_object(MappingProxyType({"a": 0}), "stay", ("a",))["a"] == 0
