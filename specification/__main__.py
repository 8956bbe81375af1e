"""Renew the schemas, the index of rules and the snapshot of the public surface."""

import argparse
import sys
from pathlib import Path

from .index import with_index
from .schemas import schema_files
from .surface import surface

ROOT = Path(__file__).parents[1]
SCHEMAS = ROOT / "rules" / "schemas"
INDEX = ROOT / "rules" / "README.md"
SNAPSHOT = ROOT / "tests" / "public_surface.txt"


def main() -> int:
    argparse.ArgumentParser(prog="python -m specification", description=__doc__).parse_args()
    files = {SCHEMAS / name: content for name, content in schema_files().items()}
    for path in set(SCHEMAS.glob("*.json")) - files.keys():
        path.unlink()
    files |= {INDEX: with_index(INDEX), SNAPSHOT: surface()}
    stale = [path for path in files if not path.exists() or path.read_text("utf-8") != files[path]]
    for path in stale:
        path.write_text(files[path], "utf-8", newline="\n")
    print(f"Wrote {len(stale)} of {len(files)} files.")
    return 0


if __name__ == "__main__":
    sys.exit(main())
