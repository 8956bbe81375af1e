"""The optional fields. Each is given only where the document shows it plainly."""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from typing import Final, TypeAlias

from ...text.prices import find_prices
from .._fields import CHANNELS, MAX_POINTS, NOTE_TAGS
from .document import REACH, Document
from .words import has, member, pattern

Money: TypeAlias = tuple[Decimal, str]
_COUNT: Final = r"(?<![0-9.,])([0-9]{1,3}(?:[,. ][0-9]{3}){1,3}|[0-9]{1,10})(?![.,]?[0-9])"
# "Prepaid: 0.00" says that nothing was.
_NOTHING: Final = "[ :|$€£¥]{1,4}0(?:[.,]00)?(?![0-9.,])"
_TOTALS: Final = ("grand_total", "total", "payable", "price")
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
    dollars = {member("dollar", each) for each in pattern("<dollar>").findall(document.folded)}
    if len(dollars) == 1:
        signs["$"] = dollars.pop().upper()
    if (document.is_japanese or has("yen", document.folded)) and not has("yuan", document.folded):
        signs["¥"] = "JPY"
    return signs


def read_totals(
    document: Document, spans: Sequence[tuple[int, int]], signs: dict[str, str]
) -> list[Money | None]:
    """Stays that are listed together share a label. One that only the last has is the trip's."""
    parts = [_by_label(document, *span, signs) for span in spans]
    for label in _TOTALS:
        if all(label in part for part in parts):
            totals = [part[label].pop() if len(part[label]) == 1 else None for part in parts]
            return totals if all(totals) else [None] * len(parts)
    return [None] * len(parts)


def _by_label(
    document: Document, start: int, end: int, signs: dict[str, str]
) -> dict[str, set[Money | None]]:
    is_reduced = has("deduction", document.folded[start:end]) or read_points(document, start, end)
    totals: dict[str, set[Money | None]] = {}
    for label, money in (
        *_totals(document, start, end, signs),
        *_in_total(document, start, end, signs),
    ):
        if not (is_reduced and label in {"payable", "price"}):
            totals.setdefault(label, set()).add(money)
    return totals


def _totals(
    document: Document, start: int, end: int, signs: dict[str, str]
) -> Iterator[tuple[str, Money | None]]:
    labels = pattern("<label.grand_total label.total label.payable>")
    for match in labels.finditer(document.folded, start, end):
        index = document.index_at(match.start())
        cell = document.cells[index]
        lead = _clause(document, match.start())
        if document.topic_at(match.start()) != "stay" or has("aside part old", lead):
            continue
        if pattern(r"(?:[㐀-鿿]|<label.other> ?)\Z").search(lead):
            continue
        if not cell.is_bare_label:
            text = document.folded[match.end() : min(cell.end, match.end() + REACH)]
            text = re.split(r"[;。](?![^(]*\))", text)[0]
            beside = [
                each for each in document.cells[index + 1 : index + 2] if each.line == cell.line
            ]
            text = " ".join([text, *(document.value(each) for each in beside if not each.label)])
            yield from _priced(member("label", match[0]), text, document.is_japanese, signs)
    for cell in document.cells_in(start, end):
        if document.topic_at(cell.start) != "stay":
            continue
        if cell.label == "price" and not cell.inherits:
            yield from _priced("price", document.value(cell), document.is_japanese, signs)
        elif cell.label in _TOTALS and cell.inherits:
            above = document.cells[document.index_at(cell.start) - 1]
            remark = re.findall(r"\([^()]*\)", document.folded[above.start : above.end][:90])
            text = " ".join([*(remark if above.is_bare_label else ()), document.value(cell)])
            yield from _priced(cell.label, text, document.is_japanese, signs)
            # Another sum in the same row may be the new one.
            for each in document.cells_in(cell.end, cell.end + 2):
                if each.line == cell.line and not each.label and above.line == cell.line:
                    yield from _rival(cell.label, text, document.value(each))


def _rival(label: str, text: str, other: str) -> Iterator[tuple[str, None]]:
    if text != other and re.sub("[0-9., ]", "", text) == re.sub("[0-9., ]", "", other):
        yield label, None


def _in_total(
    document: Document, start: int, end: int, signs: dict[str, str]
) -> Iterator[tuple[str, Money | None]]:
    """Prose may name the sum first: "€260 in total"."""
    number = "[0-9][0-9.,]{0,12}"
    amount = f"(?<![^ \n|])(?<![0-9] )(?:[$€£¥] ?{number}|{number} ?[€a-z]{{1,5}})"
    shape = f"({amount}) <in_total>(?![ :|]{{0,3}}[0-9$€£¥])"
    for match in pattern(shape).finditer(document.folded, start, end):
        lead = _clause(document, match.start())
        if document.topic_at(match.start()) == "stay" and not has("aside part old", lead):
            yield from _priced("price", match[1], document.is_japanese, signs)


def _clause(document: Document, offset: int) -> str:
    return re.split("[|、]|, ", document.before(offset))[-1][-24:]


def _priced(
    label: str, text: str, is_japanese: bool, signs: dict[str, str]
) -> Iterator[tuple[str, Money | None]]:
    # Byte 0x5C is the yen sign in Shift_JIS.
    text = text.replace("\\", "¥") if is_japanese else text
    # "Total (EUR) 465.00"
    text = re.sub(r"\(([a-z]{3})\)[ :]{0,2}(?=[0-9])", r"\1 ", text)
    text = re.sub(r"(?<![a-z])[a-z]{3}(?![a-z])", lambda code: code[0].upper(), text)
    text = re.sub(r"\([A-Z]{3}\)[ :]{0,2}(?=\$)|(?<=[0-9] )\$ (?=[A-Z]{3})", "", text)
    prices = [price for price in find_prices(text) if price.kind == "amount"]
    if not prices:
        return
    # A change shows the old sum, an arrow and the new one.
    is_changed = len(prices) > 1 and re.match(" ?-?[→⇒>]", text[prices[0].end :])
    price = prices[1 if is_changed else 0]
    lead, rest = text[: prices[0].start].lower(), text[price.end :].lower()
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
    shape += f"|{_COUNT} ?<points>[ をこ]{{0,2}}<spent>(?!<not_spent>)"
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
        and not re.match(_NOTHING, document.after(match.end()))
    }
    meals = found & {_BREAKFAST, _DINNER, _BOTH}
    if meals and _NO_MEALS in found:
        return None
    if _BOTH in meals or len(meals) > 1:
        return NOTE_TAGS[_BOTH]
    return NOTE_TAGS[min(found)] if found else None
