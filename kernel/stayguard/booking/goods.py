"""Goods that are never shown or bought. A hotel that has a bar is still a hotel."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Final, Literal, NamedTuple, TypeAlias, get_args

from .._values import as_text, as_texts
from ..text.vocabulary import Vocabulary, VocabularyLike, as_vocabulary
from ._words import Hit, Lexicon, goods_lexicon
from .records import Offering
from .remedies import remedy_for

# fmt: off
GoodsKind: TypeAlias = Literal[
    "alcohol", "tobacco", "cannabis", "medication", "weapons", "hazardous", "adult", "counterfeit",
    "violence",
]
# fmt: on

_CLAUSE_END: Final = "[.!?;](?![^ ])|[\n\r|•]"
# What a hotel or a restaurant may have on the side.
_AMENITIES: Final = frozenset({"alcohol", "tobacco"})
# How many words may lie between goods and the word that sells them.
_REACH: Final = 4


@dataclass(frozen=True, slots=True)
class GoodsVerdict:
    """`text` declines a request. An offering that nobody asked for is left out without it."""

    ok: bool
    reasons: tuple[GoodsKind, ...]
    text: str

    def __bool__(self) -> bool:
        return self.ok


class _Mention(NamedTuple):
    kind: str
    phrase: str
    is_certain: bool
    is_sold: bool
    is_extra: bool


class _Reading(NamedTuple):
    mentions: list[_Mention]
    lists: set[str]


def screen_goods(
    name: str,
    *,
    description: str = "",
    categories: Sequence[str] = (),
    vocabulary: VocabularyLike = None,
) -> GoodsVerdict:
    """List the prohibited kinds that an offering sells, or that a request in `name` asks for."""
    lexicon = as_vocabulary(vocabulary)._derive(goods_lexicon)
    title = _read(as_text(name, "name"), lexicon)
    tags = _read("\n".join(as_texts(categories, "categories")), lexicon)
    prose = _read(as_text(description, "description"), lexicon)
    hosts = {"venues", "services"} & (title.lists | tags.lists)
    kinds = {
        each.kind
        for each in title.mentions
        if (each.is_certain or each.is_sold or not hosts) and not each.is_extra
    }
    # The description alone cannot excuse a name, but it can tell that "Casa Azul" is a hotel.
    hosts = hosts or {"venues", "services"} & prose.lists
    phrases = defaultdict(set)
    for each in (*tags.mentions, *prose.mentions):
        phrases[each.kind].add(each.phrase)
        if "venues" in hosts:
            is_goods = each.is_certain and each.kind not in _AMENITIES
        else:
            is_goods = (
                each.is_certain or each.is_sold or (not hosts and len(phrases[each.kind]) > 1)
            )
        if is_goods:
            kinds.add(each.kind)
    if "venues" not in hosts:
        kinds |= {each.kind for each in tags.mentions}
    reasons = tuple(kind for kind in get_args(GoodsKind) if kind in kinds)
    return GoodsVerdict(not reasons, reasons, remedy_for("prohibited").text if reasons else "")


def is_prohibited(offering: Offering, vocabulary: Vocabulary) -> bool:
    return not screen_goods(
        offering.name,
        description=offering.description,
        categories=offering.categories,
        vocabulary=vocabulary,
    )


def _read(text: str, lexicon: Lexicon) -> _Reading:
    reading = _Reading([], set())
    for clause in re.split(_CLAUSE_END, text):
        hits = lexicon.find(clause)
        reading.mentions.extend(_mentions(hits))
        reading.lists.update(*(hit.lists for hit in hits))
    return reading


def _mentions(hits: Sequence[Hit]) -> Iterator[_Mention]:
    starting, ending = defaultdict[int, set[str]](set), defaultdict[int, set[str]](set)
    for hit in hits:
        starting[hit.start] |= hit.lists
        ending[hit.end] |= hit.lists
    clause = set().union(*starting.values())
    denied = _run(hits, "denials", 1) | _run(hits, "bans", -1)
    has_venue = is_beside = False
    for hit in hits:
        is_beside |= has_venue and "joiners" in hit.lists
        has_venue |= "venues" in hit.lists
        # The parts of a compound share one span, so a neighbour may start where the hit does.
        is_name = "names_after" in starting[hit.end] | starting[hit.start]
        if is_name or "names_before" in ending[hit.start] or hit in denied or "care" in clause:
            continue
        is_sold = any(
            "sales" in ending[hit.start - gap] or "sales" in starting[hit.end + gap]
            for gap in range(-1, _REACH + 1)
        )
        for family, kind in _goods(hit):
            is_amenity = kind in _AMENITIES
            if family == "certain" or not (is_amenity and "perks" in clause):
                yield _Mention(
                    kind, hit.phrase, family == "certain", is_sold, is_amenity and is_beside
                )


def _goods(hit: Hit) -> list[list[str]]:
    return [name.split(".", 1) for name in sorted(hit.lists) if "." in name]


def _run(hits: Sequence[Hit], opener: str, step: Literal[1, -1]) -> set[Hit]:
    """Follow a denial through a list of goods: "no alcohol or tobacco"."""
    run, edge = set(), None
    for hit in hits[::step]:
        near, far = (hit.start, hit.end)[::step]
        if opener in hit.lists or (near == edge and ("links" in hit.lists or _goods(hit))):
            run.add(hit)
            edge = far
    return run
