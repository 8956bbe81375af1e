"""Which language a text is in: each word adds a penalty to the languages that it fits less."""

import re
from collections import Counter
from typing import Final

from .._values import as_text
from .folding import fold, letters_only
from .vocabulary import Vocabulary, VocabularyLike, as_vocabulary

OTHER: Final = "und"
# Penalties are in half nats, written as one letter each from `a` for 0.
ZERO: Final = ord("a")
WORD_CAP: Final = 14
LONGEST_WORD: Final = 30
_LEAD: Final = 5
_LISTED_WORD_BONUS: Final = 8
_ADDRESS: Final = re.compile(r"(?:https?://|www\.|@)[^ \n]*")


class _Model:
    def __init__(self, vocabulary: Vocabulary) -> None:
        from .._tables.language_weights import LISTS

        self.languages = LISTS["languages"].split()
        self.words = _pairs(LISTS["words"])
        self.trigrams = _pairs(LISTS["trigrams"])
        self.listed = {
            key.partition(".")[2]: frozenset(words)
            for key, words in vocabulary._lists("language").items()
        }


def _pairs(lines: str) -> dict[str, str]:
    cells = iter(lines.split())
    return dict(zip(cells, cells, strict=True))


def trigrams_of(word: str) -> list[str]:
    padded = f"_{word[:LONGEST_WORD]}_"
    return [padded[at : at + 3] for at in range(len(padded) - 2)]


def _guess(word: str, model: _Model) -> str:
    """Judge an unknown word by its spelling, at half weight: it may well be a name."""
    rows = [row.encode() for each in trigrams_of(word) if (row := model.trigrams.get(each))]
    totals = list(map(sum, zip(*rows, strict=True))) or [0] * len(model.languages)
    least = min(totals)
    return "".join([chr(ZERO + min((total - least) // 2, WORD_CAP // 2)) for total in totals])


def language_of(text: str, *, vocabulary: VocabularyLike = None) -> str | None:
    """Give the language's two-letter code, or None when unsure or when it is another language."""
    folded = _ADDRESS.sub(" ", fold(as_text(text, "text")))
    model = as_vocabulary(vocabulary)._derive(_Model)
    words = letters_only(folded).split()
    if not folded.isascii() and sum(map(str.isalpha, folded)) > 2 * sum(map(len, words)):
        return _by_listed_words(folded, model)
    if not words:
        return None
    rows = "".join([model.words.get(word) or _guess(word, model) for word in words]).encode()
    width = len(model.languages)
    totals = {name: sum(rows[at::width]) for at, name in enumerate(model.languages)}
    for name, listed in model.listed.items():
        if count := sum(map(listed.__contains__, words)):
            totals[name] = totals.get(name, totals[OTHER]) - count * _LISTED_WORD_BONUS
    best, second = sorted(totals, key=totals.__getitem__)[:2]
    return best if best != OTHER and totals[second] - totals[best] >= _LEAD else None


def _by_listed_words(folded: str, model: _Model) -> str | None:
    """Outside the Latin script only a caller's own lists can name a language."""
    counts = Counter(
        name
        for name, listed in model.listed.items()
        for word in listed
        if not word.isascii() and word in folded
    ).most_common(2)
    is_clear = len(counts) == 1 or (len(counts) == 2 and counts[0][1] > counts[1][1])
    return counts[0][0] if is_clear else None
