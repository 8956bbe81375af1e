"""The index in rules/README.md: each rule under its area, with its page's first sentence."""

import re
from pathlib import Path

import stayguard
from stayguard_app.rpc import RULES

AREAS = {"text": "Text", "hosting": "Hosting", "booking": "Booking", "staylog": "Stay log"}
_TABLE = re.compile(r"^\| Area \|.*?\n\n", re.DOTALL | re.MULTILINE)


def with_index(readme: Path) -> str:
    rows = ["| Area | Rule | Purpose |", "|---|---|---|"]
    for area in (*AREAS.values(), "Shared"):
        rules = [rule for rule in RULES if _area(rule) == area]
        for rule in rules:
            first = area if rule == rules[0] else ""
            purpose = _purpose(readme.with_name(f"{rule}.md"))
            rows.append(f"| {first} | [{rule}]({rule}.md) | {purpose} |")
    table = "\n".join(rows) + "\n\n"
    return _TABLE.sub(lambda _: table, readme.read_text("utf-8"), count=1)


def _area(rule: str) -> str:
    return AREAS.get(getattr(stayguard, rule).__module__.split(".")[1], "Shared")


def _purpose(page: Path) -> str:
    if not page.exists():  # tests/test_vectors.py says so.
        return ""
    opening = " ".join(page.read_text("utf-8").split("\n\n")[1].split())
    return re.split(r"(?<=[.?]) ", re.sub(r"\[([^]]*)\]\([^)]*\)", r"\1", opening))[0]
