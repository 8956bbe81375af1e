"""The shapes that a rule's annotations leave open, as its page gives them."""

from collections.abc import Mapping, Sequence
from datetime import date, datetime, tzinfo
from decimal import Decimal
from typing import Annotated, Any, Literal, NotRequired, TypedDict

from stayguard import Message, Prompt, Rate, RateQuery, Stay
from stayguard.hosting.reply import _MESSAGES as FINDINGS
from stayguard.text.prices.reading import Kind
from stayguard.text.vocabulary import SECTIONS

Schema = dict[str, Any]

_DAY = "[0-9]{4}-(0[1-9]|1[0-2])-(0[1-9]|[12][0-9]|3[01])"
_HOURS = "([01][0-9]|2[0-3]):[0-5][0-9]"
_OFFSET = f"([Zz]|[+-]{_HOURS})"
_PHRASES: Schema = {"type": ["string", "array"], "items": {"type": "string"}}


def _string(pattern: str, **more: str) -> Schema:
    return {"type": "string", "pattern": f"^{pattern}$", **more}


# By the name of the Python type that stands for each.
SHARED: dict[str, tuple[str, Schema]] = {
    "date": ("Day", _string(_DAY, format="date")),
    "datetime": (
        "Instant",
        _string(rf"{_DAY}[Tt]{_HOURS}:[0-5][0-9](\.[0-9]{{1,9}})?{_OFFSET}", format="date-time"),
    ),
    "time": ("TimeOfDay", _string("([01]?[0-9]|2[0-3]):[0-5][0-9](:[0-5][0-9])?")),
    "tzinfo": ("Offset", _string(_OFFSET)),
    "Decimal": ("Amount", _string(r"-?[0-9]+(\.[0-9]+)?")),
    "_Uuid": (
        "ImportId",
        _string("[0-9a-f]{8}-[0-9a-f]{4}-4[0-9a-f]{3}-[89ab][0-9a-f]{3}-[0-9a-f]{12}"),
    ),
    "Vocabulary": (
        "Vocabulary",
        {
            "type": "object",
            "propertyNames": {"enum": list(SECTIONS)},
            "additionalProperties": {
                "type": "object",
                "additionalProperties": {
                    "anyOf": [_PHRASES, {"type": "object", "additionalProperties": _PHRASES}]
                },
            },
        },
    ),
}

# An annotation is a keyword of JSON Schema, and its value.
Count = Annotated[int, ("minimum", 1), ("maximum", 2**31 - 1)]
BookingStatus = Literal["confirmed", "cancelled", "inquiry", "blocked", "unknown"]
Role = Literal["endpoint", "agent_browser", "devtools", "playwright"]
AnyWindow = Annotated[Any, ("description", "Any value: a window's faults are reasons, not errors.")]


class ExchangeRate(TypedDict):
    provider: Literal["ECB"]
    rateDate: date
    jpyPerEUR: Decimal
    sourceUnitsPerEUR: Decimal


class LoggedStay(TypedDict):
    hotelName: str
    checkIn: date
    checkOut: date
    unlistedHotelNameConfirmed: NotRequired[bool]
    bookingChannel: NotRequired[str]
    priceAmount: NotRequired[Decimal]
    priceCurrency: NotRequired[str]
    exchangeRate: NotRequired[ExchangeRate]
    pointsUsed: NotRequired[int]
    notes: NotRequired[str]


class LinkedStay(TypedDict):
    hotelName: str
    checkIn: date
    checkOut: date
    bookingChannel: str | None
    priceAmount: Decimal | None
    priceCurrency: Literal["JPY"] | None
    pointsUsed: int | None
    notes: str | None


class Turn(TypedDict):
    role: str
    content: str


class SystemBlock(TypedDict):
    type: Literal["text"]
    text: str
    cache_control: Mapping[str, str]


class AnthropicBody(TypedDict):
    model: str
    max_tokens: Count
    system: Sequence[SystemBlock]
    messages: Sequence[Turn]


class OllamaOptions(TypedDict):
    num_ctx: Count
    num_predict: Count
    temperature: int


class OllamaBody(TypedDict):
    model: str
    messages: Sequence[Turn]
    stream: bool
    think: bool
    truncate: bool
    shift: bool
    options: OllamaOptions


class Claim(TypedDict):
    answers: str
    key: str
    attempt: Annotated[int, ("minimum", 1)]
    state: Literal["attempted", "confirmed", "unconfirmed", "failed"]


class Approval(TypedDict):
    thread_id: str
    answers: str
    text: str
    claims_seen: int
    confirmed_seen: NotRequired[int]
    allow: NotRequired[Sequence[Literal["retry", "further_reply", "same_text"]]]


class Path(TypedDict):
    role: Role
    operations: Sequence[str]
    identity: NotRequired[Literal["alive", "dead", "unchecked"]]


class Attempt(TypedDict):
    role: Role
    outcome: Literal[
        "ok", "accepted", "maybe_sent", "refused", "server_error", "timeout", "connection_error"
    ]


class Booking(TypedDict):
    id: str
    check_in: date
    check_out: date
    status: BookingStatus
    unit: NotRequired[str]


class OtherBooking(TypedDict):
    check_in: date
    check_out: date
    id: NotRequired[str]
    status: NotRequired[BookingStatus]


class Night(TypedDict):
    day: date
    available: NotRequired[bool]
    price: NotRequired[Decimal | int]


class Read(TypedDict, total=False):
    check_in: date
    check_out: date
    guests: int
    price: Decimal | int
    currency: str


class Lookup(TypedDict):
    query: RateQuery
    rates: Sequence[Rate] | None


ZoneChange = TypedDict("ZoneChange", {"from": datetime, "offset": tzinfo})


class Thread(TypedDict):
    id: str
    messages: Sequence[Message]
    today: date
    stay: NotRequired[Stay]
    unsettled: NotRequired[bool]
    answered: NotRequired[str]


# By `rule.input`, `rule.return` or `Record.field`. `*.input` is that input of every rule.
SHAPES: dict[str, object] = {
    "*.bookings": Sequence[Booking],
    "*.max_tokens": Count,
    "*.num_ctx": Count,
    "*.paths": Sequence[Path],
    "*.prompt": Prompt,
    "*.window": AnyWindow,
    "*.zones": Mapping[str, tzinfo | Sequence[ZoneChange]],
    "anthropic_request.return": AnthropicBody,
    "check_freshness.grace_days": Annotated[int, ("minimum", 0)],
    "check_send.approval": Approval | None,
    "check_send.claims": Sequence[Claim],
    "check_window.published": Sequence[AnyWindow],
    "choose_path.attempts": Sequence[Attempt],
    "compare_calendars.other": Sequence[OtherBooking],
    "encode_stay.stay": LoggedStay,
    "escalations.reads": Sequence[Read],
    "inspect_calendar.nights": Sequence[Night],
    "link_batch.lookups": Sequence[Lookup],
    "ollama_request.return": OllamaBody,
    "order_inbox.threads": Sequence[Thread],
    "Envelope.stay": LinkedStay,
    "Finding.code": Literal[tuple(FINDINGS)],
    "HousePrice.kind": Kind,
    "Quote.window": AnyWindow,
    "Rate.per_euro": str | None,  # A source may have a gap, such as "NaN".
    "Stay.codes": str | Sequence[str],
}
