"""Merchants with an agentic commerce surface: UCP spoken, ACP and A2A profiles read.

Nothing here is public. `stayguard_app.booking` drives it, so that no call gets past the rules.
"""

__all__: list[str] = []
