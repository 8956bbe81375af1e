"""What a deployment's own tools implement. A path makes one attempt; the gateway repeats reads."""

from collections.abc import Collection, Mapping
from typing import Literal, Protocol, TypeAlias

from ..ports import SendOutcome

Operation: TypeAlias = Literal[
    "listings", "reservations", "reservation", "inbox", "thread", "calendar", "send"
]


class Reader(Protocol):
    def operations(self) -> Collection[Operation]:
        """Name what this path covers. Makes no request."""

    def read(self, operation: Operation, arguments: Mapping[str, str]) -> object:
        """Give JSON-shaped values, or raise `AdapterError`: `unavailable` for a 5xx or timeout."""

    def close(self) -> None: ...


class Sender(Protocol):
    def send(self, thread_id: str, text: str) -> SendOutcome:
        """Try once. Needed only with the operation `send`. An exception counts as `maybe_sent`."""


class Browser(Reader, Protocol):
    def logged_in(self) -> bool:
        """Look now whether the host's session is alive."""


class Endpoint(Reader, Sender, Protocol):
    """The platform's own API."""


class AgentBrowser(Browser, Sender, Protocol):
    """A browser that an agent drives."""


class DevTools(Browser, Protocol):
    """Inspection of an open page. It is never asked to send."""


class Playwright(Browser, Sender, Protocol):
    """A scripted browser, the last resort."""
