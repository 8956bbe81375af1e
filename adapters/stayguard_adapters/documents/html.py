"""What a reader sees of an HTML page, and its schema.org reservations. Nothing is fetched."""

import json
import re
from collections.abc import Iterator, Mapping
from typing import Any, Final

from lxml import etree
from lxml.html import HtmlElement, HTMLParser, document_fromstring

from .layout import as_text
from .records import Part, refusal

# fmt: off
_BLOCKS: Final = frozenset({
    "address", "article", "aside", "blockquote", "caption", "center", "dd", "div", "dl", "dt",
    "fieldset", "figure", "footer", "form", "h1", "h2", "h3", "h4", "h5", "h6", "header", "hr",
    "legend", "li", "main", "nav", "ol", "p", "pre", "section", "table", "td", "th", "title", "ul",
})
# Struck-out text is the old date of a changed booking.
_UNSEEN: Final = frozenset({
    "del", "head", "rp", "rt", "s", "script", "select", "strike", "style", "svg", "template",
})
# fmt: on
_UNSEEN_STYLE: Final = re.compile(
    r"display\s*:\s*none|visibility\s*:\s*hidden|line-through", re.IGNORECASE
)
_BLOCK_STYLE: Final = re.compile(
    r"display\s*:\s*(?:block|flex|grid|table|inline-block)", re.IGNORECASE
)
_PARTING_STYLE: Final = re.compile(r"display\s*:\s*(?:flex|grid)", re.IGNORECASE)
_CLASS_STYLE: Final = re.compile(f"line-through|{_PARTING_STYLE.pattern}", re.IGNORECASE)
_SPACES: Final = re.compile("[ \t\r\n\f\xa0]+")
_INVISIBLE: Final = re.compile("[\xad\u034f\u200b\u200e\u200f\u2060\ufeff]")


def read_html(source: str) -> Part:
    parser = HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, no_network=True)
    # Whatever follows the end tag would be dropped, and mail programs append whole pages.
    source = re.sub(r"(?i)</(?:html|body)\s*>", "", source)
    try:
        root = document_fromstring(source.encode(errors="replace"), parser)
    except etree.ParserError:
        return Part()
    if any("depth" in error.message for error in parser.error_log):
        raise refusal("corrupt")  # The parser stopped there, and half a page may mislead.
    page = _Page(_class_styles(root))
    page.add(root)
    page.end_line()
    markup = [*_json_ld(root)] or [*_microdata(root)]
    return Part((as_text(page.rows),), tuple(markup))


def _class_styles(root: HtmlElement) -> dict[str, str]:
    """Give the classes that strike text out or part it. What a class hides, a script may show."""
    sheet = "".join(style.text or "" for style in root.iter("style"))
    styles = {}
    for rule in sheet.split("}"):
        selectors, _, body = rule.rpartition("{")
        if found := _CLASS_STYLE.search(body):
            for selector in selectors.rpartition("{")[2].split(","):
                if name := re.fullmatch(r"\w*\.([\w-]+)", selector.strip()):
                    styles[name[1]] = found[0]
    return styles


class _Page:
    def __init__(self, styles: Mapping[str, str]) -> None:
        self._styles = styles
        self.rows: list[list[str]] = []
        self._line: list[str] = []

    def end_line(self, *, keep_blank: bool = False) -> None:
        line = _SPACES.sub(" ", _INVISIBLE.sub("", "".join(self._line))).strip()
        self._line = []
        if line or keep_blank:
            self.rows.append([line] if line else [])

    def add(self, element: HtmlElement, *, keep_lines: bool = False) -> None:
        inherited = (self._styles.get(name, "") for name in element.get("class", "").split())
        style = ";".join([*inherited, element.get("style", "")])
        if element.tag in _UNSEEN or "hidden" in element.attrib or _UNSEEN_STYLE.search(style):
            return
        if element.tag == "br":
            self.end_line(keep_blank=True)
        elif element.tag == "input" and element.get("type", "text").lower() in {"text", "date"}:
            self.end_line()
            self._line.append(f"{element.get('value', '')} ")
        elif element.tag == "tr":
            self._add_row(element)
            return
        keep_lines = keep_lines or element.tag == "pre" or "pre-" in style
        is_block = element.tag in _BLOCKS or _BLOCK_STYLE.search(style)
        if is_block:
            self.end_line()
        self._add_text(element.text, keep_lines)
        is_parting = _PARTING_STYLE.search(style)
        for child in element:
            self.add(child, keep_lines=keep_lines)
            if is_parting:
                self.end_line()
            self._add_text(child.tail, keep_lines)
            # Styles that we do not load often part two such neighbours: a label and its value.
            if not child.tail and child.tag in {"span", "label"} and child.get("class"):
                self._line.append(" ")
        if is_block:
            self.end_line()

    def _add_text(self, text: str | None, keep_lines: bool) -> None:
        first, *rest = (text or "").split("\n") if keep_lines else [text or ""]
        self._line.append(first)
        for line in rest:
            self.end_line(keep_blank=True)
            self._line.append(line)

    def _add_row(self, row: HtmlElement) -> None:
        self.end_line()
        cells = []
        for child in row:
            cell = _Page(self._styles)
            cell.add(child)
            cell.end_line()
            cells.append([each for each in cell.rows if each])
        is_flat = len(cells) > 2 and all(len(line) == 1 for cell in cells for line in cell)
        if is_flat or all(len(cell) <= 1 for cell in cells):
            self.rows.append(["\n".join(map("\t".join, cell)) for cell in cells])
        else:  # A column of a layout, to be read from top to bottom.
            self.rows += [line for cell in cells for line in cell]


def _is_reservation(kind: object) -> bool:
    kinds = kind if isinstance(kind, list) else [kind]
    return any(isinstance(each, str) and each.endswith("LodgingReservation") for each in kinds)


def _json_ld(root: HtmlElement) -> Iterator[dict[str, Any]]:
    for script in root.iter("script"):
        if "ld+json" not in script.get("type", "").lower():
            continue
        source = re.sub(r"<!\[CDATA\[|\]\]>|<!--|-->", "", script.text or "").strip("/* \t\r\n;")
        try:
            # A price must not pass through a float.
            waiting = [json.loads(source, parse_float=str, strict=False)]
        except (ValueError, RecursionError):
            continue  # The visible text remains.
        while waiting:
            value = waiting.pop()
            if isinstance(value, dict) and _is_reservation(value.get("@type")):
                yield value
            elif isinstance(value, dict | list):
                waiting += reversed([*value.values()] if isinstance(value, dict) else value)


def _microdata(element: HtmlElement) -> Iterator[dict[str, Any]]:
    if _is_reservation(element.get("itemtype", "").split()):
        yield {**_properties(element), "@type": "LodgingReservation"}
    else:
        for child in element:
            yield from _microdata(child)


def _properties(scope: HtmlElement) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for child in scope:
        is_item = "itemscope" in child.attrib or "itemtype" in child.attrib
        if names := child.get("itemprop", "").split():
            value = _properties(child) if is_item else _value(child)
            for name in names:
                found.setdefault(name, value)
        if not is_item:
            for name, value in _properties(child).items():
                found.setdefault(name, value)
    return found


def _value(element: HtmlElement) -> str:
    link = element.get("href") if element.tag == "link" else None
    text = element.get("content") or element.get("datetime") or link or element.text_content()
    return _SPACES.sub(" ", text).strip()
