"""Finding a sent reply in a re-read of its thread. Only this confirms a send."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Final

from .._time import as_instant
from .._values import as_text, as_texts
from ..text.vocabulary import VocabularyLike, as_vocabulary
from ._delivery.copies import SentText
from ._numbers import as_count
from .records import Message, MessageLike, as_thread

# Channels round their times, and the host's computer drifts.
_DRIFT: Final = timedelta(minutes=5)
_MAX_CANDIDATES: Final = 100


@dataclass(frozen=True, slots=True)
class Sighting:
    """`visible_at` is the time that the channel gives the message."""

    found: bool
    message_id: str | None
    visible_at: datetime | None

    def __bool__(self) -> bool:
        return self.found


def find_sent(
    text: str,
    messages: Sequence[MessageLike],
    seen_before: Sequence[str],
    *,
    taken: Sequence[str] = (),
    message_id: str | None = None,
    attempted_at: datetime | str | None = None,
    clock_error_hours: int = 14,
    vocabulary: VocabularyLike = None,
) -> Sighting:
    """Find the new host message that shows `text`. When in doubt, it is not found."""
    sent = SentText(as_text(text, "text"), as_vocabulary(vocabulary))
    thread, seen = as_thread(messages), set(as_texts(seen_before, "seen_before"))
    used = seen.union(as_texts(taken, "taken"))
    if message_id is not None:
        as_text(message_id, "message_id")
    attempt = None if attempted_at is None else as_instant(attempted_at, "attempted_at")
    clock_error = timedelta(hours=as_count(clock_error_hours, "clock_error_hours", 0, 48))
    named = [each for each in thread if each.id == message_id]
    candidates = named or _new_messages(thread, seen, attempt, clock_error, message_id is not None)
    candidates = [each for each in candidates if each.sender == "host" and each.id not in used]
    # Of two equal new messages, the earlier is the more likely to be one that a stale read lacked.
    for each in reversed(candidates[-_MAX_CANDIDATES:]):
        if sent.is_shown_by(each.text, has_our_id=bool(named)):
            return Sighting(True, each.id, each.sent_at)
    return Sighting(False, None, None)


def _new_messages(
    thread: list[Message],
    seen: set[str],
    attempt: datetime | None,
    clock_error: timedelta,
    expects_an_id: bool,
) -> list[Message]:
    """Give the messages that came after the send, by the channel's own order where that tells."""
    last_seen = max((at for at, each in enumerate(thread) if each.id in seen), default=None)
    later = thread if last_seen is None else thread[last_seen + 1 :]
    if attempt is None:
        # With none of the seen ids left, the ids have changed, and every old message looks new.
        return [] if expects_an_id or (seen and last_seen is None) else later
    slack = _DRIFT if expects_an_id or last_seen is None else _DRIFT + clock_error
    return [each for each in later if attempt - each.sent_at <= slack]
