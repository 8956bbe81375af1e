"""UCP profiles: reading a merchant's, and writing the one that a client must host."""

from collections.abc import Mapping
from typing import Any, Final
from urllib.parse import urlsplit

from attrs import frozen

from .extension import Extension
from .shapes import Json, at, objects, text

VERSIONS: Final = ("2026-08-25", "2026-04-08")
TRANSPORTS: Final = ("rest", "mcp")
SHOPPING: Final = "dev.ucp.shopping"
LODGING: Final = "dev.ucp.lodging"
SEARCH: Final = "dev.ucp.shopping.catalog.search"
CHECKOUT: Final = "dev.ucp.shopping.checkout"
LODGING_BOOKING: Final = "dev.ucp.lodging.booking"
CANCELLATION: Final = "dev.ucp.lodging.policy.cancellation"
PAYMENT_TERMS: Final = "dev.ucp.common.payment.terms"


@frozen
class Profile:
    """`endpoints` goes by service and transport."""

    version: str
    endpoints: Mapping[tuple[str, str], str]
    capabilities: frozenset[str]


def read_profile(document: Any) -> Profile | None:
    """Give None for a version that we do not speak."""
    version = text(document, "ucp", "version")
    if version is None or version not in VERSIONS:
        return None
    endpoints: dict[tuple[str, str], str] = {}
    for service in (SHOPPING, LODGING):
        for entry in objects(document, "ucp", "services", service):
            transport, endpoint = text(entry, "transport"), text(entry, "endpoint")
            if endpoint and transport and transport in TRANSPORTS:
                endpoints.setdefault((service, transport), endpoint)
    listed = at(document, "ucp", "capabilities")
    capabilities = frozenset(
        name
        for name in (listed if isinstance(listed, dict) else ())
        if any(_is_owned(name, text(entry, "schema")) for entry in objects(listed, name))
    )
    return Profile(version, endpoints, capabilities)


def _is_owned(name: str, schema: str | None) -> bool:
    """A capability's schema must be on the domain that its name spells backwards."""
    if schema is None:
        return True
    try:
        labels = (urlsplit(schema).hostname or "").split(".")[::-1]
    except ValueError:
        return False
    return len(labels) > 1 and name.split(".")[: len(labels)] == labels


def client_profile(extension: Extension | None = None) -> Json:
    """The document to host at the address that is given as `profile`."""
    name = (extension or Extension()).name
    version = VERSIONS[0]
    site = f"https://ucp.dev/{version}"
    home = "https://" + ".".join(reversed(name.split(".")[:2]))

    def entry(schema: str, spec: str = f"{site}/specification/overview", **more: Any) -> Json:
        return {"version": version, "spec": spec, "schema": schema, **more}

    def bindings(service: str) -> list[Json]:
        files = {"rest": "rest.openapi.json", "mcp": "mcp.openrpc.json"}
        return [
            entry(f"{site}/services/{service}/{files[each]}", transport=each) for each in TRANSPORTS
        ]

    schemas = f"{site}/schemas"
    capabilities = {
        SEARCH: entry(f"{schemas}/shopping/catalog_search.json"),
        CHECKOUT: entry(f"{schemas}/shopping/checkout.json"),
        LODGING_BOOKING: entry(f"{schemas}/lodging/booking.json"),
        CANCELLATION: entry(f"{schemas}/lodging/policy_cancellation.json", extends=LODGING_BOOKING),
        PAYMENT_TERMS: entry(
            f"{schemas}/common/payment_terms.json", extends=[CHECKOUT, LODGING_BOOKING]
        ),
        name: entry(f"{home}/ucp/booking.json", f"{home}/ucp/booking", extends=[SEARCH, CHECKOUT]),
    }
    return {
        "ucp": {
            "version": version,
            "services": {SHOPPING: bindings("shopping"), LODGING: bindings("lodging")},
            "capabilities": {name: [each] for name, each in capabilities.items()},
            "payment_handlers": {},
        },
        "keys": [],
    }
