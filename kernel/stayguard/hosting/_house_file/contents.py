"""A house file, read once for all the prompts and reply checks that use it."""

import re
from functools import cached_property, lru_cache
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
# A caller that passes the same Markdown for every message should not pay for it every time.
_REMEMBERED_HOUSES: Final = 32
_LONGEST_REMEMBERED: Final = 100_000


class Contents:
    """What prompts and reply checks need of a house. Each part is worked out once, if asked for."""

    def __init__(self, markdown: str, vocabulary: Vocabulary) -> None:
        self.markdown = markdown
        self.vocabulary = vocabulary
        self.lines = LINE_BREAK.split(markdown.removeprefix("\ufeff"))
        lexicon = vocabulary._derive(house_words)
        read = lru_cache(maxsize=64)(lambda line: Passage(line, lexicon))
        passages = list(map(read, self.lines))
        layout = Layout(passages, vocabulary)
        self.code_sections = layout.code_sections
        self.hidden = {index for section in self.code_sections for index in section}
        self.sections = list(layout.sections(self.hidden))
        self.heading_lines = {at: each.lines for at, each in layout.headings.items()}
        self.kept: dict[int, list[str]] = {}  # The keys on each line of a codes section
        self.strays: dict[int, list[str]] = {}  # and on each line outside.
        reader = CodeReader(vocabulary, inside=False)
        starts = {section.start for section in self.code_sections}
        for index, line in enumerate(passages):
            inside = index in self.hidden
            if index in starts or inside != (index - 1 in self.hidden):
                reader = CodeReader(vocabulary, inside=inside)
            heading, under_wifi = index in layout.headings, index in layout.under_wifi
            for value in reader.read(line, heading=heading, under_wifi=under_wifi):
                if inside or value.of_a_door:
                    (self.kept if inside else self.strays).setdefault(index, []).extend(value.keys)
        found = (*self.kept.values(), *self.strays.values())
        self.secrets = Secrets(key for keys in found for key in keys)

    def text_of(self, indexes: list[int] | range) -> str:
        lines = [self.lines[index] for index in indexes]
        filled = [at for at, line in enumerate(lines) if line.strip()]
        return "\n".join(lines[filled[0] : filled[-1] + 1]).rstrip() if filled else ""

    @cached_property
    def facts(self) -> Facts:
        return Facts(Passage(self.markdown, self.vocabulary._derive(house_words)))

    @cached_property
    def masked_text(self) -> str:
        """All but the codes sections, fit for the system part."""
        text = self.text_of([at for at in range(len(self.lines)) if at not in self.hidden])
        return mask(text, self.vocabulary, closed=[self.secrets], own=True)

    @cached_property
    def masked_codes(self) -> str:
        """The codes sections, and the lines outside them whose codes the system part lacks."""
        texts = list(map(self.text_of, self.code_sections))
        shown: set[int] = set()
        for index in self.strays:
            shown.add(index)
            # The label may stand on a line above.
            above = [at for at in range(max(0, index - 2), index) if self.lines[at].strip()]
            shown.update(
                at
                for at in above[-1:]
                if at in self.heading_lines or len(self.lines[index].split()) <= 2
            )
        texts.append(self.text_of(sorted(shown - self.hidden)))
        return mask("\n\n".join(filter(None, texts)), self.vocabulary, spared=[self.secrets])


_remembered: Final = lru_cache(maxsize=_REMEMBERED_HOUSES)(Contents)


def as_contents(house: object, vocabulary: VocabularyLike) -> Contents:
    """A parsed house keeps the vocabulary that it was parsed with, unless another is given."""
    if isinstance(parsed := getattr(house, "_contents", None), Contents):
        if vocabulary is None or vocabulary is parsed.vocabulary:
            return parsed
        house = parsed.markdown
    if not isinstance(house, str):
        raise invalid("house must be the Markdown of a house file, or what parse_house returned")
    read = _remembered if len(as_text(house, "house")) <= _LONGEST_REMEMBERED else Contents
    return read(house, as_vocabulary(vocabulary))
