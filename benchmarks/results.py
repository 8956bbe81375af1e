"""Saving a run. Nothing in it names a host or a path."""

import json
import platform
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path

import stayguard

from .peers import Lineup
from .sets import LabelledSet
from .tables import Table


def environment() -> dict[str, str]:
    return {
        "stayguard": stayguard.__version__,
        "python": f"{platform.python_implementation()} {platform.python_version()}",
        "system": platform.system(),
        "processor": _processor(),
    }


def _processor() -> str:
    with suppress(OSError):  # On Linux, `platform` knows only the architecture.
        for line in Path("/proc/cpuinfo").read_text("utf-8", "replace").splitlines():
            if line.startswith("model name"):
                return line.partition(":")[2].strip()
    return platform.processor() or platform.machine()


def write_json(
    path: Path, tables: Sequence[Table], sets: Mapping[str, LabelledSet], lineup: Lineup
) -> None:
    results = {
        **environment(),
        "set_sizes": {name: len(labelled.cases) for name, labelled in sets.items()},
        "peers": lineup.versions,
        "missing_peers": lineup.missing,
        "missed_targets": [line for table in tables for line in table.missed_targets()],
        "tables": {table.key: table.json() for table in tables},
    }
    path.write_text(json.dumps(results, indent=2) + "\n", "utf-8")
