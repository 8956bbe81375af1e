"""The detectors keep their accuracy targets on the published sets."""

import json
from pathlib import Path
from statistics import mean

import pytest

from stayguard import find_prices, language_of, topics_of


def read(name):
    path = Path(__file__).parents[1] / "benchmarks" / "sets" / f"{name}.jsonl"
    return [json.loads(line) for line in path.read_bytes().splitlines()]


def is_recalled(case):
    spans = [(case["text"].index(price), len(price)) for price in case["prices"]]
    found = find_prices(case["text"])
    return all(any(p.start < at + size and at < p.end for p in found) for at, size in spans)


@pytest.mark.parametrize(
    ("name", "recall", "alarms"), [("prices", 0.95, 0.03), ("news", 0.9, 0.02)]
)
def test_prices(name, recall, alarms):
    cases = read(name)
    assert mean(is_recalled(case) for case in cases if case["prices"]) >= recall
    assert mean(bool(find_prices(case["text"])) for case in cases if not case["prices"]) <= alarms


@pytest.mark.parametrize(
    ("name", "recalls", "false_marks"),
    [
        ("topics", {"emergency": 0.9, "money": 0.9, "cancellation": 0.85, "complaint": 0.8}, 0.1),
        ("reviews", {"money": 0.75, "cancellation": 0.9, "complaint": 0.6}, 0.06),
    ],
)
def test_topics(name, recalls, false_marks):
    marked = [(case, set(topics_of(case["text"]))) for case in read(name)]
    for topic, least in recalls.items():
        assert mean(topic in marks for case, marks in marked if topic in case["topics"]) >= least
    untopical = (marks - {*case.get("also", ())} for case, marks in marked if not case["topics"])
    assert mean(map(bool, untopical)) <= false_marks


def test_language():
    answers = [
        (language_of(case["text"]), case["lang"]) for case in read("topics") + read("prices")
    ]
    assert mean(found == language for found, language in answers) >= 0.95
    assert mean(found not in {None, language} for found, language in answers) <= 0.01
