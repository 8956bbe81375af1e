"""What goes to one merchant and nowhere else: a payment token, and the merchant's reference."""

import re
import uuid
from datetime import datetime
from typing import Any, Final, Literal
from urllib.parse import quote

from attrs import field, frozen

from stayguard import Payment, StayguardError

from .errors import Malformed
from .shapes import Json, text

_REFERENCE: Final = "session_reference"
_FIELD_NAME: Final = re.compile("[A-Za-z_][A-Za-z0-9_.-]{0,63}")
_LONGEST_REFERENCE: Final = 4096
# Members of UCP's requests, which a merchant must not be able to set through its reference.
_RESERVED: Final = frozenset(
    [
        "attribution",
        "booker",
        "buyer",
        "cart_id",
        "context",
        "filters",
        "guests",
        "id",
        "item",
        "line_items",
        "location_id",
        "pagination",
        "payment",
        "property",
        "quantity",
        "query",
        "signals",
        "stays",
        "window",
    ]
)
# A shorter value, such as "1", would be found in every text.
_SHORTEST_SECRET: Final = 6
# These go back to the merchant and are never shown.
_MACHINE_KEYS: Final = frozenset({"id", "cursor"})
_DEEPEST: Final = 64


@frozen
class Card:
    """A token from the merchant's payment handler, never a card number.

    An `allowance` is a token for one charge, up to `limit` in minor units of `currency`.
    `handler_id` is needed only where the merchant lists several handlers.
    """

    token: str = field(repr=False)
    kind: Literal["card", "allowance"] = field(default="card", kw_only=True)
    handler_id: str | None = field(default=None, kw_only=True)
    credential_type: str = field(default="token", kw_only=True)
    can_hold: bool = field(default=True, kw_only=True)
    limit: int | None = field(default=None, kw_only=True)
    currency: str | None = field(default=None, kw_only=True)
    expires_at: datetime | None = field(default=None, kw_only=True)
    _handle: str = field(factory=lambda: uuid.uuid4().hex, init=False, repr=False)

    def __attrs_post_init__(self) -> None:
        if not isinstance(self.token, str) or not self.token.strip():
            raise StayguardError("invalid_input", "the payment token is empty")
        if re.fullmatch("(?:[0-9][ -]?){13,19}", self.token.strip()):
            raise StayguardError(
                "invalid_input", "that is a card number; give a token from the payment handler"
            )
        payment_of(self)


def payment_of(card: Card | None) -> Payment | None:
    """What the rules may know of a card."""
    if card is None:
        return None
    return Payment(
        card._handle, card.kind, card.can_hold, card.limit, card.currency, card.expires_at
    )


class Secrets:
    """Carries the reference back, and takes secrets out of what the merchant answers."""

    def __init__(self) -> None:
        self._reference: dict[str, str] = {}
        self._spellings: set[str] = set()

    def add(self, secret: str) -> None:
        if len(secret) >= _SHORTEST_SECRET:
            self._spellings |= {secret, quote(secret, safe="", errors="replace")}

    def sign(self, body: Json) -> Json:
        return {**self._reference, **body}

    def take(self, answer: Any) -> Any:
        name, value = (text(answer, "ucp", _REFERENCE, key) for key in ("field", "value"))
        if value and len(value) <= _LONGEST_REFERENCE:
            self.add(value)
            if name and _FIELD_NAME.fullmatch(name) and name not in _RESERVED:
                self._reference = {name: value}
        return self._without(answer, "", 0)

    def _without(self, value: Any, key: str, depth: int) -> Any:
        if depth > _DEEPEST:
            raise Malformed("nesting")
        if isinstance(value, dict):
            return {name: self._without(each, name, depth + 1) for name, each in value.items()}
        if isinstance(value, list):
            return [self._without(each, key, depth + 1) for each in value]
        if isinstance(value, str) and key not in _MACHINE_KEYS:
            for secret in sorted(self._spellings, key=len, reverse=True):
                if secret in value and key.endswith("url") and key != "image_url":
                    return None  # A link is given untouched or not at all.
                value = value.replace(secret, "[withheld]")
        return value
