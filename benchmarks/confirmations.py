"""Score `extract_stays` on labelled confirmations: `python -m benchmarks.confirmations [FILE]`."""

import argparse
import json
import sys
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from itertools import product
from pathlib import Path
from typing import Final, NamedTuple

from stayguard import StayguardError, extract_stays, redact
from stayguard_app.files import bad_input, name_of, read_text
from stayguard_app.terminal import BAD_INPUT, PASS, printable

_SET: Final = Path(__file__).parent / "sets" / "confirmations.jsonl"
_SHAPE: Final = (
    '{"id", "language", "text", "stays": [{"hotel_name", "check_in", "check_out", "total", '
    '"currency"}], "private": [strings]}'
)
_TABLES: Final = {
    "Hotel names": ("name right", "name asked", "name wrong", "name missed"),
    "Dates": ("date right", "date asked", "date wrong", "date missed"),
    "Totals": ("total right", "total null", "total wrong"),
    "Stays": ("stay found", "stay missed", "stay invented", "stay asked"),
    "Private values": ("private hidden", "private in results", "private in redacted text"),
}
_GOOD: Final = ("right", "found", "hidden")


class Stay(NamedTuple):
    name: str | None
    check_in: str | None
    check_out: str | None
    total: tuple[Decimal, str] | None


class Case(NamedTuple):
    id: str
    language: str
    text: str
    stays: list[Stay]
    private: list[str]


def _plain(text: str) -> str:
    """Width, letter case and spacing make no other name."""
    return "".join(unicodedata.normalize("NFKC", text).casefold().split())


def _stay(name: str | None, first: object, last: object, total: object, currency: object) -> Stay:
    money = (Decimal(str(total)), str(currency)) if total is not None and currency else None
    days = (str(day) if day else None for day in (first, last))
    return Stay(_plain(name) if name else None, next(days), next(days), money)


def read_cases(path: str) -> Iterator[Case]:
    keys = "hotel_name", "check_in", "check_out", "total", "currency"
    for number, line in enumerate(read_text(path, "labelled confirmations").split("\n"), 1):
        if not line.strip():
            continue
        try:
            fields = json.loads(line)
            stays = [_stay(*map(stay.get, keys)) for stay in fields["stays"]]
            private = [_plain(value) for value in fields.get("private", [])]
            names = str(fields.get("id", number)), str(fields.get("language", "?"))
            yield Case(*names, fields["text"], stays, private)
        except (ValueError, ArithmeticError, LookupError, TypeError, AttributeError):
            raise bad_input(f"{name_of(path)}, line {number}: write {_SHAPE}") from None


def _pair(labelled: Sequence[Stay], found: Sequence[Stay]) -> Mapping[int, int]:
    """Give each labelled stay the found one that agrees with it most."""

    def agreement(pair: tuple[int, int]) -> int:
        fields = zip(labelled[pair[0]], found[pair[1]], strict=True)
        return sum(one is not None and one == other for one, other in fields)

    pairs: dict[int, int] = {}
    every = product(range(len(labelled)), range(len(found)))
    for one, other in sorted(every, key=agreement, reverse=True):
        if one not in pairs and other not in pairs.values():
            pairs[one] = other
    return pairs


def outcomes(case: Case, found: Sequence[Stay]) -> Iterator[str]:
    pairs = _pair(case.stays, found)
    for at, stay in enumerate(case.stays):
        if at not in pairs:
            yield from ("stay missed", "name missed", "date missed", "date missed", "total null")
            continue
        yield "stay found"
        fields = "name", "date", "date", "total"
        for field, label, value in zip(fields, stay, found[pairs[at]], strict=True):
            null = "null" if field == "total" else "asked"
            yield f"{field} {'right' if value == label else null if value is None else 'wrong'}"
    for at in set(range(len(found))).difference(pairs.values()):
        # A stay that lacks a required field gives a question, and no link.
        yield "stay invented" if all(found[at][:3]) else "stay asked"
    shown, redacted = "\0".join(stay.name or "" for stay in found), _plain(redact(case.text))
    for value in case.private:
        if not any(value in (stay.name or "") for stay in case.stays):
            place = "results" if value in shown else "redacted text" if value in redacted else None
            yield f"private in {place}" if place else "private hidden"


def _extract(text: str) -> list[Stay]:
    return [
        _stay(
            each.hotel_name, each.check_in, each.check_out, each.price_amount, each.price_currency
        )
        for each in extract_stays(text)
        if not each.cancelled
    ]


def _print_tables(counts: Mapping[str, Counter[str]]) -> None:
    rows = {**dict(sorted(counts.items())), "all": sum(counts.values(), Counter[str]())}
    for title, columns in _TABLES.items():
        print(f"| {title} |", *(f"{each.partition(' ')[2]} |" for each in columns), "share |")
        print("|---|" + "--:|" * (len(columns) + 1))
        for language, count in rows.items():
            numbers = [count[each] for each in columns]
            share = f"{numbers[0] / sum(numbers):.1%}" if sum(numbers) else ""
            print(f"| {printable(language)} |", *(f"{each} |" for each in numbers), f"{share} |")
        print()


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(
        prog="python -m benchmarks.confirmations",
        description="Score the reading of confirmations.",
        epilog=f"Each line of FILE is {_SHAPE}. A field that cannot be settled is null.",
    )
    parser.add_argument("file", nargs="?", default=str(_SET), metavar="FILE")
    parser.add_argument("--show", action="store_true", help="print each misread confirmation")
    options = parser.parse_args(argv)
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    try:
        for case in read_cases(options.file):
            found = _extract(case.text)
            results = list(outcomes(case, found))
            counts[case.language].update(results)
            if options.show and (faults := [each for each in results if not each.endswith(_GOOD)]):
                lines = [f"## {case.id}: {', '.join(faults)}", *case.text.splitlines()]
                lines += [f"labelled: {tuple(stay)}" for stay in case.stays]
                lines += [f"found:    {tuple(stay)}" for stay in found]
                print(*(printable(line.replace("\t", " | ")) for line in lines), "", sep="\n")
    except StayguardError as error:
        print(f"benchmarks: {printable(error.message)}", file=sys.stderr)
        return BAD_INPUT
    _print_tables(counts)
    return PASS


if __name__ == "__main__":
    sys.exit(main())
