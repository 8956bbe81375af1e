"""Cutting a text where its findings begin and end. The browser never counts offsets."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from itertools import pairwise

from stayguard import Finding


def marked(
    text: str, findings: Mapping[str, Iterable[Finding]], shift: int = 0
) -> Iterator[tuple[str, str | None]]:
    """Give each piece with its kind. Where two kinds overlap, the first in `findings` wins."""
    changes: dict[int, Counter[str]] = defaultdict(Counter)
    for kind, found in findings.items():
        for each in found:
            if each.start is not None and each.end is not None:
                changes[each.start + shift][kind] += 1
                changes[each.end + shift][kind] -= 1
    depth: Counter[str] = Counter()
    for start, end in pairwise(sorted({0, len(text), *changes})):
        depth.update(changes[start])
        yield text[start:end], next((kind for kind in findings if depth[kind] > 0), None)
