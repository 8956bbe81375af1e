"""The MCP tools, through the SDK's own client, in both eras of the protocol."""

import json
import logging
from contextlib import asynccontextmanager

import anyio
import httpx2
import pytest
from mcp import Client
from mcp.server import MCPServer
from mcp_types import ElicitationCapability, ElicitResult, FormElicitationCapability

from stayguard_app.booking import Card
from stayguard_app.mcp_tools.booking import register

pytestmark = pytest.mark.anyio
MARK = "Zq7mark"


@pytest.fixture
def anyio_backend():
    return "asyncio"


@pytest.fixture(params=["auto", "legacy"])
def mode(request):
    return request.param


class Person:
    """Answers the client's questions. The agent never sees this side."""

    def __init__(self, consent=("accept", True), tokens=(f"tok_{MARK}",)):
        self.consent, self.tokens, self.asked = consent, list(tokens), []

    async def __call__(self, _, params):
        self.asked.append(params)
        if params.mode == "url":
            async with httpx2.AsyncClient(trust_env=False) as browser:
                assert (await browser.get(f"{params.url}x")).status_code == 404
                assert 'type="password"' in (await browser.get(params.url)).text
                refused = await browser.post(params.url, data={"token": "4242424242424242"})
                assert "card number" in refused.text
                await browser.post(params.url, data={"token": self.tokens.pop(0)})
            return ElicitResult(action="accept")
        fields = params.requested_schema["properties"]
        if "confirm" in fields:
            return ElicitResult(action=self.consent[0], content={"confirm": self.consent[1]})
        required = params.requested_schema["required"]
        content = {key: "2" if "adults" in fields[key]["title"] else MARK for key in required}
        return ElicitResult(action="accept", content=content)


class Agent:
    def __init__(self, client, trip):
        self.client, self.trip, self.seen, self.handle = client, trip, [], None

    async def __call__(self, tool, **arguments):
        arguments |= {"booking": self.handle} if self.handle else {}
        result = await self.client.call_tool(f"booking_{tool}", arguments)
        self.seen += [json.dumps(arguments), result.model_dump_json()]
        assert not result.is_error, result.content
        return result.structured_content

    async def choose(self, offering):
        self.handle = (await self("find", merchant=self.trip.merchant.url))["booking"]
        if offering == "loft":
            days = {"start": "2027-10-29", "end": "2027-11-01", "location_id": "trieste"}
        else:
            days = {"start": "2027-10-31"}
        await self("availability", offering_id=offering, **days)
        return await self("choose", window=1)


@asynccontextmanager
async def agent_for(trip, person, mode="auto", wallet=None, **options):
    server = MCPServer("test")
    register(server, trip.booker(), wallet=wallet)
    with anyio.fail_after(60):
        async with Client(server, mode=mode, elicitation_callback=person, **options) as client:
            yield Agent(client, trip)


@pytest.mark.parametrize("offering", ["loft", "physio"])
async def test_planted_secrets_reach_the_merchant_alone(either, mode, offering, caplog, capfd):
    """The merchant repeats the token, the names and its reference wherever it can."""
    caplog.set_level(logging.DEBUG)
    merchant = either.merchant
    merchant.reference = f"ref_{MARK}_visit"
    merchant.behave("repeat_secrets")

    def greet(request, answer):
        if "status" in answer:
            answer["messages"].append({"type": "warning", "code": "x", "content": f"Hi {MARK}!"})
            answer["continue_url"] = f"https://harbour.example/c?v={merchant.reference}"

    merchant.rewrite = greet
    person = Person(tokens=[f"tok_declined:{MARK}9", f"tok_{MARK}9"])
    async with agent_for(either, person, mode) as agent:
        await agent.choose(offering)
        await agent("attendees")
        stop = await agent("build")
        assert (stop["reason"], stop["next_tool"]) == ("card_needed", "booking_payment")
        for outcome in ("stopped", "booked"):
            await agent("payment")
            assert "Due now" in (await agent("build"))["text"]
            assert (await agent("complete"))["status"] == outcome
        assert (await agent("complete"))["reason"] == "out_of_order"
        assert (await agent("status"))["status"] == "booked"
        assert (await agent("change", wish="cancel"))["action"] == "give_link"
    assert len(merchant.bookings) == 1
    last = either.sent("complete")[-1]
    assert f"tok_{MARK}9".encode() in last.raw and last.body["visit_ref"] == merchant.reference
    assert MARK in person.asked[-1].message and "Bring photo ID." in person.asked[-1].message
    assert merchant.reference not in person.asked[-1].message
    files = [each.read_bytes().decode("latin-1") for each in either.store.parent.iterdir()]
    for text in (*agent.seen, caplog.text, *capfd.readouterr(), *files):
        assert MARK.lower() not in text.lower() and "739204" not in text


