import json

import pytest

from stayguard_adapters.fakes.merchant import FakeMerchant
from stayguard_adapters.ucp.discovery import bars_us, declarations, discover
from stayguard_adapters.ucp.web import Web

UCP = "/.well-known/ucp"
IN_ORDER = [
    *("/agents.md", "/llms.txt", UCP),
    *("/.well-known/acp.json", "/.well-known/agent-card.json", "/robots.txt"),
]


@pytest.fixture
def merchant():
    with FakeMerchant(dialects=["checkout", "acp", "a2a"]) as fake:
        yield fake


def surface_of(merchant):
    return discover(Web(local=merchant.url), merchant.url)


def test_six_documents_in_order_and_once_each(merchant):
    merchant.fail("/llms.txt", 503)
    surface = surface_of(merchant)
    assert [each.path for each in merchant.requests] == IN_ORDER
    assert [(each.protocol, each.version) for each in surface.offers] == [
        ("ucp", "2026-08-25"),
        ("acp", "2026-04-17"),
        ("a2a", "1.0"),
    ]
    assert (surface.name, surface.unread) == ("Harbour Inn and Clinic", ("/llms.txt",))


@pytest.mark.parametrize("instead", [None, "<!DOCTYPE html><p>\nAgent booking: no", "[]"])
def test_absent_is_not_offered(merchant, instead):
    merchant.documents = dict.fromkeys(IN_ORDER, instead)
    surface = surface_of(merchant)
    assert (surface.offers, surface.unread, surface.is_closed) == ((), (), False)


def test_a_profile_is_not_taken_from_a_redirect(merchant):
    merchant.documents["/moved"] = merchant.documents[UCP]
    merchant.fail(UCP, "redirect")
    surface = surface_of(merchant)
    assert (surface.profile, surface.unread) == (None, (UCP,))


def test_what_agents_md_declares_wins(merchant):
    merchant.documents["/other"] = merchant.documents[UCP].replace("2026-08-25", "2026-04-08")
    merchant.documents["/robots.txt"] = "User-agent: stayguard\nDisallow: /"
    assert surface_of(merchant).is_closed
    merchant.documents["/agents.md"] = (
        "\ufeff---\r\nucp_profile: /other\r\n---\r\n- **MCP endpoint:** `/v2`\r\n"
        "Transport: MCP\r\n* Agent booking: Yes\r\n"
    )
    surface = surface_of(merchant)
    assert surface.profile.version == "2026-04-08"
    assert surface.profile.endpoints["dev.ucp.shopping", "mcp"] == f"{merchant.url}/v2"
    assert (surface.transport, surface.is_closed) == ("mcp", False)


def test_prose_and_other_keys_declare_nothing():
    text = (
        "Allow local: yes\nConsent: given\nPlease set the transport: mcp\nTransport: mcp or rest\n"
        "**Website**: [ours](https://inn.example/a)\nWebsite: https://later.example"
    )
    assert declarations(text) == {"website": "https://inn.example/a"}


@pytest.mark.parametrize(
    ("robots", "is_barred"),
    [
        ("User-agent: *\nDisallow: /", False),
        ("User-Agent: StayGuard\nUser-agent: x\nDisallow: / # all", True),
        ("User-agent: stayguard\nDisallow:\nUser-agent: x\nDisallow: /", False),
    ],
)
def test_robots(robots, is_barred):
    assert bars_us(robots) is is_barred


@pytest.mark.parametrize(("served", "spoken"), [("2026-08-25", True), ("2026-04-08", False)])
def test_a_newer_merchant_names_a_version_that_we_speak(merchant, served, spoken):
    merchant.documents["/old"] = merchant.documents[UCP].replace("2026-08-25", served)
    newer = {"version": "2031-01-01", "supported_versions": {"2026-08-25": f"{merchant.url}/old"}}
    merchant.documents[UCP] = json.dumps({"ucp": newer})
    assert bool(surface_of(merchant).profile) is spoken


def test_a_capability_on_another_domain_is_dropped(merchant):
    merchant.documents[UCP] = merchant.documents[UCP].replace("//stayguard.example", "//x.example")
    capabilities = surface_of(merchant).profile.capabilities
    assert "dev.ucp.shopping.checkout" in capabilities
    assert "example.stayguard.booking" not in capabilities


def test_an_older_agent_card(merchant):
    card = {"name": "Desk", "url": "https://inn.example/a2a", "protocolVersion": "0.3.0"}
    merchant.documents = {"/.well-known/agent-card.json": json.dumps(card)}
    surface = surface_of(merchant)
    assert (surface.name, surface.offers[0].version) == ("Desk", "0.3.0")
