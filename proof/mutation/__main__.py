"""`python -m proof.mutation`. It works on a copy, and exits 1 if a target is missed."""

import argparse
import math
import os
import random
import shutil
import subprocess
import sys
import tempfile
import tomllib
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from fnmatch import fnmatch
from pathlib import Path
from typing import TYPE_CHECKING, Final, TextIO

import pytest

from .mutants import Mutant, mutants_of

if TYPE_CHECKING:
    from .trial import Trial

ROOT: Final = Path(__file__).parents[2]
KERNEL: Final = ROOT / "kernel" / "stayguard"
TARGET: Final = 0.9
_IN_COPY: Final = "STAYGUARD_MUTATION_COPY"
_COPIED: Final = (
    "kernel",
    "adapters",
    "app",
    "rules",
    "locales",
    "specification",
    "tests",
    "proof",
)
_AREAS: Final = ("text", "hosting", "booking", "staylog")
_COMMON_TESTS: Final = (
    "test_any_input.py::test_each_place_left_out_or_of_another_type",
    "test_any_input.py::test_a_parameter_of_no_fitting_type_is_refused_by_its_name",
    "test_time.py",
    "test_values.py",
    "test_vectors.py::test_a_verdict_is_as_true_as_its_answer",
    "test_vectors.py::test_vector",
)
_SETTINGS: Final = Path(__file__).with_name("critical.toml")


def _options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m proof.mutation")
    parser.add_argument("files", nargs="*", help="patterns such as 'hosting/*' (default: all)")
    parser.add_argument(
        "--sample", type=float, default=1, help="the share of mutants to try outside critical code"
    )
    parser.add_argument("--only", choices=["critical", "other"], help="one kind of code")
    parser.add_argument("--seed", type=int, default=1, help="chooses the sample")
    parser.add_argument(
        "--seconds", type=float, default=10, help="of tests for a mutant outside critical code"
    )
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    parser.add_argument("--again", type=argparse.FileType(), help="try only a report's survivors")
    return parser.parse_args()


def _equivalents() -> dict[str, str]:
    """Each file in `equivalent/` has a mutant's name on a line, and the reason indented below."""
    reasons: dict[str, str] = {}
    for path in sorted(_SETTINGS.with_name("equivalent").glob("*.txt")):
        names: list[str] = []
        for line in filter(str.strip, path.read_text("utf-8").splitlines()):
            if line.startswith(" "):
                reasons |= dict.fromkeys(names, line.strip())
                names = []
            else:
                names.append(line)
    return reasons


