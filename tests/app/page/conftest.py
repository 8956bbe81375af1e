import pytest

from tests.app.desk.world import World
from tests.app.page.rig import Site


@pytest.fixture
def world(tmp_path):
    with World(tmp_path) as made:
        yield made


@pytest.fixture
def site(world):
    with Site(world) as made:
        yield made
