"""Real processes, from the checkout, with site-packages switched off."""

import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from subprocess import PIPE

import pytest

ROOT = Path(__file__).parents[2]
COMMAND = [sys.executable, "-S", str(ROOT / "app" / "stayguard_app")]
ENVIRONMENT = {key: value for key, value in os.environ.items() if not key.startswith("PYTHON")}
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX streams and locales")


def finish(command, *, stdout=PIPE, **variables):
    environment = ENVIRONMENT | variables
    return subprocess.run(command, stdout=stdout, stderr=PIPE, env=environment, check=False)


def test_rpc_answers_each_line_before_the_next_is_sent():
    start = b'{"id": 7, "rule": "plain_text", "input": {"text": '
    with (
        ThreadPoolExecutor(1) as reader,
        subprocess.Popen([*COMMAND, "rpc"], stdin=PIPE, stdout=PIPE, env=ENVIRONMENT) as server,
    ):

        def ask(line):
            server.stdin.write(line + b"\n")
            server.stdin.flush()
            try:
                answer = json.loads(reader.submit(server.stdout.readline).result(timeout=60))
            except TimeoutError:
                server.kill()
                raise
            return answer.get("id"), answer.get("output") or answer["error"]["code"]

        assert ask(start + b'"**a**"}}') == (7, "a")
        assert ask(b"\xff not JSON") == (None, "invalid_input")
        assert ask(b"[" * 200_000) == (None, "invalid_input")
        assert ask(start + b"9" * 100_000 + b"}}") == (7, "invalid_input")
        assert ask(start + b"1e999999}}") == (7, "invalid_input")
        assert ask(start + '"città"}}'.encode()) == (7, "città")
    assert server.returncode == 0


def test_it_runs_as_a_module():
    layers = os.pathsep.join(str(ROOT / layer) for layer in ("kernel", "adapters", "app"))
    command = [sys.executable, "-S", "-m", "stayguard_app", "prices", "--text", "5 euros"]
    done = finish(command, PYTHONPATH=layers)
    assert (done.returncode, done.stderr) == (1, b"")


@posix_only
@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_a_euro_sign_in_an_argument_is_seen_in_an_ascii_locale(encoding):
    command = [*COMMAND, "prices", "--text", "20 €".encode(encoding)]
    done = finish(command, LC_ALL="C", PYTHONUTF8="0", PYTHONCOERCECLOCALE="0")
    assert (done.returncode, done.stderr) == (1, b"")
    assert b"20 EUR" in done.stdout


@posix_only
@pytest.mark.parametrize("arguments", [["demo"], ["--help"], ["prices", "lost.txt", "--json"]])
def test_a_closed_pipe_ends_quietly(arguments):
    reading, writing = os.pipe()
    os.close(reading)
    done = finish([*COMMAND, *arguments], stdout=writing)
    os.close(writing)
    assert done.returncode == 141
    assert b"Error" not in done.stderr


@posix_only
@pytest.mark.parametrize("ending", ["demo >&-", "demo 1</dev/null", "rpc <&-", "prices <&-"])
def test_an_unusable_stream_is_bad_input(ending):
    done = finish(["sh", "-c", f'"$@" {ending}', "sh", *COMMAND])
    assert done.returncode == 2
    assert done.stderr.startswith(b"stayguard: ")
    assert done.stderr.count(b"\n") == 1
