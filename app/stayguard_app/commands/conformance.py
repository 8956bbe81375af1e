"""`stayguard conformance`."""

import argparse
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Final

from stayguard import StayguardError

from ..files import bad_input
from ..terminal import BAD_INPUT, BLOCKED, PASS, print_json, printable
from . import Command

_LONGEST_TIMEOUT: Final = 86_400


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.usage = "stayguard conformance [options] -- COMMAND [ARGUMENT ...]"
    parser.add_argument("command", nargs="+", metavar="COMMAND", help="how to start the port")
    parser.add_argument(
        "--rule",
        action="append",
        metavar="NAME",
        help="test only this rule; repeat it or use commas. `rpc` names the lines themselves",
    )
    parser.add_argument(
        "--fuzz",
        type=int,
        default=0,
        metavar="N",
        help="also compare with the reference on N generated inputs for each rule",
    )
    parser.add_argument("--seed", type=int, help="repeat an earlier run's generated inputs")
    parser.add_argument(
        "--timeout",
        type=float,
        default=10.0,
        metavar="SECONDS",
        help="how long an answer may take, with the port's start (default: 10)",
    )


def run(options: argparse.Namespace) -> int:
    """Test a port of the rules in any language. Exits with 1 unless every rule is right."""
    try:
        return _run(options)
    except StayguardError as error:
        if options.json:
            raise
        # Told here, since a `--json` among the port's own arguments is not meant for us.
        print(f"stayguard: {printable(error.message)}", file=sys.stderr)
        return BAD_INPUT


def _run(options: argparse.Namespace) -> int:
    from random import randrange

    from ..conformance import report, vectors
    from ..conformance.port import Port
    from ..conformance.runner import LINES, check_rules

    if options.fuzz < 0 or options.fuzz > sys.maxsize:
        raise bad_input("--fuzz takes a count of inputs, such as 1000")
    if options.seed is not None and not options.fuzz:
        raise bad_input("--seed is for generated inputs; add --fuzz 1000")
    if not 0 < options.timeout <= _LONGEST_TIMEOUT:
        raise bad_input(f"--timeout takes seconds, above 0 and up to {_LONGEST_TIMEOUT}")
    rules = _chosen(options.rule, [*vectors.rule_names(), LINES])
    seed = randrange(1_000_000) if options.seed is None else options.seed
    port, results = Port(options.command, options.timeout), []
    with _interrupted_by_signals():
        try:
            for result in check_rules(port, rules, options.fuzz, seed):
                results.append(result)
                for line in () if options.json else report.lines_of(result):
                    print(line, flush=True)
            port.close(patiently=True)
        finally:
            port.close(patiently=False)
    ok = all(result.status == "passed" for result in results)
    version, used_seed = vectors.version(), seed if options.fuzz else None
    if options.json:
        print_json({"ok": ok, "specification": version, "seed": used_seed, "rules": results})
    else:
        print(*report.summary(results, version, used_seed), sep="\n")
    return PASS if ok else BLOCKED


def _chosen(given: list[str] | None, known: list[str]) -> list[str]:
    names = [name.strip() for each in given or known for name in each.split(",")]
    if not set(names) <= set(known):
        raise bad_input(f"--rule must be one of: {', '.join(known)}")
    return list(dict.fromkeys(names))


@contextmanager
def _interrupted_by_signals() -> Iterator[None]:
    """The port has its own process group, so it would outlive a `kill` of this one."""
    is_main = threading.current_thread() is threading.main_thread()
    numbers = [each for each in signal.Signals if is_main and each.name in {"SIGTERM", "SIGHUP"}]
    before = {each: signal.signal(each, signal.default_int_handler) for each in numbers}
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)


COMMANDS = (Command("conformance", add_arguments, run),)
