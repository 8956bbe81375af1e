"""Pure rules that make software safe to act on people's stays.

Only the names in `__all__` are public. Each is imported on first use, so a caller pays for the
rules that it calls.
"""

from importlib import import_module
from typing import TYPE_CHECKING

__version__ = "0.1.0"

_HOMES = {
    "._errors": ("StayguardError",),
    "._time": ("local_day",),
    ".booking.window": ("check_window",),
    ".hosting.codes": ("codes_state",),
    ".hosting.freshness": ("check_freshness",),
    ".hosting.house": ("parse_house",),
    ".hosting.models": ("anthropic_request", "ollama_request", "read_anthropic", "read_ollama"),
    ".hosting.prompt": ("build_prompt",),
    ".hosting.records": ("Draft", "Message", "Stay"),
    ".hosting.reply": ("check_reply",),
    ".staylog.link": ("decode_link", "encode_stay"),
    ".text.language": ("language_of",),
    ".text.names": ("match_name",),
    ".text.plain": ("plain_text",),
    ".text.prices": ("Price", "find_prices"),
    ".text.topics": ("find_topics", "topics_of"),
    ".text.vocabulary": ("Vocabulary",),
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        for home, names in _HOMES.items():
            if name in names:
                value = globals()[name] = getattr(import_module(home, __name__), name)
                return value
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
