import io
import json

import pytest

import stayguard
from stayguard_app import rpc

REQUEST = {"rule": "plain_text", "input": {"text": "**a**"}}
LINE = json.dumps(REQUEST).encode()


def served(data):
    answers = io.BytesIO()
    rpc.serve(io.BytesIO(data), answers)
    return [json.loads(line) for line in answers.getvalue().decode("ascii").splitlines()]


def codes(answers):
    return [each["error"]["code"] if "error" in each else None for each in answers]


@pytest.mark.parametrize("id_", [0, None, "é\ud800", 10**40, 1.5, {"a": [False]}], ids=ascii)
def test_id_is_echoed_with_outputs_and_errors(id_):
    lines = [json.dumps({"id": id_, **each}) for each in (REQUEST, {"rule": "nope"})]
    good, bad = served("\n".join(lines).encode())
    assert good == {"id": id_, "output": "a"}
    assert (bad["id"], bad["error"]["code"]) == (id_, "unknown_rule")


@pytest.mark.parametrize(
    "line",
    [
        b"{",
        b"[]",
        b"\xff",
        b'{"id": NaN}',
        b'{"id": 1e999}',
        b'{"rule": "plain_text"}',
        b'{"rule": "plain_text", "input": {}}',
        b'{"rule": "plain_text", "input": {"text": null}}',
        b'{"rule": "plain_text", "input": {"text": "", "txet": ""}}',
    ],
)
def test_the_line_after_a_bad_one_is_served(line):
    assert codes(served(line + b"\n" + LINE)) == ["invalid_input", None]


@pytest.mark.parametrize("rule", ["Stay", "__getattr__", ["plain_text"], {}, None])
def test_only_rules_can_be_called(rule):
    assert codes(served(json.dumps({**REQUEST, "rule": rule}).encode())) == ["unknown_rule"]


def test_an_id_of_any_depth_gets_one_answer():
    lines = [b'{"id": %b}\n' % (b"[" * depth + b"]" * depth) for depth in range(800, 1100)]
    answers = io.BytesIO()
    rpc.serve(io.BytesIO(b"".join(lines)), answers)
    assert answers.getvalue().count(b"\n") == len(lines)


def test_marks_and_blank_lines_are_skipped():
    data = b"\xef\xbb\xbf\r\n \n\xef\xbb\xbf" + LINE + b"\r\n\r\n" + LINE
    assert served(data) == [{"output": "a"}] * 2


@pytest.mark.parametrize("extra", [1, 2, 101, 102, 500])
def test_an_overlong_line_gets_one_error(monkeypatch, extra):
    monkeypatch.setattr(rpc, "MAX_LINE_BYTES", 100)
    data = LINE.ljust(99) + b"\n" + LINE.ljust(99 + extra) + b"\n" + LINE
    assert codes(served(data)) == [None, "too_large", None]


def test_a_fault_in_a_rule_ends_nothing_and_shows_no_text(monkeypatch):
    monkeypatch.setattr(stayguard, "plain_text", lambda text: {}[text])
    answers = served(LINE + b"\n" + LINE)
    assert codes(answers) == ["internal_error"] * 2
    assert "**a**" not in str(answers)
