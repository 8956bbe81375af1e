"""`stayguard conformance`, against real programs that are wrong in one way each."""

import json
import signal
import subprocess
import sys
import time
from itertools import islice
from pathlib import Path

import pytest

from stayguard_app.conformance.compare import differences, shown
from stayguard_app.conformance.inputs import inputs_for
from stayguard_app.conformance.shrink import shrink
from stayguard_app.conformance.vectors import rule_names, vectors_of

REFERENCE = (sys.executable, "-m", "stayguard_app", "rpc")
PORT = """
import json, os, subprocess, sys, time
from stayguard_app import rpc
for line in sys.stdin.buffer:
    request, answer = json.loads(line), rpc.answer(line)
    given = request["input"]
    {fault}
    print(json.dumps(answer), flush=True)
"""
SECOND = f"given == {vectors_of('codes_state')[1]['input']!r}"
COUNT = len(vectors_of("codes_state"))
has_proc = pytest.mark.skipif(not Path("/proc/self").exists(), reason="reads process states")


def port(fault):
    return ("--", sys.executable, "-c", PORT.format(fault=fault))


def wait_until(condition):
    for _ in range(1000):
        if condition():
            return
        time.sleep(0.02)
    raise AssertionError("it never happened")


def has_ended(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] == "Z"
    except (FileNotFoundError, ProcessLookupError):
        return True


def test_the_reference_conforms(run):
    outcome = run(
        "conformance", "--rule=find_prices,rpc", "--fuzz=50", "--seed=7", "--", *REFERENCE
    )
    assert outcome.status == 0
    assert "50 of 50 generated inputs" in outcome.out
    assert outcome.out.endswith(": 2 passed. The same inputs again: --seed 7\n")


def test_a_rule_that_the_port_lacks_is_no_pass(run):
    lacking = port(
        'if request["rule"] != "codes_state": answer = {"error": {"code": "unknown_rule"}}'
    )
    outcome = run("conformance", "--json", *lacking)
    statuses = {each["rule"]: each["status"] for each in outcome.json["rules"]}
    assert (outcome.status, outcome.json["ok"]) == (1, False)
    assert statuses == dict.fromkeys(rule_names(), "missing") | {
        "codes_state": "passed",
        "rpc": "failed",
    }
    outcome = run("conformance", "--rule", "local_day", "--rule", "codes_state", *lacking)
    assert (outcome.status, outcome.out.split(":")[0]) == (1, "MISSING local_day")


def test_a_wrong_answer_shows_its_vector_input_and_difference(run):
    outcome = run("conformance", "--rule=codes_state", *port(f"if {SECOND}: answer['output'] = 7"))
    vector = vectors_of("codes_state")[1]
    assert outcome.status == 1
    assert outcome.out.splitlines()[:4] == [
        f"FAIL    codes_state: {COUNT - 1} of {COUNT} vectors",
        f"  {vector['name']}",
        f"    input: {json.dumps(vector['input'])}",
        f'    output: expected "{vector["output"]}", got 7',
    ]


@pytest.mark.parametrize(
    ("fault", "told"),
    [
        ("sys.exit('no such table')", "exited with status 1 without answering"),
        ("sys.exit('no such table')", 'standard error ends: "no such table"'),
        ("os.kill(os.getpid(), 9)", "died of signal 9"),
        ("os.close(1); time.sleep(60)", "closed its output"),
        ("print('\\x1b[2Jdebug')", r'printed "\u001b[2Jdebug", which is not JSON'),
        ("os.write(1, b'\\xff\\n')", "which is not JSON in UTF-8"),
        ("print('[' * 100_000)", "which is not JSON"),
        ("answer['output'] = float('nan')", "which is not JSON"),
        ("answer = [1]", "either `output` or `error`"),
        ("answer['error'] = None", "either `output` or `error`"),
        ("answer = {'error': 'no'}", "an error is an object with a `code`"),
        ("answer['id'] = 1", "request 2 was answered with the id 1"),
        ("[os.write(1, b'x' * 65536) for _ in iter(int, 1)]", "a line of over 16,777,216 bytes"),
    ],
)
def test_a_fault_fails_one_vector_and_the_rest_are_run(run, fault, told):
    outcome = run("conformance", "--rule=codes_state", *port(f"if {SECOND}: {fault}"))
    assert outcome.status == 1
    assert f"{COUNT - 1} of {COUNT} vectors" in outcome.out
    assert told in outcome.out


def test_a_flood_on_standard_error_is_harmless(run):
    noisy = port("sys.stderr.write('x' * 200_000)")
    assert run("conformance", "--rule=codes_state", *noisy).status == 0


@pytest.mark.parametrize(
    ("program", "told"),
    [("import time; time.sleep(60)", "no answer within 0.5 s"), ("pass", "exited with status 0")],
)
def test_a_port_that_never_answers_ends_the_run_early(run, program, told):
    timeout = "--timeout=0.5" if "sleep" in program else "--timeout=30"
    outcome = run("conformance", timeout, "--", sys.executable, "-S", "-c", program)
    assert outcome.status == 1
    assert told in outcome.out and "Stopped" in outcome.out
    assert "passed" not in outcome.out and outcome.out.count("FAIL") <= 2


