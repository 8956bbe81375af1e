"""Dates as they are written, with every way in which each can be read."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache
from typing import Final, TypeAlias

from .words import member, pattern

# The year may be absent.
Parts: TypeAlias = tuple[int | None, int, int]
PLAIN: Final = "plain"
TIME: Final = r"(?:t?[0-9]{1,2}(?:[:.h][0-9]{2}){1,2}(?: ?<sign.hour>)?|[0-9]{1,2} ?<sign.hour>)"
_DAY: Final = "(?:3[01]|[12][0-9]|0?[1-9])(?![0-9])"
_YEAR: Final = "(?:19|20)[0-9]{2}(?![0-9])"
_S: Final = r"[ \n]?"
_WEEKDAY: Final = r"(?:(?P<weekday><weekday>)\.?,?[ \n|]?(?:<day_word> )?)?"
_NO_COUNT: Final = r"(?![:.,/][0-9]{2}(?![0-9]{2})| ?(?:<night sign.hour>|%))"
# A weekday checks a short year, so that one may also stand before a time or another date.
_AFTER_YEAR: Final = r"(?:(?![^\n|,])| (?:[(-]|<to filler>|[0-9]{1,2}:))"
_TO: Final = "(?:[-~〜→⇒>ー]{1,2}|<to>)"


@dataclass(frozen=True, slots=True)
class Written:
    start: int
    end: int
    # By the order of the parts: plain, or any of dmy, mdy and ymd.
    readings: Mapping[str, Parts]
    weekday: int | None = None
    # "4/2" may as well be a fraction.
    is_faint: bool = False


@dataclass(frozen=True, slots=True)
class Mention:
    """One date, or a range."""

    first: Written
    last: Written | None = None

    @property
    def start(self) -> int:
        return self.first.start

    @property
    def end(self) -> int:
        return (self.last or self.first).end


@cache
def _date() -> re.Pattern[str]:
    era_year = "(?P<era><era>)\\.? ?(?P<era_year>[0-9]{1,2}|<sign.first_year>)"
    year = f"(?:(?P<y1>{_YEAR})|{era_year}|(?P<short1>[0-9]{{2}})(?= ?<sign.year>))"
    other_year = r"(?:\([^()\n]{2,6}\))?"
    year_first = (
        f"(?:{year} ?{other_year}(?:<sign.year>{other_year}|[./-]){_S})?"
        f"(?P<m1>[0-9]{{1,2}}) ?(?:<sign.month>|(?(y1)[./-]|(?(era)[./-]|(?!)))){_S}"
        f"(?P<d1>{_DAY})(?: ?<sign.day>)?"
    )
    year_and_name = f"(?P<y5>{_YEAR})[ -](?P<m5><month>)[ -](?P<d5>{_DAY})"
    day_first = (
        f"(?P<d2>{_DAY})(?:<ordinal>|\\.)?(?:[ \n/-]?|{_S}<of>{_S})(?P<m2><month>)"
        f"(?!\\.? {_DAY}(?:<ordinal>)?, ?{_YEAR})"
        f"(?:\\.?,?(?:[ \n/-]?|{_S}<of>{_S})(?P<y2>{_YEAR})(?![./-][0-9]{{1,2}}[./-])"
        f"|(?:[/-]| ?'|(?<=[0-9][a-z]{{3}})| (?=[0-9]{{2}}(?(weekday){_AFTER_YEAR}|(?![^\n|]))))"
        f"(?P<short2>[0-9]{{2}})(?![0-9:]|\\.? ?<month>))?"
    )
    month_first = (
        f"(?P<m3><leading_month>)\\.?[ \n/-]?(?P<d3>{_DAY})(?:<ordinal>)?(?!:[0-9])"
        f"(?:,?[ \n/-]?(?P<y3>{_YEAR}))?"
    )
    figures = (
        r"(?<![0-9][./])(?P<a>[0-9]{1,2})(?P<mark>[./-]) ?(?P<b>[0-9]{1,2})"
        f"(?:(?P=mark) ?(?P<y4>{_YEAR})|(?P=mark)(?P<short4>[0-9]{{2}})(?![0-9]|[./][0-9])"
        r"|(?<=/[0-9])(?![0-9/])|(?<=/[0-9]{2})(?![0-9/])|(?<=\.[0-9]{2})\.|(?<=\.[0-9])\.)"
    )
    forms = year_first, year_and_name, day_first, month_first, figures
    return pattern(f"{_WEEKDAY}(?<![0-9])(?:{'|'.join(forms)})")


def find_mentions(folded: str, is_japanese: bool) -> list[Mention]:
    mentions: list[Mention] = []
    while written := _next_date(folded, mentions[-1].end if mentions else 0, is_japanese):
        before = mentions[-1] if mentions else None
        floor = before.end if before else 0
        if before and not before.last and _is_range(folded, floor, written.start):
            mentions[-1] = Mention(before.first, written)
        elif head := _head(folded, written, floor):
            mentions.append(Mention(head, written))
        elif head := _head(folded, written, floor, "<and>"):
            # "The nights of 5 and 6 March" start on the 5th, and do not end on the 6th.
            mentions.append(Mention(replace(head, end=written.end)))
        else:
            mentions.append(_with_tail(folded, written))
            mentions += _last_day(folded, mentions[-1])
    return mentions


def _is_range(folded: str, start: int, end: int) -> bool:
    clock = f"(?:[ ,]{{0,2}}\\(?{TIME}\\)?)?"
    joint = pattern(f"\\.?{clock}[ \n|]{{0,2}}{_TO}[ \n|]{{0,2}}(?:<day_word> )?")
    return joint.fullmatch(folded, start, end) is not None


def _next_date(folded: str, position: int, is_japanese: bool) -> Written | None:
    while match := _date().search(folded, position):
        weekday = int(member("weekday", match["weekday"])) if match["weekday"] else None
        is_faint = match["mark"] == "/" and not (match["y4"] or match["short4"] or weekday)
        written = Written(*match.span(), _readings(match, is_japanese), weekday, is_faint)
        if written.readings:
            return _with_weekday(folded, written)
        position = written.end
    return None


def _with_weekday(folded: str, written: Written) -> Written:
    bracketed = r" ?[(\[] ?(?:(<weekday>)|(<day_sign>))(?:[.・,/ ][^()\n]{0,5}|[^ -~\n]{1,2})?[)\]]"
    # A weekday before a number or a month belongs to the next date.
    bare = r",?[ \nの]?(<weekday>)(?![.,]{0,2}[ \n](?:<day_word> )?(?:[0-9]{1,4}[^0-9:]|<month>))"
    after = pattern(f"(?:,? (?:<filler> )?{TIME})?{bracketed}|{bare}").match(folded, written.end)
    if not after or written.weekday or (after[3] and after[3].isascii() and len(after[3]) < 3):
        return written
    weekday = member("day_sign", after[2]) if after[2] else member("weekday", after[1] or after[3])
    written = replace(written, end=after.end(), weekday=int(weekday), is_faint=False)
    # "April 4th (Sun), 2027"
    if year := pattern(f", ?({_YEAR})(?![./-][0-9])").match(folded, after.end()):
        dated = {key: (y or int(year[1]), m, d) for key, (y, m, d) in written.readings.items()}
        return replace(written, end=year.end(), readings=dated)
    return written


def _readings(match: re.Match[str], is_japanese: bool) -> dict[str, Parts]:
    def first(*names: str) -> str:
        return next(filter(None, map(match.group, names)), "")

    year = int(first("y1", "y2", "y3", "y4", "y5") or 0) or None
    if short := first("short1", "short2", "short4"):
        year = 2000 + int(short)
    if era_year := match["era_year"]:
        year = int(member("era", match["era"])) + (int(era_year) if era_year.isdigit() else 1)
    if not match["a"]:
        month = int(match["m1"] or member("month", first("m2", "m3", "m5")))
        readings = {PLAIN: (year, month, int(first("d1", "d2", "d3", "d5")))}
    else:
        a, b = int(match["a"]), int(match["b"])
        readings = {"dmy": (year, b, a), "mdy": (year, a, b)}
        # "3-4-12" is a Japanese address.
        if short and match["mark"] == "-" and len(match["a"] + match["b"]) < 4:
            return {}
        if is_japanese and not year:
            readings = {PLAIN: (year, a, b)}
        elif is_japanese and short:
            readings["ymd"] = (2000 + a, b, int(short))
        elif match["mark"] == "." and b <= 12:
            readings = {PLAIN: (year, b, a)}
    return {key: each for key, each in readings.items() if 0 < each[1] <= 12 and 0 < each[2] <= 31}


def _head(folded: str, last: Written, floor: int, joint: str = _TO) -> Written | None:
    """The 2 of "2–5 April"."""
    shape = f"{_WEEKDAY}(?<![0-9:./#-])({_DAY})(?:<ordinal>|\\.)?{_S}{joint}{_S}(?:<day_word> )?\\Z"
    match = pattern(shape).search(folded, max(floor, last.start - 40), last.start)
    is_day_first = pattern(f"{_WEEKDAY}{_DAY}(?! ?<sign.month>)").match(folded, last.start)
    if not match or not is_day_first or last.is_faint:
        return None
    lead = folded[max(0, match.start() - 16) : match.start()]
    if (" - " in match[0] or joint != _TO) and pattern(r"<numbered>\.? \Z").search(lead):
        return None
    day = int(match[2])
    order = PLAIN if PLAIN in last.readings else "dmy"
    if order not in last.readings or day >= last.readings[order][2]:
        return None
    weekday = int(member("weekday", match["weekday"])) if match["weekday"] else None
    return Written(match.start(), match.end(2), {order: (*last.readings[order][:2], day)}, weekday)


def _with_tail(folded: str, first: Written) -> Mention:
    """The 5 of "April 2–5" and of 4月2日〜5日."""
    shape = (
        f" ?{_TO} ?(?P<tail>{_WEEKDAY}(?P<day>{_DAY})(?:<ordinal>|(?P<sign> ?<sign.day>))?"
        f"{_NO_COUNT}(?:,? ?(?P<year>{_YEAR}))?)"
    )
    match = pattern(shape).match(folded, first.end)
    if not match or PLAIN not in first.readings or _date().match(folded, match.start("tail")):
        return Mention(first)
    year, month, day = first.readings[PLAIN]
    is_counted = not match["year"] and re.match(" [a-z]", folded[match.end() : match.end() + 2])
    if not match["sign"] and (
        year or int(match["day"]) <= day or (is_counted and " - " in match[0])
    ):
        return Mention(first)
    if int(match["day"]) <= day:
        year, month = None, month % 12 + 1
    parts = int(match["year"]) if match["year"] else year, month, int(match["day"])
    weekday = int(member("weekday", match["weekday"])) if match["weekday"] else None
    return Mention(
        first, _with_weekday(folded, Written(*match.span("tail"), {PLAIN: parts}, weekday))
    )


def _last_day(folded: str, first: Mention) -> list[Mention]:
    """The 5 of "arriving 2 April and leaving on the 5th". A bare number may be an hour."""
    leaving = "<label.check_out label.departure leaving>"
    weekday = "(?:(?P<weekday><weekday>)\\.?,? ?(?:[a-z]{5,10} (?=<day_word>))?(?:<day_word> )?)?"
    day = f"(?P<tail>{weekday}(?P<day>{_DAY})(?P<sign><ordinal sign.day>)?){_NO_COUNT}"
    cue = f"(?:{leaving}|<to>(?= <weekday>))(?: <filler>)?? (?P<the><day_word> )?"
    shape = f"[^0-9\n]{{1,50}}?(?P<cue>{cue})?{day}"
    match = pattern(shape).match(folded, first.end)
    if not match or first.last or PLAIN not in first.first.readings:
        return []
    is_marked = match["cue"] and (match["the"] or match["weekday"] or match["sign"])
    follows = match["sign"] and pattern(rf"(?:\(.\))?に?{leaving}").match(folded, match.end())
    ahead = _date().search(folded, first.end, match.end() + 20)
    if not (is_marked or follows) or (ahead and ahead.start() < match.end()):
        return []
    year, month, start = first.first.readings[PLAIN]
    if int(match["day"]) <= start:
        year, month = None, month % 12 + 1
    number = int(member("weekday", match["weekday"])) if match["weekday"] else None
    written = Written(*match.span("tail"), {PLAIN: (year, month, int(match["day"]))}, number)
    return [Mention(_with_weekday(folded, written))]
