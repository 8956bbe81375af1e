"""A house file, read once for all the prompts and reply checks that use it."""

import re
from functools import cached_property
from typing import Final

from ..._errors import invalid
from ..._values import as_text
from ...text.vocabulary import Vocabulary, VocabularyLike, as_vocabulary
from .._door_codes.masking import mask
from .._door_codes.reader import CodeReader
from .._door_codes.secrets import Secrets
from .._scanning.passage import Passage, house_words
from .._wording.facts import Facts
from .layout import Layout

LINE_BREAK: Final = re.compile(r"\r\n|\r|\n")


class Contents:
    """What prompts and reply checks need of a house. Each part is worked out once, if asked for."""

    def __init__(self, markdown: str, vocabulary: Vocabulary) -> None:
        self.markdown = markdown
        self.vocabulary = vocabulary
        self.facts = Facts(markdown, vocabulary)

    @cached_property
    def lines(self) -> list[str]:
        return LINE_BREAK.split(self.markdown.removeprefix("\ufeff"))

    @cached_property
    def layout(self) -> Layout:
        lexicon = self.vocabulary._derive(house_words)
        passages = {line: Passage(line, lexicon) for line in set(self.lines)}
        return Layout([passages[line] for line in self.lines], self.vocabulary)

    @cached_property
    def keys(self) -> dict[int, list[str]]:
        """The keys of the door codes on each line that has some."""
        layout = self.layout
        starts = {section.start for section in layout.code_sections}
        keys = {}
        reader = CodeReader(self.vocabulary, "doors")
        for index, line in enumerate(layout.lines):
            inside = index in layout.hidden
            if index in starts or inside != (index - 1 in layout.hidden):
                reader = CodeReader(self.vocabulary, "section" if inside else "doors")
            heading, under_wifi = index in layout.headings, index in layout.under_wifi
            if values := reader.read(line, heading=heading, under_wifi=under_wifi):
                keys[index] = [key for value in values for key in value.keys]
        return keys

    @property
    def strays(self) -> set[int]:
        """The lines outside the codes sections that give a door code."""
        return self.keys.keys() - self.layout.hidden

    @cached_property
    def secrets(self) -> Secrets:
        return Secrets(key for keys in self.keys.values() for key in keys)

    def text_of(self, indexes: list[int] | range) -> str:
        lines = [self.lines[index] for index in indexes]
        filled = [at for at, line in enumerate(lines) if line.strip()]
        return "\n".join(lines[filled[0] : filled[-1] + 1]).rstrip() if filled else ""

    @cached_property
    def masked_text(self) -> str:
        """All but the codes sections, fit for the system part."""
        text = self.text_of([at for at in range(len(self.lines)) if at not in self.layout.hidden])
        return mask(text, self.vocabulary, closed=[self.secrets], own=True)

    @cached_property
    def masked_codes(self) -> str:
        """The codes sections, and the lines outside them whose codes the system part lacks."""
        texts = list(map(self.text_of, self.layout.code_sections))
        shown: set[int] = set()
        for index in self.strays:
            shown.add(index)
            # The label may stand on a line above.
            above = [at for at in range(max(0, index - 2), index) if self.lines[at].strip()]
            shown.update(
                at
                for at in above[-1:]
                if at in self.layout.headings or len(self.lines[index].split()) <= 2
            )
        texts.append(self.text_of(sorted(shown - self.layout.hidden)))
        return mask("\n\n".join(filter(None, texts)), self.vocabulary, spared=[self.secrets])


def as_contents(house: object, vocabulary: VocabularyLike) -> Contents:
    """A parsed house keeps the vocabulary that it was parsed with, unless another is given."""
    if isinstance(parsed := getattr(house, "_contents", None), Contents):
        if vocabulary is None or vocabulary is parsed.vocabulary:
            return parsed
        house = parsed.markdown
    if not isinstance(house, str):
        raise invalid("house must be the Markdown of a house file, or what parse_house returned")
    return Contents(as_text(house, "house"), as_vocabulary(vocabulary))
