"""Personal data that its shape gives away: e-mail addresses, long numbers and booking codes."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import Final

from ..vocabulary import Vocabulary
from .spelling import IP_ADDRESS, LETTER, YEAR, Span, either, word_lists

# The shortest phone numbers with no area code. Chains number their hotels with up to six digits.
MIN_NUMBER_DIGITS: Final = 7

_MONTH: Final = "(?:0?[1-9]|1[0-2])"
_DAY: Final = "(?:0?[1-9]|[12][0-9]|3[01])"
_NO_NUMBER: Final = (
    "(?<![0-9])(?<![0-9][./-])"
    + either(
        *(rf"{YEAR}{dash}{_MONTH}{dash}{_DAY}" for dash in (r"\.", "/", "-")),
        *(rf"{_DAY}{dash}{_DAY}{dash}{YEAR}" for dash in (r"\.", "/", "-")),
        "[012]?[0-9]:[0-5][0-9](?::[0-5][0-9])?",
        IP_ADDRESS,
    )
    + "(?![./:-]?[0-9])"
)
# Three signs may part two blocks, and any number of spaces. Japanese has ー and の for a dash.
_NUMBER: Final = (
    rf"\+?[0-9]+(?:(?: *(?:(?!{LETTER})[^0-9\n ] *){{0,3}}(?<![0-9])| ?[ーの一x] ?)[0-9]+)*"
)
_KANJI_NUMBER: Final = "[〇零一二三四五六七八九](?:[ ーの・-]?[〇零一二三四五六七八九]){7,}"
_MASKED_CARD: Final = rf"(?<![*xX•●])(?:[*xX•●]{{4}}[ -]?){{1,4}}(?!{YEAR})[0-9]{{4}}(?![0-9])"


def find_emails(text: str, vocabulary: Vocabulary) -> Iterator[Span]:
    return (match.span() for match in vocabulary._derive(_email).finditer(text))


def _email(vocabulary: Vocabulary) -> re.Pattern[str]:
    words = word_lists(vocabulary)
    at, dot, local = words("at"), words("dot"), "[A-Za-z0-9._+-]"
    spelled_at = rf" ?[\[({{<] ?(?:@|{at}) ?[\])}}>] ?"
    spelled_dot = rf"(?: ?[\[({{<] ?(?:\.|{dot}) ?[\])}}>] ?| {dot} |。)"
    host, ending = "[A-Za-z0-9-]{1,63}", "[A-Za-z]{2,24}"
    domain = either(
        rf"@(?:(?:{LETTER}|[0-9_-]){{1,63}}\.){{1,8}}{ending}",
        rf"(?:@|{spelled_at})(?:{host}(?:\.|{spelled_dot})){{1,8}}{ending}",
        # With spaces, only small letters tell an address from "Inn @ St.Ives".
        rf"(?: ?[@★☆] ?)(?:{host}(?: ?\. ?|{spelled_dot})){{1,8}}[a-z]{{2,3}}(?![A-Za-z]| [A-Z])",
        rf" {at} (?:{host}{spelled_dot}){{1,8}}[a-z]{{2,3}}(?![A-Za-z])",
        rf"(?:@|{spelled_at}){words('mail_provider')}",
    )
    return re.compile(rf"(?:(?<!{local}){local}+|(?<={LETTER})(?=@)){domain}")


def find_numbers(text: str, vocabulary: Vocabulary) -> Iterator[Span]:
    # Dates and times are blanked with a letter, so that they join no number beside them.
    text = re.sub(_NO_NUMBER, lambda match: "q" * len(match[0]), text)
    for match in re.finditer(_NUMBER, text):
        if len(match[0]) >= MIN_NUMBER_DIGITS and _is_private_number(match[0]):
            yield match.span()
    yield from (match.span() for match in re.finditer(either(_KANJI_NUMBER, _MASKED_CARD), text))


def _is_private_number(number: str) -> bool:
    blocks = re.findall("[0-9]+", number)
    digits = sum(map(len, blocks))
    if digits == MIN_NUMBER_DIGITS and sorted(map(len, blocks)) != [3, 4]:
        return len(blocks) == 1 or number[0] == "+"
    if not MIN_NUMBER_DIGITS <= digits < 10:
        return digits >= 10
    # Two years, or the doors of neighbouring flats.
    if digits == 8 and all(re.fullmatch(YEAR, block) for block in blocks):
        return False
    if re.fullmatch(f"[0-9]{{3}} (?:& )?{YEAR}|{YEAR} (?:& )?[0-9]{{3}}", number):
        return False
    return len(blocks) == 1 or not all(0 < int(b) - int(a) <= 2 for a, b in pairwise(blocks))


def find_codes(text: str, vocabulary: Vocabulary) -> Iterator[Span]:
    numbered_name = vocabulary._derive(_numbered_name)
    for match in re.finditer("#?[A-Za-z0-9]{6,}|(?<![A-Za-z0-9])[A-Z]{1,5}[_-][0-9]{5,}", text):
        if _is_code(match[0]) and not numbered_name.fullmatch(match[0]):
            yield match.span()


def _numbered_name(vocabulary: Vocabulary) -> re.Pattern[str]:
    word = word_lists(vocabulary)("lodging", "numbered_chain")
    return re.compile(f"(?:{word}[_-]?|[A-Z][a-z]{{2,}})[0-9]{{1,6}}(?:[A-Z]?[a-z]+|{word})?")


def _is_code(token: str) -> bool:
    # Airbnb's shape, which need not have a digit. "HMS" starts the name of a ship.
    if re.fullmatch("#?HM(?!S[A-Z]{7})[A-Z0-9]{8}", token):
        return True
    if token.isdigit() or not re.search("[0-9]", token):
        return False
    if re.search("[0-9]{5}", token) or re.fullmatch(f"[A-Z]{{3,4}}(?!{YEAR})[0-9]{{4}}", token):
        return True
    runs = re.findall("[A-Za-z]+|[0-9]+", token)
    # "2BED2BATH" and "Hotel21East" are made of words; "X7K9P2" is not.
    if any(len(run) > 3 and run.isalpha() for run in runs):
        return False
    return len(runs) >= 5 or (len(runs) >= 3 and len(token) >= 8 and not re.search(YEAR, token))
