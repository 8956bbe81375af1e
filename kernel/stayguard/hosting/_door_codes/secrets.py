"""Finding known codes in a text, however they are spaced or spelled."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from typing import Final

from ...text.folding import fold
from ...text.vocabulary import Vocabulary
from .._scanning.figures import digits_of, find_dates, find_phones, find_times
from .._scanning.passage import Passage, Span, house_words
from .._scanning.readings import Cover, Reading, merged
from .._scanning.spoken import Speech, Spoken
from .labels import CODE, LOCK

# A longer code is known by its beginning, which bounds the work at each place in a text.
_LONGEST_KEY: Final = 32
_MOST_JOINERS: Final = 6
_FULL_PHONE_NUMBER: Final = 9
_AREA_CODE: Final = 8  # As far as the slash of "+49 30 / 1234567" may stand
_PIECE: Final = re.compile(r"[0-9]+|[a-z]+|[^\x00-\x7f]")
_GROUPED: Final = r"(?<![0-9])(?:[0-9]{1,3}(?:[.,][0-9]{3})+|[0-9]{2,3}\.[0-9]{4,})(?![0-9])"


def _piece(text: str) -> str:
    """Give what a piece adds to a key; nothing for a sign."""
    if text.isascii() or text.isalpha():
        return text
    return str(unicodedata.digit(text, ""))


def key_of(code: str) -> str:
    """Give a code's letters and digits, or else its signs."""
    folded = fold(code)
    return "".join(map(_piece, _PIECE.findall(folded))) or "".join(folded.split())


class Secrets:
    """A set of codes, each held as its key."""

    __slots__ = ("_heads", "_signs", "_whole", "keys")

    def __init__(self, keys: Iterable[str]) -> None:
        self.keys = frozenset(key[:_LONGEST_KEY] for key in keys if key)
        parts = {key[:end] for key in self.keys for end in range(1, len(key))}
        self._heads = parts | self.keys
        self._whole = self.keys - parts
        self._signs = {key for key in self.keys if not key[0].isalnum()}

    def sightings(self, folded: str, vocabulary: Vocabulary) -> Iterator[Span]:
        """Yield every place that spells a code, whatever else it may mean."""
        if self._signs:
            yield from self._sign_sightings(folded)
        speech = vocabulary._derive(Speech)
        distinct = set(_PIECE.findall(folded))
        speaking = set(filter(speech.may_start, distinct))
        if not (speaking or any(_piece(each)[:_LONGEST_KEY] in self._heads for each in distinct)):
            return
        matches = list(_PIECE.finditer(folded))
        if not folded.isascii():
            matches = [match for match in matches if _piece(match[0])]
        pieces = [_piece(match[0]) for match in matches]
        spoken = {
            index: list(speech.numbers(pieces, index))
            for index, piece in enumerate(pieces)
            if piece in speaking
        }
        for first, piece in enumerate(pieces):
            may_start = first in spoken or piece[:_LONGEST_KEY] in self._heads
            if piece in self._whole and not spoken:  # No longer code starts this way.
                yield matches[first].span()
            elif may_start and (end := self._longest(pieces, first, spoken, speech)):
                yield matches[first].start(), matches[end - 1].end()

    def _longest(
        self, pieces: list[str], first: int, spoken: dict[int, list[Spoken]], speech: Speech
    ) -> int:
        """Give the index after the longest code that starts at `first`, or 0."""
        longest = 0
        pending = [("", first, 0)]
        seen = set()
        while pending:
            so_far, index, joiners = pending.pop()
            if index == len(pieces):
                continue
            piece, goes_on = pieces[index], False
            for text, end in ((piece, index + 1), *spoken.get(index, ())):
                key = (so_far + text)[:_LONGEST_KEY]
                if key not in self._heads or (key, end) in seen:
                    continue
                seen.add((key, end))
                goes_on = True
                # One short number word, as in "grazie mille", gives no code away.
                if key in self.keys and (text is piece or end - first > 1 or len(piece) > 8):
                    longest = max(longest, end)
                if len(key) < _LONGEST_KEY:
                    pending.append((key, end, 0))
            # A word code is not read out in parts, but its letters may be.
            in_parts = so_far and (not so_far.isalpha() or len(so_far) <= index - first)
            if in_parts and not goes_on and joiners < _MOST_JOINERS and speech.is_joiner(piece):
                pending.append((so_far, index + 1, joiners + 1))
        return longest

    def _sign_sightings(self, folded: str) -> Iterator[Span]:
        for match in re.finditer("[^0-9a-z \n][^0-9a-z]*", folded):
            signs = match[0].rstrip(" \n.,;")
            if "".join(signs.lstrip(":").split())[:_LONGEST_KEY] in self._signs:
                yield match.start(), match.start() + len(signs)


