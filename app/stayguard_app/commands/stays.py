"""`stayguard import` and `stayguard link`."""

import argparse
import os
from typing import Final

from ..files import argument_text
from . import Command

_IMPORT_USAGE: Final = """\
stayguard import FILE...            text, HTML, mail, PDF, images or folders; - to paste
       stayguard import fix NUMBER ...     correct one stay and make its link anew
       stayguard import confirm NUMBER...  say that an unlisted name is exactly right
       stayguard import keep NUMBER...     keep a likely duplicate as a stay of its own
       stayguard import drop NUMBER...     leave a stay out
       stayguard import list               show every stay and link
       stayguard import clear              forget the batch
       stayguard import mail ...           list mails over IMAP, then --pick some"""


def _add_catalog_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--catalog",
        metavar="FILE",
        default=os.environ.get("STAYGUARD_CATALOG"),
        help="more hotel names, as a JSON array or one a line; the bundled starter is not "
        "Hoteler Log's own list",
    )
    parser.add_argument("--dir", help="the folder for the batch and the confirmed names")


def add_import_arguments(parser: argparse.ArgumentParser) -> None:
    parser.usage = _IMPORT_USAGE
    parser.epilog = "Example: stayguard import fix 2 --check-out 2027-04-05"
    parser.add_argument("words", nargs="*", help=argparse.SUPPRESS)
    parser.add_argument(
        "--format", type=str.lower, choices=("text", "markdown", "json"), default="text"
    )
    parser.add_argument("--lang", type=str.lower, choices=("en", "ja"), help="default: by locale")
    parser.add_argument("--qr", action="store_true", help="draw each link as a QR code")
    parser.add_argument(
        "--fallback", action="store_true", help="also print the JSON for the app's paste screen"
    )
    _add_catalog_arguments(parser)
    parser.add_argument(
        "--app-currency",
        metavar="CODE",
        type=str.upper,
        help="the app's main currency, remembered; with any but JPY, links carry no price",
    )
    parser.add_argument("--offline", action="store_true", help="ask the ECB for no rate")
    parser.add_argument("--model", help="fill gaps with ollama:NAME, anthropic or anthropic:NAME")
    parser.add_argument("--model-url", metavar="URL", help="the model's address")

    fields = parser.add_argument_group("fix and confirm (`none` clears one of the last four)")
    for flag, value, meaning in (
        ("--hotel", "NAME", "the hotel's name"),
        ("--check-in", "DATE", "such as 2027-04-02"),
        ("--check-out", "DATE", "such as 2027-04-05"),
        ("--price", "PRICE", 'such as "120.50 EUR" or "15600 JPY"'),
        ("--channel", "NAME", "one of the app's channels, such as Booking.com"),
        ("--points", "COUNT", "the points used"),
        ("--note", "TAG", "one of the app's note tags, such as breakfast"),
    ):
        fields.add_argument(flag, metavar=value, type=argument_text, help=meaning)

    mail = parser.add_argument_group(
        "mail", "The password comes from STAYGUARD_IMAP_PASSWORD, or is asked for."
    )
    mail.add_argument("--host", help="the IMAP server (required)")
    mail.add_argument("--user", help="the account (required)")
    mail.add_argument("--port", help="default: 993, or 143 without tls")
    mail.add_argument("--folder", help="default: INBOX")
    mail.add_argument("--security", choices=("tls", "starttls", "none"), help="default: tls")
    mail.add_argument("--sender", help="an address or a domain; this or a keyword")
    mail.add_argument("--keyword", action="append", help="a word in the mail; may be repeated")
    mail.add_argument("--since", metavar="DATE", help="the first day (required)")
    mail.add_argument("--until", metavar="DATE", help="the last day (required)")
    mail.add_argument("--limit", metavar="COUNT", help="the most to list, up to 50 (required)")
    mail.add_argument("--pick", metavar="ID", nargs="+", help="read and import these listed mails")


def run_import(options: argparse.Namespace) -> int:
    """Turn hotel confirmations into Hoteler Log links that hold no personal data."""
    from ..importing import command, wording

    options.lang = options.lang or wording.default_language()
    return command.run(options)


def add_link_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = (
        'The input: {"linkCreationRequested": true, "stays": [{"hotelName": "Aman Tokyo", '
        '"checkIn": "2026-04-02", "checkOut": "2026-04-05"}]}'
    )
    parser.add_argument("--input", metavar="FILE", help="the batch (default: standard input)")
    parser.add_argument("--format", choices=("markdown", "json"), default="markdown")
    _add_catalog_arguments(parser)


def run_link(options: argparse.Namespace) -> int:
    """Make Hoteler Log links from stays given as JSON, in that format's own batch input."""
    from ..importing import link

    return link.run(options)


COMMANDS: tuple[Command, ...] = (
    Command("import", add_import_arguments, run_import, "import"),
    Command("link", add_link_arguments, run_link),
)
