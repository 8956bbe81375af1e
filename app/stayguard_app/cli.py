"""The `stayguard` command."""

import argparse
import io
import os
import sys
from collections.abc import Sequence

from stayguard import StayguardError, __version__

from . import rpc
from .commands import check, demo, house, text, window
from .terminal import BAD_INPUT, PASS, print_json, printable

_INTERRUPTED = 130
_BROKEN_PIPE = 141


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="stayguard",
        description="Checks that make software safe to act on people's stays.",
        epilog="Exit status: 0 pass, 1 blocked, 2 bad input. Try `stayguard demo`.",
    )
    parser.add_argument("--version", action="version", version=f"stayguard {__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for name, add_arguments, run in (
        ("check", check.add_arguments, check.run),
        ("house", house.add_arguments, house.run),
        ("prices", text.add_arguments, text.run_prices),
        ("topics", text.add_arguments, text.run_topics),
        ("window", window.add_arguments, window.run),
        ("rpc", None, _run_rpc),
        ("demo", None, demo.run),
    ):
        command = commands.add_parser(name, help=run.__doc__, description=run.__doc__)
        command.set_defaults(run=run)
        if add_arguments:
            add_arguments(command)
        command.add_argument("--json", action="store_true", help="print JSON")
    return parser


def _run_rpc(_: argparse.Namespace) -> int:
    """Serve every rule: one JSON object a line in, one out."""
    rpc.serve(sys.stdin.buffer, sys.stdout.buffer)
    return PASS


def main(argv: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # A console may lack a guest's characters.
    options = _parser().parse_args(argv)
    try:
        status: int = options.run(options)
        sys.stdout.flush()
    except StayguardError as error:
        if options.json:
            print_json({"error": {"code": error.code, "message": error.message}})
        print(f"stayguard: {printable(error.message)}", file=sys.stderr)
        return BAD_INPUT
    except KeyboardInterrupt:
        return _INTERRUPTED
    except BrokenPipeError:
        # Or Python would fail once more as it flushes on exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return _BROKEN_PIPE
    return status


if __name__ == "__main__":
    sys.exit(main())
