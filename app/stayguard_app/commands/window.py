"""`stayguard window`."""

import argparse
from typing import TYPE_CHECKING, Any, Final

import stayguard

from ..files import STANDARD_INPUT, bad_input, read_json
from ..terminal import BLOCKED, PASS, print_json

if TYPE_CHECKING:
    from stayguard import WindowVerdict

_ADVICE: Final = {
    "missing_window": "give both a start and an end",
    "mixed_shapes": "give two dates or two times, not some of each",
    "wrong_shape": "the offering is sold by the other shape",
    "invalid_date": "write a real date as 2027-03-01, or a time as 2027-03-01T10:00:00+01:00",
    "missing_offset": "end each time with its UTC offset, such as +01:00",
    "empty_window": "the end must come after the start",
    "not_published": "the merchant does not offer this window; ask for availability again",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "Example: stayguard window 2027-03-01 2027-03-04 --shape dates"
    parser.add_argument(
        "start",
        nargs="?",
        default=STANDARD_INPUT,
        help="a date or a time; or, with no END, a JSON file with the window, or with window, "
        "shape and published (default: standard input)",
    )
    parser.add_argument("end", nargs="?", help="the check-out date, or the time the slot ends")
    parser.add_argument(
        "--shape",
        type=str.lower,
        choices=("dates", "slot"),
        help="how the offering is sold; needed unless the file says",
    )
    parser.add_argument(
        "--published", metavar="JSON", help="the windows on offer: a file or a list"
    )


def _request(options: argparse.Namespace) -> dict[str, Any]:
    if options.end is not None:
        ends = {"starts": options.start.strip(), "ends": options.end.strip()}
        given: Any = {
            f"{end}_{'at' if ':' in value else 'on'}": value for end, value in ends.items()
        }
    else:
        given = read_json(options.start, "the window", hint="check the path, or give START and END")
    if not isinstance(given, dict):
        raise bad_input(
            "the window must be one JSON object, such as one with starts_on and ends_on"
        )
    # The rule ignores a window's other keys, which would switch these two off.
    beside = {key: given[key] for key in ("shape", "published") if key in given}
    request = given if "window" in given else {"window": given, **beside}
    if not request.keys() <= {"window", "shape", "published"}:
        raise bad_input("beside window, the file may hold only shape and published")
    if options.published is not None:
        request["published"] = read_json(options.published, "--published")
        if request["published"] is None:
            raise bad_input("--published must be a list of windows")
    shape = options.shape or request.get("shape")
    request["shape"] = shape.strip().lower() if isinstance(shape, str) else shape
    if not request["shape"]:
        raise bad_input("say how the offering is sold: --shape dates or --shape slot")
    return request


def describe(verdict: "WindowVerdict") -> str:
    if not verdict.ok:
        return "\n".join(f"BLOCKED {reason}: {_ADVICE[reason]}" for reason in verdict.reasons)
    if verdict.nights is None:
        return "OK: a slot."
    return f"OK: {verdict.nights} night{'' if verdict.nights == 1 else 's'}."


def run(options: argparse.Namespace) -> int:
    """Check a booking window: a date range or a slot."""
    verdict = stayguard.check_window(**_request(options))
    if options.json:
        print_json(verdict)
    else:
        print(describe(verdict))
    return PASS if verdict.ok else BLOCKED
