"""Repeat the steps until none has an edit left, which is what makes `plain_text` idempotent."""

import re
from collections.abc import Iterator, Sequence
from typing import Final

from ..._values import MAX_TEXT_LENGTH
from .emphasis import emphasis_edits
from .source import ESCAPE, CodeSpan, Edit, Source, edited, edited_origins, in_order

# One round takes out any depth of one kind of mark, and replies settle in three or four.
MAX_ROUNDS: Final = 8

# Every mark that shapes a line holds one of these. Like it, the tests below spare most replies the
# loading of a step that has nothing to do.
_LINE_MARK: Final = re.compile(r"[>#|+\[`~=]|[-*_][ \t]*[-*_][ \t]*[-*_]|(?<![^ \t\r\n])\*[ \t]")
# Only after a space or a stop: a path or a password may end in a backslash too.
_HARD_BREAK: Final = re.compile(r"\\(?<=[ .,:]\\)(?=\r?\n[^\r\n])")


def _block_edits(source: Source) -> Iterator[Edit]:
    if _LINE_MARK.search(source.view):
        from .blocks import block_edits

        yield from block_edits(source)


def _tag_edits(source: Source) -> Iterator[Edit]:
    if "<" in source.view:
        from .tags import tag_edits

        yield from tag_edits(source)


def _link_edits(source: Source) -> Iterator[Edit]:
    if "]" in source.view:
        from .links import link_edits

        yield from link_edits(source)


def _entity_edits(source: Source) -> Iterator[Edit]:
    if "&" in source.view and ";" in source.view:
        from .tags import entity_edits

        yield from entity_edits(source)


def _escape_edits(source: Source) -> Iterator[Edit]:
    for escape in ESCAPE.finditer(source.text):
        if source.view[escape.start()] == "\\":
            yield escape.start(), escape.start() + 1, ""
    for line_end in _HARD_BREAK.finditer(source.view):
        yield *line_end.span(), ""


_STEPS: Final = (
    _block_edits,
    _tag_edits,
    emphasis_edits,
    _link_edits,
    _entity_edits,
    _escape_edits,
)


def settle(text: str, *, with_origins: bool) -> tuple[str, Sequence[int] | None]:
    source = Source(text)
    history: list[list[Edit]] = []

    def apply(edits: list[Edit]) -> bool:
        nonlocal source
        if edits:
            source = Source(edited(source.text, edits))
            history.append(edits)
        return bool(edits)

    for _ in range(MAX_ROUNDS):
        changes = [apply(in_order(step(source))) for step in _STEPS]
        if not any(changes) and not apply(_backtick_edits(source)):
            break
    else:
        # A half-done text would change again on a second call; the caller's own does not.
        return text, None
    if not history or len(source.text) > MAX_TEXT_LENGTH:
        return text, None
    if not with_origins:
        return source.text, None
    origins: Sequence[int] = range(len(text))
    for edits in history:
        origins = edited_origins(origins, edits)
    return source.text, origins


def _backtick_edits(source: Source) -> list[Edit]:
    """Unwrap each code span whose content no step would then take for Markdown."""
    if not source.code_spans:
        return []
    bare = Source(edited(source.text, _unwrapping(source.code_spans)))
    touched = bytearray(len(bare.text))
    spans = [edit[:2] for step in _STEPS for edit in in_order(step(bare))]
    for start, end in [*spans, *((span.start, span.end) for span in bare.code_spans)]:
        touched[start:end] = b"\1" * (end - start)
    safe = []
    removed = 0
    for span in source.code_spans:
        start, length = span.start - removed, span.inner_end - span.inner_start
        if 1 not in touched[start : start + length]:
            safe.append(span)
        removed += span.end - span.start - length
    return _unwrapping(safe)


def _unwrapping(spans: Sequence[CodeSpan]) -> list[Edit]:
    return [
        edit
        for span in spans
        for edit in ((span.start, span.inner_start, ""), (span.inner_end, span.end, ""))
    ]
