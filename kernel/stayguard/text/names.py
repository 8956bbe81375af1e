"""Which listing a channel's name means. A wrong match sends another flat's door code."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Final, Literal, NamedTuple

from .._values import as_text, as_texts
from .folding import fold
from .name_parts import Parts, Word, Words, read_parts, split_words, unit_letters
from .vocabulary import VocabularyLike, as_vocabulary

# No channel allows a longer title. Longer names match only when equal, which keeps time linear.
MAX_TITLE_LENGTH: Final = 300
_MIN_CUT_WORD: Final = 3
# A shorter name was not cut to fit: "Villa Rosa" is not "Villa Rosalia".
_MIN_CUT_NAME: Final = 20
_MAX_CONTRACTION: Final = 4
# Folding would make a letter of the sign in "1ºA".
_ORDINAL_SIGN: Final = re.compile(r"(?<=[0-9])(?<!180)(?<!360)\.?[ºª°]")
# A postcode, a licence number or a channel's id.
_REFERENCE: Final = re.compile(r"(?<![a-z0-9])[a-z0-9]*[0-9]{5}[a-z0-9]*")


@dataclass(frozen=True, slots=True)
class NameMatch:
    """`listings` holds the one match, all that tie, or nothing. Only a match is true."""

    status: Literal["matched", "ambiguous", "none"]
    listings: tuple[str, ...]

    def __bool__(self) -> bool:
        return self.status == "matched"


class _Fit(NamedTuple):
    """How one listing fits the name."""

    position: int
    shared: frozenset[str]
    shared_distinctive: frozenset[str]
    possible: bool  # One side's distinctive words are all in the other.
    sure: bool  # Enough for a match, if no other listing is possible.
    whole: bool  # The name holds all of the listing.


def match_name(
    name: str, listings: Sequence[str], *, vocabulary: VocabularyLike = None
) -> NameMatch:
    """Find the listing that `name` means, however a channel has dressed, cut or reordered it."""
    name, listings = as_text(name, "name"), as_texts(listings, "listings")
    known = as_vocabulary(vocabulary)._derive(Words)
    found = tuple(listings[position] for position in _positions(name, listings, known))
    if len(found) == 1:
        return NameMatch("matched", found)
    return NameMatch("ambiguous" if found else "none", found)


def _positions(name: str, listings: Sequence[str], known: Words) -> list[int]:
    folded, *others = (
        " ".join(fold(_ORDINAL_SIGN.sub(" ", text).replace("…", "...")).split())
        for text in (name, *listings)
    )
    if folded and folded in others:
        return [position for position, other in enumerate(others) if other == folded]
    if not (words := split_words(folded)):
        return []
    split = list(map(split_words, others))
    key, keys = _run_together(words), list(map(_run_together, split))
    if folded.endswith(".."):
        begun = [position for position, other in enumerate(keys) if other.startswith(key)]
        if len(begun) > 1:
            return begun
    if key in keys:
        return [position for position, other in enumerate(keys) if other == key]
    if len(folded) > MAX_TITLE_LENGTH:
        return []
    if not any(_REFERENCE.search(other) for other in others if len(other) <= MAX_TITLE_LENGTH):
        words = split_words(_REFERENCE.sub(",", folded))
    capitals = unit_letters(name)
    as_written = read_parts(words, capitals, known)
    fits, alike = [], []
    is_generic = as_written.terms and not (
        as_written.distinctive or as_written.units or as_written.counts
    )
    for position, listing in enumerate(split):
        if len(others[position]) <= MAX_TITLE_LENGTH:
            respelled = _respelled(words, listing, len(folded) >= _MIN_CUT_NAME, known)
            ours = as_written if respelled == words else read_parts(respelled, capitals, known)
            theirs = read_parts(listing, unit_letters(listings[position]), known)
            if _contradicts(ours, theirs, known):
                continue
            if fit := _fit(position, ours, theirs):
                fits.append(fit)
            if is_generic and set(ours.terms) <= set(theirs.terms):
                alike.append(position)
    # "Flat" says too little for a match, but it ties between "Flat 1" and "Flat 2".
    return _choose(fits) or (alike if len(alike) > 1 else [])


def _run_together(words: Sequence[Word]) -> str:
    """Join words with nothing between them, except that "1-2" must not become "12"."""
    return "".join(
        f" {word.text}" if word.text.isdecimal() and before.text.isdecimal() else word.text
        for before, word in pairwise([Word("", ""), *words])
    )


def _respelled(
    words: Sequence[Word], listing: Sequence[Word], is_long: bool, known: Words
) -> list[Word]:
    """Spell the name's joined, split, shortened and cut words as the listing does."""
    ours, theirs = {word.text for word in words}, {word.text for word in listing}
    unused: dict[str, list[str]] = {}
    for text in dict.fromkeys(word.text for word in listing):
        if text not in ours and text.isalpha():
            unused.setdefault(text[0], []).append(text)
    is_alike = theirs & ours or any(text[0] in unused or text in known.spellings for text in ours)
    if not is_alike:
        return list(words)
    pairs = {a.text + b.text: (a, b) for a, b in pairwise(listing) if (a.text + b.text).isalpha()}
    spellings = {known.spellings[w.text]: w.text for w in listing if w.text in known.spellings}
    stems = [w.text for w in listing if w.gap.startswith(".") and len(w.text) >= _MIN_CUT_WORD]
    joinable = set().union(*unused.values())
    may_be_cut = is_long or any(map(known.is_distinctive, ours & theirs))
    respelled: list[Word] = []
    for position, word in enumerate(words, 1):
        if word.text in theirs:
            respelled.append(word)
        elif spelling := spellings.get(known.spellings.get(word.text, "")):
            respelled.append(Word(spelling, word.gap))
        elif word.text in pairs:
            first, second = pairs[word.text]
            respelled += first, Word(second.text, word.gap)
        elif respelled and (respelled[-1].text + word.text) in joinable:
            respelled.append(Word(respelled.pop().text + word.text, word.gap))
        else:
            is_cut = may_be_cut and position == len(words) and len(word.text) >= _MIN_CUT_WORD
            longer = unused.get(word.text[0], ())
            full = next((each for each in longer if _shortens(word, each, is_cut)), None)
            stem = next(
                (each for each in stems if each in longer and word.text.startswith(each)), ""
            )
            respelled.append(Word(full, " ") if full else Word(stem or word.text, word.gap))
    return respelled


