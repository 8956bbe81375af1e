"""Bring mail, tables, PDF and OCR text to one layout: a line a row, and a bar between cells."""

import re
from typing import Final

from ...text.folding import fold
from .words import JAPANESE, pattern

# Mail programs wrap at 60 to 78 columns, so a shorter line was ended by its writer.
_WRAPPED_FROM: Final = 45
_HANGING_INDENT: Final = 8
_INVISIBLE: Final = "[\xad\u200b\u200e\u200f\u2060\ufeff]"
_GAP: Final = r"[ \xa0\u3000]*+[\t|｜│┃][ \xa0\u3000]*+|[ \xa0\u3000]{2,}+|[ \xa0\u3000]"
_RULE: Final = r"[-=_*~#+|:.─━═＝－┌-╋ ]*"
_NEAR_JAPANESE: Final = f"(?:{JAPANESE}|[0-9０-９()（）・、。,，])"


def lay_out(text: str) -> str:
    """Blank lines and rules stay, as empty lines."""
    rows = re.split("\r\n|[\n\r\v\f\x85\u2028\u2029]", re.sub(_INVISIBLE, "", text))
    is_spaced = _is_spaced(text)
    lines: list[list[str]] = []
    last = ""
    for row in rows:
        unquoted = re.sub(r"\A(?: {0,3}[>＞])+ ?", "", row)
        line = _cells(unquoted, is_spaced) if unquoted else ""
        if last and line and (_hangs(last, line, unquoted) or _wraps(last, line)):
            lines[-1] += ["" if re.match(JAPANESE, line) else " ", line]
        else:
            lines.append([line])
        last = line
    return "\n".join(_join_calendar_leaves(["".join(parts) for parts in lines]))


def _is_spaced(text: str) -> bool:
    """OCR puts a space between most Japanese words; a writer, between few."""
    spaced = len(re.findall(f"{JAPANESE} (?={JAPANESE})", text))
    return spaced >= 6 and spaced * 4 > len(re.findall(f"{JAPANESE}(?={JAPANESE})", text))


def _cells(row: str, is_spaced: bool) -> str:
    if not row.isascii():
        # Labels are padded to one width: 宿　　名.
        alone = f"(?<![^ \u3000【■●・]){JAPANESE}"
        padded = f"{alone}(?:[ \u3000]{{1,4}}{JAPANESE}){{1,7}}(?![^ \u3000\t:：】])"
        row = re.sub(padded, lambda match: "".join(match[0].split()), row)
        if is_spaced:
            row = re.sub(f"(?<={JAPANESE}) (?={_NEAR_JAPANESE})", "", row)
            row = re.sub(f"(?<={_NEAR_JAPANESE}) (?={JAPANESE})", "", row)
    row = re.sub(r"(?<=[^\W\d])\.{4,}+|(?<= )\.{4,}+", "  ", row)
    row = re.sub(r"(?<!\*)\*\*(?!\*)([^*]{1,120})\*\*", r"\1", row)
    row = re.sub(
        _GAP,
        lambda gap: (
            gap[0] if len(gap[0]) == 1 and gap[0] in " \u3000" else " " if gap[0] == "\xa0" else "|"
        ),
        row.strip(" \xa0\u3000"),
    )
    row = re.sub(r"\|(?=[:：])", "", row)
    return "" if re.fullmatch(_RULE, row) else row


def _hangs(last: str, line: str, row: str) -> bool:
    """A name that is too long for its column goes on below it."""
    return (
        row.startswith(" " * _HANGING_INDENT)
        and not re.search("[0-9,:|：]", line)
        and bool(re.match(JAPANESE, line)) == bool(re.match(JAPANESE, last[-1]))
        and bool(pattern(r"<label.name label.kind> ?[:|]{1,2} ?[^|]+").fullmatch(fold(last)))
        and not pattern("<label>").fullmatch(fold(line))
    )


def _wraps(last: str, line: str) -> bool:
    if re.search(r"[|:：]", last[:25] + line[:25]) or "|" in last or last[-1] in ".!?:。！":
        return False
    if re.match(JAPANESE, last[-1]):
        return len(last) >= 25 and "、" in last and line.endswith(("。", "、"))
    if pattern("<label>(?![ ,][a-z])").match(fold(line[:40])) and not line[0].islower():
        return False
    small_words = re.findall(r"(?<![^ ])[a-zà-ÿ]{2}", last)
    return len(last) >= _WRAPPED_FROM and len(small_words) >= 3


def _join_calendar_leaves(lines: list[str]) -> list[str]:
    """Vouchers print two dates side by side, each as a day over its month over its weekday."""
    for index, line in enumerate(lines[:-1]):
        days = re.match(r"([0-9]{1,2})[ |]([0-9]{1,2})(?![^ |])", line)
        month = "(<month>(?: [0-9]{4})?)"
        months = days and pattern(f"{month}[ |]{month}").fullmatch(fold(lines[index + 1]))
        if days and months:
            below = fold("".join(lines[index + 2 : index + 3]))
            names = pattern("(<weekday>)[ |](<weekday>)").fullmatch(below)
            dates = (f"{names[at] if names else ''} {days[at]} {months[at]}" for at in (1, 2))
            lines[index : index + 2] = "|".join(map(str.strip, dates)) + line[days.end() :], ""
    return lines
