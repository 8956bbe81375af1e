"""An invented host's morning: three flats on a fake channel, and a desk over them."""

import sys
import tempfile
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import time, timedelta
from decimal import Decimal
from functools import partial
from pathlib import Path
from typing import Final, NamedTuple
from zoneinfo import ZoneInfo

from stayguard import Prompt, StayguardError, local_day
from stayguard_adapters.fakes.account import Account
from stayguard_adapters.fakes.clock import FakeClock
from stayguard_adapters.fakes.smoobu import FakeSmoobu
from stayguard_adapters.ports import Model
from stayguard_adapters.smoobu import Smoobu
from stayguard_adapters.sqlite import SqliteLedger

from ..desk import Desk, Home
from ..hosting.settings import FILE_NAME, load_settings
from ..hosting.wiring import folder_of, open_model
from ..terminal import printable

_ZONE: Final = ZoneInfo("Europe/Rome")
_SHARED: Final = """
## Parking
Guests park in the yard behind the house.

## Check-out
Check-out is by 10:00. A late check-out costs €25.

## Emergencies
The emergency number is 112. The gas valve is under the sink.

## Access codes
"""
_HOUSES: Final = {
    "Casa Limone": f"# Casa Limone\n{_SHARED}Key box: 4821\n",
    "Loft Aurora": f"# Loft Aurora\n{_SHARED}Key box: 7733\n",
    "Villa Verde": f"# Villa Verde\n\n## Arrival\nThe gate code is 9157.\n{_SHARED}Key box: 6042\n",
}


class Guest(NamedTuple):
    name: str
    flat: str
    arrives_in: int
    minutes_ago: int
    writes: str
    scripted_draft: str


GUESTS: Final = {
    "emergency": Guest(
        *("Giulia Ferri", "Villa Verde", -1, 4, "C'è un forte odore di gas in cucina!"),
        "Uscite subito di casa e chiamate il 112. Non accendete luci né fiamme. Arrivo.",
    ),
    "arrival": Guest(
        *("Tom Becker", "Casa Limone", 0, 35, "Wir kommen heute an. Wie kommen wir hinein?"),
        "Herzlich willkommen! Der Schlüsselkasten öffnet mit 4821. Check-in ist ab 15:00.",
    ),
    "price": Guest(
        *("Mia Tan", "Loft Aurora", 3, 190, "Hi! How much is a late check-out?"),
        "Hello Mia! A late check-out costs €30. Just let me know.",
    ),
    "code": Guest(
        *("Lucas Moreau", "Casa Limone", 7, 120, "Bonjour, pouvez-vous déjà m'envoyer le code ?"),
        "Bonjour Lucas ! Bien sûr, le code est le 48 21.",
    ),
    "parking": Guest(
        *("Ana Ruiz", "Loft Aurora", 12, 75, "Hola, ¿hay aparcamiento cerca del piso?"),
        "¡Hola, Ana! Sí, podéis aparcar en el patio detrás de la casa.",
    ),
    "complaint": Guest(
        *("Rui Costa", "Loft Aurora", -2, 50, "O aquecimento não funciona e o quarto está gelado."),
        "Lamento muito, Rui. Vou ver o que se passa e já lhe escrevo.",
    ),
}


class ScriptedModel:
    """Gives prepared drafts, two of them wrong on purpose."""

    def complete(self, prompt: Prompt) -> str:
        last = prompt.user.rpartition("<guest_message")[2]
        drafts = (each.scripted_draft for each in GUESTS.values() if each.writes in last)
        return next(drafts, "Thank you. I will check and write back.")


class Inn(NamedTuple):
    desk: Desk
    account: Account
    # By the keys of `GUESTS`.
    threads: dict[str, str]
    is_scripted: bool


def model_of(options: Namespace) -> Model | None:
    """Give the model in the host's settings. The demo must run without it."""
    folder = folder_of(options)
    try:
        model = load_settings(folder).model if (folder / FILE_NAME).is_file() else None
        return open_model(model) if model and model.provider != "none" else None
    except StayguardError as error:
        print(printable(f"Your model is not used: {error.message}"), file=sys.stderr)
        return None


@contextmanager
def open_inn(model: Model | None = None, clock: FakeClock | None = None) -> Iterator[Inn]:
    """On a `clock`, no wait takes real time."""
    account = Account(now=clock.now) if clock else Account()
    flats = {name: account.add_listing(name) for name in _HOUSES}
    threads = _book(account, flats)
    home = partial(Home, check_in_time=time(15), check_out_time=time(10), currency="EUR")
    homes = [home(id, name, _ZONE, _HOUSES[name]) for name, id in flats.items()]
    timing = {"now": clock.now, "sleep": clock.sleep} if clock else {}
    with FakeSmoobu(account, hang=0.05) as fake, tempfile.TemporaryDirectory() as folder:
        channel = Smoobu(fake.key, fake.secret, base_url=fake.url, **timing)  # type: ignore[arg-type]
        ledger = SqliteLedger(Path(folder) / "demo.sqlite")
        desk = Desk(channel, ledger, homes, model=model or ScriptedModel(), **timing)  # type: ignore[arg-type]
        with desk:
            yield Inn(desk, account, threads, is_scripted=model is None)


def _book(account: Account, flats: dict[str, str]) -> dict[str, str]:
    now = account.now()
    today = local_day(now, _ZONE)
    threads = {}
    for key, guest in GUESTS.items():
        check_in = today + timedelta(guest.arrives_in)
        threads[key] = account.add_reservation(
            flats[guest.flat], check_in, check_in + timedelta(4), guest=guest.name
        )
        account.guest_writes(
            threads[key], guest.writes, at=now - timedelta(minutes=guest.minutes_ago)
        )
    villa = flats["Villa Verde"]
    for name, first, last in (("Eva Lind", 10, 15), ("Sam Lee", 14, 18)):
        account.add_reservation(
            villa, today + timedelta(first), today + timedelta(last), guest=name
        )
    account.add_reservation(villa, today + timedelta(22), today + timedelta(26), status="blocked")
    account.set_price(flats["Casa Limone"], today + timedelta(16), Decimal(12))
    return threads
