"""CPU time, as the best of several passes that take turns, so that load hits all alike."""

import gc
import re
from collections.abc import Callable, Iterable, Sequence
from time import process_time
from typing import Final, NamedTuple

Job = Callable[[], object]

# A quick job is repeated for this long, since some systems' CPU clocks tick coarsely.
SHORTEST_PASS: Final = 0.01
# Slow jobs get no more passes once they have had two and used this many seconds.
_BUDGET: Final = 4.0
_WORD: Final = re.compile(r"\w+")


class Timing(NamedTuple):
    microseconds: float  # For one text.
    floors: float


def best_seconds(jobs: Sequence[Job], passes: int) -> list[float]:
    """The caller has run each job once, so that no pass pays for loading tables."""
    best = [float("inf")] * len(jobs)
    began = process_time()
    for done in range(1, passes + 1):
        best = [min(seconds, _one_pass(job)) for seconds, job in zip(best, jobs, strict=True)]
        if done >= 2 and process_time() - began > _BUDGET:
            break
    return best


def _one_pass(job: Job) -> float:
    # The collector stays on, as for a caller, but must not walk the peers' millions of objects.
    gc.freeze()
    try:
        runs, began = 0, process_time()
        while (spent := process_time() - began) < SHORTEST_PASS or not runs:
            batch = runs // 2 + 1  # Reading the clock costs as much as the quickest rules.
            for _ in range(batch):
                job()
            runs += batch
        return spent / runs
    finally:
        gc.unfreeze()


def against_floor(run: Callable[[], Iterable[object]], texts: Sequence[str], passes: int) -> Timing:
    """Time a run that answers each of `texts` once, beside merely splitting them into words."""

    # Both drop each answer at once. Keeping all the word lists would slow the floor and flatter us.
    def split() -> None:
        for text in texts:
            _WORD.findall(text.casefold())

    def answer() -> None:
        for _ in run():
            pass

    split()
    floor, seconds = best_seconds([split, answer], passes)
    return Timing(seconds / len(texts) * 1e6, seconds / floor)
