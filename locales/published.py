"""Write the kernel's tables as JSON, so that a port loads the same words and weights."""

import ast
import json
from collections.abc import Mapping

from .words import HERE

COMPILED = HERE / "compiled"
FORMAT = 1
# A cache of what rules/find_prices.md tells a port to work out from `prices`.
UNPUBLISHED = {"price_roles"}


def document(members: Mapping[str, object]) -> str:
    """Put each entry on its own line, for readable differences."""
    return json.dumps({"format": FORMAT, **members}, ensure_ascii=False, indent=0) + "\n"


def table_as_json(source: str) -> str:
    """Convert the source of a table, so that the two cannot differ."""
    lists = ast.literal_eval(source.partition(" = ")[2])
    return document({"lists": {key: lines.splitlines() for key, lines in lists.items()}})
