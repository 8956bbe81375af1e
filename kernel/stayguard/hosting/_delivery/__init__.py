"""Recognising a sent text in the copy that a channel shows."""
