"""Bring mail, tables, PDF and OCR text to one layout: a line a row, and a bar between cells."""

import re
from itertools import pairwise
from typing import Final

from ...text.folding import fold, fold_with_origins
from .columns import join_calendar_leaves, join_weekdays, part_rows, split_commas, stack_columns
from .numerals import with_digits
from .words import JAPANESE, has, pattern

# Mail programs wrap at 60 to 78 columns, so a shorter line was ended by its writer.
_WRAPPED_FROM: Final = 45
_HANGING_INDENT: Final = 8
_DOUBLE_SPACED_FROM: Final = 6
# Fewer slashes than this may part the figures of a date, or a label and its translation.
_SLASHES: Final = 3
_INVISIBLE: Final = "[\xad\u200b\u200e\u200f\u2060\ufeff]"
_GAP: Final = r"[ \u3000]*+[\t|｜│┃][ \u3000]*+|[ \u3000]{2,}+"
_RULE: Final = r"[-=_*~#+|:.─━═＝－┌-╋ ]*"
_NEAR_JAPANESE: Final = f"(?:{JAPANESE}|[0-9０-９()（）・、。,，])"


def lay_out(text: str) -> str:
    """Blank lines and rules stay, as empty lines."""
    rows = re.split("\r\n|[\n\r\v\f\x85\u2028\u2029]", re.sub(_INVISIBLE, "", text))
    is_spaced = _is_spaced(text)
    lines: list[list[str]] = []
    last = ""
    for row in split_commas(rows):
        unquoted = re.sub(r"\A(?: {0,3}[>＞])+ ?", "", row)
        line = _cells(unquoted, is_spaced) if unquoted else ""
        if last and line and (_hangs(last, line, unquoted) or _wraps(last, line)):
            lines[-1] += ["" if re.match(JAPANESE, line) else " ", line]
        else:
            lines.append([line])
        last = line
    joined = [_part_fields("".join(parts)) for parts in lines]
    joined = part_rows(join_weekdays(join_calendar_leaves(_single_spaced(joined))))
    return "\n".join(stack_columns(joined))


def _single_spaced(lines: list[str]) -> list[str]:
    """Text from HTML may have a blank line after every line, which then parts nothing."""
    pairs = list(pairwise(lines))
    if sum(map(bool, lines)) < _DOUBLE_SPACED_FROM or any(map(all, pairs)):
        return lines
    return [lines[0], *(line for above, line in pairs if line or not above)]


def _is_spaced(text: str) -> bool:
    """OCR puts a space between most Japanese words; a writer, between few."""
    spaced = len(re.findall(f"{JAPANESE} (?={JAPANESE})", text))
    return spaced >= 6 and spaced * 4 > len(re.findall(f"{JAPANESE}(?={JAPANESE})", text))


def _cells(row: str, is_spaced: bool) -> str:
    if not row.isascii():
        # Labels are padded to one width: 宿　　名.
        alone = f"(?<![^ \u3000【［\\[■●・]){JAPANESE}"
        padded = f"{alone}(?:[ \u3000]{{1,4}}{JAPANESE}){{1,7}}(?![^ \u3000\t:：】］\\]])"
        row = re.sub(padded, lambda match: "".join(match[0].split()), row)
        row = with_digits(re.sub("[…‥]{2,}+|[・･]{3,}+", "  ", row))
        if is_spaced:
            row = re.sub(f"(?<={JAPANESE}) (?={_NEAR_JAPANESE})", "", row)
            row = re.sub(f"(?<={_NEAR_JAPANESE}) (?={JAPANESE})", "", row)
            row = pattern(r"\A(<label.name>)(?=[ァ-ヺ㐀-鿿])").sub(r"\1 ", row)
    row = re.sub(r"(?<=[^\W\d])\.{4,}+|(?<= )\.{4,}+", "  ", row)
    row = re.sub(r"(?<!\*)\*\*(?!\*)([^*]{1,120})\*\*", r"\1", row)
    if (
        len(re.findall("(?<![0-9]) / | / (?![0-9]{1,4}(?![^ ]))", row)) >= _SLASHES
        and ":" not in row
    ):
        row = row.replace(" / ", "|")
    row = re.sub(_GAP, "|", row.replace("\xa0", " ").strip(" \u3000"))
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
    if pattern("<at>(?: <article>)?(?: <label.kind>)?\\Z").search(fold(last[-60:])):
        return True
    if re.match(JAPANESE, last[-1]):
        return len(last) >= 25 and "、" in last and line.endswith(("。", "、"))
    # Wrapping a second time leaves a short line in the middle of a sentence.
    is_cut = len(last) >= _WRAPPED_FROM or (
        bool(re.fullmatch("[a-z][^0-9]*", last)) and _is_prose(line)
    )
    return is_cut and _is_prose(last) and not _starts_afresh(last, line)


def _starts_afresh(last: str, line: str) -> bool:
    head, word = fold(line[:40]), last.rpartition(" ")[2]
    if pattern("<label.check_in label.check_out> (?:<weekday month>|[0-9])").match(head):
        return True
    if line[0].islower():
        return bool(pattern("<brand>").match(head)) and not has("near particle", fold(word))
    after_date = (
        not _is_prose(line)
        and pattern("[0-9]+|<month>").fullmatch(fold(word))
        and has("lodging", head)
    )
    opens = pattern("<label>(?![ ,][a-z])|<greeting closing>").match(head)
    return bool(opens or after_date) or (": " in last and not word.islower())


def _is_prose(line: str) -> bool:
    return len(re.findall(r"(?<![^ ])[a-zà-ÿ]{2}", line)) >= 3


def _part_fields(line: str) -> str:
    """Put a bar before each further label of a line that lost its columns."""
    if line.count(":") + line.count("：") < 2:
        return line
    folded, origins = fold_with_origins(line)
    if pattern("<label.subject>").match(folded):
        return line
    labels = "label.name label.guest label.private label.total label.nights label.stay"
    shape = f"(?<=[ ,])(?:<old new> )?<{labels} label.check_in label.check_out> ?:"
    starts = (match.start() for match in pattern(shape).finditer(folded, folded.find(":")))
    cuts = [0, *(origins[at] if origins else at for at in starts), len(line)]
    return "|".join(line[start:end].rstrip(" \u3000") for start, end in pairwise(cuts))
