"""`stayguard demo --book`: the guided booking against the fake merchant, with a scripted buyer."""

import argparse
from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Final, Literal, NamedTuple

from stayguard_adapters.fakes.merchant import FakeMerchant

from ..booking import Booker, Stopped
from ..booking.dialogue import Dialogue, Wishes
from ..commands.book import say
from ..terminal import PASS, print_json


class _Scene(NamedTuple):
    title: str
    transport: Literal["rest", "mcp"]
    wishes: Wishes
    answers: tuple[str, ...]
    quirks: tuple[str, ...] = ()
    faults: tuple[str, ...] = ()


_SCENES: Final = (
    _Scene(
        "A stay over REST. The first card cannot be held",
        "rest",
        Wishes(query="loft", start="2027-10-29", end="2027-11-01"),
        ("2", "Ana", "Reis", "ana@example.com", "2", "", "tok_no_hold", "yes", "tok_demo", "yes"),
    ),
    _Scene(
        "A slot over MCP, on the night when 02:00 comes twice. The merchant's answer is lost",
        "mcp",
        Wishes(query="consultation", start="2027-10-31"),
        ("3", "1", "Ana Reis", "yes"),
        faults=("lost_answer",),
    ),
    _Scene(
        "The merchant drops the window without a word",
        "rest",
        Wishes(query="consultation", start="2027-11-02T10:00+01:00", end="2027-11-02T11:00+01:00"),
        ("1", "Ana Reis"),
        quirks=("drop_window",),
    ),
)


class _ScriptedBuyer:
    is_attended = True

    def __init__(self, answers: Iterable[str]) -> None:
        self._answers = iter(answers)
        self.lines: list[str] = []

    def say(self, text: str) -> None:
        self.lines += text.split("\n")

    def ask(self, question: str, *, secret: bool = False) -> str:
        if (answer := next(self._answers, None)) is None:
            raise EOFError
        self.lines.append(f"{question} {'(hidden)' if secret else answer}")
        return answer


def _play(scene: _Scene, store: Path) -> dict[str, object]:
    buyer = _ScriptedBuyer(scene.answers)
    with FakeMerchant() as merchant:
        merchant.behave(*scene.quirks)
        merchant.fail("complete", *scene.faults)
        booker = Booker(
            profile="https://agent.example/ucp.json",
            store=store,
            transport=scene.transport,
            allow_local=[merchant.url],
            sleep=lambda _: None,
        )
        try:
            receipt = Dialogue(booker.open(merchant.url), buyer, scene.wishes).run()
            outcome: str = receipt.status
            buyer.say(f"\n{receipt.text}")
        except Stopped as stopped:
            outcome = stopped.reason
            buyer.say(stopped.text)
        buyer.say(f"\nBookings that the merchant holds: {len(merchant.bookings)}")
    return {
        "title": scene.title,
        "transport": scene.transport,
        "outcome": outcome,
        "bookings": len(merchant.bookings),
        "transcript": "\n".join(buyer.lines),
    }


def run(options: argparse.Namespace) -> int:
    with TemporaryDirectory() as folder:
        played = [_play(scene, Path(folder, "bookings.sqlite3")) for scene in _SCENES]
    if options.json:
        print_json(played)
        return PASS
    say("An invented merchant on this computer, and a scripted buyer. Nothing real is booked.")
    for scene in played:
        say(f"\n== {scene['title']} ==\n\n{scene['transcript']}")
    return PASS
