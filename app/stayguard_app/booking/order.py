"""A purchase that may have been sent: finding out what became of it."""

from contextlib import suppress
from dataclasses import replace
from typing import Any, Final, Self

from attrs import define, field

import stayguard
from stayguard import Choice, Quote, Receipt, StayguardError, Total
from stayguard.booking.purchase import PurchaseState
from stayguard_adapters.ucp.client import Merchant
from stayguard_adapters.ucp.session import Session

from ..rpc import to_json
from .places import zones_of
from .stopped import FAILURES, impersonal
from .store import Record, Store

# Seconds between looks at a completion that is in progress.
_POLLS: Final = (1, 2, 4, 8, 15)
_STATES: Final[dict[str, PurchaseState]] = {
    "completed": "booked",
    "cancelled": "refused",
    "ready": "looked_up",
    "incomplete": "looked_up",
    "needs_buyer": "looked_up",
}
_OPEN: Final = (
    "The merchant shows no booking yet, but its session is open and may still become one. "
    "Look it up again, or abandon it, before you book anew."
)


def details_of(merchant: Merchant, choice: Choice, quote: Quote) -> dict[str, Any]:
    """What is stored. Attendees are only counted, and no text of the session is kept."""
    return {
        "choice": to_json(replace(choice, attendees=({},) * len(choice.attendees))),
        "stay": merchant.stays.get(choice.offering.id),
        "session": quote.id,
        "currency": quote.currency,
        "totals": [each.amount for each in quote.totals if each.type == "total"],
        "due_now": quote.due_now,
        "due_later": quote.due_later,
    }


@define
class Order:
    """`agreed` is the quote that the buyer confirmed. A restart keeps only its amounts."""

    merchant: Merchant
    store: Store
    record: Record
    choice: Choice
    agreed: Quote | None = field(repr=False)
    _personal: list[str] = field(factory=list, repr=False)

    @classmethod
    def restored(cls, merchant: Merchant, store: Store, record: Record) -> Self:
        choice = Choice(**record.details["choice"])
        if stay := record.details["stay"]:
            merchant.stays[choice.offering.id] = stay
        return cls(merchant, store, record, choice, None)

    @property
    def session_id(self) -> str:
        return str(self.record.details["session"])

    def look_up(self) -> Session | None:
        """Give None if the merchant cannot be asked."""
        try:
            session = self.merchant.get(self.choice, self.session_id)
            for seconds in _POLLS:
                if session.quote.status != "in_progress":
                    break
                self.merchant.line.sleep(seconds)
                session = self.merchant.get(self.choice, self.session_id)
        except FAILURES:
            return None
        return self.noted(session)

    def abandon(self) -> Session | None:
        """Only a cancelled session is sure never to become a booking."""
        with suppress(*FAILURES):
            session = self.merchant.cancel(self.choice, self.session_id)
            if session.quote.status in {"cancelled", "completed"}:
                return self.noted(session)
        return self.look_up()

    def noted(self, session: Session) -> Session:
        if state := _STATES.get(session.quote.status):
            self.settle(state)
        return session

    def settle(self, state: PurchaseState) -> None:
        # The buyer must hear the outcome even so, and a row left as sent blocks a second purchase.
        with suppress(StayguardError):
            self.store.settle(self.record.purchase.key, state)

    def receipt(self, session: Session | None) -> Receipt:
        quote = session.quote if session else None
        receipt = stayguard.show_receipt(
            self.choice,
            quote,
            zones=zones_of([self.choice.offering]),
            confirmed=self.agreed or (quote and self._with_stored_amounts(quote)),
        )
        is_open = quote and _STATES.get(quote.status) == "looked_up"
        if is_open and self.store.latest(self.record.booking).purchase.state != "refused":
            return Receipt("unknown", (), _OPEN, _OPEN)
        return replace(receipt, redacted=impersonal(receipt.redacted, self.personal(session)))

    def personal(self, session: Session | None) -> list[str]:
        return [*self._personal, *(session.personal if session else ())]

    def _with_stored_amounts(self, quote: Quote) -> Quote:
        details = self.record.details
        totals = tuple(Total("total", amount) for amount in details["totals"])
        amounts = {key: details[key] for key in ("currency", "due_now", "due_later")}
        return replace(quote, totals=totals, **amounts)
