import io
import json
import sys
from typing import NamedTuple

import pytest

from stayguard_app.cli import main


class Outcome(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture
def run(capsys, monkeypatch, tmp_path):
    """Run a command in this process, in an empty folder."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments, stdin=b""):
        data = stdin.encode() if isinstance(stdin, str) else stdin
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))
        return Outcome(main(arguments), *capsys.readouterr())

    return run


@pytest.fixture
def house(tmp_path):
    path = tmp_path / "house.md"
    path.write_text(
        "# Ático Río\n\n## Llegada\nLa cuna cuesta 12 € por noche.\n\n"
        '## Códigos de acceso\nCaja de llaves: 7305\nAlarma: "cigüeña"\n',
        "utf-8",
    )
    return path
