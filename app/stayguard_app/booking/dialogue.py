"""The guided booking: a person answers, one step at a time."""

import re
from collections.abc import Callable, Sequence
from datetime import date, timedelta
from typing import Final, Protocol

from attrs import define, frozen

from stayguard import (
    AttendeeField,
    Confirmation,
    Consent,
    Offering,
    Receipt,
    Showing,
    StayguardError,
)
from stayguard.booking.prose import named
from stayguard.booking.window import WindowLike
from stayguard_adapters.ucp.confidential import Card

from .review import warnings_in
from .steps import Booking
from .stopped import Stopped, hand_over

_MOST_ATTENDEES: Final = 100
_MINUTES: Final = re.compile("[Tt ]([0-9]{2}:[0-9]{2})(:[0-9]{2})?")
_OFFSET: Final = re.compile("(?:[Zz]|[+-][0-9]{2}:[0-9]{2})?$")
_DEPARTURE: Final = "Day of departure (YYYY-MM-DD):"
_BACK_TO_WINDOW: Final = {"ask_availability", "send_other_shape", "offer_other_window"}
_BUILD_AGAIN: Final = {"try_another_card", "build_again"}
_ASK_AGAIN: Final = {"buyer_needed", "too_many_guests"}


class Console(Protocol):
    """`ask` raises EOFError when the person has gone."""

    is_attended: bool

    def say(self, text: str) -> None: ...

    def ask(self, question: str, *, secret: bool = False) -> str: ...


@frozen(kw_only=True)
class Wishes:
    """What the person has said beforehand. The rest is asked."""

    query: str = ""
    room: tuple[str, ...] = ()
    start: str | None = None
    end: str | None = None
    location: str | None = None
    quantity: int = 1
    handler: str | None = None


def window_between(start: str, end: str | None) -> dict[str, str]:
    """With no end, take the rest of that day. Whatever is amiss is left for the kernel to name."""
    start = start.strip()
    if not end:
        try:
            end = (date.fromisoformat(start[:10]) + timedelta(days=1)).isoformat()
            end += f"T00:00{_OFFSET.findall(start)[0]}" if ":" in start else ""
        except (ValueError, OverflowError):
            end = start
    # People leave out the seconds.
    first, last = (
        _MINUTES.sub(lambda clock: f"T{clock[1]}{clock[2] or ':00'}", each)
        for each in (start, end.strip())
    )
    ends = {"starts": first, "ends": last}
    return {f"{name}_{'at' if ':' in value else 'on'}": value for name, value in ends.items()}


def _plain(amount: str) -> str:
    return re.sub(r"\s|,(?=[0-9]{3})", "", amount).upper()


def _declined() -> Stopped:
    return Stopped("declined", "Nothing is booked.", "none")


