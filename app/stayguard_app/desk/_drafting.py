"""Writing drafts: by a model, by an agent or by the host."""

import secrets
from collections.abc import Iterable
from datetime import date, timedelta
from itertools import takewhile
from typing import Final

from attrs import evolve

import stayguard
from stayguard import Message, StayguardError
from stayguard_adapters.ledger import Author, SavedDraft
from stayguard_adapters.ports import AdapterError

from ._case import Case, holds_price
from ._fitting import unquoted, with_short_conversation
from ._threads import readable

MAX_DRAFT_LENGTH: Final = 20_000
_NEARBY_NIGHTS: Final = 3
_BINDING: Final = ("answers", "answers_digest", "stay", "listing_id")
# For one guest message. A draft that is refused tells an agent that it has guessed a code.
_AGENT_TRIES: Final = 30


def draft_with_model(case: Case, intent: str | None) -> SavedDraft | None:
    """Give None if someone else wrote a draft while the model was at work."""
    office = case.office
    if office.model is None:
        raise StayguardError(
            "no_model", "no model is set; name one in the settings, or give a text"
        )
    if case.house is None:
        raise StayguardError(case.obstacles[0].code, case.obstacles[0].message)
    newest = office.ledger.newest_draft(case.thread.id)
    before, after = _free_nights(case)
    messages = case.thread.messages
    wish, *texts = case.other_codes.masked([intent or "", *(each.text for each in messages)])
    prompt = stayguard.build_prompt(
        case.house,
        case.stay,
        [Message(m.id, m.sender, text, m.sent_at) for m, text in zip(messages, texts, strict=True)],
        case.today,
        free_nights_before=before,
        free_nights_after=after,
        intent=wish or None,
        **case.options,
    )
    answer = office.model.complete(with_short_conversation(prompt))
    text = _as_reply(unquoted(stayguard.plain_text(answer)))
    draft = _new_draft(case, newest, text, "model", case.prices_in(text))
    entry = office.entry("drafted", case.thread.id, f"draft {draft.id}, by the model")
    office.keep_in_inbox(case.thread)
    return draft if office.ledger.add_draft(draft, entry) else None


def draft_for_agent(case: Case, intent: str | None, text: str | None) -> None:
    _spare_other_drafts(case)
    _count_try(case)
    # The model would repeat a list of guesses with a mask in place of the right one.
    if text is None and intent and case.holds_closed_code(intent):
        text = intent
    if text is None:
        draft_with_model(case, intent)
    else:
        text = _as_reply(stayguard.plain_text(text))
        _add(case, text, "agent", case.prices_in(text), {})


def _count_try(case: Case) -> None:
    ledger, name = case.office.ledger, f"agent drafts {case.thread.id}"
    count, _, answers = (ledger.mark(name) or "0").partition(" ")
    tries = int(count) + 1 if answers == case.answers else 1
    if tries > _AGENT_TRIES:
        raise StayguardError(
            "host_must_look", f"this message has had {_AGENT_TRIES} drafts; leave it to the host"
        )
    ledger.put_mark(name, f"{tries} {case.answers}")


def _spare_other_drafts(case: Case) -> None:
    """Refuse to replace a draft that only the host may replace."""
    draft = case.draft
    if draft is None:
        return
    if draft.author == "host" and draft.text:
        raise StayguardError("host_is_writing", "the host is writing this reply; leave it to them")
    # Or an agent could find a closed code by trying one text after another.
    if case.holds_closed_code(draft.text):
        raise StayguardError(
            "host_must_look", "the draft holds a closed door code; the host must review it first"
        )


def draft_by_host(
    case: Case, text: str, seen: str, based_on: str | None, *, keep: bool
) -> SavedDraft:
    text = _as_reply(text)
    parent = None if based_on is None else case.office.ledger.draft(based_on)
    if based_on is not None and (parent is None or parent.thread_id != case.thread.id):
        raise StayguardError("not_found", "this thread has no such draft; read the thread again")
    # Typing does not make a stale draft fresh: only having seen the thread as it is now does.
    binding: dict[str, object] = {}
    if parent and not keep:
        binding = {key: getattr(parent, key) for key in _BINDING}
    elif seen.partition(".")[0] != case.thread_digest:
        binding = {"answers_digest": "unseen"}
    inherited = parent.model_prices if parent else ()
    return _add(case, text, "host", (p for p in inherited if holds_price(text, p)), binding)


def _add(
    case: Case, text: str, author: Author, model_prices: Iterable[str], binding: dict[str, object]
) -> SavedDraft:
    ledger, model_prices = case.office.ledger, tuple(model_prices)
    case.office.keep_in_inbox(case.thread)
    while True:
        newest, current = ledger.newest_draft(case.thread.id), case.draft
        draft = _new_draft(case, newest, text, author, model_prices)
        draft = evolve(draft, **binding)  # type: ignore[arg-type]
        if current and _is_same(current, draft):
            return current
        # A run of edits, as an editor saves them, is one line of the audit trail.
        is_news = author != "host" or current is None or current.author != "host"
        entry = case.office.entry("drafted", case.thread.id, f"draft {draft.id}, by the {author}")
        if ledger.add_draft(draft, entry if is_news else None):
            return draft


def _is_same(old: SavedDraft, new: SavedDraft) -> bool:
    keys = ("text", "model_prices", *_BINDING)
    return all(getattr(old, key) == getattr(new, key) for key in keys)


def _new_draft(
    case: Case, newest: SavedDraft | None, text: str, author: Author, prices: tuple[str, ...]
) -> SavedDraft:
    return SavedDraft(
        id=secrets.token_hex(6),
        thread_id=case.thread.id,
        number=newest.number + 1 if newest else 1,
        text=text,
        author=author,
        answers=case.answers,
        answers_digest=case.answers_digest,
        stay=case.stay,
        created_at=case.office.now(),
        model_prices=prices,
        listing_id=case.thread.reservation.listing_id,
        codes_open=case.codes == "open",
    )


def _as_reply(text: str) -> str:
    if len(text) > MAX_DRAFT_LENGTH:
        raise StayguardError(
            "too_large", f"a reply may have {MAX_DRAFT_LENGTH:,} characters; shorten it"
        )
    return readable(text.replace("\r\n", "\n").replace("\r", "\n").strip())


def _free_nights(case: Case) -> tuple[list[date], list[date]]:
    """Find the free nights that adjoin the stay. Not knowing them only makes the draft say less."""
    stay = case.stay
    if stay.status != "confirmed" or case.today > stay.check_out:
        return [], []
    before = [stay.check_in - timedelta(count + 1) for count in range(_NEARBY_NIGHTS)]
    after = [stay.check_out + timedelta(count) for count in range(_NEARBY_NIGHTS)]
    try:
        nights = case.office.channel.calendar(
            case.thread.reservation.listing_id, before[-1], after[-1] + timedelta(1)
        )
    except AdapterError:
        return [], []
    free = {night.day for night in nights if night.available and night.day >= case.today}
    return list(takewhile(free.__contains__, before)), list(takewhile(free.__contains__, after))
