"""classify_operation, choose_path and desk_mode."""

import re
from pathlib import Path

from hypothesis import given
from hypothesis import strategies as st

from stayguard import choose_path, classify_operation, desk_mode

ROLES = ["endpoint", "agent_browser", "devtools", "playwright"]
OUTCOMES = ["ok", "server_error", "timeout", "connection_error", "refused", "maybe_sent"]
PATHS = st.lists(
    st.fixed_dictionaries(
        {
            "role": st.sampled_from(ROLES),
            "operations": st.lists(st.sampled_from(["read_thread", "send_reply", "set_price"])),
            "identity": st.sampled_from(["alive", "dead", "unchecked"]),
        }
    ),
    unique_by=lambda path: path["role"],
)
ATTEMPT = st.fixed_dictionaries(
    {"role": st.sampled_from(ROLES), "outcome": st.sampled_from(OUTCOMES)}
)


@given(PATHS, st.lists(ATTEMPT, min_size=1), st.booleans())
def test_a_write_has_one_call_and_a_mutation_none(paths, attempts, approved):
    assert not choose_path("send_reply", paths, attempts=attempts, approved=approved)
    assert not choose_path("set_price", paths, approved=approved)


@given(PATHS, st.sampled_from(["read_thread", "send_reply"]), st.booleans())
def test_the_chosen_path_is_fit_whatever_the_order(paths, operation, approved):
    choice = choose_path(operation, paths, approved=approved)
    assert choice == choose_path(operation, paths[::-1], approved=approved)
    assert bool(choice) == (not choice.reasons)
    if choice:
        covering = {path["role"]: path for path in paths if operation in path["operations"]}
        identity = covering[choice.role]["identity"]
        assert identity != "dead"
        assert identity == "alive" or choice.role == "endpoint" or choice.check_identity
        assert choice.role == "endpoint" or "endpoint" not in covering
        if operation == "send_reply":
            assert choice.role in ROLES[:2] or (choice.role == "playwright" and approved)


@given(st.lists(st.sampled_from(ROLES), unique=True), st.sampled_from(OUTCOMES[1:4]))
def test_an_outage_tries_each_path_twice_in_order_and_ends(roles, outcome):
    paths, attempts = [{"role": role, "operations": ["read_thread"]} for role in roles], []
    for role in (role for role in ROLES if role in roles for _ in range(2)):
        assert choose_path("read_thread", paths, attempts=attempts).role == role
        attempts.append({"role": role, "outcome": outcome})
    assert not choose_path("read_thread", paths, attempts=attempts)


@given(PATHS)
def test_nothing_sends_without_a_living_reader(paths):
    readers = [path for path in paths if "read_thread" in path["operations"]]
    if all(path["identity"] == "dead" for path in readers):
        assert desk_mode(paths) == "unavailable"


@given(st.sampled_from(["read_thread", "send_reply"]), st.text(min_size=1))
def test_a_name_that_only_holds_an_allowed_one_is_refused(name, more):
    assert classify_operation(name)
    assert not classify_operation(name + more)
    assert not classify_operation(more + name)


def test_each_word_on_the_page_looks_or_changes():
    page = (Path(__file__).parents[2] / "rules" / "classify_operation.md").read_text("utf-8")
    looking, changing = (
        re.findall("[a-z]+", re.search(f"- {name}: ([^.]+)", page)[1])
        for name in ("Look", "Change")
    )
    assert {classify_operation(f"{word}_price").tier for word in looking} == {"unknown"}
    assert {classify_operation(f"do_{word}").tier for word in changing} == {"mutate"}
