"""A merchant on loopback: a hotel with two sites and a clinic, over REST and MCP."""

from .server import FakeMerchant, Request

__all__ = ["FakeMerchant", "Request"]
