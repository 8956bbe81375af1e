"""Goods that are never shown or bought. A hotel that has a bar is still a hotel."""

import re
from collections import Counter, defaultdict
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
_HOSTS: Final = {"venues", "services"}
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
    # Those of the lists that were met before any goods.
    opening: set[str]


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
    hosts = _HOSTS & (title.lists | tags.lists)
    kinds = {
        each.kind
        for each in title.mentions
        if (each.is_certain or each.is_sold or not hosts) and not each.is_extra
    }
    # A description cannot excuse a name, but it can tell that "Azul" is a hotel.
    hosts |= _HOSTS & prose.opening
    if "venues" in hosts:
        certain = {each.kind for each in (*tags.mentions, *prose.mentions) if each.is_certain}
        kinds |= certain - _AMENITIES
    else:
        kinds |= {each.kind for each in tags.mentions}
        kinds |= {each.kind for each in prose.mentions if each.is_certain or each.is_sold}
    if not hosts:
        counts = Counter(kind for kind, _ in {(each.kind, each.phrase) for each in prose.mentions})
        enough = 1 if title.lists & {"sales", "uses"} else 2
        kinds |= {kind for kind, count in counts.items() if count >= enough}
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
    reading = _Reading([], set(), set())
    for clause in re.split(_CLAUSE_END, text):
        hits = lexicon.find(clause)
        for hit, mentions in zip(hits, _mentions(hits), strict=True):
            reading.mentions.extend(mentions)
            reading.lists.update(hit.lists)
            if not reading.mentions:
                reading.opening.update(hit.lists)
    return reading


def _mentions(hits: Sequence[Hit]) -> Iterator[list[_Mention]]:
    """Give, for each hit of one clause, the goods that it names and nothing excuses."""
    starting, ending = defaultdict[int, set[str]](set), defaultdict[int, set[str]](set)
    for hit in hits:
        starting[hit.start] |= hit.lists
        ending[hit.end] |= hit.lists
    clause = set().union(*starting.values())
    denied = _run(hits, "denials", 1) | _run(hits, "bans", -1)
    has_venue = is_beside = has_perk = False
    for hit in hits:
        is_beside |= has_venue and "joiners" in hit.lists
        has_venue |= "venues" in hit.lists
        has_perk |= "perks" in hit.lists
        is_perk = has_perk or "perks" in starting[hit.end] | starting[hit.end + 1]
        # The parts of a compound share one span, so a neighbour may start where the hit does.
        is_name = "names_after" in starting[hit.end] | starting[hit.start]
        is_name |= "names_before" in ending[hit.start]
        is_excused = is_name or hit in denied or "care" in clause
        near = starting[hit.start].union(
            *(ending[hit.start - gap] | starting[hit.end + gap] for gap in range(_REACH + 1))
        )
        is_sold = "sales" in near or ("uses" in near and "venues" not in clause)
        yield [
            _Mention(kind, hit.phrase, rank == "certain", is_sold, is_beside and kind in _AMENITIES)
            for rank, kind in _goods(hit)
            if not is_excused
            and (rank != "hints" or "sales" in near)
            and (rank == "certain" or kind not in _AMENITIES or not is_perk)
        ]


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
