"""The rule `redact`. It keeps what it knows to be harmless, and drops the rest."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import groupby
from typing import Final

from ..._errors import invalid
from ..._values import as_text, as_texts
from ...text.folding import fold
from ...text.personal import find_personal
from ...text.prices import find_prices
from .._names import MAX_NAME_LENGTH
from .cells import UNSURE
from .document import Document
from .name_shapes import is_address, sound_of
from .naming import People, screen
from .nights import find_nights
from .sightings import find_sightings
from .words import JAPANESE, any_of, has, lists, pattern

MARK: Final = "[…]"
MAX_KEPT_NAMES: Final = 1_000
# Lists whose words are also the names of people and streets.
_NOT_HARMLESS: Final = (
    "brand",
    "dwelling",
    "month",
    "leading_month",
    "street",
    "district",
    "count",
    "day_sign",
    "era",
    "sign",
    "particle",
    "weekday",
    "yen",
    "yuan",
)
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
        (1, _facts(document, people, names)),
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
    phrases = [
        phrase
        for key, each in lists().items()
        if key.partition(".")[0] not in _NOT_HARMLESS
        for phrase in each
    ]
    latin = frozenset(word for phrase in phrases for word in re.findall("[a-z]+", phrase))
    return latin, re.compile(any_of(phrase for phrase in phrases if re.search(JAPANESE, phrase)))


def _harmless(document: Document, people: People) -> Iterator[_Span]:
    latin, japanese = _known()
    folded = document.folded
    yield from (match.span() for match in re.finditer(r"[!-/:-?\[\]、。「」【】〜~→・※■]", folded))
    yield from (match.span() for match in japanese.finditer(folded))
    for word in re.finditer("[a-z0-9]+", folded):
        is_plain = word[0] in latin or document.written(*word.span()).islower()
        if is_plain and word[0].isalpha() and (word[0] not in people.words or len(word[0]) < 3):
            yield word.span()


def _doubtful(document: Document) -> Iterator[_Span]:
    """Links, handles, file names, addresses, and the values of unknown labels."""
    for token in re.finditer("[!-{}~]+", document.folded):
        if re.search(r"[@_=\\]|://|[a-z0-9]\.[a-z]{2}|[a-z][/-]?[0-9]|[0-9]-?[a-z]", token[0]):
            if not pattern(r"\W{0,2}<channel>\W{0,2}").fullmatch(token[0]):
                yield token.span()
    for cell in document.cells:
        is_short = cell.end - cell.value < 80
        if (
            cell.label in {"contact", "unknown", UNSURE}
            and not cell.is_loose
            and not has("trim booking", document.folded[cell.start : cell.value])
        ):
            yield cell.value, cell.end
        elif is_short and is_address(document.value(cell)) and not document.has_date(cell):
            yield cell.value, cell.end
    origins = find_personal(document.folded)
    yield from ((each.start, each.end) for each in origins)


def _facts(document: Document, people: People, keep: Sequence[str]) -> Iterator[_Span]:
    folded = document.folded
    for mention in document.mentions:
        touches = (
            folded[max(0, mention.start - 2) : mention.start]
            + "\0"
            + folded[mention.end : mention.end + 2]
        )
        is_part = re.search("[0-9a-z][./-]\0|\0[./-][0-9]", touches)
        if not is_part and not has("birth", document.before(mention.start)):
            yield mention.start, mention.end
    yield from (
        match.span()
        for match in pattern("(?<![0-9:])[0-9]{1,2}:[0-9]{2}(?![0-9:])").finditer(folded)
    )
    for nights in find_nights(document):
        yield (
            nights.start,
            nights.start + len(re.split("[^0-9]", folded[nights.start : nights.start + 3])[0]),
        )
    yield from (
        match.span() for match in pattern("<night>").finditer(folded) if not match[0].isascii()
    )
    for price in find_prices(folded):
        if price.kind == "amount" and len(re.findall("[0-9]", price.text)) <= 9:
            yield price.start, price.end
    names = {fold(name) for name in keep if 0 < len(name.strip()) <= MAX_NAME_LENGTH}
    seen = {
        each.name: each.source
        for each in find_sightings(document)
        if each.source in {"label", "listing", "prose"} or sound_of(each.name) == 2
    }
    names.update(
        fold(name)
        for name in list(seen)[:MAX_KEPT_NAMES]
        if not people.are_in(name) and screen(name).text
    )
    yield from (
        match.span()
        for match in re.finditer(any_of(name for name in names if re.search(r"\w", name)), folded)
    )


def _private(document: Document, people: People) -> Iterator[_Span]:
    yield from people.spans
    for cell in document.cells:
        if cell.label == "private" and not cell.is_loose:
            yield cell.value, cell.end
