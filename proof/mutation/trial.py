"""Trying mutants in forks of one process, which has collected the tests and loaded the kernel."""

import gc
import os
import pickle
import random
import resource
import signal
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from importlib import import_module
from pathlib import Path
from typing import Any, Final

import coverage
import pytest
from _pytest.runner import runtestprotocol

from .mutants import Mutant
from .patching import forget_caches, patch

_MEMORY_BYTES: Final = 3 << 30


def _passes(item: pytest.Item, following: pytest.Item | None) -> bool:
    return not any(each.failed for each in runtestprotocol(item, log=False, nextitem=following))


def _run(items: Sequence[pytest.Item]) -> Iterator[tuple[pytest.Item, bool]]:
    for item, following in zip(items, [*items[1:], None], strict=False):
        yield item, _passes(item, following)


def _in_fork(job: Callable[[], object]) -> Any:
    with tempfile.TemporaryFile() as file:
        if (child := os.fork()) == 0:
            try:
                pickle.dump(job(), file)
                file.flush()
            finally:
                os._exit(0)
        os.waitpid(child, 0)
        file.seek(0)
        return pickle.load(file)


class Trial:
    def __init__(self, kernel: Path, items: Sequence[pytest.Item]) -> None:
        self.kernel, self.items = kernel, items
        self.failing: list[str] = []
        self._seconds: dict[int, float] = {}
        self._by_line: dict[tuple[str, int], set[int]] = defaultdict(set)
        self._by_file: dict[str, set[int]] = defaultdict(set)
        self._behind_caches: set[tuple[str, int]] = set()

    def survey(self) -> None:
        """Find which tests reach each line, and which lines run only to fill a cache."""
        vectors = [at for at, item in enumerate(self.items) if "test_vector[" in item.nodeid]
        forget_caches()
        cold = _in_fork(lambda: self._trace(vectors))
        for at in vectors:  # Called directly, so that pytest sees each as not yet run.
            item: Any = self.items[at]
            try:
                item.obj(**item.callspec.params)
            except AssertionError:
                continue
        for at, (passed, seconds, lines) in _in_fork(self._trace_all).items():
            if not passed:
                self.failing.append(self.items[at].nodeid)
                continue
            self._seconds[at] = seconds
            hidden = cold[at][2] - lines if at in cold else set()
            self._behind_caches |= hidden
            for path, line in lines | hidden:
                self._by_line[path, line].add(at)
                self._by_file[path].add(at)
        gc.freeze()

    def _trace_all(self) -> dict[int, tuple[bool, float, set[tuple[str, int]]]]:
        return self._trace(range(len(self.items)))

    def _trace(self, which: Sequence[int]) -> dict[int, tuple[bool, float, set[tuple[str, int]]]]:
        include, omit = f"{self.kernel}/*", "*/_tables/*"
        tracer = coverage.Coverage(None, include=include, omit=omit, config_file=False)
        results: dict[int, tuple[bool, float, set[tuple[str, int]]]] = {}
        tests = _run([self.items[at] for at in which])
        with tracer.collect():
            for at in which:
                tracer.switch_context(str(at))
                started = time.process_time()
                results[at] = (next(tests)[1], time.process_time() - started, set())
        data = tracer.get_data()
        for file in data.measured_files():
            path = Path(file).relative_to(self.kernel).as_posix()
            for line, contexts in data.contexts_by_lineno(file).items():
                for context in filter(None, contexts):
                    results[int(context)][2].add((path, line))
        return results

    def _tests_for(self, mutant: Mutant, budget: float) -> tuple[list[int], bool]:
        """Give the tests, quickest first, and whether the caches must be filled anew."""
        near = range(mutant.line, mutant.line - 12, -1)
        source = (self.kernel / mutant.path).read_text("utf-8").splitlines()
        # A constant in a long expression has no line event of its own.
        line = next((at for at in near if (mutant.path, at) in self._by_line), None)
        is_constant = mutant.owner.upper() == mutant.owner
        is_heading = any(
            text.lstrip().startswith(f"def {mutant.owner.rpartition('.')[2]}(")
            for text in source[(line or mutant.line - 1) : mutant.line]
        )
        is_cold = is_constant or line is None or (mutant.path, line) in self._behind_caches
        tests = self._by_line[mutant.path, line] if line else set()
        if is_cold or is_heading:
            tests = self._by_file[mutant.path] or self._beside(mutant.path)
        order = sorted(tests)
        random.Random(0).shuffle(order)
        order.sort(key=lambda at: max(self._seconds[at], 0.03))
        spent, chosen = 0.0, []
        for at in order:
            if spent > budget:
                break
            chosen.append(at)
            spent += self._seconds[at]
        return chosen, is_cold

    def _beside(self, path: str) -> set[int]:
        folder = path.rpartition("/")[0]
        return {at for each, ats in self._by_file.items() if each.startswith(folder) for at in ats}

    def start(self, mutant: Mutant, budget: float) -> int:
        """Fork a process that exits with 0 only if the mutant survives."""
        tests, is_cold = self._tests_for(mutant, budget)
        if child := os.fork():
            return child
        status = 1
        try:
            resource.setrlimit(resource.RLIMIT_AS, (_MEMORY_BYTES, _MEMORY_BYTES))
            name = mutant.path.removesuffix(".py").removesuffix("/__init__").replace("/", ".")
            source = (self.kernel / mutant.path).read_text("utf-8")
            patch(import_module(f"stayguard.{name}"), mutant.owner, mutant.applied(source))
            if is_cold:
                forget_caches()
            results = _run([self.items[at] for at in tests])
            for at in tests:
                # Processor time, so that a busy machine kills nothing.
                signal.setitimer(signal.ITIMER_PROF, 3 + 5 * self._seconds[at])
                if not next(results)[1]:
                    break
            else:
                status = 0
        finally:
            sys.stdout.flush()
            os._exit(status)
