"""Keys, from the environment or the system keyring, and the tokens that Beds24 hands out."""

import hashlib
import json
import os
from datetime import datetime
from pathlib import Path
from typing import Final

from stayguard import StayguardError
from stayguard_adapters.beds24 import Tokens

from ..private_files import replace_file

_SERVICE: Final = "stayguard"
_TOKENS_VERSION: Final = 1


def find_key(name: str) -> str | None:
    if value := os.environ.get(name, "").strip():
        return value
    import keyring  # It is slow to load, and asks the desktop for its store.

    try:
        return keyring.get_password(_SERVICE, name) or None
    except Exception:  # noqa: BLE001 - Each backend fails in its own way, most of all headless.
        return None


def need_key(name: str) -> str:
    if (value := find_key(name)) is None:
        raise StayguardError(
            "missing_key", f"{name} is not set; export it, or store it: stayguard key {name}"
        )
    return value


def store_key(name: str, value: str) -> None:
    """An empty value removes the key."""
    import keyring

    try:
        if value:
            keyring.set_password(_SERVICE, name, value)
        elif keyring.get_password(_SERVICE, name) is not None:
            keyring.delete_password(_SERVICE, name)
    except Exception:  # noqa: BLE001
        raise StayguardError(
            "no_keyring", f"no system keyring can be used; set the variable {name} instead"
        ) from None


class TokenFile:
    """Beds24 may replace its token on any call, also where no keyring is open, as under cron.

    What grew from one `seed`, the token that the host gave, is not used with another.
    """

    def __init__(self, path: Path, seed: str | None) -> None:
        self._path = path
        self._seed = hashlib.sha256(seed.encode(errors="replace")).hexdigest() if seed else None

    def load(self) -> Tokens | None:
        try:
            saved = json.loads(self._path.read_bytes())
            if saved["version"] != _TOKENS_VERSION:
                raise StayguardError("unsupported_version", "a newer stayguard wrote them")
            expires = saved["expires_at"] and datetime.fromisoformat(saved["expires_at"])
            tokens = Tokens(saved["refresh_token"], saved["token"], expires)
            return tokens if self._seed in {None, saved["seed"]} else None
        except FileNotFoundError:
            return None
        except StayguardError:
            raise
        except (OSError, ValueError, KeyError, TypeError):
            raise StayguardError("storage", f"{self._path} cannot be read; delete it") from None

    def save(self, tokens: Tokens) -> None:
        saved = {
            "version": _TOKENS_VERSION,
            "seed": self._seed or self._saved_seed(),
            "refresh_token": tokens.refresh_token,
            "token": tokens.token,
            "expires_at": tokens.expires_at and tokens.expires_at.isoformat(),
        }
        replace_file(self._path, json.dumps(saved).encode())

    def _saved_seed(self) -> object:
        try:
            return json.loads(self._path.read_bytes())["seed"]
        except (OSError, ValueError, KeyError, TypeError):
            return None
