"""The last check on a reply, judged as the guest will see it."""

import datetime as dt
import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Final

from .._errors import StayguardError, invalid
from .._time import as_day
from .._values import as_text, as_texts
from ..text.folding import fold
from ..text.vocabulary import Vocabulary, VocabularyLike
from ._door_codes.secrets import Secrets, find_secrets
from ._door_codes.stay import stay_keys, thread_keys
from ._house_file.contents import as_contents
from ._options import as_clock, as_flag
from ._scanning.passage import Passage, Span, house_words, reply_words
from ._scanning.readings import Cover, Reading, merged, prices_in, readings_of, without_codes
from ._wording.facts import Facts, unknown_facts
from ._wording.placeholders import find_placeholders
from ._wording.promises import find_promises
from .codes import codes_state
from .records import Message, MessageLike, StayLike, as_stay, as_thread

if TYPE_CHECKING:
    from .house import House

# Each is searched for in the whole reply.
MAX_CONFIRMED_PRICES: Final = 1_000
_MARKDOWN_SIGNS: Final = " \n#*+-:<=>[\\]()_`|~•"
# In the order in which they are reported. None repeats the reply, which may hold a door code.
_MESSAGES: Final = {
    "price": "This is a price. Take it out, or have the host confirm it.",
    "access_code": "This is a door code, and the codes are closed. Take it out.",
    "placeholder": "This is a placeholder. Fill it in or take it out.",
    "empty": "The guest would see nothing. Write a reply.",
    "wrong_language": "The reply is not in the guest's language.",
    "promise": "This promises something about money or cancelling. Make sure that the host agrees.",
    "unknown_link": "The house file does not hold this address. Check it.",
    "unknown_phone": "The house file does not hold this phone number. Check it.",
    "unknown_time": "Neither the house file nor the stay holds this time. Check it.",
    "unknown_code": "Neither the house file nor the stay holds this code. Check it.",
}


@dataclass(frozen=True, slots=True)
class Finding:
    """`text[start:end]` is the cause; both are None when the cause is the whole reply."""

    code: str
    start: int | None
    end: int | None
    message: str


@dataclass(frozen=True, slots=True)
class ReplyVerdict:
    ok: bool
    blocks: tuple[Finding, ...]
    warnings: tuple[Finding, ...]

    def __bool__(self) -> bool:  # Otherwise `if verdict:` would let a blocked reply through.
        return self.ok


def check_reply(
    text: str,
    house: "str | House",
    stay: StayLike,
    today: dt.date | str,
    *,
    confirmed_prices: Sequence[str] = (),
    messages: Sequence[MessageLike] = (),
    language: str | None = None,
    hold_codes: bool = False,
    check_in_time: dt.time | str | None = None,
    check_out_time: dt.time | str | None = None,
    vocabulary: VocabularyLike = None,
) -> ReplyVerdict:
    """List what must stop a reply, and what its sender should look at first.

    An entry of `confirmed_prices` confirms each price that it covers where it stands in `text`.
    """
    readings = readings_of(as_text(text, "text"))
    contents = as_contents(house, vocabulary)
    words = contents.vocabulary
    stay, thread = as_stay(stay), as_thread(messages)
    state = codes_state(stay, as_day(today, "today"))
    is_open = not as_flag(hold_codes, "hold_codes") and state == "open"
    confirmed = _as_confirmed(confirmed_prices)
    times = as_clock(check_in_time, "check_in_time"), as_clock(check_out_time, "check_out_time")
    wanted = _wanted_language(language, thread, words)

    seen = readings[-1]
    known = [contents.facts, Facts("\n".join([*filter(None, times), *stay.codes]), words)]
    unknown = list(unknown_facts(Passage(seen.text, words._derive(house_words)), known, words))
    amounts = prices_in(readings, words)
    codes: list[Span] = []
    # Open codes matter only where they may be taken for something else.
    if not is_open or unknown or any(amounts.values()):
        given = () if is_open else thread_keys(thread, words, from_guests=False)
        own = Secrets([*stay_keys(stay, words), *given])
        codes = find_secrets(readings, [contents.secrets, own], words)
    prices = without_codes(amounts, codes if is_open else ())
    replies = [Passage(each.text, words._derive(reply_words)) for each in readings]
    placeholders = (
        reading.source_span(*span)
        for reading, reply in zip(readings, replies, strict=True)
        for span in find_placeholders(reply)
    )
    blocks = [
        *_findings("price", _unconfirmed(prices, text, confirmed)),
        *_findings("access_code", () if is_open else codes),
        *_findings("placeholder", placeholders),
    ]
    if not fold(seen.text).strip(_MARKDOWN_SIGNS):
        blocks.append(Finding("empty", None, None, _MESSAGES["empty"]))

    warnings = []
    if wanted and _language(seen.text[: len(text)], words) not in {None, wanted}:
        warnings.append(Finding("wrong_language", None, None, _MESSAGES["wrong_language"]))
    promises = [seen.source_span(*span) for span in find_promises(replies[-1])]
    warnings += _findings("promise", _without_figures(promises, prices))
    warnings += _unjudged(unknown, seen, Cover([*codes, *prices]))
    return ReplyVerdict(not blocks, tuple(blocks), tuple(warnings))


def _findings(code: str, spans: Iterable[Span]) -> list[Finding]:
    return [Finding(code, start, end, _MESSAGES[code]) for start, end in merged(spans)]


def _as_confirmed(value: object) -> set[str]:
    confirmed = set(as_texts(value, "confirmed_prices")) - {""}
    if len(confirmed) > MAX_CONFIRMED_PRICES:
        raise StayguardError(
            "too_large", f"confirmed_prices may have {MAX_CONFIRMED_PRICES:,} different entries"
        )
    return confirmed


def _wanted_language(language: object, thread: list[Message], words: Vocabulary) -> str | None:
    if language is None:
        last = next((each for each in reversed(thread) if each.sender == "guest"), None)
        return _language(last.text, words) if last else None
    tag = "([A-Za-z]{2})(?:[_-][A-Za-z0-9_-]*)?"
    if not isinstance(language, str) or not (match := re.fullmatch(tag, language)):
        raise invalid('language must be a code of two letters, such as "it" or "pt-BR"')
    return match[1].lower()


def _language(text: str, words: Vocabulary) -> str | None:
    from ..text.language import language_of  # A check with no thread never needs it.

    return language_of(text, vocabulary=words)


def _unconfirmed(prices: list[Span], text: str, confirmed: set[str]) -> list[Span]:
    cover = Cover(span for entry in confirmed if prices for span in _places(entry, text))
    return [price for price in prices if price not in cover]


def _places(entry: str, text: str) -> Iterator[Span]:
    end = 0
    while (start := text.find(entry, end)) >= 0:
        end = start + len(entry)
        yield start, end


def _without_figures(sentences: list[Span], prices: list[Span]) -> Iterator[Span]:
    ends = sorted(end for _, end in prices)
    starts = sorted(start for start, _ in prices)
    # As many prices start before the sentence's end as are over at its start: none overlaps it.
    return (s for s in sentences if bisect_left(starts, s[1]) == bisect_right(ends, s[0]))


def _unjudged(unknown: list[tuple[str, Span]], seen: Reading, judged: Cover) -> list[Finding]:
    spans: dict[str, list[Span]] = {code: [] for code in _MESSAGES}
    for code, span in unknown:
        if (place := seen.source_span(*span)) not in judged:
            spans[code].append(place)
    return [finding for code, found in spans.items() for finding in _findings(code, found)]
