"""One target under libFuzzer. It needs a process of its own, since libFuzzer never returns."""

import os
import pkgutil
import sys
import time
from pathlib import Path
from random import Random
from typing import Final

import atheris

_LONGEST_INPUT: Final = 4096
_SHARE_OF_BYTE_CHANGES: Final = 0.15
_HANG_SECONDS: Final = 120  # By the wall clock, on a machine that may be busy.
_TABLES: Final = Path(__file__).parents[2] / "kernel" / "stayguard" / "_tables"


def fuzz(name: str, seconds: float, folder: Path) -> None:
    """Print the number of executions, and exit, after `seconds` of CPU beyond the first inputs."""
    from .findings import fault_of, keep
    from .mutator import Mutator
    from .targets import TARGETS

    target = TARGETS[name]
    seeds = target.seed_bytes()
    for at, seed in enumerate(seeds):
        (folder / "corpus" / f"seed-{at}").write_bytes(seed)
    mutator = Mutator(seeds, is_json=target.is_json)
    executions, deadline = 0, None

    def mutate(data: bytes, limit: int, seed: int) -> bytes:
        nonlocal deadline
        deadline = deadline or time.process_time() + seconds
        random = Random(seed)
        if random.random() < _SHARE_OF_BYTE_CHANGES:
            return bytes(atheris.Mutate(data, limit))
        for _ in range(random.choice((1, 1, 2, 4))):
            data = mutator.mutate(data, random)
        return data[:limit]

    def execute(data: bytes) -> None:
        nonlocal executions
        executions += 1
        # The run goes on, so that one fault does not hide the next.
        if fault := fault_of(target.check, data):
            keep(folder / "findings", fault, data)
        if deadline and time.process_time() > deadline:
            print(executions, flush=True)
            os._exit(0)

    flags = [f"-max_len={_LONGEST_INPUT}", f"-timeout={_HANG_SECONDS}"]
    flags += [f"-artifact_prefix={folder}{os.sep}", str(folder / "corpus")]
    atheris.Setup([name, *flags], execute, custom_mutator=mutate)
    atheris.Fuzz()


if __name__ == "__main__":
    tables = [f"stayguard._tables.{each.name}" for each in pkgutil.iter_modules([str(_TABLES)])]
    # The kernel imports on first use, so the hook stays for the whole run.
    with atheris.instrument_imports(include=["stayguard", "stayguard_app"], exclude=tables):
        fuzz(sys.argv[1], float(sys.argv[2]), Path(sys.argv[3]))
