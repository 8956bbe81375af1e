"""The host's desk: read, draft, approve, send once, verify."""

from ._desk import Desk
from .home import Home

__all__ = ["Desk", "Home"]
