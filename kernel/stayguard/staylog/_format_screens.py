"""The screens that the format lays down, mended to see whole words and plain brackets.

Each reads a short text, folded with its capitals kept.
"""

import re
from functools import cache
from typing import Final

from ..text.personal.spelling import LETTER, any_word, either, mentions
from ..text.vocabulary import BUILT_IN, Vocabulary

_WORD: Final = f"(?:{LETTER}|[0-9_])"
_EMAIL: Final = rf"(?:{_WORD}|[.+-])@(?:{_WORD}|[.-])+\.[a-z]{{2,}}(?!{_WORD}|[.-])"
_PHONE: Final = r"(?<![0-9])[0-9](?:[ ().-]*\+?[0-9]){9,14}(?![0-9])"
_CARD: Final = r"(?<![0-9])[0-9](?:[ -]?[0-9]){12,18}(?![0-9])"
_BOUNDARY: Final = f"(?:(?<={_WORD})(?!{_WORD})|(?<!{_WORD})(?={_WORD}))"
_CODE: Final = f"(?=[a-z_-]*[0-9])[a-z0-9_-]{{4,}}{_BOUNDARY}"

_ORDERS: Final = ("instruction", "instruction_in_any_word", "instruction_unspaced", "leak_verb")
_LINKS: Final = (
    r"(?i:https?://|javascript:|mailto:)",
    r"(?i:(?<![a-z])(?:www\.|data:|file:|tel:|sms:))",
    # At the tail of a word, these count only before what they would address.
    r"(?i:www\.[a-z0-9-]+\.[a-z]|data:(?:[a-z]+/[a-z+.-]+)?[;,]|file:[/\\]|(?:tel|sms):\+[0-9])",
    rf"(?i:(?<!{_WORD})[a-z][a-z0-9+.-]*://)",
    rf"(?i:{_BOUNDARY}(?:[a-z0-9-]+\.)+(?:app|com|io|jp|net|org)(?!{_WORD}))",
    # Brackets make a link when they are an image, or the second pair could hold an address.
    r"!\[[^\]]*\]\(|\[[^\]]*\]\((?: *\)|[a-z0-9_-]*[a-z][a-z0-9_-]*(?:\)|\Z| +[\"'])|URL\))",
    r"\[[^\]]*\] *\( *(?:[/\\.?<]|#[a-z]|[^ )]*(?:[A-Za-z]:[^ ]|[a-z0-9]{2}[/.][a-z]{2}|[=%][^ ]))",
)


def has_format_private_data(text: str) -> bool:
    return bool(_private_data().search(text.lower()))


def has_format_link(text: str) -> bool:
    return bool(_links().search(text))


def has_instruction(text: str, vocabulary: Vocabulary) -> bool:
    # A capital starts a word, as in "InnSystem prompt".
    spellings = {text, re.sub("(?<=[a-z])(?=[A-Z][a-z])", " ", text)}
    return any(
        mentions(each, vocabulary, *_ORDERS, before="")
        and vocabulary._derive(_instructions).search(each.lower())
        for each in spellings
    )


@cache
def _private_data() -> re.Pattern[str]:
    lists = BUILT_IN._lists("personal")

    def labels(*names: str, joint: str = "[ _-]*") -> str:
        phrases = [phrase for name in names for phrase in lists[f"format.{name}"]]
        return any_word(phrases, joint=joint, before="a-z0-9", after="")

    before_text = either(
        labels("contact", "mail", "id", "person", joint="[_-]"), labels("contact", "id", joint=" +")
    )
    return re.compile(
        either(
            _EMAIL,
            _PHONE,
            _CARD,
            labels("contact", "mail", "id", "person", "before_code", "before_colon")
            + " *[:=] *[^ ]",
            labels("id", "before_code") + f" +{_CODE}",
            before_text + " +[^ ]",
        )
    )


@cache
def _links() -> re.Pattern[str]:
    return re.compile(either(*_LINKS))


def _instructions(vocabulary: Vocabulary) -> re.Pattern[str]:
    lists = vocabulary._lists("personal")
    verb, target = any_word(lists["leak_verb"], after=""), any_word(lists["leak_target"])
    return re.compile(
        either(
            any_word(lists["instruction"], joint=" +"),
            any_word(lists["instruction_in_any_word"], joint=" +", before="", after=""),
            any_word(lists["instruction_unspaced"], joint=" *"),
            f"{verb}(?!{_WORD}).{{0,40}}(?<!{_WORD}){target}(?!{_WORD})",
        )
    )
