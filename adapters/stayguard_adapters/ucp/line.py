"""The line to one merchant: its endpoints, pages, retries and reference."""

from collections.abc import Callable, Mapping
from datetime import datetime
from typing import Final

from attrs import define, field

import stayguard
from stayguard import Disclosure

from .confidential import Secrets
from .discovery import Surface
from .errors import Fault, Malformed, Refused
from .messages import errors_in, errors_of, known_refusal, refusal_of, warnings_of
from .profile import SHOPPING, TRANSPORTS
from .shapes import Json, at, text
from .transport import Call, Mcp, Operation, Rest, Transport
from .web import Web

MAX_PAGES: Final = 5


@define(kw_only=True)
class Line:
    """`transport` is a preference. `warnings` came with the pages that were last read."""

    web: Web
    surface: Surface
    profile: str
    sleep: Callable[[float], None]
    now: Callable[[], datetime]
    transport: str | None = None
    currency: str | None = None
    headers: Mapping[str, str] = field(factory=dict, repr=False)
    warnings: list[Disclosure] = field(factory=list, init=False, repr=False)
    secrets: Secrets = field(factory=Secrets, init=False, repr=False)
    _transports: dict[str, Transport] = field(factory=dict, init=False, repr=False)

    def __attrs_post_init__(self) -> None:
        for value in self.headers.values():
            self.secrets.add(value.removeprefix("Bearer "))

    def pages(self, operation: Operation, body: Json) -> tuple[list[Json], bool]:
        """Give the pages, and whether there are more."""
        pages: list[Json] = []
        cursors: list[str] = []
        self.warnings = []
        while True:
            more = {"pagination": {"cursor": cursors[-1]}} if cursors else {}
            page = self.patiently(SHOPPING, Call(operation, None, self.body({**body, **more})))
            if errors_of(page) and not (page.get("products") or page.get("windows")):
                raise refusal_of(errors_of(page), text(page, "continue_url"))
            pages.append(page)
            self.warnings += [each for each in warnings_of(page) if each not in self.warnings]
            if not at(page, "pagination", "has_next_page"):
                return pages, False
            cursor = text(page, "pagination", "cursor")
            if cursor is None or cursor in cursors or len(pages) == MAX_PAGES:
                return pages, True
            cursors.append(cursor)

    def body(self, body: Json) -> Json:
        context = {"context": {"currency": self.currency}} if self.currency else {}
        return self.secrets.sign({**body, **context})

    def patiently(self, service: str, call: Call) -> Json:
        """For calls that buy nothing."""
        attempt = 0
        while True:
            attempt += 1
            try:
                return self.once(service, call)
            except Malformed:
                raise
            except Fault as fault:
                plan = stayguard.plan_retry(
                    fault.status, attempt, retry_after=fault.retry_after, now=self.now()
                )
                if plan.action != "retry":
                    fault.advice = plan.text
                    raise
            self.sleep(plan.wait)

    def once(self, service: str, call: Call) -> Json:
        try:
            answer: Json = self.secrets.take(self._transport(service).send(call))
        except Fault as fault:
            details = fault.details = self.secrets.take(fault.details)
            is_refusal = fault.status is not None and 400 <= fault.status < 500
            if is_refusal and any(map(known_refusal, errors := errors_in(details))):
                raise refusal_of(errors, text(details, "continue_url")) from None
            raise
        if text(answer, "ucp", "status") == "error":
            raise refusal_of(errors_of(answer), text(answer, "continue_url"))
        return answer

    def offers(self, service: str, capability: str) -> bool:
        profile = self.surface.profile
        return bool(profile and capability in profile.capabilities and self._endpoint(service))

    def _endpoint(self, service: str) -> tuple[str, str] | None:
        endpoints = self.surface.profile.endpoints if self.surface.profile else {}
        for transport in (self.transport, self.surface.transport, *TRANSPORTS):
            if transport and (service, transport) in endpoints:
                return transport, endpoints[service, transport]
        return None

    def _transport(self, service: str) -> Transport:
        if service not in self._transports:
            if (endpoint := self._endpoint(service)) is None:
                raise Refused("not_bookable")
            kind = Mcp if endpoint[0] == "mcp" else Rest
            self._transports[service] = kind(self.web, endpoint[1], self.profile, self.headers)
        return self._transports[service]
