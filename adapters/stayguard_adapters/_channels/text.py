"""A message's body as plain text. A guest's `<3` or `a < b` is not markup."""

import html
import re
from typing import Final

_MARKUP: Final = re.compile(
    r"</(?:a|b|body|div|em|font|h[1-6]|html|i|li|p|span|strong|table|u)>"
    r"|<br ?/?>|<p>|<(?:img|a)\s[^<>]*=[^<>=]*+>",
    re.IGNORECASE,
)
_TAG: Final = re.compile(r"<(/?)([a-zA-Z][a-zA-Z0-9:]*+|!)(?=[\s/>]|(?<=!))([^<>]*+)>")
_HREF: Final = re.compile(r"""\bhref\s*+=\s*+["']?([^\s"']*+)""", re.IGNORECASE)
_ENTITY: Final = re.compile(r"&(?:[a-zA-Z][a-zA-Z0-9]{1,31}|#[0-9]{1,7}|#[xX][0-9a-fA-F]{1,6});")
_BLOCKS: Final = frozenset(
    {"blockquote", "div", "h1", "h2", "h3", "h4", "h5", "h6", "li", "p", "tr"}
)
_UNSEEN: Final = frozenset({"head", "script", "style", "title"})
# More than any channel lets a host send, and far less than the kernel refuses.
_LONGEST: Final = 70_000


def shortened(text: str) -> str:
    """Drop the middle of a huge message, so that its thread can still be read."""
    if len(text) <= _LONGEST:
        return text
    return f"{text[: _LONGEST // 2]}\n[…]\n{text[-_LONGEST // 2 :]}"


def has_markup(text: str) -> bool:
    return _MARKUP.search(text) is not None


def plain(text: str) -> str:
    """Read a field that is mostly text, and now and then HTML."""
    return from_html(text) if has_markup(text) else re.sub(r"\r\n?", "\n", text).strip()


def decoded(text: str) -> str:
    """Only an entity with its semicolon counts, or `&copy=1` in an address would change."""
    return _ENTITY.sub(lambda found: html.unescape(found[0]), text).replace("\xa0", " ")


def unindented(text: str) -> str:
    lines = "\n".join(line.strip() for line in re.split(r"\r\n?|\n", text))
    return re.sub(r"\n{3,}", "\n\n", lines).strip()


def from_html(markup: str) -> str:
    """Pictures and attached files leave nothing. A link keeps its address."""
    parts: list[str] = []
    position, unseen, link = 0, None, None
    for tag in _TAG.finditer(markup):
        closes, name = bool(tag[1]), tag[2].lower()
        if not unseen and tag.start() > position:
            parts.append(decoded(markup[position : tag.start()]))
        position = tag.end()
        if unseen:
            unseen = None if closes and name == unseen else unseen
        elif name in _UNSEEN and not closes:
            unseen = name
        elif name == "br":
            parts.append("\n")
            position += markup.startswith("\n", position) + 2 * markup.startswith("\r\n", position)
        elif name in _BLOCKS and parts and not parts[-1].endswith("\n"):
            parts.append("\n\n" if name == "p" else "\n")
        elif name == "td" and closes:
            parts.append(" ")
        elif name == "a" and not closes:
            address = _HREF.search(tag[3])
            link = len(parts), decoded(address[1]) if address else ""
        elif name == "a" and link:
            parts[link[0] :] = [_link("".join(parts[link[0] :]), link[1])]
            link = None
    # A guest who merely types `<style>` must not lose the rest of the message.
    return unindented("".join(parts) + decoded(markup[position:]))


def _link(label: str, address: str) -> str:
    if "getattach.php" in address or "muscache.com/" in address or not label.strip():
        return ""
    is_news = address.startswith("http") and label.strip().rstrip("/") not in address
    return f"{label} ({address})" if is_news else label