def _shortens(word: Word, full: str, is_cut: bool) -> bool:
    short, dotted = word.text, word.gap.startswith(".")
    if full.startswith(short):
        return dotted or is_cut
    is_contraction = 1 < len(short) <= _MAX_CONTRACTION and not set(short) & set("aeiouy")
    letters = iter(full)
    return is_contraction and short.isascii() and all(letter in letters for letter in short)


def _contradicts(name: Parts, listing: Parts, known: Words) -> bool:
    counted = {what for what, _ in name.counts} & {what for what, _ in listing.counts}
    return bool(
        (name.units and not _units_agree(name, listing))
        or (name.kinds - listing.kinds and listing.kinds - name.kinds)
        or known.variants.intersection(name.terms).difference(listing.terms)
        or counted - {"other"} - {what for what, _ in name.counts & listing.counts}
    )


def _units_agree(name: Parts, listing: Parts) -> bool:
    return bool({name.units, name.possible_units} & {listing.units, listing.possible_units})


def _fit(position: int, name: Parts, listing: Parts) -> _Fit | None:
    agree = _units_agree(name, listing)
    terms = {*name.terms, *(listing.units if agree else ())}
    shared = frozenset(terms.intersection({*listing.terms, *(name.units if agree else ())}))
    distinctive = shared.intersection(name.distinctive)
    added, dropped = set(name.distinctive) - shared, set(listing.distinctive) - shared
    has_unit = agree and bool(name.units or listing.units)
    whole = agree and shared.issuperset(listing.terms)
    # The listing stands in the name word for word. A unit that may be a word is not a term.
    unsure = set(listing.units).difference(name.terms)
    quoted = whole and _holds(name.terms, [term for term in listing.terms if term not in unsure])
    if not distinctive:
        says_enough = len(listing.terms) > 1 and (quoted if added else whole)
        if not says_enough and (added or not has_unit):
            return None
    if added:
        leads = name.distinctive[0] in shared and listing.praise <= shared
        # In "Trastevere Garden", a word of its own stands where "Trastevere Loft" has its kind.
        renamed = bool(listing.kinds - name.kinds and name.opening & added) and not has_unit
        sure = not dropped and not renamed and (leads or quoted)
    elif dropped:
        leads = listing.distinctive[0] in shared or has_unit
        sure = leads and name.praise <= shared
    else:
        sure = True
    return _Fit(position, shared, distinctive, not (added and dropped), agree and sure, whole)


def _holds(terms: Sequence[str], part: Sequence[str]) -> bool:
    return f" {' '.join(part)} " in f" {' '.join(terms)} "


def _choose(fits: Sequence[_Fit]) -> list[int]:
    possible = [fit for fit in fits if fit.possible]
    explained = frozenset[str]().union(*(fit.shared for fit in possible))
    best = [fit for fit in possible if fit.whole and fit.shared == explained] or possible
    if len(best) != 1:
        return [fit.position for fit in best]
    winner = best[0]
    # A listing that shares more of the name is a rival, even though it differs elsewhere.
    rivals = [fit for fit in fits if fit.shared_distinctive > winner.shared_distinctive]
    if rivals:
        return sorted(fit.position for fit in (winner, *rivals))
    return [winner.position] if winner.sure else []
