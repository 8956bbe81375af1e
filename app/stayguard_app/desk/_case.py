"""One thread with all that bears on a reply to it, and the checks on its draft."""

import hashlib
import json
import re
from collections.abc import Iterator, Sequence
from datetime import date, timedelta
from functools import cached_property
from typing import Any, Final

from attrs import frozen

import stayguard
from stayguard import Draft, Finding, House, Message, ReplyVerdict, Stay, StayguardError
from stayguard_adapters.ledger import Approval, Claim, SavedDraft
from stayguard_adapters.ports import Thread

from ._advice import ADVICE, advice
from ._claims import as_rows, settle
from ._home import Home
from ._office import Office
from ._other_codes import OtherCodes, other_codes
from .views import DraftView

APPROVAL_LIFE: Final = timedelta(hours=12)
# What a draft answers when the guest has not written: the host may write first.
NO_MESSAGE: Final = ""
# `find_sent` looks at no more messages than this.
_SEARCHED_AT_ONCE: Final = 100
_OTHER_CODE: Final = "This is a door code of another flat or stay. Take it out."


def digest(*values: object) -> str:
    return hashlib.sha256(json.dumps(values, default=str).encode()).hexdigest()[:32]


def last_from_guest(thread: Thread) -> Message | None:
    from_guest = (each for each in reversed(thread.messages) if each.sender == "guest")
    return max(from_guest, key=lambda each: each.sent_at, default=None)


def guest_digest(thread: Thread) -> str:
    return digest([each.id for each in thread.messages if each.sender == "guest"])


def unsent_draft(office: Office, thread_id: str, claims: Sequence[Claim]) -> SavedDraft | None:
    """The newest draft, unless it has gone out or a person has put it aside."""
    draft = office.ledger.newest_draft(thread_id)
    if draft is None or office.ledger.mark(f"discarded {thread_id}") == draft.id:
        return None
    tries = [claim for claim in claims if claim.draft_id == draft.id]
    if any(claim.state == "confirmed" for claim in tries):
        return None
    return None if tries and (tries[-1].state == "attempted" or tries[-1].settled) else draft


