"""The host's desk: read, draft, approve, send once, verify. docs/hosting.md is the manual."""

from ._desk import Desk
from ._home import Home
from .views import (
    BookingSummary,
    Calendar,
    Decision,
    DraftView,
    Duplicate,
    Escalation,
    Flag,
    InboxRow,
    Intent,
    Lookup,
    Send,
    SendResult,
    Span,
    Status,
    SyncReport,
    ThreadView,
)

__all__ = [
    "BookingSummary",
    "Calendar",
    "Decision",
    "Desk",
    "DraftView",
    "Duplicate",
    "Escalation",
    "Flag",
    "Home",
    "InboxRow",
    "Intent",
    "Lookup",
    "Send",
    "SendResult",
    "Span",
    "Status",
    "SyncReport",
    "ThreadView",
]
