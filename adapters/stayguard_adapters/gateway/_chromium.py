"""One Chromium with a lasting profile. Playwright is bound to a thread, so it gets its own."""

import os
import shlex
import shutil
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Final, TypeVar

import httpx2
from playwright.sync_api import BrowserContext, Error, Page, Route, sync_playwright

from ..ports import AdapterError
from ._table import Table

_PROGRAMS: Final = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
_QUIET: Final = (
    *("--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"),
    *("--disable-background-networking", "--disable-component-update"),
)
_Result = TypeVar("_Result")


class Chromium:
    SETTINGS: Final = ("chromium", "profile", "headless", "sandbox", "allow_posts", "timeout")

    def __init__(self, role: Table, base: httpx2.URL) -> None:
        self._base, self._program = base, role.optional("chromium", None)
        self._profile = (role.file.parent / os.path.expanduser(role.text("profile"))).absolute()
        self._headless, self._timeout = role.flag("headless", True), role.seconds("timeout", 20)
        is_root = hasattr(os, "geteuid") and os.geteuid() == 0  # Root cannot use the sandbox.
        self._sandbox = role.flag("sandbox", not is_root)
        paths = role.texts("allow_posts")
        if not all(path.startswith("/") for path in paths):
            raise role.fault("allow_posts", "must list paths that start with /")
        self._posts = tuple(str(base).rstrip("/") + path for path in paths)
        self._thread = ThreadPoolExecutor(1, "stayguard-browser")
        self._running = ExitStack()
        self._context: BrowserContext | None = None
        self._is_closed = False

    def on_new_page(self, work: Callable[[Page], _Result]) -> _Result:
        return self._thread.submit(self._run, work).result()

    def close(self) -> None:
        if not self._is_closed:
            self._is_closed = True
            self._thread.submit(self._stop)
            self._thread.shutdown()

    def login_command(self) -> str:
        # Playwright stores cookies with these two flags, and could not read them otherwise.
        flags = ("--password-store=basic", "--use-mock-keychain")
        program = self._find_program() or "chromium"
        return shlex.join([program, f"--user-data-dir={self._profile}", *flags, str(self._base)])

    def _run(self, work: Callable[[Page], _Result]) -> _Result:
        try:
            with (self._context or self._start()).new_page() as page:
                return work(page)
        except Error:  # Its words hold the address and parts of the page.
            self._stop()
            raise AdapterError(
                "unavailable", "the page did not load or the browser stopped; try later"
            ) from None

    def _find_program(self) -> str | None:
        names = [os.path.expanduser(self._program)] if self._program else _PROGRAMS
        return next(filter(None, map(shutil.which, names)), None)

    def _start(self) -> BrowserContext:
        if not (program := self._find_program()):
            raise AdapterError("not_supported", "found no Chromium; install it, or set chromium")
        try:
            Path(self._profile).mkdir(mode=0o700, parents=True, exist_ok=True)
            driver = self._running.enter_context(sync_playwright())
            context = driver.chromium.launch_persistent_context(
                self._profile,
                executable_path=program,
                headless=self._headless,
                chromium_sandbox=self._sandbox,
                args=_QUIET,
                accept_downloads=False,
                service_workers="block",  # Their requests would pass by the filter below.
            )
        except (Error, OSError):
            self._stop()
            mend = "close other windows that use its profile, and check profile and sandbox"
            raise AdapterError("unavailable", f"Chromium did not start; {mend}") from None
        self._running.callback(context.close)
        context.set_default_timeout(self._timeout * 1000)
        context.route("**/*", self._only_reads)
        context.route_web_socket("**/*", lambda _: None)  # Left unconnected: it could write.
        self._context = context
        return context

    def _only_reads(self, route: Route) -> None:
        method = route.request.method
        is_listed = method == "POST" and route.request.url.startswith(self._posts)
        with suppress(Error):  # The page may have closed meanwhile.
            route.continue_() if method in {"GET", "HEAD"} or is_listed else route.abort()

    def _stop(self) -> None:
        self._context = None
        with suppress(Error):
            self._running.close()
