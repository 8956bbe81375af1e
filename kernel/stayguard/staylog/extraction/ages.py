"""Old and new dates, in a document that changes a booking."""

from .cells import DECORATION
from .document import Document
from .roles import LONGEST_GAP, Dated
from .words import has, pattern


def read_ages(document: Document, dated: list[Dated]) -> None:
    """Mark the dates that a change replaced, and those that replace them."""
    heading = pattern(
        f"{DECORATION}(?:<heading_word> ?){{0,2}}(?:(<old old_heading>)|<new new_heading>)"
        "(?: ?<heading_word>){0,3}"
        "[^a-z0-9ぁ-鿿]{0,12}"
    )
    marker = r"(?:(<old>)|<new>)(?:[^a-z0-9ぁ-鿿]|<label filler heading_word>){0,12}+\Z"
    cells = iter(document.cells)
    cell = next(cells, None)
    section, columns, floor = None, list[str | None](), 0
    before: Dated | None = None
    for each in dated:
        start = each.mention.start
        while cell and cell.end <= start:
            if found := heading.fullmatch(document.folded, cell.start, cell.end):
                section = "old" if found[1] else "new"
                columns = [*columns[-1:], section] if cell.column else [section]
            elif cell.label == "subject":
                section, columns = None, []
            cell = next(cells, None)
        here = document.cell_at(start)
        lead = document.before(start)[-(start - floor) :] if start > floor else ""
        is_same_line = before is not None and document.cell_at(floor - 1).line == here.line
        is_beside = is_same_line and (
            start == floor + 1 or start == here.start == document.cell_at(floor - 1).end + 1
        )
        each.age = section
        if before and is_same_line and len(set(columns)) == 2 and not each.role:
            before.age, each.age = columns
            each.role, each.is_labelled = before.role, before.is_labelled
        elif found := (
            has("old new", lead) and pattern(marker).search(lead[-LONGEST_GAP:])
        ) or pattern(r" ?\((?:(<old>)|<new>)\)").match(document.folded, each.mention.end):
            each.age = "old" if found[1] else "new"
            if before and is_same_line and not each.role and each.age == "new":
                before.age, each.role, each.is_labelled = "old", before.role, before.is_labelled
        elif before and is_beside and not each.role and before.is_labelled:
            # A second day beside a label must not be passed over: it may be the one that holds.
            each.role = "out" if before.role == "stay" else before.role
            each.is_labelled = True
        elif has("old_once", lead):
            each.age = "old"
        elif before and is_same_line and each.role == "out" and before.role == "in":
            each.age = before.age
        before, floor = each, each.mention.end
