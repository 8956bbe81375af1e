"""A report as terminal text or Markdown."""

import io
import json
import re
import shutil
import sys
from collections.abc import Callable, Iterator, Sequence
from decimal import Decimal
from typing import Final

import segno
from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from ..terminal import printable
from .report import Price, Report, Row
from .wording import Words

_COMMAND: Final = "stayguard import"
_COLUMNS: Final = (
    *("number", "hotel", "check_in", "check_out"),
    *("channel", "price", "points", "note", "status"),
)
# Narrower than this, a table breaks its dates.
_TABLE_WIDTH: Final = 110


def shown(text: str) -> str:
    """Keep the ideographic space: a name is confirmed exactly as it is shown."""
    return "\u3000".join(map(printable, text.split("\u3000")))


def render(
    report: Report,
    words: Words,
    *,
    markdown: bool = False,
    qr: bool = False,
    fallback: bool = False,
) -> str:
    style = _Markdown(words) if markdown else _Terminal(words)
    linked = [row for row in report.stays if row.url]
    sections = {
        "links": [line for row in linked for line in style.link(row, qr)],
        "stays": [*_stays(report.stays, style)] if report.stays else [],
        "questions": [*_questions(report.stays, style)],
        "problems": [
            style.item(f"{words('text', 'input', position=each.input)}: {each.message}")
            for each in report.problems
        ],
        "fallback": [line for row in linked if fallback for line in style.fallback(row)],
        "notices": [style.item(each.message) for each in report.notices],
    }
    blocks = [
        "\n".join([style.heading(words("heading", key)), *lines]).rstrip("\n")
        for key, lines in sections.items()
        if lines
    ]
    return "\n\n".join(blocks) or words("text", "empty")


class _Terminal:
    def __init__(self, words: Words) -> None:
        self.words = words

    def heading(self, text: str) -> str:
        return text

    def name(self, text: str) -> str:
        return shown(text)

    def item(self, text: str) -> str:
        return f"- {text}"

    def command(self, arguments: str) -> str:
        return f"    {_COMMAND} {arguments}"

    def title(self, row: Row) -> str:
        return f"#{row.number} {self.name(row.hotel_name or '')}  {row.check_in} → {row.check_out}"

    def link(self, row: Row, qr: bool) -> Iterator[str]:
        yield self.title(row)
        yield str(row.url)  # On a line of its own and never wrapped, so that it can be copied.
        if qr:
            drawing = io.StringIO()
            _qr(row).terminal(drawing, compact=True, border=2)
            # The blocks are the light modules, so a light theme would invert the code.
            on, off = ("\x1b[97;40m", "\x1b[0m") if sys.stdout.isatty() else ("", "")
            yield from (f"{on}{line}{off}" for line in drawing.getvalue().splitlines())
        yield ""

    def fallback(self, row: Row) -> Iterator[str]:
        yield self.title(row)
        yield json.dumps(row.fallback, ensure_ascii=False)

    def table(self, headings: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
        width = shutil.get_terminal_size().columns if sys.stdout.isatty() else 400
        is_narrow = width < _TABLE_WIDTH
        table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
        # On a narrow screen a stay takes several lines: its name, and the rest by their headings.
        for heading in headings[:2] if is_narrow else headings:
            table.add_column(Text(heading), overflow="fold")
        for row in rows:
            rest = (f"  {name}: {cell}" for name, cell in zip(headings[2:], row[2:], strict=True))
            table.add_row(*map(Text, (row[0], "\n".join([row[1], *rest])) if is_narrow else row))
        drawing = io.StringIO()
        Console(file=drawing, width=width, height=25, color_system=None).print(table)
        return "\n".join(line.rstrip() for line in drawing.getvalue().splitlines())


class _Markdown(_Terminal):
    def heading(self, text: str) -> str:
        return f"## {text}\n"

    def name(self, text: str) -> str:
        return escaped(text)

    def command(self, arguments: str) -> str:
        return f"  - `{_COMMAND} {arguments}`"

    def link(self, row: Row, qr: bool) -> Iterator[str]:
        yield f"- {self.title(row)}: [{self.words('text', 'open')}]({row.url})"
        if qr:
            yield f"\n  ![QR]({_qr(row).png_data_uri(scale=4)})\n"

    def fallback(self, row: Row) -> Iterator[str]:
        title, document = super().fallback(row)
        yield f"- {title}\n\n  ```json\n  {document}\n  ```\n"

    def table(self, headings: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
        lines = (headings, ["---"] * len(headings), *rows)
        return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)


def escaped(text: str) -> str:
    return re.sub(r"[\\`*_\[\]<>|~&$!]", r"\\\g<0>", shown(text))


def _qr(row: Row) -> segno.QRCode:
    return segno.make_qr(str(row.url), error="L", boost_error=False)


def _stays(rows: Sequence[Row], style: _Terminal) -> Iterator[str]:
    words = style.words
    cells = [_cells(row, style.name, words) for row in rows]
    yield style.table([words("column", key) for key in _COLUMNS], cells)
    yield ""
    yield words("text", "legend")
    for row in rows:
        if row.price and row.price.left_out:
            reason = row.price.left_out.message
            yield style.item(words("text", "left_out", number=row.number, reason=reason))


def _cells(row: Row, escape: Callable[[str], str], words: Words) -> list[str]:
    name = row.hotel_name and escape(row.hotel_name)
    if row.asks("unlisted_name"):
        name = f"{name} ({words('text', 'unlisted')})"
    values = (
        *(row.number, name, row.check_in, row.check_out, row.booking_channel),
        *(row.price and _price(row.price, words), row.points_used, row.notes),
        words("status", row.status),
    )
    return [words("text", "absent") if value is None else str(value) for value in values]


def _price(price: Price, words: Words) -> str:
    original = f"{Decimal(price.amount):,f} {price.currency}"
    if price.left_out:
        return f"{original} → {words('text', 'absent')}"
    if price.yen and price.rate_date:
        return f"{original} → {int(price.yen):,} JPY ({words('text', 'rate', day=price.rate_date)})"
    return original


def _questions(rows: Sequence[Row], style: _Terminal) -> Iterator[str]:
    words = style.words
    for row in rows:
        if row.questions:
            label = [f"#{row.number}", style.name(row.hotel_name or "")]
            if row.input:
                label.append(f"({words('text', 'input', position=row.input)})")
            asked = " ".join(question.message for question in row.questions)
            yield style.item(f"{' '.join(filter(None, label))}: {asked}")
            yield from map(style.command, _answers(row))
        elif row.status in {"expired", "ready"}:
            yield style.item(words("text", "renew", number=row.number))
            yield style.command(f"fix {row.number}")
    if len(unlisted := [str(row.number) for row in rows if row.asks("unlisted_name")]) > 1:
        yield style.item(words("text", "confirm_all"))
        yield style.command(f"confirm {' '.join(unlisted)}")


def _answers(row: Row) -> Iterator[str]:
    """Spell the commands that answer a row. They hold no text from a document."""
    both = row.asks("invalid_dates") or row.asks("date_out_of_range")
    days = (("--check-in", row.check_in), ("--check-out", row.check_out))
    flags = [f"{flag} YYYY-MM-DD" for flag, day in days if both or not day]
    if not row.hotel_name:
        yield " ".join([f'confirm {row.number} --hotel "NAME"', *flags])
    elif flags:
        yield " ".join([f"fix {row.number}", *flags])
    if row.duplicates:
        yield from (f"keep {row.number}", f"drop {row.number}")
    if row.asks("unlisted_name"):
        yield f"confirm {row.number}"
