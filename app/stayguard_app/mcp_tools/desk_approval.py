"""`send_reply`: the one tool that reaches a guest, and the form in which the host approves."""

from collections.abc import Iterator, Sequence
from datetime import UTC
from typing import Annotated, Any, Final

from anyio.to_thread import run_sync
from attrs import Factory, define, evolve, frozen
from mcp.server.mcpserver import Context
from mcp.types import InputRequiredResult
from pydantic import Field

from stayguard import Finding, Message

from ..desk import Desk
from ..desk.views import DraftView, SendResult, ThreadView
from ..hosting.settings import zone_named
from .asking import Asking, Person, can_ask
from .desk_results import Sent
from .shared import as_tool_error, visible

_MOST_OPEN: Final = 100
_MOST_MESSAGES: Final = 20
_LONGEST_MESSAGE: Final = 4_000
_LONGEST_NAME: Final = 80
# Refusals that a fresh approval can lift.
_WANTS_APPROVAL: Final = frozenset({
    "not_approved", "approval_mismatch", "approval_spent", "approval_expired", "thread_changed",
    "price", "retry", "further_reply", "same_text", "other_code",
})  # fmt: skip
_ELSEWHERE: Final = (
    "The host cannot be asked here. They can approve and send the reply on the page of "
    "`stayguard serve`, or with `stayguard review`. A yes in this conversation does not count."
)
_DECLINED: Final = Finding("declined", None, None, "The host did not agree to every point.")
_WITHHELD: Final = Finding("withheld", None, None, "The draft holds a code that cannot be shown.")
_GONE: Final = Finding("superseded", None, None, "This draft was replaced or put aside.")
_NEXT_STEPS: Final = {
    "drafted": "Nothing was sent. Read the thread again, and mend what the refusals name.",
    "attempted": "The reply may be out. Do not send it again; call verify_sent.",
    "confirmed": "The reply is in the thread. Nothing more is needed.",
    "unconfirmed": "The guest may have the reply. Do not send it again, in any wording; call "
    "verify_sent and tell the host. Only they may decide on a retry.",
    "failed": "The channel refused the reply. Tell the host. Only they may decide on a retry.",
}


@frozen
class _Proposal:
    """What the host is shown. Their answer counts for this and nothing newer."""

    refused: SendResult
    view: ThreadView
    draft: DraftView
    seen: str
    host: Person = Factory(lambda: Person("host"))

    @property
    def prices(self) -> list[str]:
        text = self.draft.text
        return list(dict.fromkeys(text[each.start : each.end] for each in self.draft.prices))

    @property
    def boxes(self) -> dict[str, Any]:
        titles = {
            f"price_{number}": f"The price “{_one_line(price)}” is right"
            for number, price in enumerate(self.prices, 1)
        }
        titles |= {each.code: each.message for each in self.draft.needs}
        titles["send"] = "Send exactly this reply"
        return {
            key: {"type": "boolean", "title": title, "default": False}
            for key, title in titles.items()
        }


