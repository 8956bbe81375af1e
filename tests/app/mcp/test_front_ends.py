"""An approval given on the page or in the terminal, as the server in another process finds it."""

import pytest

from stayguard_app.hosting.review import Review
from tests.app.mcp.agent import codes
from tests.app.page.rig import Site

REPLY = "Yes, in the yard."


@pytest.fixture(scope="module")
def agent(host):
    with host.connect(asks=False) as agent:
        yield agent


@pytest.fixture(scope="module")
def site(host):
    with Site(host) as site:
        yield site


@pytest.fixture
def drafted(host, agent):
    thread = host.guest()
    return thread, agent("draft_reply", thread_id=thread, text=REPLY)["draft"]["id"]


@pytest.fixture(params=["page", "terminal"])
def approved(request, host, site, drafted):
    """The channel fails as the host approves, so the approval is left unspent."""
    thread, _ = drafted

    def ask(_):
        host.account.fail_read("unauthorized", times=None, thread_id=thread)
        return next(keys)

    if request.param == "page":
        tab = site.open(thread)
        host.account.fail_read("unauthorized", times=None, thread_id=thread)
        tab.press("send")
        site.sent()
    else:
        keys = iter("as")
        Review(host.desk, ask).one(thread)
    host.account.clear_faults()
    assert (host.calls(thread), host.desk.review(thread).draft.approved) == ([], True)
    return drafted


def test_it_lets_that_text_through_once(host, agent, approved):
    thread, draft = approved
    assert agent("send_reply", draft_id=draft)["state"] == "confirmed"
    assert codes(agent("send_reply", draft_id=draft)["refusals"]) == ["approval_spent"]
    again = agent("draft_reply", thread_id=thread, text=REPLY)["draft"]["id"]
    assert codes(agent("send_reply", draft_id=again)["refusals"]) == ["not_approved"]
    assert host.calls(thread) == [REPLY]


@pytest.mark.parametrize("change", ["agent", "edit", "dismissal", "guest", "elsewhere"])
def test_it_lets_nothing_else_through(host, site, agent, approved, change):
    thread, draft = approved
    drafts = [draft]
    if change == "agent":
        for text in (REPLY.replace(".", "!"), REPLY):
            drafts.append(agent("draft_reply", thread_id=thread, text=text)["draft"]["id"])
    elif change == "edit":
        site.open(thread).autosave("No, sorry.", 1)
        drafts.append(host.desk.review(thread).draft.id)
    elif change == "dismissal":
        site.open(thread).press("dismiss")
        drafts.append(agent("draft_reply", thread_id=thread, text=REPLY)["draft"]["id"])
    elif change == "guest":
        host.account.guest_writes(thread, "Never mind.")
    else:
        thread = host.guest()
        drafts = [agent("draft_reply", thread_id=thread, text=REPLY)["draft"]["id"]]
    assert {agent("send_reply", draft_id=each)["state"] for each in drafts} == {"drafted"}
    assert host.calls(thread) == []


def test_saving_on_the_page_is_no_approval(host, site, agent, drafted):
    thread, _ = drafted
    site.open(thread).press("keep", text="Yes, do park.")
    result = agent("send_reply", draft_id=host.desk.review(thread).draft.id)
    assert (codes(result["refusals"]), host.calls(thread)) == (["not_approved"], [])
