"""The tables of prices, topics and language."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, Final, NamedTuple

from stayguard_app.terminal import printable

from . import scoring
from .detectors import OURS, Detector
from .scoring import Outcome, Share
from .sets import LANGUAGES, TOPICS, Case, LabelledSet
from .tables import TIME_COLUMNS, Row, Table, Target, at_least, at_most
from .timing import against_floor

TARGETS: Final[Mapping[str, Mapping[str, Target]]] = {
    "prices": {
        "recall": at_least(95),
        "amount": at_least(99),
        "false": at_most(3),
        "floors": at_most(3),
    },
    "news": {"recall": at_least(90), "false": at_most(2)},
    "topics": {
        "emergency": at_least(90),
        "money": at_least(90),
        "cancellation": at_least(85),
        "complaint": at_least(80),
        "false": at_most(10),
        "floors": at_most(5),
    },
    "reviews": {
        "money": at_least(75),
        "cancellation": at_least(90),
        "complaint": at_least(60),
        "false": at_most(6),
    },
    "language": {"right": at_least(95), "wrong": at_most(1)},
}
_TITLES: Final = {
    "prices": "Prices in messages",
    "news": "Prices in news sentences",
    "topics": "Topics of messages",
    "reviews": "Topics of reviews and requests",
}
_LONGEST_EXCERPT: Final = 300


class _Scheme(NamedTuple):
    judge: Callable[[Case, Any], Outcome]
    shares: Callable[[Sequence[Outcome]], dict[str, Share]]
    columns: Mapping[str, str]


_SCHEMES: Final = {
    "prices": _Scheme(
        scoring.judge_prices,
        scoring.price_shares,
        {"recall": "recall", "amount": "recall of kind amount", "false": "false alarms"},
    ),
    "topics": _Scheme(
        scoring.judge_topics,
        scoring.topic_shares,
        {**{topic: topic for topic in TOPICS}, "false": "false marks"},
    ),
}


def _measure(
    detector: Detector, cases: Sequence[Case], passes: int
) -> tuple[list[Any], dict[str, float]]:
    run, texts = detector.prepare(cases), [case.text for case in cases]
    answers = [detector.read(answer, text) for answer, text in zip(run(), texts, strict=True)]
    return answers, against_floor(run, texts, passes)._asdict()


def _note(sizes: str, detectors: Sequence[Detector]) -> str:
    return " ".join([sizes, *(detector.note for detector in detectors if detector.note)])


def score(
    labelled: LabelledSet, detectors: Sequence[Detector], passes: int
) -> tuple[list[Table], list[Outcome]]:
    """Give the comparison, then stayguard by language and by kind; and stayguard's outcomes."""
    scheme, name = _SCHEMES[labelled.sort], labelled.name
    rows, outcomes = [], {}
    for detector in detectors:
        answers, times = _measure(detector, labelled.cases, passes)
        judged = outcomes[detector.name] = list(map(scheme.judge, labelled.cases, answers))
        rows.append(Row(detector.name, {**scheme.shares(judged), **times}, detector.name == OURS))
    title = _TITLES.get(name, f"{labelled.sort.capitalize()} in your file")
    unlabelled = sum(not case.labels for case in labelled.cases)
    sizes = f"Texts: {len(labelled.cases):,}. Without {labelled.sort}: {unlabelled:,}."
    columns = {**scheme.columns, **TIME_COLUMNS}
    tables = [Table(name, title, columns, rows, TARGETS.get(name, {}), _note(sizes, detectors))]
    for trait in ("language", "kind"):
        groups = defaultdict(list)
        for outcome in outcomes[OURS]:
            groups[getattr(outcome.case, trait) or "not given"].append(outcome)
        if len(groups) > 1:
            rows = [
                Row(value, {"texts": len(group), **scheme.shares(group)})
                for value, group in sorted(groups.items())
            ]
            columns = {"texts": "texts", **scheme.columns}
            if trait == "kind":
                columns.pop("amount", None)
            heading = f"{title}: {OURS} by {trait}"
            tables.append(Table(f"{name}_by_{trait}", heading, columns, rows, shows_sizes=True))
    return tables, outcomes[OURS]


def language_table(labelled: LabelledSet, detectors: Sequence[Detector], passes: int) -> Table:
    cases = [case for case in labelled.cases if case.language in LANGUAGES]
    rows = []
    for detector in detectors if cases else ():
        answers, times = _measure(detector, cases, passes)
        shares = scoring.language_shares(cases, answers)
        rows.append(Row(detector.name, {**shares, **times}, detector.name == OURS))
    return Table(
        f"language_of_{labelled.name}",
        f"`language_of` on the {labelled.name} set",
        {"right": "right", "wrong": "wrong", "null": "null", **TIME_COLUMNS},
        rows,
        TARGETS["language"] if cases else {},
        _note(f"Texts: {len(cases):,}.", detectors),
    )


def list_misses(outcomes: Sequence[Outcome]) -> Iterator[str]:
    """Lines are indented as a code block, so that people's text stays text in Markdown."""
    for outcome in outcomes:
        case = outcome.case
        for fault, found in (("missed", outcome.missed), ("wrongly found", outcome.false)):
            if found:
                shown = _excerpt("; ".join(found))
                yield f"    line {case.line}: {fault} [{shown}] in: {_excerpt(case.text)}"


def _excerpt(text: str) -> str:
    return printable(text[:_LONGEST_EXCERPT]) + "..." * (len(text) > _LONGEST_EXCERPT)
