"""`stayguard house`."""

import argparse
import dataclasses
import re
from typing import Any, Final

import stayguard

from ..door_codes import code_spans
from ..files import STANDARD_INPUT, read_house
from ..terminal import BLOCKED, PASS, print_json, printable, starred

_LONG_NUMBER: Final = re.compile("[0-9]{4,}")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file", nargs="?", default=STANDARD_INPUT, help="the house file (default: standard input)"
    )


def _without_codes(markdown: str, house: "stayguard.House") -> list[Any]:
    """Give the prices. One that holds a door code, or may be one, keeps only its place."""
    hidden = starred(markdown, code_spans(markdown, house) if house.prices else ())
    long_numbers = set(_LONG_NUMBER.findall(house.codes or ""))
    prices = []
    for price in house.prices:
        text = _LONG_NUMBER.sub(
            lambda number: "*" * len(number[0]) if number[0] in long_numbers else number[0],
            hidden[price.start : price.end],
        )
        is_safe = text == price.text
        prices.append(price if is_safe else dataclasses.replace(price, text=text, amount=None))
    return prices


def run(options: argparse.Namespace) -> int:
    """Lint a house file: list its prices and its exposed codes. Exits with 1 on a warning."""
    markdown = read_house(options.file)
    house = stayguard.parse_house(markdown)
    prices = _without_codes(markdown, house)
    # The host's text is left out of the report, because any line of it may hold a code.
    if options.json:
        print_json(
            {
                "ok": not house.warnings,
                "sections": len(house.sections),
                "has_codes": house.codes is not None,
                "prices": prices,
                "warnings": house.warnings,
            }
        )
    else:
        notes = [(each.line, f"warning {each.code}: {each.message}") for each in house.warnings]
        notes += [
            (each.line, f"price {printable(each.text)}: the model will not see it.")
            for each in prices
        ]
        for line, note in sorted(notes, key=lambda pair: pair[0]):
            print(f"line {line}: {note}")
        codes = 'none; put them under "## Access codes"' if house.codes is None else "kept apart"
        print(
            f"Sections: {len(house.sections)}. Prices: {len(house.prices)}. "
            f"Warnings: {len(house.warnings)}. Codes section: {codes}."
        )
    return BLOCKED if house.warnings else PASS
