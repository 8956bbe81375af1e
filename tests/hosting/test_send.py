"""next_send_state, dedupe_key, check_send and escalations."""

from decimal import Decimal, localcontext
from itertools import product
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, precondition, rule

from stayguard import StayguardError, check_send, dedupe_key, escalations, next_send_state

STATES = ["drafted", "attempted", "unconfirmed", "failed", "confirmed"]
EVENTS = ["claim", "accepted", "maybe_sent", "refused", "seen", "not_seen"]
ALLOWANCES = ["retry", "further_reply", "same_text"]


def test_the_table_on_the_page_is_the_machine():
    page = (Path(__file__).parents[2] / "rules" / "next_send_state.md").read_text("utf-8")
    rows = [line.split("|")[1:-1] for line in page.splitlines()]
    table = {row[0].strip(" `"): [cell.strip(" `") for cell in row[1:]] for row in rows if row}
    for state, event in product(STATES, EVENTS):
        cell, step = table[state][table["State"].index(event)], next_send_state(state, event)
        assert (bool(step), step.state) == (bool(cell), cell or state)


@given(st.lists(st.sampled_from(EVENTS), max_size=12))
def test_one_claim_at_most_and_only_a_sighting_confirms(events):
    state, claims = "drafted", 0
    for event in events:
        step = next_send_state(state, event)
        claims += event == "claim" and step.ok
        state = step.state
    assert claims == ("claim" in events)
    assert (state == "confirmed") == (claims == 1 and "seen" in events[events.index("claim") :])


WORDS = st.lists(st.text("abcé1!😀", min_size=1, max_size=3), max_size=4)


@given(WORDS, WORDS, st.sampled_from([" ", "\n", "\t ", "\xa0", "\r\n"]))
def test_keys_are_equal_exactly_for_the_same_words_in_one_thread(ours, theirs, gap):
    key = dedupe_key("t", " ".join(ours))
    assert key == dedupe_key("t", gap + gap.join(ours).upper() + gap)
    assert key != dedupe_key("u", " ".join(ours))
    assert (key == dedupe_key("t", " ".join(theirs))) == (ours == theirs)


class Thread(RuleBasedStateMachine):
    """Approvals are used in any order and any number of times, while outcomes come in."""

    def __init__(self):
        super().__init__()
        self.claims, self.approvals, self.sent = [], [], []

    @rule(
        answers=st.sampled_from(["m1", "m2"]),
        text=st.sampled_from(["Yes", "yes ", "No"]),
        allow=st.none() | st.lists(st.sampled_from(ALLOWANCES), unique=True),
    )
    def approve(self, answers, text, allow):
        asked = check_send("t", answers, text, self.claims, None)
        assert not asked
        approval = {"thread_id": "t", "answers": answers, "text": text}
        approval |= {"claims_seen": len(self.claims)}
        approval |= {"allow": asked.needs if allow is None else allow}
        if allow is None:
            is_idle = all(claim["state"] != "attempted" for claim in self.claims)
            assert bool(check_send("t", answers, text, self.claims, approval)) == is_idle
        self.approvals.append(approval)

    @precondition(lambda self: self.approvals)
    @rule(age=st.integers(0, 2))
    def send(self, age):
        approval = self.approvals[-1 - age % len(self.approvals)]
        answers, text = approval["answers"], approval["text"]
        if not (verdict := check_send("t", answers, text, self.claims, approval)):
            return
        for claim, earlier in zip(self.claims, self.sent, strict=True):
            assert earlier is not approval
            assert claim["state"] != "attempted"
            assert (claim["answers"], claim["attempt"]) != (answers, verdict.attempt)
            if earlier["answers"] == answers or earlier["text"][0].lower() == text[0].lower():
                assert approval["allow"]
        self.sent.append(approval)
        self.claims.append(
            {"answers": answers, "attempt": verdict.attempt, "key": verdict.key}
            | {"state": "attempted"}
        )

    @precondition(lambda self: self.claims)
    @rule(age=st.integers(0, 1), event=st.sampled_from(EVENTS[2:]))
    def learn(self, age, event):
        claim = self.claims[-1 - age % len(self.claims)]
        claim["state"] = next_send_state(claim["state"], event).state


TestOneSendForEachApproval = Thread.TestCase

PRICES = st.decimals("-999999", "999999", places=2)


@given(PRICES, PRICES)
def test_prices_disagree_as_numbers_in_any_decimal_context(ours, theirs):
    with localcontext(prec=2):
        assert not escalations(reads=[{"price": ours}, {"price": f"{ours}00"}])
        assert bool(escalations(reads=[{"price": ours}, {"price": theirs}])) == (ours != theirs)


@pytest.mark.parametrize("price", ["NaN", "sNaN", "Infinity", "1E+999999999", "1E-31", "1E+30"])
def test_a_decimal_that_is_no_price_is_refused(price):
    with pytest.raises(StayguardError, match="read.price must be a decimal string"):
        escalations(reads=[{"price": Decimal(price)}])


def test_a_price_may_have_thirty_digits_on_each_side():
    assert escalations(reads=[{"price": Decimal("1E-30")}, {"price": 10**30 - 1}])
