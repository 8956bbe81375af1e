"""`stayguard review` as a process of its own, on a real terminal."""

import os
import select
import shlex
import subprocess
import sys
from contextlib import contextmanager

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


@contextmanager
def reviewing(**variables):
    screen, terminal = pty.openpty()
    variables["PYTHON_KEYRING_BACKEND"] = "keyring.backends.fail.Keyring"
    with subprocess.Popen(
        [sys.executable, "-m", "stayguard_app", "review"],
        env=os.environ | variables,
        **dict.fromkeys(("stdin", "stdout", "stderr"), terminal),
    ) as process:
        try:
            yield screen
            assert process.wait(60) == 0
        finally:
            process.kill()
            os.close(screen)
            os.close(terminal)


def press(screen, keys, until):
    os.write(screen, keys.encode())
    return read_until(screen, until)


def test_the_editor_gets_no_models_price_and_a_key_typed_ahead_approves_nothing(host):
    host.draft = "It is 30 EUR."
    host.guest(arrives_in=0)
    host.run("sync")
    host.draft = "Yes."
    host.guest()
    host.run("sync")
    with reviewing(EDITOR=shlex.join([sys.executable, "-c", EDITOR])) as screen:
        assert "[a]pprove" not in read_until(screen, "[q]uit? ")
        for keys, words in [("e\n", "[q]uit? "), ("a\n", "[y/N] "), ("y\na\n", "[q]uit? ")]:
            press(screen, keys, words)
        assert "1 confirmed." in press(screen, "q\n", "confirmed.")
    assert host.sent == ["It is 12 EUR."]


def test_long_lines_keep_their_mark_and_arrow_keys_edit(host):
    pytest.importorskip("readline")
    host.guest("parking " * 30)
    host.run("sync")
    with reviewing(COLUMNS="40", TERM="xterm", INPUTRC=os.devnull) as screen:
        rows = [row for row in read_until(screen, "[q]uit? ").splitlines() if "parking" in row]
        assert all(row.startswith("  | parking") and len(row) < 40 for row in rows)
        assert " ".join(rows).count("parking") == 30
        assert "  | Yes\r\n" in press(screen, "w\nYs\x1b[De\n.\n", "[q]uit? ")
        os.write(screen, b"q\n")
