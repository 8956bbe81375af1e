"""Hoteler Log import links, version 1. See rules/encode_stay.md and rules/decode_link.md."""

import binascii
import json
import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field
from datetime import UTC, date, datetime, timedelta
from typing import Any, Final, Protocol, runtime_checkable

from .._errors import StayguardError, invalid
from .._time import as_day, as_instant, parse_date_time
from .._values import as_text
from ..text.vocabulary import VocabularyLike, as_vocabulary
from ._fields import SPACES
from ._names import read_linked_name
from ._stay import LINKED_KEYS, read_details, read_stay

__all__ = ["Envelope", "Link", "decode_link", "encode_stay"]

PREFIX: Final = "https://hoteler-log.pages.dev/import#payload="
VERSION: Final = 1
SOURCE: Final = "chatgpt"  # The only value that the app is known to take.
LIFETIME: Final = timedelta(hours=24)
MAX_ENVELOPE_BYTES: Final = 16_384

_ENVELOPE_KEYS: Final = ("expiresAt", "importId", "source", "stay", "version")
_UUID_4: Final = "[0-9a-f]{8}-[0-9a-f]{4}-4[0-9a-f]{3}-[89ab][0-9a-f]{3}-[0-9a-f]{12}"


@runtime_checkable
class _Uuid(Protocol):
    """A `uuid.UUID`, whose module the kernel may not import."""

    @property
    def urn(self) -> str: ...


@dataclass(frozen=True, slots=True)
class Link:
    """Whoever has `url` can read the stay, so the repr leaves it out."""

    url: str = field(repr=False)


class _LinkedStay(Mapping[str, Any]):
    """A read-only stay that, unlike a mapping proxy, hashes, pickles and shows no value."""

    __slots__ = ("_values",)

    def __init__(self, values: dict[str, Any]) -> None:
        self._values = values

    def __getitem__(self, key: str) -> Any:
        return self._values[key]

    def __iter__(self) -> Iterator[str]:
        return iter(LINKED_KEYS)

    def __len__(self) -> int:
        return len(LINKED_KEYS)

    def __hash__(self) -> int:
        return hash(tuple(self.values()))


@dataclass(frozen=True, slots=True)
class Envelope:
    """What a link carries. `stay` has the format's keys, so `encode_stay` takes it as it is."""

    version: int
    source: str
    import_id: str
    expires_at: datetime
    stay: Mapping[str, Any] = field(repr=False)


def encode_stay(
    stay: Mapping[str, Any],
    catalog: Collection[str],
    now: datetime | str,
    today: date | str,
    import_id: str | _Uuid,
    *,
    vocabulary: VocabularyLike = None,
) -> Link:
    """Make the link that opens a review form for one stay, or raise with the format's code.

    `now` sets the expiry and `today`, the user's own day, bounds the dates. Give each link a new
    `import_id` from `uuid.uuid4()`.
    """
    envelope = {
        "expiresAt": _expiry(as_instant(now, "now")),
        "importId": _read_import_id(import_id),
        "stay": read_stay(stay, catalog, as_day(today, "today"), as_vocabulary(vocabulary)),
        "source": SOURCE,
        "version": VERSION,
    }
    text = json.dumps(envelope, ensure_ascii=False, separators=(",", ":"), sort_keys=True)
    return Link(PREFIX + _to_base64(text.encode()))


def decode_link(url: str) -> Envelope:
    """Read a link, expired or not. The name is not screened for personal data or markup."""
    envelope = _parse(_read_payload(as_text(url, "url").strip(SPACES)))
    if not isinstance(envelope, dict) or type(envelope.get("version")) is not int:
        raise _bad_payload("is not an object with a version")
    if envelope["version"] != VERSION:
        raise StayguardError("unsupported_version", f"only links of version {VERSION} can be read")
    if envelope.keys() != set(_ENVELOPE_KEYS):
        raise _bad_payload(f"must have exactly the keys {', '.join(_ENVELOPE_KEYS)}")
    if envelope["source"] != SOURCE:
        raise _bad_payload("has an unknown source")
    import_id, expiry = envelope["importId"], envelope["expiresAt"]
    if not isinstance(import_id, str) or not re.fullmatch(_UUID_4, import_id):
        raise _bad_payload("has an importId that is not a version 4 UUID in lower case")
    in_form = isinstance(expiry, str) and re.fullmatch("[0-9-]{10}T[0-9:]{8}Z", expiry)
    if not in_form or not (expires_at := parse_date_time(expiry)):
        raise _bad_payload("has an expiresAt that is not a time written YYYY-MM-DDTHH:MM:SSZ")
    return Envelope(VERSION, SOURCE, import_id, expires_at, _read_linked_stay(envelope["stay"]))


def _expiry(now: datetime) -> str:
    try:
        expiry = (now + LIFETIME).astimezone(UTC)
    except OverflowError:
        raise invalid("now is too late: the link must expire before the year 10000") from None
    return expiry.replace(microsecond=0, tzinfo=None).isoformat() + "Z"


def _read_import_id(value: object) -> str:
    text = str(value) if isinstance(value, _Uuid) else value
    if not isinstance(text, str) or not re.fullmatch(_UUID_4, text):
        raise invalid(
            "import_id must be a version 4 UUID in lower case with hyphens, as uuid.uuid4() gives"
        )
    return text


def _to_base64(data: bytes) -> str:
    return binascii.b2a_base64(data).decode().rstrip("=\n").replace("+", "-").replace("/", "_")


def _read_payload(url: str) -> bytes:
    if not url.startswith(PREFIX):
        raise StayguardError("invalid_link", f"a link must start with {PREFIX}")
    payload = url.removeprefix(PREFIX)
    if len(payload) * 3 // 4 > MAX_ENVELOPE_BYTES:
        raise StayguardError(
            "payload_too_large",
            f"a link may carry {MAX_ENVELOPE_BYTES:,} bytes; copy one link only",
        )
    if re.fullmatch("[A-Za-z0-9_-]+", payload) and len(payload) % 4 != 1:
        data = binascii.a2b_base64(payload.replace("-", "+").replace("_", "/") + "==")
        if _to_base64(data) == payload:
            return data
    raise StayguardError(
        "invalid_link", "the payload is not Base64URL without padding; copy the whole link again"
    )


def _parse(data: bytes) -> object:
    try:
        return json.loads(data.decode(), object_pairs_hook=_without_repeats)
    except (ValueError, RecursionError):
        pass  # Raising here would chain an error that holds the payload.
    raise _bad_payload("is not UTF-8 JSON with each key once")


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    # Readers differ on which of two values counts, so the app might show another stay than we do.
    if len(members := dict(pairs)) != len(pairs):
        raise _bad_payload("repeats a key")
    return members


def _read_linked_stay(stay: object) -> _LinkedStay:
    if not isinstance(stay, dict) or stay.keys() != set(LINKED_KEYS):
        raise _bad_payload(f"must have a stay with exactly the keys {', '.join(LINKED_KEYS)}")
    if stay["priceCurrency"] not in (None, "JPY"):
        raise _bad_payload("has a price that is not in yen")
    # With the last day for today, no stay is too far ahead.
    checked = {"hotelName": read_linked_name(stay["hotelName"]), **read_details(stay, date.max)}
    if checked != stay:
        raise _bad_payload("has text that is empty, untrimmed or not in NFC")
    return _LinkedStay(checked)


def _bad_payload(fault: str) -> StayguardError:
    return StayguardError(
        "invalid_payload", f"the link's payload {fault}; copy the whole link, or make a new one"
    )
