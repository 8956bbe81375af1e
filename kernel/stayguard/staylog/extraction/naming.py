"""Choose one hotel's name among the sightings, or say why there is none."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Final

from ..._errors import StayguardError
from ...text.folding import fold
from ...text.vocabulary import BUILT_IN
from .._names import read_name
from .document import Document
from .name_shapes import Sighting, is_with_place, key_of, sound_of
from .people import WORD, find_people
from .result import Question
from .words import has, is_japanese

_WEIGHTS: Final = {
    "listing": 8,
    "stars": 4,
    "prose": 4,
    "address": 4,
    "subject": 3,
    "sender": 2,
    "line": 2,
    "mention": 1,
    "remark": 0,
}
_LEAD: Final = 2
# Towns and people seldom have as many.
_TITLE_WORDS: Final = 3
# More names than this make a list of hotels, and not a confirmation.
_MAX_NAMES: Final = 40


@dataclass(frozen=True, slots=True)
class Name:
    text: str | None = None
    questions: tuple[Question, ...] = ()


MISSING: Final = Name(questions=("missing_hotel_name",))
AMBIGUOUS: Final = Name(questions=("ambiguous_hotel_name",))


class People:
    def __init__(self, document: Document) -> None:
        self.spans = find_people(document)
        names = [re.findall(WORD, document.folded[start:end]) for start, end in self.spans]
        self.words = {word for name in names for word in name}
        self._whole = {"".join(name) for name in names if len(name) > 1}

    def are_in(self, name: str) -> bool:
        """A hotel may share a word with its guest, but not the whole name."""
        words = re.findall(WORD, fold(name))
        runs = {"".join(words[at : at + size]) for at in range(len(words)) for size in (1, 2, 3)}
        shared = self.words.intersection(words)
        if runs & self._whole or shared == set(words):
            return True
        return bool(shared) and not sound_of(name) and not has("particle", " ".join(shared))


def screen(name: str) -> Name:
    try:
        return Name(read_name(name, BUILT_IN))
    except StayguardError as error:
        return MISSING if error.code == "invalid_hotel_name" else Name(None, ("unsafe_hotel_name",))


def choose_name(sightings: Sequence[Sighting], people: People, dates_at: int) -> Name:
    labelled = list(dict.fromkeys(each.name for each in sightings if each.source == "label"))
    if labelled:
        name = AMBIGUOUS if _may_be_room(sightings, dates_at) else _of_labels(labelled)
        return (
            Name(None, ("unsafe_hotel_name",)) if name.text and people.are_in(name.text) else name
        )
    seen: dict[str, list[Sighting]] = {}
    for each in sightings:
        if not (people.are_in(each.name) or (each.is_weak and each.start >= dates_at)):
            seen.setdefault(key_of(each.name), []).append(each)
    likely = [key for key, group in seen.items() if _is_likely(group, people, dates_at)]
    if any(sound_of(seen[key][0].name) == 2 for key in likely):
        likely = [key for key in likely if not _is_faint(seen[key])]
    likely = likely or _sole_title(seen, people, dates_at)
    if not likely or len(likely) > _MAX_NAMES:
        return AMBIGUOUS if likely else MISSING
    # A short form counts for each longer name that holds it.
    scores = {
        key: _score([each for other in likely if other in key for each in seen[other]], dates_at)
        for key in likely
        if not any(key != other and key in other for other in likely)
    }
    best, *rivals = sorted(scores, key=lambda key: -scores[key])
    # Of a name in two scripts, the first is in the document's own.
    for key in rivals[:1]:
        if is_japanese(key) != is_japanese(best) and scores[best] - scores[key] < _LEAD:
            best = min(best, key, key=lambda each: seen[each][0].start)
    rivals = [key for key in scores if key != best and is_japanese(key) == is_japanese(best)]
    if any(scores[best] - scores[key] < _LEAD for key in rivals):
        return AMBIGUOUS
    # A letter to a firm has the firm over an address, and the hotel under its last words.
    is_addressee = not sound_of(seen[best][0].name) and {each.source for each in seen[best]} == {
        "address"
    }
    if is_addressee and any(each.source == "signature" for key in rivals for each in seen[key]):
        return AMBIGUOUS
    return screen(_spelling([each for key in likely if key in best for each in seen[key]]))


def _may_be_room(sightings: Sequence[Sighting], dates_at: int) -> bool:
    """Under a hotel's own heading, "Accommodation" names one of its rooms."""
    labels = [each for each in sightings if each.source == "label"]
    return all(each.is_weak for each in labels) and any(
        each.start < min(dates_at, labels[0].start)
        and sound_of(each.name) == 2
        and key_of(labels[0].name) not in key_of(each.name)
        for each in sightings
    )


