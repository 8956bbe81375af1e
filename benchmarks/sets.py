"""Reading labelled messages from JSON Lines."""

import json
from dataclasses import dataclass
from typing import Any, Final, Literal

from stayguard import StayguardError
from stayguard._values import as_choice, as_text, as_texts
from stayguard_app.files import bad_input, name_of, read_text

Sort = Literal["prices", "topics"]

TOPICS: Final = ("emergency", "money", "cancellation", "complaint")
LANGUAGES: Final = ("de", "en", "es", "fr", "it", "pt")
_SORTS: Final[tuple[Sort, ...]] = ("prices", "topics")
_SHAPE: Final = 'write {"text": "...", "prices": [...]} or {"text": "...", "topics": [...]}'


@dataclass(frozen=True, slots=True)
class Case:
    text: str
    labels: tuple[str, ...]  # The prices as they stand in the text, or the topics.
    tolerated: frozenset[str] = frozenset()
    language: str = ""
    kind: str = ""
    line: int = 0


@dataclass(frozen=True, slots=True)
class LabelledSet:
    name: str
    sort: Sort
    cases: tuple[Case, ...]


def read_set(path: str, name: str, sort: Sort | None = None) -> LabelledSet:
    """Read a file of one sort. Unless `sort` is given, the first line decides which."""
    cases = []
    # Not splitlines(): a JSON string may hold U+2028 and its kin unescaped.
    for number, line in enumerate(read_text(path, "labelled messages").split("\n"), 1):
        if not line.strip():
            continue
        try:
            fields = _fields(line)
            sort = _sort_of(fields, sort)
            cases.append(_case(fields, sort, number))
        except StayguardError as error:
            raise bad_input(f"{name_of(path)}, line {number}: {error.message}") from None
    if not cases or not sort:
        raise bad_input(f"{name_of(path)} holds no message; on each line, {_SHAPE}")
    return LabelledSet(name, sort, tuple(cases))


def _fields(line: str) -> dict[str, Any]:
    try:
        fields = json.loads(line.lstrip("\ufeff"))  # Joined files keep each part's BOM.
    except (ValueError, RecursionError):
        fields = None
    if not isinstance(fields, dict):
        raise bad_input(f"not one whole JSON object; {_SHAPE}")
    return {key.strip().lower(): value for key, value in fields.items() if value is not None}


def _sort_of(fields: dict[str, Any], expected: Sort | None) -> Sort:
    given = [sort for sort in _SORTS if sort in fields]
    if len(given) != 1:
        raise bad_input('give either "prices" or "topics"; [] means that the message has none')
    if expected and given[0] != expected:
        raise bad_input(f"{given[0]} in a file of {expected}; keep each sort in a file of its own")
    return given[0]


def _case(fields: dict[str, Any], sort: Sort, number: int) -> Case:
    text = as_text(fields.get("text"), "text")
    language, kind = (as_text(fields.get(key, ""), key).strip().lower() for key in ("lang", "kind"))
    if sort == "topics":
        topics, tolerated = _topics(fields, "topics"), _topics(fields, "also")
        return Case(text, tuple(sorted(topics)), tolerated, language, kind, number)
    prices = as_texts(fields["prices"], "prices")
    for position, price in enumerate(prices, 1):
        if not price.strip() or text.count(price) < prices.count(price):
            raise bad_input(f"price {position} is not in the text; copy it letter for letter")
    return Case(text, prices, frozenset(), language, kind, number)


def _topics(fields: dict[str, Any], key: str) -> frozenset[str]:
    names = as_texts(fields.get(key, []), key)
    return frozenset(as_choice(name.strip().lower(), f"each of {key}", TOPICS) for name in names)
