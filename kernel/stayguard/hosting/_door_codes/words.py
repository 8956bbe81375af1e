"""Codes that are words: "Key box: SUNFLOWER", but not "Key box: left of the door"."""

from collections.abc import Iterator
from typing import Final

from .._scanning.passage import Kinds, Passage, join
from .labels import CODE, LOCK, NOT_A_DOOR, SEPARATOR, is_introduced, label_before

_QUOTES: Final = ('"', "'", "`", "«", "»", "« ", "‹")
_CLOSING_QUOTES: Final = frozenset("\"'`«»›")
_LABELS: Final = CODE | LOCK
_NOT_A_HOME: Final = NOT_A_DOOR | {
    "amenities",
    "clock",
    "names",
    "phones",
    "positions",
    "prose",
    "streets",
}
_MOST_WORDS: Final = 8
_ORDINARY: Final = CODE | LOCK | {"access", "copulas", "fillers", "plain", "wifi", "conjunctions"}


def read_word_codes(
    line: Passage, carried: Kinds, *, inside: bool, heading: bool
) -> Iterator[tuple[int, int, list[str], Kinds]]:
    """Yield the first word, the last, the spellings and the label of each value made of words.

    `inside` tells that the line is in a codes section, where less proof is needed.
    """
    if not (inside or carried or line.all_kinds & _LABELS):
        return
    shouted = line.text.isupper()
    done = 0
    reach = len(line.words) if inside else 1  # Outside, a value needs a label shortly before it.
    for first, word in enumerate(line.words):
        if first and not inside and line.kinds[first - 1] & _LABELS:
            reach = first + _MOST_WORDS
        if not done <= first <= reach or word[0].isdigit():
            continue
        opens = first == 0 or (first == 1 and line.words[0].isdigit() and line.gaps[1] != " ")
        introduced = opens or is_introduced(line, first)
        marked = _marked_end(line, first, shouted=shouted)
        closes = first + 1 == len(line.words) or line.gaps[first + 1][0] in ".,;"
        alone = closes and not heading and len(word) > 3 and not line.kinds[first]
        if not (introduced or alone) and marked is None:
            continue
        label = carried if opens else label_before(line, first)
        if "names" in label and not label & CODE:
            continue
        last = None
        if marked is not None and _is_marked_code(line, first, marked, label, inside=inside):
            last = marked
        elif introduced:
            last = _unmarked_end(line, first, label, opens=opens)
            if heading and (last != first or ":" not in line.gaps[first]):
                continue
        if last is None and inside and not heading and _is_listed(line, first, label):
            last = first
        if last is None and alone:
            shouts = inside and shouted and opens
            last = first if shouts or _ends_with_a_password(line, first, label) else None
        if last is not None and len((keys := _keys(line, first, last, label))[0]) >= 3:
            done = last + 1
            yield first, last, keys, label


def _is_listed(line: Passage, index: int, label: Kinds) -> bool:
    """In a codes section, tell "Boathouse: marigold", "Code: yellow" and "dial beach"."""
    kinds = line.kinds[index]
    if len(line.words[index]) < 4 or not line.words[index].isalpha() or kinds - {"plain"}:
        return False
    after = line.gaps[index + 1]
    ends = index + 1 == len(line.words) or after.lstrip(" *")[:1] == "("
    if line.gaps[index] == " ":
        return (ends or after[0] in ".,;") and "spelling" in line.before(index, 1)
    if not (index and ends and SEPARATOR.search(line.gaps[index])):
        return False
    if kinds:
        return bool(label & CODE) and not label & NOT_A_DOOR
    return index <= 3 and not join(line.kinds[:index]) & _NOT_A_HOME


def _ends_with_a_password(line: Passage, index: int, label: Kinds) -> bool:
    """Tell "safe word tulip" and "the box opens with tulip"."""
    if line.before(index, 1) >= {"copulas", "enter"}:
        return bool(label & LOCK)
    return "passwords" in label and line.gaps[index] == " " and bool(line.before(index, 6) & LOCK)


def _keys(line: Passage, first: int, last: int, label: Kinds) -> list[str]:
    keys = ["".join(line.words[first : last + 1])]
    # In "the word is girasole whenever they call", nothing tells where the code stops.
    open_ended = "passwords" in label and "copulas" in line.before(first, 1)
    if last > first and open_ended and len(line.words[first]) > 4 and not line.kinds[first]:
        keys.append(line.words[first])
    return keys


