"""Each channel, wired to its fake. A new channel joins the contract suite through `FACTORIES`."""

from contextlib import closing, contextmanager
from datetime import timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from stayguard_adapters.beds24 import Beds24
from stayguard_adapters.fakes.account import Account
from stayguard_adapters.fakes.beds24 import FakeBeds24
from stayguard_adapters.fakes.clock import FakeClock
from stayguard_adapters.fakes.endpoint import FakeEndpoint
from stayguard_adapters.fakes.smoobu import FakeSmoobu
from stayguard_adapters.gateway import Gateway
from stayguard_adapters.smoobu import Smoobu

TODAY = FakeClock().now().date()


def day(offset):
    return TODAY + timedelta(offset)


class World:
    """An account with one flat, and one stay whose guest has just written."""

    def __init__(self):
        self.clock = FakeClock()
        self.account = Account(self.clock.now)
        self.flat = self.account.add_listing("Garden Loft")
        self.stay = self.add_stay()
        self.question = self.account.guest_writes(self.stay, "Is there parking?")

    def add_stay(self, first=10, last=13, **options):
        return self.account.add_reservation(self.flat, day(first), day(last), **options)

    def ago(self, **span):
        return self.clock.now() - timedelta(**span)

    def said(self, thread_id=None):
        thread = self.channel.thread(thread_id or self.stay)
        return [(message.sender, message.text) for message in thread.messages]

    def spoil(self, path_end, change):
        """Change the body of each good answer from a path."""

        def tamper(request, reply):
            if request.path.endswith(path_end) and reply.status in {200, 201}:
                change(reply.body)

        self.fake.tamper = tamper

    def options(self, **options):
        clock = self.clock
        return {"base_url": self.fake.url, "now": clock.now, "sleep": clock.sleep} | options


@contextmanager
def smoobu(world, timeout=20):
    with FakeSmoobu(world.account) as world.fake:
        channel = Smoobu(world.fake.key, world.fake.secret, **world.options(timeout=timeout))
        with closing(channel) as world.channel:
            yield world


@contextmanager
def beds24(world, timeout=20):
    with FakeBeds24(world.account) as world.fake:
        channel = Beds24(world.fake.refresh_token, **world.options(timeout=timeout, max_wait=310))
        with closing(channel) as world.channel:
            yield world


@contextmanager
def gateway(world, timeout=20):
    with (
        FakeEndpoint(world.account) as world.fake,
        TemporaryDirectory() as folder,
        pytest.MonkeyPatch.context() as patch,
    ):
        patch.setenv("GATEWAY_KEY", world.fake.key)
        path = Path(folder, "gateway.toml")
        path.write_text(world.fake.settings(timeout=timeout))
        with closing(Gateway.from_file(path, sleep=world.clock.sleep)) as world.channel:
            yield world


VENDORS = [smoobu, beds24]
FACTORIES = [*VENDORS, gateway]