@has_proc
@pytest.mark.parametrize("then", ["pass", "sys.exit(1)"])
def test_a_ports_children_are_ended(run, tmp_path, then):
    spawn = "subprocess.Popen(['sleep', '60'], stdout=subprocess.DEVNULL).pid"
    fault = f"if {SECOND}: print({spawn}, file=open('pid', 'w'), flush=True); {then}"
    run("conformance", "--rule=codes_state", *port(fault))
    wait_until(lambda: has_ended(int((tmp_path / "pid").read_text())))


@has_proc
def test_ending_the_command_ends_the_port(tmp_path):
    hanging = port("print(os.getpid(), file=open('pid', 'w'), flush=True); time.sleep(60)")
    command, pid = [*REFERENCE[:3], "conformance", *hanging], tmp_path / "pid"
    with subprocess.Popen(command, cwd=tmp_path) as process:
        wait_until(lambda: pid.exists() and pid.read_text())
        process.send_signal(signal.SIGTERM)
    assert process.returncode == 130
    assert has_ended(int(pid.read_text()))


def test_fuzzing_finds_and_shrinks_what_no_vector_shows(run):
    assert not any("ſ" in str(each["input"]) for each in vectors_of("plain_text"))
    wrong = port("if 'ſ' in str(given.get('text')): answer['output'] = '?'")
    outcome = run("conformance", "--rule=plain_text", "--fuzz=2000", "--seed=1", "--json", *wrong)
    (result,) = outcome.json["rules"]
    assert outcome.status == 1
    assert result["passed"] == result["vectors"] and result["agreed"] < result["fuzzed"] == 2000
    assert [each["input"] for each in result["failures"]] == [{"text": "ſ"}]


def test_a_seed_gives_the_same_inputs_and_another_seed_others():
    first, again, other = (list(islice(inputs_for("check_window", n), 50)) for n in (1, 1, 2))
    assert first == again != other


def test_shrinking_reaches_lists_numbers_and_texts():
    def fails(value):
        return any(each.get("n", 0) > 6 and "x" in each.get("s", "") for each in value.get("a", ()))

    value = {"a": [{"n": 1}, {"n": 900, "s": "one box, two", "t": True}], "b": None}
    assert shrink(value, fails, lambda: True) == {"a": [{"n": 7, "s": "x"}]}
    assert shrink(value, fails, lambda: False) == value


@pytest.mark.parametrize(
    ("expected", "got", "told"),
    [
        ({"a": 2, "b": None}, {"b": None, "a": 2.0}, []),
        ([{"code": "x"}], [{"code": "x", "message": "any words"}], []),
        ({"message": "a"}, {"message": "b"}, ['output.message: expected "a", got "b"']),
        ({"ok": True}, {"ok": 1}, ["output.ok: expected true, got 1"]),
        ({"a": None}, {}, ["output.a: missing; expected null"]),
        ([], ["12.5"], ['output[0]: not expected; got "12.5"']),
        ("é", "e\u0301", [r'output: expected "é", got "e\u0301"']),
        (
            "a" * 99 + "b",
            "a" * 100,
            [f'output, from character 69: expected "{"a" * 30}b", got "{"a" * 31}"'],
        ),
    ],
)
def test_outputs_compare_as_json_values(expected, got, told):
    assert differences({"output": expected}, {"output": got}) == told


def test_errors_compare_by_code_alone():
    error = {"error": {"code": "too_large"}}
    assert differences(error, {"error": {"code": "too_large", "message": "no"}}) == []
    assert differences(error, {"output": None}) == [
        'expected the error "too_large", got the output null'
    ]
    assert differences(error, {"error": {"code": "invalid_input", "message": "why"}}) == [
        'expected the error "too_large", got the error "invalid_input" ("why")'
    ]


def test_what_is_shown_is_safe_to_print_and_reads_back():
    text = "😀\ud800\u202e\x7f\x9b\n"
    assert shown(text).isprintable() and json.loads(shown(text)) == text


@pytest.mark.parametrize(
    ("arguments", "told"),
    [
        (("--", "node port.mjs", "--json"), "as separate words"),
        (("--rule", "prices", "--", "x"), "--rule must be one of"),
        (("--rule", "", "--", "x"), "--rule must be one of"),
        (("--fuzz", "-1", "--", "x"), "--fuzz takes a count"),
        (("--seed", "1", "--", "x"), "add --fuzz"),
        (("--timeout", "nan", "--", "x"), "--timeout takes seconds"),
        ((), "required: COMMAND"),
    ],
)
def test_bad_input_names_the_mend(run, arguments, told):
    outcome = run("conformance", *arguments)
    assert (outcome.status, outcome.out) == (2, "")
    assert told in outcome.err


def test_the_ports_own_arguments_reach_it_untouched(run):
    checking = port("assert sys.argv[1:] == ['--json', '--', '--rule', 'a b']")
    outcome = run("conformance", "--rule=codes_state", *checking, "--json", "--", "--rule", "a b")
    assert (outcome.status, outcome.out.split()[0]) == (0, "ok")
