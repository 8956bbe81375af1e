"""The requests and answers of model providers, as shapes. The caller moves the bytes."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Final, Literal, Protocol, TypeAlias

from .._errors import invalid
from .._values import as_object, as_text
from ..text.folding import fold

# Room for a long house file, a thread and the reply.
_NUM_CTX: Final = 8192
# A 32-bit integer, which every JSON reader holds exactly.
_MAX_COUNT: Final = 2**31 - 1
_THINK_OPEN: Final = re.compile(r"<think(?:ing)?>", re.IGNORECASE | re.ASCII)
_THINK_CLOSE: Final = re.compile(r"</think(?:ing)?>", re.IGNORECASE | re.ASCII)

AnswerReason: TypeAlias = Literal[
    "provider_error", "refused", "cut_off", "unfinished", "prompt_truncated", "empty"
]

# Any other value, now or in future, is "unfinished".
_ANTHROPIC_STOPS: Final[Mapping[str, AnswerReason | None]] = {
    "end_turn": None,
    "stop_sequence": None,
    "max_tokens": "cut_off",
    "model_context_window_exceeded": "cut_off",
    "refusal": "refused",
}
_OLLAMA_STOPS: Final[Mapping[str, AnswerReason | None]] = {"stop": None, "length": "cut_off"}


class _HasPromptParts(Protocol):
    @property
    def system(self) -> str: ...
    @property
    def user(self) -> str: ...


PromptLike: TypeAlias = _HasPromptParts | Mapping[str, Any]


@dataclass(frozen=True, slots=True)
class ModelAnswer:
    """`text` is None unless the answer is whole. It has yet to pass `check_reply`."""

    ok: bool
    text: str | None = field(repr=False)
    reasons: tuple[AnswerReason, ...]

    def __bool__(self) -> bool:
        return self.ok


def anthropic_request(
    prompt: PromptLike, *, model: str = "claude-haiku-5-5", max_tokens: int = 4096
) -> dict[str, Any]:
    """Give the body for `POST /v1/messages`. Thinking counts against `max_tokens`."""
    system, user = _prompt_parts(prompt)
    # No sampling or thinking keys: each of them is an error on some model.
    return {
        "model": _as_words(model, "model"),
        "max_tokens": _as_count(max_tokens, "max_tokens"),
        "system": [{"type": "text", "text": system, "cache_control": {"type": "ephemeral"}}],
        "messages": [{"role": "user", "content": user}],
    }


def ollama_request(
    prompt: PromptLike, *, model: str, max_tokens: int = 1024, num_ctx: int = _NUM_CTX
) -> dict[str, Any]:
    """Give the body for `POST /api/chat`. Pass the same `num_ctx` to `read_ollama`."""
    system, user = _prompt_parts(prompt)
    return {
        "model": _as_words(model, "model"),
        "messages": [{"role": "system", "content": system}, {"role": "user", "content": user}],
        "stream": False,
        "think": False,
        # Otherwise the server drops the instructions, without a word, when the context is full.
        "truncate": False,
        "shift": False,
        "options": {
            "num_ctx": _as_count(num_ctx, "num_ctx"),
            "num_predict": _as_count(max_tokens, "max_tokens"),
            "temperature": 0,
        },
    }


def read_anthropic(response: Mapping[str, Any]) -> ModelAnswer:
    """Read the parsed JSON body of an answer, whatever its HTTP status."""
    body = as_object(response, "response")
    if body.get("type") == "error" or body.get("error") is not None:
        return _answer("", ["provider_error"])
    content = body.get("content")
    blocks = content if isinstance(content, list | tuple) else ()
    texts = [_member(block, "text") for block in blocks if _member(block, "type") == "text"]
    text = "".join(as_text(each, "the text of a text block") for each in texts)
    stop = _stop_reason(body.get("stop_reason"), _ANTHROPIC_STOPS)
    if _member(body.get("stop_details"), "type") == "refusal":
        stop = "refused"
    return _answer(as_text(text, "the answer"), [stop])


def read_ollama(response: Mapping[str, Any], *, num_ctx: int = _NUM_CTX) -> ModelAnswer:
    """Read the parsed JSON body of an answer to a request that had this `num_ctx`."""
    body, num_ctx = as_object(response, "response"), _as_count(num_ctx, "num_ctx")
    if body.get("error") is not None:
        return _answer("", ["provider_error"])
    message = body.get("message")
    content = _member(message, "content")
    text = "" if content is None else as_text(content, "message.content")
    # A poor template leaves the reasoning in the reply, at times without its opening tag.
    text, *still_thinking = _THINK_OPEN.split(_THINK_CLOSE.split(text)[-1], maxsplit=1)
    stop = _stop_reason(body.get("done_reason"), _OLLAMA_STOPS)
    if body.get("done") is not True or still_thinking or _member(message, "tool_calls"):
        stop = stop or "unfinished"
    # An older server ignores "truncate" and "shift", so only the counts show a full context.
    read, written = (_tokens(body.get(key)) for key in ("prompt_eval_count", "eval_count"))
    overflowed = read >= num_ctx or read + written > num_ctx
    return _answer(text, [stop, "prompt_truncated" if overflowed else None])


def _answer(text: str, faults: list[AnswerReason | None]) -> ModelAnswer:
    if reasons := tuple(fault for fault in faults if fault):
        return ModelAnswer(False, None, reasons)
    if not fold(text).strip():
        return ModelAnswer(False, None, ("empty",))
    return ModelAnswer(True, text.strip(" \t\r\n"), ())


def _stop_reason(value: object, stops: Mapping[str, AnswerReason | None]) -> AnswerReason | None:
    return stops.get(value, "unfinished") if isinstance(value, str) else "unfinished"


def _member(value: object, key: str) -> object:
    return value.get(key) if isinstance(value, Mapping) else None


def _tokens(value: object) -> int:
    return int(min(value, _MAX_COUNT)) if isinstance(value, int | float) and value > 0 else 0


def _prompt_parts(prompt: object) -> tuple[str, str]:
    system, user = (
        prompt.get(key) if isinstance(prompt, Mapping) else getattr(prompt, key, None)
        for key in ("system", "user")
    )
    if system is None or user is None:
        raise invalid("prompt must have system and user, as the result of build_prompt does")
    return _as_words(system, "prompt.system"), _as_words(user, "prompt.user")


def _as_words(value: object, name: str) -> str:
    # No limit on length: a prompt joins several texts that may each be at the limit.
    if not isinstance(value, str) or not value.strip():
        raise invalid(f"{name} must be a string that is not blank")
    # Half of an emoji, as a channel that cuts messages leaves it, cannot be sent as UTF-8.
    return value.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _as_count(value: object, name: str) -> int:
    if type(value) is not int or not 1 <= value <= _MAX_COUNT:
        raise invalid(f"{name} must be a whole number from 1 to {_MAX_COUNT:,}")
    return value
