"""Compile the locale files: `python -m locales [--check] [--json-only] [TABLE ...]`."""

import argparse
import sys
from collections.abc import Iterator
from pathlib import Path

from . import characters
from .published import COMPILED, UNPUBLISHED, table_as_json
from .tables import BUILDERS, TABLES

NAMES = [*BUILDERS, "characters"]


def _files(name: str, *, json_only: bool) -> Iterator[tuple[Path, str]]:
    if name == "characters":
        if characters.CAN_WRITE:
            yield COMPILED / "characters.json", characters.characters_as_json()
        else:
            print(f"Left out characters: it needs Unicode {characters.UNICODE}, in Python 3.11.")
        return
    path = TABLES / f"{name}.py"
    source = path.read_text("utf-8") if json_only and path.exists() else BUILDERS[name]()
    yield path, source
    if name not in UNPUBLISHED:
        yield COMPILED / f"{name}.json", table_as_json(source)


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m locales", description=__doc__)
    parser.add_argument("tables", nargs="*", metavar="TABLE", help=", ".join(NAMES))
    parser.add_argument("--check", action="store_true", help="write nothing; fail if one is stale")
    parser.add_argument(
        "--json-only", action="store_true", help="publish the tables as they are, with no training"
    )
    options = parser.parse_args()
    if unknown := set(options.tables).difference(NAMES):
        parser.error(f"no table is named {', '.join(sorted(unknown))}")
    stale = []
    for name in options.tables or NAMES:
        for path, content in _files(name, json_only=options.json_only):
            if path.exists() and path.read_text("utf-8") == content:
                continue
            stale.append(path.name)
            if not options.check:
                path.write_text(content, "utf-8", newline="\n")
    if stale and options.check:
        print(f"Stale tables: {', '.join(stale)}. Run `python -m locales`.", file=sys.stderr)
        return 1
    print(f"Wrote {', '.join(stale)}." if stale else "The tables are current.")
    return 0


if __name__ == "__main__":
    sys.exit(main())
