"""A page on this computer that takes one payment token. MCP bars forms from asking for one."""

import html
import secrets
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any, Final
from urllib.parse import parse_qs

from stayguard import StayguardError

from ..booking import Card

LIFETIME_SECONDS: Final = 600
_LARGEST_FORM: Final = 64 * 1024
_HEADERS: Final = {
    "Content-Type": "text/html; charset=utf-8",
    "Cache-Control": "no-store",
    "Content-Security-Policy": "default-src 'none'; form-action 'self'; frame-ancestors 'none'",
    "Referrer-Policy": "no-referrer",
}
_PAGE: Final = """<!doctype html>
<html lang="en"><meta name="viewport" content="width=device-width"><title>Payment token</title>
<h1>Payment token</h1><p>{}</p>{}</html>"""
_FORM: Final = """<form method="post">
<p><label>Token <input name="token" type="password" autocomplete="off" required></label></p>
<p><label>Payment handler, if the merchant has several <input name="handler"></label></p>
<button>Use this token</button></form>"""


class TokenPage:
    """Serves at `url`, which only the buyer's client is told, until it is used or expires."""

    def __init__(self, merchant: str) -> None:
        self._intro = (
            f"For {merchant}. Give a token from its payment handler, not a card number. "
            "Nothing is charged until you confirm the booking."
        )
        self._path = f"/{secrets.token_urlsafe(24)}"
        self._done = threading.Event()
        self._card: Card | None = None
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), self._handler())
        self.url = f"http://127.0.0.1:{self._server.server_port}{self._path}"
        threading.Thread(target=self._server.serve_forever, args=(0.05,), daemon=True).start()
        threading.Thread(target=self._expire, daemon=True).start()

    @property
    def is_closed(self) -> bool:
        return self._done.is_set()

    def wait(self, seconds: float) -> Card | None:
        self._done.wait(seconds)
        return self._card

    def close(self) -> None:
        self._done.set()

    def _expire(self) -> None:
        self._done.wait(LIFETIME_SECONDS)
        self._done.set()
        self._server.shutdown()
        self._server.server_close()

    def _answer(self, path: str, form: bytes | None) -> tuple[int, str, str]:
        if self.is_closed or not secrets.compare_digest(path.encode(), self._path.encode()):
            return 404, "There is nothing here.", ""
        if form is None:
            return 200, self._intro, _FORM
        given = {key: each[0].strip() for key, each in parse_qs(form.decode("latin-1")).items()}
        try:
            self._card = Card(given.get("token", ""), handler_id=given.get("handler") or None)
        except StayguardError as error:
            return 400, f"That cannot be used: {error.message}.", _FORM
        self.close()
        return 200, "Thank you. Go back to your conversation.", ""

    def _handler(self) -> type[BaseHTTPRequestHandler]:
        answer = self._answer

        class Handler(BaseHTTPRequestHandler):
            timeout = 10

            def do_GET(self) -> None:
                self._reply(None)

            def do_POST(self) -> None:
                length = self.headers.get("Content-Length", "")
                fits = length.isdecimal() and len(length) < 9 and int(length) <= _LARGEST_FORM
                self._reply(self.rfile.read(int(length)) if fits else b"")

            def _reply(self, form: bytes | None) -> None:
                status, words, markup = answer(self.path, form)
                self.send_response(status)
                for name, value in _HEADERS.items():
                    self.send_header(name, value)
                self.end_headers()
                self.wfile.write(_PAGE.format(html.escape(words), markup).encode())

            def log_message(self, format: str, *args: Any) -> None:
                """The path is a secret."""

        return Handler
