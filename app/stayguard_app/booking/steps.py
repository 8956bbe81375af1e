"""One booking, from the first search to the receipt. No step can be skipped."""

import secrets
import uuid
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Final

import stayguard
from stayguard import AttendeeField, Choice, Confirmation, Consent, Purchase, Receipt
from stayguard_adapters.ucp.client import Merchant
from stayguard_adapters.ucp.confidential import Card, payment_of
from stayguard_adapters.ucp.errors import Refused
from stayguard_adapters.ucp.lodging import Lodging, occupancy
from stayguard_adapters.ucp.session import Session

from .browsing import Browsing
from .completion import Completion
from .order import Order, details_of
from .review import Built, Review, warnings_in
from .stopped import FAILURES, Stopped, first_link, hand_over, stop, stop_for
from .store import Record, Store

_MAX_ATTENDEES: Final = 100


class Booking(Browsing):
    """Each method raises `Stopped` if its step cannot be taken. `id` names it in the store."""

    def __init__(self, merchant: Merchant, link: str | None, store: Store) -> None:
        super().__init__(merchant, link)
        self.id = f"bk_{secrets.token_hex(6)}"
        self._store = store
        self._buyer: Mapping[str, str] = {}
        self._buyer_fields: tuple[str, ...] = ()
        self._open: tuple[Choice, str] | None = None
        self._built: Built | None = None
        self._completion: Completion | None = None

    @property
    def attendee_fields(self) -> tuple[AttendeeField, ...]:
        """What to ask the buyer about each attendee of the chosen offering."""
        self._check("name")
        return self._chosen.offering.attendee_fields

    @property
    def attendee_count(self) -> int | None:
        """How many attendees must be named, or None if the buyer is to say."""
        if not self.attendee_fields:
            return 0
        is_stay = isinstance(self._merchant.dialect_of(self._chosen.offering), Lodging)
        return self._chosen.quantity if is_stay else None

    @property
    def buyer_fields(self) -> tuple[AttendeeField, ...]:
        """What the merchant has asked about the buyer, after `buyer_needed`."""
        return tuple(
            AttendeeField(name, name.replace("_", " ").capitalize()) for name in self._buyer_fields
        )

    @property
    def confirmation(self) -> Confirmation:
        """What the buyer is to confirm."""
        self._check("confirm")
        if self._built is None:
            raise Stopped("not_built", "Build the booking again first.", "build_again")
        return self._built.confirmation

    def name_attendees(self, attendees: Sequence[Mapping[str, str]]) -> None:
        """Give the buyer's own answers. This step is needed even when nothing is asked."""
        with self._taking("name"):
            people = self._checked(self.attendee_fields, attendees, self.attendee_count)
            if isinstance(self._merchant.dialect_of(self._chosen.offering), Lodging):
                for each in people:
                    occupancy(each)
            self._choice = replace(self._chosen, attendees=people)
            self._buyer_fields = ()

    def name_buyer(self, buyer: Mapping[str, str]) -> None:
        """Answer `buyer_fields`, and then build again."""
        with self._lock:
            self._check("build")
            (answers,) = self._checked(self.buyer_fields, [buyer], 1)
            self._buyer, self._buyer_fields = {**self._buyer, **answers}, ()
            self._move("name")

    def build(self, card: Card | None = None) -> Confirmation:
        """Have the merchant price the choice. The card stays here until `complete`."""
        with self._taking("build"):
            self._move("name")  # Whatever happens now, an earlier consent is void.
            self._release()
            now = self._merchant.line.now()
            review = Review(self._chosen, card, now, self.link, self._personal)
            review.check_card(None)
            try:
                session = self._merchant.create(self._chosen, self._buyer)
            except Refused as refused:
                if refused.refusal == "wrong_shape":
                    self._reshape(self._chosen.offering)
                if refused.refusal == "card_needed":
                    self._expect_guarantee()
                raise
            self._open = self._chosen, session.quote.id
            self._personal += session.personal
            self._buyer_fields = session.buyer_fields
            try:
                self._built = review.accept(session, self._store)
            except Stopped as stopped:
                if stopped.link and stopped.link == session.quote.link:
                    self._open = None  # The buyer goes on with it there.
                self._release()
                raise
            return self._built.confirmation

    def confirm(self, digest: str | None, *, despite_warnings: bool = False) -> Consent:
        """Record the buyer's yes. Call this only when the buyer has seen the text and said so.

        A text with a warning needs a person who has accepted it, and `despite_warnings`.
        """
        with self._taking("confirm"):
            shown, built = self.confirmation, self._built
            assert built and shown.digest
            if digest != shown.digest:
                text = "That is not the booking as it now stands. Show it again."
                raise Stopped("consent_void", text, "confirm_again")
            if (warnings := warnings_in(shown)) and despite_warnings is not True:
                reason = "already_booked" if built.besides else shown.flags[0]
                text = "\n".join([*warnings, "Only the buyer, in person, can accept this."])
                raise hand_over(reason, text, self.link, "ask_buyer")
            if self._completion is None:
                self._completion = self._prepare(built, Consent(shown.digest, str(uuid.uuid4())))
            return self._completion.consent

    def complete(self, consent: Consent) -> Receipt:
        """Buy. If the receipt's status is unknown, calling again looks up before it resends."""
        with self._lock:
            if self._step in {"completing", "unknown"}:
                return self._resume(consent)
            self._check("complete")
            completion = self._completion
            assert completion
            try:
                fresh = self._merchant.get(self._chosen, completion.order.session_id)
            except FAILURES as failure:
                raise stop_for(failure, self.link, self._personal) from None
            try:
                if fresh.refusal and fresh.refusal.refusal != "card_needed":
                    raise stop_for(fresh.refusal, self.link, self._personal)
                completion.claim(fresh, consent)
            except Stopped:
                self._built = self._completion = None
                self._move("build")
                raise
            self._open = None
            self._move("complete")
            return self._run(completion)

    def close(self) -> None:
        """Let the merchant release what it holds. A purchase that was sent is left alone."""
        with self._lock:
            if self._step in {"built", "confirmed"}:
                self._move("name")
            if self._open:
                self._release()

    @property
    def _chosen(self) -> Choice:
        assert self._choice
        return self._choice

    def _checked(
        self,
        fields: Sequence[AttendeeField],
        people: Sequence[Mapping[str, str]],
        count: int | None,
    ) -> tuple[Mapping[str, str], ...]:
        verdict = stayguard.check_attendees(fields, people, count=count)
        if not verdict:
            raise Stopped(verdict.reasons[0], verdict.text, "ask_buyer")
        if len(people) > _MAX_ATTENDEES:
            raise stop("out_of_reach", self.link)
        self._personal += [value for each in verdict.attendees for value in each.values()]
        return verdict.attendees

    def _prepare(self, built: Built, consent: Consent) -> Completion:
        merchant, choice = self._merchant, self._chosen
        quote, card = built.session.quote, built.card
        intent, payment = built.confirmation.intent, payment_of(card)
        payment_id = payment.id if payment else None
        purchase = Purchase(consent.key, intent, consent.digest, "stored", payment_id)
        record = Record(purchase, self.id, details_of(merchant, choice, quote))
        order = Order(merchant, self._store, record, choice, quote, list(self._personal))
        send = merchant.completion(choice, quote.id, consent.key, card, built.handler_id)
        return Completion(order, consent, card, self.link, built.besides, send)

    def _resume(self, consent: Consent) -> Receipt:
        completion = self._completion
        assert completion
        self._move("lost")
        session = completion.order.look_up()
        if session and session.quote.status == "ready":
            with suppress(Stopped):
                completion.claim(session, consent)
                self._move("retry")
        if self._step == "completing":
            return self._run(completion)
        return self._told(completion, session)

    def _run(self, completion: Completion) -> Receipt:
        try:
            session = completion.run()
        except Stopped as stopped:
            if stopped.reason == "card_needed":
                self._expect_guarantee()
            self._open = self._chosen, completion.order.session_id
            self._built = self._completion = None
            self._move("refused")
            raise
        return self._told(completion, session)

    def _told(self, completion: Completion, session: Session | None) -> Receipt:
        receipt = completion.order.receipt(session)
        if receipt:
            self._move("booked")
            self._move("tell")
            self._built = self._completion = None
        elif receipt.status == "not_booked":
            self._built = self._completion = None
            self._move("refused")
        else:
            self._move("lost")
        if session and session.quote.status == "needs_buyer":
            refusal = session.refusal or Refused("needs_buyer")
            link = first_link(session.quote.link, self.link)
            raise stop_for(Refused("needs_buyer", refusal.said), link, self._personal)
        return receipt

    def _expect_guarantee(self) -> None:
        """A card that is wanted though nothing is due will be held, and the buyer must be told."""
        offering = replace(self._chosen.offering, card="guarantee")
        self._choice = replace(self._chosen, offering=offering)

    def _release(self) -> None:
        held, self._open = self._open, None
        self._built = self._completion = None
        if held:
            with suppress(*FAILURES):
                self._merchant.cancel(*held)
