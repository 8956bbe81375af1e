"""Promises about money or cancelling that name no figure."""

from collections.abc import Iterator
from itertools import pairwise

from .._scanning.passage import Passage, Span, join


def find_promises(reply: Passage) -> Iterator[Span]:
    """Yield each sentence that promises. `reply` was read with the `reply` word lists."""
    if reply.all_kinds.isdisjoint({"favours", "free", "promises"}):
        return
    starts = [index for index in range(len(reply.words)) if reply.opens_sentence(index)]
    for first, end in pairwise([*starts, len(reply.words)]):
        clauses = [
            index
            for index in range(first + 1, end)
            if reply.kinds[index] & {"conditions", "turns"}
            or reply.gaps[index].strip() in {",", "-", ":"}
        ]
        bounds = list(pairwise([first, *clauses, end]))
        if "?" in reply.gaps[end]:
            bounds.pop()
        hedged = False
        for start, stop in bounds:
            hedged = hedged and "turns" not in reply.kinds[start]
            if not hedged and _promises(reply, start, stop):
                yield reply.span_of_words(first, end - 1)
                break
            # "I'll ask the host, who can refund you" leaves it open, commas or not.
            hedged = hedged or "hedges" in join(reply.kinds[start:stop])


def _promises(reply: Passage, start: int, stop: int) -> bool:
    kinds = reply.kinds[start:stop]
    whole = join(kinds)
    if "negations" in whole:
        return False
    for each in kinds:
        if "promises" in each:
            return True
        if each & {"hedges", "asides"}:
            return False
        is_favour = "favours" in each or ("free" in each and "amenities" not in whole)
        if is_favour and "commitments" in whole:
            return True
    return False
