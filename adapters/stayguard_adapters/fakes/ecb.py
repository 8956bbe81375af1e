"""A stand-in for the ECB's data service on loopback. Its rates are invented."""

import re
import threading
from collections.abc import Mapping
from datetime import date, timedelta
from http.server import BaseHTTPRequestHandler, HTTPServer
from typing import Final, Self
from urllib.parse import parse_qsl, urlsplit

RATES: Final = {"JPY": "171.25", "USD": "1.125", "GBP": "0.8612", "CHF": "0.9385", "THB": "37.5"}
_HEADER: Final = "KEY,FREQ,CURRENCY,CURRENCY_DENOM,EXR_TYPE,EXR_SUFFIX,TIME_PERIOD,OBS_VALUE"
_HOLIDAYS: Final = frozenset({(1, 1), (5, 1), (12, 25), (12, 26)})


class FakeEcb:
    """Serves `rates` for every working day. Set `answer` to a status and a body to force one."""

    def __init__(self, rates: Mapping[str, str] = RATES) -> None:
        self.rates = dict(rates)
        self.requests: list[str] = []
        self.answer: tuple[int, bytes] | None = None
        fake = self

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self) -> None:
                fake.requests.append(self.path)
                status, body = fake.answer or fake._look_up(self.path)
                self.send_response(status)
                self.send_header("Content-Length", str(len(body)))
                self.end_headers()
                self.wfile.write(body)

            def log_message(self, *_: object) -> None:
                pass

        self._server = HTTPServer(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self._server.server_port}"

    def _look_up(self, target: str) -> tuple[int, bytes]:
        address = urlsplit(target)
        key = re.fullmatch(r"/service/data/EXR/D\.([A-Z+]+)\.EUR\.SP00\.A", address.path)
        if not key or not (currencies := sorted(self.rates.keys() & key[1].split("+"))):
            return 404, b'{"title": "Not Found", "status": 404}'
        query = dict(parse_qsl(address.query))
        try:
            start, end = (date.fromisoformat(query[name]) for name in ("startPeriod", "endPeriod"))
        except (KeyError, ValueError):
            return 400, b"<html>Bad request</html>"
        days = [start + timedelta(offset) for offset in range((end - start).days + 1)]
        rows = [
            f"EXR.D.{each}.EUR.SP00.A,D,{each},EUR,SP00,A,{day},{self.rates[each]}"
            for each in currencies
            for day in days
            if day.weekday() < 5 and (day.month, day.day) not in _HOLIDAYS
        ]
        # A window without rates has not even a header.
        return 200, "\r\n".join([_HEADER, *rows, ""]).encode() if rows else b""

    def __enter__(self) -> Self:
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self._server.shutdown()
        self._server.server_close()
