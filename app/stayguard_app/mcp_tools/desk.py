"""The desk's verbs as tools. The SDK runs each plain function on a worker thread."""

from datetime import date
from typing import Annotated, Any, Final, TypeAlias

from attrs import evolve, frozen
from mcp.server import MCPServer
from pydantic import Field

from ..desk import Desk
from ..desk.views import ThreadView
from . import desk_results as results
from .desk_approval import Sender
from .shared import as_tool_error, hints, without_unseen

_MESSAGES: Final = 30
ThreadId: TypeAlias = Annotated[
    str, Field(min_length=1, description="As check_inbox or a reservation gives it.")
]
ListingId: TypeAlias = Annotated[str | None, Field(description="Only this listing.")]
Days: TypeAlias = Annotated[int, Field(ge=1, description="How many days to cover.")]


def _thread(view: ThreadView, last: int = _MESSAGES) -> results.Thread:
    thread = results.Thread.model_validate(evolve(view, messages=view.messages[-last:]))
    thread.earlier_messages = len(view.messages) - len(thread.messages)
    return thread


@frozen
class _Tools:
    desk: Desk

    def check_inbox(self, limit: Annotated[int, Field(ge=1)] = 30) -> results.Inbox:
        """List the guests' threads, most urgent first. Tell the host of an emergency at once."""
        with as_tool_error():
            rows = self.desk.check_inbox(limit=limit + 1)
        return results.Inbox.model_validate(
            {"threads": rows[:limit], "has_more": len(rows) > limit}
        )

    def read_thread(
        self,
        thread_id: ThreadId,
        last: Annotated[
            int, Field(ge=1, description="How many of the newest messages.")
        ] = _MESSAGES,
    ) -> results.Thread:
        """Read a live thread, with its stay, the guest's intent, and the draft with its checks."""
        with as_tool_error():
            return _thread(self.desk.read_thread(thread_id), last)

    def read_house(self, thread_id: ThreadId) -> results.House:
        """Give the facts for a reply: the house file and the stay, with no price or closed code."""
        with as_tool_error():
            return results.House(text=self.desk.read_house(thread_id))

    def lookup_reservation(
        self, query: Annotated[str, Field(description="An id, a booking code or a guest's name.")]
    ) -> results.Lookup:
        """Find a reservation. If several fit, ask the host which is meant."""
        with as_tool_error():
            found = self.desk.lookup_reservation(query)
        lookup = results.Lookup.model_validate(evolve(found, thread=None))
        lookup.thread = _thread(found.thread) if found.thread else None
        return lookup

    def booking_summary(self, days: Days = 30, listing_id: ListingId = None) -> results.Bookings:
        """List the host's current and coming stays by check-in."""
        with as_tool_error():
            summary = self.desk.booking_summary(days=days, listing_id=listing_id)
        return results.Bookings.model_validate(summary)

    def inspect_calendar(
        self,
        listing_id: ListingId = None,
        start: Annotated[date | None, Field(description="The first night. Else today.")] = None,
        days: Days = 60,
    ) -> results.Calendars:
        """Give each listing's nights, and flag double bookings, odd prices and short gaps."""
        with as_tool_error():
            calendars = self.desk.inspect_calendar(listing_id=listing_id, start=start, days=days)
        return results.Calendars.model_validate({"calendars": calendars})

    def verify_sent(self, thread_id: ThreadId) -> results.Sends:
        """Re-read a thread, and give the state of every send in it. It never sends again."""
        with as_tool_error():
            return results.Sends.model_validate({"sends": self.desk.verify_sent(thread_id)})

    def report_status(self) -> results.Status:
        """Say whether the channel works, and list everything that waits for a person."""
        with as_tool_error():
            return results.Status.model_validate(self.desk.report_status())

    def dedupe_check(self, thread_id: ThreadId, text: str) -> results.Duplicate:
        """Tell whether this text may already have gone to this thread."""
        with as_tool_error():
            return results.Duplicate.model_validate(self.desk.dedupe_check(thread_id, text))

    def draft_reply(
        self,
        thread_id: ThreadId,
        text: Annotated[str | None, Field(description="Your own reply, as plain text.")] = None,
        intent: Annotated[
            str | None, Field(description="In place of a text: what the model's draft should say.")
        ] = None,
    ) -> results.Thread:
        """Store a draft in place of a model's or an agent's earlier one. Nothing is sent.

        Without `text`, the host's own model writes it from the house file. Look at the draft's
        `blocks`: a price in it can never go out, nor can a door code while codes are closed.
        """
        text = text and without_unseen(text)
        with as_tool_error():
            return _thread(self.desk.draft_reply(thread_id, intent=intent, text=text))

    def sync(self) -> results.Synced:
        """Read new messages, notify the host, and have their model draft for waiting threads."""
        with as_tool_error():
            return results.Synced.model_validate(self.desk.sync())

    def check_operation(
        self, operation: Annotated[str, Field(description="Such as change_price or refund.")]
    ) -> results.Decision:
        """Pass on a request to change a price, availability, a listing or a booking, or to refund.

        Such a request is refused, written to the audit trail, and sent as a notification if the
        host has set one up. Tell the host too: they must do it in the channel's own app.
        """
        with as_tool_error():
            return results.Decision.model_validate(self.desk.check_operation(operation))


def register(server: MCPServer[Any], desk: Desk) -> None:
    tools = _Tools(desk)
    for tool in (
        *(tools.check_inbox, tools.read_thread, tools.lookup_reservation, tools.booking_summary),
        *(tools.read_house, tools.inspect_calendar, tools.verify_sent, tools.report_status),
    ):
        server.add_tool(tool, annotations=hints(reads=True))
    server.add_tool(tools.dedupe_check, annotations=hints(reads=True, reaches=False))
    # A new draft voids the earlier one, and with it any approval.
    server.add_tool(tools.draft_reply, annotations=hints(destroys=True))
    server.add_tool(tools.sync, annotations=hints())
    server.add_tool(tools.check_operation, annotations=hints())
    # A message cannot be taken back, and a second call may ask the host for a retry.
    server.add_tool(Sender(desk).send_reply, annotations=hints(destroys=True))
