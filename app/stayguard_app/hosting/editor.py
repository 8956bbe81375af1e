"""Letting the host type a reply: in their editor, or line by line."""

import os
import shlex
import subprocess
import sys
import tempfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from ..files import bad_input, read_text


def edit(text: str, ask: Callable[[str], str]) -> str | None:
    """Give None if the host wrote nothing."""
    command = os.environ.get("VISUAL") or os.environ.get("EDITOR")
    if command and sys.stdin is not None and sys.stdin.isatty():
        return _in_editor(command, text).strip() or None
    print("Type the whole reply. End it with a line that holds only a dot.")
    lines: list[str] = []
    with suppress(EOFError):  # Ctrl-D ends the reply too; it must not throw it away.
        lines.extend(iter(lambda: ask("").rstrip(), "."))
    return "\n".join(lines).strip() or None


def _in_editor(command: str, text: str) -> str:
    with tempfile.TemporaryDirectory() as folder:  # Only its owner can read it.
        path = Path(folder) / "reply.txt"
        path.write_text(f"{text}\n" if text else "", "utf-8")
        try:
            words = shlex.split(command, posix=os.name == "posix")
            status = subprocess.run([*words, str(path)], check=False).returncode
        except (OSError, ValueError):
            raise bad_input("the editor cannot be started; check VISUAL or EDITOR") from None
        return "" if status else read_text(str(path), "the reply")
