"""Markdown out, since channels show it as typed."""

import re
from collections.abc import Sequence
from typing import Final

from .._values import as_text

# Every construct holds one of these.
_MARK: Final = re.compile(r"[*_`~\\<>&\[|#+=]|-[ \t]*-")


def plain_text(text: str) -> str:
    """Take Markdown out. Addresses, list order, line breaks and the signs of a code stay."""
    return _plain(text, with_origins=False)[0]


def plain_with_origins(text: str) -> tuple[str, Sequence[int] | None]:
    """Also give each character's offset in `text`, or None when the text is unchanged.

    Offsets never decrease. A character that was put in has the offset of what it replaced.
    """
    return _plain(text, with_origins=True)


def _plain(text: str, *, with_origins: bool) -> tuple[str, Sequence[int] | None]:
    if not _MARK.search(as_text(text, "text")):
        return text, None
    from .markdown.rounds import settle  # Most texts never need its patterns compiled.

    return settle(text, with_origins=with_origins)
