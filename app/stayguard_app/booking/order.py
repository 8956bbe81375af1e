"""A purchase that may have been sent: finding out what became of it."""

from contextlib import suppress
from dataclasses import replace
from typing import Any, Final, Self

from attrs import asdict, define, evolve, field

import stayguard
from stayguard import Choice, Quote, Receipt, StayguardError, Total
from stayguard.booking.prose import block
from stayguard.booking.purchase import PurchaseState
from stayguard_adapters.ucp.client import Merchant
from stayguard_adapters.ucp.session import Session
from stayguard_adapters.ucp.shapes import at

from ..rpc import to_json
from .places import zones_of
from .stopped import FAILURES, first_link, impersonal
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
_NOT_BOOKED: Final = "The merchant did not take this booking."
_REMEMBERED: Final = "This is what was recorded then. The merchant does not show it now."


def details_of(merchant: Merchant, choice: Choice, quote: Quote) -> dict[str, Any]:
    """What is stored before sending. Attendees are only counted."""
    return {
        "choice": to_json(replace(choice, attendees=({},) * len(choice.attendees))),
        "profile": merchant.line.profile,
        "extension": asdict(merchant.extension),
        "stay": merchant.stays.get(choice.offering.id),
        "session": quote.id,
        "currency": quote.currency,
        "totals": [each.amount for each in quote.totals if each.type == "total"],
        "due_now": quote.due_now,
        "due_later": quote.due_later,
    }


def _remembered(quote: Quote, personal: list[str]) -> Any:
    """What a buyer still needs of a booking once the merchant has dropped its session."""

    def clean(text: str | None) -> str | None:
        lines = impersonal("\n".join(block(text or "")), personal).split("\n")
        return "\n".join(line[2:] for line in lines) or None

    link = first_link(quote.link)
    kept = replace(
        quote,
        totals=tuple(replace(each, label=clean(each.label)) for each in quote.totals),
        attendees=None,
        schedule=(),
        disclosures=(),
        terms=clean(quote.terms),
        reference=clean(quote.reference),
        contact=clean(quote.contact),
        link=link if link and impersonal(link, personal) == link else None,
    )
    return to_json(kept)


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
        if session.quote.status == "completed":
            session = self._with_what_it_left_out(session)
            self.settle("booked", booked=_remembered(session.quote, self.personal(session)))
        elif state := _STATES.get(session.quote.status):
            self.settle(state)
        return session

    def quote_of(self, session: Session | None) -> Quote | None:
        """A session lasts for hours, and a booking for months."""
        booked = self.record.details.get("booked")
        return session.quote if session else Quote(**booked) if booked else None

    def settle(self, state: PurchaseState, **more: Any) -> None:
        # The buyer must hear the outcome even so, and a row left as sent blocks a second purchase.
        with suppress(StayguardError):
            self.store.settle(self.record.purchase.key, state, {**self.record.details, **more})

    def receipt(self, session: Session | None) -> Receipt:
        quote = self.quote_of(session)
        receipt = stayguard.show_receipt(
            self.choice,
            quote,
            zones=zones_of([self.choice.offering]),
            confirmed=self.agreed or (quote and self._with_stored_amounts(quote)),
        )
        if quote and not session:
            text = f"{receipt.redacted}\n{_REMEMBERED}"
            return replace(receipt, text=text, redacted=text)
        if not session and self.record.purchase.state == "refused":
            return Receipt("not_booked", (), _NOT_BOOKED, _NOT_BOOKED)
        is_open = quote and _STATES.get(quote.status) == "looked_up"
        if is_open and self.store.latest(self.record.booking).purchase.state != "refused":
            return Receipt("unknown", (), _OPEN, _OPEN)
        return replace(receipt, redacted=impersonal(receipt.redacted, self.personal(session)))

    def personal(self, session: Session | None) -> list[str]:
        return [*self._personal, *(session.personal if session else ())]

    def _with_what_it_left_out(self, session: Session) -> Session:
        """A completed session need not repeat its terms. Silence is no change."""
        quote = session.quote
        agreed = self.agreed or self._with_stored_amounts(quote)
        if not session.has_payment_terms and quote.due_now == agreed.due_now + agreed.due_later:
            quote = replace(
                quote, due_now=agreed.due_now, due_later=agreed.due_later, schedule=agreed.schedule
            )
        terms = quote.terms or agreed.terms or at(self.record.details, "booked", "terms")
        return evolve(session, quote=replace(quote, terms=terms))

    def _with_stored_amounts(self, quote: Quote) -> Quote:
        details = self.record.details
        totals = tuple(Total("total", amount) for amount in details["totals"])
        amounts = {key: details[key] for key in ("currency", "due_now", "due_later")}
        return replace(quote, totals=totals, **amounts)
