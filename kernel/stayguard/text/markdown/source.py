"""A text as the steps read it, and the edits that they ask for."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Final, NamedTuple, TypeAlias

# The start, the end, and what stands there afterwards.
Edit: TypeAlias = tuple[int, int, str]

# A doubled backslash is left alone: it is a path or a password more often than an escape.
ESCAPE: Final = re.compile(r"\\(?<!\\\\)[*_#`\[\]()<>~|.!+$&-]")
LINE: Final = re.compile(r"([^\r\n]*)(?:\r\n?|\n|\Z)")
_TICKS_OR_BREAK: Final = re.compile(r"`+|[\r\n]")
# From here on, scripts put no space between words, so a mark between two letters is still a mark.
_FIRST_UNSPACED: Final = "\u2e80"


class CodeSpan(NamedTuple):
    start: int
    inner_start: int
    inner_end: int
    end: int


class Source:
    """`view` is `text` with an "x" for each character that is escaped or inside a code span."""

    __slots__ = ("code_spans", "text", "view")

    def __init__(self, text: str) -> None:
        self.text = text
        self.code_spans = list(_code_spans(text)) if "`" in text else []
        hidden = [
            (start, end, "x" * (end - start)) for _, start, end, _ in self.code_spans if start < end
        ]
        self.view = ESCAPE.sub(r"\\x", edited(text, hidden))

    def at(self, offset: int) -> str:
        """Give a character of the view. A line break stands on both sides of the text."""
        return self.view[offset] if 0 <= offset < len(self.view) else "\n"


def is_word(character: str) -> bool:
    return character.isalnum() and character < _FIRST_UNSPACED


def _code_spans(text: str) -> Iterator[CodeSpan]:
    partners: dict[int, tuple[int, int]] = {}
    waiting: dict[int, int] = {}
    for run in _TICKS_OR_BREAK.finditer(text):
        if run[0] in "\r\n":
            waiting = {}
            continue
        if (opener := waiting.get(len(run[0]))) is not None:
            partners[opener] = run.span()
        waiting[len(run[0])] = run.start()
    done = 0
    for start, (inner_end, end) in sorted(partners.items()):
        before = text[start - 1 : start]
        # After a letter it is a sign of a password, or an accent: "perche`".
        if start < done or before == "\\" or is_word(before):
            continue
        inner_start, done = start + end - inner_end, end
        padded = inner_end - inner_start > 2 and text[inner_start] == text[inner_end - 1] == " "
        yield CodeSpan(start, inner_start + padded, inner_end - padded, end)


def in_order(edits: Iterable[Edit]) -> list[Edit]:
    """Sort edits, leaving out each one that starts inside an earlier one."""
    kept: list[Edit] = []
    for edit in sorted(edits):
        if not kept or edit[0] >= kept[-1][1]:
            kept.append(edit)
    return kept


def edited(text: str, edits: Sequence[Edit]) -> str:
    pieces: list[str] = []
    done = 0
    for start, end, replacement in edits:
        pieces += text[done:start], replacement
        done = end
    return "".join([*pieces, text[done:]])


def edited_origins(origins: Sequence[int], edits: Sequence[Edit]) -> list[int]:
    moved: list[int] = []
    done = 0
    for start, end, replacement in edits:
        moved += origins[done:start]
        moved += [origins[start]] * len(replacement)
        done = end
    moved += origins[done:]
    return moved


def without_lines(text: str, lines: Iterable[tuple[int, int]]) -> Iterator[Edit]:
    """Remove whole lines, given in order with their breaks, and leave no gap of their making."""
    runs: list[tuple[int, int]] = []
    for start, end in lines:
        if runs and not text[runs[-1][1] : start].strip("\r\n"):
            start = runs.pop()[0]
        runs.append((start, end))
    for start, end in runs:
        if end == len(text) and text[-1] not in "\r\n":
            while text[start - 1 : start] in {"\r", "\n"}:
                start -= 1
        elif start == 0 or text.endswith(("\n\n", "\n\r\n", "\r\r"), 0, start):
            while text[end : end + 1] in {"\r", "\n"}:
                end += 1
        yield start, end, ""
