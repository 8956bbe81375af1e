"""What a merchant offers to agents, from six documents that are read in order and once each."""

import re
from collections.abc import Mapping
from typing import Final

from attrs import evolve, frozen

from .._http import Answer
from .errors import Fault, Unsafe
from .profile import LODGING, SHOPPING, TRANSPORTS, VERSIONS, Profile, read_profile
from .shapes import objects, text, texts
from .web import MAX_REDIRECTS, Web

UCP_PATH: Final = "/.well-known/ucp"
PATHS: Final = (
    "/agents.md",
    "/llms.txt",
    UCP_PATH,
    "/.well-known/acp.json",
    "/.well-known/agent-card.json",
    "/robots.txt",
)
_LONGEST_LINE: Final = 2100
_MOST_SERVICES: Final = 20
_ENDPOINT_KEYS: Final = {
    f"{prefix}{transport} endpoint": (service, transport)
    for prefix, service in (("", SHOPPING), ("lodging ", LODGING))
    for transport in TRANSPORTS
}
_KEYS: Final = {"ucp profile", "transport", "agent booking", "website", *_ENDPOINT_KEYS}
_DECLARATION: Final = re.compile(
    r"[-*+ \t]*+(?P<key>[A-Za-z][A-Za-z _-]*+)\**+:[* \t]*+"
    r"(?:\[[^\]]*+\]\((?P<target>[^\s)]++)\)|[`<\"]?(?P<value>[^\s`>\"]++)[`>\"]?)\s*+"
)


@frozen
class Offer:
    """One protocol that the merchant speaks, and the services that it lists there."""

    protocol: str
    version: str | None
    services: tuple[str, ...]


@frozen
class Surface:
    """`unread` lists documents that failed in another way than by being absent.

    `links` are candidates for the merchant's own page, best first and not yet screened.
    """

    origin: str
    name: str | None = None
    offers: tuple[Offer, ...] = ()
    profile: Profile | None = None
    transport: str | None = None
    is_closed: bool = False
    links: tuple[str, ...] = ()
    unread: tuple[str, ...] = ()


def declarations(markdown: str) -> dict[str, str]:
    """Take the `key: value` lines that describe the surface. All other text is ignored."""
    found: dict[str, str] = {}
    for line in markdown.splitlines():
        if len(line) <= _LONGEST_LINE and (match := _DECLARATION.fullmatch(line)):
            key = " ".join(re.split("[ _-]+", match["key"].lower().strip(" _-")))
            if key in _KEYS:
                found.setdefault(key, match["target"] or match["value"])
    return found


def bars_us(robots: str) -> bool:
    """A rule for `*` is meant for crawlers, and a profile invites agents. Ours must name us."""
    is_named = has_rules = False
    for line in robots.lower().splitlines():
        key, _, value = (part.strip() for part in line.partition("#")[0].partition(":"))
        if key == "user-agent":
            is_named, has_rules = (is_named and not has_rules) or value == "stayguard", False
        elif key in {"allow", "disallow"}:
            has_rules = True
            if is_named and key == "disallow" and value in {"/", "/*"}:
                return True
    return False


def discover(web: Web, origin: str) -> Surface:
    documents: dict[str, Answer | None] = {}
    unread = []
    for path in PATHS:
        try:
            documents[path] = _fetch(web, origin + path, is_profile=path == UCP_PATH)
        except (Fault, Unsafe) as error:
            if path == PATHS[0] and isinstance(error, Fault) and not error.left:
                raise
            if isinstance(error, Unsafe):
                web.check(origin)  # Only a redirect may be passed over.
            documents[path] = None
            unread.append(path)
    agents, llms, ucp, acp, card, robots = (documents[path] for path in PATHS)
    declared = declarations(_text(agents))
    if (address := declared.get("ucp profile")) and address not in {UCP_PATH, origin + UCP_PATH}:
        ucp = _fetch(web, _absolute(origin, address), is_profile=True)
    if ucp and ucp.body.strip() and ucp.json() is None:
        unread.append(UCP_PATH)
    listed, profile = _ucp(web, ucp)
    if profile:
        endpoints = {
            where: _absolute(origin, declared[key])
            for key, where in _ENDPOINT_KEYS.items()
            if key in declared
        }
        profile = evolve(profile, endpoints={**profile.endpoints, **endpoints})
    card_json = card.json() if card else None
    booking = declared.get("agent booking", "").lower().strip("*.!")
    transport = declared.get("transport", "").lower().strip("*.")
    links = (declared.get("website"), text(card_json, "provider", "url"))
    return Surface(
        origin=origin,
        name=_title(_text(agents)) or _title(_text(llms)) or text(card_json, "name"),
        offers=tuple(offer for offer in (listed, _acp(acp), _a2a(card_json)) if offer),
        profile=profile,
        transport=transport if transport in TRANSPORTS else None,
        is_closed=booking in {"no", "false"}
        or (booking not in {"yes", "true"} and bars_us(_text(robots))),
        links=tuple(filter(None, links)),
        unread=tuple(unread),
    )


def _fetch(web: Web, address: str, *, is_profile: bool) -> Answer | None:
    answer = web.read(address, redirects=0 if is_profile else MAX_REDIRECTS)
    if answer.status in {404, 410}:
        return None
    if answer.status != 200:
        raise Fault("a document of the merchant could not be read", status=answer.status)
    # Many sites answer every path with their home page.
    return None if answer.body.lstrip()[:14].lower().startswith((b"<!doc", b"<html")) else answer


def _text(answer: Answer | None) -> str:
    if answer is None:
        return ""
    is_wide = answer.body.startswith((b"\xff\xfe", b"\xfe\xff"))
    return answer.body.decode("utf-16" if is_wide else "utf-8-sig", "replace").replace("\r", "\n")


def _absolute(origin: str, address: str) -> str:
    return origin + address if address.startswith("/") else address


def _title(markdown: str) -> str | None:
    match = re.search(r"^# (.{1,100})$", markdown, re.MULTILINE)
    return match[1].strip() if match else None


def _ucp(web: Web, answer: Answer | None) -> tuple[Offer | None, Profile | None]:
    document = answer.json() if answer else None
    if not (version := text(document, "ucp", "version")):
        return None, None
    older: Mapping[str, str | None] = {
        each: text(document, "ucp", "supported_versions", each) for each in VERSIONS
    }
    profile = read_profile(document)
    if profile is None and (shared := next((each for each in VERSIONS if older[each]), None)):
        other = _fetch(web, older[shared] or "", is_profile=True)
        profile = read_profile(other.json()) if other else None
        if profile and profile.version != shared:
            profile = None
    services = sorted(profile.capabilities)[:_MOST_SERVICES] if profile else []
    return Offer("ucp", profile.version if profile else version, tuple(services)), profile


def _acp(answer: Answer | None) -> Offer | None:
    document = answer.json() if answer else None
    if text(document, "protocol", "name") != "acp":
        return None
    services = texts(document, "capabilities", "services")[:_MOST_SERVICES]
    return Offer("acp", text(document, "protocol", "version"), tuple(services))


def _a2a(card: object) -> Offer | None:
    interfaces = objects(card, "supportedInterfaces")
    if not text(card, "name") or not (interfaces or text(card, "url")):
        return None
    skills = [name for skill in objects(card, "skills") if (name := text(skill, "name"))]
    version = text(interfaces[0] if interfaces else card, "protocolVersion")
    return Offer("a2a", version, tuple(skills[:_MOST_SERVICES]))
