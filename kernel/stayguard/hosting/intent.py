"""What a guest wants, in one word, without a model."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Final, Literal, TypeAlias

from ..text.folding import fold, letters_only
from ..text.language import language_of
from ..text.topics import topics_of
from ..text.topics.model import Topic
from ..text.vocabulary import Vocabulary, VocabularyLike, as_vocabulary
from ._unanswered import read_unanswered
from .records import Message, MessageLike

IntentKind: TypeAlias = Literal["complaint", "request", "logistics", "question", "smalltalk"]

# A stop ends a sentence only before white space, so that links and 15.30 stay whole.
_SENTENCE_END: Final = re.compile(r"(?<![.!?…])[.!?…]+[\"'”»)]*(?=\s|\Z)|[\n\r。？！؟]")
_LINK: Final = re.compile(r"(?:https?://|www\.)\S*[^\s?]")
_QUESTION_MARK: Final = re.compile("[?¿؟]")
_CLOCK: Final = re.compile(r"(?<![0-9])[0-9]{1,2}(?::[0-5][0-9]|h[0-5][0-9]| ?[ap]m(?![a-z]))")
_LANGUAGE_SAMPLE: Final = 10_000


@dataclass(frozen=True, slots=True)
class GuestQuestion:
    message_id: str
    start: int
    end: int


@dataclass(frozen=True, slots=True)
class Intent:
    """`kind` is None when no guest message is unanswered."""

    kind: IntentKind | None
    topics: tuple[Topic, ...]
    language: str | None
    questions: tuple[GuestQuestion, ...]


class _Cues:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self.names: dict[tuple[str, ...], set[str]] = {}
        for name, phrases in vocabulary._lists("intent").items():
            for phrase in phrases:
                self.names.setdefault(tuple(letters_only(phrase).split()), set()).add(name)
        self.starts = {words[:size] for words in self.names for size in range(1, len(words) + 1)}

    def of(self, sentence: str) -> set[str]:
        """Name the lists that a sentence draws on. The longest phrase at a place hides the rest."""
        folded = _LINK.sub(" ", fold(sentence))
        found = {"logistics"} if _CLOCK.search(folded) else set()
        if _QUESTION_MARK.search(folded):
            found.add("asking")
        for clause in re.split("[,;:]", folded):
            words = tuple(letters_only(clause).split())
            at = 0
            while at < len(words):
                size, names = self._longest(words, at)
                found |= names
                if at == 0 and "openers" in names and not folded.endswith((".", "!")):
                    found.add("asking")
                at += size
        return found

    def _longest(self, words: tuple[str, ...], at: int) -> tuple[int, set[str]]:
        longest: tuple[int, set[str]] = (1, set())
        for end in range(at + 1, len(words) + 1):
            if (phrase := words[at:end]) not in self.starts:
                break
            if phrase in self.names:
                longest = (end - at, self.names[phrase])
        return longest


def summarise_intent(
    messages: Sequence[MessageLike],
    *,
    answered: str | None = None,
    vocabulary: VocabularyLike = None,
) -> Intent:
    """Sum up the guest's last messages. `answered` is as for `order_inbox`."""
    words = as_vocabulary(vocabulary)
    thread, last_run, topics = read_unanswered(messages, answered, words)
    language = _language(last_run, words) or _language(thread, words)
    if not last_run:
        return Intent(None, topics, language, ())
    cues = words._derive(_Cues)
    questions = tuple(
        GuestQuestion(each.id, start, end)
        for each in last_run
        for start, end in _sentences(each.text)
        if "asking" in cues.of(each.text[start:end])
    )
    before = thread[: thread.index(last_run[0])]
    return Intent(_kind_in_thread(last_run, before, words), topics, language, questions)


def _kind_in_thread(run: list[Message], before: list[Message], words: Vocabulary) -> IntentKind:
    signs = _signs(run, words)
    kind = _kind(signs)
    if kind not in {"question", "smalltalk"}:
        return kind
    # "Any news?" is about whatever the guest raised before.
    if "reminders" in signs:
        earlier = _kind(_signs([each for each in before if each.sender == "guest"][-3:], words))
        return "question" if earlier == "smalltalk" else earlier
    # "Around five" is logistics when the host asked about the arrival.
    is_reply = kind == "smalltalk" and before and before[-1].sender == "host"
    if is_reply and ("pleasantries" not in signs or "digits" in signs):
        asked = (words._derive(_Cues).of(each) for each in _sentence_texts(before[-1].text))
        if any({"asking", "logistics"} <= each for each in asked):
            return "logistics"
    return kind


def _signs(messages: list[Message], words: Vocabulary) -> set[str]:
    signs: set[str] = set()
    for each in messages:
        signs.update(topics_of(each.text, vocabulary=words))
        signs.update(*map(words._derive(_Cues).of, _sentence_texts(each.text)))
        if re.search("[0-9]", each.text):
            signs.add("digits")
    return signs


def _kind(signs: set[str]) -> IntentKind:
    if signs & {"complaint", "emergency"}:
        return "complaint"
    if "requests" in signs or (signs & {"cancellation", "please"} and "asking" not in signs):
        return "request"
    if "logistics" in signs:
        return "logistics"
    return "question" if "asking" in signs else "smalltalk"


def _sentences(text: str) -> Iterator[tuple[int, int]]:
    start = 0
    for end in [*(match.end() for match in _SENTENCE_END.finditer(text)), len(text)]:
        if sentence := text[start:end].lstrip():
            yield end - len(sentence), end - len(sentence) + len(sentence.rstrip())
        start = end


def _sentence_texts(text: str) -> Iterator[str]:
    return (text[start:end] for start, end in _sentences(text))


def _language(messages: list[Message], words: Vocabulary) -> str | None:
    text = "\n".join(each.text for each in messages if each.sender == "guest")
    return language_of(text[-_LANGUAGE_SAMPLE:], vocabulary=words)
