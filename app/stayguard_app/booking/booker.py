"""The way in: open a merchant, or ask after an earlier booking."""

import os
import re
import time
from collections.abc import Callable, Collection, Mapping
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, Final, Literal

import platformdirs
from attrs import Factory, evolve, field, frozen

import stayguard
from stayguard import ChangePlan, Receipt, StayguardError
from stayguard.booking.prose import named
from stayguard.booking.remedies import Wish
from stayguard_adapters.ucp.client import Merchant
from stayguard_adapters.ucp.discovery import Surface, discover
from stayguard_adapters.ucp.errors import Unsafe
from stayguard_adapters.ucp.extension import Extension
from stayguard_adapters.ucp.line import Line
from stayguard_adapters.ucp.web import Web, origin_of

from .order import Order
from .steps import Booking
from .stopped import FAILURES, first_link, hand_over, impersonal, stop_for
from .store import Store

_OUTCOMES: Final = {"booked": "booked", "refused": "not_booked"}
_HEADER: Final = re.compile("[A-Za-z0-9-]+:[!-~]([ -~]*[!-~])?")


def _default_store() -> Path:
    return platformdirs.user_data_path("stayguard", appauthor=False) / "bookings.sqlite3"


def _path(given: str | os.PathLike[str] | None) -> Path:
    return _default_store() if given is None else Path(given).expanduser()


def _origin(address: str) -> str:
    address = address.strip()
    try:
        return origin_of(address if "://" in address else f"https://{address}")
    except Unsafe:
        message = "give the merchant's address, such as https://inn.example"
        raise StayguardError("invalid_input", message) from None


def _origins(addresses: Collection[str]) -> frozenset[str]:
    if isinstance(addresses, str | bool):
        raise StayguardError("invalid_input", "allow_local is a list of merchants' addresses")
    return frozenset(map(_origin, addresses))


def _now() -> datetime:
    return datetime.now(UTC)


