"""Where door codes stand in a text, so that no report shows one."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate
from typing import Final

import stayguard

_MASK: Final = "[code withheld]"
_BETWEEN: Final = "\n\n"
_BATCH_LENGTH: Final = 100_000


def code_spans(
    text: str,
    house: "str | stayguard.House",
    own_codes: Sequence[str] = (),
    messages: "Sequence[stayguard.Message]" = (),
    *,
    known_only: bool = False,
) -> list[tuple[int, int]]:
    """Ask the reply check about a cancelled stay, for which every code is closed.

    Unless `known_only`, a value that is merely labelled as a code counts too.
    """
    day = "2000-01-01"
    stay = {"check_in": day, "check_out": day, "status": "cancelled", "registration": "done"}
    verdict = stayguard.check_reply(
        text, house, {**stay, "codes": own_codes}, day, messages=messages, language="en"
    )
    return [
        (each.start or 0, each.end or 0)
        for each in (*verdict.blocks, *verdict.warnings)
        if each.code == "access_code" or (each.code == "unknown_code" and not known_only)
    ]


def without_codes(
    texts: Sequence[str],
    house: "stayguard.House",
    own_codes: Sequence[str],
    messages: "Sequence[stayguard.Message]",
) -> list[str]:
    """Mask the codes in many texts. They are checked together, so the thread is read once."""
    return without_spans(texts, lambda text: code_spans(text, house, own_codes, messages))


def without_spans(
    texts: Sequence[str], find: Callable[[str], Sequence[tuple[int, int]]]
) -> list[str]:
    masked: list[str] = []
    for batch in _batches(texts):
        starts = [0, *accumulate(len(text) + len(_BETWEEN) for text in batch)]
        spans: list[list[tuple[int, int]]] = [[] for _ in batch]
        for start, end in sorted(find(_BETWEEN.join(batch))):
            for at in range(bisect_right(starts, start) - 1, bisect_left(starts, end)):
                spans[at].append((max(0, start - starts[at]), end - starts[at]))
        masked += map(_masked, batch, spans)
    return masked


def _batches(texts: Sequence[str]) -> Iterator[list[str]]:
    batch: list[str] = []
    length = 0
    for text in texts:
        if batch and length + len(text) > _BATCH_LENGTH:
            yield batch
            batch, length = [], 0
        batch.append(text)
        length += len(text) + len(_BETWEEN)
    yield batch


def _masked(text: str, spans: list[tuple[int, int]]) -> str:
    parts, done = [], 0
    for start, end in spans:
        if start >= done:
            parts += [text[done:start], _MASK]
        done = max(done, end)
    return "".join([*parts, text[done:]])
