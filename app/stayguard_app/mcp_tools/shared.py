"""What every group of tools needs: hints, errors, and other people's text kept as text."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Final

from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import ToolAnnotations

from stayguard import StayguardError

_UNSEEN: Final = "\N{REPLACEMENT CHARACTER}"
# Emoji and several scripts need the two joiners.
_KEPT: Final = "\t\n\N{ZERO WIDTH NON-JOINER}\N{ZERO WIDTH JOINER}"
_BRACKETS: Final = {
    **dict.fromkeys(map(ord, "<\N{FULLWIDTH LESS-THAN SIGN}\N{SMALL LESS-THAN SIGN}"), "&lt;"),
    **dict.fromkeys(
        map(ord, ">\N{FULLWIDTH GREATER-THAN SIGN}\N{SMALL GREATER-THAN SIGN}"), "&gt;"
    ),
}


def hints(
    *, reads: bool = False, destroys: bool = False, repeats: bool = False, reaches: bool = True
) -> ToolAnnotations:
    """`repeats`: a second call changes nothing more. `reaches`: it may talk to another system."""
    return ToolAnnotations(
        read_only_hint=reads,
        destructive_hint=destroys,
        idempotent_hint=reads or repeats,
        open_world_hint=reaches,
    )


@contextmanager
def as_tool_error() -> Iterator[None]:
    try:
        yield
    except StayguardError as error:
        raise ToolError(f"{error.code}: {error.message}") from None


def visible(text: str) -> str:
    """Put a mark for characters that a model would read and a person would not see."""
    shown = "".join(_UNSEEN if _is_unseen(each) else each for each in "\n".join(text.splitlines()))
    return re.sub(f"{_UNSEEN}+", _UNSEEN, shown)


def without_unseen(text: str) -> str:
    """A person cannot approve what no screen shows."""
    return "".join(each for each in "\n".join(text.splitlines()) if not _is_unseen(each))


def _is_unseen(character: str) -> bool:
    # Tag characters and the supplement of variation selectors can spell whole sentences.
    if "\U000e0000" <= character <= "\U000e0fff":
        return True
    return character not in _KEPT and unicodedata.category(character) in {"Cc", "Cf", "Cs"}


def marked(text: str, author: str = "guest") -> str:
    """Fence a text in. No bracket is left inside, so nothing in it can close the fence."""
    return f"<{author}_text>{visible(text).translate(_BRACKETS)}</{author}_text>"
