"""Finding prices: a cheap look at the whole text, then a close one around each number."""

from dataclasses import dataclass
from decimal import Decimal

from ..._values import as_text
from ..folding import fold_with_origins, letters_only, original_span
from ..vocabulary import VocabularyLike, as_vocabulary
from .lexicon import Lexicon
from .numbers import NUMERAL, spelled_numbers
from .scan import Kind, Number, Scan


@dataclass(frozen=True, slots=True)
class Price:
    """`amount` and `currency` are None when not certain. A range is one price with no amount."""

    start: int
    end: int
    text: str
    kind: Kind
    amount: Decimal | None
    currency: str | None


def find_prices(text: str, *, vocabulary: VocabularyLike = None) -> tuple[Price, ...]:
    """Find every price in `text`, in order and without overlap."""
    folded, origins = fold_with_origins(as_text(text, "text"))
    lexicon = as_vocabulary(vocabulary)._derive(Lexicon)
    letters = letters_only(folded)
    words = letters.split()
    hits = lexicon.triggers.intersection(words)
    endings = lexicon.compound_endings
    if compounds := [word for word in words if len(word) > 6 and word[-3:] in endings]:
        hits = hits.union(filter(lexicon.is_compound, compounds))
    if not hits and folded.isascii() and not lexicon.has_ascii_sign(folded):
        return ()
    numbers: list[Number] = [(each.start(), each.end(), None) for each in NUMERAL.finditer(folded)]
    if lexicon.may_spell_a_number(words, hits):
        numbers += spelled_numbers(folded, letters, words, hits, lexicon)
        numbers.sort(key=lambda number: number[0])
    if not numbers:
        return ()
    scan = Scan(text, folded, origins, letters, numbers, lexicon)
    prices = []
    for start, end, kind, amount, currency in scan.run(not hits <= lexicon.no_cues):
        start, end = original_span(origins, start, end)
        prices.append(Price(start, end, text[start:end], kind, amount, currency))
    return tuple(prices)
