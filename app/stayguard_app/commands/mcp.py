"""`stayguard mcp`."""

import signal
import sys
from argparse import ArgumentParser, Namespace
from contextlib import ExitStack, redirect_stdout
from typing import Final

from ..files import bad_input
from ..terminal import PASS, printable
from . import Command, book
from .desk import add_folder

GROUPS: Final = ("checks", "desk", "booking", "stays")


def add_arguments(parser: ArgumentParser) -> None:
    parser.epilog = "An MCP client starts this command. Example: stayguard mcp --dir ~/flats"
    add_folder(parser)
    parser.add_argument(
        "--tools",
        nargs="+",
        action="extend",
        type=str.lower,
        choices=GROUPS,
        metavar="GROUP",
        help=f"offer only these, out of {', '.join(GROUPS)} (default: all that work)",
    )
    parser.add_argument(
        "--demo", action="store_true", help="offer the checks, and a desk with invented guests"
    )
    book.add_settings(parser)
    parser.add_argument(
        "--allow-local",
        action="append",
        default=[],
        metavar="URL",
        help="let this merchant be on a private address; may be repeated",
    )
    add = parser.add_argument_group("importing stays").add_argument
    add("--stays-dir", metavar="DIR", help="the folder for the batch and the confirmed names")
    add("--catalog", metavar="FILE", help="the catalog of hotel names")
    add("--app-currency", type=str.upper, metavar="CODE", help="the currency set in the app")
    add("--lang", type=str.lower, choices=("en", "ja"), default="en", help="of the questions")
    add("--offline", action="store_true", help="ask the ECB for no rate")


def run(options: Namespace) -> int:
    """Serve the desk, the checks, booking and importing to an agent, over stdio."""
    from ..mcp_tools.server import open_server

    if sys.stdin is None:
        raise bad_input("standard input is closed; let an MCP client start this command")
    possible = GROUPS[:2] if options.demo else GROUPS
    groups = [each for each in GROUPS if each in (options.tools or possible)]
    if not set(groups) <= set(possible):
        raise bad_input("--demo offers only the checks and the desk")
    with ExitStack() as resources:
        with redirect_stdout(sys.stderr):  # The SDK guards the wire only while it serves.
            server = open_server(groups, options, resources)
            for each in server.setup.missing:
                print(printable(f"stayguard: no {each.group} tools: {each.message}"))
            if sys.stdin.isatty():
                print("stayguard: waiting for an MCP client; see docs/mcp.md. Ctrl-C ends this.")
        # The SDK's reader would outlast Ctrl-C. Sends and purchases are on disk before they leave.
        before = signal.signal(signal.SIGINT, signal.SIG_DFL)
        resources.callback(signal.signal, signal.SIGINT, before)
        server.run("stdio")
    return PASS


COMMANDS: Final = (Command("mcp", add_arguments, run, "mcp"),)
