"""What `import stayguard` and a first `check_reply` add to a fresh process."""

import os
import subprocess
import sys
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Final

import stayguard

from .samples import HOUSE, REPLY, STAY, TODAY
from .tables import Cell, Row, Table, at_most

_FIRST_CALL: Final = f"import stayguard; stayguard.check_reply(*{(REPLY, HOUSE, STAY, TODAY)!a})"
# On Linux, getrusage() would report the peak of the parent, which may have loaded a neural model.
_REPORT: Final = """
import sys, time
seconds, peak = time.process_time(), 0
if sys.platform == "linux":
    with open("/proc/self/status", "rb") as status:
        peak = 1024 * int(status.read().partition(b"VmHWM:")[2].split()[0])
elif sys.platform == "darwin":
    import resource
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
print(seconds * 1e3, peak / 1e6)
"""


def _start(code: str, cache: str) -> tuple[float, float]:
    """Give the milliseconds and the peak megabytes of a process that runs `code`."""
    environment = {
        **os.environ,
        "PYTHONPATH": str(Path(stayguard.__file__).parents[1]),
        "PYTHONPYCACHEPREFIX": cache,
    }
    environment.pop("PYTHONDONTWRITEBYTECODE", None)
    output = subprocess.check_output([sys.executable, "-c", code + _REPORT], env=environment)
    milliseconds, megabytes = map(float, output.split())
    return milliseconds, megabytes


def cold_start_table(passes: int) -> Table:
    starts = 2 * passes + 1
    with TemporaryDirectory() as cache:
        _start(_FIRST_CALL, cache)  # Writes the bytecode, as an install does.
        samples = [(*_start("", cache), *_start(_FIRST_CALL, cache)) for _ in range(starts)]
    bare, bare_peak, loaded, loaded_peak = map(median, zip(*samples, strict=True))
    cells: dict[str, Cell] = {
        "bare_ms": bare,
        "added_ms": loaded - bare,
        "bare_starts": (loaded - bare) / bare if bare else "not measured",
        "added_mb": loaded_peak - bare_peak if bare_peak else "not measured",
    }
    return Table(
        "cold_start",
        "Cold start",
        {
            "bare_ms": "bare start, ms",
            "added_ms": "added ms",
            "bare_starts": "in bare starts",
            "added_mb": "added peak MB",
        },
        [Row("import and first check_reply", cells)],
        {"added_ms": at_most(50), "added_mb": at_most(15)},
        f"CPU time up to the verdict, with the house in Markdown and bytecode cached. "
        f"Median of {starts} fresh processes.",
    )
