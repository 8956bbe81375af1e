"""Views of a thread: whole for the host, and without closed codes for anyone else."""

from collections.abc import Sequence
from typing import Final

from attrs import evolve

import stayguard
from stayguard import Finding, House, Message
from stayguard_adapters.ledger import Claim

from ..door_codes import without_codes
from ._advice import advice
from ._case import Case
from ._claims import doubled, needing_person
from ._office import Office
from .views import DraftView, Intent, Send, ThreadView

_UNCHECKED: Final = "[withheld: without the house file, door codes cannot be recognised]"
_WITHHELD_DRAFT: Final = "[withheld: this draft holds a closed door code]"


def escalation_codes(office: Office, reservation_id: str, claims: Sequence[Claim]) -> list[str]:
    codes: list[str] = []
    for claim in needing_person(claims):
        codes += stayguard.escalations(send_state=claim.state).reasons
    if doubled(claims):
        codes += stayguard.escalations(same_text=True).reasons
    for source in ("paths", "feeds"):
        codes += (office.ledger.mark(f"{source} on {reservation_id}") or "").split()
    return list(dict.fromkeys(codes))


def hide_codes(
    texts: Sequence[str], house: House | None, own: Sequence[str], messages: Sequence[Message]
) -> list[str]:
    if house is None:
        return [_UNCHECKED] * len(texts)
    return without_codes(texts, house, own, messages)


def thread_view(case: Case, *, for_host: bool) -> ThreadView:
    thread, booking = case.thread, case.thread.reservation
    draft = case.draft
    judged = case.judge(draft) if draft else None
    messages = thread.messages
    texts = [each.text for each in messages] + [each.text for each in case.claims]
    if not for_host and (case.codes != "open" or case.house is None):
        texts = hide_codes(texts, case.house, case.stay.codes, messages)
        messages = tuple(
            Message(each.id, each.sender, text, each.sent_at)
            for each, text in zip(messages, texts, strict=False)
        )
        judged = judged and _without_closed_code(case, judged)
    open_claims = needing_person(case.claims)
    sends = (
        Send(
            *(claim.thread_id, claim.number, claim.draft_id, claim.state, text, claim.key),
            *(claim.attempted_at, claim.visible_at, claim.detail, claim in open_claims),
        )
        for claim, text in zip(case.claims, texts[len(messages) :], strict=True)
    )
    return ThreadView(
        thread_id=thread.id,
        seen=case.seen if for_host else "",
        live=case.live,
        listing=case.office.listing_name(booking.listing_id),
        time_zone=str(case.home.time_zone) if case.home else "UTC",
        today=case.today,
        reservation=booking,
        registration=case.stay.registration,
        codes=case.codes,
        has_own_codes=bool(case.stay.codes),
        messages=messages,
        intent=_intent(messages),
        draft=judged,
        sends=tuple(sends),
        escalations=advice(escalation_codes(case.office, booking.id, case.claims)),
        obstacles=case.obstacles,
    )


def _without_closed_code(case: Case, draft: DraftView) -> DraftView:
    """Even the place of a code is kept back: it would pick the code out of a list of guesses."""
    if case.house and all(each.code != "access_code" for each in draft.blocks):
        return draft
    blocks = (Finding(each.code, None, None, each.message) for each in draft.blocks)
    text = _WITHHELD_DRAFT if case.house else _UNCHECKED
    return evolve(draft, text=text, blocks=tuple(dict.fromkeys(blocks)), prices=(), warnings=())


def _intent(messages: Sequence[Message]) -> Intent:
    summary = stayguard.summarise_intent(messages)
    texts = {each.id: each.text for each in messages}
    questions = (texts[each.message_id][each.start : each.end] for each in summary.questions)
    return Intent(summary.kind, tuple(summary.topics), summary.language, tuple(questions))
