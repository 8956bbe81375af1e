"""One request, read whole, and the templates that answer it."""

import json
from collections.abc import Mapping, Sequence
from typing import Final, Self
from urllib.parse import parse_qs, urlencode

from attrs import field, frozen
from jinja2 import Environment, PackageLoader, StrictUndefined
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response

from .audit import details
from .words import LANGUAGES, Words, language_names

# Several times the longest reply, with every character escaped.
_MAX_BODY: Final = 1_000_000
_LANGUAGE_COOKIE: Final = "stayguard_language"
_YEAR_SECONDS: Final = 365 * 24 * 60 * 60


def thread_address(thread_id: str | None) -> str:
    """Addresses are relative, so no page holds the token. With no thread, it is the inbox."""
    return "./" if thread_id is None else f"thread?{urlencode({'id': thread_id})}"


_TEMPLATES: Final = Environment(
    loader=PackageLoader(__package__),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_TEMPLATES.globals.update(
    thread_address=thread_address, languages=language_names(), details=details
)


@frozen
class Visit:
    query: Mapping[str, str]
    fields: Mapping[str, Sequence[str]] = field(repr=False)
    words: Words

    @classmethod
    async def read(cls, request: Request) -> Self:
        body = bytearray()
        async for chunk in request.stream():
            body += chunk
            if len(body) > _MAX_BODY:
                raise HTTPException(413)
        query = request.query_params
        chosen = query.get("language") or request.cookies.get(_LANGUAGE_COOKIE)
        words = Words.choose(chosen, accepted=request.headers.get("accept-language", ""))
        return cls(query, parse_qs(body.decode(errors="replace"), keep_blank_values=True), words)

    def posted(self, name: str) -> str:
        return self.fields.get(name, [""])[-1]

    def page(self, name: str, values: Mapping[str, object], status: int = 200) -> Response:
        # A channel's JSON can hold half of a surrogate pair.
        response = HTMLResponse(self._render(name, values).encode(errors="replace"), status)
        if (language := self.query.get("language")) in LANGUAGES:
            response.set_cookie(_LANGUAGE_COOKIE, str(language), _YEAR_SECONDS, httponly=True)
        return response

    def regions(
        self, names: Sequence[str], values: Mapping[str, object], **more: object
    ) -> Response:
        """Answer the script with new contents for the elements with these ids."""
        regions = {name: self._render(f"regions/{name}", values) for name in names}
        return Response(json.dumps({"regions": regions, **more}), media_type="application/json")

    def _render(self, name: str, values: Mapping[str, object]) -> str:
        template = _TEMPLATES.get_template(f"{name}.html")
        return template.render(values, t=self.words, query=self.query)
