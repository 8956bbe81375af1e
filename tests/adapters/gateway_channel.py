"""The gateway, wired to its fake for the contract suite."""

import os
import tempfile
from contextlib import contextmanager
from pathlib import Path
from unittest import mock

from stayguard_adapters.fakes.endpoint import FakeEndpoint
from stayguard_adapters.gateway import Gateway


@contextmanager
def gateway(world, timeout=20):
    with (
        FakeEndpoint(world.account) as world.fake,
        tempfile.TemporaryDirectory() as folder,
        mock.patch.dict(os.environ, GATEWAY_KEY=FakeEndpoint.key),
    ):
        file = Path(folder, "gateway.toml")
        file.write_text(world.fake.settings(timeout=timeout), "utf-8")
        with Gateway.from_file(file, sleep=world.clock.sleep) as world.channel:
            yield world
