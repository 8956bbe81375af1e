import pytest

from stayguard_adapters.fakes.account import Account
from stayguard_adapters.fakes.smoobu import FakeSmoobu
from tests.app.mcp.agent import Host


@pytest.fixture(scope="module")
def host(tmp_path_factory):
    account = Account()
    with FakeSmoobu(account, limit=None, hang=0.01) as fake:
        host = Host(tmp_path_factory.mktemp("host"), account, fake)
        with host.desk:
            yield host
