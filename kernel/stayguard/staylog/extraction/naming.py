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
from .name_shapes import Sighting, key_of, sound_of
from .people import WORD, find_people
from .ranking import rank
from .result import Question
from .words import has, is_japanese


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
        is_open = _may_be_room(sightings, dates_at) or _may_run_on(sightings, set(labelled))
        name = AMBIGUOUS if is_open else _of_labels(labelled)
        return (
            Name(None, ("unsafe_hotel_name",)) if name.text and people.are_in(name.text) else name
        )
    best = rank(
        [each for each in sightings if not people.are_in(each.name)], dates_at, bool(people.words)
    )
    return MISSING if not best else AMBIGUOUS if len(best) > 1 else screen(best[0])


def _may_be_room(sightings: Sequence[Sighting], dates_at: int) -> bool:
    """Under a hotel's own heading, "Accommodation" names one of its rooms."""
    labels = [each for each in sightings if each.source == "label"]
    return all(each.is_weak for each in labels) and any(
        each.start < min(dates_at, labels[0].start)
        and sound_of(each.name) == 2
        and key_of(labels[0].name) not in key_of(each.name)
        for each in sightings
    )


def _may_run_on(sightings: Sequence[Sighting], labelled: set[str]) -> bool:
    """The next line may continue the name, and no other place shows where it ends."""
    others = [each for each in sightings if each.source != "label"]
    is_repeated = any(each.name in labelled for each in others)
    return not is_repeated and any(each.source == "run_on" for each in others)


def _of_labels(names: list[str]) -> Name:
    names = [name for name in names if is_japanese(name) == is_japanese(names[0])]
    names = [name for name in names if sound_of(name) == 2] or names
    longest = max(names, key=len)
    return screen(longest) if all(key_of(name) in key_of(longest) for name in names) else AMBIGUOUS
