"""Putting one rule's questions to a port."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice
from typing import Any, Final, Literal, NamedTuple

from .. import rpc
from .compare import Answer, differences, error_code, shown
from .inputs import inputs_for
from .port import Port, PortFault, PortHung
from .shrink import shrink
from .vectors import vectors_of

LINES: Final = "rpc"  # Tested like a rule: the lines themselves.

# Past these, more questions would only take time.
_MOST_HANGS_OF_A_RULE: Final = 2
_MOST_FAULTS_IN_A_ROW: Final = 5
_MOST_SHRUNK: Final = 3
_MOST_SHRINKING_STEPS: Final = 2_000
_COST_OF_A_RESTART: Final = 50

_UNKNOWN: Final = b'{"rule": "no_such_rule", "input": {}}'
_LINE_CASES: Final = (
    ("a rule that does not exist", _UNKNOWN, "unknown_rule"),
    ("a line that is not JSON", b'{"rule": ', "invalid_input"),
    ("a line that is not an object", b"[]", "invalid_input"),
    ("a blank line gets no answer", b"\n" + _UNKNOWN, "unknown_rule"),
    ("CR LF ends a line", _UNKNOWN + b"\r", "unknown_rule"),
    ("a byte order mark is ignored", b"\xef\xbb\xbf" + _UNKNOWN, "unknown_rule"),
    ("the id comes back", '{"id": "é😀", '.encode() + _UNKNOWN[1:], "unknown_rule"),
)


@dataclass(frozen=True, slots=True)
class Failure:
    name: str
    input: object
    differences: list[str]
    expected: Answer
    got: Answer | None


@dataclass(slots=True)
class Result:
    """`passed` of `vectors` were right, and `agreed` of `fuzzed` generated inputs."""

    rule: str
    status: Literal["passed", "failed", "missing", "not_run"]
    vectors: int
    passed: int = 0
    not_run: int = 0
    fuzzed: int = 0
    agreed: int = 0
    failures: list[Failure] = field(default_factory=list)


class _Reply(NamedTuple):
    got: Answer | None
    differences: list[str]


def check_rules(port: Port, rules: list[str], fuzz: int, seed: int) -> Iterator[Result]:
    for rule in rules:
        count = len(_LINE_CASES if rule == LINES else vectors_of(rule))
        result = Result(rule, "not_run", count, not_run=count)
        if not _is_beyond_hope(port):
            _Trial(port, result).run(fuzz, seed)
        yield result


def _is_beyond_hope(port: Port) -> bool:
    """A port that has worked gets a second rule to fail on; one that has not, only if quick."""
    if port.has_answered:
        return port.hangs_in_a_row >= 2 * _MOST_HANGS_OF_A_RULE
    return (
        port.hangs_in_a_row >= _MOST_HANGS_OF_A_RULE
        or port.faults_in_a_row >= 2 * _MOST_FAULTS_IN_A_ROW
    )


def _reference(rule: str, arguments: object) -> Answer:
    return rpc.answer(json.dumps({"rule": rule, "input": arguments}).encode())


def _sort_of(answer: Answer | None) -> str | None:
    return None if answer is None else error_code(answer) or "output"


class _Trial:
    def __init__(self, port: Port, result: Result) -> None:
        self._port, self._result = port, result
        self._hangs = self._faults_in_a_row = self._effort = 0

    def run(self, fuzz: int, seed: int) -> None:
        result = self._result
        if result.rule == LINES:
            self._check_lines()
        elif not self._check_vectors():
            result.status = "missing"
            return
        else:
            self._fuzz(fuzz, seed)
        result.status = "failed" if result.failures else "passed"

    def _may_go_on(self) -> bool:
        return self._hangs < _MOST_HANGS_OF_A_RULE and self._faults_in_a_row < _MOST_FAULTS_IN_A_ROW

    def _ask(self, request: Any, expected: Answer) -> _Reply:
        port, rule = self._port, self._result.rule
        self._effort += 1
        try:
            got = port.send(request) if rule == LINES else port.ask(rule, request)
        except PortFault as fault:
            self._hangs += isinstance(fault, PortHung)
            self._faults_in_a_row += 1
            self._effort += _COST_OF_A_RESTART
            return _Reply(None, list(fault.args))
        self._faults_in_a_row = 0
        if error_code(expected) == "internal_error":
            return _Reply(got, ["the reference itself fails on this input; please report it"])
        return _Reply(got, differences(expected, got))

    def _record(self, name: str, arguments: object, expected: Answer, reply: _Reply) -> None:
        self._result.not_run -= 1
        if reply.differences:
            failure = Failure(name, arguments, reply.differences, expected, reply.got)
            self._result.failures.append(failure)
        else:
            self._result.passed += 1

    def _check_lines(self) -> None:
        for name, line, code in _LINE_CASES:
            if not self._may_go_on():
                break
            expected = {"error": {"code": code}}
            reply = self._ask(line, expected)
            sent_id = json.loads(line)["id"] if b'"id"' in line else None
            if reply.got is not None and (got_id := reply.got.get("id")) != sent_id:
                reply.differences.append(f"id: expected {shown(sent_id)}, got {shown(got_id)}")
            if reply.differences:  # It may be a line ahead or behind by now.
                self._port.close(patiently=False)
            self._record(name, line.decode(), expected, reply)

    def _check_vectors(self) -> bool:
        """Tell whether the port has the rule at all."""
        for number, vector in enumerate(vectors_of(self._result.rule)):
            if not self._may_go_on():
                break
            expected = {key: item for key, item in vector.items() if key in {"output", "error"}}
            reply = self._ask(vector["input"], expected)
            if number == 0 and _sort_of(reply.got) == "unknown_rule":
                return False
            self._record(vector["name"], vector["input"], expected, reply)
        return True

    def _fuzz(self, count: int, seed: int) -> None:
        result, shrunk = self._result, 0
        for arguments in islice(inputs_for(result.rule, seed), count):
            if not self._may_go_on():
                break
            result.fuzzed += 1
            expected = _reference(result.rule, arguments)
            reply = self._ask(arguments, expected)
            if not reply.differences:
                result.agreed += 1
            elif shrunk < _MOST_SHRUNK:
                shrunk += 1
                name = f"generated input {result.fuzzed} of seed {seed}, shrunk"
                failure = self._shrunk(
                    Failure(name, arguments, reply.differences, expected, reply.got)
                )
                if all(each.input != failure.input for each in result.failures):
                    result.failures.append(failure)

    def _shrunk(self, failure: Failure) -> Failure:
        # Held to the same sorts of answer, it does not slip into some other disagreement.
        sorts = _sort_of(failure.expected), _sort_of(failure.got)
        self._effort = 0

        def still_fails(arguments: object) -> bool:
            nonlocal failure
            expected = _reference(self._result.rule, arguments)
            if _sort_of(expected) != sorts[0]:
                return False
            reply = self._ask(arguments, expected)
            if not reply.differences or _sort_of(reply.got) != sorts[1]:
                return False
            failure = Failure(failure.name, arguments, reply.differences, expected, reply.got)
            return True

        def may_go_on() -> bool:
            return self._effort < _MOST_SHRINKING_STEPS and self._hangs < _MOST_HANGS_OF_A_RULE

        shrink(failure.input, still_fails, may_go_on)
        self._faults_in_a_row = 0
        return failure
