"""What each date of a document is: a first day, a last day, the document's own, or another."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby, pairwise
from typing import Final

from .cells import Cell
from .dates import PLAIN, TIME, Mention
from .document import REACH, Document
from .words import has, member, pattern

_ROLES: Final = {
    **dict.fromkeys(("check_in", "arrival", "short_in", "brief_in"), "in"),
    **dict.fromkeys(("check_out", "departure", "short_out", "brief_out"), "out"),
    **{label: label for label in ("stay", "sent", "booked", "other_date")},
}
_SHORT: Final = frozenset({"short_in", "short_out", "brief_in", "brief_out"})
_CUES: Final = f"<{' '.join(f'label.{label}' for label in _ROLES if label not in _SHORT)}>"
_DAYS: Final = "label.check_in label.arrival label.check_out label.departure"
_BRIEF: Final = "(?<![a-z] )<label.brief_in label.brief_out>"
# "Booked for 2 April" starts like a label, and is none.
_CUE: Final = f"(?!(?=<label.booked>)<arriving>)({_CUES}|{_BRIEF} ?(?=:))|(<arriving>)|<leaving>"
_FILLER: Final = f"(?:{TIME}|<filler weekday old new>|[^a-z0-9ぁ-鿿\n])"
# The head of a table that lost its columns, whatever its other columns are called.
_HEADER: Final = (
    "[^0-9]{0,50}<label.check_in label.arrival> <label.check_out label.departure>[^0-9]{0,50}"
)
LONGEST_GAP: Final = 60
# How many lines may part a row of labels from its dates.
_MAX_LINES: Final = 12


@dataclass(slots=True)
class Dated:
    mention: Mention
    role: str | None = None
    # A label gave the role, and not a sentence.
    is_labelled: bool = False
    age: str | None = None


def read_roles(document: Document) -> list[Dated]:
    dated = [Dated(mention) for mention in document.mentions]
    floor = 0
    for each in dated:
        floor = _read_role(document, each, floor)
    _read_rows(document, dated)
    _read_cards(document, dated)
    _read_brief_pairs(document, dated)
    return dated


def is_aside(document: Document, mention: Mention) -> bool:
    return (
        document.is_aside(mention.start)
        or has("aside_after", document.after(mention.end))
        or pattern(r"(?:\?|<asks>)\Z").search(document.after(mention.end)) is not None
        or document.topic_at(mention.start) != "stay"
    )


def _read_role(document: Document, dated: Dated, floor: int) -> int:
    """Give the offset up to which the text belongs to this date."""
    folded, start = document.folded, dated.mention.start
    cell = document.cell_at(start)
    window = max(floor, start - LONGEST_GAP)
    cue = pattern(f"(?:{_CUE}){_FILLER}*+\\Z").search(folded, window, start)
    trailing = pattern(f"(?: ?{TIME})?[ (にの]{{0,2}}({_CUES})").match(folded, dated.mention.end)
    leads = floor <= cell.value <= start and _is_filler(folded, cell.value, start)
    if leads and cell.label in _ROLES and not (cue and cue.start() >= cell.value):
        dated.role, dated.is_labelled = _ROLES[cell.label], True
    elif cue and not _is_mere_mention(document, cue.start()):
        dated.role = _ROLES[member("label", cue[1])] if cue[1] else "in" if cue[2] else "out"
        # Text that lost its columns has several labels on one line.
        dated.is_labelled = bool(cue[1]) and (":" in cue[0] or cell.label in _ROLES)
        if dated.role == "sent" and ":" not in cue[0]:
            dated.role = None
    elif trailing and not pattern(f"{_FILLER}*+[0-9]").match(
        folded[trailing.end() : trailing.end() + 6].partition("|")[0]
    ):
        dated.role = _ROLES[member("label", trailing[1])]
    elif role := _role_in_label(document, cell, start) or _role_in_clause(
        document, max(floor, cell.value), start
    ):
        dated.role = role
    elif cell.label == "other_date":
        dated.role = "other_date"
    elif pattern(f"[ ,]{{0,2}}(?:<filler> )?{TIME}(?:\\]| - .{{1,30}}:)|.{{0,90}}<wrote>").match(
        document.after(dated.mention.end)
    ):
        dated.role = "sent"
    if trailing and dated.role == "sent" and ":" not in document.after(trailing.end()):
        dated.role = _ROLES[member("label", trailing[1])]
    # In "2 April (check-in) - 5 April (check-out)" each label follows its date.
    if trailing and folded[trailing.start(1) - 1] != " " and not dated.is_labelled:
        dated.role = _ROLES[member("label", trailing[1])]
        return trailing.end()
    return dated.mention.end


def _role_in_label(document: Document, cell: Cell, start: int) -> str | None:
    """A label that we do not know may hold one that we do: "Arrival at the lodge"."""
    lead = document.folded[cell.start : min(start, cell.start + REACH)]
    shape = pattern(f"([^0-9:]{{0,20}}?)(<{_DAYS}>)([^0-9:]{{0,20}}): ?")
    found = shape.fullmatch(lead)
    if not found or has("not_own", found[1]):
        return None
    is_other = has(f"{_DAYS} label.other_date side_booking transport", f"{found[1]} {found[3]}")
    return None if is_other else _ROLES[member("label", found[2])]


def _role_in_clause(document: Document, floor: int, start: int) -> str | None:
    """A word or two may part a verb from its day: "you still leave us on"."""
    shape = "(?:(<arriving>)|<leaving>)(?: [a-z']{2,12}){1,2}?(?: <filler>){1,2} \\Z"
    found = pattern(shape).search(document.folded, max(floor, start - LONGEST_GAP), start)
    if not found or _is_mere_mention(document, found.start()):
        return None
    return "in" if found[1] else "out"


def _is_filler(folded: str, start: int, end: int) -> bool:
    return end - start <= LONGEST_GAP and bool(
        pattern(f"{_FILLER}*+").fullmatch(folded, start, end)
    )


def _is_mere_mention(document: Document, offset: int) -> bool:
    return pattern(r"<not_own>[ -]?\Z").search(document.before(offset)[-24:]) is not None


def _open_rows(document: Document) -> Iterator[tuple[int, list[str]]]:
    """Find labels that wait for their dates, as where each run ends and its roles."""
    roles: list[str] = []
    end = 0
    for cell in document.cells:
        for role, end in _open_labels(document, cell):
            # A label and its translation are one.
            if roles[-1:] != [role]:
                roles.append(role)
        if roles and document.has_date(cell):
            yield end, roles
            roles = []
        elif roles and cell.line > document.cell_at(end - 1).line + _MAX_LINES:
            roles = []


def _open_labels(document: Document, cell: Cell) -> list[tuple[str, int]]:
    at, labels = cell.start, []
    while at < cell.start + REACH and (
        step := (named := pattern("<label>").match(document.folded, at, cell.end))
        or pattern(_FILLER).match(document.folded, at, cell.end)
    ):
        at = step.end()
        if named and (label := member("label", named[0])) in _ROLES:
            labels.append((label, at))
    # "From 15:00" is a time, and no label.
    is_timed = re.search("[0-9]", document.folded[cell.start : at]) is not None
    if is_timed or at < cell.end:
        labels = [each for each in labels if not each[0].startswith("short")]
    is_whole = at == cell.end and not is_timed
    is_row = len(labels) > 1 and (at == cell.end or document.has_date(cell))
    if not (is_whole or is_row) and pattern(_HEADER).fullmatch(
        document.folded, cell.start, cell.end
    ):
        return [("in", cell.end), ("out", cell.end)]
    return [(_ROLES[label], end) for label, end in labels] if is_whole or is_row else []


def _read_rows(document: Document, dated: list[Dated]) -> None:
    """Give labels that stand together the dates that follow them, in order."""
    index = 0
    for end, roles in _open_rows(document):
        while index < len(dated) and dated[index].mention.start < end:
            index += 1
        run = _run(document, dated, index, end, len(roles))
        if run and run[0].mention.last and roles[-2:] == ["in", "out"]:
            run = run[:1]
            run[0].role, run[0].is_labelled = "stay", True
        elif run and len(run) % len(roles) == 0:
            for at, each in enumerate(run):
                each.role, each.is_labelled = roles[at % len(roles)], True
        index += len(run)


def _run(document: Document, dated: list[Dated], index: int, end: int, width: int) -> list[Dated]:
    run: list[Dated] = []
    line = first_line = document.cell_at(end - 1).line
    for at in range(index, len(dated)):
        each = dated[at]
        cell = document.cell_at(each.mention.start)
        is_own = cell.start >= end and each.role and (each.is_labelled or each.role == "other_date")
        is_next_row = len(run) >= width and cell.line > line
        if is_own or has("aside", document.before(each.mention.start)):
            break
        if is_next_row and (width == 1 or line != first_line or cell.line > line + 1):
            break
        if width == 1 and (
            run
            or cell.line > line + 4
            or not _is_filler(document.folded, cell.start, each.mention.start)
        ):
            break
        if cell.line > line + _MAX_LINES:
            break
        line = cell.line
        first_line = line if len(run) % width == 0 else first_line
        run.append(each)
    return run


def _read_cards(document: Document, dated: list[Dated]) -> None:
    """A card has each day over its label: "Check-in is after 4 PM"."""
    label = f"(<label.check_in label.check_out>)(?![^ :])(?:(?!\\n){_FILLER})*+"
    below = f"[^\n0-9]{{0,12}}\n{label}(?:{label})?(?![^\n])"
    for _, group in groupby(dated, lambda each: document.cell_at(each.mention.start).line):
        row = list(group)
        end = row[-1].mention.end
        is_open = row[0].mention.start <= document.cell_at(row[0].mention.start).start
        if not is_open or any(each.role for each in row):
            continue
        found = pattern(below).match(document.folded, end, end + REACH)
        labels = [each for each in found.groups() if each] if found else []
        if len(labels) == len(row):
            for each, text in zip(row, labels, strict=True):
                each.role = None if each.mention.last else _ROLES[member("label", text)]


def _read_brief_pairs(document: Document, dated: list[Dated]) -> None:
    """Such common words as "in" and "out" are labels only together."""
    for one, other in pairwise(dated):
        between = pattern("[ ,;/-]{1,3}<label.brief_out> | ?<label.brief_in>[ ,/~〜→-]{1,3}")
        if between.fullmatch(document.folded, one.mention.end, other.mention.start):
            one.role, other.role = one.role or "in", other.role or "out"
            other.is_labelled |= one.is_labelled
        elif not other.role and _closes(document, one, other.mention):
            one.role, other.role = "in", "out"


def _closes(document: Document, one: Dated, other: Mention) -> bool:
    """The second day ends what the first began: "from 2 May, and it is yours until 5 May"."""
    gap = document.folded[one.mention.end : min(other.start, one.mention.end + REACH)]
    if pattern(" ?<label.brief_in>\n").fullmatch(gap):
        return bool(pattern(" ?<label.brief_out>").match(document.folded, other.end))
    is_open = one.role == "in" and not (one.is_labelled or one.mention.last or other.last)
    until = pattern("[^.!?\n]{0,60}<booking awaits> <label.short_out> (?:<day_word> )?").fullmatch(
        gap
    )
    return is_open and until is not None


def is_free(document: Document, dated: Dated) -> bool:
    """No label or sentence says that the date is something other than a day of the stay."""
    label = document.cell_at(dated.mention.start).label
    return (
        dated.role in {None, "in", "out", "stay"}
        and dated.age != "old"
        and label not in {"sent", "booked", "other_date"}
        and not is_aside(document, dated.mention)
    )


def is_date_line(document: Document, dated: Dated) -> bool:
    """A letter has its day on a line of its own, perhaps after a town."""
    start, end = dated.mention.start, dated.mention.end
    cell = document.cell_at(start)
    # A browser's print stamp has a time too, but in its own format or beside the page's title.
    clock = f"(?: {TIME})?" if PLAIN in dated.mention.first.readings else ""
    is_last = pattern(f"{clock}(?![^\n])").match(document.folded, end)
    is_alone = bool(is_last) and not cell.label and document.topic_at(start) == "stay"
    lead = pattern("(?:[a-z. -]{2,30}, (?:<day_word> )?)?")
    return is_alone and lead.fullmatch(document.folded, cell.start, start) is not None
