"""How much longer ten times the text takes."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Final

import stayguard
from stayguard._values import MAX_TEXT_LENGTH

from .samples import HOUSE, REPLY, STAY, TODAY, thread
from .tables import Cell, Row, Table, at_most
from .timing import best_seconds

SMALL: Final = 10_000
FULL: Final = MAX_TEXT_LENGTH
# Linear time gives 10 and quadratic time 100. The slack is for caches and noise.
_ABOUT_TEN: Final = at_most(15)
# What opens each text, and what is repeated after it.
_SHAPES: Final = {
    "prose": ("", f"{REPLY} The heating is not working. Late check-out costs €25.\n"),
    "digits": ("", "1234567890"),
    "signs": ("", "€$£%"),
    "brackets": ("", "[({<"),
    "number words": ("", "twenty five hundred "),
    "combining marks": ("e", "\u0301\u0323"),
    "headings": ("", "## Door code\n"),
}


def _text_rules() -> Mapping[str, Callable[[str], object]]:
    house = stayguard.parse_house(HOUSE)
    return {
        "find_prices": stayguard.find_prices,
        "topics_of": stayguard.topics_of,
        "find_topics": stayguard.find_topics,
        "language_of": stayguard.language_of,
        "plain_text": stayguard.plain_text,
        "match_name": lambda text: stayguard.match_name(text, ["Casa Limone", "Villa Luna"]),
        "parse_house": stayguard.parse_house,
        "check_reply": lambda text: stayguard.check_reply(text, house, STAY, TODAY),
        "build_prompt": lambda text: stayguard.build_prompt(house, STAY, thread(text), TODAY),
    }


def _growth(rule: Callable[[str], object], text: str, passes: int) -> tuple[float, float]:
    """Give the ratio, and the seconds that the whole text takes."""
    jobs = [partial(rule, text[: len(text) // 10]), partial(rule, text)]
    jobs[0]()
    short, long = best_seconds(jobs, min(passes, 2))
    if not _ABOUT_TEN.allows(long / short):  # Noise passes with more tries; a real fault stays.
        short, long = map(min, (short, long), best_seconds(jobs, passes))
    return long / short, long


def growth_table(length: int, passes: int) -> Table:
    rows = []
    for name, rule in _text_rules().items():
        measured = {
            shape: _growth(rule, (opening + unit * (length // len(unit) + 1))[:length], passes)
            for shape, (opening, unit) in _SHAPES.items()
        }
        cells: dict[str, Cell] = {shape: ratio for shape, (ratio, _) in measured.items()}
        cells["slowest_ms"] = 1e3 * max(seconds for _, seconds in measured.values())
        rows.append(Row(name, cells))
    return Table(
        "growth",
        f"Growth: time for {length:,} characters ÷ time for {length // 10:,}",
        {**{shape: shape for shape in _SHAPES}, "slowest_ms": "slowest, ms"},
        rows,
        dict.fromkeys(_SHAPES, _ABOUT_TEN),
        "Linear time gives about 10, and quadratic time 100.",
    )
