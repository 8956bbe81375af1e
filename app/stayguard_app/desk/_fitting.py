"""Allowing for small models: a short context, and quotation marks around the answer."""

import re
from typing import Final

from stayguard import Prompt

# In bytes of UTF-8, which follow tokens in any script. With a house file, this fits 8,192 tokens.
_CONVERSATION_BYTES: Final = 10_000
# `build_prompt` escapes every "<" of a message, so these tags are its own.
_CONVERSATION: Final = re.compile(r"(?<=<conversation>\n).*(?=\n</conversation>)", re.DOTALL)
_TURN: Final = re.compile(r"<(guest|host)_message[^<]*</\1_message>")
_QUOTES: Final = {'"': '"', "“": "”", "„": "“”", "«": "»", "»": "«", "「": "」", "'": "'"}


def with_short_conversation(prompt: Prompt) -> Prompt:
    """Drop the oldest messages. Cutting after the masking keeps the codes that they gave masked."""
    return Prompt(prompt.system, _CONVERSATION.sub(lambda found: _newest(found[0]), prompt.user))


def _newest(conversation: str) -> str:
    if len(conversation.encode()) <= _CONVERSATION_BYTES:
        return conversation
    kept: list[str] = []
    room = _CONVERSATION_BYTES
    for turn in reversed(list(_TURN.finditer(conversation))):
        text = _without_middle(turn[0])
        if (room := room - len(text.encode())) < 0:
            kept.append("(Earlier messages are left out.)")
            break
        kept.append(text)
    return "\n".join(reversed(kept))


def _without_middle(turn: str) -> str:
    raw, end = turn.encode(), _CONVERSATION_BYTES // 5
    if len(raw) <= 2 * end:
        return turn
    return (raw[:end] + b"\n(A part is left out.)\n" + raw[-end:]).decode(errors="ignore")


def unquoted(text: str) -> str:
    """Take off one pair of marks around the whole text, and leave `"A" or "B"` as it is."""
    text = text.strip()
    opening, inner, closing = text[:1], text[1:-1], text[-1:]
    is_pair = bool(inner) and closing in _QUOTES.get(opening, "")
    if not is_pair:
        return text
    # An inner quotation opens before it closes, and an apostrophe stands inside a word.
    marks = re.escape(opening + closing)
    first = re.search(rf"(?<!\w)[{marks}]|[{marks}](?!\w)", inner)
    opens = first and first[0] == opening and not inner[: first.start()][-1:].strip()
    return inner.strip() if first is None or opens else text
