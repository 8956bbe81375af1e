"""The European Central Bank's daily reference rates."""

import csv
import io
import re
from datetime import date
from typing import Final, Self

import httpx2

from stayguard import Rate, RateQuery

from .._http import NoAnswer, exchange
from ..ports import AdapterError

__all__ = ["Ecb"]

BASE_URL: Final = "https://data-api.ecb.europa.eu"
# Eleven days of two series take about 7 KB with every column.
_MAX_BYTES: Final = 256 * 1024
_COLUMNS: Final = frozenset({"CURRENCY", "TIME_PERIOD", "OBS_VALUE"})


class Ecb:
    """Asks for a currency and a window of days. No hotel and no amount is sent."""

    def __init__(self, *, base_url: str = BASE_URL, seconds: float = 10) -> None:
        if not re.fullmatch(r"https?://[\w.:\[\]-]+(?:/[\w./-]*)?", base_url, re.ASCII):
            raise AdapterError("invalid_input", f"the ECB's address must look like {BASE_URL}")
        self._base_url = base_url.rstrip("/")
        self._seconds = seconds
        self._client = httpx2.Client(timeout=seconds)

    def rates(self, query: RateQuery) -> tuple[Rate, ...]:
        """Make one request, with no retry: a stay is linked without its price sooner than late."""
        # An empty code would be a wildcard for every currency.
        if not re.fullmatch("[A-Z]{3}", query.currency):
            raise AdapterError("invalid_input", "a currency must be three capital letters")
        # There is no series of euros per euro.
        series = "+".join(sorted({query.currency, "JPY"} - {"EUR"}))
        try:
            request = self._client.build_request(
                "GET",
                f"{self._base_url}/service/data/EXR/D.{series}.EUR.SP00.A",
                params={
                    "startPeriod": query.start.isoformat(),
                    "endPeriod": query.end.isoformat(),
                    "format": "csvdata",
                    "detail": "dataonly",
                },
            )
            answer = exchange(self._client, request, max_bytes=_MAX_BYTES, seconds=self._seconds)
        except (NoAnswer, httpx2.InvalidURL) as error:
            raise AdapterError("unavailable", f"the ECB gave no answer: {error}") from None
        # The yen series always exists, so even a 404 is a fault of the service.
        if answer.status != 200:
            raise AdapterError("bad_answer", f"the ECB answered {answer.status}; try again later")
        return _read_rates(answer.body)

    def close(self) -> None:
        self._client.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def _read_rates(body: bytes) -> tuple[Rate, ...]:
    try:
        rows = csv.DictReader(io.StringIO(body.decode("utf-8-sig").strip()), restval="")
        if rows.fieldnames is None or _COLUMNS <= set(rows.fieldnames):
            return tuple(
                Rate(row["CURRENCY"], date.fromisoformat(row["TIME_PERIOD"]), row["OBS_VALUE"])
                for row in rows
            )
    except (ValueError, csv.Error):
        pass
    raise AdapterError("bad_answer", "the ECB's answer is not a table of rates; try again later")
