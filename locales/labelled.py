"""Read labelled messages.

A line `[required topics | tolerated topics]` labels the messages below it, one a line.
"""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from .words import HERE

LABELS = {"cancellation", "complaint", "emergency", "money", "none"}


class Example(NamedTuple):
    language: str
    text: str
    topics: frozenset[str]
    tolerated: frozenset[str]


def read_examples(folder: Path = HERE / "examples") -> list[Example]:
    return [example for path in sorted(folder.glob("*.txt")) for example in _read(path)]


def _read(path: Path) -> Iterator[Example]:
    topics = tolerated = frozenset[str]()
    for number, line in enumerate(path.read_text("utf-8-sig").splitlines(), 1):
        if line.startswith("[") and line.rstrip().endswith("]"):
            required, _, rest = line.strip("[] ").partition("|")
            topics, tolerated = frozenset(required.split()) - {"none"}, frozenset(rest.split())
            if not topics | tolerated <= LABELS:
                raise SystemExit(f"{path}:{number}: the labels are {', '.join(sorted(LABELS))}")
        elif line.strip():
            yield Example(path.stem, line.strip(), topics, tolerated)
