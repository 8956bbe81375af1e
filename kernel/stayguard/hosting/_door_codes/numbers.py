"""Values with digits that may be codes: all but the numbers that something else explains."""

import re
from collections.abc import Iterator
from functools import cached_property
from typing import Final

from ...text.vocabulary import Vocabulary
from .._scanning.figures import digits_of, find_dates, find_links, find_phones, find_times, is_year
from .._scanning.passage import Kinds, Passage, Span
from .._scanning.readings import price_spans
from .labels import CODE, LOCK, NOT_A_DOOR, SEPARATOR, is_flat_number, is_introduced, label_before

_GLUE: Final = frozenset("-_!@$&#*+")
_POSTAL_CODE: Final = ", [0-9]{4,5}(?:-[0-9]{3})? (?=[a-z])"
_SEQUENCE: Final = frozenset({"joiners", "prose"})  # The kinds of "then"
_MOST_GROUPS: Final = 16
_FEWEST_CHARACTERS: Final = 3
# What overrules another reading of a number, from the weakest claim to the strongest.
_UNLABELLED, _AFTER_A_LOCK, _AFTER_A_CODE, _NEVER = range(4)


class Number:
    """The words `first` to `last`, and the spellings by which the code is known."""

    __slots__ = ("first", "keys", "label", "last", "signed")

    def __init__(self, first: int, last: int, keys: list[str], label: Kinds, signed: bool) -> None:
        self.first, self.last, self.keys, self.label, self.signed = first, last, keys, label, signed


