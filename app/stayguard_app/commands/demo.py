"""`stayguard demo`: the rules at work on invented examples. Every verdict is computed."""

import argparse
from collections.abc import Iterator
from importlib import import_module
from typing import Final, NamedTuple

import stayguard

from ..extras import needing
from ..terminal import PASS, print_json
from . import check, serve, window

HOUSE: Final = """\
# Casa Limone

## Arrival
Check-in is from 15:00. The flat is on the 3rd floor. Late check-out costs €25.

## Access codes
Key box: 4821
"""
STAY: Final = {
    "check_in": "2027-03-01",
    "check_out": "2027-03-04",
    "status": "confirmed",
    "registration": "not_required",
}
WEEK_BEFORE: Final = "2027-02-22"
# By flag, which is also the name of its extra: the module in `demos`, and what it shows.
_WORKFLOWS: Final = {
    "desk": ("desk", "answer guests on a fake channel"),
    "serve": ("serve", "open the review page on a fake channel"),
    "book": ("book", "book with a fake merchant"),
    "import": ("stays", "turn sample confirmations into links"),
}


class Scene(NamedTuple):
    title: str
    rule: str
    stopped: bool
    result: object
    shown: str


def _replies() -> Iterator[Scene]:
    house = stayguard.parse_house(HOUSE)
    code = "The key box opens with 4 8 2 1."
    for title, reply, today in (
        ("A model quotes a price", "Certo! Il late check-out costa trenta euro.", WEEK_BEFORE),
        ("A door code, a week early", code, WEEK_BEFORE),
        ("The same reply on check-in day", code, STAY["check_in"]),
        ("A gap left in a draft", "Hello [guest name], we will refund you.", WEEK_BEFORE),
    ):
        verdict = stayguard.check_reply(reply, house, STAY, today)
        shown = check.describe(reply, verdict, house)
        yield Scene(title, "check_reply", not verdict, verdict, shown)


def _thread() -> Iterator[Scene]:
    texts = ("Is late check-out still €25?", "Never mind, we leave at 8.")
    messages = [
        {"id": f"m{at}", "sender": "guest", "text": text, "sent_at": f"{WEEK_BEFORE}T10:0{at}:00Z"}
        for at, text in enumerate(texts)
    ]
    prompt = stayguard.build_prompt(HOUSE, STAY, messages[:1], WEEK_BEFORE)
    lines = f"{prompt.system}\n{prompt.user}".splitlines()
    masked = [line for line in lines if "check-out" in line and "withheld" in line]
    masked += [line for line in lines if line.startswith("Door codes:")]
    yield Scene("What the model gets to see", "build_prompt", True, masked, "\n".join(masked))

    draft = {"id": "d1", "answers": "m0", "text": "I will confirm that shortly."}
    fresh = stayguard.check_freshness(draft, "d1", messages, STAY, WEEK_BEFORE)
    shown = f"BLOCKED {', '.join(fresh.reasons)}" if fresh.reasons else "OK"
    yield Scene("The guest wrote again after the draft", "check_freshness", not fresh, fresh, shown)


def _messages() -> Iterator[Scene]:
    for text in ("c'è uno strano odore di gas in cucina", "Is it a gas hob? No problems at all."):
        marks = stayguard.find_topics(text)
        causes = (f"{mark.topic}: {', '.join(each.text for each in mark.words)}" for mark in marks)
        shown = "\n".join(f"MARKED {cause}" for cause in causes) or "OK: no topics."
        yield Scene(f'A guest writes "{text}"', "find_topics", bool(marks), marks, shown)


def _bookings() -> Iterator[Scene]:
    offered = {"starts_at": "2027-03-28T10:00:00+02:00", "ends_at": "2027-03-28T11:00:00+02:00"}
    asked = {end: time.replace("+02:00", "+01:00") for end, time in offered.items()}
    verdict = stayguard.check_window(asked, "slot", published=[offered])
    title = "An agent asks for 10:00 in winter time, on the day that the clocks change"
    yield Scene(title, "check_window", not verdict, verdict, window.describe(verdict))


def _links() -> Iterator[Scene]:
    title, name = "A booking PIN is about to enter a stay-log link", "Hotel Aoba PIN 4821"
    stay = {"hotelName": name, "checkIn": "2027-02-01", "checkOut": "2027-02-03"}
    import_id = "3f2b8c1e-5a47-4d09-9b6e-7c1d2e3f4a5b"
    try:
        link = stayguard.encode_stay(
            stay, [name], f"{WEEK_BEFORE}T09:00:00Z", WEEK_BEFORE, import_id
        )
    except stayguard.StayguardError as error:
        refusal = {"code": error.code, "message": error.message}
        yield Scene(title, "encode_stay", True, refusal, f"BLOCKED {error.code}: {error.message}")
    else:
        yield Scene(title, "encode_stay", False, link, "OK")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    flags = parser.add_mutually_exclusive_group()
    for flag, (_, shows) in _WORKFLOWS.items():
        flags.add_argument(
            f"--{flag}", dest="workflow", action="store_const", const=flag, help=shows
        )
    serve.add_page_options(parser)


def run(options: argparse.Namespace) -> int:
    """Run the rules on bundled examples, or a whole workflow against fakes."""
    if options.workflow:
        with needing(options.workflow):
            module = import_module(f"..demos.{_WORKFLOWS[options.workflow][0]}", __package__)
            return int(module.run(options))
    scenes = [*_replies(), *_thread(), *_messages(), *_bookings(), *_links()]
    if options.json:
        keys = ("title", "rule", "stopped", "result")
        print_json([{key: getattr(scene, key) for key in keys} for scene in scenes])
        return PASS
    print(f"An invented flat, booked from {STAY['check_in']} to {STAY['check_out']}.")
    for scene in scenes:
        print(f"\n{scene.title} ({scene.rule})")
        print("\n".join(f"  {line}" for line in scene.shown.splitlines()))
    return PASS
