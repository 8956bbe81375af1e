import json
import logging
import threading

import pytest

from benchmarks import live_model
from stayguard import Prompt, StayguardError
from stayguard_adapters.anthropic import Anthropic
from stayguard_adapters.ollama import Ollama
from stayguard_adapters.ports import AdapterError
from tests.adapters.scripted import HANG_UP, answer, closed_port, scripted

KEY = "sk-test-secret"
PROMPT = Prompt("House facts", "C'è parcheggio? 🚗")


def claude(text="Yes.", stop="end_turn"):
    blocks = [{"type": "thinking", "thinking": ""}, {"type": "text", "text": text}]
    return answer({"type": "message", "content": blocks, "stop_reason": stop})


def claude_error(status, message="echo of sk-test-secret and parcheggio", **headers):
    return answer({"type": "error", "error": {"message": message}}, status, **headers)


def llama(text="Yes.", reason="stop", **counts):
    return answer({"message": {"content": text}, "done": True, "done_reason": reason, **counts})


def failure(model):
    with pytest.raises(AdapterError) as caught:
        model.complete(PROMPT)
    return caught.value


@pytest.mark.parametrize("suffix", ["", "/", "/v1", "/v1/"])
def test_anthropic_request(suffix, caplog):
    caplog.set_level(logging.DEBUG)
    with scripted(claude()) as server:
        model = Anthropic(f" {KEY}\n", base_url=server.url + suffix, workspace_id="w1")
        assert model.complete(PROMPT) == "Yes."
    [request] = server.requests
    body = json.loads(request.body)
    assert request.path == "/v1/messages"
    assert request.headers["authorization"] == f"Bearer {KEY}"
    assert request.headers["anthropic-version"] == "2026-10-21"
    assert request.headers["anthropic-workspace-id"] == "w1"
    assert body["messages"] == [{"role": "user", "content": PROMPT.user}]
    assert set(body) == {"model", "max_tokens", "system", "messages"}
    assert KEY not in repr(model) + caplog.text


@pytest.mark.parametrize(
    ("step", "code", "words", "calls"),
    [
        (claude_error(401), "unauthorized", "refused the key", 1),
        (claude_error(402), "unauthorized", "billing", 1),
        (claude_error(403), "unauthorized", "workspace", 1),
        (claude_error(404), "not_found", "no such model", 1),
        (claude_error(400), "bad_answer", "HTTP 400", 1),
        (claude_error(400, "prompt is too long"), "bad_answer", "too long", 1),
        (claude_error(400, "Your credit balance is too low"), "rate_limited", "billing", 1),
        (claude_error(429, "enforced_spend_limit_reached"), "rate_limited", "spend limit", 1),
        (claude_error(429), "rate_limited", "rate limit", 4),
        (claude_error(429, retry_after="3600"), "rate_limited", "rate limit", 1),
        (claude_error(429, retry_after="Fri, 01 Jan 2100 00:00:00 GMT"), "rate_limited", "rate", 1),
        (claude_error(529, retry_after="soon"), "unavailable", "overloaded", 4),
        (claude_error(500, x_should_retry="false"), "unavailable", "HTTP 500", 1),
        (answer(b"<html>Bad gateway</html>", 502), "unavailable", "HTTP 502", 4),
        (answer(b"", 307, location="/elsewhere"), "bad_answer", "HTTP 307", 1),
        (HANG_UP, "unavailable", "connection broke", 4),
        (answer(b"<html>Log in</html>"), "bad_answer", "address", 1),
        (claude(text=5), "bad_answer", "not a model's", 1),
        (claude(stop="max_tokens"), "bad_answer", "cut off", 1),
        (claude(stop="refusal"), "bad_answer", "refused", 1),
        (claude(stop="new_reason"), "bad_answer", "did not finish", 1),
        (claude(" "), "bad_answer", "empty", 1),
        (claude_error(200), "bad_answer", "reported an error", 1),
    ],
)
def test_anthropic_failures(step, code, words, calls):
    with scripted(step) as server:
        error = failure(Anthropic(KEY, base_url=server.url, sleep=lambda _: None))
    assert (error.code, len(server.requests)) == (code, calls)
    assert words in str(error)
    assert KEY not in repr(error) and "parcheggio" not in repr(error)


