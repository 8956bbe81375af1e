"""Which addresses may be shown to the buyer or followed."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Final, Literal, TypeAlias

from .._values import as_text, as_texts
from .prose import HIDDEN, SPACES

LinkReason: TypeAlias = Literal["not_https", "malformed", "not_returned"]

SECURITY_REFUSAL: Final = "That cannot be done safely."
MAX_LINK_LENGTH: Final = 8_000
_SCHEME: Final = "(?ai)https://"
# No user part and no letters beyond ASCII: either can make one host look like another.
_HOST: Final = r"(?:[a-z0-9_-]+(?:\.[a-z0-9_-]+)*\.?|\[[0-9a-f:.]+\])(?::[0-9]{1,5})?"
_BARRED: Final = f'\0-\x1f\x7f-\x9f\ud800-\udfff\u2028\u2029{HIDDEN}{SPACES}<>"“”\\\\'
_LINK: Final = f"{_SCHEME}{_HOST}(?:[/?#][^{_BARRED}]*)?"


@dataclass(frozen=True, slots=True)
class LinkVerdict:
    """`reasons` are for the developer. `text` is for the buyer, and tells a prober nothing."""

    ok: bool
    reasons: tuple[LinkReason, ...]
    text: str

    def __bool__(self) -> bool:
        return self.ok


def check_link(url: str, links: Sequence[str]) -> LinkVerdict:
    """Allow an HTTPS address only if it is one of `links`, the answer's link fields."""
    is_https = re.match(_SCHEME, as_text(url, "url")) is not None
    faults: dict[LinkReason, bool] = {
        "not_https": not is_https,
        "malformed": is_https and not is_sound(url),
        "not_returned": url not in as_texts(links, "links"),
    }
    reasons = tuple(reason for reason, found in faults.items() if found)
    return LinkVerdict(not reasons, reasons, SECURITY_REFUSAL if reasons else "")


def is_sound(url: str | None) -> bool:
    return url is not None and len(url) <= MAX_LINK_LENGTH and bool(re.fullmatch(_LINK, url))


def link_lines(url: str | None, label: str = "Link") -> list[str]:
    return [f"{label}: {url}"] if is_sound(url) else []
