"""Where a document says that a booking was cancelled, and not just that it can be."""

import re
from collections.abc import Iterator

from .document import Document
from .words import has, is_japanese, pattern


def find_cancellations(document: Document) -> list[int]:
    return sorted([*_in_sentences(document), *_in_cells(document)])


def _in_sentences(document: Document) -> Iterator[int]:
    for match in pattern("(<cancelled>)|<cancellation>").finditer(document.folded):
        before, after = document.before(match.start()), document.after(match.end())
        if has("condition old transport side_booking", re.split("[|:]", before)[-1]):
            continue
        # In "…has been cancelled and you will not be charged", what follows is no condition.
        # A Japanese verb in the past is undone only by the word straight after it.
        reach = 2 if match[1] and is_japanese(match[1]) else 12
        is_terms = pattern(f"[^,(]{{0,{reach}}}<condition_after>").match(after)
        if not is_terms and (match[1] or not has("condition condition_after terms", after)):
            yield match.start()


def _in_cells(document: Document) -> Iterator[int]:
    for cell, topic in zip(document.cells, document.topics, strict=True):
        value = document.value(cell)
        if cell.label == "subject":
            is_other = has("terms transport side_booking", value)
            if has("cancelled_alone cancelled_subject", value) and not is_other:
                yield cell.start
        elif (
            pattern("<cancelled_alone> ?: (?:<own> )?<booking>").match(document.folded, cell.start)
            or topic == "stay"
            and pattern(r"(?:.{0,60}(?: - |[(\[【]))?\W{0,8}<cancelled_alone>\W{0,8}").fullmatch(
                value
            )
        ):
            yield cell.start
