"""`stayguard doctor`: what works, and in which mode."""

from argparse import Namespace
from collections.abc import Callable, Iterator
from contextlib import closing
from typing import Literal, NamedTuple

import stayguard
from stayguard import Prompt, StayguardError
from stayguard_adapters.ports import Mode
from stayguard_adapters.sqlite import SqliteLedger

from ..terminal import BLOCKED, PASS, print_json, printable
from .settings import FILE_NAME, Settings, load_settings
from .wiring import (
    folder_of,
    home_of,
    house_files,
    open_channel,
    open_model,
    open_notifier,
    state_folder,
)


class Check(NamedTuple):
    part: str
    result: Literal["ok", "note", "problem"]
    detail: str


class _Doctor:
    def __init__(self, settings: Settings, *, try_notifying: bool) -> None:
        self.settings, self.try_notifying = settings, try_notifying
        self.mode: Mode = "unavailable"

    def checks(self) -> list[Check]:
        found = [*_tried("channel", self._channel), *_tried("ledger", self._ledger)]
        for id, listing in self.settings.listings.items():
            found += _tried(listing.name, self._house, id)
            found += _tried(listing.name, self._feeds, id)
        found += [*_tried("model", self._model), *_tried("notifications", self._notifier)]
        return list(dict.fromkeys(found))

    def _channel(self) -> Iterator[Check]:
        with closing(open_channel(self.settings)) as channel:
            status = channel.status()
            self.mode = status.mode
            yield from (Check("channel", "problem", each) for each in status.problems)
            if status.mode == "unavailable":
                return
            try:
                names = {each.id: each.name for each in channel.listings()}
            except StayguardError as error:
                if error.code != "not_supported":
                    raise
                yield Check("channel", "note", f"it names no listings; keep them in {FILE_NAME}")
                return
        yield Check("channel", "ok", f"{self.settings.channel.name}, {len(names)} listings")
        for id in sorted(names.keys() - self.settings.listings.keys()):
            yield Check(names[id], "problem", "not in the settings; run `stayguard init`")
        for id in sorted(self.settings.listings.keys() - names.keys()):
            yield Check(self.settings.listings[id].name, "note", "the channel does not list it")

    def _ledger(self) -> Iterator[Check]:
        path = state_folder(self.settings) / f"{self.settings.channel.name}.sqlite"
        with closing(SqliteLedger(path)) as ledger:
            yield Check("ledger", "ok", f"{path}, last sync: {ledger.mark('synced') or 'never'}")

    def _house(self, listing_id: str) -> Iterator[Check]:
        listing = self.settings.listings[listing_id]
        houses = {
            name: stayguard.parse_house(markdown)
            for name, markdown in house_files(self.settings, listing).items()
        }
        yield Check(listing.name, "ok", f"{listing.house}, {listing.time_zone}")
        for name, house in houses.items():
            for warning in house.warnings:
                yield Check(name, "note", f"line {warning.line}: {warning.message}")
        if (common := houses.get(self.settings.common)) and common.codes:
            yield Check(self.settings.common, "note", "its codes go to the guests of every flat")
        if not any(house.codes is not None for house in houses.values()):
            yield Check(listing.name, "note", "no codes section, so no door code is guarded")

    def _feeds(self, listing_id: str) -> Iterator[Check]:
        home = home_of(self.settings, listing_id, self.settings.listings[listing_id])
        for number, feed in enumerate(home.feeds, 1):
            yield Check(home.name, "ok", f"feed {number} has {len(feed.reservations())} events")

    def _model(self) -> Iterator[Check]:
        model = self.settings.model
        if model.provider == "none":
            yield Check("model", "note", f"none is set in {FILE_NAME}, so you write each reply")
            return
        open_model(model).complete(Prompt("Answer in one word.", "Say hello."))
        yield Check("model", "ok", f"{model.provider} {model.name} answers".replace("  ", " "))

    def _notifier(self) -> Iterator[Check]:
        part, notify = "notifications", open_notifier(enough=all)
        if notify is None:
            yield Check(part, "note", "off; set STAYGUARD_NOTIFY to hear of emergencies")
        elif not self.try_notifying:
            yield Check(part, "note", "set; try them with `stayguard doctor --notify`")
        elif notify("stayguard", "Notifications work."):
            yield Check(part, "ok", "one was sent")
        else:
            yield Check(part, "problem", "an address in STAYGUARD_NOTIFY failed; check each")


def _tried(part: str, checks: Callable[..., Iterator[Check]], *arguments: str) -> Iterator[Check]:
    try:
        yield from checks(*arguments)
    except StayguardError as error:
        yield Check(part, "problem", error.message)


def run(options: Namespace) -> int:
    doctor = _Doctor(load_settings(folder_of(options)), try_notifying=options.notify)
    checks = doctor.checks()
    if options.json:
        print_json({"mode": doctor.mode, "checks": [each._asdict() for each in checks]})
    else:
        for check in checks:
            print(printable(f"{check.result.upper():8}{check.part}: {check.detail}"))
        print(f"Mode: {doctor.mode.replace('_', '-')}")
    has_problem = doctor.mode == "unavailable" or any(c.result == "problem" for c in checks)
    return BLOCKED if has_problem else PASS
