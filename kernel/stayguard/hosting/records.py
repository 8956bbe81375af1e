"""Stays, messages and drafts. Every rule takes these, or mappings with the same keys."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime
from typing import Any, Literal, TypeAlias, get_args

from .._errors import StayguardError, invalid
from .._time import as_day, as_instant
from .._values import as_choice, as_list, as_object, as_text, as_texts

Status: TypeAlias = Literal["confirmed", "cancelled", "inquiry"]
Registration: TypeAlias = Literal["not_required", "pending", "done"]
Sender: TypeAlias = Literal["guest", "host"]


def _settle(record: object, **values: object) -> None:
    for name, value in values.items():
        object.__setattr__(record, name, value)


@dataclass(frozen=True, slots=True)
class Stay:
    """A booking or an inquiry. `codes` are door codes that belong to this stay alone."""

    check_in: date
    check_out: date
    status: Status
    registration: Registration
    codes: tuple[str, ...] = field(default=(), repr=False)

    def __post_init__(self) -> None:
        codes: object = self.codes
        if isinstance(codes, str):
            codes = (codes,)
        _settle(
            self,
            check_in=as_day(self.check_in, "stay.check_in"),
            check_out=as_day(self.check_out, "stay.check_out"),
            status=as_choice(self.status, "stay.status", get_args(Status)),
            registration=as_choice(self.registration, "stay.registration", get_args(Registration)),
            codes=() if codes is None else as_texts(codes, "stay.codes"),
        )
        if self.check_out < self.check_in:
            raise invalid("stay.check_out is before stay.check_in; are they swapped?")


@dataclass(frozen=True, slots=True)
class Message:
    id: str
    sender: Sender
    text: str = field(repr=False)
    sent_at: datetime

    def __post_init__(self) -> None:
        as_text(self.id, "message.id")
        as_text(self.text, "message.text")
        as_choice(self.sender, "message.sender", get_args(Sender))
        _settle(self, sent_at=as_instant(self.sent_at, "message.sent_at"))


@dataclass(frozen=True, slots=True)
class Draft:
    """A reply to the guest message whose id is `answers`. `stay` is the stay when drafted."""

    id: str
    answers: str
    text: str = field(repr=False)
    stay: Stay | None = None

    def __post_init__(self) -> None:
        as_text(self.id, "draft.id")
        as_text(self.answers, "draft.answers")
        as_text(self.text, "draft.text")
        try:
            _settle(self, stay=None if self.stay is None else as_stay(self.stay))
        except StayguardError as error:
            raise StayguardError(error.code, f"in the draft, {error.message}") from None


StayLike: TypeAlias = Stay | Mapping[str, Any]
DraftLike: TypeAlias = Draft | Mapping[str, Any]
MessageLike: TypeAlias = Message | Mapping[str, Any]


def as_stay(value: StayLike) -> Stay:
    if isinstance(value, Stay):
        return value
    keys = ("check_in", "check_out", "status", "registration")
    stay = as_object(value, "stay", keys)
    return Stay(**{key: stay[key] for key in keys}, codes=stay.get("codes", ()))


def as_draft(value: DraftLike) -> Draft:
    if isinstance(value, Draft):
        return value
    draft = as_object(value, "draft", ("id", "answers", "text"))
    return Draft(draft["id"], draft["answers"], draft["text"], draft.get("stay"))


def as_thread(values: Sequence[MessageLike]) -> list[Message]:
    """Order messages by `sent_at`, with ties by position."""
    return sorted(map(_as_message, as_list(values, "messages")), key=lambda each: each.sent_at)


def _as_message(value: MessageLike) -> Message:
    if isinstance(value, Message):
        return value
    message = as_object(value, "a message", ("id", "sender", "text", "sent_at"))
    return Message(message["id"], message["sender"], message["text"], message["sent_at"])
