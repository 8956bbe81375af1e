"""The `stayguard` command."""

import argparse
import io
import os
import re
import sys
from collections.abc import Sequence
from contextlib import suppress
from itertools import takewhile
from typing import NoReturn

from stayguard import StayguardError, __version__

from . import rpc
from .commands import (
    Command,
    book,
    check,
    conformance,
    demo,
    desk,
    house,
    mcp,
    serve,
    stays,
    text,
    window,
)
from .extras import needing
from .files import bad_input
from .terminal import BAD_INPUT, PASS, print_json, printable

_INTERRUPTED = 130
_BROKEN_PIPE = 141


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        """Fail as other bad input does, without the value, which may be a door code."""
        if choice := re.fullmatch(
            r"(.*?invalid choice): .*( \(choose from .*)", message, re.DOTALL
        ):
            message = choice[1] + choice[2]
        message = re.sub("(?s)ignored explicit argument .*", "takes no value", message)
        raise bad_input(f"{message}; see `{self.prog} --help`")


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(
        allow_abbrev=False,
        prog="stayguard",
        description="Checks that make software safe to act on people's stays.",
        epilog="Exit status: 0 pass, 1 blocked, 2 bad input. Try `stayguard demo`.",
    )
    parser.add_argument("--version", action="version", version=f"stayguard {__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for name, add_arguments, run, extra in (
        Command("check", check.add_arguments, check.run),
        Command("house", house.add_arguments, house.run),
        Command("prices", text.add_arguments, text.run_prices),
        Command("topics", text.add_arguments, text.run_topics),
        Command("window", window.add_arguments, window.run),
        *desk.COMMANDS,
        *serve.COMMANDS,
        *book.COMMANDS,
        *stays.COMMANDS,
        *mcp.COMMANDS,
        Command("rpc", None, _run_rpc),
        *conformance.COMMANDS,
        Command("demo", demo.add_arguments, demo.run),
    ):
        command = commands.add_parser(
            name, help=run.__doc__, description=run.__doc__, allow_abbrev=False
        )
        command.set_defaults(run=run, parser=command, extra=extra)
        if add_arguments:
            add_arguments(command)
        command.add_argument("--json", action="store_true", help="print JSON")
    return parser


def _run_rpc(_: argparse.Namespace) -> int:
    """Serve every rule: one JSON object a line in, one out."""
    if sys.stdin is None:
        raise bad_input("standard input is closed; pipe the requests in")
    rpc.serve(sys.stdin.buffer, sys.stdout.buffer)
    return PASS


def _parse(arguments: Sequence[str]) -> argparse.Namespace:
    name = arguments[0] if arguments[0][:1] == "-" else arguments[0].replace("-", "_")
    options, extra = _parser().parse_known_args([name, *arguments[1:]])
    names = (each.partition("=")[0] for each in extra)
    if unknown := [name for name in names if re.fullmatch("--[a-z_-]+|-[a-zA-Z]", name)]:
        options.parser.error(f"unknown option {unknown[0]}")
    if "words" in options:  # argparse fills a list of words only up to the next flag.
        options.words += [each for each in extra if each != "--"]
    elif extra:
        options.parser.error("too many arguments; put quotes around a value that has spaces")
    return options


def _run(arguments: Sequence[str]) -> int:
    try:
        if not arguments:
            _parser().print_help(sys.stderr)
            return BAD_INPUT
        options = _parse(arguments)
        with needing(options.extra):
            status: int = options.run(options)
    except SystemExit:  # After --help or --version.
        return PASS
    except StayguardError as error:
        _complain(error.message)
        if "--json" in takewhile("--".__ne__, arguments):
            print_json({"error": {"code": error.code, "message": error.message}})
        return BAD_INPUT
    return status


def _complain(message: str) -> None:
    if sys.stderr is not None:
        with suppress(OSError):
            print(f"stayguard: {printable(message)}", file=sys.stderr)


def main(argv: Sequence[str] | None = None) -> int:
    if sys.stdout is None:
        _complain("standard output is closed; redirect it to a file instead")
        return BAD_INPUT
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # A console may lack a guest's characters.
    try:
        status = _run(sys.argv[1:] if argv is None else argv)
        sys.stdout.flush()
    except KeyboardInterrupt:
        return _INTERRUPTED
    except OSError as error:
        # Or Python would fail once more as it flushes on exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError):
            return _BROKEN_PIPE
        _complain(f"input or output failed: {error.strerror}")
        return BAD_INPUT
    return status


if __name__ == "__main__":
    sys.exit(main())
