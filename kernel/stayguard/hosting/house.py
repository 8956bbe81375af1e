"""The house file: a host's Markdown, with its access codes kept apart."""

from bisect import bisect_right
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Final, Literal, TypeAlias

from .._values import as_text
from ..text.prices import find_prices
from ..text.vocabulary import VocabularyLike, as_vocabulary
from ._door_codes.secrets import Secrets, find_secrets
from ._house_file.contents import LINE_BREAK, Contents
from ._scanning.readings import Cover, readings_of

HouseWarningCode: TypeAlias = Literal["code_elsewhere", "code_outside_section", "no_code_found"]

_MESSAGES: Final[dict[HouseWarningCode, str]] = {
    "code_elsewhere": "A code from the codes section also stands here. It is masked for the "
    "model, but anyone who is shown this line sees it; take it out.",
    "code_outside_section": "This looks like a door code, so it is kept secret. Move it under a "
    'heading such as "## Access codes".',
    "no_code_found": "No code was recognised in this codes section, so a reply cannot be checked "
    'for it. Write each as a label and a value, with a word in quotes: Key box: "word".',
}


@dataclass(frozen=True, slots=True)
class Section:
    heading: str = field(repr=False)
    body: str = field(repr=False)


@dataclass(frozen=True, slots=True)
class HousePrice:
    """A price as `find_prices` gives it, and its line, counted from 1."""

    start: int
    end: int
    text: str = field(repr=False)
    kind: str
    amount: Decimal | None = field(repr=False)
    currency: str | None
    line: int


@dataclass(frozen=True, slots=True)
class HouseWarning:
    code: HouseWarningCode
    line: int
    message: str


@dataclass(frozen=True, slots=True)
class House:
    """A parsed house file. `sections` and `codes` hold the host's text unmasked."""

    sections: tuple[Section, ...]
    codes: str | None = field(repr=False)
    prices: tuple[HousePrice, ...]
    warnings: tuple[HouseWarning, ...]
    _contents: Contents = field(repr=False, compare=False)


def parse_house(markdown: str, *, vocabulary: VocabularyLike = None) -> House:
    """Cut a house file into sections, keep its codes apart, and report what a host should mend."""
    contents = Contents(as_text(markdown, "markdown"), as_vocabulary(vocabulary))
    contents.facts.settle()
    bodies = contents.layout.sections()
    sections = (Section(heading, contents.text_of(body)) for heading, body in bodies)
    return House(
        tuple(sections), _codes_text(contents), _prices(contents), _warnings(contents), contents
    )


def _codes_text(contents: Contents) -> str | None:
    sections = contents.layout.code_sections
    if len(sections) == 1 and (start := sections[0].start) not in contents.keys:
        return contents.text_of(sections[0][contents.layout.headings[start].lines :])
    # Several sections are told apart by their headings.
    return "\n\n".join(map(contents.text_of, sections)) if sections else None


def _line_starts(text: str) -> list[int]:
    return [0, *(match.end() for match in LINE_BREAK.finditer(text))]


def _prices(contents: Contents) -> tuple[HousePrice, ...]:
    markdown, vocabulary = contents.markdown, contents.vocabulary
    prices = find_prices(markdown, vocabulary=vocabulary)
    starts = _line_starts(markdown)
    has_bare = any(price.kind == "bare" for price in prices)
    readings = readings_of(markdown) if has_bare else []
    codes = Cover(find_secrets(readings, [contents.secrets], vocabulary))
    return tuple(
        HousePrice(p.start, p.end, p.text, p.kind, p.amount, p.currency, line)
        for p in prices
        for line in [bisect_right(starts, p.start)]
        if not (
            p.kind == "bare" and line - 1 in contents.layout.hidden and (p.start, p.end) in codes
        )
    )


def _warnings(contents: Contents) -> tuple[HouseWarning, ...]:
    hidden, strays = contents.layout.hidden, contents.strays
    found: dict[int, HouseWarningCode] = dict.fromkeys(strays, "code_outside_section")
    for section in contents.layout.code_sections:
        if not any(index in contents.keys for index in section):
            found[section.start] = "no_code_found"
    text = "\n".join("" if at in hidden else line for at, line in enumerate(contents.lines))
    starts = _line_starts(text)
    readings = readings_of(text)
    vocabulary = contents.vocabulary
    if strays:
        for start, _ in find_secrets(readings, [contents.secrets], vocabulary, own=True):
            found[bisect_right(starts, start) - 1] = "code_outside_section"
    kept = Secrets(key for at, keys in contents.keys.items() if at in hidden for key in keys)
    for start, _ in find_secrets(readings, [kept], vocabulary, own=True):
        found[bisect_right(starts, start) - 1] = "code_elsewhere"
    return tuple(HouseWarning(found[at], at + 1, _MESSAGES[found[at]]) for at in sorted(found))
