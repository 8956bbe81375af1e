"""May the buyer ask about this window, and then choose it?"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Final, Literal, TypeAlias

from ..text.vocabulary import Vocabulary, VocabularyLike, as_vocabulary
from ._fields import as_count, as_record, maybe_text
from ._local import place
from .attendees import asks_sensitive
from .goods import is_prohibited
from .records import Availability, AvailabilityLike, Offering, OfferingLike, location_of
from .remedies import remedy_for
from .window import DateRange, Shape, Slot, WindowLike, WindowReason, check_window, extent_of

Obstacle: TypeAlias = Literal["prohibited", "not_bookable", "sensitive_field"]
ChoiceReason: TypeAlias = (
    Obstacle | Literal["location_needed", "unknown_location", "unavailable"] | WindowReason
)

_WINDOW_NEEDS: Final[Mapping[Shape, str]] = {
    "dates": "Give the day of arrival and a later day of departure, each as YYYY-MM-DD.",
    "slot": "Give a start and a later end, each with its date, time and UTC offset.",
}
_WITH_REMEDY: Final = frozenset(
    {"prohibited", "not_bookable", "sensitive_field", "not_published", "unavailable"}
)


@dataclass(frozen=True, slots=True)
class ChoiceVerdict:
    """`window` and `location_id` are the ones to send, and are None unless `ok`."""

    ok: bool
    reasons: tuple[ChoiceReason, ...]
    window: DateRange | Slot | None
    nights: int | None
    location_id: str | None
    text: str

    def __bool__(self) -> bool:
        return self.ok


def check_choice(
    offering: OfferingLike,
    window: WindowLike | None,
    *,
    location_id: str | None = None,
    quantity: int = 1,
    availability: AvailabilityLike | None = None,
    vocabulary: VocabularyLike = None,
) -> ChoiceVerdict:
    """List every reason against asking about a window or, given `availability`, choosing it."""
    offer = as_record(Offering, offering, "offering")
    quantity = as_count(quantity, "quantity")
    answer = None if availability is None else as_record(Availability, availability, "availability")
    maybe_text(location_id, "location_id")
    location = location_of(offer, location_id)
    reasons: list[ChoiceReason] = [*obstacles(offer, as_vocabulary(vocabulary))]
    if location is None and location_id is not None:
        reasons.append("unknown_location")
    elif location is None and offer.locations:
        reasons.append("location_needed")
    # An answer about another room or another site publishes nothing for this one.
    is_about_it = (
        answer is not None
        and answer.offering.id == offer.id
        and location_of(offer, answer.location_id) == location
    )
    openings = answer.openings if answer and is_about_it else ()
    published = None if answer is None else [each.window for each in openings]
    verdict = check_window(window, offer.shape, published=published)
    reasons += verdict.reasons
    if verdict.window is not None:
        extent = extent_of(verdict.window)
        left = next((each.units for each in openings if extent_of(each.window) == extent), None)
        if left is not None and left < quantity:
            reasons.append("unavailable")
    if reasons:
        return ChoiceVerdict(False, tuple(reasons), None, None, None, _next_move(reasons[0], offer))
    return ChoiceVerdict(
        True, (), verdict.window, verdict.nights, location.id if location else None, ""
    )


def obstacles(offering: Offering, vocabulary: Vocabulary) -> list[Obstacle]:
    """List what keeps an offering from being booked here, whatever the window."""
    faults: dict[Obstacle, bool] = {
        "prohibited": is_prohibited(offering, vocabulary),
        "not_bookable": not offering.bookable,
        "sensitive_field": asks_sensitive(offering.attendee_fields, vocabulary),
    }
    return [reason for reason, found in faults.items() if found]


def location_question(offering: Offering) -> str:
    if not offering.locations:
        return "The merchant names no location for this. Leave the location out."
    return "\n".join(["Which location?", *(f"- {place(each)}" for each in offering.locations)])


def _next_move(reason: ChoiceReason, offering: Offering) -> str:
    if reason in _WITH_REMEDY:
        return remedy_for(reason, link=offering.link).text
    if reason in {"location_needed", "unknown_location"}:
        return location_question(offering)
    return _WINDOW_NEEDS[offering.shape]
