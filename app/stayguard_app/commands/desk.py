"""The commands of the host's desk."""

import argparse
from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from datetime import date
from importlib import import_module
from typing import Any, Final, TypeAlias

from ..files import argument_text
from . import Command

_Argument: TypeAlias = tuple[str, dict[str, Any]]

KEY_NAMES: Final = (
    "SMOOBU_API_KEY",
    "SMOOBU_API_SECRET",
    "BEDS24_INVITE_CODE",
    "BEDS24_REFRESH_TOKEN",
    "BEDS24_LONG_LIFE_TOKEN",
    "ANTHROPIC_API_KEY",
    "STAYGUARD_NOTIFY",
)


def add_folder(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--dir", help="the folder with stayguard.toml (default: STAYGUARD_DIR, or this one)"
    )


def _day(text: str) -> date:
    try:
        return date.fromisoformat(text)
    except ValueError:
        raise argparse.ArgumentTypeError("write a real date as 2027-03-01") from None


def _at_least(least: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        if not (text.isascii() and text.isdigit() and len(text) < 8 and int(text) >= least):
            raise argparse.ArgumentTypeError(f"give a whole number, {least} or more")
        return int(text)

    return read


def _argument(name: str, help: str, **options: Any) -> _Argument:
    return name, {"help": help, **options}


def _switch(name: str, help: str) -> _Argument:
    return _argument(name, help, action="store_true")


def _number(name: str, help: str, default: int, least: int = 1) -> _Argument:
    return _argument(name, f"{help} (default: {default})", default=default, type=_at_least(least))


def _command(name: str, help: str, *arguments: _Argument, module: str = "verbs") -> Command:
    def add_arguments(parser: ArgumentParser) -> None:
        for flag, options in arguments:
            parser.add_argument(flag, **options)
        add_folder(parser)

    def run(options: Namespace) -> int:
        home = import_module(f"..hosting.{module}", __package__)
        return int(getattr(home, name if module == "verbs" else "run")(options))

    run.__doc__ = help
    return Command(name, add_arguments, run, "desk")


_THREAD: Final = _argument("thread", "a thread's id, as check_inbox shows it")
_LISTING: Final = _argument("--listing", "only the listing with this id")

COMMANDS: Final = (
    _command(
        "init",
        "Write the settings and starter house files, or add new listings to them.",
        _argument(
            "--channel",
            "where guests write (default: the one whose keys are set)",
            type=str.lower,
            choices=("smoobu", "beds24", "gateway"),
        ),
        _argument("--base-url", "the channel's address, if it is not the vendor's own"),
        _argument("--model", "anthropic, anthropic:NAME, ollama:NAME or none"),
        _argument("--model-url", "the model's address, if it is not the usual one"),
        _argument("--time-zone", "for listings whose zone the channel does not give"),
        module="init",
    ),
    _command(
        "key",
        "Store a key in the system keyring. It is asked for, or read from standard input.",
        _argument("name", ", ".join(KEY_NAMES), type=str.upper, choices=KEY_NAMES, metavar="NAME"),
    ),
    _command(
        "doctor",
        "Say what works, and in which mode.",
        _switch("--notify", "also send a test notification"),
        module="doctor",
    ),
    _command(
        "sync",
        "Read new messages and draft for every waiting thread. Never sends.",
        _switch("--watch", "go on until Ctrl-C"),
        _number("--every", "seconds between passes", 60, least=10),
        module="sync",
    ),
    _command(
        "review",
        "Approve, edit or skip each reply.",
        _argument("thread", "only this thread", nargs="?"),
        _switch("--all", "also the threads in which no one waits"),
        module="review",
    ),
    _command(
        "stay",
        "Mark a stay as registered, or give it a door code of its own.",
        _argument("reservation", "the reservation's id"),
        _argument(
            "--registered",
            "whether the guests' identity record is done",
            action=argparse.BooleanOptionalAction,
        ),
        _argument(
            "--code",
            "replaces the stay's own codes; may be repeated; - asks for it",
            action="append",
            type=argument_text,
        ),
        _switch("--no-code", "remove the stay's own codes"),
    ),
    _command(
        "audit",
        "Show the audit trail, newest first.",
        _argument("thread", "only this thread", nargs="?"),
        _number("--limit", "how many entries", 50),
    ),
    _command(
        "check_inbox",
        "List the threads, most urgent first.",
        _number("--limit", "how many threads", 100),
    ),
    _command("read_thread", "Read a live thread, with the guest's intent.", _THREAD),
    _command(
        "lookup_reservation",
        "Find a reservation, with its thread.",
        _argument("query", "an id, a booking code or a name", nargs="+", type=argument_text),
    ),
    _command(
        "booking_summary",
        "List current and coming stays.",
        _number("--days", "how far ahead", 30),
        _LISTING,
    ),
    _command(
        "inspect_calendar",
        "Show each listing's nights, with flags.",
        _argument("--start", "the first night (default: today)", type=_day),
        _number("--days", "how many nights", 60),
        _LISTING,
    ),
    _command("verify_sent", "Re-read a thread, and give the state of its sends.", _THREAD),
    _command(
        "draft_reply",
        "Draft a reply for the host to review.",
        _THREAD,
        _argument("--intent", "what the model's draft should say", type=argument_text),
        _argument("--text", "an agent's own draft; - reads standard input", type=argument_text),
    ),
    _command(
        "send_reply",
        "Send a draft that a person has approved, once, and verify it.",
        _argument("draft", "the draft's id"),
    ),
    _command("report_status", "Give the mode, and all that waits for a person."),
    _command(
        "dedupe_check",
        "Tell whether a text has already gone to a thread.",
        _THREAD,
        _argument("text", "the text; - reads standard input", type=argument_text),
    ),
)
