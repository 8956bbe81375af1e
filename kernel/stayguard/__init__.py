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
    ".booking.window": ("DateRange", "Slot", "WindowVerdict", "check_window"),
    ".hosting.codes": ("codes_state",),
    ".hosting.freshness": ("Freshness", "check_freshness"),
    ".hosting.house": ("House", "parse_house"),
    ".hosting.models": (
        "ModelAnswer",
        "anthropic_request",
        "ollama_request",
        "read_anthropic",
        "read_ollama",
    ),
    ".hosting.prompt": ("Prompt", "build_prompt"),
    ".hosting.records": ("Draft", "Message", "Stay"),
    ".hosting.reply": ("Finding", "ReplyVerdict", "check_reply"),
    ".staylog.link": ("Envelope", "Link", "decode_link", "encode_stay"),
    ".text.language": ("language_of",),
    ".text.names": ("NameMatch", "match_name"),
    ".text.plain": ("plain_text",),
    ".text.prices": ("Price", "find_prices"),
    ".text.topics": ("TopicMark", "find_topics", "topics_of"),
    ".text.vocabulary": ("Vocabulary",),
}

if TYPE_CHECKING:
    from ._errors import StayguardError as StayguardError
    from ._time import local_day as local_day
    from .booking.window import DateRange as DateRange
    from .booking.window import Slot as Slot
    from .booking.window import WindowVerdict as WindowVerdict
    from .booking.window import check_window as check_window
    from .hosting.codes import codes_state as codes_state
    from .hosting.freshness import Freshness as Freshness
    from .hosting.freshness import check_freshness as check_freshness
    from .hosting.house import House as House
    from .hosting.house import parse_house as parse_house
    from .hosting.models import ModelAnswer as ModelAnswer
    from .hosting.models import anthropic_request as anthropic_request
    from .hosting.models import ollama_request as ollama_request
    from .hosting.models import read_anthropic as read_anthropic
    from .hosting.models import read_ollama as read_ollama
    from .hosting.prompt import Prompt as Prompt
    from .hosting.prompt import build_prompt as build_prompt
    from .hosting.records import Draft as Draft
    from .hosting.records import Message as Message
    from .hosting.records import Stay as Stay
    from .hosting.reply import Finding as Finding
    from .hosting.reply import ReplyVerdict as ReplyVerdict
    from .hosting.reply import check_reply as check_reply
    from .staylog.link import Envelope as Envelope
    from .staylog.link import Link as Link
    from .staylog.link import decode_link as decode_link
    from .staylog.link import encode_stay as encode_stay
    from .text.language import language_of as language_of
    from .text.names import NameMatch as NameMatch
    from .text.names import match_name as match_name
    from .text.plain import plain_text as plain_text
    from .text.prices import Price as Price
    from .text.prices import find_prices as find_prices
    from .text.topics import TopicMark as TopicMark
    from .text.topics import find_topics as find_topics
    from .text.topics import topics_of as topics_of
    from .text.vocabulary import Vocabulary as Vocabulary
else:
    __all__ = [name for names in _HOMES.values() for name in names]
    __all__.sort()

    def __getattr__(name: str) -> object:
        for home, names in _HOMES.items():
            if name in names:
                value = globals()[name] = getattr(import_module(home, __name__), name)
                return value
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
