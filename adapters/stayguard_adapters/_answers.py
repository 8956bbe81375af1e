"""A model's answer as text, or as an error that names the mend."""

from collections.abc import Callable, Mapping
from typing import Any, Final

from stayguard import ModelAnswer, StayguardError

from ._http import Answer
from .ports import AdapterError

_FAULTS: Final = {
    "provider_error": "the model's server reported an error; draft again later",
    "refused": "the model refused to answer this thread; write the reply by hand",
    "cut_off": "the model's answer was cut off; draft again, or raise max_tokens",
    "unfinished": "the model did not finish its answer; draft again, or choose another model",
    "prompt_truncated": "the thread does not fit the model's context; raise num_ctx, or shorten "
    "the house file",
    "empty": "the model's answer was empty; draft again, or choose another model",
}


def whole_text(answer: Answer, read: Callable[[Mapping[str, Any]], ModelAnswer]) -> str:
    try:
        result = read(answer.json())
    except StayguardError:
        raise AdapterError(
            "bad_answer", "the server's answer is not a model's; check the model's address"
        ) from None
    if result.text is None:
        # A full context also cuts the answer off, and is the cause to mend.
        raise AdapterError("bad_answer", _FAULTS[result.reasons[-1]])
    return result.text
