"""What the words before a value, or in a heading, say about it."""

import re
from typing import Final

from .._scanning.figures import is_year
from .._scanning.passage import NO_KINDS, Kinds, Passage, join

CODE: Final = frozenset({"codes", "passwords"})
LOCK: Final = frozenset({"boxes", "locks"})
NOT_A_DOOR: Final = frozenset({"other", "wifi"})
_NAMING: Final = CODE | LOCK | NOT_A_DOOR | {"access", "names", "phones", "places", "router"}
_IN_A_LABEL: Final = CODE | LOCK | NOT_A_DOOR | {"access", "copulas", "fillers", "places", "plain"}
_IN_A_HEADING: Final = _IN_A_LABEL | {"alone", "conjunctions"}
SEPARATOR: Final = re.compile("[:=|]|->| -+ |→|➡|⇒|👉")  # One class compiles slowly.
_LONGEST_LABEL: Final = 12
_FLOORS: Final = 30


def is_introduced(passage: Passage, index: int) -> bool:
    """Tell whether a word stands as the value of a label: after a colon, a dash or "is"."""
    gap = passage.gaps[index]
    if index and gap != " " and SEPARATOR.search(gap):
        return True
    return "copulas" in passage.before(index, 1)


def label_before(passage: Passage, index: int) -> Kinds:
    """Give the kinds of the label that ends just before a word: "the code for the gate is"."""
    label = NO_KINDS
    if not any(passage.kinds[max(0, index - _LONGEST_LABEL) : index]):
        return label
    introduced = is_introduced(passage, index)
    strangers = 0
    in_brackets = False
    for at in range(index, max(0, index - _LONGEST_LABEL), -1):
        gap, kinds = passage.gaps[at], passage.kinds[at - 1]
        if gap != " ":
            in_brackets = ")" in gap or (in_brackets and "(" not in gap)
            parted = not in_brackets and ("," in gap or SEPARATOR.search(gap))
            if passage.opens_sentence(at) or (parted and label & (CODE | LOCK | NOT_A_DOOR)):
                break
        word = passage.words[at - 1]
        if in_brackets:
            label |= kinds & (CODE | NOT_A_DOOR)
        elif kinds & _IN_A_LABEL or "conjunctions" in kinds:
            # Past an unknown word, as in "code for the boathouse", only a word for a code counts.
            label |= kinds & _NAMING if not strangers or label or kinds & CODE else NO_KINDS
            label |= kinds & NOT_A_DOOR
        elif kinds & {"names", "phones"} and not label & (CODE | LOCK):
            return label | kinds & _NAMING
        elif not introduced or "prose" in kinds or strangers == 3:
            break
        elif word.isalpha() and len(word) > 1:
            strangers += 1
        elif len(word) > 3:
            break
    return label


def names_a_door_code(label: Kinds, around: Kinds) -> bool:
    """Judge a label. `around` holds the kinds of its sentence and of the heading above it."""
    if is_of_the_router(label, around):
        return False
    if label & CODE and label & LOCK:
        return "other" not in label
    if label & NOT_A_DOOR:
        return False
    if "boxes" in label or label >= {"codes", "places"}:
        return True
    if "wifi" in around:
        return False
    if "codes" in label:
        return "other" not in around or bool(around & LOCK)
    return "passwords" in label and ("access" in label or bool(around & LOCK))


def is_of_the_router(label: Kinds, around: Kinds) -> bool:
    """Tell "Security key" under a Wi-Fi heading from a key of the house."""
    return "router" in label and "wifi" in label | around and "boxes" not in label


def is_wifi_login(line: Passage, index: int, heading: Kinds) -> bool:
    """Tell whether a word is the value of "Wi-Fi password", on a line that names no lock."""
    label = NO_KINDS
    for kinds in reversed(line.kinds[max(0, index - 4) : index]):
        if not kinds & (CODE | {"copulas", "fillers", "router", "wifi"}):
            break
        label |= kinds
    around = line.before(index, _LONGEST_LABEL)
    if not heading & (LOCK | {"access", "codes"}):
        around |= heading
    named = "wifi" in label or ("passwords" in label and "wifi" in around)
    doors = (each for each in line.kinds[max(0, index - 20) : index + 20] if "router" not in each)
    return named and not join(doors) & (LOCK | {"access"})


def speaks_of_codes(heading: Passage, *, under_wifi: bool) -> bool:
    kinds = heading.all_kinds
    about_wifi = under_wifi or "wifi" in kinds
    locked = any(
        "locks" in each and not (about_wifi and "router" in each) for each in heading.kinds
    )
    if "boxes" in kinds or (kinds & CODE and locked):
        return True
    if under_wifi:
        return False
    parts = _parts(heading)
    if "wifi" in kinds and any("names" in part for part in parts):  # "Wi-Fi name and code"
        return False
    return any(
        ("codes" in part or part >= {"passwords", "access"}) and not part & NOT_A_DOOR
        for part in parts
    ) or (len(parts) == 1 and "alone" in kinds and not kinds & NOT_A_DOOR and is_label(heading))


def is_flat_number(word: str) -> bool:
    """Tell 305 and 1203, a floor and then a door, from most codes."""
    shaped = word.isdigit() and len(word) in {3, 4} and word[-2] in "01"
    return shaped and word[0] != "0" and int(word[:-2]) < _FLOORS and not is_year(word)


def is_label(passage: Passage) -> bool:
    """Tell whether a line holds nothing but the words of a label."""
    return all(
        kinds & _IN_A_HEADING or len(word) < 3
        for word, kinds in zip(passage.words, passage.kinds, strict=True)
    )


def _parts(heading: Passage) -> list[Kinds]:
    """Cut a combined heading, such as "Wi-Fi & codes", into its subjects."""
    parts: list[list[Kinds]] = [[]]
    for gap, kinds in zip(heading.gaps, heading.kinds, strict=False):
        if parts[-1] and ("conjunctions" in kinds or not set(gap).isdisjoint("&+,/|")):
            parts.append([])
        parts[-1].append(kinds)
    return list(map(join, parts))
