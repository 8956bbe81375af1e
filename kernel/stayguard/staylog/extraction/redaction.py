"""The rule `redact`. It keeps what it knows to be harmless, and drops the rest."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import groupby, pairwise
from typing import Final

from ..._errors import invalid
from ..._values import as_text, as_texts
from ...text.folding import fold
from ...text.personal import find_personal
from ...text.prices import find_prices
from .._names import MAX_NAME_LENGTH
from .cells import UNKNOWN, UNSURE
from .document import Document
from .name_shapes import is_address, sound_of
from .naming import People, screen
from .sightings import find_sightings
from .words import JAPANESE, any_of, has, lists, pattern, phrases

MARK: Final = "[…]"
MAX_KEPT_NAMES: Final = 1_000
# Lists whose words are also the names of people and streets.
_NOT_HARMLESS: Final = (
    *("brand", "count", "day_sign", "district", "dwelling", "era", "leading_month", "month"),
    *("particle", "sign", "street", "weekday", "yen", "yuan", "surname", "channel"),
    *("dwelling_ending", "dollar", "lodging_ending", "destination", "other_proper"),
    *("abbreviation", "surname_ending", "where", "given"),
)
_SENTENCE: Final = 5
_PRICE_DIGITS: Final = 9
# Folding can make a name many times longer, and a pattern nests once for each character.
_LONGEST: Final = 150
_Span = tuple[int, int]


def redact(text: str, *, keep: Sequence[str] | None = None) -> str:
    """Replace all that may be personal by `[…]`. `keep` lists hotels' names that may stay."""
    checked = as_text(text, "text")
    names = () if keep is None else as_texts(keep, "keep")
    if len(names) > MAX_KEPT_NAMES:
        raise invalid(f"keep may list {MAX_KEPT_NAMES:,} names; pass those that the text may hold")
    document = Document(checked)
    people = People(document)
    is_kept = bytearray(len(document.folded))
    # Each step overrules the one before it.
    steps = (
        (1, _harmless(document, people)),
        (0, _doubtful(document)),
        (1, _facts(document)),
        (1, _hotels(document, people, names)),
        (0, _private(document, people)),
    )
    for value, spans in steps:
        for start, end in spans:
            is_kept[start:end] = bytes([value]) * len(is_kept[start:end])
    for gap in re.finditer("[\n| ]", document.folded):
        is_kept[gap.start()] = 1
    pieces, start = [], 0
    for kept, run in groupby(is_kept):
        end = start + sum(1 for _ in run)
        pieces.append(document.written(start, end) if kept else "\0")
        start = end
    joined = re.sub("\0(?:[ \u3000.,'/-]{0,3}\0)*", MARK, "".join(pieces))
    return joined.replace("|", " | ")


@cache
def _known() -> tuple[frozenset[str], re.Pattern[str]]:
    listed = phrases(*(key for key in lists() if key.partition(".")[0] not in _NOT_HARMLESS))
    latin = frozenset(word for phrase in listed for word in re.findall("[a-z]+", phrase))
    japanese = [each for each in listed if len(each) > 1 and re.search(JAPANESE, each)]
    return latin, re.compile(any_of(japanese + phrases("harmless", "night")))


def _harmless(document: Document, people: People) -> Iterator[_Span]:
    latin, japanese = _known()
    folded = document.folded
    yield from _spans(r"[!-/:-?\[\]、。「」【】〜~→・※■]", folded)
    yield from (match.span() for match in japanese.finditer(folded))
    yield from _spans("<channel>", folded)
    for cell in document.cells:
        words = list(pattern("[a-z0-9]+").finditer(folded, cell.start, cell.end))
        for word in words:
            # In a sentence, a word in small letters is no name. On a short line it may be one.
            is_plain = len(words) >= _SENTENCE and document.written(*word.span()).islower()
            is_theirs = word[0] in people.words and len(word[0]) > 2
            if (is_plain or word[0] in latin) and word[0].isalpha() and not is_theirs:
                yield word.span()


