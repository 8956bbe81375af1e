"""What a checkout and a lodging session have in common: status, money, terms and disclosures."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import Final, NamedTuple, Protocol

from attrs import field, frozen

from stayguard import Choice, DateRange, Disclosure, Quote, Slot, StayguardError, Total
from stayguard.booking.purchase import QuoteStatus

from .errors import Malformed, Refused
from .messages import errors_of, is_about_cancelling, prose, refusal_of, terms_of, warnings_of
from .shapes import Json, all_objects, at, needed_integer, needed_text, objects, text

_STATUSES: Final[Mapping[str, QuoteStatus]] = {
    "incomplete": "incomplete",
    "requires_escalation": "needs_buyer",
    "ready_for_complete": "ready",
    "complete_in_progress": "in_progress",
    "completed": "completed",
    "canceled": "cancelled",
}
_BUYER_FIELDS: Final = ("first_name", "last_name", "email", "phone_number")


class Echo(NamedTuple):
    """What the merchant says that the session is for."""

    offering_id: str
    window: DateRange | Slot | None
    location_id: str | None
    quantity: int
    attendees: tuple[Mapping[str, str], ...] | None
    people: tuple[object, ...]
    guarantee: bool = False
    notes: tuple[str, ...] = ()


class Dialect(Protocol):
    """`buyer` and `receipt` name the members that hold the buyer and the confirmation."""

    service: str
    path: str
    tool: str
    member: str
    buyer: str
    receipt: str

    def request(self, choice: Choice, buyer: Mapping[str, str]) -> Json: ...

    def echo(self, answer: Json, choice: Choice) -> Echo: ...


@frozen
class Session:
    """`buyer_fields` are what the merchant asks about the buyer before it can go on.

    `personal` is all that the answer says about people, so that it can be kept from others.
    """

    quote: Quote = field(repr=False)
    handlers: tuple[str, ...]
    refusal: Refused | None
    buyer_fields: tuple[str, ...]
    personal: tuple[str, ...] = field(repr=False)
    has_payment_terms: bool


def read_session(answer: Json, dialect: Dialect, choice: Choice) -> Session:
    errors = errors_of(answer)
    try:
        echo = dialect.echo(answer, choice)
        quote = _quote(answer, echo, answer.get(dialect.receipt), choice)
    except StayguardError:
        raise Malformed("amount, currency or time") from None
    listed = at(answer, "ucp", "payment_handlers")
    handlers = [
        text(handler, "id")
        for name in (listed if isinstance(listed, dict) else ())
        for handler in objects(listed, name)
    ]
    people = [each for each in echo.people if isinstance(each, dict)]
    paths = {text(each, "path") for each in errors}
    return Session(
        quote,
        tuple(filter(None, handlers)),
        refusal_of(errors, text(answer, "continue_url")) if errors else None,
        tuple(name for name in _BUYER_FIELDS if f"$.{dialect.buyer}.{name}" in paths),
        tuple(word for each in people for key in each if key != "id" and (word := text(each, key))),
        bool(_schedules(answer)),
    )


def _quote(answer: Json, echo: Echo, receipt: object, choice: Choice) -> Quote:
    status = _STATUSES.get(needed_text(answer, "status"))
    if status is None:
        raise Malformed("status")
    if status == "ready" and answer.get("actions"):
        status = "needs_buyer"  # Such as 3-D Secure, which needs the merchant's page.
    totals = tuple(
        Total(needed_text(each, "type"), needed_integer(each, "amount"), text(each, "display_text"))
        for each in all_objects(answer, "totals")
    )
    whole = [each.amount for each in totals if each.type == "total"]
    if not whole:
        raise Malformed("total")
    schedules = _schedules(answer)
    parts = [(text(each, "type"), needed_integer(each, "amount")) for each in schedules]
    parts = parts or [("immediate", whole[0])]
    policies, links = all_objects(answer, "policies"), all_objects(answer, "links")
    contacts = (text(each, "url") for each in links if text(each, "type") == "contact")
    is_completed = status == "completed"
    return Quote(
        id=needed_text(answer, "id"),
        status=status,
        offering_id=echo.offering_id,
        currency=needed_text(answer, "currency"),
        totals=totals,
        due_now=sum(amount for kind, amount in parts if kind == "immediate"),
        due_later=sum(amount for kind, amount in parts if kind != "immediate"),
        window=echo.window,
        location_id=echo.location_id,
        quantity=echo.quantity,
        attendees=echo.attendees,
        schedule=tuple(filter(None, map(prose, schedules))),
        guarantee=echo.guarantee
        or choice.offering.card in {"guarantee", "both"}
        or any(kind == "guarantee" for kind, _ in parts),
        terms=terms_of(policies),
        disclosures=(*map(Disclosure, echo.notes), *warnings_of(answer), *_legal(policies, links)),
        link=text(receipt, "permalink_url") if is_completed else text(answer, "continue_url"),
        expires_at=_instant(text(answer, "expires_at")),
        reference=text(receipt, "label") or needed_text(receipt, "id") if is_completed else None,
        contact=next(contacts, None),
    )


def _schedules(answer: Json) -> list[Json]:
    terms = all_objects(answer, "payment", "terms")
    if not terms:
        return []
    selected = text(answer, "payment", "selected_term_id")
    matching = [each for each in terms if selected in {None, text(each, "id")}]
    if len(matching) != 1 or not (schedules := all_objects(matching[0], "schedules")):
        raise Malformed("payment term")
    return schedules


def _legal(policies: Sequence[Json], links: Sequence[Json]) -> list[Disclosure]:
    """Other policies, and the legal links that UCP wants shown."""
    shown = []
    for policy in policies:
        if not (words := prose(policy)):
            raise Malformed("policy")
        if not is_about_cancelling(policy):
            shown.append(Disclosure(words, text(policy, "url")))
        elif url := text(policy, "url"):
            shown.append(Disclosure("cancellation policy", url))
    for link in links:
        if text(link, "type") != "contact" and (url := text(link, "url")):
            title = text(link, "title") or (text(link, "type") or "link").replace("_", " ")
            shown.append(Disclosure(title, url))
    return shown


def _instant(spelled: str | None) -> datetime | None:
    try:
        return datetime.fromisoformat(spelled.upper()) if spelled else None
    except ValueError:
        raise Malformed("expires_at") from None
