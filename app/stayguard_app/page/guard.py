"""Who may reach the page, and what a browser may do with its answers."""

import secrets
from typing import Final

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from .words import Words

LOOPBACK: Final = "127.0.0.1"
_HEADERS: Final = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; "
    "img-src 'self'; connect-src 'self'; form-action 'self'; base-uri 'none'; "
    "frame-ancestors 'none'",
    # Not "no-referrer", under which a browser posts forms with the Origin "null".
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
}


def _is_same(given: str, secret: str) -> bool:
    return secrets.compare_digest(given.encode(errors="replace"), secret.encode())


class Guard:
    """The token is the first step of each path. A cookie would go to every port of this host."""

    def __init__(self, app: ASGIApp, port: int) -> None:
        self._app, self._origin = app, f"http://{LOOPBACK}:{port}"
        self._hosts = {f"{name}:{port}".removesuffix(":80") for name in (LOOPBACK, "localhost")}
        self._token = secrets.token_urlsafe(24)
        self._ticket: str | None = None

    @property
    def address(self) -> str:
        return f"{self._origin}/{self._token}/"

    def one_time_address(self) -> str:
        """An address for a browser's command line, which other users of a computer can read."""
        self._ticket = secrets.token_urlsafe(24)
        return f"{self._origin}/{self._ticket}"

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        app = self._intercept(scope) or self._app
        await app({**scope, "root_path": f"/{self._token}"}, receive, send_guarded)

    def _intercept(self, scope: Scope) -> Response | None:
        headers = Headers(scope=scope)
        host = headers.get("host", "").lower()
        is_read = scope["method"] in {"GET", "HEAD"}
        origin = headers.get("origin", f"http://{host}" if is_read else None)
        first, slash, _ = scope["path"][1:].partition("/")
        if host in self._hosts and origin == f"http://{host}":
            if self._ticket and _is_same(first, self._ticket):
                self._ticket = None
                return RedirectResponse(f"/{self._token}/", 303)
            if _is_same(first, self._token):
                return None if slash else RedirectResponse(f"/{self._token}/", 303)
        words = Words.choose(accepted=headers.get("accept-language", ""))
        return PlainTextResponse(words("error.forbidden"), 403)
