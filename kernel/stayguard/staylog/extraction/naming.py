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
from .name_shapes import key_of, sound_of
from .people import WORD, find_people
from .result import Question
from .sightings import Sighting
from .words import JAPANESE, has

_WEIGHTS: Final = {
    "listing": 8,
    "prose": 4,
    "address": 4,
    "subject": 3,
    "sender": 2,
    "line": 2,
    "remark": 0,
}
_LEAD: Final = 2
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
        name = _of_labels(labelled)
        return (
            Name(None, ("unsafe_hotel_name",)) if name.text and people.are_in(name.text) else name
        )
    seen: dict[str, list[Sighting]] = {}
    for each in sightings:
        if not people.are_in(each.name):
            seen.setdefault(key_of(each.name), []).append(each)
    likely = [key for key, group in seen.items() if _is_likely(group, people, dates_at)]
    if not likely or len(likely) > _MAX_NAMES:
        return AMBIGUOUS if likely else MISSING
    # A short form counts for each longer name that holds it.
    scores = {
        key: _score([each for other in likely if other in key for each in seen[other]], dates_at)
        for key in likely
        if not any(key != other and key in other for other in likely)
    }
    best, *rivals = sorted(scores, key=lambda key: -scores[key])
    rivals = [key for key in rivals if _is_japanese(key) == _is_japanese(best)]
    if rivals and scores[best] - scores[rivals[0]] < _LEAD:
        return AMBIGUOUS
    return screen(_spelling([each for key in likely if key in best for each in seen[key]]))


def _is_japanese(name: str) -> bool:
    return re.search(JAPANESE, name) is not None


def _of_labels(names: list[str]) -> Name:
    names = [name for name in names if _is_japanese(name) == _is_japanese(names[0])]
    names = [name for name in names if sound_of(name) == 2] or names
    longest = max(names, key=len)
    return screen(longest) if all(key_of(name) in key_of(longest) for name in names) else AMBIGUOUS


def _is_likely(group: list[Sighting], people: People, dates_at: int) -> bool:
    """A name that does not sound like a lodging may be a person's, a town's or a firm's."""
    sources = {each.source for each in group}
    sound = sound_of(group[0].name)
    if sound == 2 or sources & {"prose", "listing"}:
        return True
    if sound:
        return (
            bool(sources & {"address", "subject", "sender"})
            or len(group) > 1
            or (group[0].start < dates_at and has("dwelling", fold(group[0].name)))
        )
    heads = any(each.source == "address" and each.start < dates_at for each in group)
    is_repeated = (len(sources) > 1 and "subject" in sources) or {"address", "remark"} <= sources
    if _is_japanese(group[0].name):
        is_repeated |= {"address", "sender"} <= sources
    return ((heads or is_repeated) and bool(people.words)) or (is_repeated and "address" in sources)


def _score(group: list[Sighting], dates_at: int) -> int:
    # A confirmation names its own hotel above the dates. Below them, others have addresses too.
    early = {each.source for each in group if each.start < dates_at}
    late = {each.source for each in group} - early
    sources = early | {"line" if source == "address" else source for source in late}
    sound = max(sound_of(each.name) for each in group)
    return sum(_WEIGHTS[source] for source in sources) + sound + (_LEAD if early else 0)


def _spelling(group: list[Sighting]) -> str:
    """A line of its own shows where a name ends; prose and subjects may run on."""
    keys = {key_of(each.name) for each in group}
    # "Hotel Adler, Berlin" is "Hotel Adler" where the document also has that.
    group = [each for each in group if key_of(each.name.rpartition(", ")[0]) not in keys]
    whole = [each for each in group if each.source in {"listing", "address"}]
    return max(
        whole or group,
        key=lambda each: (len(key_of(each.name)), not each.name.isupper(), each.source != "prose"),
    ).name
