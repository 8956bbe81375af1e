"""The specification's files, from the wheel or from the checkout."""

import json
from pathlib import Path
from typing import Any, Final

_SHIPPED: Final = Path(__file__).parent / "rules"
FOLDER: Final = _SHIPPED if _SHIPPED.is_dir() else Path(__file__).parents[3] / "rules"


def version() -> str:
    return (FOLDER / "VERSION").read_text("ascii").strip()


def rule_names() -> list[str]:
    return sorted(path.stem for path in FOLDER.glob("*.jsonl"))


def page_of(rule: str) -> str:
    return (FOLDER / f"{rule}.md").read_text("utf-8")


def vectors_of(rule: str) -> list[dict[str, Any]]:
    # As bytes, because a text's lines would also end at U+2028.
    return [json.loads(line) for line in (FOLDER / f"{rule}.jsonl").read_bytes().splitlines()]
