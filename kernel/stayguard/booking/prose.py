"""Set a merchant's words among ours, so that they can never pass for ours."""

import re
from typing import Final

# Characters that reorder or hide text. The joiners stay, since some scripts need them.
HIDDEN: Final = "\xad\u061c\u200b\u200e\u200f\u202a-\u202e\u2060-\u206f\ufeff\U000e0000-\U000e007f"
SPACES: Final = "\t \xa0\u1680\u2000-\u200a\u202f\u205f\u2800\u3000\u3164"
_BREAK: Final = "[\n\v\f\r\x85\u2028\u2029]"
_CONTROL: Final = "[\0-\x1f\x7f-\x9f\ud800-\udfff]"
_ADDRESS: Final = r"(?ai)://|www\.|\]\(|(?:mailto|tel|javascript|data):.|[a-z0-9]\.[a-z]{2,24}/"
_SENTENCE_END: Final = "[^ .]{3}[.!?](?= )|[。！？]"
MAX_GIST: Final = 300


def lines_of(text: str) -> list[str]:
    """Give the lines that are not blank. A run of spaces could push a word to the next row."""
    lines = re.split(_BREAK, re.sub(f"[{HIDDEN}]", "", text))
    spaced = (re.sub(f"[{SPACES}]+", " ", line).strip(" ") for line in lines)
    return [re.sub(_CONTROL, "\ufffd", line) for line in spaced if line]


def quoted(text: str) -> str:
    """Put text on one line, between marks that it cannot hold itself."""
    return "“" + re.sub("[“”]", '"', " ".join(lines_of(text))) + "”"


def named(text: str) -> str:
    """Quote text without its web addresses, which did not come in a link field."""
    words = " ".join(lines_of(text)).split(" ")
    return quoted(" ".join("[address]" if re.search(_ADDRESS, word) else word for word in words))


def block(text: str) -> list[str]:
    """Quote text word for word, a line at a time."""
    return [f"> {line}" for line in lines_of(text)]


def gist(text: str) -> str:
    """Give the first two sentences, cut short if they are long."""
    line = " ".join(lines_of(text))
    ends = [match.end() for match in re.finditer(_SENTENCE_END, line[: MAX_GIST + 1])]
    line = line[: ends[1]] if len(ends) > 1 else line
    if len(line) <= MAX_GIST:
        return line
    # Half a word may be half a number.
    return (line[: MAX_GIST + 1].rpartition(" ")[0] or line[:MAX_GIST]) + "…"


def terms_lines(terms: str | None) -> list[str]:
    if lines := block(terms or ""):
        return ["Cancellation terms:", *lines]
    return ["Cancellation terms: not stated"]


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"
