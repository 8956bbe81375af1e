"""Sending a purchase: through the kernel's gate each time, and always under its one key."""

from collections.abc import Callable
from typing import NamedTuple

from attrs import define, field

import stayguard
from stayguard import Consent, Purchase
from stayguard.booking.retry import MAX_TRIES, MAX_WAIT_SECONDS
from stayguard_adapters.ucp.confidential import Card, payment_of
from stayguard_adapters.ucp.errors import Fault, Refused, Unsafe
from stayguard_adapters.ucp.session import Session

from .order import Order
from .places import zones_of
from .stopped import Stopped, impersonal, stop, stop_for


class _Try(NamedTuple):
    """`failure` says why this try did not book, if it is known."""

    answer: Session | None = None
    failure: Exception | None = None
    may_book: bool = False
    wait: int | None = None  # None: trying again will not help.


@define
class Completion:
    """`in_doubt` holds once a request may have reached the merchant without a plain answer."""

    order: Order
    consent: Consent
    card: Card | None
    link: str | None
    besides: frozenset[str] = field(repr=False)
    _send: Callable[[], Session] = field(repr=False)
    in_doubt: bool = field(default=False, init=False)

    def claim(self, session: Session, consent: Consent | None) -> None:
        """Make the key durable, or raise `Stopped`. Nothing is sent without this."""
        choice, now = self.order.choice, self.order.merchant.line.now()

        def check(purchases: list[Purchase]) -> None:
            verdict = stayguard.check_consent(
                choice,
                session.quote,
                consent,
                [each for each in purchases if each.key not in self.besides],
                now,
                payment=payment_of(self.card),
                zones=zones_of([choice.offering]),
            )
            if not verdict:
                first = {"already_booked", "outcome_unknown"}.intersection(verdict.reasons)
                reason = min(first) if first else verdict.reasons[0]
                text = impersonal(verdict.text, self.order.personal(session))
                raise Stopped(reason, text, "look_up" if first else "build_again", self.link)

        self.order.store.claim(self.order.record, check)

    def run(self) -> Session | None:
        """Send what was claimed. Give the last answer, or raise `Stopped` if nothing is booked."""
        for attempt in range(1, MAX_TRIES + 1):
            outcome = self._try(attempt)
            if outcome.answer and outcome.answer.quote.status == "completed":
                return self.order.noted(outcome.answer)
            self.in_doubt |= outcome.may_book
            wait = outcome.wait if (outcome.wait or 0) <= MAX_WAIT_SECONDS else None
            if wait:
                self.order.merchant.line.sleep(wait)
            session = self.order.look_up()
            status = session.quote.status if session else None
            if status in {"completed", "in_progress", "needs_buyer"}:
                return session
            if session is None and self.in_doubt:
                return None
            if session is None or wait is None or attempt == MAX_TRIES:
                break
            try:
                self.claim(session, self.consent)
            except Stopped:
                break
        return self.give_up(outcome.failure)

    def give_up(self, failure: Exception | None) -> Session | None:
        if self.in_doubt:
            session = self.order.abandon()
            if session is None or session.quote.status != "cancelled":
                return session
        self.order.settle("refused")
        stopped = stop_for(failure, self.link, self.order.personal(None)) if failure else None
        stopped = stopped or stop("expired", self.link)
        is_said = "nothing is booked" in stopped.text.partition("\n")[0]
        text = stopped.text if is_said else f"Nothing is booked. {stopped.text}"
        raise Stopped(stopped.reason, text, stopped.action, stopped.link)

    def _try(self, attempt: int) -> _Try:
        was_in_doubt, self.in_doubt = self.in_doubt, True  # In case we are interrupted.
        try:
            answer = self._send()
        except (Refused, Unsafe) as failure:
            outcome = _Try(failure=failure)
        except Fault as fault:
            outcome = self._after(fault, attempt)
        else:
            is_refused = answer.refusal and answer.quote.status in {"ready", "incomplete"}
            outcome = _Try(answer, answer.refusal, may_book=not is_refused)
        self.in_doubt = was_in_doubt
        return outcome

    def _after(self, fault: Fault, attempt: int) -> _Try:
        now = self.order.merchant.line.now()
        plan = stayguard.plan_retry(
            fault.status, attempt, completing=fault.left, retry_after=fault.retry_after, now=now
        )
        if plan.action in {"ask", "give_up"}:
            fault.advice = plan.text
        wait = plan.wait if plan.action in {"retry", "look_up"} else None
        return _Try(failure=fault, may_book=plan.action == "look_up", wait=wait)
