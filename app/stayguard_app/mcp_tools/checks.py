"""The pure checks. They see only their arguments, never a host's files or threads."""

from typing import Annotated, Any, Literal, TypeAlias

from mcp.server import MCPServer
from pydantic import BaseModel, ConfigDict, Field

import stayguard

from ..rpc import to_json
from .shared import as_tool_error, hints

# Days and times stay strings, since the kernel reads them more strictly than Pydantic does.
Day: TypeAlias = Annotated[str, Field(description="YYYY-MM-DD.")]
Instant: TypeAlias = Annotated[str, Field(description="Such as 2027-03-01T19:00:00+01:00.")]
Today: TypeAlias = Annotated[str, Field(description="The listing's calendar day, as YYYY-MM-DD.")]
House: TypeAlias = Annotated[str, Field(description="The house file's Markdown, not its path.")]


class _Given(BaseModel):
    model_config = ConfigDict(extra="forbid", hide_input_in_errors=True)


class Stay(_Given):
    check_in: Day
    check_out: Day
    status: Literal["confirmed", "cancelled", "inquiry"]
    registration: Literal["not_required", "pending", "done"]
    codes: list[str] = Field([], description="Door codes of this stay alone.")


class Message(_Given):
    id: str
    sender: Literal["guest", "host"]
    text: str
    sent_at: Instant


class Draft(_Given):
    id: str
    answers: str = Field(description="The id of the guest's message that it answers.")
    text: str
    stay: Stay | None = Field(None, description="The stay as it was at drafting.")


class Window(_Given):
    """Either two days or two instants."""

    starts_on: Day | None = None
    ends_on: Day | None = None
    starts_at: Instant | None = None
    ends_at: Instant | None = None


class Price(BaseModel):
    start: int
    end: int
    text: str
    kind: Literal["amount", "words", "bare", "percent"]
    amount: str | None
    currency: str | None


class Prices(BaseModel):
    prices: list[Price]


class Topics(BaseModel):
    topics: list[Literal["cancellation", "complaint", "emergency", "money"]]


class Language(BaseModel):
    language: str | None


class Plain(BaseModel):
    text: str


class Codes(BaseModel):
    state: Literal["cancelled", "too_late", "too_early", "unregistered", "open"]


class HouseWarning(BaseModel):
    code: str
    line: int
    message: str


class HouseReport(BaseModel):
    ok: bool
    sections: int
    has_codes: bool
    price_lines: list[int]
    warnings: list[HouseWarning]


class Finding(BaseModel):
    code: str
    start: int | None
    end: int | None
    message: str


class ReplyVerdict(BaseModel):
    ok: bool
    blocks: list[Finding]
    warnings: list[Finding]


class Freshness(BaseModel):
    ok: bool
    reasons: list[str]
    warnings: list[str]


class NameMatch(BaseModel):
    status: Literal["matched", "ambiguous", "none"]
    listings: list[str]


class WindowReport(BaseModel):
    ok: bool
    reasons: list[str]
    window: Window | None
    nights: int | None


def _plain(given: _Given) -> dict[str, Any]:
    return given.model_dump(exclude_none=True)


def check_reply(
    text: str,
    house: House,
    stay: Stay,
    today: Today,
    messages: Annotated[tuple[Message, ...], Field(description="The thread so far.")] = (),
) -> ReplyVerdict:
    """Check a reply for prices, closed door codes and placeholders. A pass is not an approval.

    Findings give offsets into `text`, and never repeat it.
    """
    with as_tool_error():
        thread = [_plain(each) for each in messages]
        verdict = stayguard.check_reply(text, house, _plain(stay), today, messages=thread)
    return ReplyVerdict.model_validate(to_json(verdict))


def check_freshness(
    draft: Draft, newest_draft_id: str, messages: list[Message], stay: Stay, today: Today
) -> Freshness:
    """Tell whether a draft is stale: the guest wrote again, or the stay changed or ended."""
    with as_tool_error():
        thread = [_plain(each) for each in messages]
        verdict = stayguard.check_freshness(
            _plain(draft), newest_draft_id, thread, _plain(stay), today
        )
    return Freshness.model_validate(to_json(verdict))


def codes_state(stay: Stay, today: Today) -> Codes:
    """Tell whether a stay's door codes may be given today. Only `open` allows it."""
    with as_tool_error():
        return Codes(state=stayguard.codes_state(_plain(stay), today))


def parse_house(markdown: House) -> HouseReport:
    """Lint a house file for exposed door codes and for prices. It gives line numbers, no text."""
    with as_tool_error():
        house = stayguard.parse_house(markdown)
    # Any heading, body or price may hold a code.
    return HouseReport(
        ok=not house.warnings,
        sections=len(house.sections),
        has_codes=house.codes is not None,
        price_lines=sorted({each.line for each in house.prices}),
        warnings=[HouseWarning.model_validate(to_json(each)) for each in house.warnings],
    )


def find_prices(text: str) -> Prices:
    """Find prices in digits or words, in six languages. What is not certain is null."""
    with as_tool_error():
        return Prices.model_validate({"prices": to_json(stayguard.find_prices(text))})


def topics_of(text: str) -> Topics:
    """Tell whether a guest's message is about an emergency, a complaint, cancelling or money."""
    with as_tool_error():
        return Topics(topics=list(stayguard.topics_of(text)))


def language_of(text: str) -> Language:
    """Give de, en, es, fr, it or pt, or null when unsure."""
    with as_tool_error():
        return Language(language=stayguard.language_of(text))


def plain_text(text: str) -> Plain:
    """Take the Markdown out of a text, since guests' apps show it raw."""
    with as_tool_error():
        return Plain(text=stayguard.plain_text(text))


def match_name(name: str, listings: list[str]) -> NameMatch:
    """Find which of the listings' names is meant. Ask the user when it is ambiguous."""
    with as_tool_error():
        return NameMatch.model_validate(to_json(stayguard.match_name(name, listings)))


def check_window(
    window: Window | None,
    shape: Literal["dates", "slot"],
    published: Annotated[
        list[Window] | None, Field(description="The windows that the merchant offers.")
    ] = None,
) -> WindowReport:
    """Check the dates or the time slot of a booking, and count its nights."""
    offered = None if published is None else [_plain(each) for each in published]
    with as_tool_error():
        given = _plain(window) if window else None
        verdict = stayguard.check_window(given, shape, published=offered)
    return WindowReport.model_validate(to_json(verdict))


def register(server: MCPServer[Any]) -> None:
    for tool in (
        *(check_reply, check_freshness, codes_state, parse_house, find_prices),
        *(topics_of, language_of, plain_text, match_name, check_window),
    ):
        server.add_tool(tool, annotations=hints(reads=True, reaches=False))
