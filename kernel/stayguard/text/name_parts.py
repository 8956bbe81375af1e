"""Read a listing's name into the parts that tell it from other listings."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Final, NamedTuple

from .vocabulary import Vocabulary

# Thai to Myanmar, Khmer, and the scripts of East Asia: no space marks the end of a word.
_UNSPACED: Final = "\u0e00-\u109f\u1780-\u17ff\u2e80-\ud7ff\U00020000-\U0003ffff"
_WORD: Final = re.compile(rf"[0-9]+|(?P<unspaced>[{_UNSPACED}]+)|[^\x00-`{{-\x7f{_UNSPACED}]+")
_NO_UNIT: Final = re.compile(
    r"""\.(?:md|markdown|txt)\Z
    | (?<![a-z0-9])(?:([a-z])[ ]?&[ ]?\1|[a-z]/[a-z]|24/7|24h)(?![a-z0-9])  # "B&B", "A/C"
    | (?<![0-9])[0-9]{1,3}(?:[.,][0-9]{1,2})?(?:[%*★⭐°]|[ ]?m[2²])
    """,
    re.VERBOSE,
)
_CAPITAL: Final = re.compile(r"(?<![A-Za-z])[A-Z](?![A-Za-z])")
_UMLAUT: Final = re.compile(r"(?<=[aou])e(?=[a-z])")
_YEAR: Final = re.compile(r"(?:19|20)[0-9]{2}")
_JOINING: Final = frozenset({"", " ", "-", "_"})
_RANGE_OR_DECIMAL: Final = frozenset("-/+.,")


class Word(NamedTuple):
    text: str
    gap: str  # What stands between this word and the next.


class Words:
    """The `names` lists, ready for look-up."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        lists = vocabulary._lists("names")
        self.fillers = frozenset(lists["filler"] + lists["number_sign"])
        self.number_signs = frozenset(lists["number_sign"])
        self.praise = frozenset(lists["praise"])
        self.variants = frozenset(lists["variant"])
        self.capacity = frozenset(lists["capacity"])
        self.sizes = frozenset(lists["size"])
        self.ordinal_endings = frozenset(lists["ordinal_ending"])
        self.kinds = _by_word(lists, "kind.")
        self.counts = _by_word(lists, "count.")
        self.numbers = _by_word(lists, "number.")
        self.spellings = _by_word(lists, "spelling.")

    def is_distinctive(self, word: str) -> bool:
        common = word in self.fillers or word in self.praise or word in self.kinds
        return len(word) > 1 and not common and not word.isdecimal()


def _by_word(lists: Mapping[str, list[str]], prefix: str) -> dict[str, str]:
    return {
        word: key.removeprefix(prefix)
        for key, words in lists.items()
        if key.startswith(prefix)
        for word in words
    }


@dataclass(frozen=True, slots=True)
class Parts:
    terms: tuple[str, ...]  # All that is not filler or a count, in order.
    distinctive: tuple[str, ...]
    opening: frozenset[str]  # The first distinctive word, and those that run on from it.
    kinds: frozenset[str]
    praise: frozenset[str]
    units: tuple[str, ...]
    possible_units: tuple[str, ...]  # With those that may be plain words: the A of "Sole A Mare".
    counts: frozenset[tuple[str, str]]


def split_words(folded: str) -> list[Word]:
    signs = {
        ord(character): ","
        for character in set(folded)
        if not character.isascii() and unicodedata.category(character)[0] not in "LMN"
    }
    text = _NO_UNIT.sub(",", folded.strip()).translate(signs)
    found = list(_WORD.finditer(text))
    ends = [*(word.start() for word in found[1:]), len(text)]
    words: list[Word] = []
    for word, end in zip(found, ends, strict=False):
        run = word[0]
        if word["unspaced"]:
            # Overlapping pairs stand in for words.
            words += [Word(run[index : index + 2], "") for index in range(len(run) - 2)]
            run = run[-2:]
        words.append(Word(run.lstrip("0") or "0", text[word.end() : end]))
    return words


def unit_letters(name: str) -> frozenset[str] | None:
    """Give the letters that stand alone as capitals, or None when the name shows no case."""
    return None if name == name.lower() else frozenset(map(str.lower, _CAPITAL.findall(name)))


