"""Count words and letter trigrams in the examples, and turn the counts into penalties."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from math import exp, fsum, log

from stayguard.text.folding import fold, letters_only
from stayguard.text.language import WORD_CAP, ZERO, trigrams_of

from .labelled import read_examples

# How much of a language's running text is words that its examples lack.
UNSEEN_SHARE = 0.2
TRIGRAM_CAP = 8
LEAST_COUNT = 2


class Spelling:
    """The chance of each letter after the two before it, smoothed by shorter contexts."""

    def __init__(self, words: Counter[str]) -> None:
        trigrams = [trigram for word in words for trigram in trigrams_of(word)]
        self.seen = Counter(trigram[cut:] for trigram in trigrams for cut in range(3))
        self.contexts = Counter(trigram[cut:2] for trigram in trigrams for cut in range(3))

    def cost(self, trigram: str) -> float:
        chance = 1 / 27
        for cut in (2, 1, 0):
            chance = (self.seen[trigram[cut:]] + 8 * chance) / (self.contexts[trigram[cut:2]] + 8)
        return -log(chance)


def train() -> dict[str, list[str]]:
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for example in read_examples():
        counts[example.language].update(letters_only(fold(example.text)).split())
    languages = sorted(counts)
    spellings = {name: Spelling(counts[name]) for name in languages}
    sizes = {name: counts[name].total() for name in languages}
    words = sum(counts.values(), Counter[str]())
    trigrams = Counter(trigram for word in words for trigram in trigrams_of(word))
    costs = {each: [spellings[name].cost(each) for name in languages] for each in trigrams}

    def word_costs(word: str) -> list[float]:
        spelled = zip(*(costs[trigram] for trigram in trigrams_of(word)), strict=True)
        return [
            -log(counts[name][word] / sizes[name] + UNSEEN_SHARE * exp(-fsum(cost) - 2))
            for name, cost in zip(languages, spelled, strict=True)
        ]

    return {
        "languages": languages,
        "words": [
            f"{word} {_penalties(word_costs(word), WORD_CAP)}"
            for word, count in words.items()
            if count >= LEAST_COUNT
        ],
        "trigrams": [
            f"{trigram} {_penalties(costs[trigram], TRIGRAM_CAP)}"
            for trigram, count in trigrams.items()
            if count >= LEAST_COUNT
        ],
    }


def _penalties(costs: Sequence[float], cap: int) -> str:
    return "".join(chr(ZERO + min(round(2 * (cost - min(costs))), cap)) for cost in costs)
