"""Word classes and integer weights, arranged so that one addition scores all four topics.

A *score* is one integer with a field of `_WIDTH` bits for each topic.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Final, Literal, TypeAlias, get_args

from ..vocabulary import Vocabulary
from .tokens import placed_sentences

Topic: TypeAlias = Literal["cancellation", "complaint", "emergency", "money"]
TOPICS: Final[tuple[Topic, ...]] = get_args(Topic)
# Classes that no list holds. Class 0 is "none".
MARKS: Final = {",": "comma", "?": "question"}
STOP: Final = "stop"
NUMBER: Final = "number"
SHORTEST_STEM: Final = 4
# A caller's own word for a topic outweighs all but a plain denial beside it.
_ADDED_WORD_WEIGHT: Final = 150

_WIDTH: Final = 20
_HALF: Final = 1 << (_WIDTH - 1)


def pack(weights: Iterable[int]) -> int:
    return sum(weight << (_WIDTH * place) for place, weight in enumerate(weights))


# Added to a score, this sets the top bit of each field that is zero or more.
TOP_BITS: Final = pack([_HALF] * len(TOPICS))


def field(score: int, place: int) -> int:
    return ((score + TOP_BITS) >> (_WIDTH * place)) % (1 << _WIDTH) - _HALF


# A word or phrase: its score, its class, and longer phrases that end with it, by the word before.
Entry: TypeAlias = tuple[int, int, "dict[str, Entry] | None"]


class Model:
    def __init__(self, classes: Mapping[str, Sequence[str]], weights: Mapping[str, str]) -> None:
        self.class_names = ["", *sorted({*classes, *MARKS.values(), STOP, NUMBER})]
        self.ids = {name: number for number, name in enumerate(self.class_names)}
        self.any_script = False
        self._stems: dict[str, list[tuple[str, int]]] = {}
        self._endings: dict[str, list[tuple[str, int]]] = {}
        affixes = [(affix, score) for (affix,), score in _rows(weights.get("affixes", ""))]
        self._prefixes = {affix[:-1]: score for affix, score in affixes if affix[-1] == "*"}
        self._suffixes = {affix[1:]: score for affix, score in affixes if affix[0] == "*"}
        self.entries: dict[str, Entry] = {}

        # Of two lists that hold one phrase, the later wins.
        phrases: dict[tuple[str, ...], int] = {
            (mark,): self.ids[name] for mark, name in MARKS.items()
        }
        for name, listed in classes.items():
            phrases.update(dict.fromkeys(self._read_class(listed, self.ids[name]), self.ids[name]))
        for group in (*self._stems.values(), *self._endings.values()):
            group.reverse()
            group.sort(key=lambda pair: -len(pair[0]))
        for (word,), score in _rows(weights.get("words", "")):
            self.entries[word] = score, self._class_by_shape(word), None
        for phrase, kind in phrases.items():
            self.add(phrase, 0, kind)
        for pair, score in _rows(weights.get("word_pairs", "")):
            self.add(pair, score, 0)
        self._read_class_weights(weights)
        self.stop = self.ids[STOP]

    def _read_class(self, listed: Sequence[str], kind: int) -> Iterator[tuple[str, ...]]:
        for phrase in listed:
            if phrase.isascii() and phrase.replace(" ", "").isalpha():
                yield tuple(phrase.split())
                continue
            self.any_script |= any(each.isalpha() for each in phrase if not each.isascii())
            if len(phrase) > SHORTEST_STEM and phrase[-1] == "*" and " " not in phrase:
                self._stems.setdefault(phrase[:SHORTEST_STEM], []).append((phrase[:-1], kind))
            elif len(phrase) > SHORTEST_STEM and phrase[0] == "*" and " " not in phrase:
                self._endings.setdefault(phrase[-SHORTEST_STEM:], []).append((phrase[1:], kind))
            elif sentence := next(placed_sentences(phrase, any_script=True), None):
                yield tuple(token for token, _, _ in sentence)

    def adopt(self, name: str, listed: Sequence[str]) -> None:
        """Put a caller's phrases above the built-in classes, and above what their spelling says."""
        bonus = [_ADDED_WORD_WEIGHT * (topic == name) for topic in TOPICS]
        for phrase in self._read_class(listed, self.ids[name]):
            spelled = sum((self.entries.get(word) or self.unknown(word))[0] for word in phrase)
            self.add(phrase, pack(bonus) - spelled, self.ids[name])

    def _read_class_weights(self, weights: Mapping[str, str]) -> None:
        size = len(self.class_names)
        self.bias = sum(score for _, score in _rows(weights.get("bias", "")))
        self.alone = [0] * size
        self.near = [[0] * size for _ in range(size)]
        for (name,), score in _rows(weights.get("classes", "")):
            self.alone[self.ids[name]] = score
        for (one, other), score in _rows(weights.get("near", "")):
            self.near[self.ids[one]][self.ids[other]] = score
            self.near[self.ids[other]][self.ids[one]] = score
        # All that a class adds, given the one just before it: alone, near it, and after it.
        self.after = [[score + alone for score in row] for row, alone in zip(self.near, self.alone)]
        for (first, second), score in _rows(weights.get("next", "")):
            self.after[self.ids[second]][self.ids[first]] += score

    def add(self, phrase: Sequence[str], score: int, kind: int) -> None:
        """Add to the score of a word or phrase, and give it a class unless `kind` is 0."""
        level = self.entries
        entry = level.get(phrase[-1]) or self.unknown(phrase[-1])
        for at in range(len(phrase) - 1, 0, -1):
            longer = entry[2]
            if longer is None:
                longer = {}
                level[phrase[at]] = entry[0], entry[1], longer
            level = longer
            entry = level.get(phrase[at - 1], (0, 0, None))
        level[phrase[0]] = entry[0] + score, kind or entry[1], entry[2]

    def unknown(self, word: str) -> Entry:
        score = 0
        if len(word) > 4:
            score = self._prefixes.get(word[:4], 0)
            if len(word) > 5:
                score += self._suffixes.get(word[-4:], 0)
                if len(word) > 6:
                    score += self._prefixes.get(word[:6], 0)
        return score, self._class_by_shape(word), None

    def _class_by_shape(self, word: str) -> int:
        if "$" in word:
            return self.ids["currency"]
        if word[0] == "0":
            return self.ids[NUMBER]
        for stem, kind in self._stems.get(word[:SHORTEST_STEM], ()):
            if word.startswith(stem):
                return kind
        for ending, kind in self._endings.get(word[-SHORTEST_STEM:], ()):
            if word.endswith(ending):
                return kind
        return 0

    def read(self, tokens: Sequence[str]) -> tuple[int, list[int]]:
        """Give the score of a sentence's words and word pairs, and the class at each token.

        A phrase's class stands at its first token, and clears the classes inside the phrase.
        """
        known = self.entries.get
        total = 0
        kinds: list[int] = []
        previous = ""
        for word in tokens:
            score, kind, longer = known(word) or self.unknown(word)
            total += score
            kinds.append(kind)
            if longer and previous in longer:
                end = start = len(kinds)
                start -= 1
                while longer and start and tokens[start - 1] in longer:
                    start -= 1
                    score, kind, longer = longer[tokens[start]]
                    total += score
                    if kind:
                        kinds[start:] = [0] * (end - start)
                        kinds[start] = kind
            previous = word
        return total, kinds


def _rows(lines: str) -> Iterator[tuple[list[str], int]]:
    """Read lines of names, a tab, and one weight for each topic."""
    packed: dict[str, int] = {}
    for line in lines.splitlines():
        names, _, weights = line.partition("\t")
        if weights not in packed:
            packed[weights] = pack(map(int, weights.split()))
        yield names.split(), packed[weights]


def load_model(vocabulary: Vocabulary) -> Model:
    from ..._tables.topic_weights import LISTS

    model = Model(vocabulary._lists("topics"), LISTS)
    for name, listed in vocabulary._added.get("topics", {}).items():
        model.adopt(name, listed)
    return model
