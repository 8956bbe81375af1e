"""Holding a new session against the buyer's choice, the card and earlier purchases."""

from dataclasses import replace
from datetime import datetime
from typing import Final, NamedTuple

from attrs import field, frozen

import stayguard
from stayguard import CardVerdict, Choice, Confirmation
from stayguard_adapters.ucp import Card
from stayguard_adapters.ucp.errors import Refused
from stayguard_adapters.ucp.session import Session

from .places import zones_of
from .stopped import Stopped, hand_over, impersonal, stop, stop_for
from .store import Store

_REPEATS: Final = {
    "already_booked": "This is already booked, as {}.",
    "outcome_unknown": "An earlier try may have booked this. Look up {} first.",
}


class Built(NamedTuple):
    """`card` is None if the merchant needs none, even when the buyer offered one."""

    session: Session
    confirmation: Confirmation
    card: Card | None
    handler_id: str | None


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
            self.card.payment() if self.card else None,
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
        self._refuse_repeat(session, shown.intent, store)
        use = self.check_card(session)
        card = self.card if use.charge or use.guarantee else None
        shown = replace(shown, redacted=impersonal(shown.redacted, self.personal))
        return Built(session, shown, card, self._handler(card, session) if card else None)

    def _why_not(self, session: Session, shown: Confirmation) -> Stopped:
        quote, refusal, reason = session.quote, session.refusal, shown.reasons[0]
        if session.buyer_fields and quote.status == "incomplete":
            needs = ", ".join(session.buyer_fields).replace("_", " ")
            return Stopped("buyer_needed", f"The merchant needs your {needs}.", "ask_buyer")
        # The session's own page would sell what the session holds, which may not be the choice.
        link = quote.link if reason in {"not_ready", "cannot_show"} else None
        if refusal and quote.status != "ready":
            return stop_for(Refused(refusal.refusal, refusal.said, link), self.link, self.personal)
        if (reason, quote.status) == ("not_ready", "needs_buyer"):
            return stop_for(Refused("needs_buyer", (), link), self.link, self.personal)
        if link:
            return stop_for(Refused(reason, (), link), self.link, self.personal)
        return stop(reason, self.link)

    def _refuse_repeat(self, session: Session, intent: str, store: Store) -> None:
        """The gate would refuse too, but only after the buyer has been asked."""
        for record in store.with_intent(intent):
            rows = [record.purchase]
            verdict = stayguard.check_consent(self.choice, session.quote, None, rows, self.now)
            for reason in verdict.reasons:
                if reason in _REPEATS:
                    raise Stopped(reason, _REPEATS[reason].format(record.booking), "look_up")

    def _handler(self, card: Card, session: Session) -> str:
        fitting = [each for each in session.handlers if card.handler_id in {None, each}]
        if len(fitting) != 1:
            text = "It is not clear which of the merchant's payment handlers the token is from."
            raise hand_over("handler_needed", text, self.link)
        return fitting[0]
