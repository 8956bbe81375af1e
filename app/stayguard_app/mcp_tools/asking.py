"""Asking the person behind the client, past the agent, in both generations of the protocol."""

import hashlib
import json
import secrets
from collections.abc import Mapping, Sequence
from typing import Any, Final, Literal, TypeAlias

from mcp.server.mcpserver import Context
from mcp.shared.exceptions import MCPError
from mcp.types import (
    ElicitRequest,
    ElicitRequestFormParams,
    ElicitRequestURLParams,
    ElicitResult,
    InputRequiredResult,
)

_Question: TypeAlias = ElicitRequestFormParams | ElicitRequestURLParams
# From this revision on, a tool returns its question and is called again with the answer.
_ROUND_TRIPS_SINCE: Final = "2026-07-28"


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


class Person:
    """Has one open question at a time. An answer counts once, and for that question only."""

    def __init__(self, role: str) -> None:
        self._role = role
        self._open: tuple[str, str] | None = None

    async def fill(
        self,
        context: Context[Any, Any],
        message: str,
        properties: Mapping[str, Any],
        required: Sequence[str],
        about: str = "",
    ) -> Mapping[str, Any] | None:
        """Give None unless they accept. `about` ties the answer to more than the message."""
        schema = {"type": "object", "properties": dict(properties), "required": list(required)}
        params = ElicitRequestFormParams(message=message, requested_schema=schema)
        answer = await self._ask(context, params, about)
        return answer.content or {} if answer and answer.action == "accept" else None

    async def visit(self, context: Context[Any, Any], message: str, url: str) -> bool:
        answer = await self._ask(context, ElicitRequestURLParams(message=message, url=url), "")
        return answer is not None and answer.action == "accept"

    async def _ask(
        self, context: Context[Any, Any], params: _Question, about: str
    ) -> ElicitResult | None:
        if (context.protocol_version or "") < _ROUND_TRIPS_SINCE:
            return await _ask_now(context, params)
        spelled = json.dumps([about, params.model_dump(mode="json")])
        digest = hashlib.sha256(spelled.encode()).hexdigest()
        answer = (context.input_responses or {}).get(self._role)
        if self._open == (digest, context.request_state) and isinstance(answer, ElicitResult):
            self._open = None
            return answer
        self._open = (digest, secrets.token_hex(16))
        requests: Any = {self._role: ElicitRequest(params=params)}
        raise Asking(InputRequiredResult(input_requests=requests, request_state=self._open[1]))


async def _ask_now(context: Context[Any, Any], params: _Question) -> ElicitResult | None:
    session, request_id = context.session, context.request_id
    try:
        answer: ElicitResult = await (
            session.elicit_url(params.message, params.url, secrets.token_hex(16), request_id)
            if isinstance(params, ElicitRequestURLParams)
            else session.elicit_form(params.message, params.requested_schema, request_id)
        )
    except (MCPError, ValueError):  # Its text may repeat what the person typed.
        return None
    return answer
