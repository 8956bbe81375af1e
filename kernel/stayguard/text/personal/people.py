"""People, known by a title or an honorific, and postal addresses."""

import re
from collections.abc import Iterator
from typing import Final

from ..vocabulary import Vocabulary
from .spelling import KANJI, KATAKANA, LETTER, Span, either, mentions, word_lists

_LONGEST_NAME: Final = 40
_HONORIFICS: Final = tuple(
    f"honorific.{name}" for name in ("formal", "plain", "familiar", "spaced")
)
_CAPITALISED: Final = "[A-Z][A-Za-z-]{1,30}"
_POSTCODE: Final = either(
    "(?<![0-9])[0-9]{5}(?![0-9])",
    "(?<![0-9])[0-9]{4}-[0-9]{3}(?![0-9])",
    "(?:(?<=[0-9], )|(?<=[0-9][A-Za-z], ))[0-9]{4}(?= [A-Z])",
    "(?<![A-Z])[A-Z]{1,2}[0-9][A-Z0-9]? [0-9][A-Z]{2}(?![A-Za-z])",
)


def find_people(text: str, vocabulary: Vocabulary) -> Iterator[Span]:
    if not mentions(text, vocabulary, "title", *_HONORIFICS):
        return
    titled, honorific, bearer, no_person = vocabulary._derive(_people)
    yield from (match.span() for match in titled.finditer(text) if not match["name"])
    for match in honorific.finditer(text):
        before = text[max(0, match.start() - _LONGEST_NAME) : match.start()]
        # Read backwards, so that the work is bounded by the name and not by the text.
        if name := bearer.match(before[::-1]):
            context = before[-6:] + "\0" + text[match.end() : match.end() + 6]
            if not no_person.search(context):
                yield match.start() - name.end(), match.end()


def _people(vocabulary: Vocabulary) -> tuple[re.Pattern[str], ...]:
    words = word_lists(vocabulary)
    lodging, title, of = words("lodging"), words("title"), words("of")
    # "Hotel Mr. Pickwick Geneva" and "Mrs Banks Hotel" are named after someone.
    titled = either(
        rf"(?P<name>(?:\A{lodging}|&) {title}|{words('lookalike.titled')})",
        rf"{title}(?:\. ?| )(?!(?:{_CAPITALISED} ){{0,2}}{lodging})"
        f"{_CAPITALISED} {_CAPITALISED}(?![A-Za-z'-]| [A-Z])",
        rf"(?<=[^\n]{{2}}){title}(?:\. ?| )(?!{lodging}){_CAPITALISED}(?=[)\n]|\Z)",
    )
    two = f"(?:{KANJI}|{KATAKANA}){{2}}"
    honorific = either(
        words("honorific.formal"),
        f"{words('honorific.plain')}(?!{LETTER})(?<={two}..)(?:(?<={two}....)|(?<={two} ....))",
        f"{words('honorific.familiar')}(?!{LETTER})(?<={two}{two}..)",
        f"{words('honorific.spaced')}(?!{LETTER})(?<={two} .)",
    )
    no_person = either(
        f"{words('honorific.no_person')}\0",
        f"(?<!{KANJI}){words('honorific.no_person_alone')}\0",
        f"\0(?:{words('honorific.no_person_next')}|{of}{lodging})",
    )
    bearer = f" ?{LETTER}+(?:[ ・]{LETTER}+)?"
    return tuple(map(re.compile, (titled, honorific, bearer, no_person)))


def find_addresses(text: str, vocabulary: Vocabulary) -> Iterator[Span]:
    if not re.search("[0-9]", text) and not mentions(text, vocabulary, "address.block"):
        return
    for match in vocabulary._derive(_address).finditer(text):
        if not match["name"]:
            # An address has no sure start or end, so the span reaches out along its line.
            before = text[max(0, match.start() - _LONGEST_NAME) : match.start()].rpartition("\n")[2]
            after = text[match.end() : match.end() + _LONGEST_NAME].partition("\n")[0]
            yield match.start() - len(before), match.end() + len(after)


def _address(vocabulary: Vocabulary) -> re.Pattern[str]:
    words = word_lists(vocabulary)
    district, block, lot = words("address.district"), words("address.block"), words("address.lot")
    street = words("address.street")
    # German joins the word to the name: "Hauptstraße".
    compound = words("address.street_ending", before="")
    romanised = words("address.romanised")
    number, door, dash = "[0-9]{1,4}", "[0-9]{1,4}[A-Za-z]?", "[ーの-]"
    numeral = "[0-9一二三四五六七八九十]{1,4}"
    three_numbers = f"(?<![0-9])(?!1-2-3)[0-9]{{1,2}}{dash}[0-9]{{1,3}}{dash}{number}(?![0-9])"
    place = f"(?:(?!{words('lodging')}){LETTER}| ){{0,20}}"
    town = f"(?:{KANJI}|[ぁ-ゖヶケノ]){{1,12}}"
    # A hotel is often named after its street and number, so those alone are no address.
    return re.compile(
        either(
            f"(?P<name>{words('lodging')} ?{number}{dash}{number}(?![^\\n]{{1,44}}{romanised}))",
            "〒 ?[0-9]{3}",
            f"{block} ?{numeral}(?:{dash}{numeral}|{lot}{numeral}|{lot}(?!{LETTER}))",
            # Chains number the hotels of one block: "谷町四丁目1".
            f"(?<=[0-9]){block} ?{number}(?!{LETTER}|[0-9])",
            # Straight after a city, a word for a lodging is part of a place: 湯本, 西新宿.
            f"(?<={KANJI}{{2}}){words('address.city')}{town}(?:[0-9]{{1,2}}{town})?"
            + either(
                f"{number}(?:{dash}{number}|{lot}(?!{LETTER}))",
                f"(?:[0-9]{{3,4}}|{block} ?{number})(?!{LETTER}|[0-9])",
            ),
            f"(?<={KANJI}) ?{three_numbers}",
            f"{district}(?<={LETTER}.)(?=[^0-9]{{0,20}}[0-9])"
            + either(
                f"{place}{number}(?:{dash}{number}|{lot}(?:{number}|(?!{LETTER})))",
                f"(?={KANJI}{{1,8}}{district}){place}[0-9]{{3,4}}(?!{LETTER}|[0-9])",
            ),
            f"{three_numbers}[^\\n]{{1,40}}{romanised}",
            f"{romanised}[^\\n]{{1,30}}{three_numbers}",
            f"(?<![0-9]){door},? [^\\n0-9]{{0,30}}{street}[^\\n]{{1,40}}{_POSTCODE}",
            f"(?:{street}|{compound})[^\\n0-9]{{0,30}} {door}[, ][^\\n]{{0,30}}{_POSTCODE}",
        )
    )
