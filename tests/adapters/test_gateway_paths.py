"""Which path the gateway takes."""

from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from stayguard import StayguardError
from stayguard_adapters.gateway import Gateway
from stayguard_adapters.ports import AdapterError, SendOutcome

ROLES = ("endpoint", "agent_browser", "devtools", "playwright")
ALL = ("listings", "reservation", "inbox", "thread", "send")
STAY = {"id": "r1", "listing_id": "l1", "status": "confirmed", "check_in": date(2027, 3, 1)}
DOWN = AdapterError("unavailable", "down")


class Path:
    def __init__(self, covers=ALL, *, fails=(), alive=True, outcome=None, check_out="2027-03-04"):
        self.covers, self.fails, self.alive = covers, list(fails), alive
        self.outcome, self.check_out, self.calls = outcome, check_out, []

    def operations(self):
        return self.covers

    def logged_in(self):
        self.calls.append("logged_in")
        if isinstance(self.alive, Exception):
            raise self.alive
        return self.alive

    def read(self, operation, arguments):
        self.calls.append(operation)
        if self.fails:
            raise self.fails.pop(0)
        return {
            "listings": [{"id": "l1", "name": "Loft"}],
            "reservation": STAY | {"check_out": self.check_out},
            "thread": {"reservation_id": "r1", "messages": []},
        }[operation]

    def send(self, thread_id, text):
        self.calls.append("send")
        if isinstance(self.outcome, Exception):
            raise self.outcome
        return self.outcome

    def close(self):
        self.calls.append("close")


def gateway(**paths):
    return Gateway(sleep=lambda _: None, **paths)


@pytest.mark.parametrize(
    ("fails", "tries", "moves_on"),
    [([], 1, False), ([DOWN], 2, False), ([DOWN, DOWN], 2, True), ([TimeoutError()] * 2, 2, True)],
)
def test_a_read_moves_on_after_two_hard_failures(fails, tries, moves_on):
    endpoint, browser = Path(fails=fails), Path()
    assert gateway(endpoint=endpoint, agent_browser=browser).listings()[0].name == "Loft"
    assert endpoint.calls == ["listings"] * tries
    assert browser.calls == (["logged_in", "listings"] if moves_on else [])


@pytest.mark.parametrize(
    "error",
    [AdapterError(code, "no") for code in ("unauthorized", "rate_limited", "not_found")]
    + [KeyError("secret")],
)
def test_a_browser_is_no_way_round_a_refusal(error):
    browser = Path()
    with pytest.raises(AdapterError) as caught:
        gateway(endpoint=Path(fails=[error]), agent_browser=browser).listings()
    assert caught.value.code == getattr(error, "code", "bad_answer")
    assert browser.calls == [] and "secret" not in str(caught.value)


def test_the_last_path_gets_four_tries():
    waits = []
    assert Gateway(endpoint=Path(fails=[DOWN] * 3), sleep=waits.append).listings()
    assert waits == [0.5, 1, 2]
    with pytest.raises(AdapterError, match="endpoint: down"):
        gateway(endpoint=Path(fails=[DOWN] * 4)).listings()


@pytest.mark.parametrize("alive", [False, "no", RuntimeError()])
def test_a_browser_that_is_not_logged_in_is_passed_over(alive):
    out, last = Path(alive=alive), Path()
    both = gateway(endpoint=Path(["send"]), devtools=out, playwright=last)
    assert both.listings() and "listings" not in out.calls
    assert [problem.split(":")[0] for problem in both.status().problems] == ["devtools"]
    assert both.status().identity_alive == isinstance(alive, Exception)


def test_a_lost_login_is_reported_before_an_outage():
    with pytest.raises(AdapterError, match="endpoint: down.*logged out") as caught:
        gateway(endpoint=Path(fails=[DOWN] * 4), playwright=Path(alive=False)).listings()
    assert caught.value.code == "unhealthy_identity"


