"""`python -m proof.fuzz`. It runs one target at a time, and exits 1 if anything is found."""

import argparse
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path
from typing import Final

from . import growth
from .findings import fault_of, shrink
from .target import to_text
from .targets import TARGETS

_ROOT: Final = Path(__file__).parents[2]
_SHARE_OF_GROWTH: Final = 0.2


def _options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m proof.fuzz")
    parser.add_argument("targets", nargs="*", help=f"of {', '.join(TARGETS)} (default: all)")
    parser.add_argument("--seconds", type=float, default=60, help="of CPU, for each target")
    parser.add_argument(
        "--folder", type=Path, default=_ROOT / ".fuzz", help="keeps inputs and findings"
    )
    options = parser.parse_args()
    if unknown := [name for name in options.targets if name not in TARGETS]:
        parser.error(f"no target is named {unknown[0]}; choose from {', '.join(TARGETS)}")
    if not find_spec("atheris"):
        parser.error('atheris is missing; run: pip install -e ".[fuzz]"')
    return options


def _fuzz(name: str, seconds: float, folder: Path) -> list[str]:
    for part in ("corpus", "findings"):
        (folder / part).mkdir(parents=True, exist_ok=True)
    command = [sys.executable, "-m", "proof.fuzz.engine", name, str(seconds), str(folder)]
    with (folder / "log").open("wb") as log:
        run = subprocess.run(command, cwd=_ROOT, stdout=subprocess.PIPE, stderr=log, check=False)
    if run.returncode:
        return [f"libFuzzer stopped, as on a hang; see {folder / 'log'}"]
    print(f"{name}: {int(run.stdout):,} executions", flush=True)
    check, found = TARGETS[name].check, []
    for path in sorted((folder / "findings").iterdir()):
        if fault := fault_of(check, path.read_bytes()):
            path.write_bytes(data := shrink(check, path.read_bytes(), fault))
            found.append(f"{fault}\n    {to_text(data)!r}\n    {path}")
        else:  # It is from an earlier run, and has been mended.
            path.unlink()
    return found


def _grow(name: str, seconds: float, folder: Path) -> list[str]:
    texts = [text for path in (folder / "corpus").iterdir() if (text := to_text(path.read_bytes()))]
    trials = list(growth.trials(TARGETS[name].readers, texts, seconds))
    print(f"{name}: {len(trials):,} long texts", flush=True)
    return [f"slow when the middle part is repeated\n    {parts!r}" for parts in trials if parts]


def main() -> int:
    options, status = _options(), 0
    for name in options.targets or TARGETS:
        folder = options.folder.resolve() / name
        for_growth = options.seconds * _SHARE_OF_GROWTH if TARGETS[name].readers else 0
        found = _fuzz(name, options.seconds - for_growth, folder)
        if for_growth:
            found += _grow(name, for_growth, folder)
        for finding in found:
            print(f"  {finding}", flush=True)
            status = 1
    return status


if __name__ == "__main__":
    sys.exit(main())