def _doubtful(document: Document) -> Iterator[_Span]:
    """Links, handles, file names, addresses, and the values of unknown labels."""
    folded = document.folded
    for start, end in _spans("[!-{}~]+", folded):
        token = folded[start:end]
        is_code = re.search(r"[@_=\\]|://|[a-z0-9]\.[a-z]{2}|[a-z][/-]?[0-9]|[0-9]-?[a-z]", token)
        if is_code and not pattern(r"\W{0,2}<channel>\W{0,2}").fullmatch(token):
            yield start, end
    for word in pattern("<greeting>,? (?=([a-z]+)(?: ([a-z]+))?)").finditer(folded):
        yield from (word.span(at) for at in (1, 2) if word[at] and word[at] not in _known()[0])
    # In "Will Turner" and "Anna Price", a listed word is half of a name.
    for one, other in pairwise(re.finditer("[a-z]+", folded)):
        is_pair = folded[one.end() : other.start()] == " " and not has("greeting channel", one[0])
        is_known = {one[0], other[0]} <= _known()[0] or has("channel", other[0])
        if is_pair and not is_known and document.written(one.start(), other.end()).istitle():
            yield one.start(), other.end()
    for cell in document.cells:
        is_heading = has("trim booking", folded[cell.start : cell.value])
        is_place = is_address(document.value(cell)) and not document.has_date(cell)
        if is_place or (cell.label in {UNKNOWN, UNSURE} and not is_heading):
            yield cell.value, cell.end
    yield from ((each.start, each.end) for each in find_personal(folded))


def _facts(document: Document) -> Iterator[_Span]:
    folded = document.folded
    for each in document.mentions:
        edges = f"{folded[max(0, each.start - 2) : each.start]}\0{folded[each.end : each.end + 2]}"
        # A part of a longer number, or the expiry of a card.
        is_other = (
            re.search("[0-9a-z][./-]\0|\0[./-][0-9]", edges) or (each.last or each.first).is_faint
        )
        if not is_other and not has("birth", document.before(each.start)):
            yield each.start, each.end
    yield from _spans("(?<![0-9:])[0-9]{1,2}:[0-9]{2}(?![0-9:])", folded)
    yield from _spans(
        "(?<![0-9])[0-9]{1,2} ?<night>|<label.nights>[ :|]{1,3}[0-9]{1,2}(?![0-9])", folded
    )
    for price in find_prices(folded):
        # "HNL-308841" is a voucher's number, and no sum in lempiras.
        is_code = re.search("[a-z]-?[0-9]|[0-9]-?[a-z]", price.text)
        if (
            price.kind == "amount"
            and not is_code
            and len(re.findall("[0-9]", price.text)) <= _PRICE_DIGITS
        ):
            yield price.start, price.end


def _hotels(document: Document, people: People, keep: Sequence[str]) -> Iterator[_Span]:
    seen = dict.fromkeys(
        each.name
        for each in find_sightings(document)
        if each.source in {"label", "listing", "prose"} or sound_of(each.name) == 2
    )
    found = (name for name in list(seen)[:MAX_KEPT_NAMES] if not people.are_in(name))
    names = [*(name for name in found if screen(name).text), *keep]
    folded = (fold(name.strip()) for name in names if len(name) <= MAX_NAME_LENGTH)
    hotels = any_of(name for name in folded if re.search(r"\w", name) and len(name) <= _LONGEST)
    return (match.span() for match in re.finditer(hotels, document.folded))


def _private(document: Document, people: People) -> Iterator[_Span]:
    yield from people.spans
    for cell in document.cells:
        if cell.label in {"private", "contact"} and not cell.is_loose:
            yield cell.value, cell.end


def _spans(template: str, folded: str) -> Iterator[_Span]:
    return (match.span() for match in pattern(template).finditer(folded))
