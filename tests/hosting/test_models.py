import json
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from stayguard import (
    StayguardError,
    anthropic_request,
    ollama_request,
    read_anthropic,
    read_ollama,
)

KEYS = st.sampled_from(
    ["type", "text", "content", "message", "stop_reason", "stop_details", "done", "eval_count"]
)
JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | KEYS,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=4),
    max_leaves=10,
)
WORDS = st.text("abc é.", max_size=8).map("a{}z".format)


def answers(text, stop_reason="end_turn", done_reason="stop"):
    content = [{"type": "text", "text": character} for character in text]
    return (
        read_anthropic({"content": content, "stop_reason": stop_reason}),
        read_ollama({"message": {"content": text}, "done": True, "done_reason": done_reason}),
    )


@given(WORDS, WORDS, WORDS)
def test_the_cached_part_does_not_depend_on_the_user_part(system, user, other):
    first = anthropic_request(SimpleNamespace(system=system, user=user))
    second = anthropic_request({"system": system, "user": other})
    assert first["system"] == second["system"]
    assert (first["system"][0]["text"], first["messages"][-1]["content"]) == (system, user)


@given(WORDS, WORDS)
def test_ollama_gets_both_parts_unchanged(system, user):
    body = ollama_request(SimpleNamespace(system=system, user=user), model="smol")
    assert [message["content"] for message in body["messages"]] == [system, user]


@pytest.mark.parametrize("request_for", [anthropic_request, ollama_request])
def test_half_an_emoji_does_not_stop_the_request(request_for):
    body = request_for({"system": "s", "user": "🔑 \ud83d!"}, model="m")
    assert "🔑 \ufffd!".encode() in json.dumps(body, ensure_ascii=False).encode()


@given(WORDS)
def test_a_whole_answer_gives_its_text(text):
    assert [(bool(answer), answer.text) for answer in answers(text)] == [(True, text)] * 2


@given(WORDS, JSON | st.text(max_size=3))
def test_an_unknown_stop_gives_no_draft(text, stop):
    for answer in answers(text, stop, stop):
        assert (bool(answer), answer.text) == (False, None)


@given(st.sampled_from([read_anthropic, read_ollama]), JSON)
def test_a_body_that_names_no_good_stop_gives_no_draft(read, body):
    try:
        assert not read(body)
    except StayguardError as error:
        assert error.code == "invalid_input"


@pytest.mark.parametrize("count", [10**5000, float("inf")], ids=["huge", "infinite"])
def test_an_absurd_count_is_a_full_context(count):
    body = {"done": True, "done_reason": "stop", "prompt_eval_count": count, "eval_count": 0.5}
    assert read_ollama(body).reasons == ("prompt_truncated",)


def test_a_repr_hides_the_reply():
    assert "4821" not in repr(answers("The code is 4821"))


def test_an_answer_is_true_only_when_it_is_whole():
    assert all(answers("Hello"))
    assert not any(answers("Hel", stop_reason="max_tokens", done_reason="length"))
