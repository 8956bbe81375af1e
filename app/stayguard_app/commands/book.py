"""`stayguard book`."""

import argparse
import getpass
import json
import shlex
import sys
from typing import TYPE_CHECKING, Final, TextIO

from ..files import argument_text, bad_input
from ..terminal import BLOCKED, PASS, print_json, printable
from . import Command

if TYPE_CHECKING:
    from stayguard import Receipt

    from ..booking import Booker, Extension

_ERRANDS: Final = {
    "status": "ask the merchant what became of a booking",
    "change": "say how to change a booking",
    "cancel": "say how to cancel a booking",
    "abandon": "close a purchase whose outcome is unknown, so that it cannot become a booking",
    "forget": "drop the record of a booking, so that the same can be booked again",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = (
        "Example: stayguard book inn.example loft --from 2027-03-01 --to 2027-03-04 "
        "--profile https://me.example/ucp.json. Names and the payment token are asked for, "
        "never given as options. Try `stayguard demo --book`."
    )
    add = parser.add_argument
    add("merchant", nargs="?", help="the merchant's address")
    add("query", nargs="?", default="", type=argument_text, help="what to search for")
    add("--from", dest="start", metavar="DAY", help="the arrival, or the first day or time to try")
    add("--to", dest="end", metavar="DAY", help="the departure, or where the search for slots ends")
    add("--location", type=argument_text, help="the site, by its id or name")
    add("--quantity", type=int, default=1, metavar="N", help="rooms or places (default: 1)")
    add("--room", metavar="PROPERTY/ROOM[/RATE]", help="a room's ids, where there is no catalog")
    add("--handler", metavar="ID", help="the token's payment handler, if there are several")
    add_settings(parser)
    add("--allow-local", action="store_true", help="let this merchant be on a private address")
    errands = parser.add_mutually_exclusive_group()
    errands.add_argument("--list", action="store_true", help="list what was booked from here")
    for name, words in _ERRANDS.items():
        errands.add_argument(f"--{name}", metavar="ID", help=words)
    errands.add_argument("--print-profile", action="store_true", help="print a profile to host")


def add_settings(parser: argparse.ArgumentParser) -> None:
    """The options that `booker_of` reads."""
    add = parser.add_argument
    add("--profile", metavar="URL", help="where your UCP profile is hosted; needed to book")
    add("--currency", metavar="CODE", help="ask the merchant for prices in this currency")
    add("--transport", type=str.lower, choices=("rest", "mcp"), help="prefer this transport")
    add("--extension", metavar="NAME", help="the merchant's name for the booking extension")
    add("--store", metavar="FILE", help="where purchases are recorded (default: your data folder)")


def booker_of(options: argparse.Namespace, allow_local: list[str]) -> "Booker":
    from ..booking import Booker

    return Booker(
        profile=options.profile,
        store=options.store,
        currency=options.currency,
        transport=options.transport,
        extension=_extension(options.extension),
        allow_local=allow_local,
    )


def _extension(name: str | None) -> "Extension":
    from ..booking import Extension

    try:
        return Extension() if name is None else Extension(name=name)
    except ValueError:
        raise bad_input("--extension must be a reversed domain, such as com.inn.booking") from None


def say(text: str, stream: TextIO | None = None) -> None:
    print("\n".join(map(printable, text.split("\n"))), file=stream)


class _Terminal:
    def __init__(self, stream: TextIO) -> None:
        self._stream = stream
        self.is_attended = sys.stdin is not None and sys.stdin.isatty()

    def say(self, text: str) -> None:
        say(text, self._stream)

    def ask(self, question: str, *, secret: bool = False) -> str:
        if sys.stdin is None:
            raise EOFError
        prompt = f"{printable(question)} "
        if secret and self.is_attended:
            return getpass.getpass(prompt)
        print(prompt, end="" if self.is_attended else "\n", file=self._stream, flush=True)
        if not (line := sys.stdin.buffer.readline()):
            raise EOFError
        try:
            answer = argument_text(line.decode("utf-8-sig", "surrogateescape"))
        except argparse.ArgumentTypeError:
            raise bad_input("the answer is not readable text; give it in UTF-8") from None
        return answer.rstrip("\r\n")


def run(options: argparse.Namespace) -> int:
    """Book a room, a table or an appointment, step by step."""
    from ..booking import Stopped, client_profile

    if options.print_profile:
        print(json.dumps(client_profile(_extension(options.extension)), indent=2))
        return PASS
    errand = next((name for name in _ERRANDS if getattr(options, name) is not None), None)
    if bool(options.merchant) == bool(errand or options.list):
        raise bad_input("give a merchant's address, or else one of --list, --status and the like")
    try:
        if options.list:
            return _list(options)
        return _run_errand(options, errand) if errand else _book(options)
    except Stopped as stopped:
        keys = ("reason", "action", "link", "text")
        stop = {key: getattr(stopped, key) for key in keys}
        _report(options, {"status": "stopped", **stop}, stopped.text)
        return BLOCKED


def _book(options: argparse.Namespace) -> int:
    from ..booking.dialogue import Dialogue, Wishes

    room = () if options.room is None else tuple(options.room.split("/"))
    if room and (len(room) not in {2, 3} or not all(room)):
        raise bad_input("--room must be PROPERTY/ROOM or PROPERTY/ROOM/RATE")
    if options.end and not options.start:
        raise bad_input("--to needs --from")
    keys = ("query", "start", "end", "location", "quantity", "handler")
    wishes = Wishes(room=room, **{key: getattr(options, key) for key in keys})
    booker = booker_of(options, [options.merchant] if options.allow_local else [])
    booking = booker.open(options.merchant)
    terminal = _Terminal(sys.stderr if options.json else sys.stdout)
    return _tell(options, booking.id, Dialogue(booking, terminal, wishes).run())


def _list(options: argparse.Namespace) -> int:
    purchases = booker_of(options, []).purchases()
    lines = [
        printable(
            f"{each['id']}  {each['status']:10}  {' to '.join(each['window'].values())}  "
            f"{each['merchant']}  {each['offering']}"
        )
        for each in purchases
    ]
    _report(options, purchases, "\n".join(lines) or "Nothing has been booked from here.")
    return PASS


def _run_errand(options: argparse.Namespace, errand: str) -> int:
    booking_id = getattr(options, errand).strip()
    known = booker_of(options, []).purchases() if options.allow_local else []
    booker = booker_of(options, [each["merchant"] for each in known if each["id"] == booking_id])
    if errand == "status":
        return _tell(options, booking_id, booker.look_up(booking_id))
    if errand == "abandon":
        receipt = booker.abandon(booking_id)
        _tell(options, booking_id, receipt)
        return PASS if receipt.status == "not_booked" else BLOCKED
    if errand == "forget":
        booker.forget(booking_id)
        _report(options, {"forgotten": booking_id}, "Forgotten here. Nothing was cancelled.")
        return PASS
    plan = booker.plan_change(booking_id, "change" if errand == "change" else "cancel")
    _report(options, plan, plan.text)
    return PASS if plan else BLOCKED


def _tell(options: argparse.Namespace, booking_id: str, receipt: "Receipt") -> int:
    result = {"id": booking_id, "status": receipt.status, "differences": receipt.differences}
    text = f"\n{receipt.text}\nTo look it up: stayguard book --status {booking_id}"
    text += f" --store {shlex.quote(options.store)}" if options.store else ""
    text += " --allow-local" if options.allow_local else ""
    _report(options, {**result, "text": receipt.redacted}, text)
    return PASS if receipt and not receipt.differences else BLOCKED


def _report(options: argparse.Namespace, result: object, text: str) -> None:
    if options.json:
        print_json(result)
    else:
        say(text)


COMMANDS: tuple[Command, ...] = (Command("book", add_arguments, run, "book"),)
