"""The fake merchant's business, whatever the transport. It shares no code with the client."""

import uuid
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date, datetime, timedelta
from typing import Any, Final

from .stock import ITEMS, LOCATIONS, RATES, SITE, Item, nights_of, shape_of, windows

VERSION: Final = "2026-08-25"
QUIRKS: Final = frozenset(
    [
        "drop_window",
        "shift_window",
        "drop_window_on_complete",
        "inactive_extension",
        "extra_night",
        "wrong_sum",
        "raise_price",
        "sold_out",
        "needs_email",
        "escalate",
        "challenge",
        "image_disclosure",
        "slow_complete",
        "never_complete",
        "repeat_secrets",
    ]
)
_WINDOW_KEYS: Final = ("starts_on", "ends_on", "starts_at", "ends_at")
_FAILING_TOKENS: Final = {"tok_declined": "payment_failed", "tok_no_hold": "card_not_holdable"}


class Refusal(Exception):
    def __init__(self, code: str, content: str | None = None) -> None:
        super().__init__(code)
        self.message = error(code, content or code.replace("_", " ").capitalize() + ".")


def error(code: str, content: str, severity: str = "recoverable", **more: str) -> dict[str, str]:
    return {"type": "error", "code": code, "content": content, "severity": severity, **more}


@dataclass
class Order:
    """A session, and once `completions` is 1 a booking."""

    dialect: str
    item: Item
    site: str
    window: dict[str, str]
    quantity: int
    currency: str
    request: Mapping[str, Any] = field(repr=False)
    id: str = field(default_factory=lambda: f"ses_{uuid.uuid4().hex[:12]}")
    status: str = "ready_for_complete"
    completions: int = 0
    errors: list[dict[str, str]] = field(default_factory=list)


