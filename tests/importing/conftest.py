import pytest

from stayguard_adapters.fakes.ecb import FakeEcb
from stayguard_app.importing import Importer
from tests.app.conftest import run  # noqa: F401


@pytest.fixture(autouse=True)
def ecb(monkeypatch, tmp_path):
    """Keep every test off the real ECB and out of the user's own folder."""
    with FakeEcb() as fake:
        monkeypatch.setenv("STAYGUARD_ECB_URL", fake.url)
        monkeypatch.setenv("STAYGUARD_IMPORT_DIR", str(tmp_path / "state"))
        monkeypatch.setenv("LC_ALL", "C.UTF-8")
        monkeypatch.delenv("STAYGUARD_CATALOG", raising=False)
        yield fake


@pytest.fixture
def read(tmp_path_factory):
    """Give the name and dates of each stay in one input."""

    def read(data):
        report = Importer(tmp_path_factory.mktemp("batch")).add([data])
        days = [(row.hotel_name, row.check_in, row.check_out) for row in report.stays]
        return [tuple(each and str(each) for each in row) for row in days]

    return read
