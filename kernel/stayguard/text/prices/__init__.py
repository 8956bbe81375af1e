"""Finding prices: give each token its roles, then look closely at the numbers that may be one."""

from dataclasses import dataclass
from decimal import Decimal
from itertools import repeat
from operator import itemgetter
from typing import Final

from ..._values import as_text
from ..folding import fold_with_origins, original_span
from ..vocabulary import VocabularyLike, as_vocabulary
from .lexicon import Lexicon
from .numbers import NUMERAL, Number, spelled_numbers
from .reading import Kind, Reading
from .roles import CLOSER, SINGULAR_UNIT, STOP
from .scan import scan

# Rules look a few tokens past either end of the text, and index -1 is the last.
_STOPS: Final = [STOP | CLOSER] * 3
_NO_ROLE: Final = repeat(0)
_ENDING: Final = itemgetter(slice(-4, None))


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
    # Folded as it stands, CRLF would be two line breaks. The space keeps the offsets.
    folded, origins = fold_with_origins(as_text(text, "text").replace("\r\n", " \n"))
    lexicon = as_vocabulary(vocabulary)._derive(Lexicon)
    parts = NUMERAL.split(folded)
    tokens = lexicon.tokens_of(" 0 ".join(parts[::2]))
    roles = [*map(lexicon.roles.get, tokens, _NO_ROLE), *_STOPS]
    if not lexicon.compound_endings.isdisjoint(map(_ENDING, tokens)):
        lexicon.add_compound_roles(tokens, roles)
    highest = max(roles)
    numbers = _numerals(parts, tokens)
    if highest >= SINGULAR_UNIT and (spelled := spelled_numbers(folded, tokens, roles, lexicon)):
        numbers = sorted(numbers + spelled)
    if not numbers:
        return ()
    found = scan(Reading(text, folded, origins, tokens, roles, numbers, lexicon), highest)
    prices: list[Price] = []
    for start, end, kind, amount, currency in found:
        if origins:
            start, end = original_span(origins, start, end)
            if prices and start < prices[-1].end:  # "㎡" folds to "m2", and each may be in a price.
                first = prices.pop()
                start, kind, amount, currency = first.start, first.kind, None, None
        prices.append(Price(start, end, text[start:end], kind, amount, currency))
    return tuple(prices)


def _numerals(parts: list[str], tokens: list[str]) -> list[Number]:
    numbers: list[Number] = []
    at, end = -1, 0
    for index in range(1, len(parts), 2):
        at = tokens.index("0", at + 1)
        start = end + len(parts[index - 1])
        end = start + len(parts[index])
        numbers.append((at, at + 1, start, end, None))
    return numbers
