"""Drafts from Anthropic's Messages API."""

import re
import time
from collections.abc import Callable
from typing import Any, Final

from stayguard import Prompt, StayguardError, anthropic_request, read_anthropic

from .._answers import whole_text
from .._http import Answer, NoAnswer, exchange
from .._web import Passing, as_address, client_for, patiently
from ..ports import AdapterError

__all__ = ["Anthropic"]

_API_VERSION: Final = "2026-10-21"
_HEADER_VALUE: Final = re.compile("[!-~]+")
_SPENT: Final = "the Anthropic account is out of credit or at its spend limit; see its billing page"
# The vendor's own words are never repeated: they may quote the prompt.
_REFUSALS: Final = {
    401: ("unauthorized", "Anthropic refused the key; copy it again, or make a new one"),
    402: ("unauthorized", _SPENT),
    403: ("unauthorized", "this Anthropic key may not use the model; check its workspace"),
    404: ("not_found", "Anthropic has no such model; check the model's name and address"),
    413: ("bad_answer", "the thread is too long for Anthropic; write the reply by hand"),
}


class Anthropic:
    """A `Model`. `workspace_id` is only for a key that is not tied to one workspace."""

    def __init__(
        self,
        key: str,
        *,
        model: str = "claude-haiku-5-5",
        base_url: str = "https://api.anthropic.com",
        max_tokens: int = 4096,
        workspace_id: str | None = None,
        timeout: float = 120,
        sleep: Callable[[float], None] = time.sleep,
    ) -> None:
        self._headers = {
            "anthropic-version": _API_VERSION,
            "authorization": f"Bearer {_as_token(key, 'key')}",
        }
        if workspace_id is not None:
            self._headers["anthropic-workspace-id"] = _as_token(workspace_id, "workspace id")
        base = as_address(base_url, "Anthropic's base_url", needs_tls=True)
        self._url = base.copy_with(path=base.path.rstrip("/").removesuffix("/v1") + "/v1/messages")
        self._model, self._max_tokens = model, max_tokens
        self._timeout, self._sleep = timeout, sleep

    def __repr__(self) -> str:
        return f"Anthropic(model={self._model!r})"

    def complete(self, prompt: Prompt) -> str:
        body = anthropic_request(prompt, model=self._model, max_tokens=self._max_tokens)
        return whole_text(patiently(lambda: self._ask(body), self._sleep), read_anthropic)

    def _ask(self, body: dict[str, Any]) -> Answer:
        with client_for(self._url, self._timeout) as client:
            request = client.build_request("POST", self._url, headers=self._headers, json=body)
            try:
                answer = exchange(client, request, seconds=self._timeout)
            except NoAnswer as cause:
                mend = "check the connection, then draft again"
                raise Passing("unavailable", f"Anthropic did not answer: {cause}; {mend}") from None
        if answer.status == 200:
            return answer
        code, message, may_pass = _failure(answer)
        advice = answer.headers.get("x-should-retry", "")
        may_pass = {"true": True, "false": False}.get(advice, may_pass)
        raise Passing(code, message).after(answer) if may_pass else AdapterError(code, message)


def _as_token(value: object, name: str) -> str:
    if not isinstance(value, str) or not _HEADER_VALUE.fullmatch(value.strip()):
        raise StayguardError(
            "invalid_input", f"the Anthropic {name} is empty or has stray characters; copy it again"
        )
    return value.strip()


def _failure(answer: Answer) -> tuple[str, str, bool]:
    status, said = answer.status, answer.body.lower()
    if status in _REFUSALS:
        return *_REFUSALS[status], False
    if status in {400, 429} and re.search(rb"spend[_ ]limit|usage limit|credit balance", said):
        return "rate_limited", _SPENT, False
    if status == 400 and b"too long" in said:
        return *_REFUSALS[413], False
    if status == 429:
        return "rate_limited", "Anthropic's rate limit is reached; draft again later", True
    if status >= 500 or status in {408, 409}:
        cause = f"Anthropic is overloaded or down (HTTP {status})"
        return "unavailable", f"{cause}; draft again later", True
    mend = "check the model's name and address, max_tokens and the account's spend limit"
    return "bad_answer", f"Anthropic rejected the request (HTTP {status}); {mend}", False
