import json
from pathlib import Path

import pytest

from stayguard_app import rpc

RULES = Path(__file__).parents[1] / "rules"
VECTORS = [
    pytest.param(vector, id=f"{path.stem}: {vector['name']}")
    for path in sorted(RULES.glob("*.jsonl"))
    for vector in map(json.loads, path.read_bytes().splitlines())
]


def without_wording(value):
    """A `message` is for people, and a port may word it otherwise."""
    if isinstance(value, dict):
        return {
            key: without_wording(item)
            for key, item in value.items()
            if not (key == "message" and "code" in value)
        }
    return [without_wording(item) for item in value] if isinstance(value, list) else value


@pytest.mark.parametrize("vector", VECTORS)
def test_vector(vector):
    request = json.dumps({"rule": vector["rule"], "input": vector["input"]})
    answer = json.loads(json.dumps(rpc.answer(request.encode())))
    expected = {key: vector[key] for key in ("output", "error") if key in vector}
    assert without_wording(answer) == expected


@pytest.mark.parametrize("rule", rpc.RULES)
def test_a_rule_has_a_page_and_named_vectors(rule):
    assert (RULES / f"{rule}.md").read_text("utf-8").startswith(f"# {rule}\n")
    vectors = list(map(json.loads, (RULES / f"{rule}.jsonl").read_bytes().splitlines()))
    assert {vector["rule"] for vector in vectors} == {rule}
    assert len({vector["name"] for vector in vectors}) == len(vectors)
