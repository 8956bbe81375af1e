"""`stayguard serve`."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from typing import Final

from . import Command
from .desk import add_folder


def _port(text: str) -> int:
    if not (text.isascii() and text.isdigit() and len(text) <= 5 and int(text) <= 65_535):
        raise ArgumentTypeError("give a whole number up to 65535")
    return int(text)


def add_page_options(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--port", type=_port, default=0, help="the review page's port (default: any free one)"
    )
    parser.add_argument(
        "--no-open", action="store_true", help="print the page's address, and open no browser"
    )


def _add_arguments(parser: ArgumentParser) -> None:
    add_page_options(parser)
    add_folder(parser)


def _run(options: Namespace) -> int:
    """Open the review page: read, edit and approve replies in a browser."""
    from ..hosting.wiring import folder_of, open_desk
    from ..page.server import serve

    with open_desk(folder_of(options)) as desk:
        return serve(desk, options)


COMMANDS: Final = (Command("serve", _add_arguments, _run, "serve"),)
