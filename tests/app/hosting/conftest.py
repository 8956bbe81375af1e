import logging
from functools import partial

import keyring
import pytest
from keyring.backend import KeyringBackend

from stayguard_adapters import gateway
from stayguard_app.commands.desk import KEY_NAMES
from stayguard_app.hosting import wiring
from tests.app.hosting.host import MODEL_KEY, NOTIFY_TOKEN, Host


class MemoryKeyring(KeyringBackend):
    priority = 0

    def __init__(self):
        self.stored = {}

    def get_password(self, service, name):
        return self.stored.get(name)

    def set_password(self, service, name, value):
        self.stored[name] = value

    def delete_password(self, service, name):
        del self.stored[name]


@pytest.fixture(autouse=True)
def vault(monkeypatch):
    """No test sees the keys of whoever runs it."""
    for name in (*KEY_NAMES, "STAYGUARD_DIR", "VISUAL", "EDITOR"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr(keyring.core, "_keyring_backend", made := MemoryKeyring())
    return made


@pytest.fixture
def vendor():
    return "smoobu"


@pytest.fixture
def new_host(vendor, tmp_path, monkeypatch, run, caplog):
    """Every command's output, and every log line, is searched for the host's keys."""
    caplog.set_level(logging.DEBUG)
    for name in ("Desk", "Smoobu"):
        monkeypatch.setattr(wiring, name, partial(getattr(wiring, name), sleep=bool))
    monkeypatch.setattr(
        gateway.Gateway, "from_file", partial(gateway.Gateway.from_file, sleep=bool)
    )
    with Host(tmp_path, vendor) as host:
        for name, value in host.keys.items():
            monkeypatch.setenv(name, value)
        secrets = [*host.keys.values(), MODEL_KEY, NOTIFY_TOKEN]

        def checked(*arguments, **options):
            outcome = run(*arguments, **options)
            shown = outcome.out + outcome.err + caplog.text
            assert [each for each in secrets if each in shown] == []
            return outcome

        host.run = checked
        yield host


@pytest.fixture
def host(new_host):
    assert new_host.run(*new_host.init).status == 0
    new_host.fill_houses()
    return new_host
