"""The first steps of a booking, in which nothing is bought: find, ask and choose."""

import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Final

import stayguard
from stayguard import Availability, Choice, Offering, Showing, StayguardError
from stayguard.booking.links import link_lines
from stayguard.booking.prose import block
from stayguard.booking.steps import Event, Step
from stayguard.booking.window import WindowLike
from stayguard_adapters.ucp.client import Merchant
from stayguard_adapters.ucp.errors import Refused

from .places import to_search, zones_of
from .stopped import FAILURES, Stopped, first_link, hand_over, stop, stop_for

MAX_QUANTITY: Final = 30
_LONGEST_QUERY: Final = 500


def _links_of(notice: stayguard.Disclosure) -> list[str]:
    return [*link_lines(notice.link, "More"), *link_lines(notice.image, "Image")]


class Browsing:
    """The half of `Booking` that needs no store."""

    def __init__(self, merchant: Merchant, link: str | None) -> None:
        self._merchant = merchant
        self._site_link = link
        self._lock = threading.RLock()
        self._step: Step = "start"
        self._offerings: dict[str, Offering] = {}
        self._availability: Availability | None = None
        self._windows: Sequence[WindowLike] = ()
        self._quantity = 1
        self._choice: Choice | None = None
        self._personal: list[str] = []

    @property
    def step(self) -> Step:
        """Where the booking stands, as `next_booking_step` names it."""
        return self._step

    @property
    def merchant(self) -> str:
        """The merchant's origin."""
        return self._merchant.line.surface.origin

    @property
    def link(self) -> str | None:
        """The merchant's page for the offering that was last asked about, or else its site."""
        own = self._availability.offering.link if self._availability else None
        return first_link(own, self._site_link)

    def offering(self, offering_id: str) -> Offering:
        if offering_id not in self._offerings:
            raise StayguardError("invalid_input", "no offering has that id; find it first")
        return self._offerings[offering_id]

    def find(self, query: str = "") -> Showing:
        """Search the merchant's catalog."""
        if not isinstance(query, str) or len(query) > _LONGEST_QUERY:
            raise StayguardError("invalid_input", "search by a text of 500 characters at most")
        with self._taking("find"):
            if not (goods := stayguard.screen_goods(query)):
                raise stop("prohibited", None, text=goods.text)
            if not self._merchant.has_catalog:
                text = "This merchant cannot be searched. Name a room by its ids, or use its site."
                raise hand_over("no_catalog", text, self._site_link)
            catalog = self._merchant.search(query)
            return self._found(catalog.offerings, partial=catalog.partial)

    def find_room(self, property_id: str, room_id: str, rate_plan_id: str | None = None) -> Showing:
        """Take a room by ids from elsewhere, at a lodging merchant that has no catalog."""
        with self._taking("find"):
            if not self._merchant.has_lodging:
                raise stop("not_bookable", self._site_link)
            return self._found([self._merchant.room(property_id, room_id, rate_plan_id)])

    def ask(
        self,
        offering_id: str,
        window: WindowLike,
        *,
        location_id: str | None = None,
        quantity: int = 1,
    ) -> Showing:
        """Ask what is free. For slots, a range of dates stands for those days at the location."""
        if type(quantity) is not int or not 0 < quantity <= MAX_QUANTITY:
            raise StayguardError("invalid_input", f"the quantity must be from 1 to {MAX_QUANTITY}")
        with self._taking("ask"):
            offering = self.offering(offering_id)
            try:
                answer = self._ask(offering, window, location_id, quantity)
            except Refused as refused:
                if refused.refusal != "wrong_shape":
                    raise
                answer = self._ask(self._reshape(offering), window, location_id, quantity)
            showing = self._show([answer])
            if not showing.messages:
                raise stop("prohibited", None)
            self._offerings[offering_id] = answer.offering
            self._availability, self._quantity = answer, quantity
            self._windows = showing.messages[0].windows
            if self._windows and offering_id in self._merchant.rooms:
                note = "The amounts are for one room and one adult. Your own price comes next."
            elif self._windows and quantity > 1:
                note = f"The amounts are for one of the {quantity} that you want."
            else:
                return showing
            return replace(showing, summary=f"{showing.summary}\n{note}")

    def choose(self, window: int | WindowLike) -> stayguard.CardVerdict:
        """Choose a published window, or its number in the last answer. Say if a card is needed."""
        with self._taking("choose"):
            assert self._availability
            if isinstance(window, int):
                if isinstance(window, bool) or not 0 < window <= len(self._windows):
                    raise stop("not_published", self.link)
                window = self._windows[window - 1]
            offering = self._availability.offering
            verdict = stayguard.check_choice(
                offering,
                window,
                location_id=self._availability.location_id,
                quantity=self._quantity,
                availability=self._availability,
            )
            if verdict.window is None:
                raise self._refused(verdict, offering)
            self._choice = Choice(
                self.merchant, offering, verdict.window, verdict.location_id, self._quantity
            )
            return stayguard.check_card(offering)

    def _ask(
        self, offering: Offering, window: WindowLike, location_id: str | None, quantity: int
    ) -> Availability:
        verdict = stayguard.check_choice(
            offering, to_search(window, offering, location_id), location_id=location_id
        )
        if verdict.window is None:
            raise self._refused(verdict, offering)
        try:
            return self._merchant.availability(
                offering, verdict.location_id, verdict.window, quantity
            )
        except Refused as refused:
            if refused.refusal != "unavailable":
                raise
            return Availability(offering, verdict.location_id, verdict.window)

    def _reshape(self, offering: Offering) -> Offering:
        """The merchant's refusal outranks its catalog."""
        other = replace(offering, shape="slot" if offering.shape == "dates" else "dates")
        self._offerings[offering.id] = other
        return other

    def _refused(self, verdict: stayguard.ChoiceVerdict, offering: Offering) -> Stopped:
        reason, link = verdict.reasons[0], first_link(offering.link, self._site_link)
        if reason in {"not_bookable", "sensitive_field", "prohibited"}:
            return stop(reason, link)
        if reason in {"not_published", "unavailable", "wrong_shape", "location_needed"}:
            return stop(reason, link, text=verdict.text)
        return Stopped(reason, verdict.text, "ask_buyer")

    def _found(self, offerings: Sequence[Offering], *, partial: bool = False) -> Showing:
        showing = self._show(offerings, partial=partial)
        self._offerings = {each.id: each for each in offerings}
        self._availability = None
        return showing

    def _show(self, what: Sequence[Offering | Availability], *, partial: bool = False) -> Showing:
        line = self._merchant.line
        zones = zones_of(each if isinstance(each, Offering) else each.offering for each in what)
        showing = stayguard.show_offerings(
            what, zones=zones, partial=partial, currency=line.currency
        )
        notices = [
            row
            for each in line.warnings
            if stayguard.screen_goods(each.text)
            for row in ("Notice from the merchant:", *block(each.text), *_links_of(each))
        ]
        return replace(showing, summary="\n".join([showing.summary, *notices]))

    @contextmanager
    def _taking(self, event: Event) -> Iterator[None]:
        """Take a step if it is in order and its work does not fail."""
        with self._lock:
            self._check(event)
            try:
                yield
            except FAILURES as failure:
                raise stop_for(failure, self.link, self._personal) from None
            self._move(event)

    def _check(self, event: Event) -> Step:
        move = stayguard.next_booking_step(self._step, event)
        if not move:
            allowed = ", ".join(move.allowed) or "nothing"
            text = f"It is not the time to {event}. What can be done now: {allowed}."
            if self._step in {"completing", "unknown"}:
                raise Stopped("out_of_order", "This may be booked. Look it up first.", "look_up")
            raise Stopped("out_of_order", text, "follow_order")
        return move.step

    def _move(self, event: Event) -> None:
        self._step = self._check(event)
