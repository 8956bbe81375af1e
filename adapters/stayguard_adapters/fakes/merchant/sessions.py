"""An order as each dialect spells it."""

from typing import Any

from .shop import Order, Shop, policy
from .stock import LOCATIONS, SITE


def session(shop: Shop, order: Order) -> dict[str, Any]:
    subtotal, tax, now = shop.bill(order.item, order.window, order.quantity, order.currency)
    total = subtotal + tax + 1000 * ("wrong_sum" in shop.quirks)
    taxes = [{"type": "tax", "display_text": "City tax", "amount": tax}] if tax else []
    parts = (("immediate", now, "Charged when you book."), ("deferred", total - now, "On arrival."))
    schedules = [
        {"id": kind, "type": kind, "amount": amount, "description": {"plain": words}}
        for kind, amount, words in parts
        if amount
    ]
    disclosure = {"type": "warning", "code": "id_check", "presentation": "disclosure"}
    if "image_disclosure" in shop.quirks:
        disclosure["image_url"] = f"{SITE}/notice.png"
    is_completed = order.status == "completed"
    is_dropped = "drop_window" in shop.quirks or (
        is_completed and "drop_window_on_complete" in shop.quirks
    )
    spell = _lodging if order.dialect == "lodging" else _checkout
    answer = {
        "id": order.id,
        "status": order.status,
        "currency": order.currency,
        "totals": _totals(subtotal, total, *taxes),
        "payment": {
            "selected_term_id": "usual",
            "terms": [{"id": "usual", "title": "Usual terms", "schedules": schedules}],
        },
        "policies": [policy(order.item)],
        "messages": [{**disclosure, "content": "Bring photo ID."}, *order.errors],
        "links": [{"type": "terms_of_service", "url": f"{SITE}/terms"}],
        **spell(shop, order, {} if is_dropped else order.window, subtotal),
    }
    if not is_completed:
        return {**answer, "continue_url": f"{SITE}/continue/{order.id}"}
    label = f"HB-{2001 + list(shop.orders).index(order.id)}"
    receipt = {"id": f"res_{order.id}", "label": label, "permalink_url": f"{SITE}/r/{label}"}
    if order.dialect == "lodging":
        return {**answer, "confirmation": {**receipt, "pincode": "PIN-739204"}}
    return {**answer, "order": receipt}


def _totals(subtotal: int, total: int, *others: dict[str, Any]) -> list[dict[str, Any]]:
    return [{"type": "subtotal", "amount": subtotal}, *others, {"type": "total", "amount": total}]


def _checkout(shop: Shop, order: Order, window: dict[str, str], subtotal: int) -> dict[str, Any]:
    sent = order.request["line_items"][0]
    fields = {
        **window,
        "location_id": order.site,
        "attendees": (sent[shop.member] if shop.member else sent).get("attendees", []),
        "guarantee": order.item.card in {"guarantee", "both"},
    }
    item = {"id": order.item.id, "title": order.item.title, "price": subtotal // order.quantity}
    line = {"id": "li_1", "item": item, "quantity": order.quantity}
    return {"line_items": [{**line, "totals": _totals(subtotal, subtotal), **shop.nest(fields)}]}


def _lodging(_: Shop, order: Order, window: dict[str, str], subtotal: int) -> dict[str, Any]:
    dates = {"start_date": window["starts_on"], "end_date": window["ends_on"]} if window else None
    each = subtotal // order.quantity
    stays = [
        {
            "id": order.item.id,
            "accommodation_type": {"id": order.item.id, "title": order.item.title},
            "rate_plan": {"id": "flex", "title": "Flexible"},
            "stay_dates": dates,
            "occupancy": stay.get("occupancy"),
            "totals": _totals(each, each),
        }
        for stay in order.request["stays"]
    ]
    people = {key: order.request[key] for key in ("booker", "guests") if key in order.request}
    site = {"id": order.site, "name": LOCATIONS[order.site]["name"]}
    return {"property": site, "stays": stays, **people}
