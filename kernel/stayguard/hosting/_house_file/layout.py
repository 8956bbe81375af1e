"""Which lines of a house file are codes sections, and how the rest falls into sections."""

from collections.abc import Iterator
from itertools import dropwhile, pairwise

from ...text.vocabulary import Vocabulary
from .._door_codes.labels import CODE, LOCK, NOT_A_DOOR, is_label, speaks_of_codes
from .._door_codes.reader import CodeReader
from .._scanning.passage import Passage, join
from .headings import COLON, DECORATED, Heading, find_headings


class Layout:
    """A block is a heading and the lines up to the next one; it is named by its first line."""

    def __init__(self, lines: list[Passage], vocabulary: Vocabulary) -> None:
        self.lines = lines
        self._vocabulary = vocabulary
        self.headings = find_headings(lines)
        self._drop_values()
        self._blocks = dict(pairwise([*self.headings, len(lines)]))
        self._last_top = max(
            (at for at, each in self.headings.items() if each.level == 1), default=0
        )
        self.under_wifi: set[int] = set()  # Headings inside a section about the Wi-Fi
        self.code_sections = self._find_code_sections()
        self.hidden = {index for section in self.code_sections for index in section}

    def _drop_values(self) -> None:
        """A line in capitals or bold straight after the label of a code is the code."""
        label = None
        for index, line in enumerate(self.lines):
            if not line.words:
                continue
            heading = self.headings.get(index)
            if heading and not heading.sure and label and not is_label(line):
                reader = CodeReader(self._vocabulary, "section")
                reader.read(label, heading=True)
                if ":" not in line.gaps[-1] and reader.read(line):
                    del self.headings[index]
            opens = heading is not None or ":" in line.gaps[-1] or is_label(line)
            label = line if opens and line.all_kinds & (CODE | LOCK) else None

    def _find_code_sections(self) -> list[range]:
        found: list[range] = []
        above: list[int] = []  # The headings that are open, outermost first.
        about_wifi: set[int] = set()
        top_codes = None  # The last `#` heading that opened a codes section.
        done = 0
        for start, heading in self.headings.items():
            if start < done:
                continue
            while above and self.headings[above[-1]].level >= heading.level:
                above.pop()
            parent = above[-1] if above else None
            if parent in about_wifi:
                self.under_wifi.add(start)
            # A `##` under a `#` codes heading is inside it only if it is about codes.
            resumes = parent is not None and parent == top_codes and heading.level == 2
            if self._opens_codes(start, parent) or (resumes and self._is_about_codes(start)):
                first = found.pop().start if resumes and start == done else start
                done = self._end(start, parent)
                found.append(range(first, done))
                if heading.level > 1:
                    continue
                top_codes = start
            elif "wifi" in self.lines[start].all_kinds:
                about_wifi.add(start)
            above.append(start)
        return found

    def _opens_codes(self, start: int, parent: int | None) -> bool:
        line = self.lines[start]
        under_wifi = start in self.under_wifi
        if self.headings[start].level >= DECORATED:  # "Wi-Fi: CasaSole", then "Password:"
            recent = self.lines[max(0, start - 3) : start]
            is_short = len(line.words) == 1
            under_wifi |= is_short and any("wifi" in each.all_kinds for each in recent)
        if not speaks_of_codes(line, under_wifi=under_wifi):
            return False
        kinds = line.all_kinds
        heading = self.headings[start]
        if heading.level < DECORATED:
            named = is_label(line) or bool(kinds & CODE and kinds & LOCK)
            clear = named and bool(kinds & {"boxes", "codes"})
        else:
            clear = heading.level < COLON and "codes" in kinds and is_label(line)
        if clear:
            return True
        return self._holds_code(start, self._end(start, parent, limit=8))

    def _end(self, start: int, parent: int | None, limit: int | None = None) -> int:
        """Give the line after a codes section, looking at no more than `limit` blocks."""
        opening = self.headings[start]
        end = self._blocks[start]
        nested = parent is not None and (self.headings[parent].level > 1)
        is_short = opening.level == COLON and (nested or ":" not in self.lines[start].gaps[-1])
        if is_short and (cut := self._paragraph_end(start, end)) < end:
            return cut
        while end < len(self.lines) and limit != 0 and self._stays_inside(opening, end):
            end = self._blocks[end]
            limit = None if limit is None else limit - 1
        return end

    def _stays_inside(self, opening: Heading, start: int) -> bool:
        heading = self.headings[start]
        if opening.level == 1 and heading.level == 2:
            # With no later `#`, the `##` headings are the sections of the house.
            return start < self._last_top
        if heading.level > opening.level:
            return True
        if heading.sure or speaks_of_codes(self.lines[start], under_wifi=False):
            return False
        return self._is_about_codes(start) and (heading.level == opening.level or heading.level > 2)

    def _is_about_codes(self, start: int) -> bool:
        line = self.lines[start]
        kinds = line.all_kinds
        if kinds & NOT_A_DOOR:
            return False
        if kinds & LOCK and is_label(line):
            return True
        return self._holds_code(start, self._blocks[start], strict=True)

    def _paragraph_end(self, start: int, end: int) -> int:
        """A line with a colon heads only the paragraphs that go on giving codes."""
        openings = [
            at
            for at in range(start + 2, end)
            if self.lines[at].words and not self.lines[at - 1].folded.strip()
        ]
        if not any(line.words for line in self.lines[start + 1 : start + 2]):
            openings = openings[1:]
        for first, stop in pairwise([*openings, end]):
            if not self._holds_code(first, stop, strict=True):
                return first
        return end

    def _holds_code(self, start: int, end: int, *, strict: bool = False) -> bool:
        """With `strict`, a value counts only if it is labelled or listed as a code would be."""
        reader = CodeReader(self._vocabulary, "section")
        elsewhere = NOT_A_DOOR | {"passwords", "phones", "streets"}
        for index in range(start, end):
            line = self.lines[index]
            for value in reader.read(line, heading=index in self.headings):
                if not strict or value.of_a_door:
                    return True
                listed = len(line.words) <= 4 and value.end >= len(line.text.rstrip(" #*_`|."))
                subject = join(line.kinds[:4] + self.lines[start].kinds[:4])
                fits = (3 if subject & LOCK else 4) <= len(value.keys[0]) <= 8
                if listed and fits and not subject & elsewhere:
                    return True
        return False

    def sections(self) -> Iterator[tuple[str, list[int]]]:
        """Yield the heading of each section, and its lines outside the codes sections."""
        shown = [start for start in self.headings if start not in self.hidden]
        starts: list[int] = []
        for start in shown[1:] if self._has_title(shown) else shown:
            level = self.headings[start].level
            if level <= 2 or not starts or level <= self.headings[starts[-1]].level:
                starts.append(start)
        # A line of the introduction that only looks like a heading does not make a section.
        if any(self.headings[start].level <= 2 for start in starts):
            starts = list(dropwhile(lambda at: self.headings[at].level >= DECORATED, starts))
        for start, end in pairwise([*starts, len(self.lines)]):
            heading = self.headings[start]
            yield (
                heading.text,
                [at for at in range(start + heading.lines, end) if at not in self.hidden],
            )

    def _has_title(self, shown: list[int]) -> bool:
        if not shown or shown[0] != next(iter(self.headings)) or self.headings[shown[0]].level > 1:
            return False
        first, end = shown[0], self._blocks[shown[0]]
        if first == self._last_top or self.headings[end].level == 2:
            return True
        return not any(line.words for line in self.lines[first + 1 : end])