@define
class Sender:
    _desk: Desk
    # By draft, between a question and the call that brings its answer.
    _open: dict[str, _Proposal] = Factory(dict)

    async def send_reply(
        self,
        draft_id: Annotated[str, Field(description="The id of the thread's draft.")],
        context: Context[Any, Any],
    ) -> Sent | InputRequiredResult:
        """Send a draft once and verify it, if a person approves that exact text.

        Unless the host has approved it already, the server asks them through this client. You
        cannot approve, and their yes in the conversation does not count. Follow `next_step`.
        """
        with as_tool_error():
            found: SendResult | _Proposal
            if context.request_state and draft_id in self._open:
                found = self._open.pop(draft_id)
            else:
                found = await run_sync(self._send_or_propose, draft_id)
            if isinstance(found, SendResult):
                return _told(found, _ELSEWHERE if _WITHHELD in found.refusals else "")
            if not can_ask(context, "form"):
                return _told(found.refused, _ELSEWHERE)
            message, boxes = "\n".join(_lines(found)), found.boxes
            try:
                answers = await found.host.fill(context, message, boxes, list(boxes))
            except Asking as asking:
                self._open[draft_id] = found
                if len(self._open) > _MOST_OPEN:
                    del self._open[next(iter(self._open))]
                return asking.question
            if answers is None or any(answers.get(key) is not True for key in boxes):
                declined = evolve(found.refused, refusals=(_DECLINED,))
                return _told(declined, "This call sent nothing. Ask the host what they want.")
            return _told(await run_sync(self._approve_and_send, found))

    def _send_or_propose(self, draft_id: str) -> SendResult | _Proposal:
        result = self._desk.send_reply(draft_id)
        if result.state in {"attempted", "confirmed"}:
            return result
        if _WANTS_APPROVAL.isdisjoint(each.code for each in result.refusals):
            return result
        # The host's view holds closed codes, so nothing in it is shown. It is read first: if
        # the thread changes between the two reads, the approval is refused.
        whole = self._desk.review(result.thread_id, live=True)
        view = self._desk.read_thread(result.thread_id)
        # These reads may have found the earlier try in the thread.
        for send in (each for each in view.sends if each.draft_id == draft_id):
            news: dict[str, Any] = {"visible_at": send.visible_at, "detail": send.detail}
            result = evolve(result, state=send.state, needs_person=send.needs_person, **news)
        if view.draft is None or view.draft.id != draft_id:
            return evolve(result, refusals=(_GONE,)) if result.state == "drafted" else result
        if view.draft.blocks:
            return evolve(result, refusals=view.draft.blocks)
        # No one may approve a text that they are not shown.
        if whole.draft is None or whole.draft.text != view.draft.text:
            return evolve(result, refusals=(_WITHHELD,))
        return _Proposal(result, view, view.draft, whole.seen)

    def _approve_and_send(self, proposal: _Proposal) -> SendResult:
        decision = self._desk.approve(
            proposal.draft.id,
            seen=proposal.seen,
            confirmed_prices=proposal.prices,
            allow=[each.code for each in proposal.draft.needs],
            by="MCP client",
        )
        if not decision:
            return evolve(proposal.refused, refusals=decision.refusals)
        return self._desk.send_reply(proposal.draft.id)


def _told(result: SendResult, next_step: str = "") -> Sent:
    sent = Sent.model_validate(result)
    sent.next_step = next_step or _NEXT_STEPS[result.state]
    return sent


def _one_line(text: str) -> str:
    return " ".join(visible(text).split())


def _quoted(text: str) -> Iterator[str]:
    """Mark every line, so that no one's words can pass for ours."""
    return (f"| {line}" for line in visible(text).split("\n"))


def _last_exchange(messages: Sequence[Message]) -> Sequence[Message]:
    """The guest's last run of messages, and whatever the host's side wrote since."""
    start = max((at for at, each in enumerate(messages) if each.sender == "guest"), default=0)
    while start and messages[start - 1].sender == "guest":
        start -= 1
    return messages[start:]


def _lines(proposal: _Proposal) -> Iterator[str]:
    view, draft, booking = proposal.view, proposal.draft, proposal.view.reservation
    yield f"Send this reply? {_one_line(view.listing)}, {booking.check_in} to {booking.check_out}."
    yield from ("", "To:", f"| {_one_line(booking.guest)[:_LONGEST_NAME] or '(no name)'}")
    shown = (view.messages if draft.needs else _last_exchange(view.messages))[-_MOST_MESSAGES:]
    last_words = [each for each in view.messages if each.sender == "guest"][-1:]
    shown = [*(each for each in last_words if each not in shown), *shown]
    part = f"{len(shown)} of {len(view.messages)} messages"
    yield from ("", f"The live thread ({part}):")
    for message in shown:
        sent_at = message.sent_at.astimezone(zone_named(view.time_zone) or UTC)
        yield from ("", f"{message.sender.title()}, {sent_at:%a %d %b %H:%M}:")
        yield from _quoted(message.text[:_LONGEST_MESSAGE] or "(a photo or a file)")
        if len(message.text) > _LONGEST_MESSAGE:
            yield "(Cut short. `stayguard review` shows all of it.)"
    for note in dict.fromkeys(each.message for each in (*view.escalations, *draft.warnings)):
        yield from ("", f"Note: {note}")
    yield from ("", f"The reply, written by the {draft.author}:")
    yield from _quoted(draft.text)
