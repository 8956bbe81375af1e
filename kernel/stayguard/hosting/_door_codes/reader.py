"""Reading codes out of lines of text, with the labels that earlier lines leave open."""

import re
from collections.abc import Iterator
from typing import Final, Literal, TypeAlias

from ...text.vocabulary import Vocabulary
from .._scanning.figures import digits_of
from .._scanning.passage import NO_KINDS, Kinds, Passage, Span, house_words, join
from .._scanning.spoken import Speech
from .labels import (
    CODE,
    LOCK,
    NOT_A_DOOR,
    is_flat_number,
    is_label,
    is_of_the_router,
    is_wifi_login,
    names_a_door_code,
)
from .numbers import Number, NumberReader
from .words import read_word_codes

# Every value of a codes section; outside one, the door codes alone, or all that looks like a code.
Scope: TypeAlias = Literal["section", "doors", "lookalikes"]

_SUBJECT: Final = CODE | LOCK | NOT_A_DOOR | {"access", "names", "phones", "router"}
_DOOR_WORDS: Final = CODE | LOCK | {"access"}
_NEARBY: Final = 12
_BOX_LINES: Final = 4
_SHORTEST_WIFI_PASSWORD: Final = 8
_SIGNS: Final = ": ((?:[#*←↑→↓] ?){2,}[#*←↑→↓])"
# Digits, single letters and the signs of a keypad, with a digit among them.
_KEYSTROKES: Final = "(?=.*[0-9])(?:[0-9#*$ -]|[a-z](?![a-z])){2,16}"


class Value:
    """Something that may be a code. It is `labelled` after a word for a code or a password."""

    __slots__ = ("end", "keys", "labelled", "of_a_door", "start")

    def __init__(self, span: Span, keys: list[str], label: Kinds, of_a_door: bool) -> None:
        self.start, self.end = span
        self.keys = keys
        self.labelled = bool(label & CODE)
        self.of_a_door = of_a_door

    def moved(self, offset: int) -> "Value":
        self.start += offset
        self.end += offset
        return self