class NumberReader:
    """Reads one line. `carried` is the label that the line before left open."""

    def __init__(
        self, line: Passage, carried: Kinds, vocabulary: Vocabulary, *, inside: bool
    ) -> None:
        self._line = line
        self._inside = inside
        self._carried = carried
        self._vocabulary = vocabulary

    def read(self) -> Iterator[Number]:
        line = self._line
        if all(map(str.isalpha, line.words)):
            return
        done = 1 if self._is_step_number() else 0
        for index, word in enumerate(line.words):
            if index < done or word.isalpha():
                continue
            first, last = self._extent(index, done)
            if self._is_place(first):
                done = index + 1
                while done <= last and line.gaps[done] != " ":  # "floors 1, 2, 3"
                    done += 1
                continue
            done = last + 1
            if number := self._judge(first, last):
                yield number

    def _is_step_number(self) -> bool:
        line = self._line
        if len(line.words) < 2 or len(line.words[0]) > 2 or not line.words[0].isdigit():
            return False
        # "4. 8. 2. 1" is a code, and "1. 4 8 2 1" a step.
        dotted = len(line.words) == 2 or line.gaps[2].startswith(". ")
        is_digit = len(line.words[1]) == 1 and line.words[1].isdigit()
        return line.gaps[1].replace("*", "").startswith((". ", ") ")) and not (is_digit and dotted)

    def _extent(self, index: int, floor: int) -> Span:
        """Widen a word with digits to its whole value: "C-4471", "48 21", "48 then 21"."""
        line = self._line
        first = last = index
        while first > floor and index - first < 4 and self._is_affix(first - 1, first):
            first -= 1
        while last + 1 < len(line.words) and last - first < _MOST_GROUPS:
            step = last + 1
            if line.words[step].isalpha() and self._is_affix(step, step):
                last = step
                continue
            if line.words[step].isalpha() and line.kinds[step] >= _SEQUENCE:
                step += len(line.words[step]) > 2 and len(line.words[last]) <= 2
            if step == len(line.words) or not self._continues(last, step):
                break
            # In "48-21, 77-33" the comma parts two values.
            if last > index and "," in line.gaps[step] and "," not in line.gaps[last]:
                break
            last = step
        return first, last

    def _is_affix(self, index: int, gap_index: int) -> bool:
        line = self._line
        gap, short = line.gaps[gap_index], len(line.words[index]) == 1
        if gap == " ":
            next_is_short = index + 1 == len(line.words) or line.gaps[index + 1] != " "
            ends = next_is_short or not line.words[index + 1].isalpha()
            return short and ends and line.typed(index).isupper()
        return gap in _GLUE and (short or not line.kinds[index])

    def _continues(self, last: int, step: int) -> bool:
        line = self._line
        word, gap = line.words[step], line.gaps[step]
        if word.isalpha() or gap.strip(" #*_`") not in {"", "-", ".", "/", ",", "+"}:
            return False
        if gap == " " and "units" in line.kinds[step]:  # "45 m2"
            return False
        if gap != "." and gap.startswith(".") and len(word) > 1:
            return False
        if len(gap) > 1 or gap == " ":
            # In "4821, 3rd floor" and "4821 - 10 seconds" a new thought begins.
            if max(len(word), len(line.words[last])) > 2 and gap.strip(" #*_`"):
                return len(word) == len(line.words[last]) == 3
            return not self._is_measure(step, step) and line.gaps[step + 1] != ":"
        return True

    def _is_place(self, index: int) -> bool:
        line = self._line
        word = line.words[index]
        if "places" not in line.kinds_at(index - 1):
            return False
        if SEPARATOR.search(line.gaps[index]):
            return self._is_named_place(index)
        if line.gaps[index].strip(" .°") not in {"", "#"} or line.opens_sentence(index):
            return False
        if line.gaps[index + 1].startswith(("#", "*")):
            return False
        if SEPARATOR.search(line.gaps[index + 1]) or self._labels_next(index):
            return True
        label = label_before(line, index)
        if len(digits_of(word)) <= 2:
            return not label & CODE or line.gaps[index + 1] == " "
        if "codes" in label or "enter" in line.before(index, 3):  # "code appartement 482"
            return False
        numbered = is_flat_number(word) or (self._is_numbered(index) and len(word) == 4)
        subject = label | self._carried | line.lexicon.kinds_of(line.words[max(0, index - 2)])
        numbered = numbered and not subject & LOCK
        return len(digits_of(word)) == 3 or numbered or "copulas" in line.after(index, 1)

    def _is_named_place(self, index: int) -> bool:
        """Tell "Floor: 12" and "Flat: 305" from "Flat: 572"."""
        line = self._line
        word = line.words[index]
        alone = self._extent(index, index) == (index, index) and line.gaps[index + 1][:1] != "#"
        if not alone or len(word) > 3 or label_before(line, index) & (CODE | LOCK):
            return False
        if "positions" in line.kinds[index - 1] or self._is_numbered(index):
            return True
        return is_flat_number(word) and "boxes" not in self._carried

    def _is_numbered(self, index: int) -> bool:
        """Tell "flat no. 1204" from "door number 1204", which may well be the code."""
        line = self._line
        return index > 1 and "places" in line.lexicon.kinds_of(line.words[index - 2])

    def _labels_next(self, index: int) -> bool:
        """Tell the 204 of "room 204 is 7733"."""
        following = self._line.words[index + 2 : index + 3]
        return "copulas" in self._line.after(index, 1) and not "".join(following).isalpha()

    def _is_measure(self, first: int, last: int) -> bool:
        line = self._line
        word = line.words[last]
        if word.isdigit() and not line.kinds_at(last + 1) and line.gaps[last + 1] == " ":
            return False
        if any(len(digits_of(each)) > 3 for each in line.words[first : last + 1]):
            following = line.kinds_at(last + 1)
            return first == last and following == {"units"} and line.gaps[last + 1] == " "
        ending = word.lstrip("0123456789")
        if ending and word[0].isdigit():
            return bool(line.lexicon.kinds_of(ending) & {"evening", "morning", "units"})
        if line.gaps[last + 1].lstrip(" ")[:1] in {"%", "°"}:
            return True
        following = line.kinds_at(last + 1)
        joined = line.gaps[last + 1] in {" ", "-"} or (
            line.gaps[last + 1] == ". " and first == last
        )
        return joined and "units" in following and not following & {"fillers", "joiners"}

    def _judge(self, first: int, last: int) -> Number | None:
        line = self._line
        words = [
            line.words[at]
            for at in range(first, last + 1)
            if len(line.words[at]) <= 2 or not line.kinds[at] >= _SEQUENCE
        ]
        key = "".join(words)
        if len(key) < 2 or key == "247" and line.gaps[last] == "/":
            return None
        label = self._carried if first == 0 else label_before(line, first)
        closing = line.gaps[last + 1]
        signed = closing.startswith("#")
        ends = not closing.startswith(":") and (last + 1 == len(line.words) or closing != " ")
        valued = first == 0 or is_introduced(line, first)
        if len(key) < _FEWEST_CHARACTERS and not ("codes" in label and valued and ends):
            return None
        claim = _UNLABELLED
        if label & CODE or signed:
            claim = _AFTER_A_CODE
        elif label & LOCK and not label & {"phones"}:
            claim = _AFTER_A_LOCK
        if self._is_measure(first, last) and not (
            claim and (ends or valued) and len(words[-1]) > 3
        ):
            return None
        if claim < self._needs[first] or (not claim and self._is_explained(first, last, key)):
            return None
        if self._inside and first == last and len(key) > 3:  # "Parking: 6060" opens the car park.
            claim = max(claim, _AFTER_A_LOCK)
        if claim < _AFTER_A_CODE and claim < self._price_needs[first]:
            return None
        return Number(first, last, _keys(key, words), label, signed)

    def _is_explained(self, first: int, last: int, key: str) -> bool:
        """Tell a year, a short date, an emergency number or a part of an address."""
        line = self._line
        if "enter" in line.before(first, 2):
            return False
        cue = line.before(first, 1)
        if first == last:
            if is_year(key.removesuffix("s")) and ("years" in cue or key[-1] == "s"):
                return True
        elif last - first < 3 and line.gaps[last] in {".", "/", "-"}:
            parts = line.words[first : last + 1]
            dated = cue & {"clock", "years"} or "months" in line.after(last, 1)
            if dated and all(len(part) <= 2 and part.zfill(2) <= "31" for part in parts):
                return True
        short = len(digits_of(key)) <= 3
        if short and "phones" in line.before(first, 4) | line.after(last, 3):
            return True
        return self._is_of_an_address(first, last, key)

    def _is_of_an_address(self, first: int, last: int, key: str) -> bool:
        line = self._line
        if "streets" not in line.all_kinds:
            return False
        short = len(digits_of(key)) <= 3
        goes_on = line.gaps[last + 1] in {" ", ", "} and last + 1 < len(line.words)
        before_a_name = goes_on and self._is_a_name(last + 1)
        following = line.after(last, 3)
        # In "Rua Augusta 1500, 1100-053 Lisboa" a postal code comes before the town.
        if postal_code := re.match(_POSTAL_CODE, line.folded[line.end(last) : line.end(last) + 16]):
            before_a_name = self._is_a_name(line.index_at(line.end(last) + postal_code.end()))
        if goes_on and (short or before_a_name) and "streets" in following and not following & LOCK:
            return True
        for at in range(first, max(0, first - 10), -1):
            kinds = line.kinds[at - 1]
            if line.opens_sentence(at) or kinds & (CODE | LOCK | NOT_A_DOOR):
                break
            if "streets" in kinds:
                postal = len(key) == 5 or not key.isdigit()
                named = SEPARATOR.search(line.gaps[first]) is not None
                return before_a_name or (not named and (short or postal))
        return False

    def _is_a_name(self, index: int) -> bool:
        """In "Via Roma 12, 4821 Gate" the capital is a label's, not a town's."""
        return self._line.typed(index)[0].isupper() and not self._line.kinds[index] & (CODE | LOCK)

    @cached_property
    def _needs(self) -> list[int]:
        """Give each word the claim that it takes to read it as a code."""
        line = self._line
        spans = [(*span, _AFTER_A_CODE) for span in find_links(line)]
        spans += [(*span, _AFTER_A_LOCK) for span in find_dates(line)]
        for start, end, sure in find_phones(line):
            number = line.folded[start:end]
            if sure and not (number.isdigit() and "phones" not in line.all_kinds):
                spans.append((start, end, _NEVER if "+" in number else _AFTER_A_CODE))
            elif sure or len(set(map(len, re.findall("[0-9]+", number)))) > 1:  # No list of codes
                spans.append((start, end, _AFTER_A_LOCK))
        for time in find_times(line):
            if time.written:
                spans.append((time.start, time.end, _NEVER if time.cued else _AFTER_A_CODE))
        needs = [_UNLABELLED] * len(line.words)
        for start, end, claim in spans:
            for index in range(line.index_at(start), line.index_at(end)):
                needs[index] = max(needs[index], claim)
        return needs

    @cached_property
    def _price_needs(self) -> list[int]:
        line = self._line
        needs = [_UNLABELLED] * len(line.words)
        index = 0
        for start, end, bare in price_spans(line.text, self._vocabulary):
            while index < len(needs) and (word := line.span_of_words(index, index))[0] < end:
                if word[1] > start:
                    needs[index] = _AFTER_A_LOCK if bare else _AFTER_A_CODE
                index += 1
        return needs


def _keys(key: str, words: list[str]) -> list[str]:
    """A long group gives the code away by itself: the 4471 of "C-4471"."""
    keys = [key]
    nearly_digits = len(key) - len(digits_of(key)) <= 2
    for group in re.findall("[0-9]{3,}", " ".join(words)):
        if group == key or (len(group) == 3 and not key.isdigit()):
            continue
        if nearly_digits or not is_year(group):
            keys.append(group)
    return keys
