"""Read the word lists of every locale file."""

import tomllib
from collections import defaultdict
from functools import cache
from pathlib import Path

from stayguard.text.vocabulary import read_locale

HERE = Path(__file__).parent


# Keyboards without umlauts give "Tuer" as well as "Tur".
UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "Ä": "Ae", "Ö": "Oe", "Ü": "Ue"})


@cache
def languages() -> list[str]:
    """The languages of guests' messages. `und` is any language; some only read confirmations."""
    sections = {path.stem: tomllib.loads(path.read_text("utf-8")) for path in HERE.glob("*.toml")}
    spoken = {"language", "prices", "topics"}
    return sorted(name for name, each in sections.items() if name != "und" and spoken & each.keys())


def read_section(section: str) -> dict[str, set[str]]:
    """Join one section of all languages, by list name."""
    lists: dict[str, set[str]] = defaultdict(set)
    for path in sorted(HERE.glob("*.toml")):
        text = path.read_text("utf-8")
        for spelling in {text, text.translate(UMLAUTS)}:
            for key, phrases in read_locale(tomllib.loads(spelling)).get(section, {}).items():
                lists[key].update(phrases)
    return lists
