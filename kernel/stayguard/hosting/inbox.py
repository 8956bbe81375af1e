"""The order in which a host should look at threads."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import Any, Final, Literal, TypeAlias, get_args

from .._time import as_day
from .._values import as_list, as_object, as_text
from ..text.topics.model import Topic
from ..text.vocabulary import Vocabulary, VocabularyLike, as_vocabulary
from ._options import as_flag
from ._unanswered import read_unanswered
from .records import as_stay

InboxGroup: TypeAlias = Literal["urgent", "arrival", "waiting", "other"]
_Rank: TypeAlias = tuple[int, bool, int, timedelta]

_EPOCH: Final = datetime(1970, 1, 1, tzinfo=UTC)


@dataclass(frozen=True, slots=True)
class InboxRow:
    id: str
    group: InboxGroup
    waiting: bool
    waiting_since: datetime | None
    topics: tuple[Topic, ...]
    arrives_today: bool


def order_inbox(
    threads: Sequence[Mapping[str, Any]], *, vocabulary: VocabularyLike = None
) -> tuple[InboxRow, ...]:
    """Put emergencies and unsettled sends first, then today's arrivals, then the longest wait."""
    words = as_vocabulary(vocabulary)
    ranked = [_rank(each, words) for each in as_list(threads, "threads")]
    return tuple(row for _, row in sorted(ranked, key=lambda each: each[0]))


def _rank(value: object, vocabulary: Vocabulary) -> tuple[_Rank, InboxRow]:
    given = as_object(value, "a thread", ("id", "messages", "today"))
    name, today = as_text(given["id"], "thread.id"), as_day(given["today"], "thread.today")
    stay = None if given.get("stay") is None else as_stay(given["stay"])
    unsettled = given.get("unsettled") is not None and as_flag(given["unsettled"], "unsettled")
    thread, last_run, topics = read_unanswered(given["messages"], given.get("answered"), vocabulary)
    since = last_run[0].sent_at if last_run and thread[-1].sender == "guest" else None
    arrives = stay is not None and stay.status == "confirmed" and stay.check_in == today
    group: InboxGroup = "other"
    if unsettled or "emergency" in topics:
        group = "urgent"
    elif arrives:
        group = "arrival"
    elif since:
        group = "waiting"
    if since:
        standing, age = 0, since - _EPOCH
    elif thread:
        standing, age = 1 if topics else 2, _EPOCH - thread[-1].sent_at
    else:
        standing, age = 3, timedelta()
    rank = (get_args(InboxGroup).index(group), "emergency" not in topics, standing, age)
    return rank, InboxRow(name, group, since is not None, since, topics, arrives)
