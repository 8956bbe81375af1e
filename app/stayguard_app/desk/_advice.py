"""What each of the desk's reason codes tells a person to do."""

from collections.abc import Iterable
from typing import Final

from stayguard import Finding

_IN_THE_APP: Final = "Answer in the channel's own app."
ADVICE: Final = {
    # A draft
    "superseded": "There is a newer draft. Look at that one.",
    "new_guest_message": "The guest has written since this draft. Read that, then keep or "
    "change the text.",
    "stay_changed": "The stay has changed since this draft. Keep or change the text.",
    "cancelled": f"The booking is cancelled. {_IN_THE_APP}",
    "stay_ended": f"The stay is long over. {_IN_THE_APP}",
    "already_answered": "The host's side has written since the guest. Make sure that it was not "
    "the answer.",
    "model_price": "A model wrote this price, so it cannot go out. Take it out; you may then type "
    "the right one.",
    "price": "You typed this price. Confirm that it is right.",
    "other_code": "This is a door code of another flat or stay. Make sure that this guest should "
    "have it.",
    # An approval
    "not_approved": "No person has approved this text. The host can, in `stayguard review`.",
    "approval_mismatch": "The approval is for another text. Approve this one.",
    "approval_spent": "The approval has been used. Nothing was sent again.",
    "approval_expired": "The approval is too old. Approve the text again.",
    "thread_changed": "The thread has changed since it was shown. Read it again.",
    "live_read_needed": "Read the live thread before you try again.",
    "send_in_flight": "An earlier reply is still being verified. Wait for it.",
    "retry": "An earlier try may have reached the guest. Send again only if the live thread "
    "lacks it.",
    "further_reply": "This guest message already has a reply. Say that you want to send another.",
    "same_text": "This same text was sent in this thread before. Make sure that you want it twice.",
    # A listing
    "listing_unknown": "This listing is not in the settings. Run `stayguard init`.",
    # Escalations
    "unconfirmed": "A reply was sent but never showed in the thread. Do not send it again before "
    "you have read the live thread.",
    "failed": "The channel refused a reply. Read the live thread, then try again or settle it.",
    "mutation": "stayguard never changes prices, availability, listings or bookings, and never "
    "refunds. A person must do this in the channel's own app.",
    "unknown_operation": "stayguard does not know this operation. A person must do it.",
    "unhealthy_identity": "The browser is no longer logged in. Log in again.",
    "dates_disagree": "Two read paths give different dates. Check them in the channel's own app.",
    "guests_disagree": "Two read paths give different counts of guests. Check in the channel's "
    "own app.",
    "price_disagrees": "Two read paths give different prices. Check in the channel's own app.",
    "double_booking": "Two reservations share a night. Mend it in the channel's own app.",
}


def advice(codes: Iterable[str]) -> tuple[Finding, ...]:
    return tuple(Finding(code, None, None, ADVICE[code]) for code in dict.fromkeys(codes))
