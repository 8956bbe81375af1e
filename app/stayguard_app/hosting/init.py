"""`stayguard init`: settings and starter files. It adds, and never overwrites."""

import re
import sys
import unicodedata
from argparse import Namespace
from collections import Counter
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from typing import Any, Final

import tomlkit
from attrs import frozen

import stayguard
from stayguard import StayguardError
from stayguard_adapters.beds24 import Beds24
from stayguard_adapters.ports import Channel, Listing

from ..files import bad_input
from ..private_files import replace_file
from ..terminal import PASS, print_json, printable
from .keys import find_key
from .settings import (
    FILE_NAME,
    PROVIDERS,
    VERSION,
    Settings,
    parse_settings,
    settings_text,
    zone_named,
)
from .wiring import folder_of, open_channel

_HOUSES: Final = "casa"
_COMMON: Final = f"{_HOUSES}/_common.md"
_COMMON_STARTER: Final = """\
## Tone
Write warmly and briefly, as a host who is glad to have the guest.

## House rules

## Getting around
"""
_HEADINGS: Final = ("Address and arrival", "Wi-Fi", "Parking", "Appliances", "Check-out")
_KEYS_OF_CHANNELS: Final = {
    "smoobu": ("SMOOBU_API_KEY",),
    "beds24": ("BEDS24_INVITE_CODE", "BEDS24_REFRESH_TOKEN", "BEDS24_LONG_LIFE_TOKEN"),
}
_NOTES: Final = {
    "known": "already in the settings",
    "same_name": "found",
    "suggested": "suggested by its name; make sure that it is this flat's file",
    "written": "a starter file; fill it in",
    "ambiguous": f"not certain; name the right file as `house` in {FILE_NAME}",
}


@frozen
class Pairing:
    house: str
    how: str
    candidates: tuple[str, ...] = ()


def run(options: Namespace) -> int:
    folder = folder_of(options)
    is_new = not (folder / FILE_NAME).exists()
    document = _new_document(options) if is_new else tomlkit.parse(_checked_text(folder, options))
    if options.model_url and not options.model:
        raise bad_input("--model-url needs --model too")
    if options.model and not is_new:
        _set_model(document, _model_table(options))
    settings = parse_settings(tomlkit.dumps(document), folder)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with closing(open_channel(settings)) as channel:
            _redeem_invite(channel)
            listings = list(channel.listings())
        pairings = _add_listings(document, settings, listings, options.time_zone)
        text = tomlkit.dumps(document)
        parse_settings(text, folder)
        _write_starters(settings, listings, pairings)
        replace_file(folder / FILE_NAME, text.encode())
    except OSError as error:
        raise bad_input(f"cannot write in {folder}: {error.strerror}; name another --dir") from None
    _report(options, folder, listings, pairings)
    return PASS


def _checked_text(folder: Path, options: Namespace) -> str:
    text = settings_text(folder)
    channel = parse_settings(text, folder).channel
    if options.channel not in {None, channel.name} or options.base_url not in {
        None,
        channel.base_url,
    }:
        raise bad_input(f"{FILE_NAME} names another channel; edit it, or use another --dir")
    return text


def _new_document(options: Namespace) -> Any:
    with_keys = [name for name, keys in _KEYS_OF_CHANNELS.items() if any(map(find_key, keys))]
    if not options.channel and len(with_keys) != 1:
        raise bad_input("say where your guests write: --channel smoobu, beds24 or gateway")
    document = tomlkit.document()
    document.add(tomlkit.comment("docs/hosting.md explains each key. Keys never go in this file."))
    document.update(version=VERSION, common=_COMMON)
    channel = {"name": options.channel or with_keys[0], "base_url": options.base_url}
    document["channel"] = {key: value for key, value in channel.items() if value}
    document["model"] = _model_table(options)
    return document


def _model_table(options: Namespace) -> dict[str, str]:
    provider, _, name = (options.model or "none").partition(":")
    if provider.lower() == "ollama" and not name:
        raise bad_input("name the Ollama model too, as in --model ollama:llama3.2")
    if provider.lower() not in PROVIDERS:
        raise bad_input("--model must be anthropic, anthropic:NAME, ollama:NAME or none")
    table = {"provider": provider.lower(), "name": name, "base_url": options.model_url}
    return {key: value for key, value in table.items() if value}


def _key_in(table: Any, name: str) -> str:
    return next((each for each in table if each.lower() == name), name)


def _set_model(document: Any, chosen: dict[str, str]) -> None:
    """Another model of the same provider keeps the address and the limits that the host set."""
    key = _key_in(document, "model")
    old = {name.lower().replace("-", "_"): value for name, value in document.get(key, {}).items()}
    is_same = str(old.get("provider")).lower() == chosen["provider"]
    document[key] = {name: old[name] for name in old if is_same and name != "name"} | chosen


def _redeem_invite(channel: Channel) -> None:
    """A code works once, and may still stand in the environment when `init` runs again."""
    code = find_key("BEDS24_INVITE_CODE") if isinstance(channel, Beds24) else None
    if isinstance(channel, Beds24) and code and (status := channel.status()).mode != "sending":
        try:
            channel.redeem(code)
        except StayguardError:
            if status.mode == "unavailable":
                raise