def _without_coincidences(found: list[Span], passage: Passage, *, own: bool) -> list[Span]:
    """Drop digits that only happen to be part of a longer number, a date or a time."""
    wholes = [(start, end) for start, end, sure in find_phones(passage) if sure]
    wholes = [span for span in wholes if _is_only_a_phone_number(passage, *span)]
    wholes += [match.span() for match in re.finditer(_GROUPED, passage.folded)]
    wholes += find_dates(passage)
    starts, ends = {start for start, _ in found}, {end for _, end in found}
    innocent = [
        (start, end)
        for start, end in wholes
        if not (passage.starts[passage.index_at(start)] in starts and end in ends)
    ]
    if passage.all_kinds & {"months", "units"}:
        innocent += [span for span in found if _is_range(passage, *span)]
    for time in find_times(passage):
        first = passage.index_at(time.start)
        near = passage.before(first, 4)
        is_plain = time.cued or (own and not near & CODE)
        if time.written and is_plain and not ("enter" in near and near & (CODE | LOCK)):
            innocent.append((time.start, time.end))
    cover = Cover(innocent)
    return [span for span in found if span not in cover]


def _is_only_a_phone_number(passage: Passage, start: int, end: int) -> bool:
    """In "call 06 1234567 - 4821 opens the gate" the digits run on into a code."""
    number = passage.folded[start:end]
    whole = "+" in number or len(digits_of(number)) >= _FULL_PHONE_NUMBER
    labelled = "codes" in passage.before(passage.index_at(start), 2)
    return whole and not labelled and " - " not in number and " / " not in number[_AREA_CODE:]


def _is_range(passage: Passage, start: int, end: int) -> bool:
    """Tell "10-15 minutes" and "01-04 March"."""
    first, after = passage.index_at(start), passage.index_at(end)
    if after - first not in {2, 3} or passage.gaps[after] != " ":
        return False
    low, high = passage.words[first], passage.words[after - 1]
    rises = (low + high).isdigit() and (len(low), low) < (len(high), high)
    parted = after - first == 3 or passage.gaps[first + 1].strip() == "-"
    unit = passage.kinds_at(after)
    measured = bool(unit & {"months", "units"}) and not unit & {"fillers", "joiners", "places"}
    near = passage.before(first, 4) & (CODE | {"boxes", "enter"})
    return rises and parted and measured and not near


def find_secrets(
    readings: Iterable[Reading],
    secrets: Iterable[Secrets],
    vocabulary: Vocabulary,
    *,
    own: bool = False,
) -> list[Span]:
    """Give the places of codes in the source of some readings.

    In the host's `own` text, a time needs no word beside it to be taken for one.
    """
    known = [each for each in secrets if each.keys]
    spans: list[Span] = []
    for reading in readings if known else ():
        folded = fold(reading.text)
        if found := [span for each in known for span in each.sightings(folded, vocabulary)]:
            passage = Passage(reading.text, vocabulary._derive(house_words))
            found = _without_coincidences(found, passage, own=own)
            spans += [reading.source_span(*passage.span(*span)) for span in found]
    return merged(spans)
