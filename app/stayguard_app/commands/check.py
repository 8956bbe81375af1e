"""`stayguard check`."""

import argparse
from datetime import date, datetime
from typing import TYPE_CHECKING, Any, Final

import stayguard

from ..files import STANDARD_INPUT, bad_input, read_json, read_text
from ..terminal import BLOCKED, PASS, Excerpts, print_json
from . import text

if TYPE_CHECKING:
    from stayguard import ReplyVerdict

_STAY_KEYS: Final = ("check_in", "check_out", "status", "registration", "codes")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = (
        "Example: stayguard check reply.txt --house house.md "
        "--check-in 2027-03-01 --check-out 2027-03-04"
    )
    text.add_arguments(parser)
    parser.add_argument("--house", required=True, metavar="FILE", help="the house file (Markdown)")
    parser.add_argument(
        "--today", metavar="DATE", help="the listing's calendar day (default: this computer's)"
    )
    parser.add_argument(
        "--confirm-price",
        action="append",
        default=[],
        metavar="TEXT",
        help="let through a price that the host typed, spelt as in the reply; may be repeated",
    )
    parser.add_argument("--language", metavar="CODE", help="the guest's language, such as it")
    stay = parser.add_argument_group("the stay", "Give --stay, or the two dates. Flags win.")
    stay.add_argument(
        "--stay",
        metavar="JSON",
        help="a file, or the object itself, with check_in, check_out, status and registration",
    )
    stay.add_argument("--check-in", metavar="DATE", help="written as 2027-03-01")
    stay.add_argument("--check-out", metavar="DATE")
    stay.add_argument("--status", help="confirmed (default), cancelled or inquiry")
    stay.add_argument("--registration", help="not_required (default), pending or done")
    stay.add_argument(
        "--code", dest="codes", action="append", metavar="CODE", help="a door code of this stay"
    )


def _stay(options: argparse.Namespace) -> dict[str, Any]:
    if options.stay is not None:
        stay = read_json(options.stay, "the stay")
        if not isinstance(stay, dict):
            raise bad_input(f"the stay must be one JSON object with {', '.join(_STAY_KEYS[:4])}")
    elif options.check_in and options.check_out:
        stay = {"status": "confirmed", "registration": "not_required"}
    else:
        raise bad_input("give the stay: --check-in DATE --check-out DATE, or --stay FILE")
    stay |= {key: value for key in _STAY_KEYS if (value := getattr(options, key)) is not None}
    for key in _STAY_KEYS[:4]:
        if isinstance(stay.get(key), str):
            stay[key] = stay[key].strip().lower()
    return stay


def describe(reply: str, verdict: "ReplyVerdict") -> str:
    """Point at each finding, and never show a code."""
    findings = [("BLOCKED", each) for each in verdict.blocks]
    findings += [("warning", each) for each in verdict.warnings]
    codes = (each for _, each in findings if each.code in {"access_code", "unknown_code"})
    excerpts = Excerpts(reply, [(each.start or 0, each.end or 0) for each in codes])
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
    reply_source = None if options.text is not None else options.file or STANDARD_INPUT
    if [reply_source, options.house, options.stay].count(STANDARD_INPUT) > 1:
        raise bad_input("only one of the reply, --house and --stay can come from standard input")
    stay = _stay(options)
    house = read_text(options.house, "the house file")
    if not house.strip():
        raise bad_input("the house file is empty, so no door code could be recognised; check it")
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
        print(describe(reply, verdict))
    return PASS if verdict.ok else BLOCKED
