"""Results as a person reads them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Final

from .compare import shown
from .runner import Result

_WIDEST_INPUT: Final = 2_000


def lines_of(result: Result) -> Iterator[str]:
    if result.status == "missing":
        yield f"MISSING {result.rule}: the port does not have this rule"
    elif result.status != "not_run":
        counts = [f"{result.passed} of {result.vectors} vectors"]
        if result.not_run:
            counts.append(f"{result.not_run} not run, as the port kept failing to answer")
        if result.fuzzed:
            counts.append(f"{result.agreed} of {result.fuzzed} generated inputs")
        yield f"{'FAIL' if result.failures else 'ok':7} {result.rule}: {', '.join(counts)}"
    for failure in result.failures:
        yield f"  {failure.name}"
        yield f"    input: {shown(failure.input, _WIDEST_INPUT)}"
        yield from (f"    {difference}" for difference in failure.differences)


def summary(results: Sequence[Result], version: str, seed: int | None) -> Iterator[str]:
    counts = Counter(result.status for result in results)
    if counts["not_run"]:
        yield "Stopped, as the port kept failing to answer."
    if counts["missing"]:
        yield "To test only the rules that the port has, name them with --rule."
    tally = ", ".join(f"{count} {status.replace('_', ' ')}" for status, count in counts.items())
    again = "" if seed is None else f" The same inputs again: --seed {seed}"
    yield f"Specification {version}: {tally}.{again}"
