"""The documents by which the fake merchant is discovered."""

import json
from collections.abc import Collection
from typing import Any

from .shop import VERSION
from .stock import SITE

HANDLERS = {"example.harbour.pay": [{"id": "pay_1", "version": VERSION}]}


def capabilities(dialects: Collection[str], extension: str) -> dict[str, Any]:
    names = ["dev.ucp.common.payment.terms"]
    if "checkout" in dialects:
        names += ["dev.ucp.shopping.catalog.search", "dev.ucp.shopping.checkout", extension]
    if "lodging" in dialects:
        names += ["dev.ucp.lodging.booking", "dev.ucp.lodging.policy.cancellation"]
    listed = {}
    for name in names:
        top, domain, rest = name.split(".", 2)
        listed[name] = [{"version": VERSION, "schema": f"https://{domain}.{top}/{rest}.json"}]
    return listed


def documents(
    url: str, dialects: Collection[str], transports: Collection[str], extension: str
) -> dict[str, str]:
    bindings = [
        {"version": VERSION, "transport": each, "endpoint": f"{url}/{each}"} for each in transports
    ]
    services = {"checkout": "dev.ucp.shopping", "lodging": "dev.ucp.lodging"}
    profile = {
        "version": VERSION,
        "services": {name: bindings for dialect, name in services.items() if dialect in dialects},
        "capabilities": capabilities(dialects, extension),
        "payment_handlers": HANDLERS,
    }
    found = {
        "/agents.md": f"# Harbour Inn and Clinic\n\nAgents are welcome.\n\n- Website: {SITE}/\n",
        "/llms.txt": "# Harbour Inn and Clinic\n\n> Two hotels and a clinic.\n",
        "/robots.txt": "User-agent: *\nDisallow: /admin\n",
    }
    if profile["services"]:
        found["/.well-known/ucp"] = json.dumps({"ucp": profile, "keys": []})
    if "acp" in dialects:
        version = "2026-04-17"
        acp = {
            "protocol": {"name": "acp", "version": version, "supported_versions": [version]},
            "api_base_url": f"{SITE}/acp",
            "transports": ["rest"],
            "capabilities": {"services": ["checkout", "delegate_payment"]},
        }
        found["/.well-known/acp.json"] = json.dumps(acp)
    if "a2a" in dialects:
        interface = {"url": f"{SITE}/a2a", "protocolBinding": "JSONRPC", "protocolVersion": "1.0"}
        card = {
            "name": "Harbour concierge",
            "description": "Answers questions about the hotels.",
            "version": "1.0.0",
            "provider": {"organization": "Harbour Inn", "url": f"{SITE}/about"},
            "supportedInterfaces": [interface],
            "capabilities": {},
            "defaultInputModes": ["text/plain"],
            "defaultOutputModes": ["text/plain"],
            "skills": [{"id": "ask", "name": "Room advice", "description": "Advice.", "tags": []}],
        }
        found["/.well-known/agent-card.json"] = json.dumps(card)
    return found