def _add_listings(
    document: Any, settings: Settings, listings: Sequence[Listing], zone: str | None
) -> dict[str, Pairing]:
    new = [each for each in listings if each.id not in settings.listings]
    if zone and not zone_named(zone):
        raise bad_input("--time-zone must be the name of a time zone, such as Europe/Rome")
    zones = {each.id: zone_named(each.time_zone or "") or zone_named(zone or "") for each in new}
    if not all(zones.values()):
        raise bad_input(
            "the channel does not say in which time zone your flats are, and door codes open by "
            "their day; add it, as in --time-zone Europe/Rome"
        )
    pairings = {id: Pairing(each.house, "known") for id, each in settings.listings.items()}
    pairings |= _pair(settings, new)
    key = _key_in(document, "listings")
    for listing in new:
        code = listing.currency or ""
        times = {"check_in": listing.check_in_time, "check_out": listing.check_out_time}
        document.setdefault(key, tomlkit.table(is_super_table=True))[listing.id] = {
            "name": printable(listing.name),
            "house": pairings[listing.id].house,
            "time_zone": str(zones[listing.id]),
            **{name: time.isoformat("minutes") if time else "" for name, time in times.items()},
            "registers_guests": False,
            "hold_codes_until": "",
            **({"currency": code} if re.fullmatch("[A-Z]{3}", code) else {}),
            **({"units": listing.units} if listing.units > 1 else {}),
        }
    return pairings


def _pair(settings: Settings, listings: Sequence[Listing]) -> dict[str, Pairing]:
    """A wrong file would give a guest another flat's codes, so a doubt is left to the host."""
    used = {settings.path(each.house) for each in settings.listings.values()}
    used.add(settings.path(settings.common))
    files = sorted(each for each in (settings.folder / _HOUSES).glob("*") if each.is_file())
    free = {
        each.stem: f"{_HOUSES}/{each.name}"
        for each in files
        if each.suffix.lower() in {".md", ".markdown", ".txt"} and each not in used
    }
    # A file with a listing's very name is not offered to its neighbour, "Loft 2" beside "Loft".
    exact = {each.id: [s for s in free if _slug(s) == _slug(each.name)] for each in listings}
    rest = [stem for stem in free if not any(stem in stems for stems in exact.values())]
    matches = {
        each.id: exact[each.id] or stayguard.match_name(each.name, rest).listings
        for each in listings
    }
    wanted = Counter(stem for stems in matches.values() for stem in stems)
    taken = {each.stem.lower() for each in (*files, *used)}
    pairings = {}
    for listing in listings:
        stems = matches[listing.id]
        candidates = tuple(free[stem] for stem in stems)
        if len(stems) == 1 and wanted[stems[0]] == 1:
            how = "same_name" if _slug(stems[0]) == _slug(listing.name) else "suggested"
            pairings[listing.id] = Pairing(candidates[0], how)
        elif stems:
            pairings[listing.id] = Pairing("", "ambiguous", candidates)
        else:
            stem = _slug(listing.name) or "listing"
            while stem in taken:
                stem += f"-{_slug(listing.id)}"
            taken.add(stem)
            pairings[listing.id] = Pairing(f"{_HOUSES}/{stem}.md", "written")
    return pairings


def _slug(name: str) -> str:
    letters = unicodedata.normalize("NFKD", name.casefold())
    bare = "".join(each for each in letters if not unicodedata.combining(each))
    return re.sub(r"[\W_]+", "-", bare)[:60].strip("-")


def _write_starters(
    settings: Settings, listings: Sequence[Listing], pairings: dict[str, Pairing]
) -> None:
    starters = {_COMMON: _COMMON_STARTER} if settings.common == _COMMON else {}
    sections = "".join(f"\n## {heading}\n" for heading in (*_HEADINGS, "Access codes"))
    for listing in listings:
        if pairings[listing.id].how == "written":
            starters[pairings[listing.id].house] = f"# {printable(listing.name)}\n{sections}"
    for name, text in starters.items():
        path = settings.path(name)
        path.parent.mkdir(mode=0o700, exist_ok=True)
        if not path.exists():
            replace_file(path, text.encode())


def _report(
    options: Namespace, folder: Path, listings: Sequence[Listing], pairings: dict[str, Pairing]
) -> None:
    if options.json:
        rows = [
            {"id": each.id, "name": each.name, "house": pairing.house or None}
            | {"how": pairing.how, "candidates": pairing.candidates}
            for each in listings
            for pairing in [pairings[each.id]]
        ]
        print_json({"settings": str(folder / FILE_NAME), "listings": rows})
        return
    print(printable(f"Wrote {folder / FILE_NAME}"))
    for listing in listings:
        pairing = pairings[listing.id]
        house = pairing.house or " or ".join(pairing.candidates)
        print(printable(f"  {listing.id}  {listing.name} -> {house} ({_NOTES[pairing.how]})"))
    if not listings:
        print("The channel has no listings.", file=sys.stderr)
    print(
        f"Next: fill in the house files and {_COMMON}, check each listing's times and "
        "`registers_guests`, and run `stayguard doctor`."
    )
