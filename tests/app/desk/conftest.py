import pytest

from tests.app.desk.world import World


@pytest.fixture(params=["smoobu", "beds24"])
def world(request, tmp_path):
    with World(tmp_path, request.param) as made:
        yield made
