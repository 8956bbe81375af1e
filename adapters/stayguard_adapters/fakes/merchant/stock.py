"""What the fake merchant sells. Everything is invented, and no link leads anywhere."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta
from typing import Any, Final
from zoneinfo import ZoneInfo

SITE: Final = "https://harbour.example"
LOCATIONS: Final = {
    "lisbon": {"name": "Harbour Inn Lisbon", "timezone": "Europe/Lisbon"},
    "trieste": {"name": "Harbour Inn Trieste", "timezone": "Europe/Rome"},
    "clinic": {"name": "Harbour Clinic", "timezone": "Europe/Rome"},
}
# Invented rates, as minor units for each euro cent.
RATES: Final = {"EUR": 1, "JPY": 2, "KWD": 3}
LONGEST_STAY: Final = 28
_OPEN_HOURS: Final = (1, 2, 3, 10)  # The small hours show what a change of clocks does.
_FLEXIBLE: Final = "Free until 15:00 two days before arrival; after that the first night is kept."


@dataclass(frozen=True)
class Item:
    """`deposit` is the percentage that is due at once. `price` is in euro cents."""

    id: str
    title: str
    description: str
    shape: str | None
    price: int
    sites: tuple[str, ...] = ()
    fields: tuple[str, ...] = ()
    card: str = "none"
    deposit: int = 0
    units: int = 2
    terms: str = "Cancel for free until 24 hours before the start."
    category: str = "Hotel rooms"
    bookable: bool = True


_HOTEL: Final = ("lisbon", "trieste")
_NAMES: Final = ("first_name", "last_name")
ITEMS: Final = (
    Item(
        "loft",
        "Loft",
        "A bright room under the roof. The hotel bar is downstairs.",
        "dates",
        12000,
        _HOTEL,
        _NAMES,
        card="both",
        deposit=30,
        terms=_FLEXIBLE,
    ),
    Item(
        "single",
        "Single room",
        "A quiet room on the courtyard.",
        "dates",
        7000,
        _HOTEL,
        _NAMES,
        card="guarantee",
        terms=_FLEXIBLE,
    ),
    Item("suite", "Bridal suite", "Booked with our staff.", "dates", 48000, _HOTEL, bookable=False),
    Item(
        "physio",
        "Physiotherapy session",
        "One hour with a physiotherapist, by day or night.",
        "slot",
        6000,
        ("clinic",),
        ("name",),
        card="charge",
        deposit=100,
        units=1,
        category="Appointments",
    ),
    Item(
        "consult",
        "First consultation",
        "One hour, paid at the desk.",
        "slot",
        4000,
        ("clinic",),
        ("name",),
        units=1,
        category="Appointments",
    ),
    Item(
        "screening",
        "Check-up",
        "One hour with a doctor.",
        "slot",
        9000,
        ("clinic",),
        ("name", "medical_conditions"),
        category="Appointments",
    ),
    Item("whisky", "Bottle of whisky", "Single malt, 70 cl.", None, 5500, category="Alcohol"),
)


def shape_of(window: Mapping[str, Any]) -> str:
    return "dates" if "starts_on" in window else "slot"


def nights_of(window: Mapping[str, Any]) -> int:
    return (date.fromisoformat(window["ends_on"]) - date.fromisoformat(window["starts_on"])).days


def windows(item: Item, site: str, asked: Mapping[str, Any]) -> Iterator[dict[str, str]]:
    """Rooms go by the dates asked. Slots are counted in UTC, so each real hour comes once."""
    if item.shape == "dates":
        if 0 < nights_of(asked) <= LONGEST_STAY:
            yield {key: asked[key] for key in ("starts_on", "ends_on")}
        return
    zone, hour = ZoneInfo(LOCATIONS[site]["timezone"]), timedelta(hours=1)
    first, last = (datetime.fromisoformat(asked[key]) for key in ("starts_at", "ends_at"))
    last = min(last, first + timedelta(days=LONGEST_STAY))
    start = first.astimezone(UTC).replace(minute=0, second=0, microsecond=0)
    while start + hour <= last:
        if start >= first and start.astimezone(zone).hour in _OPEN_HOURS:
            yield {
                "starts_at": start.astimezone(zone).isoformat(),
                "ends_at": (start + hour).astimezone(zone).isoformat(),
            }
        start += hour
