"""Numbers that have a meaning of their own: links, phone numbers, times and dates.

Spans are into the passage's folded text.
"""

import re
from collections.abc import Iterator
from typing import Final

from .passage import Passage, Span

# `re` compiles and keeps these on first use; a text without digits or dots needs none.
_DOMAINS: Final = "com|net|org|info|eu|io|app|gl|ly|me|co|uk|it|es|fr|de|pt|br|ch|at|be|mx|example"
_LINK: Final = (
    r"(?<![a-z0-9@._+-])(?:(?:https?://|www\.)[^ \n<>\"`|\]]+"
    r"|[a-z0-9._+-]{1,64}@[a-z0-9-]{1,63}(?:\.[a-z0-9-]{1,63}){1,4}"
    rf"|(?:[a-z0-9-]{{1,63}}\.){{1,4}}(?:{_DOMAINS})(?![a-z0-9-])(?:/[^ \n<>\"`|\]]*)?)"
)
_DIGIT_GROUPS: Final = r"(?<![0-9a-z])[+(]{0,2}[0-9]+(?:(?:[ ./-]|\) ?-?| \(| / | - )[0-9]+)*"
_CLOCK: Final = (
    r"(?<![0-9a-z])(?<![0-9][:.,/])([01]?[0-9]|2[0-4])"
    r"(?:([:.]| ?h ?)([0-5][0-9])(?::00)?)?(?![0-9]|[:.,/][0-9])([a-z]*)"
)
_DATE: Final = (
    r"(?<![0-9])(?<![0-9][./-])(?:(?:19|20)[0-9]{2}([./-])(?:0[1-9]|1[0-2])\1[0-3][0-9]"
    r"|[0-3]?[0-9]([./-])[0-3]?[0-9]\2(?:19|20)[0-9]{2}|(?:0[1-9]|1[0-2])/20[0-9]{2})"
    r"(?![0-9]|[./-][0-9])"
)
_HOURS: Final = r"[0-9]{1,2}\.[0-9]{2} ?- ?[0-9]{1,2}\.[0-9]{2}"
_AFTER_AN_HOUR: Final = frozenset({"evening", "morning", "oclock"})


def digits_of(text: str) -> str:
    return "".join(filter(str.isdecimal, text))


def is_year(word: str) -> bool:
    return len(word) == 4 and word.isdigit() and "1500" <= word <= "2099"


def find_links(passage: Passage) -> Iterator[Span]:
    """Web and e-mail addresses."""
    if "://" not in passage.folded and "." not in passage.gaps[1:-1]:
        return
    for match in re.finditer(_LINK, passage.folded):
        start, end = match.start(), match.start() + len(match[0].rstrip(".,;:!?)'*_~"))
        # In "see you.It is late" a space is missing.
        if "/" in match[0] or not passage.typed(passage.index_at(end) - 1).istitle():
            yield start, end


def find_phones(passage: Passage) -> Iterator[tuple[int, int, bool]]:
    """Yield each run of digits that may be a phone number, and whether it surely is one."""
    if sum(map(passage.folded.count, "0123456789")) < 7:
        return
    for match in re.finditer(_DIGIT_GROUPS, passage.folded):
        if len(match[0]) < 7 or not 7 <= len(digits := digits_of(match[0])) <= 15:
            continue
        if _may_hold_a_date(match[0]) and re.search(_DATE, match[0]):
            continue
        if "." in match[0] and re.fullmatch(_HOURS, match[0]):
            continue
        marked = "+" in match[0] or "phones" in passage.before(passage.index_at(match.start()), 6)
        if marked or len(digits) >= 9:
            yield *match.span(), marked or digits[0] == "0" or "(" in match[0]


def find_dates(passage: Passage) -> Iterator[Span]:
    """Dates with a year of four digits, and the day and year beside the name of a month."""
    if _may_hold_a_date(passage.folded):
        yield from (match.span() for match in re.finditer(_DATE, passage.folded))
    words = passage.words
    for month, kinds in enumerate(passage.kinds if "months" in passage.all_kinds else ()):
        if "months" not in kinds:
            continue
        first = month - 1 if month and _is_day(words[month - 1]) else month
        last = month
        for index in range(month + 1, min(month + 3, len(words))):
            if passage.gaps[index] not in {" ", ", ", ". "}:
                break
            if is_year(words[index]) or (index == month + 1 and _is_day(words[index])):
                last = index
            elif "fillers" not in passage.kinds[index]:
                break
        if first < last:
            yield passage.starts[first], passage.end(last)


def _may_hold_a_date(folded: str) -> bool:
    has_year = "19" in folded or "20" in folded
    return has_year and ("/" in folded or folded.count(".") > 1 or folded.count("-") > 1)


def _is_day(word: str) -> bool:
    return word[0].isdigit() and len(digits_of(word)) <= 2 and len(word) <= 4


class Time:
    """`minutes` holds each time of day that may be meant.

    `cued` tells that a word beside it speaks of time, and `written` that its shape alone does.
    """

    __slots__ = ("cued", "end", "minutes", "start", "written")

    def __init__(self, span: Span, minutes: set[int], *, cued: bool, written: bool) -> None:
        self.start, self.end = span
        self.minutes = minutes
        self.cued = cued
        self.written = written


def find_times(passage: Passage) -> list[Time]:
    """Also gives bare hours, as in "at 3", which are cued but not written."""
    times: list[Time] = []
    has_cues = "-" in passage.folded or not passage.all_kinds.isdisjoint(_AFTER_AN_HOUR | {"clock"})
    for match in re.finditer(_CLOCK, passage.folded):
        if not (has_cues or match[2] or match[4]):
            continue
        hour, mark, minute, ending = int(match[1]), match[2], int(match[3] or 0), match[4]
        first, following = passage.index_at(match.start()), passage.index_at(match.end())
        tail = passage.lexicon.kinds_of(ending) & _AFTER_AN_HOUR
        end = match.end()
        if ending and not tail:
            continue
        if not ending and passage.gaps[following] == " ":
            kinds = passage.kinds_at(following)
            tail = kinds & _AFTER_AN_HOUR
            if tail:
                end = _phrase_end(passage, following)
            elif kinds & {"months", "units"} and len(passage.words[following]) > 2 and mark != ":":
                continue
        if mark == "." and not tail and match[1][0] == "0" and 0 < minute <= 12:  # "04.03."
            continue
        in_range = bool(times) and passage.folded[times[-1].end : match.start()] in {"-", " - "}
        led = in_range or "clock" in passage.before(first, 1)
        # "2h", "1h30" and "24 hrs" are more often lengths of time.
        in_hours = "h" in mark if mark else tail == {"oclock"}
        if in_hours and (hour == 24 or (0 < hour < 6 and not led)):
            continue
        written = bool(tail) or (bool(mark) and (mark != "." or led))
        if not (written or led or mark or passage.gaps[following].strip() == "-"):
            continue
        if hour <= 12 and tail & {"evening", "morning"}:
            hours = {hour % 12 + 12 * ("evening" in tail)}
        elif hour < 12 and match[1][0] != "0":
            hours = {hour, hour + 12}
        else:
            hours = {hour % 24}
        minutes = {each * 60 + minute for each in hours}
        times.append(Time((match.start(), end), minutes, cued=led or bool(tail), written=written))
        if in_range and written:
            times[-2].cued = True
    return times


def _phrase_end(passage: Passage, first: int) -> int:
    last = first
    while last - first < 3 and passage.kinds_at(last + 1) is passage.kinds[first]:
        last += 1
    return passage.end(last)