@frozen
class Case:
    office: Office
    thread: Thread
    live: bool
    home: Home | None
    # None when the listing or its file is not known; `obstacles` then says so.
    house: House | None
    stay: Stay
    today: date
    held: bool
    claims: Sequence[Claim]
    obstacles: tuple[Finding, ...]

    @property
    def answers(self) -> str:
        message = last_from_guest(self.thread)
        return message.id if message else NO_MESSAGE

    @property
    def answers_digest(self) -> str:
        message = last_from_guest(self.thread)
        return digest(message.text if message else None)

    @property
    def thread_digest(self) -> str:
        messages = [(each.id, each.sender, each.text) for each in self.thread.messages]
        booking = self.thread.reservation
        stay = (booking.listing_id, booking.check_in, booking.check_out, booking.status)
        return digest(self.thread.id, messages, stay)

    @property
    def confirmed(self) -> int:
        return sum(claim.state == "confirmed" for claim in self.claims)

    @property
    def seen(self) -> str:
        sends = f"{len(self.claims)}-{self.confirmed}"
        return f"{self.thread_digest}.{sends}.{'live' if self.live else 'stored'}"

    @property
    def codes(self) -> str:
        state = stayguard.codes_state(self.stay, self.today)
        return "held" if self.held and state == "open" else state

    @property
    def is_over(self) -> bool:
        """Whether the stay would make any draft stale."""
        verdict = stayguard.check_freshness(
            Draft("", "", ""), "", (), self.stay, self.today, grace_days=self.office.grace_days
        )
        return not {"cancelled", "stay_ended"}.isdisjoint(verdict.reasons)

    @property
    def draft(self) -> SavedDraft | None:
        return unsent_draft(self.office, self.thread.id, self.claims)

    @property
    def options(self) -> dict[str, Any]:
        """The options that the prompt and the reply check share."""
        times = ("check_in_time", "check_out_time")
        return {"hold_codes": self.held, **{key: getattr(self.home, key, None) for key in times}}

    @cached_property
    def other_codes(self) -> OtherCodes:
        if self.home is None or self.house is None:
            return OtherCodes((), ())
        return other_codes(self.office, self.home, self.stay.codes)

    def holds_closed_code(self, text: str) -> bool:
        is_own = any(each.code == "access_code" for each in self.check(text).blocks)
        return is_own or bool(self.other_codes.spans(text))

    def is_as(self, seen: str) -> bool:
        """Whether the thread and its sends are still as in that view."""
        return seen.rpartition(".")[0] == self.seen.rpartition(".")[0]

    def check(self, text: str, confirmed_prices: Sequence[str] = ()) -> ReplyVerdict:
        return stayguard.check_reply(
            text,
            self.house or "",
            self.stay,
            self.today,
            confirmed_prices=confirmed_prices,
            messages=self.thread.messages,
            **self.options,
        )

    def prices_in(self, text: str) -> tuple[str, ...]:
        blocks = self.check(text).blocks
        return tuple(text[each.start : each.end] for each in blocks if each.code == "price")

    def staleness(self, draft: SavedDraft) -> tuple[list[str], Sequence[str]]:
        """Give the reasons against the draft, and the warnings."""
        newest = self.office.ledger.newest_draft(self.thread.id)
        verdict = stayguard.check_freshness(
            Draft(draft.id, draft.answers, draft.text, draft.stay),
            newest.id if newest else None,
            self.thread.messages,
            self.stay,
            self.today,
            grace_days=self.office.grace_days,
        )
        reasons: list[str] = list(verdict.reasons)
        if draft.answers == self.answers == NO_MESSAGE:
            reasons.remove("new_guest_message")
        if draft.answers_digest != self.answers_digest and "new_guest_message" not in reasons:
            reasons.append("new_guest_message")
        has_moved = draft.listing_id not in {None, self.thread.reservation.listing_id}
        if has_moved and "stay_changed" not in reasons:
            reasons.append("stay_changed")
        return reasons, verdict.warnings

    def judge(self, draft: SavedDraft, confirmed_prices: Sequence[str] = ()) -> DraftView:
        stale, warnings = self.staleness(draft)
        verdict = self.check(draft.text)
        from_model = [each for each in verdict.blocks if _is_models_price(draft, each)]
        unconfirmed = self.check(draft.text, confirmed_prices) if confirmed_prices else verdict
        gate = stayguard.check_send(
            self.thread.id, draft.answers, draft.text, as_rows(self.claims), None
        )
        # As with a price, only the host's own can be confirmed: a number may be a code by chance.
        foreign = [
            Finding("access_code", start, end, _OTHER_CODE)
            for start, end in self.other_codes.spans(draft.text)
        ]
        typed = [_reworded(each, "other_code") for each in foreign if draft.author == "host"]
        blocks = (
            *self.obstacles,
            *advice(stale),
            *(_reworded(each, "model_price") for each in from_model),
            *(each for each in verdict.blocks if each.code != "price"),
            *(() if typed else foreign),
            *self._channel_refusal(draft.text),
            *advice(each for each in gate.reasons if each == "send_in_flight"),
        )
        prices = (each for each in unconfirmed.blocks if each.code == "price")
        return DraftView(
            draft.id,
            draft.text,
            draft.author,
            blocks,
            tuple(_reworded(each, "price") for each in prices if each not in from_model),
            (*advice([*gate.needs, *["same_text"] * self.shows(draft.text)]), *typed),
            (*advice(warnings), *verdict.warnings),
            approved=not blocks and self._is_good(self.office.ledger.approval(draft.id)),
        )

    def shows(self, text: str) -> bool:
        """Find the text in the thread itself, which outlasts a lost ledger."""
        from_host = [each for each in self.thread.messages if each.sender == "host"]
        return any(
            stayguard.find_sent(text, from_host[at : at + _SEARCHED_AT_ONCE], ())
            for at in range(0, len(from_host), _SEARCHED_AT_ONCE)
        )

    def against(self, approval: Approval) -> Iterator[str]:
        if (approval.claims_seen, approval.confirmed_seen) != (len(self.claims), self.confirmed):
            yield "approval_spent"
        if approval.thread_digest != self.thread_digest:
            yield "thread_changed"
        if abs(self.office.now() - approval.approved_at) > APPROVAL_LIFE:
            yield "approval_expired"

    def _is_good(self, approval: Approval | None) -> bool:
        return approval is not None and not any(self.against(approval))

    def _channel_refusal(self, text: str) -> Iterator[Finding]:
        cause = self.office.channel.refusal(self.thread.reservation, text)
        if cause and all(cause != each.message for each in self.obstacles):
            yield Finding("channel_refuses", None, None, cause)


def holds_price(text: str, price: str) -> bool:
    """Whether `price` stands in `text` as itself, and not as a part of a longer number."""
    before = "(?<![0-9])(?<![0-9][.,])" if price[0].isdigit() else ""
    after = "(?![.,]?[0-9])" if price[-1].isdigit() else ""
    return re.search(before + re.escape(price) + after, text) is not None


def _is_models_price(draft: SavedDraft, finding: Finding) -> bool:
    found = draft.text[finding.start : finding.end]
    return finding.code == "price" and (
        draft.author != "host"
        or any(holds_price(found, each) or holds_price(each, found) for each in draft.model_prices)
    )


def _reworded(finding: Finding, code: str) -> Finding:
    return Finding(code, finding.start, finding.end, ADVICE[code])


def open_case(office: Office, thread_id: str, *, live: bool) -> Case:
    """Without `live`, the thread is as last read, if it ever was."""
    known = None if live else office.ledger.thread(thread_id)
    if known and known.thread:
        return case_of(office, known.thread, office.ledger.claims(thread_id), live=False)
    thread = office.read(thread_id)
    return case_of(office, thread, settle(office, thread), live=True)


def case_of(office: Office, thread: Thread, claims: Sequence[Claim], *, live: bool) -> Case:
    booking = thread.reservation
    home, stay = office.homes.get(booking.listing_id), office.stay(booking)
    house = None
    obstacles: list[Finding] = []
    if home is None:
        obstacles += advice(["listing_unknown"])
    else:
        try:
            house = office.house(home)
        except StayguardError as error:  # Without the file, no door code could be recognised.
            obstacles.append(Finding("house_unreadable", None, None, error.message))
    if cause := office.channel.refusal(booking, "Hello"):
        obstacles.append(Finding("channel_refuses", None, None, cause))
    held = home is not None and office.holds_codes(home, booking, stay, live=live)
    today = office.today(booking.listing_id)
    return Case(office, thread, live, home, house, stay, today, held, claims, tuple(obstacles))
