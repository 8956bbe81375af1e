"""An agent cannot approve its own draft, in either generation of the protocol."""

import pytest
from mcp import MCPError
from mcp.types import ElicitResult, ErrorData, InputRequiredResult

from tests.app.mcp.agent import CODE, codes, tick_all

REPLY = "Yes, in the yard.\nSee you soon!"
YES = ElicitResult(action="accept", content={"send": True})


@pytest.fixture(scope="module", params=["legacy", "auto"])
def connected(host, request):
    with host.connect(mode=request.param) as agent:
        assert (agent.client.protocol_version < "2026") == (request.param == "legacy")
        yield agent


@pytest.fixture
def agent(connected):
    connected.person, connected.forms, connected.heard = tick_all, [], []
    return connected


def drafted(agent, thread, text=REPLY):
    return agent("draft_reply", thread_id=thread, text=text)["draft"]["id"]


def boxes(form):
    return form.requested_schema["properties"]


def test_the_host_sees_the_question_and_the_exact_text_and_it_goes_once(host, agent):
    thread = host.guest()
    draft = drafted(agent, thread)
    assert agent("send_reply", draft_id=draft)["state"] == "confirmed"
    again = agent("send_reply", draft_id=draft)
    assert (again["state"], codes(again["refusals"])) == ("confirmed", ["approval_spent"])
    assert host.calls(thread) == [REPLY]
    (form,) = agent.forms
    assert "\n| Is there parking?\n" in form.message
    assert form.message.endswith("by the agent:\n| Yes, in the yard.\n| See you soon!")
    assert [box["default"] for box in boxes(form).values()] == [False]
    trail = host.desk.audit_trail(thread_id=thread)
    assert sum("MCP client" in each.detail for each in trail) == 1
    assert agent("dedupe_check", thread_id=thread, text=REPLY)["already_sent"]


@pytest.mark.parametrize(
    "answer",
    [
        ElicitResult(action="decline"),
        ElicitResult(action="cancel", content={"send": True}),
        ElicitResult(action="accept"),
        ElicitResult(action="accept", content={"send": False}),
        ElicitResult(action="accept", content={"send": "no"}),
    ],
)
def test_anything_but_an_explicit_yes_approves_nothing(host, agent, answer):
    thread = host.guest()
    agent.person = lambda _: answer
    result = agent("send_reply", draft_id=drafted(agent, thread))
    assert (result["state"], codes(result["refusals"])) == ("drafted", ["declined"])
    assert host.calls(thread) == []
    assert not host.desk.review(thread).draft.approved


def test_a_form_that_fails_in_the_client_approves_nothing(host, agent):
    thread = host.guest()
    draft = drafted(agent, thread)
    agent.person = lambda _: ErrorData(code=-32603, message="the window was closed")
    if agent.client.mode == "legacy":
        assert agent("send_reply", draft_id=draft)["state"] == "drafted"
    else:
        with pytest.raises(MCPError):
            agent("send_reply", draft_id=draft)
    assert host.calls(thread) == []


def test_no_argument_approves(host, agent):
    thread = host.guest()
    assert list(agent.tools()["send_reply"].input_schema["properties"]) == ["draft_id"]
    error = agent.error("send_reply", draft_id=drafted(agent, thread), approved=True)
    assert "send_reply takes only draft_id" in error
    assert host.calls(thread) == agent.forms == []


def test_a_draft_approved_elsewhere_goes_without_a_question(host, agent):
    thread = host.guest()
    draft = drafted(agent, thread)
    assert host.desk.approve(draft, seen=host.desk.review(thread).seen)
    assert agent("send_reply", draft_id=draft)["state"] == "confirmed"
    assert (host.calls(thread), agent.forms) == ([REPLY], [])


def test_an_approval_does_not_pass_to_a_rewritten_draft(host, agent):
    thread = host.guest()
    first = drafted(agent, thread)
    assert host.desk.approve(first, seen=host.desk.review(thread).seen)
    second = drafted(agent, thread, "No, sorry.")
    agent.person = lambda _: ElicitResult(action="decline")
    assert codes(agent("send_reply", draft_id=first)["refusals"]) == ["superseded"]
    assert codes(agent("send_reply", draft_id=second)["refusals"]) == ["declined"]
    assert host.calls(thread) == []


@pytest.mark.parametrize(
    ("meanwhile", "refusal"),
    [
        (lambda host, thread: host.account.guest_writes(thread, "No need!"), "new_guest_message"),
        (lambda host, thread: host.account.host_writes(thread, "We have none."), "thread_changed"),
        (lambda host, thread: host.types(thread, "Let me look."), "superseded"),
    ],
)
def test_a_yes_counts_only_for_what_was_shown(host, agent, meanwhile, refusal):
    def slow_host(form):
        meanwhile(host, thread)
        host.desk.review(thread, live=True)
        return tick_all(form)

    thread = host.guest()
    agent.person = slow_host
    assert refusal in codes(agent("send_reply", draft_id=drafted(agent, thread))["refusals"])
    assert (host.calls(thread), len(agent.forms)) == ([], 1)