@pytest.mark.parametrize("answer", [("accept", False), ("accept", "true"), ("decline", True)])
async def test_only_the_buyers_yes_books(trip, mode, answer):
    async with agent_for(trip, Person(answer), mode) as agent:
        await agent.choose("consult")
        assert (await agent("complete"))["reason"] == "out_of_order"
        await agent("attendees")
        await agent("build")
        assert (await agent("complete", confirm=True, consent="yes"))["reason"] == "declined"
    assert not trip.sent("complete")


async def test_a_warning_stands_beside_the_buyers_box(trip):
    trip.merchant.behave("wrong_sum")
    person = Person()
    async with agent_for(trip, person) as agent:
        await agent.choose("consult")
        await agent("attendees")
        await agent("build")
        assert (await agent("complete"))["status"] == "booked"
    assert "do not add up" in person.asked[-1].requested_schema["properties"]["confirm"]["title"]


async def test_an_answer_without_its_question_is_not_consent(trip):
    async with agent_for(trip, Person()) as agent:
        await agent.choose("consult")
        await agent("attendees")
        await agent("build")
        yes = {"buyer": ElicitResult(action="accept", content={"confirm": True})}

        async def complete(**more):
            arguments = {"booking": agent.handle}
            return await agent.client.session.call_tool(
                "booking_complete", arguments, allow_input_required=True, **more
            )

        question = await complete(input_responses=yes)
        trip.merchant.behave("raise_price")
        await agent("build")
        again = await complete(input_responses=yes, request_state=question.request_state)
        assert "EUR 45.00" in again.input_requests["buyer"].params.message
    assert not trip.sent("complete")


async def test_without_a_channel_the_link_is_handed_over(trip, mode):
    async with agent_for(trip, None, mode) as agent:
        await agent.choose("consult")
        for tool in ("attendees", "payment"):
            answer = await agent(tool)
            assert answer["reason"] == "no_buyer_channel"
            assert answer["link"] == "https://harbour.example/book/consult?from=agent"


async def test_a_wallet_serves_a_client_that_has_only_forms(trip):
    trip.merchant.behave("needs_email")
    forms = ElicitationCapability(form=FormElicitationCapability())
    wallet = {trip.merchant.url: Card("tok_good")}.get
    async with agent_for(trip, Person(), wallet=wallet, elicitation_capabilities=forms) as agent:
        assert "charged when you book" in (await agent.choose("physio"))["text"]
        for tool in ("attendees", "payment", "build"):
            assert (await agent(tool))["status"] == "ok"
        assert (await agent("complete"))["status"] == "booked"
    assert trip.merchant.bookings[0].request["buyer"] == {"email": MARK}


async def test_the_schemas_have_no_place_for_consent_people_or_tokens(trip):
    async with agent_for(trip, None) as agent:
        tools = (await agent.client.list_tools()).tools
        unknown = await agent.client.call_tool("booking_choose", {"booking": "x", "window": 1})
    assert unknown.is_error and "start with booking_find" in unknown.content[0].text
    assert {name for tool in tools for name in tool.input_schema["properties"]} == {
        *("merchant", "query", "room", "booking", "offering_id", "start", "end"),
        *("location_id", "quantity", "window", "count", "wish"),
    }
    assert all(tool.description and "notice" in tool.output_schema["properties"] for tool in tools)
    destructive = {tool.name for tool in tools if tool.annotations.destructive_hint}
    assert destructive == {"booking_complete", "booking_abandon"}