@define
class Dialogue:
    booking: Booking
    console: Console
    wishes: Wishes
    _card: Card | None = None

    def run(self) -> Receipt:
        try:
            return self._run()
        except EOFError:
            raise _declined() from None
        finally:
            self.booking.close()

    def _run(self) -> Receipt:
        wishes = self.wishes
        found = (
            self.booking.find_room(*wishes.room) if wishes.room else self.booking.find(wishes.query)
        )
        offering_id = self._pick_offering(found)
        location_id = self._pick_location(self.booking.offering(offering_id))
        window: WindowLike | None = None
        if wishes.start:
            is_stay = self.booking.offering(offering_id).shape == "dates"
            end = wishes.end or (self._needed(_DEPARTURE) if is_stay else None)
            window = window_between(wishes.start, end)
        while True:
            needs_card = self._pick_window(offering_id, location_id, window)
            self._until_valid(self._name_attendees)
            try:
                return self._buy(needs_card=needs_card and self._card is None)
            except Stopped as stopped:
                if stopped.action not in _BACK_TO_WINDOW and stopped.reason != "invalid":
                    raise
                self.console.say(stopped.text)
                if stopped.reason == "invalid":  # Any of the answers may be at fault.
                    self._card = None
                window = None

    def _pick_offering(self, found: Showing) -> str:
        for message in found.messages:
            self.console.say(f"{message.text}\n")
        self.console.say(found.summary)
        ids = [each.offering_id for each in found.messages if each.status != "not_bookable"]
        if not ids:
            text = "There is nothing to book here. Try other words, or the merchant's site."
            raise hand_over("nothing_found", text, self.booking.link)
        names = [self.booking.offering(each).name for each in ids]
        return ids[self._pick("Which offering?", names)]

    def _pick_location(self, offering: Offering) -> str | None:
        sites = offering.locations
        if wanted := (self.wishes.location or "").strip().casefold():
            named_so = [s for s in sites if wanted in (s.id.casefold(), s.name.casefold())]
            if len(named_so) == 1:
                return named_so[0].id
            self.console.say("This offering has no location of that name.")
        if not sites:
            return None
        return sites[self._pick("Which location?", [each.name for each in sites])].id

    def _pick_window(self, offering_id: str, site: str | None, window: WindowLike | None) -> bool:
        """Give whether a card is needed."""
        while True:
            window = window or self._ask_window(self.booking.offering(offering_id))
            try:
                quantity = self.wishes.quantity
                shown = self.booking.ask(offering_id, window, location_id=site, quantity=quantity)
                (message,) = shown.messages
                self.console.say(f"\n{message.text}\n{shown.summary}")
                if not message.windows:
                    is_wider = message.wider and self._agrees("Search that wider range?")
                    window = message.wider if is_wider else None
                    continue
                count = len(message.windows)
                number = self._number("Which window?", count) if count > 1 else 1
                return not self.booking.choose(number)
            except Stopped as stopped:
                if stopped.action not in {*_BACK_TO_WINDOW, "ask_buyer"}:
                    raise
                self.console.say(stopped.text)
                window = None

    def _ask_window(self, offering: Offering) -> WindowLike:
        if offering.shape == "dates":
            arrival = self._needed("Day of arrival (YYYY-MM-DD):")
            return window_between(arrival, self._needed(_DEPARTURE))
        start = self._needed("Which day (YYYY-MM-DD), or from which time (YYYY-MM-DD HH:MM)?")
        return window_between(start, None)

    def _name_attendees(self) -> None:
        count = self.booking.attendee_count
        if count is None:
            count = self._number("How many attendees?", _MOST_ATTENDEES)
        fields = self.booking.attendee_fields
        people = [self._answers(f"Attendee {number + 1}", fields) for number in range(count)]
        self.booking.name_attendees(people)

    def _name_buyer(self) -> None:
        self.booking.name_buyer(self._answers("You", self.booking.buyer_fields))

    def _ask_card(self) -> None:
        token = self.console.ask("Payment token (empty to book on the site):", secret=True)
        if not token.strip():
            raise hand_over("card_needed", "Book it on the merchant's site.", self.booking.link)
        self._card = Card(token.strip(), handler_id=self.wishes.handler)

    def _buy(self, *, needs_card: bool) -> Receipt:
        while True:
            if needs_card:
                self._until_valid(self._ask_card)
            try:
                shown = self.booking.build(self._card)
                self.console.say(f"\n{shown.text}")
                consent = self._consent(shown)
                self.console.say(f"Sending it as {self.booking.id}.")
                return self.booking.complete(consent)
            except Stopped as stopped:
                if stopped.action not in _BUILD_AGAIN and stopped.reason not in _ASK_AGAIN:
                    raise
                self.console.say(stopped.text)
                needs_card = stopped.action == "try_another_card"
                if stopped.reason == "buyer_needed":
                    self._until_valid(self._name_buyer)
                elif not needs_card and not self._agrees("Try again?"):
                    raise hand_over(stopped.reason, "Nothing is booked.", stopped.link) from None
                elif stopped.action == "ask_buyer":
                    self._until_valid(self._name_attendees)

    def _consent(self, shown: Confirmation) -> Consent:
        warnings = warnings_in(shown)
        if self.console.is_attended:
            if warnings:
                self.console.say("\n".join(["", *warnings]))
            if not self._agrees("Book this all the same?" if warnings else "Book this?"):
                raise _declined()
            return self.booking.confirm(shown.digest, despite_warnings=bool(warnings))
        # A yes that was written beforehand has not seen the price.
        total = re.findall("(?m)^Total: (.*)", shown.text)[0]
        question = f"Book this? The answers are not typed, so agree by giving the total, {total}:"
        if not warnings and _plain(self.console.ask(question)) != _plain(total):
            raise _declined()
        return self.booking.confirm(shown.digest)

    def _until_valid(self, step: Callable[[], None]) -> None:
        while True:
            try:
                return step()
            except Stopped as stopped:
                if stopped.action != "ask_buyer":
                    raise
                self.console.say(stopped.text)
            except StayguardError as error:
                self.console.say(f"{error.message[0].upper()}{error.message[1:]}.")

    def _answers(self, who: str, fields: Sequence[AttendeeField]) -> dict[str, str]:
        return {
            each.name: self.console.ask(
                f"{who}, {named(each.label or each.name)}{'' if each.required else ' (optional)'}:"
            ).strip()
            for each in fields
        }

    def _pick(self, question: str, names: Sequence[str]) -> int:
        if len(names) == 1:
            return 0
        self.console.say("\n".join(f"{at}. {named(name)}" for at, name in enumerate(names, 1)))
        return self._number(question, len(names)) - 1

    def _number(self, question: str, most: int) -> int:
        allowed = [str(number) for number in range(1, most + 1)]
        while (answer := self._needed(f"{question} (1-{most})").rstrip(".")) not in allowed:
            self.console.say(f"Give a number from 1 to {most}, or nothing to stop.")
        return int(answer)

    def _needed(self, question: str) -> str:
        if not (answer := self.console.ask(question).strip()):
            raise _declined()
        return answer

    def _agrees(self, question: str) -> bool:
        return self.console.ask(f"{question} (yes/no)").strip().lower() in {"yes", "y"}
