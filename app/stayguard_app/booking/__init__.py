"""Booking on a buyer's behalf. docs/booking.md is the manual."""

from stayguard_adapters.ucp.confidential import Card
from stayguard_adapters.ucp.extension import Extension
from stayguard_adapters.ucp.profile import client_profile

from .booker import Booker
from .steps import Booking
from .stopped import Stopped

__all__ = ["Booker", "Booking", "Card", "Extension", "Stopped", "client_profile"]
