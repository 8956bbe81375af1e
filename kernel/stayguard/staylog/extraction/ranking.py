"""Weigh the names that no label calls the hotel's."""

from collections.abc import Sequence
from typing import Final, TypeAlias

from ...text.folding import fold
from .name_shapes import Sighting, is_proper, is_with_place, is_worded, key_of, sound_of
from .words import has, is_japanese

_WEIGHTS: Final = {
    "listing": 8,
    "stars": 4,
    "prose": 4,
    "parallel": 4,
    "address": 4,
    "signed": 4,
    "subject": 3,
    "sender": 2,
    "line": 2,
    "mention": 1,
    "remark": 0,
    "run": 0,
    "run_on": 0,
}
_LEAD: Final = 2
_PLAIN: Final = frozenset({"title", "line", "mention", "signature", "run"})
# More names than this make a list of hotels, and not a confirmation.
_MAX_NAMES: Final = 40
_Groups: TypeAlias = dict[str, list[Sighting]]


def rank(sightings: Sequence[Sighting], dates_at: int, knows_guest: bool) -> list[str]:
    """Give the best name, or those that tie."""
    seen: _Groups = {}
    for each in sightings:
        if not (each.is_weak and each.start >= dates_at) and each.source != "value":
            seen.setdefault(key_of(each.name), []).append(each)
    likely = _likely(seen, dates_at, knows_guest)
    if not likely or len(likely) > _MAX_NAMES:
        return likely
    if rivals := _unheard_rivals(seen, likely, dates_at):
        return rivals + likely
    title = _sole_title(seen, knows_guest, dates_at)
    # Below the dates, a sentence may as well be about another hotel.
    is_late = all(
        each.start >= dates_at and each.source in {"prose", "mention"}
        for key in likely
        for each in seen[key]
    )
    if title and is_late and not any(title[0] in key or key in title[0] for key in likely):
        return title + likely
    return [
        _spelling([each for key in likely if key in best for each in seen[key]])
        for best in _leaders({key: seen[key] for key in likely}, dates_at)
    ]


def _likely(seen: _Groups, dates_at: int, knows_guest: bool) -> list[str]:
    likely = [key for key, group in seen.items() if _is_likely(group, knows_guest, dates_at)]
    if plain := [each for key in likely for each in seen[key] if sound_of(each.name) == 2]:
        is_early = any(each.start < dates_at and not each.is_weak for each in plain)
        faint = {"mention", "signature", *(("title", "line") if is_early else ())}
        return [key for key in likely if not _is_faint(seen[key], faint)]
    return likely or _sole_title(seen, knows_guest, dates_at) or _last_resort(seen, dates_at)


def _last_resort(seen: _Groups, dates_at: int) -> list[str]:
    """One name is worded as a lodging's, and is spoken of as a place or has no rival at all."""
    worded = [key for key, group in seen.items() if is_worded(group[0].name)]
    spoken = [key for key in worded if any(each.source == "remark" for each in seen[key])]
    if len(spoken) == 1 or len(worded) != 1:
        return spoken if len(spoken) == 1 else []
    group = seen[worded[0]]
    sources = {each.source for each in group}
    others = [each for key in seen.keys() - worded for each in seen[key]]
    is_alone = is_proper(group[0].name) and not any(is_proper(each.name) for each in others)
    # Under the writer's own name stands that of the house.
    is_under = "signature" in sources or "signed" in sources
    is_under &= is_japanese(group[0].name) or any(
        each.source == "signature" and each.start < group[-1].start for each in others
    )
    is_placed = "run" in sources or ("address" in sources and group[0].start < dates_at)
    return worded if is_placed or is_under or (is_alone and sound_of(group[0].name)) else []


def _unheard_rivals(seen: _Groups, likely: list[str], dates_at: int) -> list[str]:
    """A hotel whose name has no sound must not lose to one of its own cottages."""
    groups = [each for key in likely for each in seen[key]]
    if any(sound_of(each.name) == 2 or each.source not in _PLAIN for each in groups):
        return []
    opening = min(dates_at, *(each.start for each in groups))
    return [
        key
        for key, group in seen.items()
        if not any(key in other or other in key for other in likely)
        and is_proper(group[0].name)
        and any(each.source == "signed" or each.start == 0 < opening for each in group)
    ]


def _leaders(seen: _Groups, dates_at: int) -> list[str]:
    # A short form counts for each longer name that holds it.
    scores = {
        key: _score([each for other in seen if other in key for each in seen[other]], dates_at)
        for key in seen
        if not any(key != other and key in other for other in seen)
    }
    best, *rivals = sorted(scores, key=lambda key: -scores[key])
    # Of a name in two scripts, the first is in the document's own.
    for key in rivals[:1]:
        if is_japanese(key) != is_japanese(best) and scores[best] - scores[key] < _LEAD:
            best = min(best, key, key=lambda each: seen[each][0].start)
    # A letter to a firm has the firm over an address, and the hotel under its last words.
    sources = {each.source for each in seen[best]}
    is_addressee = sources == {"address"} and not sound_of(seen[best][0].name)
    return [
        key
        for key in scores
        if is_japanese(key) == is_japanese(best)
        and (
            scores[best] - scores[key] < _LEAD
            or (is_addressee and any(each.source == "signature" for each in seen[key]))
        )
    ]


def _is_likely(group: list[Sighting], knows_guest: bool, dates_at: int) -> bool:
    """A name that does not sound like a lodging may be a person's, a town's or a firm's."""
    sources = {each.source for each in group}
    sound = sound_of(group[0].name)
    if sound == 2 or sources & {"prose", "listing", "stars", "parallel"}:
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
    return ((heads or is_repeated) and knows_guest) or (is_repeated and "address" in sources)


def _is_faint(group: list[Sighting], sources: set[str]) -> bool:
    """Beside a plain hotel, this is rather one of its rooms, or a person."""
    return sound_of(group[0].name) < 2 and {each.source for each in group} <= sources


def _sole_title(seen: _Groups, knows_guest: bool, dates_at: int) -> list[str]:
    """The first title of several words above the dates, where the guest is someone else."""
    titles = {
        key: group[0].name
        for key, group in seen.items()
        if any(each.source == "title" and each.start < dates_at for each in group)
        and is_proper(group[0].name)
    }
    worded = [key for key, name in titles.items() if is_worded(name)]
    return worded if knows_guest and worded == list(titles)[:1] else []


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
