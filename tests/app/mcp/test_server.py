"""The server as a whole: what it offers, what it says is missing, and the pure checks."""

import json
import re
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator

from stayguard_adapters.fakes.merchant import FakeMerchant
from tests.app.mcp.agent import CODE, HOUSE, codes, connect, environment

ROOT = Path(__file__).parents[3]
STAY = {
    "check_in": "2027-03-01",
    "check_out": "2027-03-04",
    "status": "confirmed",
    "registration": "done",
}
ASKED = {"id": "m1", "sender": "guest", "text": "Hi?", "sent_at": "2027-02-20T10:00:00+01:00"}


@pytest.fixture(scope="module")
def merchant():
    with FakeMerchant() as merchant:
        yield merchant


@pytest.fixture(scope="module")
def agent(host, merchant):
    booking = ("--allow-local", merchant.url, "--profile", "https://agent.example/ucp.json")
    with connect(host.folder, *booking, **host.keys) as agent:
        yield agent


def test_every_tool_has_schemas_and_hints(agent):
    assert agent("check_setup")["available"] == ["checks", "desk", "booking", "stays"]
    for tool in agent.tools().values():
        for schema in (tool.input_schema, tool.output_schema):
            Draft202012Validator.check_schema(schema)
        assert tool.input_schema["additionalProperties"] is False
        assert tool.output_schema["properties"], tool.name
        assert tool.description
        assert None not in (tool.annotations.read_only_hint, tool.annotations.open_world_hint)


def test_no_verb_that_speaks_for_the_host_is_a_tool(agent):
    verbs = {"review", "save_draft", "redraft", "approve", "dismiss", "note_stay", "audit_trail"}
    assert verbs.isdisjoint(agent.tools())
    assert "no such tool" in agent.error("approve", draft_id="1")


@pytest.mark.parametrize("page", ["docs/mcp.md", "skills/stayguard/SKILL.md"])
def test_the_manual_and_the_skill_name_every_tool(agent, page):
    named = re.findall("`([a-z_]+)`", (ROOT / page).read_text("utf-8"))
    assert agent.tools().keys() - set(named) == set()


def test_booking_and_importing_are_wired(agent, merchant):
    assert agent("booking_find", merchant=merchant.url)["offerings"]
    mail = "Hotel: Hotel Aurora\nCheck-in: 1 March 2026\nCheck-out: 4 March 2026"
    (stay,) = agent("import_stays", texts=[mail])["stays"]
    assert (stay["check_in"], stay["url"]) == ("2026-03-01", None)
    name = stay["hotel_name"]
    assert agent("confirm_hotel_name", number=1, hotel_name=name)["stays"][0]["url"]
    assert name in agent.forms[-1].message


def test_the_checks(agent):
    (price,) = agent("find_prices", text="🙂 12,50 €")["prices"]
    assert (price["start"], price["amount"], price["currency"]) == (2, "12.50", "EUR")
    assert agent("topics_of", text="c'è odore di gas") == {"topics": ["emergency"]}
    assert agent("language_of", text="Wo ist der Schlüssel für die Wohnung?") == {"language": "de"}
    assert agent("plain_text", text="**Hi**") == {"text": "Hi"}
    assert agent("plain_text", text="null") == {"text": "null"}
    assert agent("match_name", name="loft", listings=["Loft", "Villa"])["listings"] == ["Loft"]
    assert agent("codes_state", stay=STAY, today="2027-02-28") == {"state": "too_early"}
    draft = {"id": "d1", "answers": "m1", "text": "Yes.", "stay": STAY}
    thread = [ASKED, {**ASKED, "id": "m2"}]
    assert agent(
        "check_freshness",
        draft=draft,
        newest_draft_id="d1",
        messages=thread,
        stay=STAY,
        today="2027-02-28",
    )["reasons"] == ["new_guest_message"]
    window = {"starts_on": "2027-03-01", "ends_on": "2027-03-04"}
    assert agent("check_window", window=window, shape="dates")["nights"] == 3
    assert agent("check_window", window=None, shape="slot")["reasons"] == ["missing_window"]
    unlisted = agent("check_window", window=window, shape="dates", published=[])
    assert unlisted["reasons"] == ["not_published"]


