"""`stayguard house`."""

import argparse

import stayguard

from ..files import STANDARD_INPUT, read_text
from ..terminal import BLOCKED, PASS, print_json, printable


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file", nargs="?", default=STANDARD_INPUT, help="the house file (default: standard input)"
    )


def run(options: argparse.Namespace) -> int:
    """Lint a house file: list its prices and its exposed codes. Exits with 1 on a warning."""
    house = stayguard.parse_house(read_text(options.file, "the house file"))
    # The host's text is left out of the report, because any line of it may hold a code.
    if options.json:
        print_json(
            {
                "ok": not house.warnings,
                "sections": len(house.sections),
                "has_codes": house.codes is not None,
                "prices": house.prices,
                "warnings": house.warnings,
            }
        )
    else:
        notes = [(each.line, f"warning {each.code}: {each.message}") for each in house.warnings]
        notes += [
            (each.line, f"price {printable(each.text)}: the model will not see it.")
            for each in house.prices
        ]
        for line, note in sorted(notes, key=lambda pair: pair[0]):
            print(f"line {line}: {note}")
        codes = 'none; put them under "## Access codes"' if house.codes is None else "kept apart"
        print(
            f"Sections: {len(house.sections)}. Prices: {len(house.prices)}. "
            f"Warnings: {len(house.warnings)}. Codes section: {codes}."
        )
    return BLOCKED if house.warnings else PASS
