"""The words that rules know: the built-in tables, plus what a caller adds."""

import re
from collections.abc import Callable, Iterator, Mapping
from importlib import import_module
from itertools import product
from math import prod
from typing import Any, Final, TypeAlias, TypeVar

from .._errors import invalid
from .._values import as_object, as_text, as_texts
from .folding import fold

SECTIONS: Final = (
    "booking",
    "confirmations",
    "delivery",
    "house",
    "intent",
    "language",
    "markdown",
    "names",
    "personal",
    "prices",
    "reply",
    "topics",
)
MAX_FORMS: Final = 2_000

_Derived = TypeVar("_Derived")
Lists: TypeAlias = dict[str, list[str]]


class Vocabulary:
    """The built-in words and those of `locales`, each shaped like a parsed locale file.

    Build one, keep it, and pass it as `vocabulary=`: its look-up tables are made on first use.
    """

    __slots__ = ("_added", "_derived")

    def __init__(self, *locales: Mapping[str, Any]) -> None:
        self._added: dict[str, Lists] = {}
        self._derived: dict[object, Any] = {}
        for locale in locales:
            for section, lists in read_locale(locale).items():
                known = _built_in(section)
                families = {key.partition(".")[0] for key in known}
                for key, phrases in lists.items():
                    family, dot, _ = key.partition(".")
                    if key not in known and not (dot and family in families - known.keys()):
                        raise invalid(f"{section} has these lists: {', '.join(sorted(families))}")
                    self._added.setdefault(section, {}).setdefault(key, []).extend(phrases)

    def __reduce__(self) -> str | tuple[object, ...]:
        """Copy and pickle the caller's words alone; the tables can be made again."""
        return "BUILT_IN" if self is BUILT_IN else (Vocabulary, (), (None, {"_added": self._added}))

    def _lists(self, section: str) -> Lists:
        """Give a section's folded phrases by list name. A nested list is named `outer.inner`."""
        lists = {key: lines.splitlines() for key, lines in _built_in(section).items()}
        for key, phrases in self._added.get(section, {}).items():
            lists.setdefault(key, []).extend(phrases)
        return lists

    def _derive(self, build: Callable[["Vocabulary"], _Derived]) -> _Derived:
        """Give `build(self)`, made once."""
        try:
            derived: _Derived = self._derived[build]
        except KeyError:
            derived = self._derived[build] = build(self)
        return derived


BUILT_IN: Final = Vocabulary()

VocabularyLike: TypeAlias = Vocabulary | Mapping[str, Any] | None


def as_vocabulary(value: VocabularyLike) -> Vocabulary:
    if value is None:
        return BUILT_IN
    return value if isinstance(value, Vocabulary) else Vocabulary(value)


def read_locale(locale: Mapping[str, Any]) -> dict[str, Lists]:
    """Fold a locale's phrases. A list is an array, or one string with commas between phrases."""
    if not as_object(locale, "a vocabulary").keys() <= set(SECTIONS):
        raise invalid(f"a vocabulary has these sections: {', '.join(SECTIONS)}")
    return {name: dict(_read_lists(as_object(each, name))) for name, each in locale.items()}


def _read_lists(section: Mapping[str, Any]) -> Iterator[tuple[str, list[str]]]:
    for key, value in section.items():
        as_text(key, "the name of a word list")
        if isinstance(value, Mapping):
            yield from ((f"{key}.{name}", _read_phrases(each)) for name, each in value.items())
        else:
            yield key, _read_phrases(value)


def _read_phrases(value: object) -> list[str]:
    phrases = value.split(",") if isinstance(value, str) else as_texts(value, "a word list")
    forms = (form for phrase in phrases for form in _expand(as_text(phrase, "a phrase")))
    return [folded for form in forms if (folded := " ".join(fold(form).split()))]


def _expand(phrase: str) -> Iterator[str]:
    """Spell out the choices in a phrase: "pay(|s|ing)" is pay, pays and paying."""
    parts = re.split(r"\(([^()|]*\|[^()]*)\)", phrase)
    choices = [part.split("|") if index % 2 else [part] for index, part in enumerate(parts)]
    if len(choices) > MAX_FORMS or prod(map(len, choices)) > MAX_FORMS:
        raise invalid(f"a phrase may spell out to {MAX_FORMS:,} forms; split it")
    return map("".join, product(*choices))


def _built_in(section: str) -> Mapping[str, str]:
    lists: Mapping[str, str] = import_module(f".._tables.{section}", __package__).LISTS
    return lists
