"""Smoobu as a channel. See docs/channels.md."""

from ._channel import Smoobu

__all__ = ["Smoobu"]
