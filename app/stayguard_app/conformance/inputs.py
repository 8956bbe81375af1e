"""Making up inputs for any rule, by changing and crossing those of its vectors."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator
from datetime import date
from random import Random
from typing import Any, Final

from .texts import Texts, word_lists_of
from .values import REMOVED, Place, places, replaced
from .vectors import page_of, vectors_of

_LONGEST_SAMPLE: Final = 20_000
# Any JSON library reads these exactly, and none is a whole number in disguise.
_MISFITS: Final[tuple[object, ...]] = (REMOVED, REMOVED, None, None, True, 0, -1, 1.5, "", [], {})
_LARGEST_EXACT: Final = 2**53 - 1
_DAYS: Final = (
    *("2028-02-29", "2027-02-29", "2000-02-29", "2100-02-29", "2027-04-31", "2027-13-01"),
    *("0001-01-01", "0099-12-31", "0000-01-01", "1969-12-31", "9999-12-31"),
)
_CLOCKS: Final = ("00:00:00", "09:00:00", "10:00:00", "23:59:59", "24:00:00", "23:59:60", "10:00")
_FRACTIONS: Final = ("",) * 5 + (".0", ".5", ".0001", ".000001", ".0000009", ".000000001", ".")
_OFFSETS: Final = ("Z", "z", "+01:00", "-00:00", "+05:45", "-23:59", "+23:59", "+24:00", "")


def inputs_for(rule: str, seed: int) -> Iterator[dict[str, Any]]:
    """Yield inputs without end. Those of one rule do not depend on which others are run."""
    random = Random(f"{seed} {rule}")
    vectors = [each for each in vectors_of(rule) if len(json.dumps(each)) < _LONGEST_SAMPLE]
    samples = [each["input"] for each in vectors]
    changer = _Changer(random, samples, word_lists_of(page_of(rule)))
    weights = list(map(_weight, vectors))
    while True:
        arguments = random.choices(samples, weights)[0]
        for _ in range(random.choice((1, 1, 2, 2, 3, 4))):
            arguments = changer.changed(arguments)
        yield arguments


def _weight(vector: dict[str, Any]) -> int:
    """A vocabulary is slow to load, and most changes to a malformed input leave it malformed."""
    if "vocabulary" in vector["input"]:
        return 1
    return 20 if "output" in vector else 4


def _role(path: Place) -> str:
    """Values under the same key may stand in for each other."""
    return "".join(f".{key}" if isinstance(key, str) else "[]" for key in path).rpartition(".")[2]


class _Changer:
    def __init__(self, random: Random, samples: list[Any], lists: list[list[str]]) -> None:
        self._random, self._samples = random, samples
        self._seen: dict[str, list[Any]] = defaultdict(list)
        for sample in samples:
            for path, value in places(sample):
                self._seen[_role(path)].append(value)
        strings = [each for seen in self._seen.values() for each in seen if isinstance(each, str)]
        self._texts = Texts(random, strings or [""], lists)

    def changed(self, arguments: dict[str, Any]) -> Any:
        random = self._random
        # A changed vocabulary would soon be one of those that the pages leave open.
        inside = [each for each in places(arguments) if each[0][0] != "vocabulary"]
        if not inside:
            return random.choice(self._samples)
        path, value = random.choice(inside)
        draw = random.random()
        if draw < 0.04:
            other = random.choice(self._samples)
            return {key: item for key, item in other.items() if key != "vocabulary"} | arguments
        if draw < 0.1:
            return replaced(arguments, path, random.choice(_MISFITS))
        return replaced(arguments, path, self._like(value, self._seen[_role(path)] or [value]))

    def _like(self, value: Any, peers: list[Any]) -> object:
        random = self._random
        peer = random.choice(peers)
        if isinstance(value, str):
            if re.match("[0-9]{4}-[0-9]{2}-[0-9]{2}", value) and random.random() < 0.75:
                return self._moved(value)
            is_prose = any(isinstance(each, str) and " " in each.strip() for each in (value, peer))
            return self._texts.changed(value) if is_prose or random.random() < 0.2 else peer
        if isinstance(value, bool):
            return not value
        if isinstance(value, int) and random.random() < 0.7:
            near = random.choice((value + 1, value - 1, value * 10, value // 2, -value))
            return near if abs(near) <= _LARGEST_EXACT else 0
        if isinstance(value, list) and isinstance(peer, list):
            pool = value + peer
            return random.sample(pool, random.randint(0, min(len(pool), len(value) + 2)))
        if isinstance(value, dict) and isinstance(peer, dict):
            return random.choice((peer, value | peer, peer | value))
        return peer

    def _moved(self, moment: str) -> str:
        random = self._random
        day, rest = moment[:10], moment[10:]
        if rest and random.random() < 0.6:
            return day + "T" + "".join(map(random.choice, (_CLOCKS, _FRACTIONS, _OFFSETS)))
        if random.random() < 0.15:
            return random.choice(_DAYS) + rest
        try:
            moved = date.fromisoformat(day).toordinal() + random.choice((-3, -2, -1, 1, 2, 3, 365))
            return date.fromordinal(moved).isoformat() + rest
        except ValueError:
            return random.choice(_DAYS) + rest