def _of_labels(names: list[str]) -> Name:
    names = [name for name in names if is_japanese(name) == is_japanese(names[0])]
    names = [name for name in names if sound_of(name) == 2] or names
    longest = max(names, key=len)
    return screen(longest) if all(key_of(name) in key_of(longest) for name in names) else AMBIGUOUS


def _is_likely(group: list[Sighting], people: People, dates_at: int) -> bool:
    """A name that does not sound like a lodging may be a person's, a town's or a firm's."""
    sources = {each.source for each in group}
    sound = sound_of(group[0].name)
    if sound == 2 or sources & {"prose", "listing", "stars"}:
        return True
    if sound:
        return (
            bool(sources & {"address", "subject", "sender", "signature", "mention"})
            or len({each.start for each in group}) > 1
            or (group[0].start < dates_at and has("dwelling", fold(group[0].name)))
        )
    heads = any(each.source == "address" and each.start < dates_at for each in group)
    is_repeated = (len(sources) > 1 and "subject" in sources) or {"address", "remark"} <= sources
    if is_japanese(group[0].name):
        is_repeated |= {"address", "sender"} <= sources
    return ((heads or is_repeated) and bool(people.words)) or (is_repeated and "address" in sources)


def _is_faint(group: list[Sighting]) -> bool:
    """Beside a plain hotel, this is rather one of its rooms, or a person."""
    return sound_of(group[0].name) < 2 and {each.source for each in group} <= {
        "mention",
        "signature",
    }


def _sole_title(seen: dict[str, list[Sighting]], people: People, dates_at: int) -> list[str]:
    """The only line of capitalised words above the dates, where the guest is someone else."""
    titles = [
        key
        for key, group in seen.items()
        if any(each.source == "title" and each.start < dates_at for each in group)
    ]
    if len(titles) != 1 or not people.words:
        return []
    name = seen[titles[0]][0].name
    is_worded = sound_of(name) or len(re.findall(WORD, fold(name))) >= _TITLE_WORDS
    return titles if is_worded and not (is_japanese(name) or re.search("[,/0-9]", name)) else []


def _score(group: list[Sighting], dates_at: int) -> int:
    # A confirmation names its own hotel above the dates. Below them, others have addresses too.
    early = {each.source for each in group if each.start < dates_at}
    late = {each.source for each in group} - early
    sources = early | {"line" if source == "address" else source for source in late}
    sources = {"line" if source in {"signature", "title"} else source for source in sources}
    sound = max(sound_of(each.name) for each in group)
    return sum(_WEIGHTS[source] for source in sources) + sound + (_LEAD if early else 0)


def _spelling(group: list[Sighting]) -> str:
    """A line of its own shows where a name ends; prose and subjects may run on."""
    keys = {key_of(each.name) for each in group}
    # "Hotel Adler, Berlin" is "Hotel Adler" where the document also has that.
    group = [
        each
        for each in group
        if is_with_place(each.name) or key_of(each.name.rpartition(", ")[0]) not in keys
    ]
    whole = [each for each in group if each.source in {"listing", "address", "stars"}]
    return max(
        whole or group,
        key=lambda each: (len(key_of(each.name)), not each.name.isupper(), each.source != "prose"),
    ).name