def _marked_end(line: Passage, first: int, *, shouted: bool) -> int | None:
    """Give the last word of a phrase in quotes, in bold or in capitals that starts here."""
    gap = line.gaps[first]
    limit = min(first + _MOST_WORDS, len(line.words))
    if _is_quoted(line, first):
        for last in range(first, limit):
            after = line.gaps[last + 1]
            if not _CLOSING_QUOTES.isdisjoint(after) and (after != "'" or last + 1 == limit):
                return last
    elif gap.endswith(("**", "__")) and (first == 0 or len(gap) > 2):
        for last in range(first, limit):
            if gap[-2:] in line.gaps[last + 1]:
                return last
    if shouted or len(line.words[first]) < 2 or not line.typed(first).isupper():
        return None
    last = first
    while last + 1 < limit and line.gaps[last + 1] in {" ", "-"} and line.typed(last + 1).isupper():
        last += 1
    return last


def _is_quoted(line: Passage, first: int) -> bool:
    gap = line.gaps[first].rstrip("*_")
    return gap.endswith(_QUOTES) and (gap != "'" or first == 0)


def _has_prose(kinds: list[Kinds]) -> bool:
    return any("prose" in each and "fillers" not in each for each in kinds)


def _is_marked_code(line: Passage, first: int, last: int, label: Kinds, *, inside: bool) -> bool:
    kinds = line.kinds[first : last + 1]
    if ":" in line.gaps[last + 1] or all(each & (CODE | LOCK | NOT_A_DOOR) for each in kinds):
        return False  # It is a label itself.
    if "names" in line.before(first, 2) | line.after(last, 1) and not label & CODE:
        return False
    quoted = _is_quoted(line, first)
    if "blanks" in join(kinds) and first == last:
        return False
    stands_alone = first == last == len(line.words) - 1 and ":" in line.gaps[first]
    if label & CODE and (quoted or (stands_alone and line.typed(first).isupper())):
        return True
    if _has_prose(kinds):
        return False
    emphatic = quoted or line.typed(first).isupper()
    if all(each & _ORDINARY for each in kinds) and not (emphatic and is_introduced(line, first)):
        return False
    if label & _LABELS:
        return emphatic or is_introduced(line, first) or bool(label & CODE)
    if not inside or "wifi" in label or len("".join(line.words[first : last + 1])) < 4:
        return False
    if first == 0:
        return quoted and last + 1 == len(line.words)
    cued = bool(line.before(first, 6) & (CODE | LOCK | {"enter"}))
    return emphatic and (cued or SEPARATOR.search(line.gaps[first]) is not None)


def _unmarked_end(line: Passage, first: int, label: Kinds, *, opens: bool) -> int | None:
    if not label & _LABELS:
        return None
    last = first
    while last - first < _MOST_WORDS and last + 1 < len(line.words):
        if line.gaps[last + 1] not in {" ", "-", "_", "'"}:
            break
        last += 1
    if ":" in line.gaps[last + 1]:
        return None
    words, kinds = line.words[first : last + 1], line.kinds[first : last + 1]
    after_sign = opens or SEPARATOR.search(line.gaps[first]) is not None
    is_prose = _has_prose(kinds) or "prose" in kinds[0]
    if "passwords" in label and not opens:
        if after_sign and not is_prose:
            return last if not all(each & CODE for each in kinds) else None
        stop = _ORDINARY - {"plain", "access"} | {"prose"}
        count = next((at for at, each in enumerate(kinds) if each & stop), len(kinds))
        return first + count - 1 if any(not each & _ORDINARY for each in kinds[:count]) else None
    if is_prose or all(each & _ORDINARY for each in kinds) or join(kinds) & {"enter", "phones"}:
        return None
    if join(kinds) & {"streets", "units"} and last > first or join(kinds) & _LABELS:
        return None
    # The line under "Access codes" is more often a remark or the name of a flat.
    if opens and last > first and not (label & LOCK and "".join(words).isalpha()):
        return None
    if after_sign:
        if "fillers" in join(kinds) and not label & CODE:
            return None
        return last if last - first < 4 else None
    return last if label & CODE and last - first < 2 and "fillers" not in kinds[0] else None
