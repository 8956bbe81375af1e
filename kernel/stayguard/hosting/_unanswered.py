"""Which of a guest's messages may still want an answer."""

from collections.abc import Sequence
from datetime import timedelta
from typing import Final, NamedTuple

from .._values import as_text
from ..text.topics import topics_of
from ..text.topics.model import Topic
from ..text.vocabulary import Vocabulary
from .records import Message, MessageLike, as_thread

# A host message may be a template, so it does not clear what the guest wrote shortly before.
_DOUBT: Final = timedelta(hours=24)


class Unanswered(NamedTuple):
    thread: list[Message]
    # The guest's last messages with no host message between them.
    last_run: list[Message]
    topics: tuple[Topic, ...]


def read_unanswered(
    messages: Sequence[MessageLike], answered: str | None, vocabulary: Vocabulary
) -> Unanswered:
    thread = list(dict.fromkeys(as_thread(messages)))
    if answered is not None:
        as_text(answered, "answered")
    places = [at for at, each in enumerate(thread) if each.sender == "guest"]
    mark = next((at for at in places if thread[at].id == answered), None)
    places = [at for at in places if mark is None or at > mark]
    last_run = [
        thread[at] for rank, at in enumerate(places) if places[-1] - at == len(places) - 1 - rank
    ]
    earlier = [thread[at] for at in places[: len(places) - len(last_run)]]
    if mark is None:
        earlier = [each for each in earlier if last_run[-1].sent_at - each.sent_at <= _DOUBT]
    marks = (topics_of(each.text, vocabulary=vocabulary) for each in earlier + last_run)
    return Unanswered(thread, last_run, tuple(sorted({topic for each in marks for topic in each})))
