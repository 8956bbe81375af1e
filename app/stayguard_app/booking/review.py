"""Holding a new session against the buyer's choice, the card and earlier purchases."""

from dataclasses import replace
from datetime import datetime
from typing import NamedTuple

from attrs import field, frozen

import stayguard
from stayguard import CardVerdict, Choice, Confirmation
from stayguard.booking.prose import named
from stayguard_adapters.ucp.confidential import Card, payment_of
from stayguard_adapters.ucp.errors import Refused
from stayguard_adapters.ucp.session import Session

from .places import zones_of
from .stopped import Stopped, hand_over, impersonal, stop, stop_for
from .store import Record, Store


def warnings_in(confirmation: Confirmation) -> list[str]:
    """A merchant's words never start a line."""
    return [line for line in confirmation.text.split("\n") if line.startswith("Warning: ")]


class Built(NamedTuple):
    """`card` is None if the merchant needs none, even when the buyer offered one.

    `besides` are the keys of the equal bookings that the confirmation warns of.
    """

    session: Session
    confirmation: Confirmation
    card: Card | None
    handler_id: str | None
    besides: frozenset[str]


@frozen
class Review:
    choice: Choice
    card: Card | None
    now: datetime
    link: str | None
    personal: list[str] = field(repr=False)

    def check_card(self, session: Session | None) -> CardVerdict:
        verdict = stayguard.check_card(
            self.choice.offering,
            payment_of(self.card),
            quote=session.quote if session else None,
            now=self.now,
        )
        if not verdict:
            raise hand_over(verdict.reasons[0], verdict.text, self.link, "try_another_card")
        return verdict

    def accept(self, session: Session, store: Store) -> Built:
        zones = zones_of([self.choice.offering])
        shown = stayguard.show_quote(self.choice, session.quote, self.now, zones=zones)
        if not shown:
            raise self._why_not(session, shown)
        if session.refusal and session.refusal.refusal != "card_needed":
            raise stop_for(session.refusal, self.link, self.personal)
        booked = self._booked_before(session, shown.intent, store)
        use = self.check_card(session)
        card = self.card if use.charge or use.guarantee else None
        handler_id = self._handler(card, session) if card else None
        repeats = "".join(
            f"\nWarning: the same is already booked, as {each.booking}. This would be another."
            for each in booked
        )
        redacted = impersonal(shown.redacted, self.personal) + repeats
        shown = replace(shown, text=shown.text + repeats, redacted=redacted)
        besides = frozenset(each.purchase.key for each in booked)
        return Built(session, shown, card, handler_id, besides)

    def _why_not(self, session: Session, shown: Confirmation) -> Stopped:
        quote, refusal, reason = session.quote, session.refusal, shown.reasons[0]
        if session.buyer_fields and quote.status == "incomplete":
            needs = ", ".join(session.buyer_fields).replace("_", " ")
            return Stopped("buyer_needed", f"The merchant needs your {needs}.", "ask_buyer")
        # The session's own page would sell what the session holds, which may not be the choice.
        link = quote.link if reason in {"not_ready", "cannot_show"} else None
        if refusal and refusal.refusal == "card_needed" and self.card:
            refusal = Refused("needs_buyer", refusal.said)  # Another card would fare no better.
        if refusal and quote.status != "ready":
            return stop_for(Refused(refusal.refusal, refusal.said, link), self.link, self.personal)
        if (reason, quote.status) == ("not_ready", "needs_buyer"):
            return stop_for(Refused("needs_buyer", (), link), self.link, self.personal)
        if link:
            return stop_for(Refused(reason, (), link), self.link, self.personal)
        return stop(reason, self.link)

    def _booked_before(self, session: Session, intent: str, store: Store) -> list[Record]:
        """Stop at an unknown outcome. The gate would too, but only after the buyer is asked."""
        booked = []
        for record in store.with_intent(intent):
            rows = [record.purchase]
            verdict = stayguard.check_consent(self.choice, session.quote, None, rows, self.now)
            if "outcome_unknown" in verdict.reasons:
                text = f"An earlier try may have booked this. Look up {record.booking} first."
                raise Stopped("outcome_unknown", text, "look_up")
            if "already_booked" in verdict.reasons:
                booked.append(record)
        return booked

    def _handler(self, card: Card, session: Session) -> str:
        fitting = [each for each in session.handlers if card.handler_id in {None, each}]
        if len(fitting) != 1:
            listed = ", ".join(map(named, session.handlers[:10])) or "none"
            text = f"Name the payment handler that the token is from. The merchant lists {listed}."
            raise hand_over("handler_needed", text, self.link)
        return fitting[0]