@frozen(kw_only=True)
class Booker:
    """Books for one buyer. docs/booking.md describes each setting."""

    profile: str | None = None
    store: Path = field(default=None, converter=_path)
    currency: str | None = None
    transport: Literal["rest", "mcp"] | None = None
    extension: Extension = Factory(Extension)
    allow_local: frozenset[str] = field(default=(), converter=_origins)
    headers: Mapping[str, Mapping[str, str]] = field(factory=dict, repr=False)
    timeout: float = 30
    sleep: Callable[[float], None] = field(default=time.sleep, repr=False)

    def __attrs_post_init__(self) -> None:
        headers = [f"{k}:{v}" for each in self.headers.values() for k, v in each.items()]
        faults = {
            "the profile must be the https address of your UCP profile": self.profile is not None
            and not (first_link(self.profile) and re.fullmatch(r"[!#-\[\]-~]+", self.profile)),
            "the currency must be an ISO 4217 code, such as EUR": self.currency is not None
            and not re.fullmatch("[A-Za-z]{3}", self.currency),
            "the transport must be rest or mcp": self.transport not in {None, "rest", "mcp"},
            "the timeout must be above 0 and at most 600 seconds": not 0 < self.timeout <= 600,
            "a header must be one line of ASCII": not all(map(_HEADER.fullmatch, headers)),
        }
        if message := next((words for words, is_found in faults.items() if is_found), None):
            raise StayguardError("invalid_input", message)

    def open(self, merchant: str) -> Booking:
        """Discover a merchant. Raise `Stopped` with its link if it cannot be booked from here."""
        client, link = self._connect(_origin(merchant))
        surface = client.line.surface
        if surface.is_closed:
            raise hand_over("closed", "The merchant does not take bookings from agents.", link)
        if not (client.has_catalog or client.has_lodging):
            reason = "merchant_failed" if surface.unread else "not_offered"
            raise hand_over(reason, _what_it_offers(surface), link)
        if self.profile is None:
            text = "The merchant needs the address of a UCP profile. Give one, or use its site."
            raise hand_over("profile_needed", text, link)
        return Booking(client, link, Store(self.store))

    def purchases(self) -> list[dict[str, Any]]:
        """List what was sent, as last known. No merchant is asked."""
        return [
            {
                "id": record.booking,
                "status": _OUTCOMES.get(record.purchase.state, "unknown"),
                "merchant": record.details["choice"]["merchant"],
                "offering": record.details["choice"]["offering"]["name"],
                "window": record.details["choice"]["window"],
            }
            for record in Store(self.store).all()
        ]

    def look_up(self, booking_id: str) -> Receipt:
        """Ask the merchant what became of a purchase. Nothing is bought."""
        order = self._order(booking_id)
        return order.receipt(order.look_up())

    def abandon(self, booking_id: str) -> Receipt:
        """Close the session of a purchase whose outcome is unknown. A booking stays booked."""
        order = self._order(booking_id)
        session = order.look_up()
        is_over = session and session.quote.status in {"completed", "cancelled"}
        return order.receipt(session if is_over else order.abandon())

    def plan_change(self, booking_id: str, wish: Wish) -> ChangePlan:
        """Say how to change or cancel a booking. No dialect lets us do it."""
        order = self._order(booking_id)
        session = order.look_up()
        if (quote := order.quote_of(session)) is None:
            link = first_link(order.choice.offering.link, order.choice.merchant)
            raise hand_over("merchant_failed", "The booking could not be read.", link)
        terms = quote.terms or order.choice.offering.terms
        plan = stayguard.plan_change(replace(quote, terms=terms), wish)
        return replace(plan, text=impersonal(plan.text, order.personal(session)))

    def forget(self, booking_id: str) -> None:
        """Drop the record, so that the same thing can be booked again. Nothing is cancelled."""
        store = Store(self.store)
        store.forget(store.latest(booking_id).booking)

    def _order(self, booking_id: str) -> Order:
        store = Store(self.store)
        record = store.latest(booking_id)
        details = record.details
        profile, extension = self.profile or details["profile"], Extension(**details["extension"])
        as_booked = evolve(self, profile=profile, extension=extension)
        client, _ = as_booked._connect(details["choice"]["merchant"], may_be_gone=True)
        return Order.restored(client, store, record)

    def _connect(self, origin: str, *, may_be_gone: bool = False) -> tuple[Merchant, str | None]:
        web = Web(local=origin if origin in self.allow_local else None, seconds=self.timeout)
        try:
            surface = discover(web, origin)
        except FAILURES as failure:
            if isinstance(failure, Unsafe) or not may_be_gone:
                raise stop_for(failure, first_link(origin)) from None
            surface = Surface(origin)
        line = Line(
            web=web,
            surface=surface,
            profile=self.profile or "",
            transport=self.transport,
            currency=self.currency and self.currency.upper(),
            headers={_origin(key): value for key, value in self.headers.items()}.get(origin, {}),
            sleep=self.sleep,
            now=_now,
        )
        return Merchant(line, self.extension), first_link(*surface.links, origin)


def _what_it_offers(surface: Surface) -> str:
    lines = [f"{named(surface.name) if surface.name else 'This merchant'} cannot be booked here."]
    for offer in surface.offers:
        version = f" {named(offer.version[:20])}" if offer.version else ""
        services = ", ".join(named(each[:100]) for each in offer.services) or "nothing that we use"
        lines.append(f"It speaks {offer.protocol.upper()}{version} and lists {services}.")
    if any(offer.protocol != "ucp" for offer in surface.offers):
        lines.append("ACP and A2A have no fields for dates or times.")
    if surface.unread:
        lines.append(f"Its {', '.join(surface.unread)} could not be read; try again later.")
    elif not surface.offers:
        lines.append("It offers no UCP, ACP or A2A profile.")
    return "\n".join([*lines, "Book on the merchant's site."])
