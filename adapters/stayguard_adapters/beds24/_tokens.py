"""Beds24's tokens: getting, renewing and keeping them."""

import threading
from collections.abc import Callable
from datetime import datetime, timedelta
from typing import Any, Final, Protocol

from attrs import field, frozen

from stayguard import StayguardError

from .._channels.link import Link, checked_key
from .._channels.values import as_int, as_text
from ..ports import AdapterError

NEW_CODE: Final = "make a new invite code under Settings > Marketplace > API"
# A token must outlast a wait for credits, the send and its re-reads.
_MARGIN: Final = timedelta(minutes=10)


@frozen
class Tokens:
    refresh_token: str = field(repr=False)
    token: str | None = field(default=None, repr=False)
    expires_at: datetime | None = None


class TokenStore(Protocol):
    """Keeps one account's tokens between runs, where only their owner can read them."""

    def load(self) -> Tokens | None: ...

    def save(self, tokens: Tokens) -> None:
        """Return once they are safe from a crash: the old refresh token may be void by now."""


class Keeper:
    def __init__(
        self,
        link: Link,
        refresh_token: str | None,
        store: TokenStore | None,
        now: Callable[[], datetime],
    ) -> None:
        self._link, self._given, self._store, self._now = link, refresh_token, store, now
        self._lock = threading.Lock()
        self._tokens: Tokens | None = None
        self._usable_until: datetime | None = None
        self._is_saved = True
        self._refused: str | None = None

    def token(self) -> str:
        with self._lock:
            if not self._is_saved:
                self._save()
            if token := self._usable():
                return token
            # Another process may have renewed, and so voided our refresh token.
            known, stored = self._tokens, self._load()
            if stored and stored != known:
                self._hold(stored, _MARGIN)
                if token := self._usable():
                    return token
            return self._renew(stored, known)

    def forget(self, token: str) -> None:
        self._refused = token

    def redeem(self, invite_code: str) -> Tokens:
        headers = {"code": checked_key(invite_code, "invite code"), "deviceName": "stayguard"}
        with self._lock:
            # The code works once, so a second try could only hide why the first failed.
            body = self._ask("/authentication/setup", headers)
            if body is None:
                message = f"Beds24 refused the invite code, which works once, for a day; {NEW_CODE}"
                raise AdapterError("unauthorized", message)
            return self._take(body, "")

    def _usable(self) -> str | None:
        is_fresh = self._usable_until is not None and self._now() < self._usable_until
        token = self._tokens.token if self._tokens and is_fresh else None
        return None if token == self._refused else token

    def _hold(self, tokens: Tokens, margin: timedelta) -> None:
        self._tokens = tokens
        has_zone = tokens.expires_at and tokens.expires_at.tzinfo
        self._usable_until = tokens.expires_at - margin if tokens.expires_at and has_zone else None

    def _renew(self, *held: Tokens | None) -> str:
        untried = [each.refresh_token for each in held if each] + [self._given or ""]
        tried = {""}
        while untried:
            if (refresh_token := untried.pop(0)) in tried:
                continue
            tried.add(refresh_token)
            if body := self._refresh(refresh_token):
                return self._take(body, refresh_token).token or ""
            if stored := self._load():
                untried.append(stored.refresh_token)
        cause = (
            "Beds24 refused the refresh token, which dies after 30 days without use"
            if len(tried) > 1
            else "there is no Beds24 token yet"
        )
        raise AdapterError("unauthorized", f"{cause}; {NEW_CODE}")

    def _refresh(self, refresh_token: str) -> dict[str, Any] | None:
        headers = {"refreshToken": checked_key(refresh_token, "Beds24 refresh token")}
        return self._link.retrying(lambda: self._ask("/authentication/token", headers))

    def _ask(self, path: str, headers: dict[str, str]) -> dict[str, Any] | None:
        answer = self._link.get(path, lambda: headers)
        if answer.status in {400, 401, 403}:
            return None
        body = self._link.body(answer)
        if as_int(body.get("code")) in {400, 401, 403}:
            return None
        if not as_text(body.get("token")):
            raise self._link.unreadable()
        return body

    def _take(self, body: dict[str, Any], refresh_token: str) -> Tokens:
        life = timedelta(seconds=min(max(as_int(body.get("expiresIn")) or 3600, 1), 10**7))
        tokens = Tokens(
            checked_key(body.get("refreshToken") or refresh_token, "refresh token from Beds24"),
            checked_key(body["token"], "token from Beds24"),
            self._now() + life,
        )
        self._hold(tokens, min(_MARGIN, life / 2))
        self._refused, self._is_saved = None, False
        self._save()
        return tokens

    def _load(self) -> Tokens | None:
        try:
            return self._store.load() if self._store else None
        except Exception as error:
            raise _store_error("read", error) from error

    def _save(self) -> None:
        try:
            if self._store and self._tokens:
                self._store.save(self._tokens)
        except Exception as error:
            raise _store_error("saved", error) from error
        self._is_saved = True


def _store_error(verb: str, error: Exception) -> AdapterError:
    cause = error.message if isinstance(error, StayguardError) else type(error).__name__
    return AdapterError(
        "unavailable", f"Beds24's tokens cannot be {verb} ({cause}); check the disk or keyring"
    )