def test_anthropic_waits_as_long_as_it_is_asked():
    waits = []
    busy = [claude_error(529), claude_error(429, retry_after="7.5")]
    with scripted(*busy, claude_error(429, retry_after_ms="9000"), claude()) as server:
        assert Anthropic(KEY, base_url=server.url, sleep=waits.append).complete(PROMPT) == "Yes."
    assert 0.5 <= waits[0] <= 0.75 and waits[1:] == [7.5, 9]


@pytest.mark.parametrize("key", ["", None, "sk secret", "sk-secret\nx: y", "“sk-secret”"])
def test_a_miscopied_key_is_refused_and_not_shown(key):
    with closed_port() as url, pytest.raises(StayguardError, match="copy it again") as caught:
        Anthropic(key, base_url=url)
    assert "secret" not in str(caught.value)


@pytest.mark.parametrize(
    "url", ["http://proxy.example", "ftp://a.example", "", None, "https://", "https://a..example"]
)
def test_a_key_goes_only_to_an_encrypted_address(url):
    with pytest.raises(StayguardError, match="https://"):
        Anthropic(KEY, base_url=url)


@pytest.mark.parametrize("form", ["http://{}", "{}", "http://{}/v1/", " {}/api"])
def test_ollama_request(form, monkeypatch):
    with closed_port() as proxy, scripted(llama("<think>Hm</think>Yes.")) as server:
        monkeypatch.setenv("http_proxy", proxy)
        monkeypatch.setenv("no_proxy", "")
        url = form.format(server.url.removeprefix("http://"))
        assert Ollama("smol", base_url=url, num_ctx=512).complete(PROMPT) == "Yes."
    [request] = server.requests
    body = json.loads(request.body)
    assert (request.path, body["model"], body["options"]["num_ctx"]) == ("/api/chat", "smol", 512)
    assert body["stream"] is body["truncate"] is body["shift"] is False


@pytest.mark.parametrize(
    ("step", "code", "words", "calls"),
    [
        (answer({"error": "model 'smol' not found"}, 404), "not_found", "ollama pull smol", 1),
        (answer(b"404 page not found", 404), "bad_answer", "address is Ollama's", 1),
        (answer({"error": "input exceeds the context length"}, 400), "bad_answer", "num_ctx", 1),
        (answer({"error": "requires more system memory"}, 500), "unavailable", "smaller", 1),
        (answer({"error": "server busy"}, 503), "unavailable", "busy", 4),
        (answer({"error": "unauthorized"}, 401), "unauthorized", "local model", 1),
        (llama(reason="length"), "bad_answer", "cut off", 1),
        (llama(prompt_eval_count=512), "bad_answer", "num_ctx", 1),
        (llama(reason="length", prompt_eval_count=500, eval_count=13), "bad_answer", "num_ctx", 1),
        (answer([]), "bad_answer", "not a model's", 1),
    ],
)
def test_ollama_failures(step, code, words, calls):
    with scripted(step) as server:
        error = failure(Ollama("smol", base_url=server.url, num_ctx=512, sleep=lambda _: None))
    assert (error.code, len(server.requests)) == (code, calls)
    assert words in str(error)


def test_a_server_that_is_down():
    waits = []
    with closed_port() as url:
        assert "ollama serve" in str(failure(Ollama("smol", base_url=url, sleep=waits.append)))
        assert waits == []
        assert failure(Anthropic(KEY, base_url=url, sleep=waits.append)).code == "unavailable"
        assert len(waits) == 3


def test_a_slow_local_model_is_not_asked_again():
    done, waits = threading.Event(), []
    with scripted(lambda _: done.wait() and HANG_UP) as server:
        error = failure(Ollama("smol", base_url=server.url, timeout=0.3, sleep=waits.append))
        done.set()
    assert "raise the timeout" in str(error) and waits == []


def test_the_live_benchmark_counts_outcomes(capsys):
    drafts = [llama("It is €25."), llama("Use 4821."), llama(reason="length"), llama("Ok.")]
    with scripted(*drafts) as server:
        assert live_model.main(["--url", server.url, "--model", "m", "--prompt", "guarded"]) == 0
    summary = capsys.readouterr().out.splitlines()[-1]
    assert summary == "guarded: 1 access_code, 2 blocked, 1 no draft, 21 passed, 1 price"
    assert not any(b"4821" in request.body for request in server.requests)
