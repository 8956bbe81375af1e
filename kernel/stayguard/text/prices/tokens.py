"""Cutting a folded text, its numerals replaced by "0", into tokens.

A token is a word, `0`, or a mark: `.` ends a sentence, `,` parts it, `:` links, `/` is "per", and
`?` is any other sign. Hyphens, apostrophes and Markdown marks only part words.
"""

from itertools import groupby
from typing import Final

_MARKS: Final = {
    **dict.fromkeys(".!;\n", "."),
    **dict.fromkeys(',)]"', ","),
    **dict.fromkeys(":=|", ":"),
    **dict.fromkeys(" -'*_`~([+", " "),
    **{kept: kept for kept in "/0abcdefghijklmnopqrstuvwxyz"},
}
_TABLE: Final = bytes(ord(_MARKS.get(chr(code), "?")) for code in range(256))


def tokens_of(text: str) -> list[str]:
    marked = text.encode("ascii", "replace").translate(_TABLE).decode()
    return (
        marked.replace(".", " . ")
        .replace(",", " , ")
        .replace(":", " : ")
        .replace("/", " / ")
        .replace("?", " ? ")
        .split()
    )


def tokens_of_any_script(text: str) -> list[str]:
    """Also keep the words of other scripts that have letter case, such as Greek and Cyrillic."""
    tokens: list[str] = []
    for is_word, characters in groupby(text, str.islower):
        run = "".join(characters)
        tokens += [run] if is_word else tokens_of(run)
    return tokens
