"""Compile the locale files: `python -m locales [--check] [TABLE ...]`."""

import argparse
import sys

from .tables import BUILDERS, TABLES


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m locales", description=__doc__)
    parser.add_argument("tables", nargs="*", metavar="TABLE", help=", ".join(BUILDERS))
    parser.add_argument("--check", action="store_true", help="write nothing; fail if one is stale")
    options = parser.parse_args()
    if unknown := set(options.tables) - BUILDERS.keys():
        parser.error(f"no table is named {', '.join(sorted(unknown))}")
    stale = []
    for name in options.tables or BUILDERS:
        path, source = TABLES / f"{name}.py", BUILDERS[name]()
        if path.exists() and path.read_text("utf-8") == source:
            continue
        stale.append(name)
        if not options.check:
            path.write_text(source, "utf-8", newline="\n")
    if stale and options.check:
        print(f"Stale tables: {', '.join(stale)}. Run `python -m locales`.", file=sys.stderr)
        return 1
    print(f"Wrote {', '.join(stale)}." if stale else "The tables are current.")
    return 0


if __name__ == "__main__":
    sys.exit(main())
