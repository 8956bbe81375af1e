"""The optional fields. Each is given only where the document shows it plainly."""

import re
from collections.abc import Iterator
from decimal import Decimal
from typing import Final, TypeAlias

from ...text.prices import find_prices
from .._fields import CHANNELS, MAX_POINTS, NOTE_TAGS
from .document import REACH, Document
from .words import has, member, pattern

Money: TypeAlias = tuple[Decimal, str]
_DOLLARS: Final = r"(?<![a-z])(usd|cad|aud|nzd|sgd|hkd|twd|mxn)(?![a-z])"
_COUNT: Final = r"(?<![0-9.,])([0-9]{1,3}(?:[,. ][0-9]{3}){1,3}|[0-9]{1,10})(?![.,]?[0-9])"
_TOTALS: Final = ("grand_total", "total", "payable")
# The first two channels are ordinary words, and 公式サイト stands in most footers.
_ORDINARY: Final = 2
_TOP_LINES: Final = 2
_BREAKFAST, _DINNER, _BOTH, _NO_MEALS = range(4)


def read_channel(document: Document, start: int, end: int) -> str | None:
    plain, said, other = set[int](), set[int](), set[int]()
    cells = document.cells_in(start, end)
    for match in pattern(r"(?<![a-z0-9-])<channel>(?![0-9-])|(?=[^ -~])<channel>").finditer(
        document.folded, start, end
    ):
        number, cell = int(member("channel", match[0])), document.cell_at(match.start())
        sentence = document.around(*match.span())
        is_advert = document.topic_at(match.start()) == "advert"
        if cell.label == "channel" and not is_advert:
            plain.add(number)
        elif cell.label in {"name", "kind", "guest"} or has("not_channel", sentence) or is_advert:
            continue
        elif number <= _ORDINARY:
            if re.search(r"[^ -~]", match[0]) and has(
                "booked_through", document.after(match.end())
            ):
                said.add(number)
        elif cell.label == "subject" or document.is_header(cell):
            plain.add(number)
        elif has("booked_through", sentence) or cell in cells[:_TOP_LINES]:
            said.add(number)
        elif not has("lodging dwelling", sentence):
            other.add(number)
    found = plain or said or other
    return CHANNELS[found.pop() - 1] if len(found) == 1 else None


def read_signs(document: Document) -> dict[str, str]:
    """Say which currency the document means by $ and ¥, where it shows that."""
    signs = {}
    if len(dollars := set(re.findall(_DOLLARS, document.folded))) == 1:
        signs["$"] = dollars.pop().upper()
    if (document.is_japanese or has("yen", document.folded)) and not has("yuan", document.folded):
        signs["¥"] = "JPY"
    return signs


def read_total(document: Document, start: int, end: int, signs: dict[str, str]) -> Money | None:
    totals: dict[str, set[Money | None]] = {label: set() for label in _TOTALS}
    for label, money in _totals(document, start, end, signs):
        totals[label].add(money)
    if has("deduction", document.folded[start:end]) or read_points(document, start, end):
        totals["payable"].clear()
    found = next(filter(None, totals.values()), set())
    return found.pop() if len(found) == 1 else None


def _totals(
    document: Document, start: int, end: int, signs: dict[str, str]
) -> Iterator[tuple[str, Money | None]]:
    labels = pattern("<label.grand_total label.total label.payable>")
    for match in labels.finditer(document.folded, start, end):
        index = document.index_at(match.start())
        cell = document.cells[index]
        lead = document.before(match.start()).rpartition("|")[2]
        if document.topic_at(match.start()) != "stay" or has("aside part label.other", lead[-24:]):
            continue
        if re.search(r"[㐀-鿿]\Z", lead):
            continue
        if not cell.is_bare_label:
            text = document.folded[match.end() : min(cell.end, match.end() + REACH)]
            beside = [
                each for each in document.cells[index + 1 : index + 2] if each.line == cell.line
            ]
            text = " ".join([text, *(document.value(each) for each in beside if not each.label)])
            yield from _priced(member("label", match[0]), text, document.is_japanese, signs)
    for cell in document.cells_in(start, end):
        if cell.label in _TOTALS and cell.inherits and document.topic_at(cell.start) == "stay":
            above = document.cells[document.index_at(cell.start) - 1]
            remark = re.findall(r"\([^()]*\)", document.folded[above.start : above.end][:90])
            text = " ".join([*(remark if above.is_bare_label else ()), document.value(cell)])
            yield from _priced(cell.label, text, document.is_japanese, signs)


def _priced(
    label: str, text: str, is_japanese: bool, signs: dict[str, str]
) -> Iterator[tuple[str, Money | None]]:
    # Byte 0x5C is the yen sign in Shift_JIS.
    text = text.replace("\\", "¥") if is_japanese else text
    # "Total (EUR) 465.00"
    text = re.sub(r"\(([a-z]{3})\)[ :]{0,2}(?=[0-9])", r"\1 ", text)
    text = re.sub(r"(?<![a-z])[a-z]{3}(?![a-z])", lambda code: code[0].upper(), text)
    prices = [price for price in find_prices(text) if price.kind == "amount"]
    if not prices:
        return
    price = prices[0]
    lead, rest = text[: price.start].lower(), text[price.end :].lower()
    if (has("part", lead) and not has("inclusive", lead)) or has("aside", lead):
        return
    if pattern(r" ?(?:/|<part>(?! ?<inclusive>)|[x×] ?[0-9])").match(rest) or len(lead) > 50:
        return
    currency = price.currency or signs.get(re.sub("[0-9., -]", "", price.text))
    yield label, (price.amount, currency) if price.amount is not None and currency else None


def read_points(document: Document, start: int, end: int) -> int | None:
    found = [
        match[1]
        for cell in document.cells_in(start, end)
        if cell.label == "points"
        and (match := pattern(f"[ ▲△-]{{0,2}}{_COUNT}").match(document.value(cell)))
    ]
    shape = f"(?<=[a-z ])<spent> {_COUNT} (?:[a-z]+ ){{0,2}}<points>"
    shape += f"|{_COUNT} ?<points>[ をご]{{0,2}}<spent>(?!<not_spent>)"
    for match in pattern(shape).finditer(document.folded, start, end):
        if not has("condition aside", document.before(match.start())):
            found.append(match[1] or match[2])
    counts = {int(re.sub("[^0-9]", "", each)) for each in found}
    return counts.pop() if len(counts) == 1 and max(counts) <= MAX_POINTS else None


def read_note(document: Document, start: int, end: int) -> str | None:
    found = {
        int(member("note", match[0])) - 1
        for match in pattern("<note>").finditer(document.folded, start, end)
        if document.topic_at(match.start()) == "stay"
        and not has("condition not_note", document.around(*match.span()))
    }
    meals = found & {_BREAKFAST, _DINNER, _BOTH}
    if meals and _NO_MEALS in found:
        return None
    if _BOTH in meals or len(meals) > 1:
        return NOTE_TAGS[_BOTH]
    return NOTE_TAGS[min(found)] if found else None
