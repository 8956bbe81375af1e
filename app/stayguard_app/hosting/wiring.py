"""Making a `Desk` from a host's folder."""

import logging
import os
from argparse import Namespace
from collections.abc import Callable, Iterable
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import Any, Final

from stayguard import Prompt, StayguardError
from stayguard_adapters.beds24 import Beds24
from stayguard_adapters.ports import AdapterError, Channel, Feed, Model
from stayguard_adapters.smoobu import Smoobu
from stayguard_adapters.sqlite import SqliteLedger

from ..desk import Desk, Home
from ..files import bad_input, read_text
from .keys import TokenFile, find_key, need_key
from .settings import FILE_NAME, ListingSettings, ModelSettings, Settings, load_settings

# Beds24's credits come back after five minutes.
_PATIENT_SECONDS: Final = 310
_SILENCE: Final = logging.NullHandler()


def folder_of(options: Namespace) -> Path:
    named = getattr(options, "dir", None) or os.environ.get("STAYGUARD_DIR")
    return Path(os.path.expanduser(named or ".")).absolute()


def open_desk(folder: Path, *, patient: bool = False) -> Desk:
    """A `patient` desk waits out a spent rate limit, where another would say when to try again."""
    settings = load_settings(folder)
    homes = [home_of(settings, id, listing) for id, listing in settings.listings.items()]
    with ExitStack() as undo:
        channel = open_channel(settings, patient=patient)
        undo.callback(channel.close)
        # Ids mean nothing across channels, so each has its own ledger.
        ledger = SqliteLedger(state_folder(settings) / f"{settings.channel.name}.sqlite")
        undo.pop_all()
    return Desk(
        channel,
        ledger,
        homes,
        model=None if settings.model.provider == "none" else _LateModel(settings.model),
        notify=open_notifier(),
        grace_days=settings.grace_days,
        keep_days=settings.keep_days,
    )


def state_folder(settings: Settings) -> Path:
    folder = settings.folder / ".stayguard"
    try:
        folder.mkdir(mode=0o700, exist_ok=True)
        if not (folder / ".gitignore").exists():
            (folder / ".gitignore").write_text("*\n")
    except OSError as error:
        raise StayguardError(
            "storage", f"cannot write to {folder}: {error.strerror}; check its permissions"
        ) from None
    return folder


def _given(**options: object) -> dict[str, Any]:
    return {name: value for name, value in options.items() if value}


def open_channel(settings: Settings, *, patient: bool = False) -> Channel:
    channel = settings.channel
    # Rows that cannot be read are listed by `sync`, so the log would say them twice.
    logging.getLogger("stayguard.channels").addHandler(_SILENCE)
    if channel.name == "gateway":
        from stayguard_adapters.gateway import Gateway

        return Gateway.from_file(settings.path(channel.file))
    options = _given(base_url=channel.base_url, max_wait=patient and _PATIENT_SECONDS)
    if channel.name == "smoobu":
        options |= _given(time_zone=channel.time_zone and channel.time_zone.key)
        return Smoobu(need_key("SMOOBU_API_KEY"), need_key("SMOOBU_API_SECRET"), **options)
    seed = find_key("BEDS24_REFRESH_TOKEN")
    store = TokenFile(state_folder(settings) / "beds24-tokens.json", seed)
    if not seed and not store.load() and (token := find_key("BEDS24_LONG_LIFE_TOKEN")):
        return Beds24(long_life_token=token, **options)
    return Beds24(seed, store=store, **options)


def open_model(model: ModelSettings) -> Model:
    options = _given(base_url=model.base_url, max_tokens=model.max_tokens, timeout=model.timeout)
    if model.provider == "ollama":
        from stayguard_adapters.ollama import Ollama

        return Ollama(model.name, **options, **_given(num_ctx=model.num_ctx))
    from stayguard_adapters.anthropic import Anthropic

    return Anthropic(need_key("ANTHROPIC_API_KEY"), **options, **_given(model=model.name))


class _LateModel:
    """Opens the model when it is asked, so that a missing key never stops a reply by hand."""

    def __init__(self, settings: ModelSettings) -> None:
        self._settings = settings

    def complete(self, prompt: Prompt) -> str:
        try:
            model = open_model(self._settings)
        except StayguardError as error:
            raise AdapterError("unauthorized", error.message) from None
        return model.complete(prompt)


def open_notifier(
    enough: Callable[[Iterable[bool]], bool] = any,
) -> Callable[[str, str], bool] | None:
    """By default one address is `enough`, or a dead one would make the others ring at each sync."""
    addresses = (find_key("STAYGUARD_NOTIFY") or "").split()
    if not addresses:
        return None

    def notify(title: str, body: str) -> bool:
        reached = [_notify(address, title, body) for address in addresses]
        return enough(reached)

    return notify


def _notify(address: str, title: str, body: str) -> bool:
    import apprise

    for name in ("apprise", "urllib3.connectionpool"):  # They quote addresses, which hold tokens.
        logging.getLogger(name).disabled = True
    notifier = apprise.Apprise()
    return notifier.add(address) and bool(
        notifier.notify(title=title, body=body, body_format=apprise.NotifyFormat.TEXT)
    )


def home_of(settings: Settings, listing_id: str, listing: ListingSettings) -> Home:
    return Home(
        listing_id,
        listing.name or listing_id,
        listing.time_zone,
        partial(_read_house, settings, listing),
        check_in_time=listing.check_in,
        check_out_time=listing.check_out,
        registers_guests=listing.registers_guests,
        hold_codes_until=listing.hold_codes_until,
        units=listing.units,
        currency=listing.currency or None,
        feeds=[_feed(settings, source, listing_id, listing) for source in listing.ical],
    )


def _feed(settings: Settings, source: str, listing_id: str, listing: ListingSettings) -> Feed:
    from stayguard_adapters.ical import Ical

    place = source if "://" in source else settings.path(source)
    try:
        return Ical(place, listing_id, time_zone=listing.time_zone.key)
    except StayguardError as error:
        raise bad_input(f"in {FILE_NAME}, listings.{listing_id}.ical: {error.message}") from None


def house_files(settings: Settings, listing: ListingSettings) -> dict[str, str]:
    """Give the listing's own file and the common one, by name."""
    if not listing.house:
        raise bad_input(f"{listing.name} has no house file; name one as `house` in {FILE_NAME}")
    hint = f"check its name in {FILE_NAME}"
    files = {
        name: read_text(str(settings.path(name)), "a house file", hint=hint)
        for name in filter(None, (listing.house, settings.common))
    }
    if not files[listing.house].strip():
        raise bad_input(
            f"{listing.house} is empty, so no door code could be recognised; fill it in"
        )
    return files


def _read_house(settings: Settings, listing: ListingSettings) -> str:
    # The heading ends a codes section that stands last in the first file.
    return "\n\n# For all homes\n\n".join(house_files(settings, listing).values())
