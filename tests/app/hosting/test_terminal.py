"""`stayguard review` as a process of its own, on a real terminal."""

import os
import select
import shlex
import subprocess
import sys

import pytest

pty = pytest.importorskip("pty")

EDITOR = (
    "import pathlib, sys; file = pathlib.Path(sys.argv[1]);"
    "file.write_text(file.read_text().replace('[price]', '12 EUR'))"
)


def read_until(screen, words):
    shown = b""
    while words.encode() not in shown:
        assert select.select([screen], [], [], 60)[0], shown
        shown += os.read(screen, 4096)
    return shown.decode()


def test_the_editor_gets_no_models_price_and_a_key_typed_ahead_approves_nothing(host):
    host.draft = "It is 30 EUR."
    host.guest(arrives_in=0)
    host.run("sync")
    host.draft = "Yes."
    host.guest()
    host.run("sync")
    screen, terminal = pty.openpty()
    variables = {
        "EDITOR": shlex.join([sys.executable, "-c", EDITOR]),
        "PYTHON_KEYRING_BACKEND": "keyring.backends.fail.Keyring",
    }
    with subprocess.Popen(
        [sys.executable, "-m", "stayguard_app", "review"],
        env=os.environ | variables,
        **dict.fromkeys(("stdin", "stdout", "stderr"), terminal),
    ) as process:
        try:
            assert "[a]pprove" not in read_until(screen, "[q]uit? ")
            for keys, words in [("e\n", "[q]uit? "), ("a\n", "[y/N] "), ("y\na\n", "[q]uit? ")]:
                os.write(screen, keys.encode())
                read_until(screen, words)
            os.write(screen, b"q\n")
            assert "1 confirmed." in read_until(screen, "confirmed.")
            assert process.wait(60) == 0
        finally:
            process.kill()
            os.close(screen)
            os.close(terminal)
    assert host.sent == ["It is 12 EUR."]
