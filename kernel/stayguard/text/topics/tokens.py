"""Cutting a folded text into sentences of tokens.

A token is `?`, `,` (also for `:`), or a word in which each digit reads as 0 and each of `€ £ %`
as `$`.
"""

import re
from collections.abc import Iterator
from typing import Final

# A longer sentence is cut into parts of this size, so that its point cannot drown.
LONGEST_SENTENCE: Final = 30

_RESPELLED: Final = {
    **{letter: letter for letter in "abcdefghijklmnopqrstuvwxyz"},
    **dict.fromkeys("0123456789", "0"),
    **dict.fromkeys("€£$%", "$"),
    **dict.fromkeys(".!;\n", "."),
    **dict.fromkeys(",:", ","),
    "?": "?",
}
# Folded text holds no control character, so byte 1 is free to stand for a real question mark.
_TABLE: Final = bytes(ord(_RESPELLED.get(chr(code), " ")) for code in range(256))
_TABLE_BEYOND_ASCII: Final = _TABLE.replace(b"?", b" ")[:1] + b"?" + _TABLE.replace(b"?", b" ")[2:]
_TOKEN: Final = re.compile(r"[a-z0$]+|[.?,]")

Token = tuple[str, int, int]


def _respelled(folded: str) -> str:
    if folded.isascii():
        return folded.encode().translate(_TABLE).decode()
    raw = folded.replace("€", "$").replace("?", "\1").encode("latin-1", "replace")
    return raw.translate(_TABLE_BEYOND_ASCII).decode()


def sentences(folded: str) -> list[list[str]]:
    found = []
    for sentence in _respelled(folded).replace(",", " , ").replace("?", " ?.").split("."):
        tokens = sentence.split()
        if len(tokens) > LONGEST_SENTENCE:
            starts = range(0, len(tokens), LONGEST_SENTENCE)
            found += [tokens[start : start + LONGEST_SENTENCE] for start in starts]
        elif tokens:
            found.append(tokens)
    return found


def placed_sentences(folded: str, *, any_script: bool) -> Iterator[list[Token]]:
    """Give the same sentences with each token's span, and perhaps the words of other scripts."""
    sentence: list[Token] = []
    for token, start, end in _tokens(folded, any_script):
        if token != ".":
            sentence.append((token, start, end))
        if sentence and (token in ".?" or len(sentence) == LONGEST_SENTENCE):
            yield sentence
            sentence = []


def _tokens(folded: str, any_script: bool) -> Iterator[Token]:
    end = 0
    for match in _TOKEN.finditer(_respelled(folded) + "."):  # The dot ends the last sentence.
        if any_script:
            yield from _other_words(folded, end, match.start())
        end = match.end()
        yield match[0], match.start(), end


def _other_words(folded: str, start: int, end: int) -> Iterator[Token]:
    """Scripts with letter case write spaces between words. In the rest each letter is a token."""
    word_start = start
    for at in range(start, end + 1):
        character = folded[at] if at < end else " "
        if not character.islower():
            if word_start < at:
                yield folded[word_start:at], word_start, at
            if character.isalpha():
                yield character, at, at + 1
            word_start = at + 1
