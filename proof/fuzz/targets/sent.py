"""`find_sent`. An input is the sent text, a NUL, and the text that the channel shows."""

import html
from collections.abc import Iterator
from typing import Final

from stayguard import find_sent

from ..target import Target, decomposed, inputs_of, require, to_text


def _is_found(sent: str, shown: str, *, sender: str = "host", is_old: bool = False) -> bool:
    message = {"id": "m1", "sender": sender, "text": shown, "sent_at": "2027-02-20T10:00:00Z"}
    return find_sent(sent, [message], ["m1"] if is_old else []).found


def check(data: bytes) -> None:
    sent, _, shown = to_text(data).partition("\0")
    if _is_found(sent, shown):
        require(not _is_found(sent, shown, sender="guest"), "a guest's message confirms nothing")
        require(not _is_found(sent, shown, is_old=True), "an old message confirms nothing")
    whole = f"{sent}\nThe gate takes 4821 now."
    require(_is_found(whole, whole), "an exact copy is found")
    if "&" not in sent:
        require(_is_found(whole, html.escape(whole)), "a copy with HTML entities is found")
    require(_is_found(whole, whole.replace("\n", "\r\n")), "a copy with CRLF is found")
    require(_is_found(decomposed(whole), whole), "a copy with joined accents is found")
    if "gate" not in (sent + shown).lower():
        require(not _is_found(whole, shown), "a copy that lacks the last line is not found")
        other = f"{shown}\nThe gate takes 4822 now."
        require(not _is_found(whole, other), "a copy with another code is not found")


def _pairs() -> Iterator[str]:
    for each in inputs_of("find_sent"):
        for message in each.get("messages") or ():
            yield f"{each.get('text')}\0{message['text']}"


TARGET: Final = Target(
    check,
    _pairs,
    readers=[
        lambda text: _is_found(text, text.replace("\0", "?")),
        lambda text: _is_found(*text.partition("\0")[::2]),
    ],
)