def test_threads_keep_to_one_path_unless_ids_are_the_same():
    browser = Path()
    with pytest.raises(AdapterError):
        gateway(endpoint=Path(fails=[DOWN] * 4), playwright=browser).thread("t1")
    assert browser.calls == []
    alike = gateway(endpoint=Path(fails=[DOWN] * 4), playwright=browser, same_message_ids=True)
    assert alike.thread("t1").reservation.thread_id == "t1"
    assert gateway(endpoint=Path(ALL[:-1], fails=[DOWN] * 4), devtools=Path()).thread("t1")


OUTCOMES = [*map(SendOutcome, ("accepted", "refused", "maybe_sent", "sent")), None, OSError("x")]
ANY_PATH = st.builds(
    Path, st.sets(st.sampled_from(ALL)), alive=st.booleans(), outcome=st.sampled_from(OUTCOMES)
) | st.builds(Path, alive=st.booleans(), outcome=st.sampled_from(OUTCOMES))


@given(st.dictionaries(st.sampled_from(ROLES), ANY_PATH), st.booleans())
def test_one_send_on_the_best_live_path(paths, is_prepared):
    channel = gateway(**paths, same_message_ids=True)
    live = [role for role in ROLES if role in paths and (role == "endpoint" or paths[role].alive)]
    covered = {operation for role in live for operation in paths[role].covers}
    able = [role for role in live if role != "devtools" and "send" in paths[role].covers]
    expected = able[:1] if {"thread", "reservation"} <= covered else []
    if is_prepared and expected:
        channel.prepare_send()
    elif is_prepared:
        with pytest.raises(AdapterError):
            channel.prepare_send()
    event = channel.send("t1", "Hello").event
    assert [role for role in paths for call in paths[role].calls if call == "send"] == expected
    said = getattr(paths[expected[0]].outcome, "event", None) if expected else "refused"
    assert event == (said if said in {"accepted", "refused"} else "maybe_sent")


@pytest.mark.parametrize(
    ("paths", "mode", "problem"),
    [
        ({"endpoint": Path()}, "sending", None),
        ({"endpoint": Path(["send"]), "devtools": Path()}, "sending", None),
        ({"endpoint": Path(ALL[:-1])}, "read_only", "add send"),
        ({"devtools": Path()}, "read_only", "add send"),
        ({"endpoint": Path(["inbox", "thread", "send", "listings"])}, "read_only", "reservation"),
        ({"endpoint": Path(fails=[DOWN]), "playwright": Path()}, "read_only", "down"),
        ({"endpoint": Path(fails=[KeyError()]), "playwright": Path()}, "unavailable", "KeyError"),
        ({"agent_browser": Path(alive=False)}, "unavailable", "log in"),
        ({}, "unavailable", "add inbox"),
    ],
)
def test_status(paths, mode, problem):
    status = gateway(**paths).status()
    assert status.mode == mode
    assert [problem in each for each in status.problems] == ([True] if problem else [])


def test_second_opinions_come_from_the_other_live_paths():
    paths = {
        "endpoint": Path(check_out="2027-03-04"),
        "agent_browser": Path(check_out="2027-03-05"),
        "devtools": Path(alive=False),
        "playwright": Path(fails=[DOWN], check_out="2027-03-07"),
    }
    with gateway(**paths) as channel:
        assert [each.check_out.day for each in channel.second_opinions("r1")] == [5]
        paths["endpoint"].fails = [DOWN, DOWN]
        assert channel.reservation("r1").check_out.day == 5
        assert [each.check_out.day for each in channel.second_opinions("r1")] == [4, 7]
        assert channel.second_opinions("another") == []
    assert all(path.calls[-1] == "close" for path in paths.values())


def test_a_path_cannot_offer_a_mutation():
    with pytest.raises(StayguardError, match="unfit operation"):
        Gateway(endpoint=Path(["inbox", "set_price"]))