def read_parts(words: Sequence[Word], capitals: frozenset[str] | None, known: Words) -> Parts:
    terms: list[str] = []
    distinctive: list[str] = []
    opening: list[str] = []
    opening_end = 0
    kinds: set[str] = set()
    praise: set[str] = set()
    counts: set[tuple[str, str]] = set()
    units: list[tuple[bool, str, bool]] = []
    padded = [Word("", " "), *words, *[Word("", "")] * 3]
    skip = 0
    announced = False
    for position, word in enumerate(words):
        before, _, after = padded[position : position + 3]
        if skip:
            skip -= 1
            continue
        text = word.text
        number = text if text.isdecimal() else known.numbers.get(text)
        if number and (count := _count(padded[position : position + 5], known)):
            counts.add((count[0], number))
            skip = count[1]
        elif (certain := _is_unit(before, word, after, capitals, known)) is not None:
            unit = number or ("1" if text == "i" and before.gap else text)
            # The letter of "2A" goes where its number goes.
            announced = _announces(before, known) or (announced and not before.gap)
            units.append((announced, unit, certain))
            if certain or (number and text not in known.fillers):
                terms.append(unit)
                distinctive += [] if certain else [unit]
        elif text in known.kinds:
            terms.append(f"<{known.kinds[text]}>")
            kinds.add(terms[-1])
        elif text in known.praise:
            terms.append(text)
            praise.add(text)
        elif text not in known.fillers and (len(text) > 1 or _is_unspaced(text)):
            terms.append(text if text in known.variants else _UMLAUT.sub("", text))
            distinctive.append(terms[-1])
            if not opening or (opening_end == position and before.gap in _JOINING):
                opening.append(terms[-1])
                opening_end = position + 1
    # The flat's own number comes first, wherever the street number stands.
    units.sort(key=lambda unit: not unit[0])
    return Parts(
        tuple(terms),
        tuple(distinctive),
        frozenset(opening),
        frozenset(kinds),
        frozenset(praise),
        tuple(unit for _, unit, certain in units if certain),
        tuple(unit for _, unit, _ in units),
        frozenset(counts),
    )


def _is_unspaced(text: str) -> bool:
    return bool((word := _WORD.match(text)) and word["unspaced"])


def _announces(word: Word, known: Words) -> bool:
    return word.text in known.kinds or word.text in known.number_signs


def _count(around: Sequence[Word], known: Words) -> tuple[str, int] | None:
    """Give what the second of five words counts, and how many words after it say so."""
    before, word, after, later, last = around
    if not word.gap and after.text in known.ordinal_endings and later.text in known.counts:
        return known.counts[later.text], 2
    if after.gap in {"", " "} and (counted := known.counts.get(later.text, "floor")) != "floor":
        if word.gap in _RANGE_OR_DECIMAL and after.text.isdecimal():
            return "other", 2
        if word.gap == " " and after.text in known.sizes and not _announces(before, known):
            return counted, 2
    # "1 chambre" counts, though the word is a kind too.
    if word == ("1", " ") and known.kinds.get(after.text) == "room" and not later.text.isdecimal():
        return "rooms", 1
    is_floor = word.gap in {".", ". "} and known.counts.get(after.text) == "floor"  # "2. Stock"
    if is_floor or (word.gap in _JOINING and after.text in known.counts):
        # In "Flat 2 floor 1" the word belongs to the next number; in "2 bed 1 bath" it does not.
        taken = after.gap in _JOINING and later.text.isdecimal() and last.text not in known.counts
        if not taken:
            return known.counts[after.text], 1
    if before.gap in _JOINING and known.counts.get(before.text) == "floor":
        return "floor", 0
    if _YEAR.fullmatch(word.text) and before.text in known.praise:
        return "other", 0
    return ("guests", 0) if before.text in known.capacity else None


def _is_unit(
    before: Word, word: Word, after: Word, capitals: frozenset[str] | None, known: Words
) -> bool | None:
    """Tell whether a word is surely (True), perhaps (False) or not (None) a unit's name."""
    text = word.text
    if text.isdecimal():
        return True
    ends_phrase = not after.text or word.gap not in {*_JOINING, ". ", "."}
    if text in known.numbers:
        return ends_phrase or (_announces(before, known) and text not in known.fillers)
    if len(text) > 1 or _is_unspaced(text) or word.gap == "'" or before.gap == "'":
        return None
    if not before.gap or (not word.gap and after.text):
        return True  # It touches a number.
    is_sign = text in known.number_signs and after.text.isdecimal()
    if is_sign or word.gap.startswith("..") or (text in known.fillers and word.gap.startswith("/")):
        return None
    is_word = text in known.fillers or not text.isascii() or word.gap.startswith(".")
    if ends_phrase or not is_word:
        return True
    if word.gap.startswith(".") and (_announces(before, known) or before.text.isdecimal()):
        return text not in known.fillers
    return False if before.text and (capitals is None or text in capitals) else None
