"""`stayguard.toml`: reading it, with errors that name the key to mend."""

import os
import re
import tomllib
from collections.abc import Callable, Mapping
from datetime import time
from functools import cache
from pathlib import Path
from typing import Any, Final, TypeVar
from zoneinfo import ZoneInfo, available_timezones

import attrs
from attrs import field, frozen

from stayguard import StayguardError

from ..files import bad_input, read_text

FILE_NAME: Final = "stayguard.toml"
VERSION: Final = 1
CHANNELS: Final = ("smoobu", "beds24", "gateway")
PROVIDERS: Final = ("none", "anthropic", "ollama")

# What pasting from a page or a chat leaves outside quotes: a code fence, or a no-break space.
_PASTED: Final = re.compile(r"""(?P<quoted>"[^"\n]*"|'[^'\n]*')|^```\w*$|\xa0""", re.MULTILINE)
_CLOCK: Final = re.compile(
    r"(?P<hour>[01]?[0-9]|2[0-3])(?:[:.h](?P<minute>[0-5][0-9])(?::00)?)?"
    r"\s?(?:(?P<half>[ap])\.?m\.?|h)?"
)

_Record = TypeVar("_Record")


class _Wanted(Exception):
    """What a value should have been. The value itself may be a secret, and is never shown."""


def _text(value: object) -> str:
    if not isinstance(value, str) or "\0" in value:
        raise _Wanted("a text in quotes")
    return value.strip()


def _texts(value: object) -> tuple[str, ...]:
    return tuple(filter(None, map(_text, value if isinstance(value, list) else [value])))


def _currency(value: object) -> str:
    if not re.fullmatch("(?:[A-Za-z]{3})?", code := _text(value)):
        raise _Wanted('a code of three letters, such as "EUR"')
    return code.upper()


def _flag(value: object) -> bool:
    words = {"true": True, "yes": True, "false": False, "no": False}
    if (flag := words.get(str(value).strip().lower())) is None:
        raise _Wanted("true or false")
    return flag


def _count(least: int) -> Callable[[object], int]:
    def read(value: object) -> int:
        if not re.fullmatch("[0-9]{1,7}", str(value).strip()) or int(str(value)) < least:
            raise _Wanted(f"a whole number, {least} or more")
        return int(str(value))

    return read


def _choice(choices: tuple[str, ...]) -> Callable[[object], str]:
    def read(value: object) -> str:
        if (word := str(value).strip().lower()) not in choices:
            raise _Wanted(f"one of {', '.join(choices)}")
        return word

    return read


def _clock(value: object) -> time | None:
    if isinstance(value, time) or value == "":
        return value if isinstance(value, time) else None
    match = _CLOCK.fullmatch(str(value).strip().lower())
    # A bare "3" could be either half of the day.
    if match and (match["minute"] or match["half"] or match[0].endswith("h")):
        hour, minute = int(match["hour"]), int(match["minute"] or 0)
        if match["half"] and 1 <= hour <= 12:
            return time(hour % 12 + 12 * (match["half"] == "p"), minute)
        if not match["half"]:
            return time(hour, minute)
    raise _Wanted('a time such as "15:00" or "3 pm"')


@cache
def _zone_names() -> Mapping[str, str]:
    return {name.lower(): name for name in available_timezones()}


def zone_named(name: str) -> ZoneInfo | None:
    key = _zone_names().get(name.strip().replace(" ", "_").lower())
    return ZoneInfo(key) if key else None


def _zone(value: object) -> ZoneInfo:
    if (zone := zone_named(str(value))) is None:
        raise _Wanted('the name of a time zone, such as "Europe/Rome"')
    return zone


def _setting(read: Callable[[object], object], default: Any = attrs.NOTHING) -> Any:
    return field(default=default, metadata={"read": read}, repr=False)


@frozen
class ChannelSettings:
    name: str = _setting(_choice(CHANNELS))
    base_url: str = _setting(_text, "")
    # The gateway's own file.
    file: str = _setting(_text, "gateway.toml")
    # The zone in which Smoobu writes its times.
    time_zone: ZoneInfo | None = _setting(_zone, None)


@frozen
class ModelSettings:
    provider: str = _setting(_choice(PROVIDERS), "none")
    name: str = _setting(_text, "")
    base_url: str = _setting(_text, "")
    max_tokens: int | None = _setting(_count(1), None)
    num_ctx: int | None = _setting(_count(1), None)
    timeout: int | None = _setting(_count(1), None)


