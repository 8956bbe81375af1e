"""`stayguard prices` and `stayguard topics`."""

import argparse

import stayguard

from ..files import STANDARD_INPUT, argument_text, bad_input, read_text
from ..terminal import BLOCKED, PASS, Excerpts, print_json, printable


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", nargs="?", help="a text file (default: standard input)")
    parser.add_argument("--text", type=argument_text, help="the text itself, in place of a file")


def source(options: argparse.Namespace) -> str:
    return STANDARD_INPUT if options.file is None else str(options.file)


def given_text(options: argparse.Namespace, what: str = "the text") -> str:
    if options.text is not None and options.file is not None:
        raise bad_input("give a file or --text, not both; put quotes around a value with spaces")
    if options.text is not None:
        return str(options.text)
    hint = "check the path, or give the words themselves with --text"
    return read_text(source(options), what, hint=hint, keep_line_ends=True)


def run_prices(options: argparse.Namespace) -> int:
    """Find prices in a text. Exits with 1 if there is one."""
    text = given_text(options)
    prices = stayguard.find_prices(text)
    if options.json:
        print_json(prices)
    elif not prices:
        print("No prices.")
    else:
        excerpts = Excerpts(text)
        for price in prices:
            amount = "" if price.amount is None else f"{price.amount:f}"
            reading = " ".join(filter(None, (price.kind, amount, price.currency)))
            print(f"{excerpts.place(price.start)}: {printable(price.text)} ({reading})")
    return BLOCKED if prices else PASS


def run_topics(options: argparse.Namespace) -> int:
    """Mark a guest's message: emergency, complaint, cancellation, money. Exits with 1 if marked."""
    marks = stayguard.find_topics(given_text(options))
    if options.json:
        print_json(marks)
    elif not marks:
        print("No topics.")
    else:
        for mark in marks:
            print(f"{mark.topic}: {', '.join(printable(word.text) for word in mark.words)}")
    return BLOCKED if marks else PASS
