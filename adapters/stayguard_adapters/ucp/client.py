"""One merchant, spoken to in the kernel's records."""

import itertools
import uuid
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any, Final

from attrs import Factory, define, field, frozen

from stayguard import Availability, Choice, DateRange, Location, Offering, Opening, Slot

from . import lodging
from .catalog import MAX_OFFERINGS, read_catalog, read_openings, stay_named, window_json
from .checkout import Checkout
from .confidential import Card
from .errors import Fault, Malformed, Refused
from .extension import Extension
from .line import Line
from .messages import prose
from .profile import CHECKOUT, LODGING, LODGING_BOOKING, SEARCH, SHOPPING
from .session import Dialect, Session, read_session
from .shapes import Json, objects, text
from .transport import Call, Operation

MAX_OPENINGS: Final = 200
_SEARCH: Final = Operation("POST", "/catalog/search", "search_catalog", "catalog")
_NOT_FREE: Final = {"unavailable", "not_published"}
_VERBS: Final = {
    "create": ("POST", ""),
    "get": ("GET", "/{id}"),
    "complete": ("POST", "/{id}/complete"),
    "cancel": ("POST", "/{id}/cancel"),
}


@frozen
class Catalog:
    offerings: tuple[Offering, ...]
    partial: bool


@define
class Merchant:
    """`stays` says how a lodging session names each offering that is booked in that dialect.

    `rooms` are those that were named by their ids, and are priced for one adult until built.
    """

    line: Line
    extension: Extension = Factory(Extension)
    stays: dict[str, Json] = field(factory=dict, init=False)
    rooms: set[str] = field(factory=set, init=False)

    @property
    def has_catalog(self) -> bool:
        return self.line.offers(SHOPPING, SEARCH)

    @property
    def has_lodging(self) -> bool:
        return self.line.offers(LODGING, LODGING_BOOKING)

    def search(self, query: str) -> Catalog:
        pages, partial = self.line.pages(_SEARCH, {"query": query} if query else {})
        extension = self.extension if self.line.offers(SHOPPING, self.extension.name) else None
        variants = itertools.chain.from_iterable(read_catalog(each, extension) for each in pages)
        read = list(itertools.islice(variants, MAX_OFFERINGS + 1))
        offerings = {}
        for listed in filter(None, read[:MAX_OFFERINGS]):
            offering = listed.offering
            if offering.id in offerings:
                continue
            is_stay = offering.bookable and offering.shape == "dates" and offering.locations
            if is_stay and self.has_lodging:
                self.stays[offering.id] = listed.stay
                offering = lodging.as_stay(offering)
            elif not self.line.offers(SHOPPING, CHECKOUT):
                offering = replace(offering, bookable=False)
            offerings[offering.id] = offering
        is_cut = None in read or len(read) > MAX_OFFERINGS
        return Catalog(tuple(offerings.values()), partial or is_cut)

    def room(self, property_id: str, room_id: str, rate_plan_id: str | None) -> Offering:
        """Name a room by ids from elsewhere: the lodging draft has no search."""
        name = f"{room_id}/{rate_plan_id}" if rate_plan_id else room_id
        self.stays[name] = stay_named(room_id, rate_plan_id)
        self.rooms.add(name)
        site = Location(property_id, property_id)
        return lodging.as_stay(Offering(name, name, "dates", locations=(site,)))

    def availability(
        self, offering: Offering, location_id: str | None, window: DateRange | Slot, quantity: int
    ) -> Availability:
        if offering.id in self.rooms:
            return self._price_room(Choice(self.line.surface.origin, offering, window, location_id))
        body: dict[str, Any] = {"item": {"id": offering.id}, "quantity": quantity}
        body["window"] = window_json(window)
        if location_id is not None:
            body["location_id"] = location_id
        path, tool = self.extension.availability_path, self.extension.availability_tool
        pages, partial = self.line.pages(Operation("POST", path, tool, "booking"), body)
        read = [each for page in pages for each in read_openings(page, offering.currency)]
        openings = tuple(dict.fromkeys(filter(None, read[:MAX_OPENINGS])))
        is_cut = None in read or len(read) > MAX_OPENINGS
        return Availability(offering, location_id, window, openings, partial or is_cut)

    def dialect_of(self, offering: Offering) -> Dialect:
        if offering.shape == "dates" and offering.id in self.stays:
            return lodging.Lodging(self.stays[offering.id])
        return Checkout(self.extension)

    def create(self, choice: Choice, buyer: Mapping[str, str]) -> Session:
        dialect = self.dialect_of(choice.offering)
        answer = self._create(dialect, choice, buyer)
        if isinstance(dialect, lodging.Lodging) and (asked := lodging.asked_of_lead(answer)):
            if session_id := text(answer, "id"):
                with suppress(Fault, Refused):
                    self.cancel(choice, session_id)
            answer = self._create(lodging.Lodging(dialect.stay, asked), choice, buyer)
        return read_session(answer, dialect, choice)

    def get(self, choice: Choice, session_id: str) -> Session:
        dialect = self.dialect_of(choice.offering)
        answer = self.line.patiently(dialect.service, Call(_operation(dialect, "get"), session_id))
        return _same_session(answer, dialect, choice, session_id)

    def cancel(self, choice: Choice, session_id: str) -> Session:
        """Give up a session. No dialect can cancel a booking that has been completed."""
        dialect = self.dialect_of(choice.offering)
        call = Call(_operation(dialect, "cancel"), session_id, key=str(uuid.uuid4()))
        return _same_session(self.line.once(dialect.service, call), dialect, choice, session_id)

    def completion(
        self, choice: Choice, session_id: str, key: str, card: Card | None, handler_id: str | None
    ) -> Callable[[], Session]:
        """Fix the request. Each call of the result sends it once, byte for byte the same."""
        dialect = self.dialect_of(choice.offering)
        payment = {}
        if card:
            self.line.secrets.add(card.token)
            instrument = {"id": "pi_1", "handler_id": handler_id, "type": "card", "selected": True}
            credential = {"type": card.credential_type, "token": card.token}
            payment["instruments"] = [{**instrument, "credential": credential}]
        body = self.line.secrets.sign({"payment": payment})
        call = Call(_operation(dialect, "complete"), session_id, body, key)
        return lambda: _same_session(
            self.line.once(dialect.service, call), dialect, choice, session_id
        )

    def _price_room(self, choice: Choice) -> Availability:
        """With no call for availability, a session that is priced for the dates publishes them."""
        offering, dialect = choice.offering, self.dialect_of(choice.offering)
        empty = Availability(offering, choice.location_id, choice.window)
        try:
            answer = self._create(dialect, choice, {})
        except Refused as refused:
            if refused.refusal in _NOT_FREE:
                return empty
            raise
        session = read_session(answer, dialect, choice)
        quote = session.quote
        with suppress(Fault, Refused):  # It holds no personal data, and expires by itself.
            self.cancel(choice, quote.id)
        is_refused = session.refusal and session.refusal.refusal in _NOT_FREE
        if is_refused or not quote.window or quote.offering_id != offering.id:
            return empty
        site, stay = offering.locations[0], objects(answer, "stays")[0]
        described = replace(
            offering,
            name=lodging.room_title(stay) or offering.name,
            description=prose(stay.get("rate_plan")) or "",
            currency=quote.currency,
            terms=quote.terms,
            locations=(replace(site, name=text(answer, "property", "name") or site.name),),
        )
        total = next(each.amount for each in quote.totals if each.type == "total")
        opening = Opening(quote.window, max(total, 0), quote.due_now, quote.due_later)
        return replace(empty, offering=described, openings=(opening,))

    def _create(self, dialect: Dialect, choice: Choice, buyer: Mapping[str, str]) -> Json:
        body = self.line.body(dialect.request(choice, buyer))
        call = Call(_operation(dialect, "create"), None, body, str(uuid.uuid4()))
        return self.line.patiently(dialect.service, call)


def _operation(dialect: Dialect, verb: str) -> Operation:
    method, suffix = _VERBS[verb]
    return Operation(method, dialect.path + suffix, f"{verb}_{dialect.tool}", dialect.member)


def _same_session(answer: Json, dialect: Dialect, choice: Choice, session_id: str) -> Session:
    if answer.get("id") != session_id:
        raise Malformed("session id")
    return read_session(answer, dialect, choice)