@frozen
class ListingSettings:
    name: str = _setting(_text)
    house: str = _setting(_text)
    time_zone: ZoneInfo = _setting(_zone)
    check_in: time | None = _setting(_clock, None)
    check_out: time | None = _setting(_clock, None)
    registers_guests: bool = _setting(_flag, False)
    hold_codes_until: time | None = _setting(_clock, None)
    units: int = _setting(_count(1), 1)
    currency: str = _setting(_currency, "")
    ical: tuple[str, ...] = _setting(_texts, ())


@frozen
class _General:
    version: int = _setting(_count(1))
    common: str = _setting(_text, "")
    grace_days: int = _setting(_count(0), 2)
    keep_days: int = _setting(_count(30), 90)


@frozen
class Settings:
    folder: Path
    common: str
    grace_days: int
    keep_days: int
    channel: ChannelSettings
    model: ModelSettings
    listings: Mapping[str, ListingSettings]

    def path(self, name: str) -> Path:
        return self.folder / os.path.expanduser(name.replace("\\", "/"))


def settings_text(folder: Path) -> str:
    if not (folder / FILE_NAME).is_file():
        raise StayguardError(
            "no_settings",
            f"there is no {FILE_NAME} in {folder}; run `stayguard init`, or name its folder "
            "with --dir",
        )
    text = read_text(str(folder / FILE_NAME), "the settings")
    return _PASTED.sub(lambda found: found["quoted"] or " ", text)


def load_settings(folder: Path) -> Settings:
    return parse_settings(settings_text(folder), folder)


def parse_settings(text: str, folder: Path) -> Settings:
    try:
        top = _table(tomllib.loads(text), "the file")
    except (ValueError, RecursionError) as error:
        place = re.search(r"\(at ([^()]*)\)$", str(error))
        raise bad_input(
            f"{FILE_NAME} is not TOML{f' at {place[1]}' if place else ''}; give each key once, put "
            'straight quotes (") around texts, and write / in paths'
        ) from None
    version = str(top.get("version")).strip()
    if re.fullmatch("[0-9]{1,7}", version) and int(version) > VERSION:
        raise StayguardError(
            "unsupported_version", f"{FILE_NAME} comes from a newer stayguard; upgrade to read it"
        )
    channel = _record(ChannelSettings, top.pop("channel", {}), "channel.")
    model = _record(ModelSettings, top.pop("model", {}), "model.")
    tables = top.pop("listings", {})
    _table(tables, "listings")
    listings = {
        id.strip(): _record(ListingSettings, each, f"listings.{id}.") for id, each in tables.items()
    }
    if len(listings) < len(tables):
        raise bad_input(f"{FILE_NAME} gives one listing twice; keep the one that is right")
    general = _record(_General, top, "")
    return Settings(
        folder, general.common, general.grace_days, general.keep_days, channel, model, listings
    )


def _table(value: object, place: str) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise bad_input(f"in {FILE_NAME}, {place} must be a table under a heading: [{place}]")
    table = {key.strip().lower().replace("-", "_"): item for key, item in value.items()}
    if len(table) < len(value):
        raise bad_input(f"in {FILE_NAME}, {place} gives one key twice; keep the one that is right")
    return table


def _record(kind: type[_Record], value: object, prefix: str) -> _Record:
    table = _table(value, prefix.rstrip(".") or "the file")
    fields = attrs.fields_dict(kind)  # type: ignore[arg-type]
    # A misspelt key must not switch a guard off unnoticed.
    for key in sorted(table.keys() - fields.keys()):
        known = ", ".join([*fields, *(() if prefix else ("[channel]", "[model]", "[listings.ID]"))])
        raise bad_input(f"{FILE_NAME} has an unknown key {prefix}{key}; use: {known}")
    values: dict[str, object] = {}
    for name, each in fields.items():
        if name not in table and each.default is attrs.NOTHING:
            raise bad_input(f"{FILE_NAME} lacks {prefix}{name}; add it")
        try:
            values |= {name: each.metadata["read"](table[name])} if name in table else {}
        except _Wanted as wanted:
            raise bad_input(f"in {FILE_NAME}, {prefix}{name} must be {wanted}") from None
    return kind(**values)
