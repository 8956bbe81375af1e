"""The one gate before a purchase is sent."""

import datetime as dt
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Final, Literal, TypeAlias

from ..text.vocabulary import VocabularyLike
from ._fields import as_record, as_records
from ._local import ZonesLike
from .cards import CardReason, check_card
from .confirmation import QuoteReason, show_quote
from .purchase import Choice, ChoiceLike, Consent, Payment, PaymentLike, Purchase, Quote, QuoteLike

ConsentReason: TypeAlias = Literal[
    "no_consent",
    "consent_void",
    "key_not_stored",
    "key_reused",
    "already_booked",
    "outcome_unknown",
]

_MOVES: Final[Mapping[ConsentReason, str]] = {
    "no_consent": "The buyer has not confirmed this booking.",
    "consent_void": "The booking has changed since it was confirmed. Confirm it again.",
    "key_not_stored": "Store the idempotency key before completing.",
    "key_reused": "That idempotency key belongs to another purchase. Confirm again with a new one.",
    "already_booked": "This is already booked.",
    "outcome_unknown": "An earlier try may have booked this. Look it up first.",
}


@dataclass(frozen=True, slots=True)
class ConsentVerdict:
    """`retry` says that this key was sent before, so the very same bytes must go again."""

    ok: bool
    reasons: tuple[QuoteReason | CardReason | ConsentReason, ...]
    retry: bool
    text: str = field(repr=False)

    def __bool__(self) -> bool:
        return self.ok


def check_consent(
    choice: ChoiceLike,
    quote: QuoteLike,
    consent: Consent | Mapping[str, Any] | None,
    purchases: Sequence[Purchase | Mapping[str, Any]],
    now: dt.datetime | str,
    *,
    payment: PaymentLike | None = None,
    zones: ZonesLike = None,
    max_length: int | None = None,
    shows_images: bool = False,
    vocabulary: VocabularyLike = None,
) -> ConsentVerdict:
    """List every reason against completing now. Give the quote as the merchant last sent it."""
    wish, bill = as_record(Choice, choice, "choice"), as_record(Quote, quote, "quote")
    yes = None if consent is None else as_record(Consent, consent, "consent")
    means = None if payment is None else as_record(Payment, payment, "payment")
    rows = as_records(Purchase, purchases, "purchases")
    shown = show_quote(
        wish,
        bill,
        now,
        zones=zones,
        max_length=max_length,
        shows_images=shows_images,
        vocabulary=vocabulary,
    )
    card = check_card(wish.offering, means, quote=bill, now=now)
    own = [row for row in rows if yes and yes.key and row.key == yes.key]
    states = {row.state for row in own}
    others = {
        row.state
        for row in rows
        if row.intent == shown.intent and not (own and row.key == own[0].key)
    }
    purchase = (shown.intent, yes and yes.digest, means and means.id)
    faults: dict[ConsentReason, bool] = {
        "no_consent": yes is None,
        "consent_void": yes is not None and yes.digest != shown.digest,
        "key_not_stored": yes is not None and not own,
        "key_reused": "refused" in states
        or any((row.intent, row.digest, row.payment_id) != purchase for row in own),
        "already_booked": bill.status == "completed" or "booked" in states | others,
        # A request that a look-up did not find may still arrive; only its own key is safe.
        "outcome_unknown": bill.status == "in_progress"
        or "sent" in states | others
        or "looked_up" in others,
    }
    found = [reason for reason, is_found in faults.items() if is_found]
    if not (reasons := (*shown.reasons, *card.reasons, *found)):
        return ConsentVerdict(True, (), "looked_up" in states, "")
    # Any other advice would invite a second purchase.
    if faults["already_booked"] or faults["outcome_unknown"]:
        text = _MOVES["already_booked" if faults["already_booked"] else "outcome_unknown"]
    else:
        text = shown.text if not shown else card.text if not card else _MOVES[found[0]]
    return ConsentVerdict(False, reasons, False, text)
