"""The command: choose the parts, print their tables, save the run."""

import argparse
import io
import os
import sys
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Final

from stayguard import StayguardError
from stayguard_app.files import bad_input
from stayguard_app.terminal import BAD_INPUT, PASS, printable

from . import accuracy, chart, growth, results
from .cold_start import cold_start_table
from .peers import Lineup, why_missing
from .rules import rules_table
from .sets import LabelledSet, Sort, read_set
from .tables import Table

_HERE: Final = Path(__file__).parent
_SETS: Final[Mapping[str, Sort]] = {
    "prices": "prices",
    "news": "prices",
    "topics": "topics",
    "reviews": "topics",
}
_MESSAGE_SETS: Final = ("prices", "topics")
_PARTS: Final = (*_SETS, "language", "rules", "cold-start", "growth")
_OWN: Final = "file"
_INTERRUPTED: Final = 130
_BROKEN_PIPE: Final = 141
_METHOD: Final = (
    "Times are CPU time, the best of up to {passes} passes. The floor is "
    '`re.compile(r"\\w+").findall(text.casefold())` over the same texts, timed in turn with '
    "its subject."
)
_EPILOG: Final = """\
A file to score has up to 4 MB, and on each line one JSON object, all of one sort:
  {"text": "It costs 25 euros", "prices": ["25 euros"], "lang": "en", "kind": "amount"}
  {"text": "I smell gas", "topics": ["emergency"], "also": ["complaint"], "lang": "en"}
lang, kind and also (tolerated topics) are optional. [] labels a message that has none.

Exit status: 0 measured, even if a target was missed; 2 bad input."""


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="python -m benchmarks",
        description="Measure stayguard's accuracy and speed beside its peers.",
        epilog=_EPILOG,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    choose, add = parser.add_mutually_exclusive_group().add_argument, parser.add_argument
    parts = f"run some of: {', '.join(_PARTS)}"
    choose("--only", nargs="+", action="extend", choices=_PARTS, metavar="PART", help=parts)
    choose("--score", metavar="FILE", help="score your own JSON Lines file; - is standard input")
    add("--misses", action="store_true", help="list stayguard's misses and false alarms")
    add("--full", action="store_true", help="measure growth up to the size limit (minutes)")
    add("--no-peers", action="store_true", help="leave out the peers that need an install")
    add("--passes", type=_count, default=15, metavar="N", help="timing passes (default: 15)")
    add("--sets", type=Path, default=_HERE / "sets", metavar="DIR", help="read the four sets here")
    add(
        "--out",
        type=Path,
        metavar="DIR",
        help="save results.json and chart.svg here (default: benchmarks/results; "
        "--score saves nothing without it)",
    )
    return parser


def _count(text: str) -> int:
    if not text.isdecimal() or not int(text):
        raise argparse.ArgumentTypeError("give a whole number, 1 or more")
    return int(text)


def _read_sets(options: argparse.Namespace, parts: Sequence[str]) -> dict[str, LabelledSet]:
    if options.score is not None:
        return {_OWN: read_set(options.score, _OWN)}
    return {
        name: read_set(str(options.sets / f"{name}.jsonl"), name, sort)
        for name, sort in _SETS.items()
        if name in parts or ("language" in parts and name in _MESSAGE_SETS)
    }


def _measure(
    part: str, sets: Mapping[str, LabelledSet], lineup: Lineup, options: argparse.Namespace
) -> Iterator[Table]:
    if part in sets:
        labelled = sets[part]
        tables, outcomes = accuracy.score(labelled, lineup.detectors(labelled.sort), options.passes)
        yield from tables
        if options.misses:
            lines = list(accuracy.list_misses(outcomes)) or ["None."]
            print(f"## {tables[0].title}: misses and false alarms\n", *lines, "", sep="\n")
    elif part == "language":
        for name in _MESSAGE_SETS:
            yield accuracy.language_table(sets[name], lineup.detectors(part), options.passes)
    elif part == "rules":
        yield rules_table(options.passes)
    elif part == "cold-start":
        yield cold_start_table(options.passes)
    else:
        yield growth.growth_table(growth.FULL if options.full else growth.SMALL, options.passes)


def _run(options: argparse.Namespace) -> None:
    is_own = options.score is not None
    parts = [_OWN] if is_own else [part for part in _PARTS if part in (options.only or _PARTS)]
    sets = _read_sets(options, parts)
    out = options.out or (None if is_own else _HERE / "results")
    if out:  # A wrong folder should fail now, not after minutes of measuring.
        try:
            out.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise _cannot_write(out, error) from None

    print("# stayguard {stayguard} on {python}, {processor}\n".format(**results.environment()))
    print(_METHOD.format(passes=options.passes), end="\n\n", flush=True)
    lineup, tables = Lineup(with_peers=not options.no_peers), []
    for part in parts:
        for table in _measure(part, sets, lineup, options):
            tables.append(table)
            print(table.markdown(), flush=True)
    if lineup.missing:
        _print_list("Peers not measured", [": ".join(each) for each in lineup.missing.items()])
    if any(table.targets for table in tables):
        missed = [line for table in tables for line in table.missed_targets()]
        _print_list("Missed targets", missed or ["None in the parts that ran."])
    if out:
        try:
            results.write_json(out / "results.json", tables, sets, lineup)
            about_chart = _save_chart(tables, out / "chart.svg")
        except OSError as error:
            raise _cannot_write(out, error) from None
        print(f"Saved results.json in {printable(str(options.out or 'benchmarks/results'))}.")
        print(about_chart)


def _save_chart(tables: Sequence[Table], path: Path) -> str:
    path.unlink(missing_ok=True)  # An earlier chart would pass for this run's.
    if not (panels := [table for table in tables if table.key in chart.PANELS]):
        return "No chart: it shows the parts prices and topics."
    try:
        chart.draw(panels, path)
    except ImportError as error:
        return f"No chart: {why_missing(error)}."
    return f"Saved {path.name} beside it."


def _print_list(title: str, lines: Sequence[str]) -> None:
    print(f"## {title}\n", *(f"- {line}" for line in lines), "", sep="\n")


def _cannot_write(out: Path, error: OSError) -> StayguardError:
    return bad_input(f"cannot save in {out}: {error.strerror}; give --out another folder")


def main(argv: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # A console may lack a guest's characters.
    try:
        _run(_parser().parse_args(argv))
        sys.stdout.flush()
    except StayguardError as error:
        print(f"benchmarks: {printable(error.message)}", file=sys.stderr)
        return BAD_INPUT
    except KeyboardInterrupt:
        return _INTERRUPTED
    except BrokenPipeError:
        # Or Python would fail once more as it flushes on exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return _BROKEN_PIPE
    return PASS