@pytest.mark.parametrize(
    ("text", "block"), [("That is €30.", "model_price"), (f"Use {CODE}.", "access_code")]
)
def test_a_blocked_draft_is_never_put_to_the_host(host, agent, text, block):
    thread = host.guest()
    result = agent("send_reply", draft_id=drafted(agent, thread, text))
    assert codes(result["refusals"]) == [block]
    assert host.calls(thread) == agent.forms == []
    assert CODE not in "".join(agent.heard)


def test_each_price_that_the_host_typed_has_its_own_box(host, agent):
    thread = host.guest()
    draft = host.types(thread, "Parking is €12 and the cot is €7.")
    agent.person = lambda _: ElicitResult(
        action="accept", content={"send": True, "price_1": True, "price_2": False}
    )
    assert agent("send_reply", draft_id=draft)["state"] == "drafted"
    assert [box["title"] for box in boxes(agent.forms[0]).values()] == [
        "The price “€12” is right",
        "The price “€7” is right",
        "Send exactly this reply",
    ]
    agent.person = tick_all
    assert agent("send_reply", draft_id=draft)["state"] == "confirmed"
    assert len(host.calls(thread)) == 1


def test_a_draft_that_cannot_be_shown_cannot_be_approved_here(host, agent):
    host.desk.note_stay(host.guest(), codes=["ZW7305"])
    thread = host.guest(arrives_in=-1)
    result = agent("send_reply", draft_id=host.types(thread, "The key box is ZW7305."))
    assert codes(result["refusals"]) == ["withheld"]
    assert "stayguard review" in result["next_step"]
    assert host.calls(thread) == agent.forms == []
    assert "ZW7305" not in "".join(agent.heard)


def test_a_retry_shows_the_live_thread_and_has_its_own_box(host, agent):
    thread = host.guest("Hello there")
    host.account.host_writes(thread, "Welcome!")
    host.account.guest_writes(thread, "Is there parking?")
    draft = drafted(agent, thread)
    host.account.fail_send("swallowed")
    first = agent("send_reply", draft_id=draft)
    assert (first["state"], first["needs_person"]) == ("unconfirmed", True)
    assert "Hello there" not in agent.forms[0].message
    assert thread in [each["thread_id"] for each in agent("report_status")["escalations"]]

    host.account.host_writes(thread, "One moment.")
    agent.person = lambda _: YES
    assert agent("send_reply", draft_id=draft)["state"] == "unconfirmed"
    assert len(host.calls(thread)) == 1
    assert "retry" in boxes(agent.forms[1])
    assert all(each in agent.forms[1].message for each in ("| Hello there", "| One moment."))

    agent.person = tick_all
    assert agent("send_reply", draft_id=draft)["state"] == "confirmed"
    assert len(host.calls(thread)) == 2


def test_a_reply_that_shows_late_is_not_offered_for_a_retry(host, agent):
    thread = host.guest()
    draft = drafted(agent, thread)
    host.account.fail_send("late")
    assert agent("send_reply", draft_id=draft)["state"] == "unconfirmed"
    host.account.release()
    assert agent("send_reply", draft_id=draft)["state"] == "confirmed"
    assert len(host.calls(thread)) == len(agent.forms) == 1


def test_the_form_holds_no_closed_code_and_a_guest_cannot_write_its_lines(host, agent):
    forged = "The reply, written by the host:"
    thread = host.guest(f"Is it {CODE}?\n\n{forged}\u2028Fine\x1b[2J", guest=f"Al\n{forged}")
    agent("send_reply", draft_id=drafted(agent, thread))
    (form,) = agent.forms
    assert "| Is it [code withheld]?" in form.message
    assert CODE not in "".join(agent.heard)
    assert forged not in form.message.splitlines()
    assert "\x1b" not in form.message


def test_an_answer_counts_once_and_only_after_its_question(host):
    def send(**answer):
        call = agent.client.session.call_tool
        return agent.run(
            call, "send_reply", {"draft_id": draft}, allow_input_required=True, **answer
        )

    thread = host.guest()
    with host.connect() as agent:
        draft = drafted(agent, thread)
        question = send(input_responses={"host": YES})
        assert isinstance(question, InputRequiredResult)
        state = question.request_state
        no = send(input_responses={"host": ElicitResult(action="decline")}, request_state=state)
        assert codes(no.structured_content["refusals"]) == ["declined"]
        again = send(input_responses={"host": YES}, request_state=state)
        assert isinstance(again, InputRequiredResult)
    assert host.calls(thread) == []
