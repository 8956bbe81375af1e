"""Where a sentence may name the hotel."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from itertools import takewhile
from typing import Final

from ...text.folding import fold
from .document import REACH, Document
from .name_shapes import (
    Sighting,
    can_be_name,
    cut,
    is_address,
    is_distinct,
    is_worded,
    leading_name,
    skip,
    sound_of,
    tidy,
    trim,
    without_lead,
    without_people,
)
from .words import has, is_japanese, pattern

# How far into a name the word that makes it a lodging's may stand.
_LONGEST: Final = 60
_LEAD_IN: Final = ".*(?:[、,:】]|<lead_in>) ?|[㐀-鿿]{2}<lead_mark>(?![ぁ-ゖ])"
_WRITER: Final = "<of>[㐀-鿿]{1,2}<surname_ending>\\Z"
_BEFORE_NAME: Final = (
    "(?:(<at>|<article> ?<label.name>"
    r"|<booking> (?:[a-z]{1,6}\.? )?#?[a-z-]{0,6}[0-9][a-z0-9-]{2,16} <at_word>)|<near>)"
    r"(?:[ \n]|(?<='))"
)
_AFTER_NAME: Final = (
    "<chosen awaits>|(?:<of>| )<inn_role>|(<introduces>)"
    "|(<subject_mark>)(?=[^\n。が]{0,24}<waiting>)"
)


def in_prose(document: Document) -> list[Sighting]:
    return [*_after_cues(document), *_before_cues(document), *_mentions(document)]


def _is_plain(folded: str) -> bool:
    """A brand that follows another word may be a surname."""
    return has("lodging", folded) or pattern("<brand>").match(folded) is not None


def _is_own_booking(before: str) -> bool:
    """An earlier clause may be about anything: "As your flight moved, your booking at"."""
    clause = before.rpartition(", ")[2]
    return has("booking", clause) and not has("aside transport supposing", clause)


def _after_cues(document: Document) -> Iterator[Sighting]:
    for cue in pattern(_BEFORE_NAME).finditer(document.folded):
        rest = re.split("[\n|]", document.written(cue.end(), cue.end() + REACH))[0]
        if rest[:1].islower():
            rest = skip(rest, "(?:<article>(?: |(?<='))){1,2}")
        quoted = re.match('["“«„] ?([^"“”«»]{2,80}?) ?["”»“]', rest)
        name = trim(quoted[1] if quoted else leading_name(rest))
        if not name or not can_be_name(name):
            continue
        name = _with_branch(name, rest)
        before, folded = document.before(cue.start()), fold(name)
        # "Your stay in Villa Nova" may be about a town, but seldom is.
        follows = has("dwelling", folded) and pattern(r"<booking booked> \Z").search(before)
        is_hosting = _is_plain(folded) and has(
            "booking hosting", before + document.after(cue.start())
        )
        is_aside = document.is_aside(cue.end()) and not _is_own_booking(before)
        if has("advert side_booking old", before) or is_aside:
            continue
        if cue[1] or follows or is_hosting:
            yield Sighting(cue.end(), name, "prose")
        elif not _is_plain(folded) and (sound_of(name) == 2 or has("purpose", cue[0])):
            continue
        elif pattern(r"(?:<welcome>|<booking> <near>)[ ']?\Z").search(before + cue[0]):
            yield Sighting(cue.end(), name, "remark")
        elif is_worded(name) and sound_of(name) < 2:
            yield Sighting(cue.end(), name, "run", is_weak=True)


def _with_branch(name: str, rest: str) -> str:
    """After a name that ends in its town, a bracket tells the branch: "Birch Inn York (Quay)"."""
    branch = re.match(r" \(([A-Z][a-z]+(?: [A-Z][a-z]+){1,2})\)", rest.removeprefix(name))
    is_chain = branch and pattern(".<lodging> [a-z]|<brand>").search(fold(name))
    return name + branch[0] if branch and is_chain and can_be_name(branch[1]) else name


def _before_cues(document: Document) -> Iterator[Sighting]:
    floor = 0
    for cue in pattern(_AFTER_NAME).finditer(document.folded):
        start = max(floor, cue.start() - len(document.before(cue.start()).rpartition("|")[2]))
        # Folded, が is also the か inside a name.
        if cue[2] and document.written(*cue.span()) == cue[2]:
            continue
        floor = cue.end()
        text = document.written(start, cue.start()).strip()
        if quoted := re.search("[「『]([^「」『』]+)[」』]\\Z", text):
            name, is_sure = quoted[1], not cue[1]
            if has("room", fold(text[: quoted.start()])):
                continue
        elif is_japanese(cue[0]):
            name = trim(cut(skip(text, _LEAD_IN), "(?<![ァ-ー])<of>?<role>"))
            name = _introduced(document, without_people(name)) if cue[1] else without_people(name)
            is_sure = has("chosen subject_mark inn_role", cue[0])
        else:
            name = tidy(skip(re.split("[,:] ", text)[-1], "<greeting> "))
            name = without_lead(_without_article(name))
            is_sure = " " in name
        if has("room", fold(name)) and sound_of(name) < 2:
            continue
        # Between Japanese words, a name in small letters is still plain.
        if can_be_name(name.title() if has("chosen", cue[0]) else name):
            source = "prose" if is_sure or sound_of(name) else "sender"
            yield Sighting(max(start, cue.start() - len(text)), name, source)


def _introduced(document: Document, text: str) -> str:
    """Whoever says "this is" may add a town before the name, and a surname after it."""
    own = cut(text, _WRITER)
    name = own if is_distinct(own) and sound_of(own) else text
    # 民宿いそかぜの鷹野です ends in the writer's name, and nothing shows where that starts.
    head = cut(name, "(?:<of>| )(?:(?!<dwelling lodging>)[㐀-鿿々]){1,4}\\Z")
    is_open = head != name and not document.is_place(fold(name[len(head) + 1 :]))
    # 清里のペンション星空です may start with its town, or with its name.
    is_placed = pattern("[㐀-鿿]{2,4}(?!<lodging dwelling>)<of>").match(fold(name))
    if is_placed and not _is_plain(fold(cut(name, "<of>"))):
        return ""
    return "" if is_open and sound_of(head) and is_distinct(head) else name


def _without_article(text: str) -> str:
    """A capital does not make an article part of the name where it opens the sentence."""
    name = skip(text, "<article> ?(?:<label.name> |(?=<label.kind> ))")
    own = "" if name[:1].islower() else "(?!<name_article> )"
    return skip(name, f"{own}<article>(?: |(?<='))")


def _mentions(document: Document) -> Iterator[Sighting]:
    """Runs of capitalised words that sound like a lodging, anywhere in a sentence."""
    floor = 0
    kinds = [each.start() for each in pattern("<lodging brand dwelling>").finditer(document.folded)]
    for word in re.finditer("(?<![a-z&-])[a-z]", document.folded):
        start = word.start()
        is_near = bisect_left(kinds, start) < bisect_left(kinds, start + _LONGEST)
        if start < floor or not is_near or not document.written(start, start + 1).isupper():
            continue
        rest = re.split("[\n|]", document.written(start, start + REACH))[0]
        name = leading_name(rest)
        if _is_whole(document, start, name, rest[len(name) :]):
            floor = start + len(name)
            yield from _mention(document, start, name)


def _is_whole(document: Document, start: int, name: str, rest: str) -> bool:
    """The run is all of a name, and nothing but a name."""
    folded, before = fold(name), document.before(start).rpartition("|")[2]
    words = document.written(start - len(before), start).split()
    leads = pattern("<lodging>").match(folded) is not None
    if pattern("[a-z] <particle>(?: <particle>)? <lodging>").search(folded) and not leads:
        return False
    if not words:
        # The first word of a sentence has a capital anyway: "Visit Birch Inn".
        follows = pattern(": | (?!<particle near filler>)[a-z]+ [a-z]").match(rest[:30])
        follows = follows or pattern(" <states>").match(fold(rest[:20]))
        return bool(follows) or (leads and bool(re.match(" [a-zà-ÿ]", rest)))
    if words[-1].endswith(","):
        return leads or bool(has("greeting", before) and re.match(" [a-zà-ÿ]", rest))
    small = list(takewhile(lambda each: pattern("<particle>").fullmatch(fold(each)), words[::-1]))
    # In "Casa del Mar Hotel", the name began further back.
    began = words[: len(words) - len(small)][-1:]
    is_inside = bool(began) and began[0].istitle() and began[0].isalpha()
    is_inside &= not pattern("<place_word>").fullmatch(fold(words[-1]))
    return words[-1].islower() and (leads or not is_inside)


def _mention(document: Document, start: int, text: str) -> Iterator[Sighting]:
    name, before = trim(text), document.before(start)
    folded = fold(name)
    is_plain = _is_plain(folded)
    is_about = has("booking hosting closing", before + document.after(start + len(text)))
    if has("advert side_booking old supposing", before) or document.is_aside(start):
        return
    is_home = has("dwelling", folded) and not has("room", folded)
    is_home &= is_about or len(name.split()) > 2
    if (is_plain or is_home) and can_be_name(name) and not is_address(folded):
        yield Sighting(start, name, "mention", not is_about)
