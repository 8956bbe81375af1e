"""`stayguard check`."""

import argparse
import re
from collections.abc import Sequence
from datetime import date, datetime
from typing import TYPE_CHECKING, Any, Final

import stayguard

from ..door_codes import code_spans
from ..files import STANDARD_INPUT, argument_text, bad_input, json_source, read_house, read_json
from ..terminal import BLOCKED, PASS, Excerpts, print_json, starred
from . import text

if TYPE_CHECKING:
    from stayguard import House, ReplyVerdict

_STAY_KEYS: Final = ("check_in", "check_out", "status", "registration")
_NEARLY_CODES: Final = re.compile("((door|access|entry|lock|key.?box).?)?(code|pin)s?")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = (
        "Example: stayguard check reply.txt --house house.md "
        "--check-in 2027-03-01 --check-out 2027-03-04"
    )
    text.add_arguments(parser)
    parser.add_argument("--house", required=True, metavar="FILE", help="the house file (Markdown)")
    parser.add_argument(
        "--today",
        type=str.strip,
        metavar="DATE",
        help="the listing's calendar day (default: this computer's)",
    )
    parser.add_argument(
        "--confirm-price",
        action="append",
        type=argument_text,
        default=[],
        metavar="TEXT",
        help="let through a price that the host typed, spelt as in the reply; may be repeated",
    )
    parser.add_argument("--language", metavar="CODE", help="the guest's language, such as it")
    stay = parser.add_argument_group(
        "the stay", "Give --stay, or the two dates. Flags win; --code adds."
    )
    stay.add_argument(
        "--stay",
        type=json_source,
        metavar="JSON",
        help="a file, or the object itself, with check_in, check_out, status and registration",
    )
    stay.add_argument("--check-in", metavar="DATE", help="written as 2027-03-01")
    stay.add_argument("--check-out", metavar="DATE", help="the day on which the guest leaves")
    stay.add_argument("--status", help="confirmed (default), cancelled or inquiry")
    stay.add_argument("--registration", help="not_required (default), pending or done")
    stay.add_argument(
        "--code",
        dest="codes",
        action="append",
        type=argument_text,
        metavar="CODE",
        help="a door code of this stay alone; may be repeated",
    )


def _stay(options: argparse.Namespace) -> dict[str, Any]:
    if options.stay is not None:
        stay = read_json(options.stay, "the stay")
        if not isinstance(stay, dict):
            raise bad_input(f"the stay must be one JSON object with {', '.join(_STAY_KEYS)}")
    elif options.check_in and options.check_out:
        stay = {"status": "confirmed", "registration": "not_required"}
    else:
        raise bad_input("give the stay: --check-in DATE --check-out DATE, or --stay FILE")
    stay |= {key: value for key in _STAY_KEYS if (value := getattr(options, key)) is not None}
    for key in _STAY_KEYS:
        if isinstance(stay.get(key), str):
            stay[key] = stay[key].strip().lower()
    # Other keys are ignored, and a code under one of them would go unguarded.
    if any(key != "codes" and _NEARLY_CODES.fullmatch(key) for key in stay):
        raise bad_input('put the door codes of the stay under "codes", as a list of strings')
    codes = stay.get("codes")
    listed = codes if isinstance(codes, list) else [] if codes is None else [codes]
    stay["codes"] = [*listed, *(options.codes or ())]
    return stay


def describe(
    reply: str, verdict: "ReplyVerdict", house: "str | House", own_codes: Sequence[str] = ()
) -> str:
    """Point at each finding, and never show a code, open or closed."""
    findings = [("BLOCKED", each) for each in verdict.blocks]
    findings += [("warning", each) for each in verdict.warnings]
    excerpts = Excerpts(starred(reply, code_spans(reply, house, own_codes) if findings else ()))
    lines = []
    for level, finding in findings:
        if finding.start is None or finding.end is None:
            lines.append(f"{level} {finding.code}: {finding.message}")
        else:
            place = excerpts.place(finding.start)
            lines.append(f"{level} {finding.code} at {place}: {finding.message}")
            lines.append(excerpts.underlined(finding.start, finding.end))
    if verdict.ok:
        lines.append("OK: nothing blocks this reply.")
    return "\n".join(lines)


def run(options: argparse.Namespace) -> int:
    """Check a reply against a house file and a stay."""
    reply_source = None if options.text is not None else text.source(options)
    if [reply_source, options.house, options.stay].count(STANDARD_INPUT) > 1:
        raise bad_input("only one of the reply, --house and --stay can come from standard input")
    stay = _stay(options)
    house = read_house(options.house)
    reply = text.given_text(options, "the reply")
    today: date | str = datetime.now().astimezone().date()
    verdict = stayguard.check_reply(
        reply,
        house,
        stay,
        today if options.today is None else options.today,
        confirmed_prices=options.confirm_price,
        language=options.language,
    )
    if options.json:
        print_json(verdict)
    else:
        print(describe(reply, verdict, house, stay["codes"]))
    return PASS if verdict.ok else BLOCKED
