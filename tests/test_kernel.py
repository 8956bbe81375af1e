"""What the kernel promises as a whole: it is pure, portable, typed and discreet."""

import ast
import copy
import json
import pickle
import shutil
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest

import stayguard
from stayguard_app import rpc

ROOT = Path(__file__).parents[1]
KERNEL = ROOT / "kernel" / "stayguard"
# fmt: off
ALLOWED_IMPORTS = {
    "binascii", "bisect", "codecs", "collections", "collections.abc", "dataclasses", "datetime",
    "decimal", "enum", "fractions", "functools", "hashlib", "html", "html.entities", "importlib",
    "ipaddress", "itertools", "json", "math", "operator", "re", "string", "typing", "unicodedata",
}
BARRED_NAMES = {"__import__", "breakpoint", "eval", "exec", "input", "open", "print"}
BARRED_ATTRIBUTES = {"fromtimestamp", "now", "open", "today", "utcnow"}
# fmt: on
PUBLIC = stayguard.__all__
HOUSE = "# Flat\n## Gate 7305\nIt costs 7305 €.\n## Access codes\nKey box: 7305\n"
STAY = {
    "check_in": "2027-03-01",
    "check_out": "2027-03-04",
    "status": "confirmed",
    "registration": "done",
    "codes": ["7305"],
}


@pytest.fixture(scope="module")
def nodes():
    return [
        (path.relative_to(KERNEL), node)
        for path in KERNEL.rglob("*.py")
        for node in ast.walk(ast.parse(path.read_bytes()))
    ]


def passing_vectors(rule):
    vectors = map(json.loads, (ROOT / "rules" / f"{rule}.jsonl").read_bytes().splitlines())
    return [vector for vector in vectors if "output" in vector]


def test_imports_are_allowed_or_relative(nodes):
    imported = set()
    for path, node in nodes:
        if isinstance(node, ast.Import):
            imported |= {(path, alias.name) for alias in node.names}
        elif isinstance(node, ast.ImportFrom) and not node.level:
            imported.add((path, node.module))
        elif isinstance(node, ast.ImportFrom):
            assert node.level <= len(path.parts), f"{path} reaches out of the kernel"
    assert imported
    assert [each for each in imported if each[1] not in ALLOWED_IMPORTS] == []


def test_no_file_console_or_clock_is_used(nodes):
    def is_barred(node):
        if isinstance(node, ast.Name):
            return node.id in BARRED_NAMES
        if not (isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute)):
            return False
        uses_local_zone = node.func.attr == "astimezone" and not (node.args or node.keywords)
        return uses_local_zone or node.func.attr in BARRED_ATTRIBUTES

    assert [f"{path}:{node.lineno}" for path, node in nodes if is_barred(node)] == []


def test_a_copy_works_under_another_name_with_nothing_installed(tmp_path):
    shutil.copytree(KERNEL, tmp_path / "vendor" / "guard")
    calls = [(rule, passing_vectors(rule)[0]["input"]) for rule in rpc.RULES]
    script = """
import json, sys
sys.path.insert(0, ".")
from vendor import guard
print(ascii([getattr(guard, rule)(**arguments) for rule, arguments in json.load(sys.stdin)]))
"""
    done = subprocess.run(
        [sys.executable, "-I", "-S", "-c", script],
        input=json.dumps(calls),
        cwd=tmp_path,
        capture_output=True,
        text=True,
        check=False,
    )
    assert done.stderr == ""
    assert done.stdout.strip() == ascii([getattr(stayguard, rule)(**each) for rule, each in calls])


def test_every_public_function_is_a_rule():
    assert set(PUBLIC) <= set(dir(stayguard))
    assert [name for name in PUBLIC if name.islower()] == list(rpc.RULES)
    assert not hasattr(stayguard, "no_such_rule")


def test_type_checkers_see_the_same_names_from_the_same_homes():
    tree = ast.parse((KERNEL / "__init__.py").read_bytes())
    (branch,) = (node for node in tree.body if isinstance(node, ast.If))
    imports = [node for node in branch.body if isinstance(node, ast.ImportFrom)]
    homes = {alias.asname: node.module for node in imports for alias in node.names}
    assert sorted(homes) == PUBLIC
    for name, home in homes.items():
        assert getattr(stayguard, name) is getattr(import_module(f"stayguard.{home}"), name)


def test_a_star_import_type_checks_for_a_user(tmp_path):
    api = pytest.importorskip("mypy.api", reason="mypy comes with the dev extra")
    user = tmp_path / "user.py"
    user.write_text(
        "from typing import assert_type\n"
        "from stayguard import *\n"
        f"names = [{', '.join(PUBLIC)}]\n"
        'assert_type(find_prices("€5"), tuple[Price, ...])\n'
        'assert_type(check_reply("Hi", parse_house(""), {}, "2027-03-01").ok, bool)\n'
        "find_prices(5)  # type: ignore[arg-type]\n",
        "utf-8",
    )
    report, _, status = api.run(
        ["--strict", "--config-file=", f"--cache-dir={tmp_path / 'cache'}", str(user)]
    )
    assert status == 0, report


def clones(value):
    return pickle.loads(pickle.dumps(value)), copy.deepcopy(value)


@pytest.mark.parametrize("rule", rpc.RULES)
def test_results_pickle_and_deep_copy(rule):
    for vector in passing_vectors(rule)[:8]:
        result = getattr(stayguard, rule)(**vector["input"])
        assert clones(result) == (result, result)


def test_a_copied_house_still_guards_its_codes():
    house = stayguard.parse_house(HOUSE)
    stayguard.build_prompt(house, STAY, [], "2027-02-01")
    for clone in clones(house):
        verdict = stayguard.check_reply("Use 7305.", clone, {**STAY, "codes": []}, "2027-02-01")
        assert "access_code" in [each.code for each in verdict.blocks]


def test_an_error_crosses_processes_with_its_code():
    for clone in clones(stayguard.StayguardError("too_large", "shorten it")):
        assert (clone.code, str(clone)) == ("too_large", "shorten it")


@pytest.mark.parametrize("today", ["2027-02-01", "2027-03-02"])
def test_no_repr_shows_a_code(today):
    text = "The key box opens with 7305."
    message = stayguard.Message("m1", "guest", text, "2027-01-20T10:00:00Z")
    answer = {"message": {"content": text}, "done": True, "done_reason": "stop"}
    values = [
        message,
        stayguard.Draft("d1", "m1", text, stayguard.Stay(**STAY)),
        stayguard.parse_house(HOUSE),
        stayguard.build_prompt(HOUSE, STAY, [message], today),
        stayguard.check_reply(text, HOUSE, STAY, today),
        stayguard.read_ollama(answer),
    ]
    assert [value for value in values if "7305" in f"{value!r} {value}"] == []
