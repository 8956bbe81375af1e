"""Running the page on a loopback port."""

import os
import signal
import socket
import sys
import threading
import webbrowser
from argparse import Namespace
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from typing import Final, NamedTuple

import uvicorn

from ..desk import Desk
from ..files import bad_input
from ..terminal import PASS, print_json
from .guard import LOOPBACK, Guard
from .outbox import Outbox
from .routes import Site
from .watcher import Watcher

_SYNC_SECONDS: Final = 60


class Page(NamedTuple):
    guard: Guard
    server: uvicorn.Server
    listener: socket.socket
    outbox: Outbox

    def run(self) -> None:
        self.server.run([self.listener])


def _listen(port: int) -> socket.socket:
    try:
        return socket.create_server((LOOPBACK, port))
    except OSError as error:
        cause = os.strerror(error.errno or 0)
        raise bad_input(f"cannot use port {port}: {cause}; choose another with --port") from None


@contextmanager
def open_page(desk: Desk, port: int = 0, *, is_demo: bool = False) -> Iterator[Page]:
    """Leaving waits for the sends that are under way."""
    with (
        _listen(port) as listener,
        closing(Outbox(desk)) as outbox,
        closing(Watcher(desk, _SYNC_SECONDS)) as watcher,
    ):
        site = Site(desk, outbox, watcher, is_demo=is_demo)
        guard = Guard(site.app(), listener.getsockname()[1])
        config = uvicorn.Config(
            guard,
            access_log=False,  # Every address holds the token.
            log_level="error",
            lifespan="off",
            ws="none",
            proxy_headers=False,
            server_header=False,
        )
        yield Page(guard, uvicorn.Server(config), listener, outbox)


def serve(desk: Desk, options: Namespace, *, is_demo: bool = False) -> int:
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # So it too lets a send finish.
    with suppress(KeyboardInterrupt), open_page(desk, options.port, is_demo=is_demo) as page:
        if options.json:
            print_json({"url": page.guard.address})
        else:
            print(f"The review page is at {page.guard.address}")
            print("Whoever has this address can answer your guests. Ctrl-C stops the page.")
        sys.stdout.flush()
        if not options.no_open and _has_display():
            ticket = page.guard.one_time_address()
            threading.Thread(target=webbrowser.open, args=[ticket], daemon=True).start()
        with suppress(KeyboardInterrupt):
            page.run()
        if page.outbox.is_busy:
            print("Waiting until the last reply has been verified...", file=sys.stderr)
    return PASS


def _has_display() -> bool:
    """Without one, `webbrowser` would hand the terminal to a text browser."""
    names = ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")
    return sys.platform in {"darwin", "win32"} or any(map(os.environ.get, names))
