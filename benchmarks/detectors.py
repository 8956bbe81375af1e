"""One shape for everything that is measured, and the detectors that need no install."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any, Final, NamedTuple

import stayguard

from .baselines import keyword_topics, regex_prices
from .sets import Case

OURS: Final = "stayguard"

Run = Callable[[], Iterable[Any]]


class Detector(NamedTuple):
    name: str
    # Gives the job that answers every case. Only that job is timed.
    prepare: Callable[[Sequence[Case]], Run]
    # Turns one answer, with its text, into spans, topics or a language code.
    read: Callable[[Any, str], Any] = lambda answer, _: answer
    note: str = ""  # What a reader must know to judge its figures.


def one_by_one(function: Callable[[str], object]) -> Callable[[Sequence[Case]], Run]:
    return lambda cases: partial(map, function, [case.text for case in cases])


BUILT_IN: Final = {
    "prices": (
        Detector(
            OURS,
            one_by_one(stayguard.find_prices),
            lambda prices, _: [(price.start, price.end) for price in prices],
        ),
        Detector("a plain regex", one_by_one(regex_prices)),
    ),
    "topics": (
        Detector(OURS, one_by_one(stayguard.topics_of)),
        Detector("a keyword list", one_by_one(keyword_topics)),
    ),
    "language": (Detector(OURS, one_by_one(stayguard.language_of)),),
}
