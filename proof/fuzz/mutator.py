"""Changes that keep an input readable. Changed bytes alone seldom make a word or leave JSON."""

import json
import re
from collections import defaultdict
from collections.abc import Sequence
from random import Random
from typing import Any, Final

from stayguard_app.conformance.values import REMOVED, Place, places, replaced

from .target import to_bytes, to_object, to_text

_PIECE: Final = re.compile(r"[0-9]+|[^\W\d_]+|.", re.DOTALL)
# Characters that fold to none or several, change length with their case, or end a line.
_CHARACTERS: Final = (
    *"\0\t\n\r\v\x1c\x85\xa0\xad\u0301\u200b\u2028\u202e\u3000\ufeff\ufe0f\ud800",
    *"ßİŉﬁǆ²½①٣４㎡℃№…ﷺ😀がｶﾞ한",
    *" \n0123456789#*_`~|\\<>&[]():;.,-+/%€$'\"",
)
_VALUES: Final[Sequence[object]] = (
    *(None, True, 0, -1, 2**63, 1.5, 1e308, "", [], {}, [None], "9" * 40, "0.0", REMOVED),
    *("0001-01-01", "9999-12-31", "0001-01-01T00:00:00+23:59", "9999-12-31T23:59:59-23:59"),
)


def _key(place: Place) -> str:
    return next(step for step in reversed(place) if isinstance(step, str))


class Mutator:
    def __init__(self, seeds: Sequence[bytes], *, is_json: bool) -> None:
        self._is_json = is_json
        self._values: defaultdict[str, list[object]] = defaultdict(list)
        texts = list(map(to_text, seeds))
        if is_json:
            inside = [each for seed in seeds for each in places(to_object(seed))]
            for place, value in inside:
                self._values[_key(place)].append(value)
            texts = [value for _, value in inside if isinstance(value, str)]
        self._texts = [_PIECE.findall(text) for text in texts if text]

    def mutate(self, data: bytes, random: Random) -> bytes:
        if self._is_json and (document := to_object(data)):
            return to_bytes(json.dumps(self._json(document, random), ensure_ascii=False))
        return to_bytes(self._text(to_text(data), random))

    def _json(self, document: dict[str, Any], random: Random) -> object:
        place, value = random.choice(list(places(document)))
        luck, new = random.random(), random.choice(_VALUES)
        if luck < 0.5 and isinstance(value, str):
            new = self._text(value, random)
        elif luck < 0.5 and isinstance(value, list):
            new = value + value[-1:]
        elif luck < 0.8 and (others := self._values.get(_key(place))):
            new = random.choice(others)
            if isinstance(new, dict) and isinstance(value, dict):
                new = new | value  # This is how an optional key comes in.
        return replaced(document, place, new)

    def _text(self, text: str, random: Random) -> str:
        pieces = _PIECE.findall(text)
        start = random.randint(0, len(pieces))
        end = start + random.choice((0, 0, 1, 1, 2, 5))
        old = "".join(pieces[start:end])
        other = random.choice(self._texts)
        at = random.randrange(len(other))
        borrowed = "".join(other[at : at + random.choice((1, 1, 2, 3, 6, 20))])
        number = str(random.randrange(10 ** random.randint(1, 6)))
        choices = ("", old * 2, old.upper(), number, random.choice(_CHARACTERS), borrowed)
        pieces[start:end] = random.choices(choices, weights=(2, 1, 1, 1, 4, 6))
        return "".join(pieces)