class CodeReader:
    """Takes the lines of one text in order, and gives the values within its `scope`."""

    def __init__(self, vocabulary: Vocabulary, scope: Scope, subject: Kinds = NO_KINDS) -> None:
        self._vocabulary = vocabulary
        self._scope = scope
        self._heading = subject
        self._list_label = NO_KINDS
        self._carried = subject
        self._columns: list[Kinds] = []  # Of the table that is being read
        self._has_code_column = False
        self._box_reach = 0  # How many more lines may go on about a key box

    def read(
        self, line: Passage, *, heading: bool = False, under_wifi: bool = False
    ) -> list[Value]:
        if not line.words:
            if not line.folded.strip():
                self._columns = []
                self._list_label = self._list_label if self._carried else NO_KINDS
            return []
        if heading:
            self._list_label = self._carried = NO_KINDS
            self._box_reach = 0
            self._heading = frozenset({"wifi"}) if under_wifi else NO_KINDS
        self._box_reach = _BOX_LINES if "boxes" in line.all_kinds else max(0, self._box_reach - 1)
        if line.text.count("|") > 1 or ("|" in line.text and self._columns):
            values = list(self._read_row(line))
        else:
            values = self._read_line(line, self._carried, heading=heading)
        self._note_label(line, values, heading=heading)
        return [each for each in values if each.of_a_door or self._scope != "doors"]

    def _note_label(self, line: Passage, values: list[Value], *, heading: bool) -> None:
        self._carried = NO_KINDS
        if heading:
            self._heading |= line.all_kinds & _SUBJECT
        if values or "|" in line.text:
            return
        if heading or ":" in line.gaps[-1] or is_label(line) or "copulas" in line.kinds[-1]:
            last = len(line.words) - 1
            self._carried = (line.before(last, _NEARBY) | line.kinds[last]) & _SUBJECT
            self._list_label = self._carried

    def _read_row(self, line: Passage) -> Iterator[Value]:
        """Read each cell of a table as the value of its column's head and its row's first cell."""
        lexicon = line.lexicon
        cells = [Passage(cell, lexicon) for cell in line.text.split("|")]
        heads = self._columns
        if not heads and not any(map(str.isdigit, line.folded)) and _is_head(cells):
            self._columns = [cell.all_kinds & _SUBJECT for cell in cells]
            self._has_code_column = bool(join(self._columns) & CODE)
            return
        offset, row = 0, NO_KINDS
        for place, cell in enumerate(cells):
            head = heads[place] if place < len(heads) else NO_KINDS
            aside = bool(heads) and self._has_code_column and not head & (CODE | LOCK)
            label = NO_KINDS if aside else head | row
            values = self._read_line(cell, label)
            for value in values:
                key = value.keys[0]
                if (
                    value.labelled
                    or not aside
                    or (len(digits_of(key)) > 3 and not is_flat_number(key))
                ):
                    yield value.moved(offset)
            if cell.words and not values and is_label(cell):
                row = cell.all_kinds & _SUBJECT
            offset += len(cell.text) + 1

    def _read_line(self, line: Passage, carried: Kinds, *, heading: bool = False) -> list[Value]:
        if not line.words or (self._scope == "doors" and not self._may_open(line, carried)):
            return []
        inside = self._scope == "section"
        values = []
        for number in NumberReader(line, carried, self._vocabulary, inside=inside).read():
            # A few digits are too short for a Wi-Fi password, so they stay secret.
            key = number.keys[0]
            short = key.isdigit() and len(key) < _SHORTEST_WIFI_PASSWORD
            if inside and not short and self._is_wifi(line, number.first):
                continue
            span = line.span_of_words(number.first, number.last)
            values.append(Value(span, number.keys, number.label, self._opens_a_door(line, number)))
        numbers = {value.start for value in values}
        found = read_word_codes(line, carried, inside=inside, heading=heading)
        for first, last, keys, label in found:
            span = line.span_of_words(first, last)
            if span[0] not in numbers and not (inside and self._is_wifi(line, first)):
                keys += self._vocabulary._derive(Speech).digits(line.words[first : last + 1])
                around = line.before(first, _NEARBY) | self._list_label | self._heading
                clear = label & CODE or line.typed(first).isupper() or len(keys) > 1
                of_a_door = bool(clear) and names_a_door_code(label, around)
                values.append(Value(span, keys, label, of_a_door))
        tail = line.gaps[-1][:80]
        if ": " in tail and (signs := re.search(_SIGNS, tail)) and signs[1].strip("*→ "):
            label = line.before(len(line.words) - 1, 3) | line.kinds_at(len(line.words) - 1)
            if label & (CODE | LOCK):
                span = line.span(*(line.end(len(line.words) - 1) + at for at in signs.span(1)))
                keys = [signs[1].replace(" ", "")]
                values.append(Value(span, keys, CODE, names_a_door_code(label, self._heading)))
        return values or ([*_keystrokes(line)] if inside else [])

    def _may_open(self, line: Passage, carried: Kinds) -> bool:
        """Most lines of a house speak of no door, and need no closer look."""
        above = carried | self._list_label | self._heading
        spoken_of = line.all_kinds & _DOOR_WORDS or above & (CODE | LOCK) or self._box_reach
        return bool(spoken_of) or "#" in line.folded

    def _is_wifi(self, line: Passage, index: int) -> bool:
        return "wifi" in line.all_kinds | self._heading and is_wifi_login(
            line, index, self._heading
        )

    def _opens_a_door(self, line: Passage, number: Number) -> bool:
        label, key = number.label, number.keys[0]
        before = line.before(number.first, _NEARBY)
        sentence = before | line.after(number.last, _NEARBY // 2)
        above = self._list_label or self._heading
        if label & (CODE | NOT_A_DOOR | {"boxes"}):
            return names_a_door_code(label, before | above | self._heading & {"wifi"})
        if "phones" in label or sentence & NOT_A_DOOR:
            return False
        if is_of_the_router(label, above | self._heading):
            return False
        if number.signed:
            return True
        long = len(key) > 3 and len(digits_of(key)) > 1
        if "locks" in label:
            return long or ":" in line.gaps[number.first]
        typed_in = "enter" in line.before(number.first, 3) | line.after(number.last, 2)
        if sentence & {"boxes", "codes"}:
            return long or typed_in
        if long and typed_in and sentence & (LOCK | {"access"}):
            return True
        # "Find the key box. Set it to 3815."
        given = typed_in or "copulas" in line.before(number.first, 1)
        if self._box_reach and given and key.isdigit() and 4 <= len(key) <= 8:
            return True
        listed = len(line.words) - (number.last - number.first) <= 5 or "enter" in sentence
        return long and listed and bool(above & (LOCK | {"codes"})) and not above & NOT_A_DOOR


def _keystrokes(line: Passage) -> Iterator[Value]:
    """Read what fills the line after a lock's label as keys to press: "Lockbox: C-1 9 X"."""
    head, _, typed = line.folded.rpartition(": ")
    typed = typed.strip()
    if not head or not re.fullmatch(_KEYSTROKES, typed) or re.search("[0-9]h", typed):  # "22h30"
        return
    first, last = line.index_at(len(head)), len(line.words) - 1
    label, key = line.before(first, _NEARBY), "".join(line.words[first:])
    # Shorter ones are the door's number or a sum: "Door: 2B", "Lost key: $150".
    is_long = len(key) > 3 or (len(key) > 1 and "#" in typed[typed.rfind(key[-1]) :])
    if is_long and label & (CODE | LOCK) and not label & (NOT_A_DOOR | {"names", "phones"}):
        span = line.span_of_words(first, last)
        yield Value(span, [key, *re.findall("[0-9]{4,}", typed)], label, of_a_door=True)


def _is_head(cells: list[Passage]) -> bool:
    """A first row such as "| Key box | SUNFLOWER |" is no head."""
    filled = [cell for cell in cells if cell.words]
    return any(cell.all_kinds & CODE for cell in filled[1:]) or all(map(is_label, filled))


def read_values(
    text: str, vocabulary: Vocabulary, scope: Scope, subject: Kinds = NO_KINDS
) -> Iterator[Value]:
    """Read a text that has no headings. Offsets are into the whole of it."""
    lexicon = vocabulary._derive(house_words)
    reader = CodeReader(vocabulary, scope, subject)
    offset = 0
    for line in text.splitlines(keepends=True):
        for value in reader.read(Passage(line.rstrip(), lexicon)):
            yield value.moved(offset)
        offset += len(line)
