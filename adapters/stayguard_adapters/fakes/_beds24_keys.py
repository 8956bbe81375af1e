"""The invite codes and tokens of a fake Beds24 account."""

import secrets
from collections.abc import Collection
from datetime import datetime, timedelta
from typing import Any, Final

from .account import Account

SCOPES: Final = (
    "read:bookings",
    "read:bookings-personal",
    "write:bookings-personal",
    "read:properties",
    "read:inventory",
)


class Keys:
    def __init__(self, account: Account, scopes: Collection[str], rotates: bool) -> None:
        self.scopes = list(scopes)
        self.rotates = rotates
        self.lifetime = 86400
        self.invite_code, self.refresh_token, self.long_life_token = (
            secrets.token_urlsafe() for _ in range(3)
        )
        self._now = account.now
        self._invite_ends = self._now() + timedelta(hours=24)
        self._refresh_ends = self._now() + timedelta(days=30)
        self._tokens: dict[str, datetime] = {}

    def void_tokens(self) -> None:
        self._tokens.clear()

    def redeem(self, code: str) -> dict[str, Any] | None:
        if code != self.invite_code or self._now() >= self._invite_ends:
            return None
        self._invite_ends = self._now()
        self.refresh_token = secrets.token_urlsafe()
        return self._issue() | {"refreshToken": self.refresh_token}

    def renew(self, refresh_token: str) -> dict[str, Any] | None:
        if refresh_token != self.refresh_token or self._now() >= self._refresh_ends:
            return None
        if not self.rotates:
            return self._issue()
        self.refresh_token = secrets.token_urlsafe()
        return self._issue() | {"refreshToken": self.refresh_token}

    def scopes_of(self, token: str) -> list[str] | None:
        if token == self.long_life_token:
            return sorted({"read:" + each.partition(":")[2] for each in self.scopes})
        return self.scopes if token in self._tokens and self._now() < self._tokens[token] else None

    def allows(self, token: str, verb: str, *areas: str) -> bool:
        scopes = self.scopes_of(token) or []
        return all(f"{verb}:{area}" in scopes or f"all:{area}" in scopes for area in areas)

    def _issue(self) -> dict[str, Any]:
        token = secrets.token_urlsafe()
        self._tokens[token] = self._now() + timedelta(seconds=self.lifetime)
        self._refresh_ends = self._now() + timedelta(days=30)
        return {"token": token, "expiresIn": self.lifetime}
