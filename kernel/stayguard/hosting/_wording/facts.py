"""Links, phone numbers, times and codes that a reply states, against those that are known."""

import re
from collections.abc import Iterator
from functools import cached_property
from typing import Final

from ...text.vocabulary import Vocabulary
from .._door_codes.labels import CODE, LOCK, label_before
from .._door_codes.reader import read_values
from .._scanning.figures import digits_of, find_dates, find_links, find_phones, find_times, is_year
from .._scanning.passage import Passage, Span, house_words
from .._scanning.readings import Cover

# The end of a phone number is the same with and without the country's prefix.
_PHONE_ENDING: Final = 7
_NAMED_TIMES: Final = {"noon": 12 * 60, "midnight": 0}
_LABELS: Final = CODE | LOCK
_DAY_OR_DURATION: Final = "[0-3]?[0-9][./-][0-3]?[0-9]|[0-9] ?h ?[0-5][0-9]"
_MOST_JOINED: Final = 8
_LONGEST_VALUE: Final = 40


class Facts:
    """What a text holds, in the spellings by which a reply is compared with them."""

    def __init__(self, text: str, vocabulary: Vocabulary) -> None:
        self._text = text
        self._vocabulary = vocabulary

    @cached_property
    def _passage(self) -> Passage:
        return Passage(self._text, self._vocabulary._derive(house_words))

    def settle(self) -> None:
        """Work everything out now, so that no later reply pays for the size of the text."""
        _ = self.links, self.minutes, self.phones, self.values

    @cached_property
    def links(self) -> set[str]:
        """Each address, also without its query and without its path."""
        folded = self._passage.folded
        links = [_link_key(folded[start:end]) for start, end in find_links(self._passage)]
        return {link.partition(sign)[0].rstrip("/") for link in links for sign in " ?/"}

    @cached_property
    def minutes(self) -> set[int]:
        return {each for _, minutes in _times(self._passage, bare=True) for each in minutes}

    @cached_property
    def phones(self) -> set[str]:
        endings = set()
        for match in re.finditer("[0-9]+(?:[ ./()-]{1,3}[0-9]+)*", self._passage.folded):
            digits = ""
            for group in re.findall("[0-9]+", match[0]):
                digits = (digits + group)[-_PHONE_ENDING:]
                endings.add(digits)
        return endings

    @cached_property
    def values(self) -> set[str]:
        """Each word and each short run of words, since signs and spaces cut a password up."""
        passage = self._passage
        words = passage.words
        values = set(words)
        reach = -1  # Plain words make one value only shortly after a label.
        for index, word in enumerate(words):
            if passage.kinds[index] & _LABELS:
                reach = index + _MOST_JOINED
            is_plain = (
                passage.gaps[index + 1] == " " and "".join(words[index : index + 2]).isalpha()
            )
            if is_plain and index > reach:
                continue
            for following in words[index + 1 : index + _MOST_JOINED]:
                word += following
                if len(word) > _LONGEST_VALUE:
                    break
                values.add(word)
        return values


def unknown_facts(
    reply: Passage, known: list[Facts], vocabulary: Vocabulary
) -> Iterator[tuple[str, Span]]:
    """Yield the warning code and the span in `reply.text` of each fact that is not known."""
    folded = reply.folded
    taken: list[Span] = []
    for start, end in find_links(reply):
        taken.append((start, end))
        if not any(_link_key(folded[start:end]) in facts.links for facts in known):
            yield "unknown_link", reply.span(start, end)
    links = Cover(taken)
    times = list(_times(reply, bare=False))
    hours = _side_by_side(reply, sorted(span for span, _ in times))
    no_phones = Cover([*taken, *hours])
    has_digits = not all(map(str.isalpha, reply.words))
    for start, end, _ in find_phones(reply) if has_digits else ():
        if (start, end) in no_phones or label_before(reply, reply.index_at(start)) & CODE:
            continue
        taken.append((start, end))
        ending = digits_of(folded[start:end])[-_PHONE_ENDING:]
        if not any(ending in facts.phones for facts in known):
            yield "unknown_phone", reply.span(start, end)
    for span, minutes in times:
        if span not in links and all(minutes.isdisjoint(facts.minutes) for facts in known):
            yield "unknown_time", reply.span(*span)
    if not (has_digits or reply.all_kinds & CODE):
        return
    explained = Cover(reply.span(*span) for span in taken)
    only_hours = Cover(reply.span(*span) for span in hours)
    for value in read_values(reply.text, vocabulary, "lookalikes"):
        key, span = value.keys[0], (value.start, value.end)
        if span in only_hours and not value.labelled:
            continue
        stands_out = (
            value.labelled or value.of_a_door or _looks_like_a_code(key, reply.text[slice(*span)])
        )
        if stands_out and span not in explained and not any(key in facts.values for facts in known):
            yield "unknown_code", span


def _side_by_side(passage: Passage, spans: list[Span]) -> list[Span]:
    """Join spans that no word parts, as the two times of "09.00-12.00"."""
    joined: list[Span] = []
    for start, end in spans:
        follows = joined and passage.index_at(joined[-1][1]) == passage.index_at(start)
        joined.append((joined.pop()[0] if follows else start, end))
    return joined


def _looks_like_a_code(key: str, typed: str) -> bool:
    if len(key) <= 3 or len(digits_of(key)) <= 1 or is_year(key):
        return False
    return not re.fullmatch(_DAY_OR_DURATION, typed)


def _link_key(link: str) -> str:
    link = link.replace("\\", "").replace("&amp;", "&")  # Markdown's escapes
    return link.removeprefix("http://").removeprefix("https://").removeprefix("www.").rstrip("/")


def _times(passage: Passage, *, bare: bool) -> Iterator[tuple[Span, set[int]]]:
    """With `bare`, any hour that may be a time counts; else only one that surely is."""
    if not all(map(str.isalpha, passage.words)):
        dates = Cover(() if bare else find_dates(passage))
        for time in find_times(passage):
            after = passage.index_at(time.end)
            goes_on = after < len(passage.words) and passage.gaps[after] == " "
            if passage.gaps[after] == "-" and after < len(passage.words):  # "a 10-20 minute walk"
                goes_on = passage.words[after].isalpha() or "units" in passage.kinds_at(after + 1)
            sure = time.cued and not goes_on and (time.start, time.end) not in dates
            if bare or time.written or sure:
                yield (time.start, time.end), time.minutes
    for name in _NAMED_TIMES.keys() & passage.all_kinds:
        for index, kinds in enumerate(passage.kinds):
            if name in kinds and name not in passage.kinds_at(index - 1):
                last = index + (name in passage.kinds_at(index + 1))
                yield (passage.starts[index], passage.end(last)), {_NAMED_TIMES[name]}
