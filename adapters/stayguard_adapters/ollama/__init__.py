"""Drafts from a model on the host's own Ollama server."""

import re
import shlex
import time
from collections.abc import Callable
from functools import partial
from typing import Any, Final

from stayguard import Prompt, StayguardError, ollama_request, read_ollama

from .._answers import whole_text
from .._http import Answer, NoAnswer, exchange
from .._web import Passing, as_address, client_for, patiently
from ..ports import AdapterError

__all__ = ["Ollama"]

_PORT: Final = 11434


class Ollama:
    """A `Model`. `base_url` may also be written as in `OLLAMA_HOST`, with no scheme or port."""

    def __init__(
        self,
        model: str,
        *,
        base_url: str = f"http://127.0.0.1:{_PORT}",
        max_tokens: int = 1024,
        num_ctx: int = 8192,
        timeout: float = 300,
        sleep: Callable[[float], None] = time.sleep,
    ) -> None:
        if not isinstance(model, str) or not model.strip() or not model.strip().isprintable():
            raise StayguardError("invalid_input", "name an Ollama model; `ollama list` shows them")
        is_bare = isinstance(base_url, str) and "://" not in base_url
        address = f"http://{base_url.strip()}" if is_bare else base_url
        base = as_address(address, "Ollama's base_url", needs_tls=False)
        if is_bare and not re.search(":[0-9]+(?:/|$)", address):
            base = base.copy_with(port=_PORT)
        root = re.sub("(?:/api/chat|/api|/v1)$", "", base.path.rstrip("/"))
        self._url = base.copy_with(path=f"{root}/api/chat")
        self._model, self._max_tokens, self._num_ctx = model.strip(), max_tokens, num_ctx
        self._timeout, self._sleep = timeout, sleep

    def __repr__(self) -> str:
        return f"Ollama({self._model!r})"

    def complete(self, prompt: Prompt) -> str:
        body = ollama_request(
            prompt, model=self._model, max_tokens=self._max_tokens, num_ctx=self._num_ctx
        )
        answer = patiently(lambda: self._ask(body), self._sleep)
        return whole_text(answer, partial(read_ollama, num_ctx=self._num_ctx))

    def _ask(self, body: dict[str, Any]) -> Answer:
        with client_for(self._url, self._timeout) as client:
            request = client.build_request("POST", self._url, json=body)
            try:
                answer = exchange(client, request, seconds=self._timeout)
            except NoAnswer as cause:
                # Not repeated: a stopped server stays stopped, and a slow model stays slow.
                mend = (
                    "choose a smaller model, or raise the timeout"
                    if cause.left
                    else "start it with `ollama serve`, or check its address"
                )
                place = self._url.netloc.decode()
                raise AdapterError(
                    "unavailable", f"Ollama at {place} did not answer: {cause}; {mend}"
                ) from None
        if answer.status != 200:
            raise self._failure(answer)
        return answer

    def _failure(self, answer: Answer) -> AdapterError:
        status, body = answer.status, answer.json()
        said = str(body.get("error", "")) if isinstance(body, dict) else ""
        if status == 404 and "model" in said:
            mend = f"run `ollama pull {shlex.quote(self._model)}`, or see `ollama list`"
            return AdapterError("not_found", f"Ollama does not have this model; {mend}")
        if status == 400 and "context" in said:
            mend = "raise num_ctx, or shorten the house file"
            return AdapterError(
                "bad_answer", f"the thread does not fit the model's context; {mend}"
            )
        if status in {401, 403}:
            return AdapterError("unauthorized", "Ollama refused the request; use a local model")
        if status >= 500 and "memory" in said:
            mend = "choose a smaller one, or lower num_ctx"
            return AdapterError("unavailable", f"the model does not fit in memory; {mend}")
        if status >= 500 or status == 429:
            cause = f"Ollama is busy or its model crashed (HTTP {status})"
            return Passing("unavailable", f"{cause}; see its log, then draft again").after(answer)
        mend = "check that the address is Ollama's and that the model can chat"
        return AdapterError("bad_answer", f"the request was rejected (HTTP {status}); {mend}")
