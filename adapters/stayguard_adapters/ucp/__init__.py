"""Merchants with an agentic commerce surface: UCP spoken, ACP and A2A profiles read.

`stayguard_app.booking.Booker` drives this package.
"""

from .confidential import Card
from .extension import Extension
from .profile import client_profile

__all__ = ["Card", "Extension", "client_profile"]
