"""Fake servers on loopback, for demos and for tests."""
