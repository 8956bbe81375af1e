"""The arithmetic of recall, false alarms and false marks. Every share counts messages."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

from .sets import TOPICS, Case

Span = tuple[int, int]


@dataclass(frozen=True, slots=True)
class Share:
    count: int
    total: int

    @classmethod
    def of(cls, outcomes: Iterable[bool]) -> "Share":
        listed = list(outcomes)
        return cls(sum(listed), len(listed))

    @property
    def percent(self) -> float | None:
        return 100 * self.count / self.total if self.total else None


@dataclass(frozen=True, slots=True)
class Outcome:
    case: Case
    missed: tuple[str, ...]
    false: tuple[str, ...]  # Only a message with no label can have these.


def judge_prices(case: Case, spans: Sequence[Span]) -> Outcome:
    if not case.labels:
        return Outcome(case, (), tuple(case.text[start:end] for start, end in spans))
    missed = []
    for price, times in Counter(case.labels).items():
        places = _places(price, times, case.text)
        if sum(any(a < end and start < b for a, b in spans) for start, end in places) < times:
            missed.append(price)
    return Outcome(case, tuple(missed), ())


def _places(price: str, times: int, text: str) -> list[Span]:
    """The label "25" means the 25 that stands alone, not the end of "room 125"."""
    literal = re.escape(price)
    alone = [match.span() for match in re.finditer(f"(?<![0-9]){literal}(?![0-9])", text)]
    return alone if len(alone) >= times else [match.span() for match in re.finditer(literal, text)]


def judge_topics(case: Case, topics: Collection[str]) -> Outcome:
    if not case.labels:
        return Outcome(case, (), tuple(sorted(set(topics) - case.tolerated)))
    return Outcome(case, tuple(topic for topic in case.labels if topic not in topics), ())


def price_shares(outcomes: Sequence[Outcome]) -> dict[str, Share]:
    priced = [each for each in outcomes if each.case.labels]
    return {
        "recall": Share.of(not each.missed for each in priced),
        "amount": Share.of(not each.missed for each in priced if each.case.kind == "amount"),
        "false": _false_share(outcomes),
    }


def topic_shares(outcomes: Sequence[Outcome]) -> dict[str, Share]:
    recalls = {
        topic: Share.of(topic not in each.missed for each in outcomes if topic in each.case.labels)
        for topic in TOPICS
    }
    return {**recalls, "false": _false_share(outcomes)}


def _false_share(outcomes: Sequence[Outcome]) -> Share:
    return Share.of(bool(each.false) for each in outcomes if not each.case.labels)


def language_shares(cases: Sequence[Case], answers: Sequence[str | None]) -> dict[str, Share]:
    pairs = [(case.language, answer) for case, answer in zip(cases, answers, strict=True)]
    return {
        "right": Share.of(answer == truth for truth, answer in pairs),
        "wrong": Share.of(answer not in (truth, None) for truth, answer in pairs),
        "null": Share.of(answer is None for _, answer in pairs),
    }
