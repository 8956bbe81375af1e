"""`stayguard serve` and its demo as commands."""

import json
import os
import signal
import socket
import subprocess
import sys
from subprocess import PIPE

import httpx2
import pytest


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals")
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_the_demo_serves_until_it_is_stopped_and_logs_nothing(tmp_path, stop):
    command = [sys.executable, "-m", "stayguard_app", "demo", "--serve", "--no-open", "--json"]
    environment = {**os.environ, "TMPDIR": str(tmp_path), "STAYGUARD_DIR": str(tmp_path)}
    with subprocess.Popen(command, stdout=PIPE, stderr=PIPE, env=environment) as demo:
        try:
            url = json.loads(demo.stdout.readline())["url"]
            assert "Giulia Ferri" in httpx2.get(url, trust_env=False, timeout=60).text
            demo.send_signal(stop)
            assert demo.communicate(timeout=60) == (b"", b"")
        finally:
            demo.kill()
    assert (demo.returncode, list(tmp_path.iterdir())) == (0, [])


def test_a_port_in_use_is_named(run):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        outcome = run("demo", "--serve", "--no-open", "--port", str(taken.getsockname()[1]))
    assert (outcome.status, "choose another with --port" in outcome.err) == (2, True)


@pytest.mark.parametrize(
    ("arguments", "mend"), [(["--port", "70000"], "up to 65535"), ([], "stayguard init")]
)
def test_bad_input_names_the_mend(run, arguments, mend):
    outcome = run("serve", "--no-open", *arguments)
    assert (outcome.status, mend in outcome.err) == (2, True)