@dataclass
class Shop:
    extension: str
    member: str | None
    items: list[Item] = field(default_factory=lambda: list(ITEMS))
    quirks: set[str] = field(default_factory=set)
    orders: dict[str, Order] = field(default_factory=dict)
    page_size: int = 10

    def nest(self, fields: dict[str, Any]) -> dict[str, Any]:
        return {self.member: fields} if self.member else fields

    def search(self, body: Mapping[str, Any]) -> dict[str, Any]:
        words = body.get("query", "").lower().split()
        found = [
            item
            for item in self.items
            if all(w in f"{item.title} {item.description} {item.category}".lower() for w in words)
        ]
        page, pagination = self._page(found, body)
        return {
            "products": [self._product(item, _currency(body)) for item in page],
            "pagination": pagination,
            "policies": [
                {**policy(item), "applies_to": [f"$.products[{row}]"]}
                for row, item in enumerate(page)
            ],
        }

    def availability(self, body: Mapping[str, Any]) -> dict[str, Any]:
        item, site = self._find(body["item"]["id"], body.get("location_id"), body["window"])
        found = []
        for window in windows(item, site, body["window"]):
            if units := self._units_left(item, site, window):
                subtotal, tax, now = self.bill(item, window, 1, _currency(body))
                total = subtotal + tax
                amounts = {"total": total, "due_now": now, "due_later": total - now}
                found.append({**window, **amounts, "units": units})
        page, pagination = self._page(found, body)
        return {"windows": page, "currency": _currency(body), "pagination": pagination}

    def create(self, dialect: str, body: Mapping[str, Any]) -> Order:
        if dialect == "lodging":
            stay, quantity, site = body["stays"][0], len(body["stays"]), body["property"]["id"]
            name = stay.get("id") or stay["accommodation_type"]["id"]
            dates = stay["stay_dates"]
            window = {"starts_on": dates["start_date"], "ends_on": dates["end_date"]}
            if any(each.get("occupancy", {}).get("total", 1) > 4 for each in body["stays"]):
                raise Refusal("occupancy_exceeded_capacity", "A room sleeps four at most.")
        else:
            (line,) = body["line_items"]
            fields = line[self.member] if self.member else line
            name, quantity, site = line["item"]["id"], line["quantity"], fields.get("location_id")
            window = {key: fields[key] for key in _WINDOW_KEYS if key in fields}
        item, site = self._find(name, site, window)
        if window not in list(windows(item, site, window)):
            raise Refusal("window_not_published")
        order = Order(dialect, item, site, window, quantity, _currency(body), body)
        self._check_stock(order)
        if "shift_window" in self.quirks:
            order.window = {key: _a_day_later(value) for key, value in window.items()}
        person = "booker" if dialect == "lodging" else "buyer"
        if "escalate" in self.quirks:
            order.status = "requires_escalation"
            order.errors = [error("age_check", "Confirm your age.", "requires_buyer_input")]
        elif "needs_email" in self.quirks and not body.get(person, {}).get("email"):
            order.status = "incomplete"
            order.errors = [error("missing", "We need an email.", path=f"$.{person}.email")]
        self.orders[order.id] = order
        return order

    def get(self, order_id: str) -> Order:
        if order_id not in self.orders:
            raise Refusal("not_found")
        order = self.orders[order_id]
        if order.status == "complete_in_progress" and "never_complete" not in self.quirks:
            self._book(order)
        return order

    def cancel(self, order_id: str) -> Order:
        order = self.get(order_id)
        if order.status not in {"completed", "complete_in_progress"}:
            order.status = "canceled"
        return order

    def complete(self, order_id: str, body: Mapping[str, Any]) -> Order:
        """A second key books again, as at a careless merchant, so that tests can see it."""
        order = self.get(order_id)
        if order.status not in {"ready_for_complete", "completed"}:
            raise Refusal("not_ready")
        tokens = [each["credential"]["token"] for each in body["payment"].get("instruments", ())]
        order.errors = []
        if not tokens and order.item.card != "none":
            order.errors = [error("payment_required", "A card is needed.")]
        elif tokens and (failure := _FAILING_TOKENS.get(tokens[0].partition(":")[0])):
            card = tokens[0] if "repeat_secrets" in self.quirks else "The card"
            order.errors = [error(failure, f"{card} was not accepted.")]
        elif "challenge" in self.quirks:
            order.status = "requires_escalation"
            order.errors = [error("requires_3ds", "Ask your bank.", "requires_buyer_input")]
        elif self.quirks & {"slow_complete", "never_complete"}:
            order.status = "complete_in_progress"
        else:
            self._check_stock(order)
            self._book(order)
        return order

    def bill(
        self, item: Item, window: Mapping[str, str], quantity: int, currency: str
    ) -> tuple[int, int, int]:
        """Give the subtotal, the tax and what is due at once."""
        nights = nights_of(window) if item.shape == "dates" else 0
        count = nights + ("extra_night" in self.quirks) if nights else 1
        price = item.price + 500 * ("raise_price" in self.quirks)
        scale = quantity * RATES[currency]
        subtotal, tax = price * count * scale, 300 * nights * scale
        return subtotal, tax, subtotal * item.deposit // 100

    def _book(self, order: Order) -> None:
        order.status = "completed"
        order.completions += 1

    def _check_stock(self, order: Order) -> None:
        if order.quantity > self._units_left(order.item, order.site, order.window):
            raise Refusal("inventory_exhausted" if order.dialect == "lodging" else "out_of_stock")

    def _units_left(self, item: Item, site: str, window: Mapping[str, str]) -> int:
        taken = sum(
            order.quantity * order.completions
            for order in self.orders.values()
            if (order.item.id, order.site, order.window) == (item.id, site, window)
        )
        return 0 if "sold_out" in self.quirks else max(0, item.units - taken)

    def _find(self, name: str, site: str | None, window: Mapping[str, Any]) -> tuple[Item, str]:
        item = next((each for each in self.items if each.id == name), None)
        if item is None or not item.bookable or item.shape is None:
            raise Refusal("not_bookable")
        if site is None or site not in item.sites:
            raise Refusal("location_required")
        if shape_of(window) != item.shape:
            raise Refusal("wrong_window_shape")
        return item, site

    def _page(self, found: list[Any], body: Mapping[str, Any]) -> tuple[list[Any], dict[str, Any]]:
        start = int(body.get("pagination", {}).get("cursor", 0))
        end = start + self.page_size
        cursor = {"cursor": str(end)} if end < len(found) else {}
        return found[start:end], {"has_next_page": bool(cursor), **cursor}

    def _product(self, item: Item, currency: str) -> dict[str, Any]:
        price = {"amount": item.price * RATES[currency], "currency": currency}
        common = {"title": item.title, "description": {"plain": item.description}}
        fields = {
            "shape": item.shape,
            "per": "night" if item.shape == "dates" else "booking",
            "locations": [{"id": site, **LOCATIONS[site]} for site in item.sites],
            "attendee_fields": [
                {"name": name, "label": name.replace("_", " ").capitalize()} for name in item.fields
            ],
            "card": item.card,
            "bookable": item.bookable,
        }
        booking = self.nest(fields) if item.shape else {}
        return {
            "id": f"product_{item.id}",
            **common,
            "url": f"{SITE}/book/{item.id}?from=agent",
            "categories": [{"value": item.category}],
            "price_range": {"min": price, "max": price},
            "variants": [{"id": item.id, **common, "price": price, **booking}],
        }


def policy(item: Item) -> dict[str, Any]:
    return {"type": "dev.ucp.lodging.policy.cancellation", "description": {"plain": item.terms}}


def _currency(body: Mapping[str, Any]) -> str:
    asked = body.get("context", {}).get("currency")
    return asked if asked in RATES else "EUR"


def _a_day_later(spelled: str) -> str:
    kind = datetime if "T" in spelled else date
    return (kind.fromisoformat(spelled) + timedelta(days=1)).isoformat()
