"""`stayguard import mail`: list a few mails, then read those that the user picks."""

import argparse
import getpass
import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial

from attrs import asdict

from stayguard_adapters.imap import Mailbox, MailHead, MailQuery

from ..files import bad_input
from ..terminal import print_json
from . import typed
from .importer import Source
from .render import escaped, shown
from .wording import Words


@contextmanager
def searched(options: argparse.Namespace) -> Iterator[tuple[Sequence[MailHead], list[Source]]]:
    required = ("host", "user", "since", "until", "limit")
    if missing := [f"--{flag}" for flag in required if not getattr(options, flag)]:
        raise bad_input(f"a mail search needs {', '.join(missing)}")
    query = MailQuery(
        since=typed.day(options.since, "--since"),
        until=typed.day(options.until, "--until"),
        limit=typed.numbers([options.limit], "--limit a number")[0],
        sender=options.sender,
        keywords=tuple(options.keyword or ()),
    )
    picks = [] if options.pick is None else typed.numbers(options.pick, "--pick a listed id")
    with Mailbox(
        options.host,
        options.user,
        _password(),
        port=typed.numbers([options.port], "--port a number")[0] if options.port else None,
        folder=options.folder or "INBOX",
        security=options.security or "tls",
    ) as mailbox:
        yield mailbox.search(query), [partial(mailbox.read, each) for each in picks]


def _password() -> str:
    if password := os.environ.get("STAYGUARD_IMAP_PASSWORD"):
        return password
    if sys.stdin is None or not sys.stdin.isatty():
        raise bad_input("put the mail password in STAYGUARD_IMAP_PASSWORD, or run in a terminal")
    return getpass.getpass()


def show(heads: Sequence[MailHead], form: str, words: Words) -> None:
    if form == "json":
        print_json({"mails": [asdict(head) for head in heads]})
        return
    start, safe = ("- ", escaped) if form == "markdown" else ("", shown)
    for head in heads:
        print(f"{start}{head.id}  {head.received}  {head.sender_domain}  {safe(head.subject)}")
    print("\n" + words("text", "pick") if heads else words("text", "no_mail"))
