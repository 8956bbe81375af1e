"""The HTML that Markdown allows: simple tags, autolinks and entities."""

import re
from collections.abc import Iterator
from html.entities import name2codepoint
from typing import Final

from .source import Edit, Source

_TAG: Final = re.compile(
    r"""<(?:
      (?P<autolink>(?:[A-Za-z]+://|mailto:|tel:|www\.|[A-Za-z0-9._+-]+@)[^ \t\r\n<>]+)
    | (?P<closing>/)?(?P<name>[A-Za-z][A-Za-z1-6]*)
      (?:[ ]+[A-Za-z-]+=(?:"[^"<>]*"|'[^'<>]*'|[^ "'<>]+))*[ ]*/?
    )>""",
    re.VERBOSE,
)
_ADDRESS: Final = re.compile(r""" (?:href|src)=["']?([^ "'>]+)""", re.IGNORECASE | re.ASCII)
_CODE: Final = frozenset({"code", "kbd", "tt"})
_BLOCK: Final = frozenset(
    {"blockquote", "div", "h1", "h2", "h3", "h4", "h5", "h6", "li", "ol", "p", "pre", "ul"}
)
_INLINE: Final = frozenset(
    {"a", "b", "del", "em", "i", "ins", "mark", "s", "small", "span", "strike", "strong", "u"}
)
_BREAK: Final = frozenset({"br", "hr"})
_KNOWN: Final = _CODE | _BLOCK | _INLINE | _BREAK | {"img"}
_NEED_NO_CLOSING: Final = _BREAK | {"img", "li", "p"}

_ENTITY: Final = re.compile(
    r"&(?:amp;)*(?:\#(?P<decimal>[0-9]{1,7})|\#[xX](?P<hex>[0-9A-Fa-f]{1,6})|(?P<name>[A-Za-z0-9]+));"
)
_NAMED: Final = {**name2codepoint, "apos": ord("'"), "dollar": ord("$"), "nbsp": ord(" ")}


def tag_edits(source: Source) -> Iterator[Edit]:
    tags = list(_TAG.finditer(source.view))
    # A tag that is never closed may be a blank left to fill in: "the code is <code>".
    closed = {tag["name"].lower() for tag in tags if tag["closing"]}
    address = ""
    numbers: list[int | None] = []
    line_start = 0
    for tag in tags:
        start, end = tag.span()
        name = (tag["name"] or "").lower()
        if tag["autolink"]:
            yield start, start + 1, ""
            yield end - 1, end, ""
        if name not in _KNOWN or not (name in closed or name in _NEED_NO_CLOSING):
            continue
        written = "`" if name in _CODE else ""
        if name in {"a", "img"} and (found := _ADDRESS.search(source.text, start, end)):
            written, address = ("[", found[1]) if name == "a" else (found[1], address)
        elif name == "a" and address:
            written, address = f"]({address})", ""
        elif name in _BLOCK or name in _BREAK:
            if _breaks_line(source, tag, line_start):
                written = "\n"
            if not tag["closing"] or written:
                line_start = end
            written += _list_mark(name, bool(tag["closing"]), numbers)
        yield start, end, written


def _breaks_line(source: Source, tag: re.Match[str], line_start: int) -> bool:
    after = source.at(tag.end())
    if after in "\r\n":
        return False
    if tag["name"].lower() in _BREAK:
        return True
    if tag["closing"]:
        return after != "<"
    return tag.start() != line_start and source.at(tag.start() - 1) not in "\r\n"


def _list_mark(name: str, closing: bool, numbers: list[int | None]) -> str:
    """`numbers` has the last number of each open list, or None for a list of bullets."""
    if name in {"ol", "ul"}:
        if closing:
            del numbers[-1:]
        else:
            numbers.append(0 if name == "ol" else None)
    if name != "li" or closing:
        return ""
    if not numbers or numbers[-1] is None:
        return "- "
    numbers[-1] += 1
    return f"{numbers[-1]}. "


def entity_edits(source: Source) -> Iterator[Edit]:
    for entity in _ENTITY.finditer(source.view):
        if entity["name"]:
            code = _NAMED.get(entity["name"], 0)
        else:
            code = int(entity["decimal"]) if entity["decimal"] else int(entity["hex"], 16)
        if 0x20 <= code < 0x7F or 0xA0 <= code < 0xD800 or 0xE000 <= code <= 0x10FFFF:
            yield *entity.span(), chr(code)
