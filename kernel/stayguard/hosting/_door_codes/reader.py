"""Reading codes out of lines of text, with the labels that earlier lines leave open."""

import re
from collections.abc import Iterator
from typing import Final, NamedTuple

from ...text.vocabulary import Vocabulary
from .._scanning.figures import digits_of
from .._scanning.passage import NO_KINDS, Kinds, Passage, house_words, join
from .._scanning.spoken import Speech
from .labels import CODE, LOCK, NOT_A_DOOR, is_label, is_of_the_router, names_a_door_code
from .numbers import Number, NumberReader
from .words import read_word_codes

_SUBJECT: Final = CODE | LOCK | NOT_A_DOOR | {"access", "names", "phones", "router"}
_NEARBY: Final = 12
_SIGNS: Final = re.compile(": ((?:[#*←↑→↓] ?){2,}[#*←↑→↓])")


class Value(NamedTuple):
    """Something that may be a code, at `start` to `end` of its line."""

    start: int
    end: int
    keys: list[str]
    labelled: bool  # A word for a code or a password stands before it.
    of_a_door: bool


class CodeReader:
    """Takes the lines of one text in order. `inside` tells that they are a codes section."""

    def __init__(self, vocabulary: Vocabulary, *, inside: bool, subject: Kinds = NO_KINDS) -> None:
        self._vocabulary = vocabulary
        self._inside = inside
        self._heading = subject
        self._list_label = NO_KINDS
        self._carried = subject
        self._columns: list[Kinds] = []  # Of the table that is being read
        self._has_code_column = False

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
            self._heading = frozenset({"wifi"}) if under_wifi else NO_KINDS
        if line.text.count("|") > 1 or ("|" in line.text and self._columns):
            values = list(self._read_row(line))
        else:
            values = self._read_line(line, self._carried, heading=heading)
        self._note_label(line, values, heading=heading)
        return values

    def _note_label(self, line: Passage, values: list[Value], *, heading: bool) -> None:
        self._carried = NO_KINDS
        if heading:
            self._heading |= join(line.kinds) & _SUBJECT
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
            self._columns = [join(cell.kinds) & _SUBJECT for cell in cells]
            self._has_code_column = bool(join(self._columns) & CODE)
            return
        offset, row = 0, NO_KINDS
        for place, cell in enumerate(cells):
            head = heads[place] if place < len(heads) else NO_KINDS
            aside = bool(heads) and self._has_code_column and not head & (CODE | LOCK)
            label = NO_KINDS if aside else head | row
            first = not row and not head & CODE
            values = self._read_line(cell, NO_KINDS if first and not heads else label)
            for value in values:
                if value.labelled or not aside or len(digits_of(value.keys[0])) > 3:
                    yield value._replace(start=value.start + offset, end=value.end + offset)
            if cell.words and not values and is_label(cell):
                row = join(cell.kinds) & _SUBJECT
            offset += len(cell.text) + 1

    def _read_line(self, line: Passage, carried: Kinds, *, heading: bool = False) -> list[Value]:
        values = []
        for number in NumberReader(line, carried, self._vocabulary).read():
            span = line.span_of_words(number.first, number.last)
            of_a_door = self._opens_a_door(line, number)
            values.append(Value(*span, number.keys, bool(number.label & CODE), of_a_door))
        numbers = {value.start for value in values}
        found = read_word_codes(line, carried, inside=self._inside, heading=heading)
        for first, last, keys, label in found:
            span = line.span_of_words(first, last)
            if span[0] not in numbers:
                keys += self._vocabulary._derive(Speech).digits(line.words[first : last + 1])
                around = line.before(first, _NEARBY) | self._list_label | self._heading
                clear = label & CODE or line.typed(first).isupper() or len(keys) > 1
                of_a_door = bool(clear) and names_a_door_code(label, around)
                values.append(Value(*span, keys, bool(label & CODE), of_a_door))
        if (signs := _SIGNS.search(line.gaps[-1][:80])) and signs[1].strip("*→ "):
            label = line.before(len(line.words) - 1, 3) | line.kinds_at(len(line.words) - 1)
            if label & (CODE | LOCK):
                span = line.span(*(line.end(len(line.words) - 1) + at for at in signs.span(1)))
                keys = [signs[1].replace(" ", "")]
                values.append(Value(*span, keys, True, names_a_door_code(label, self._heading)))
        return values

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
        listed = len(line.words) - (number.last - number.first) <= 5 or "enter" in sentence
        return long and listed and bool(above & (LOCK | {"codes"})) and not above & NOT_A_DOOR


def _is_head(cells: list[Passage]) -> bool:
    """A first row such as "| Key box | SUNFLOWER |" is no head."""
    filled = [cell for cell in cells if cell.words]
    return any(join(cell.kinds) & CODE for cell in filled[1:]) or all(map(is_label, filled))


def read_values(
    text: str, vocabulary: Vocabulary, *, inside: bool = False, subject: Kinds = NO_KINDS
) -> Iterator[Value]:
    """Read a text that has no headings. Offsets are into the whole of it."""
    lexicon = vocabulary._derive(house_words)
    reader = CodeReader(vocabulary, inside=inside, subject=subject)
    offset = 0
    for line in text.splitlines(keepends=True):
        for value in reader.read(Passage(line.rstrip(), lexicon)):
            yield value._replace(start=value.start + offset, end=value.end + offset)
        offset += len(line)
