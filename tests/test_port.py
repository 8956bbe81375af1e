"""The JavaScript port, written from the pages alone, agrees with the vectors and the reference."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

PORT = Path(__file__).parents[1] / "ports" / "javascript" / "rpc.mjs"
RULES = ["codes_state", "check_freshness", "check_window", "find_prices"]
GENERATED = 300


@pytest.fixture
def node():
    path = shutil.which("node")
    if path is None:
        message = "the JavaScript port needs Node 20 or later on PATH"
        if "CI" in os.environ:
            pytest.fail(message)
        pytest.skip(message)
    return path


def conformance(node, *options):
    stayguard = shutil.which("stayguard", path=Path(sys.executable).parent) or "stayguard"
    command = [stayguard, "conformance", *options, "--timeout", "60", "--", node, PORT]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", check=False)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_the_port_speaks_the_lines(node):
    assert "1 passed" in conformance(node, "--rule", "rpc")


@pytest.mark.parametrize("rule", RULES)
def test_the_port_passes_the_vectors_and_agrees_on_generated_inputs(node, rule):
    report = conformance(node, "--rule", rule, "--fuzz", str(GENERATED), "--seed", "1")
    assert f"{GENERATED} of {GENERATED} generated inputs" in report
