"""What the buyer is asked to confirm, and the digest that binds the answer to it."""

import datetime as dt
import hashlib
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Final, Literal, TypeAlias

from .._time import as_instant
from ..text.vocabulary import VocabularyLike, as_vocabulary
from ._fields import as_flag, as_record, maybe_integer
from ._local import ZonesLike, as_zones
from ._money import Flag
from ._statement import Departure, departures, flags_of, statement
from .attendees import check_attendees
from .choice import Obstacle, location_question, obstacles
from .links import is_sound, link_lines
from .purchase import Choice, ChoiceLike, Quote, QuoteLike
from .records import location_of
from .remedies import remedy_for
from .window import extent_of

Hindrance: TypeAlias = Literal[
    "wrong_shape", "location_needed", "attendees_needed", "not_ready", "expired", "cannot_show"
]
QuoteReason: TypeAlias = Obstacle | Departure | Hindrance

_HEADING: Final = "Confirm this booking. Quoted words are the merchant's or your own."


@dataclass(frozen=True, slots=True)
class Confirmation:
    """`text` is for the buyer alone; `redacted` only counts the attendees.

    Unless `ok`, both say what to do instead, and there is no `digest` to consent to.
    `intent` is equal for two choices of the same thing, whoever attends and whatever is quoted.
    """

    ok: bool
    reasons: tuple[QuoteReason, ...]
    flags: tuple[Flag, ...]
    text: str = field(repr=False)
    redacted: str = field(repr=False)
    digest: str | None
    intent: str

    def __bool__(self) -> bool:
        return self.ok


def show_quote(
    choice: ChoiceLike,
    quote: QuoteLike,
    now: dt.datetime | str,
    *,
    zones: ZonesLike = None,
    max_length: int | None = None,
    shows_images: bool = False,
    vocabulary: VocabularyLike = None,
) -> Confirmation:
    """Word the last confirmation, if the merchant's quote is for exactly what was chosen."""
    wish, bill = as_record(Choice, choice, "choice"), as_record(Quote, quote, "quote")
    moment, clocks, words = as_instant(now, "now"), as_zones(zones), as_vocabulary(vocabulary)
    maybe_integer(max_length, "max_length")
    offering = wish.offering
    text, redacted = (
        "\n".join(
            [_HEADING, *statement(wish, bill, clocks, is_redacted=each), *link_lines(offering.link)]
        )
        for each in (False, True)
    )
    people = check_attendees(offering.attendee_fields, wish.attendees, vocabulary=words)
    is_placed = not offering.locations or location_of(offering, wish.location_id) is not None
    fits = max_length is None or len(text) <= max_length
    faults: dict[QuoteReason, bool] = {
        **dict.fromkeys(obstacles(offering, words), True),
        "wrong_shape": extent_of(wish.window)[0] != offering.shape,
        "location_needed": not is_placed,
        "attendees_needed": not people and "sensitive_field" not in people.reasons,
        **dict.fromkeys(departures(wish, bill), True),
        "not_ready": bill.status != "ready",
        "expired": bill.expires_at is not None and bill.expires_at <= moment,
        "cannot_show": not (_can_disclose(bill, as_flag(shows_images, "shows_images")) and fits),
    }
    flags, intent = flags_of(wish, bill), _intent(wish)
    if not (reasons := tuple(reason for reason, found in faults.items() if found)):
        return Confirmation(
            True, (), flags, text, redacted, _digest([intent, bill.id, text]), intent
        )
    first = (
        "needs_buyer" if (reasons[0], bill.status) == ("not_ready", "needs_buyer") else reasons[0]
    )
    moves = {"location_needed": location_question(offering), "attendees_needed": people.text}
    link = bill.link if is_sound(bill.link) and first in {"needs_buyer", "cannot_show"} else None
    move = moves.get(first) or remedy_for(first, link=link or offering.link).text
    return Confirmation(False, reasons, flags, move, move, None, intent)


def _can_disclose(quote: Quote, shows_images: bool) -> bool:
    images = [each.image for each in quote.disclosures if each.image is not None]
    links = [each.link for each in quote.disclosures if each.link is not None]
    return (shows_images or not images) and all(map(is_sound, images + links))


def _intent(choice: Choice) -> str:
    """Leave the attendees out: a name typed another way must not allow a second purchase."""
    location = location_of(choice.offering, choice.location_id)
    shape, start, end = extent_of(choice.window)
    what = [choice.merchant, choice.offering.id, location.id if location else ""]
    return _digest([*what, shape, str(start), str(end), str(choice.quantity)])


def _digest(parts: Iterable[str]) -> str:
    """Hash each part behind its length, so that no text can move from one part to the next."""
    encoded = (part.encode("utf-8", "surrogatepass") for part in parts)
    return hashlib.sha256(b"".join(b"%d:%b," % (len(each), each) for each in encoded)).hexdigest()
