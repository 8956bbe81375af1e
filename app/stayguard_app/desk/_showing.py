"""Views of a thread: whole for the host, and without closed codes for anyone else."""

from collections.abc import Sequence
from typing import Final

from attrs import evolve

import stayguard
from stayguard import Finding, House, Message, StayguardError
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
    if not for_host:
        if case.codes != "open" or case.house is None:
            texts = hide_codes(texts, case.house, case.stay.codes, messages)
        texts = case.other_codes.masked(texts)
        messages = tuple(
            Message(each.id, each.sender, text, each.sent_at)
            for each, text in zip(messages, texts, strict=False)
        )
        judged = judged and _without_closed_code(case, judged)
    open_claims = needing_person(case.claims)
    sends = (
        Send(
            *(claim.thread_id, claim.number, claim.draft_id, claim.state, text),
            # Beside a masked text, its hash would give the code away.
            claim.key if text == claim.text else "",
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
        reservation=case.office.with_currency(booking),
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


def house_facts(case: Case) -> str:
    """Cut the house and the stay out of the prompt, so that both follow the same rules."""
    if case.house is None:
        raise StayguardError(case.obstacles[0].code, case.obstacles[0].message)
    prompt = stayguard.build_prompt(case.house, case.stay, (), case.today, **case.options)
    house = prompt.system[prompt.system.index("<house>") :]
    return f"{house}\n\n{prompt.user.partition('<conversation>')[0]}".strip()


def _without_closed_code(case: Case, draft: DraftView) -> DraftView:
    """Even the place of a code is kept back: it would pick the code out of a list of guesses."""
    codes = {each.code for each in (*draft.blocks, *draft.needs)}
    if case.house and codes.isdisjoint({"access_code", "other_code"}):
        return draft
    text = _WITHHELD_DRAFT if case.house else _UNCHECKED
    blocks, needs = _placeless(draft.blocks), _placeless(draft.needs)
    return evolve(draft, text=text, blocks=blocks, prices=(), needs=needs, warnings=())


def _placeless(findings: Sequence[Finding]) -> tuple[Finding, ...]:
    return tuple(dict.fromkeys(Finding(each.code, None, None, each.message) for each in findings))


def _intent(messages: Sequence[Message]) -> Intent:
    summary = stayguard.summarise_intent(messages)
    texts = {each.id: each.text for each in messages if each.sender == "guest"}
    questions = (texts[each.message_id][each.start : each.end] for each in summary.questions)
    return Intent(summary.kind, tuple(summary.topics), summary.language, tuple(questions))