class Plugin:
    def __init__(self, options: argparse.Namespace, report: TextIO) -> None:
        self.options, self.report, self.status = options, report, 2
        self.critical = tomllib.loads(_SETTINGS.read_text("utf-8"))["files"]
        self.mutants = list(self.chosen())

    def is_critical(self, path: str) -> bool:
        return any(fnmatch(path, pattern) for pattern in self.critical)

    def seconds_for(self, mutant: Mutant) -> float:
        return math.inf if self.is_critical(mutant.path) else self.options.seconds

    def chosen(self) -> Iterator[Mutant]:
        options = self.options
        again = options.again.read() if options.again else None
        for file in sorted(KERNEL.rglob("*.py")):
            path = file.relative_to(KERNEL).as_posix()
            is_wanted = any(fnmatch(path, each) for each in options.files or ["*"])
            if not is_wanted or path.startswith("_tables/") or path == "__init__.py":
                continue
            if options.only not in (None, "critical" if self.is_critical(path) else "other"):
                continue
            if again is not None and f" {path} " not in again:
                continue
            for mutant in mutants_of(KERNEL, path):
                luck = random.Random(f"{options.seed} {mutant.name}").random()
                if again is not None and f" {mutant.name}\n" not in again:
                    continue
                if again is not None or self.is_critical(path) or luck < options.sample:
                    yield mutant

    def pytest_runtestloop(self, session: pytest.Session) -> bool:
        from .trial import Trial  # It loads the kernel, which must be the copy's.

        trial = Trial(KERNEL, session.items)
        trial.survey()
        for name in trial.failing:
            self.say(f"FAILS UNMUTATED {name}")
        mutants = self.mutants
        self.say(f"Trying {len(mutants)} mutants on {len(session.items)} tests")
        sound = self.check_the_method(trial, mutants)
        equivalents = _equivalents()
        listed = [each for each in mutants if each.name in equivalents]
        tally = Counter((self.is_critical(each.path), "equivalent") for each in listed)
        others = [each for each in mutants if each.name not in equivalents]
        for mutant, survived in self.tried(trial, others, self.seconds_for):
            tally[self.is_critical(mutant.path), "survived" if survived else "killed"] += 1
            if survived:
                self.say(f"SURVIVED {mutant.line:4} {mutant.name}")
        self.status = int(not (self.summarise(tally) and sound and not trial.failing))
        return True

    def check_the_method(self, trial: "Trial", mutants: Sequence[Mutant]) -> bool:
        """A patch that changes nothing must survive, or every kill in its owner would be false."""
        controls = {(m.path, m.owner): m._replace(end=m.start, code="") for m in mutants}
        results = self.tried(trial, [*controls.values()], lambda _: 0)
        died = [each for each, alive in results if not alive]
        for each in died:
            self.say(f"CONTROL DIED {each.path} {each.owner}")
        return not died

    def tried(
        self, trial: "Trial", mutants: Sequence[Mutant], seconds: Callable[[Mutant], float]
    ) -> Iterator[tuple[Mutant, bool]]:
        running: dict[int, Mutant] = {}
        waiting = list(reversed(mutants))
        while waiting or running:
            while waiting and len(running) < self.options.jobs:
                mutant = waiting.pop()
                try:
                    compile(mutant.applied((KERNEL / mutant.path).read_text("utf-8")), "", "exec")
                except SyntaxError:  # It is no program, so it counts for nothing.
                    continue
                running[trial.start(mutant, seconds(mutant))] = mutant
            if running:
                child, status = os.wait()
                yield running.pop(child), status == 0

    def summarise(self, tally: Counter[tuple[bool, str]]) -> bool:
        is_met = not tally[True, "survived"]
        for is_critical, title in ((True, "critical code"), (False, "other code")):
            counts = {
                each: tally[is_critical, each] for each in ("killed", "equivalent", "survived")
            }
            if total := sum(counts.values()):
                share = counts["killed"] / total
                is_met &= share >= TARGET or bool(self.options.again)
                self.say(f"{title}: {total} mutants, {share:.1%} die; {counts}")
        return is_met

    def say(self, line: str) -> None:
        print(line, file=self.report, flush=True)


def _in_a_copy() -> int:
    with tempfile.TemporaryDirectory() as folder:
        for name in _COPIED:
            shutil.copytree(ROOT / name, Path(folder, name))
        shutil.copy(ROOT / "pyproject.toml", folder)
        paths = os.pathsep.join(str(Path(folder, each)) for each in (*_COPIED[:3], "."))
        variables = {_IN_COPY: "1", "PYTHONPATH": paths, "HYPOTHESIS_PROFILE": "mutation"}
        command = [sys.executable, "-P", "-m", "proof.mutation", *sys.argv[1:]]
        return subprocess.run(command, env=os.environ | variables, check=False).returncode


def main() -> int:
    options = _options()
    if _IN_COPY not in os.environ:
        return _in_a_copy()
    plugin = Plugin(options, os.fdopen(os.dup(sys.stdout.fileno()), "w", encoding="utf-8"))
    os.chdir(ROOT)
    areas = {each.path.partition("/")[0] for each in plugin.mutants}
    tests = [f"tests/{each}" for each in (*sorted(areas.intersection(_AREAS)), *_COMMON_TESTS)]
    quiet = ["-qq", "--tb=no", "--capture=no", "-p", "no:cacheprovider", "-W", "ignore"]
    pytest.main([*tests, *quiet], plugins=[plugin])
    return plugin.status


if __name__ == "__main__":
    sys.exit(main())
