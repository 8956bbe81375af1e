"""Whether a card is needed, and whether this one will do. A guarantee is not a charge."""

import datetime as dt
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Final, Literal, TypeAlias

from .._time import as_instant
from ._fields import as_record
from .purchase import Payment, PaymentLike, Quote, QuoteLike
from .records import Offering, OfferingLike
from .remedies import remedy_for

CardReason: TypeAlias = Literal[
    "card_needed",
    "allowance_cannot_guarantee",
    "cannot_hold",
    "allowance_currency",
    "allowance_too_small",
    "allowance_expired",
]

_HELD: Final = "held as a guarantee, which is not a charge"
_USES: Final[Mapping[tuple[bool | None, bool | None], str]] = {
    (None, None): "the merchant does not say whether one is needed",
    (False, False): "none is needed",
    (True, False): "charged when you book",
    (False, True): _HELD,
    (True, True): f"charged what is due now, and also {_HELD}",
}
_MOVES: Final[Mapping[CardReason, str]] = {
    "card_needed": "Give a card to go on.",
    "allowance_cannot_guarantee": "An allowance cannot be held as a guarantee. Try a card?",
    "cannot_hold": remedy_for("cannot_hold").text,
    "allowance_currency": "The allowance is in another currency. Try another means of payment?",
    "allowance_too_small": "The allowance is less than is due. Try another means of payment?",
    "allowance_expired": "The allowance has expired. Try another means of payment?",
}


@dataclass(frozen=True, slots=True)
class CardVerdict:
    """`charge` and `guarantee` are None while the merchant has not said."""

    ok: bool
    reasons: tuple[CardReason, ...]
    charge: bool | None
    guarantee: bool | None
    text: str

    def __bool__(self) -> bool:
        return self.ok


def check_card(
    offering: OfferingLike,
    payment: PaymentLike | None = None,
    *,
    quote: QuoteLike | None = None,
    now: dt.datetime | str | None = None,
) -> CardVerdict:
    """Say what a card is needed for, before building or with the quote, and if `payment` serves."""
    offer = as_record(Offering, offering, "offering")
    bill = None if quote is None else as_record(Quote, quote, "quote")
    means = None if payment is None else as_record(Payment, payment, "payment")
    moment = None if now is None else as_instant(now, "now")
    charge, guarantee = _uses(offer, bill)
    faults: dict[CardReason, object] = {"card_needed": charge or guarantee}
    if means is not None:
        currency = bill.currency if bill else offer.currency
        is_foreign = None not in {means.currency, currency} and means.currency != currency
        is_short = bill and means.limit is not None and means.limit < bill.due_now
        is_over = moment and means.expires_at and means.expires_at <= moment
        faults = {
            "allowance_cannot_guarantee": guarantee and means.kind == "allowance",
            "cannot_hold": guarantee and means.kind == "card" and not means.can_hold,
            "allowance_currency": charge and is_foreign,
            "allowance_too_small": is_short and not is_foreign,
            "allowance_expired": (charge or guarantee) and is_over,
        }
    reasons = tuple(reason for reason, found in faults.items() if found)
    text = "\n".join([card_line(offer, bill), *(_MOVES[reason] for reason in reasons)])
    return CardVerdict(not reasons, reasons, charge, guarantee, text)


def card_line(offering: Offering, quote: Quote | None) -> str:
    return f"Card: {_USES[_uses(offering, quote)]}"


def _uses(offering: Offering, quote: Quote | None) -> tuple[bool | None, bool | None]:
    is_held = offering.card in {"guarantee", "both"}
    if quote is not None:
        return quote.due_now > 0, is_held or quote.guarantee
    return (None, None) if offering.card is None else (offering.card in {"charge", "both"}, is_held)
