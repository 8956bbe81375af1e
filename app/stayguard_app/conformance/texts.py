"""Making up text from a rule's own words, with the characters that break ports."""

import re
from collections.abc import Sequence
from importlib import import_module
from random import Random
from typing import Final

from stayguard.text.vocabulary import SECTIONS

# All are assigned in the specification's Unicode version. There is no low surrogate, since after
# a high one it would be read back as a different character.
_AWKWARD: Final = (
    *"😀𝟓𐐀ßẞİıſǅΣςé½²①٣５Ⅷﬁ…’“–−€$£¥円万й%°#&<>\\\0\t\n\r",
    *"\u0301\u0308\u200b\u200d\u202e\ufeff\xad\xa0\u202f\u3000\x85\x1f\u2028\ud800",
    "\r\n",
)
_MARKS: Final = (*".,:;!?-/|()[]*_`~'\"=+", "\n", "\n\n", "\n# ", "\n- ", "**", " - ")
_GAPS: Final = (" ",) * 14 + ("", "", "", ", ", ". ", ": ", "-", "\n", " | ", "**")
_NUMERALS: Final = ("#,##", "##.##", "#.###", "#,###", "# ###", "#.###,##", "##,-", "##:##", "#'##")
_SIZES: Final = (0, 1, 2, 4, 5, 9, 10, 12, 14, 15, 20, 24, 25, 31, 32, 50, 99, 100, 300, 500, 2027)


def word_lists_of(page: str) -> list[list[str]]:
    """Give the lists of the sections that a rule's page names. A family counts as one list."""
    families: dict[tuple[str, str], list[str]] = {}
    for section in SECTIONS:
        if re.search(f"`{section}[.`]", page):
            for name, lines in import_module(f"stayguard._tables.{section}").LISTS.items():
                phrases = lines.replace("*", "").splitlines()
                families.setdefault((section, name.partition(".")[0]), []).extend(phrases)
    return [phrases for phrases in families.values() if phrases]


class Texts:
    def __init__(self, random: Random, samples: Sequence[str], lists: Sequence[list[str]]) -> None:
        self._random = random
        self._words = [word for sample in samples for word in sample.split(" ")]
        self._lists = lists

    def changed(self, text: str) -> str:
        random = self._random
        words = text.split(" ")
        at, word = random.randint(0, len(text)), random.randrange(len(words))
        match random.randrange(10):
            case 0:
                return text[:at] + random.choice(_AWKWARD) + text[at:]
            case 1:
                return text[:at] + self._piece() + text[at:]
            case 2:
                return text[:at] + text[at + random.randint(1, 6) :]
            case 3:
                words[word] = random.choice((str.upper, str.lower, str.title))(words[word])
            case 4:
                return re.sub("[0-9]+", lambda _: self._number(), text, count=random.randint(1, 2))
            case 5:
                words[word] = self._piece()
            case 6:
                words.insert(word, self._piece())
            case 7:
                return self._phrase(3) + text + random.choice(_GAPS) + self._phrase(3)
            case _:
                return self._phrase(10)
        return " ".join(words)

    def _phrase(self, most: int) -> str:
        pieces = range(self._random.randint(0, most))
        return "".join(self._piece() + self._random.choice(_GAPS) for _ in pieces)

    def _piece(self) -> str:
        random = self._random
        draw = random.random()
        if draw < 0.25:
            return self._number()
        if draw < 0.33:
            return random.choice(_MARKS if draw < 0.3 else _AWKWARD)
        word = random.choice(
            random.choice(self._lists) if self._lists and draw < 0.8 else self._words
        )
        return word.upper() if random.random() < 0.1 else word

    def _number(self) -> str:
        random = self._random
        if random.random() < 0.7:
            return str(random.choice(_SIZES))
        shape = random.choice((*_NUMERALS, "#" * random.randint(1, 8)))
        return re.sub("#", lambda _: random.choice("00123456789"), shape)
