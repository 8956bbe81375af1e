"""From UCP's catalog, and our availability call, to the kernel's records."""

from collections.abc import Iterator
from typing import Any, Final

from attrs import frozen

from stayguard import (
    AttendeeField,
    DateRange,
    Location,
    Offering,
    Opening,
    Slot,
    StayguardError,
    check_window,
)

from .errors import Malformed
from .extension import Extension, fields_of
from .messages import prose, terms_of
from .shapes import Json, all_objects, at, integer, needed_text, objects, text, texts

MAX_OFFERINGS: Final = 100
_PER: Final[dict[Any, Any]] = {
    each: each for each in ("night", "booking", "person", "person_night", "hour")
}
_CARD: Final[dict[Any, Any]] = {each: each for each in ("none", "charge", "guarantee", "both")}


@frozen
class Listed:
    """An offering, and how a lodging session names it."""

    offering: Offering
    stay: Json


def window_json(window: DateRange | Slot) -> dict[str, str]:
    if isinstance(window, Slot):
        return {"starts_at": window.starts_at, "ends_at": window.ends_at}
    return {"starts_on": window.starts_on.isoformat(), "ends_on": window.ends_on.isoformat()}


def read_window(fields: Any) -> DateRange | Slot | None:
    return check_window(fields, "dates").window or check_window(fields, "slot").window


def read_catalog(answer: Json, extension: Extension | None) -> Iterator[Listed | None]:
    """Give None for a variant that cannot be read, so that the list is known to be partial."""
    if not isinstance(answer.get("products"), list):
        raise Malformed("products")
    policies = objects(answer, "policies")[:MAX_OFFERINGS]
    for row, product in enumerate(objects(answer, "products")):
        for column, variant in enumerate(objects(product, "variants")):
            paths = {"$", "$.products[*]", f"$.products[{row}]"}
            paths.add(f"$.products[{row}].variants[{column}]")
            own = [p for p in policies if paths.intersection(texts(p, "applies_to") or "$")]
            fields = fields_of(extension, variant) if extension else None
            try:
                yield _listed(product, variant, fields, terms_of(own))
            except (Malformed, StayguardError):
                yield None


def _listed(product: Json, variant: Json, fields: Any, terms: str | None) -> Listed:
    titles = dict.fromkeys(filter(None, (text(product, "title"), text(variant, "title"))))
    shape = text(fields, "shape")
    kinds = (*objects(product, "categories"), *objects(variant, "categories"))
    descriptions = dict.fromkeys(filter(None, (prose(product), prose(variant))))
    per = text(fields, "per") or text(variant, "quantity_unit", "display_text")
    offering = Offering(
        id=needed_text(variant, "id"),
        name=", ".join(titles) or needed_text(variant, "title"),
        shape="slot" if shape == "slot" else "dates",
        price=integer(variant, "price", "amount"),
        currency=text(variant, "price", "currency"),
        per=_PER.get(per),
        description=" ".join(descriptions),
        categories=tuple(filter(None, (text(each, "value") for each in kinds))),
        locations=tuple(map(_location, all_objects(fields, "locations"))),
        attendee_fields=tuple(map(_field, all_objects(fields, "attendee_fields"))),
        card=_CARD.get(text(fields, "card")),
        terms=terms,
        link=text(variant, "url") or text(product, "url"),
        bookable=shape in {"dates", "slot"} and at(fields, "bookable") is not False,
    )
    kind, plan = text(fields, "accommodation_type_id"), text(fields, "rate_plan_id")
    return Listed(offering, stay_named(kind, plan) if kind and plan else stay_named(offering.id))


def stay_named(room: str, rate_plan: str | None = None) -> Json:
    if rate_plan is None:
        return {"id": room}
    return {"accommodation_type": {"id": room}, "rate_plan": {"id": rate_plan}}


def _location(site: Json) -> Location:
    site_id = needed_text(site, "id")
    name = text(site, "name") or site_id
    return Location(site_id, name, text(site, "timezone"), text(site, "address"))


def _field(field: Json) -> AttendeeField:
    is_required = field.get("required") is not False
    return AttendeeField(needed_text(field, "name"), text(field, "label"), is_required)


def read_openings(answer: Json, currency: str | None) -> Iterator[Opening | None]:
    if not isinstance(answer.get("windows"), list):
        raise Malformed("windows")
    # Amounts in another currency would be shown under the offering's.
    is_priced = (text(answer, "currency") or "").upper() == currency
    for each in answer["windows"]:
        total, now, later = (
            integer(each, key) if is_priced else None for key in ("total", "due_now", "due_later")
        )
        window = read_window(each)
        try:
            yield Opening(window, total, now, later, integer(each, "units")) if window else None
        except StayguardError:
            yield None
