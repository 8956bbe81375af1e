"""Words of a name that only look like labels: the pine of "Le Pin 1920", the sea of ルメール."""

import re
from typing import Final

from ..vocabulary import Vocabulary
from .spelling import KATAKANA, LETTER, YEAR, either, mentions, word_lists

_LOOKALIKES: Final = tuple(
    f"lookalike.{name}" for name in ("pine", "before_year", "club", "katakana")
)
_ENDS: Final = "(?![A-Za-z0-9]|[ ./_-]{1,3}[0-9]{2})"
_SMALL_NUMBER: Final = f"[0-9]{{1,2}}{_ENDS}"
_WORD: Final = f"(?![A-Za-z]{{0,40}}[0-9]){LETTER}"
_WORD_FOLLOWS: Final = f"(?= {LETTER}{{2}})"
_NO_CODE_AHEAD: Final = f"(?![^\\n]{{0,40}}(?:@|(?<![0-9])(?!{YEAR})[0-9]{{3}}))"


def without_lookalikes(text: str, vocabulary: Vocabulary) -> str:
    """Overwrite the last letter of each such word, in text that is folded with its capitals."""
    if not mentions(text, vocabulary, *_LOOKALIKES):
        return text
    for pattern in vocabulary._derive(_patterns):
        text = pattern.sub(_overwrite, text)
    return text


def _overwrite(match: re.Match[str]) -> str:
    if match.lastgroup == "label":
        return match[0]
    return match[0][:-1] + ("q" if match[0].isascii() else "ヮ")


def _patterns(vocabulary: Vocabulary) -> tuple[re.Pattern[str], ...]:
    words = word_lists(vocabulary)
    pine, lodging, number_word = words("lookalike.pine"), words("lodging"), words("number_word")
    numbered = f" {number_word}[.]? ?{_SMALL_NUMBER}"
    lodging_follows = f"(?= ?(?:[A-Za-z]{{1,20}} )?{lodging})"
    before_pine = either(
        words("lookalike.before_pine"),
        rf"\A{lodging}",
        rf"\A{words('lookalike.article')}(?: (?!{number_word})[A-Za-z]{{1,20}})?(?=.[A-Z])",
    )
    after_pine = either(
        f"(?: {{1,3}}| ?[(,-] ?)?(?:{YEAR}(?: ?- ?{YEAR})?|1[0-4][05]0|[0-9]{{1,3}}){_ENDS}",
        numbered,
        f" ?: ?{_NO_CODE_AHEAD}(?:{_WORD}|(?:{_SMALL_NUMBER}|{YEAR}){_WORD_FOLLOWS})",
    )
    patterns = (
        # Capitals among small letters spell the abbreviation.
        f"{before_pine}(?:(?<=[A-Z])[ -]|[ -](?![A-Z]{{2}})){pine}(?={after_pine})",
        f"(?=[A-Z][a-z]){pine}(?=(?: ?:| {YEAR}){_NO_CODE_AHEAD}{lodging_follows})",
        f"{words('lookalike.before_year')}(?= {YEAR}{lodging_follows})",
        f"{words('lookalike.club')}(?={numbered}{_WORD_FOLLOWS})",
        # A longer label, such as クレジットカード, is passed over whole.
        either(
            f"(?:(?<={KATAKANA})|(?<={KATAKANA}・)){words('lookalike.katakana')}"
            f"(?= ?[:= ] ?{_NO_CODE_AHEAD}(?:{_WORD}|[0-9]))",
            f"(?P<label>(?={KATAKANA}){words('label.strong')})",
        ),
    )
    return tuple(map(re.compile, patterns))
