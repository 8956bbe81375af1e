"""`plain_text`."""

import re
from typing import Final

from stayguard import plain_text
from stayguard.text.plain import plain_with_origins

from ..target import Target, require, texts_of, to_text

# Tags, entities, links and fences hold letters of their own, which may go.
_LETTERED_MARKUP: Final = re.compile(r"[<&\[]|[`~]{3}")


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text))


def check(data: bytes) -> None:
    text = to_text(data)
    plain = plain_text(text)
    require(plain_text(plain) == plain, "a second call changes nothing")
    if not _LETTERED_MARKUP.search(re.sub(r"[\\*_]", "", text)):
        require(_letters(plain) == _letters(text), "no letter or digit is lost, added or moved")
    traced, origins = plain_with_origins(text)
    require(traced == plain, "tracing the origins changes no text")
    if origins is not None:
        require(len(origins) == len(plain), "each character has an origin")
        require(list(origins) == sorted(origins), "origins never decrease")
        require(all(0 <= at < len(text) for at in origins), "origins lie in the text")


TARGET: Final = Target(check, lambda: texts_of("text", "plain_text"), readers=[plain_text])
