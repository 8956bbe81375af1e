"""The review page: the desk in a browser."""

from .server import serve

__all__ = ["serve"]
