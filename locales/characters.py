"""Write what a port must know about characters to fold and classify as the reference does."""

import re
import sys
import unicodedata
from collections import defaultdict
from collections.abc import Callable
from itertools import groupby

from stayguard.text.folding import fold_character

from .published import document

# That of the oldest supported Python. A newer one knows more characters, and cannot write the file.
UNICODE = "14.0.0"
CAN_WRITE = unicodedata.unidata_version == UNICODE

CLASSES: dict[str, Callable[[str], bool]] = {
    "alphanumeric": str.isalnum,
    "decimal": str.isdecimal,
    "digit": str.isdigit,
    "letter": str.isalpha,
    "lowercase": str.islower,
    "printable": str.isprintable,
    "uppercase": str.isupper,
    "white_space": str.isspace,
}
MAPPINGS: dict[str, Callable[[str], str]] = {
    "fold": fold_character,
    "case_fold": str.casefold,
    "lower": str.lower,
    "upper": str.upper,
}


def characters_as_json() -> str:
    categories: dict[str, list[tuple[int, int]]] = defaultdict(list)
    for category, first, last in _runs(unicodedata.category):
        categories[str(category)].append((first, last))
    # The rest map to themselves, and are most of the code space.
    assigned = [
        chr(code)
        for category in categories.keys() - {"Cn", "Co", "Cs"}
        for first, last in categories[category]
        for code in range(first, last + 1)
    ]
    assigned.sort()
    classes = {
        name: [(first, last) for holds, first, last in _runs(test) if holds]
        for name, test in CLASSES.items()
    }
    maps = {
        name: {ord(each): to for each in assigned if (to := change(each)) != each}
        for name, change in MAPPINGS.items()
    }
    ranges = {"categories": dict(sorted(categories.items())), "classes": classes}
    spread = document({"unicode": UNICODE, **ranges, **maps})
    return re.sub(r"\[\n([0-9]+),\n([0-9]+)\n\]", r"[\1, \2]", spread)  # One range a line.


def _runs(key: Callable[[str], object]) -> list[tuple[object, int, int]]:
    runs, first = [], 0
    for value, group in groupby(map(key, map(chr, range(sys.maxunicode + 1)))):
        size = len(list(group))
        runs.append((value, first, first + size - 1))
        first += size
    return runs
