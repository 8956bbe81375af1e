"""Beds24 as a channel. See docs/channels.md."""

from ._channel import Beds24
from ._tokens import Tokens, TokenStore

__all__ = ["Beds24", "TokenStore", "Tokens"]