def test_the_checks_repeat_no_code(agent):
    agent.heard.clear()
    reply = {"text": f"Use {CODE}.", "stay": STAY, "today": "2027-02-28"}
    assert codes(agent("check_reply", house=HOUSE, **reply)["blocks"]) == ["access_code"]
    report = agent("parse_house", markdown=f"## Gate {CODE}\nIt is {CODE}.\n{HOUSE}")
    assert (report["ok"], report["has_codes"], report["price_lines"]) == (False, True, [6])
    agent.error("codes_state", stay={**STAY, "codes": {"door": CODE}}, today="2027-02-28")
    assert CODE not in "".join(agent.heard)


def test_the_checks_know_nothing_of_the_hosts_files(host, agent):
    path = str(host.folder / "loft.md")
    assert not agent("parse_house", markdown=path)["has_codes"]
    assert agent("check_reply", text=f"Use {CODE}.", house=path, stay=STAY, today="2027-02-28")[
        "ok"
    ]


def test_bad_input_is_refused_not_passed_over(agent):
    assert "door_code" in agent.error("codes_state", stay={**STAY, "door_code": "1"}, today="")
    assert "today" in agent.error("codes_state", stay=STAY, today="2027-03-01T00:00:00")
    assert "takes only text" in agent.error("topics_of", text="Hi", lang="en")
    assert "too_large" in agent.error("find_prices", text="a" * 1_000_001)


def test_without_settings_or_libraries_it_starts_and_says_what_is_missing(tmp_path):
    prelude = "sys.modules.update(dict.fromkeys(['filelock', 'platformdirs']))"
    with connect(tmp_path, prelude=prelude, mode="legacy") as agent:
        setup = agent("check_setup")
        missing = {each["group"]: each["message"] for each in setup["missing"]}
        assert "stayguard init" in missing["desk"]
        assert 'pip install ".[import]"' in missing["stays"]
        assert agent("topics_of", text="I want a refund") == {"topics": ["money"]}
        assert "check_inbox" not in agent.tools()
        assert "stayguard init" in agent.error("check_inbox")
    assert "stayguard init" in (tmp_path / "stderr.txt").read_text()


def test_the_demo_drafts_and_sends(tmp_path):
    with connect(tmp_path, "--demo") as agent:
        assert agent("check_setup")["available"] == ["checks", "desk"]
        thread = agent("check_inbox")["threads"][0]["thread_id"]
        draft = agent("draft_reply", thread_id=thread)["draft"]
        assert agent("send_reply", draft_id=draft["id"])["state"] == "confirmed"
    assert [each.name for each in tmp_path.iterdir()] == ["stderr.txt"]


@pytest.mark.parametrize("interrupted", [False, True])
def test_it_prints_only_the_protocol_and_ends_with_its_input_or_ctrl_c(tmp_path, interrupted):
    client = {"name": "test", "version": "1"}
    hello = {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": client}
    request = {"jsonrpc": "2.0", "id": 1, "method": "initialize", "params": hello}
    with subprocess.Popen(
        [sys.executable, "-m", "stayguard_app", "mcp", "--tools", "desk"],
        **dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE),
        cwd=tmp_path,
        env=environment(tmp_path),
        text=True,
    ) as server:
        print(json.dumps(request), file=server.stdin, flush=True)
        assert json.loads(server.stdout.readline())["result"]["serverInfo"]["name"] == "stayguard"
        if interrupted:
            server.send_signal(signal.SIGINT)
            server.wait(60)
        rest, log = server.communicate(timeout=60)
    assert (server.returncode, rest) == (-signal.SIGINT if interrupted else 0, "")
    assert "no desk tools" in log


def test_the_demo_refuses_real_bookings(run):
    outcome = run("mcp", "--demo", "--tools", "booking")
    assert (outcome.status, outcome.out) == (2, "")
    assert "only the checks and the desk" in outcome.err
