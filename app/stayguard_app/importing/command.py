"""`stayguard import` and its verbs."""

import argparse
import glob
import os
import sys
from collections.abc import Iterable, Sequence
from typing import Final
from unicodedata import normalize

from rich.console import Console
from rich.progress import track

from stayguard import StayguardError
from stayguard_adapters.documents import MAX_BYTES
from stayguard_adapters.ecb import BASE_URL, Ecb
from stayguard_adapters.ports import Model

from ..files import bad_input
from ..terminal import BAD_INPUT, BLOCKED, PASS, print_json
from . import mail, typed
from .importer import Importer, Source
from .reading import files_at
from .render import render
from .report import Report
from .wording import Words

_FIELD_FLAGS: Final = ("hotel", "check_in", "check_out", "channel", "price", "points", "note")
_MAIL_FLAGS: Final = (
    *("host", "port", "user", "folder", "security"),
    *("sender", "keyword", "since", "until", "limit", "pick"),
)
# The flags of its own that each verb takes.
_VERBS: Final = {
    "fix": _FIELD_FLAGS,
    "confirm": _FIELD_FLAGS,
    "keep": (),
    "drop": (),
    "list": (),
    "clear": (),
    "mail": _MAIL_FLAGS,
}
_END_OF_INPUT: Final = "Ctrl-Z, Enter" if sys.platform == "win32" else "Ctrl-D"
# These say what an input holds, and are no fault of it.
_FINDINGS: Final = frozenset({"cancelled", "no_stay"})


def run(options: argparse.Namespace) -> int:
    try:
        return _run(options)
    except StayguardError as error:
        if options.format == "json" and not options.json:  # For --json, every command does this.
            print_json({"error": {"code": error.code, "message": error.message}})
        raise


def _run(options: argparse.Namespace) -> int:
    verb, rest = _verb(options)
    options.format = "json" if options.json else options.format
    words = Words(options.lang)
    with Ecb(base_url=os.environ.get("STAYGUARD_ECB_URL") or BASE_URL) as ecb:
        importer = Importer(
            options.dir,
            catalog=options.catalog,
            rates=None if options.offline else ecb,
            model=_model(options),
            app_currency=options.app_currency,
            language=options.lang,
        )
        if verb == "clear":
            importer.clear()
            print('{"cleared": true}' if options.format == "json" else words("text", "cleared"))
            return PASS
        if verb == "mail":
            with mail.searched(options) as (heads, picked):
                if not picked:
                    mail.show(heads, options.format, words)
                    return PASS
                report = importer.add(_with_progress(picked, words))
        elif verb:
            report = _answer(importer, verb, rest, options)
        else:
            report = importer.add(_with_progress(_sources(rest, words), words))
    if options.format == "json":
        print_json(report)
    else:
        is_markdown = options.format == "markdown"
        print(render(report, words, markdown=is_markdown, qr=options.qr, fallback=options.fallback))
    return _status(report)


def _verb(options: argparse.Namespace) -> tuple[str | None, list[str]]:
    words: list[str] = options.words
    verb, rest = (words[0], words[1:]) if words and words[0] in _VERBS else (None, words)
    for flags, owner in ((_FIELD_FLAGS, "fix NUMBER"), (_MAIL_FLAGS, "mail")):
        given = [flag for flag in flags if getattr(options, flag) is not None]
        if given and _VERBS.get(verb or "") != flags:
            raise bad_input(f"--{given[0].replace('_', '-')} belongs to `stayguard import {owner}`")
    if rest and verb in {"list", "clear", "mail"}:
        raise bad_input(f"`stayguard import {verb}` takes no file or number")
    return verb, rest


def _answer(importer: Importer, verb: str, rest: list[str], options: argparse.Namespace) -> Report:
    if verb == "list":
        return importer.show()
    if len(rest) > 1 and any(getattr(options, flag) is not None for flag in _FIELD_FLAGS):
        raise bad_input("correct one stay at a time, and put quotes around a value that has spaces")
    numbers = typed.numbers(rest, "the number of a stay")
    if verb in {"keep", "drop"}:
        return importer.keep(*numbers) if verb == "keep" else importer.drop(*numbers)
    changes = typed.changes(options)
    if verb == "fix" or changes:
        if len(numbers) > 1:
            raise bad_input("correct one stay at a time")
        report = importer.fix(numbers[0], **changes)
        if verb == "fix" or not any(row.asks("unlisted_name") for row in report.stays):
            return report
    names = {row.number: row.hotel_name or "" for row in importer.show().stays}
    if options.hotel:
        names[numbers[0]] = normalize("NFC", options.hotel.strip())
    return importer.confirm({number: names.get(number, "") for number in numbers})


def _sources(paths: Sequence[str], words: Words) -> list[Source]:
    if not paths and (sys.stdin is None or sys.stdin.isatty()):
        raise bad_input("name the files to import, or give - and paste a text; see --help")
    sources: list[Source] = []
    for path in paths or ["-"]:
        if path == "-":
            if sys.stdin and sys.stdin.isatty():
                print(words("text", "paste", keys=_END_OF_INPUT), file=sys.stderr)
            sources.append(sys.stdin.buffer.read(MAX_BYTES + 1) if sys.stdin else b"")
        else:  # Windows shells leave `*.pdf` to the program.
            matches = [] if os.path.exists(path) else sorted(glob.glob(path))
            sources += (file for each in matches or [path] for file in files_at(each))
    return sources


def _with_progress(sources: Sequence[Source], words: Words) -> Iterable[Source]:
    if len(sources) < 2 or not (sys.stderr and sys.stderr.isatty()):
        return sources
    return track(sources, words("text", "reading"), console=Console(stderr=True), transient=True)


def _model(options: argparse.Namespace) -> Model | None:
    provider, _, name = (options.model or "").partition(":")
    address = {"base_url": options.model_url} if options.model_url else {}
    if provider == "ollama" and name:
        from stayguard_adapters.ollama import Ollama

        return Ollama(name, **address)
    if provider == "anthropic":
        from stayguard_adapters.anthropic import Anthropic

        if not (key := os.environ.get("ANTHROPIC_API_KEY")):
            raise bad_input("--model anthropic needs its key in ANTHROPIC_API_KEY")
        return Anthropic(key, **(address | {"model": name} if name else address))
    if options.model is not None or address:
        raise bad_input("--model must be ollama:NAME, anthropic or anthropic:NAME")
    return None


def _status(report: Report) -> int:
    if not report.stays and any(each.code not in _FINDINGS for each in report.problems):
        return BAD_INPUT
    is_done = all(row.status in {"linked", "dropped"} for row in report.stays)
    return PASS if is_done and not report.problems else BLOCKED
