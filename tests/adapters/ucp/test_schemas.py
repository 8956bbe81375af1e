"""What is sent, against UCP's published schemas. They are not ours, so they may be absent."""

import json
from datetime import UTC, date, datetime
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator, ValidationError
from referencing import Registry
from referencing.jsonschema import DRAFT202012

from stayguard import Choice, DateRange
from stayguard_adapters.fakes.merchant import FakeMerchant
from stayguard_adapters.ucp.client import Merchant
from stayguard_adapters.ucp.confidential import Card
from stayguard_adapters.ucp.discovery import discover
from stayguard_adapters.ucp.line import Line
from stayguard_adapters.ucp.profile import client_profile
from stayguard_adapters.ucp.web import Web

SPECS = Path(__file__).parents[4] / "shared" / "specs"
UCP = SPECS / "ucp" / "pre-2026-08-25"
pytestmark = pytest.mark.skipif(not UCP.exists(), reason="the published schemas are not here")


def for_request(schema, operation):
    """The files describe responses; `ucp_request` says what a request omits or needs."""
    if isinstance(schema, list):
        return [for_request(each, operation) for each in schema]
    if not isinstance(schema, dict):
        return schema
    schema = {key: for_request(each, operation) for key, each in schema.items()}
    for name, member in schema.get("properties", {}).items():
        rule = member.get("ucp_request") if isinstance(member, dict) else None
        if rule := rule.get(operation) if isinstance(rule, dict) else rule:
            others = [each for each in schema.get("required", []) if each != name]
            schema["required"] = others + [name] * (rule == "required")
            schema["properties"][name] = False if rule == "omit" else member
    return schema


def validator(reference, operation=None):
    schemas = [json.loads(each.read_bytes()) for each in (UCP / "schemas").rglob("*.json")]
    registry = Registry().with_resources(
        (
            each["$id"],
            DRAFT202012.create_resource(for_request(each, operation) if operation else each),
        )
        for each in schemas
    )
    return Draft202012Validator({"$ref": f"https://ucp.dev/schemas/{reference}"}, registry=registry)


@pytest.fixture(scope="module", params=["rest", "mcp"])
def exchange(request):
    """The last request and answer of each operation, in one whole booking."""
    seen = {}
    with FakeMerchant(dialects=["checkout"], page_size=4) as fake:
        fake.rewrite = lambda sent, answer: seen.update({sent.operation: (sent, answer)})
        web = Web(local=fake.url)
        line = Line(
            web=web,
            surface=discover(web, fake.url),
            profile="https://agent.example/ucp.json",
            transport=request.param,
            currency="EUR",
            sleep=pytest.fail,
            now=lambda: datetime.now(UTC),
        )
        merchant = Merchant(line)
        window = DateRange(date(2027, 3, 1), date(2027, 3, 4))
        loft = merchant.search("a").offerings[0]
        choice = Choice(fake.url, loft, window, "lisbon", 1, ({"first_name": "Ana"},))
        merchant.cancel(choice, merchant.create(choice, {}).quote.id)
        session_id = merchant.create(choice, {"email": "ana@example.com"}).quote.id
        merchant.get(choice, session_id)
        merchant.completion(choice, session_id, "key", Card("tok_good"), "pay_1")()
    return seen


def test_bodies(exchange):
    search = validator("shopping/catalog_search.json#/$defs/search_request", "search")
    search.validate(exchange["search"][0].body)
    for operation in ("create", "complete"):
        checkout = validator("shopping/checkout.json", operation)
        checkout.validate(exchange[operation][0].body)
        for wrong in ({}, {**exchange[operation][0].body, "status": "completed"}):
            with pytest.raises(ValidationError):
                checkout.validate(wrong)
    (instrument,) = exchange["complete"][0].body["payment"]["instruments"]
    validator("shopping/types/card_payment_instrument.json", "complete").validate(instrument)
    validator("shopping/types/token_credential.json", "complete").validate(instrument["credential"])


def test_paths_headers_and_tools(exchange):
    services = UCP / "services" / "shopping"
    rest = json.loads((services / "rest.openapi.json").read_bytes())
    tools = {
        method["name"]: method["params"]
        for method in json.loads((services / "mcp.openrpc.json").read_bytes())["methods"]
    }
    assert len(exchange) == 5
    for sent, _ in exchange.values():
        if sent.path == "/mcp":
            message = json.loads(sent.raw)
            validator("transports/mcp_tool_call.json#/$defs/request").validate(message)
            params = tools[message["params"]["name"]]
            needed = {each["name"] for each in params if each.get("required")}
            assert needed <= message["params"]["arguments"].keys() <= {p["name"] for p in params}
            continue
        path = sent.path.removeprefix("/rest").replace(sent.id or "{id}", "{id}")
        for each in rest["paths"][path][sent.method.lower()]["parameters"]:
            each = rest["components"]["parameters"].get(each.get("$ref", "").split("/")[-1], each)
            if each["in"] == "header" and each.get("required"):
                assert each["name"].lower() in sent.headers


def test_the_fake_answers_as_the_schemas_say(exchange):
    for operation, (_, answer) in exchange.items():
        if operation == "search":
            validator("shopping/catalog_search.json#/$defs/search_response").validate(answer)
        else:
            terms = "shopping/payment_terms.json#/$defs/dev.ucp.shopping.checkout"
            validator(terms).validate(answer)


def test_profiles():
    validator("ucp.json#/$defs/platform_schema").validate(client_profile()["ucp"])
    with FakeMerchant(dialects=["checkout", "lodging", "acp"]) as fake:
        profile, acp = (
            json.loads(fake.documents[f"/.well-known/{n}"]) for n in ("ucp", "acp.json")
        )
    validator("ucp.json#/$defs/business_schema").validate(profile["ucp"])
    (path,) = SPECS.glob("acp/2026-04-17/json-schema/schema.agentic_checkout.json")
    definitions = json.loads(path.read_bytes())["$defs"]
    Draft202012Validator({"$ref": "#/$defs/DiscoveryResponse", "$defs": definitions}).validate(acp)
