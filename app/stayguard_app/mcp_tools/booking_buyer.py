"""Asking the buyer, past the agent: by elicitation, and for a payment token by a local page."""

import hashlib
import json
import secrets
from collections.abc import Mapping, Sequence
from typing import Any, Literal

from mcp.server.mcpserver import Context
from mcp.shared.exceptions import MCPError
from mcp_types import (
    ElicitRequest,
    ElicitRequestFormParams,
    ElicitRequestURLParams,
    ElicitResult,
    InputRequiredResult,
)

from stayguard import AttendeeField
from stayguard.booking._prose import named

# From this revision on, a tool returns its question and is called again with the answer.
_ROUND_TRIPS_SINCE = "2026-07-28"


class Asking(Exception):
    """The tool is to return `question` in place of a result."""

    def __init__(self, question: InputRequiredResult) -> None:
        super().__init__()
        self.question = question


def can_ask(context: Context[Any, Any], mode: Literal["form", "url"]) -> bool:
    capabilities = context.client_capabilities
    modes = capabilities.elicitation if capabilities else None
    if modes is None:
        return False
    return modes.url is not None if mode == "url" else modes.form is not None or modes.url is None


class Buyer:
    """One open question for each booking. An answer counts once, and for that question only."""

    def __init__(self) -> None:
        self._open: tuple[str, str] | None = None

    async def fill(
        self,
        context: Context[Any, Any],
        message: str,
        properties: Mapping[str, Any],
        required: Sequence[str],
        about: str = "",
    ) -> Mapping[str, Any] | None:
        """Give None if the buyer declines. `about` ties the answer to more than the message."""
        schema = {"type": "object", "properties": dict(properties), "required": list(required)}
        params = ElicitRequestFormParams(message=message, requested_schema=schema)
        answer = await self._ask(context, params, about)
        return answer.content or {} if answer and answer.action == "accept" else None

    async def visit(self, context: Context[Any, Any], message: str, url: str) -> bool:
        answer = await self._ask(context, ElicitRequestURLParams(message=message, url=url), "")
        return answer is not None and answer.action == "accept"

    async def _ask(
        self,
        context: Context[Any, Any],
        params: ElicitRequestFormParams | ElicitRequestURLParams,
        about: str,
    ) -> ElicitResult | None:
        if (context.protocol_version or "") < _ROUND_TRIPS_SINCE:
            return await _ask_now(context, params)
        spelled = json.dumps([about, params.model_dump(mode="json")])
        digest = hashlib.sha256(spelled.encode()).hexdigest()
        answer = (context.input_responses or {}).get("buyer")
        if self._open == (digest, context.request_state) and isinstance(answer, ElicitResult):
            self._open = None
            return answer
        self._open = (digest, secrets.token_hex(16))
        requests: Any = {"buyer": ElicitRequest(params=params)}
        raise Asking(InputRequiredResult(input_requests=requests, request_state=self._open[1]))


async def _ask_now(
    context: Context[Any, Any], params: ElicitRequestFormParams | ElicitRequestURLParams
) -> ElicitResult | None:
    session, request_id = context.session, context.request_id
    try:
        answer: ElicitResult = await (
            session.elicit_url(params.message, params.url, secrets.token_hex(16), request_id)
            if isinstance(params, ElicitRequestURLParams)
            else session.elicit_form(params.message, params.requested_schema, request_id)
        )
    except (MCPError, ValueError):  # Its text may repeat what the buyer typed.
        return None
    return answer


def people_form(
    fields: Sequence[AttendeeField], count: int, who: str
) -> tuple[dict[str, Any], list[str]]:
    """Keys are positions, so that a merchant's field names never shape the form."""
    properties, required = {}, []
    for person in range(count):
        for position, field in enumerate(fields):
            title = f"{who} {person + 1}" if count > 1 else who
            key = f"person{person + 1}_field{position + 1}"
            properties[key] = {
                "type": "string",
                "title": f"{title}, {named(field.label or field.name)}",
            }
            required += [key] if field.required else []
    return properties, required


def people_in(
    answers: Mapping[str, Any], fields: Sequence[AttendeeField], count: int
) -> list[dict[str, str]]:
    return [
        {
            field.name: str(answer).strip()
            for position, field in enumerate(fields)
            if (answer := answers.get(f"person{person + 1}_field{position + 1}")) is not None
        }
        for person in range(count)
    ]
