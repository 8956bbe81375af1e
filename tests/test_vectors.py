"""The reference gives each vector's answer, and the vectors and pages leave nothing out."""

import json
import re
from collections import defaultdict
from functools import cache

import pytest

import stayguard
from specification.codes import error_codes, result_codes
from stayguard_app import rpc
from stayguard_app.conformance.compare import differences
from stayguard_app.conformance.values import places
from stayguard_app.conformance.vectors import FOLDER, page_of, rule_names, vectors_of

vectors_of = cache(vectors_of)
VECTORS = [vector for rule in rule_names() for vector in vectors_of(rule)]


@pytest.mark.parametrize("vector", VECTORS, ids=lambda each: f"{each['rule']}: {each['name']}")
def test_vector(vector):
    request = json.dumps({"rule": vector["rule"], "input": vector["input"]})
    answer = json.loads(json.dumps(rpc.answer(request.encode())))
    assert differences(vector, answer) == []
    coded = [each for _, each in places(answer) if isinstance(each, dict) and "code" in each]
    assert all(each.get("message", "absent") for each in coded)


@pytest.mark.parametrize("rule", rpc.RULES)
def test_a_rule_has_a_page_and_named_vectors(rule):
    assert page_of(rule).startswith(f"# {rule}\n\n")
    vectors = vectors_of(rule)
    assert {vector["rule"] for vector in vectors} == {rule}
    assert len({vector["name"] for vector in vectors}) == len(vectors)
    assert all(
        each.keys() - {"name", "rule", "input"} in ({"output"}, {"error"}) for each in vectors
    )
    assert "output" in vectors[0]


def test_no_vectors_are_left_of_a_rule_that_is_gone():
    assert set(rule_names()) <= set(rpc.RULES)


@cache
def rules_by_code():
    """Rules that give the same record share its codes, and one of them may explain each."""
    rules = defaultdict(list)
    for rule in rpc.RULES:
        for code in result_codes(rule):
            rules[code].append(rule)
    return rules


@cache
def shown_by(rule):
    """Give each string in the vectors' outputs, with the key that it stands under."""
    return {
        ([step for step in path if isinstance(step, str)][-1], value)
        for vector in vectors_of(rule)
        for path, value in places({"": vector.get("output")})
        if isinstance(value, str)
    }


def is_named(code, page):
    return re.search(f'[`"]{re.escape(code)}[`"]', page)


@pytest.mark.parametrize("rule", rpc.RULES)
def test_every_code_of_a_result_has_a_vector(rule):
    def is_shown(code):
        # A record may use one list of values twice, as a role chosen and a role found unhealthy.
        keys = {each.key for each in result_codes(rule) if each[::2] == code[::2]}
        return any(
            (key, code.value) in shown_by(by) for by in rules_by_code()[code] for key in keys
        )

    assert [code for code in sorted(result_codes(rule)) if not is_shown(code)] == []


@pytest.mark.parametrize("rule", rpc.RULES)
def test_every_code_of_a_result_is_on_its_page_or_one_that_it_links(rule):
    def pages(rule):
        linked = re.findall(r"\]\((\w+)\.md", page_of(rule))
        return "".join(map(page_of, {rule, *linked}))

    assert [
        code
        for code in sorted(result_codes(rule))
        if not any(is_named(code.value, pages(each)) for each in rules_by_code()[code])
    ] == []


def test_the_error_codes_of_the_kernel_and_of_the_vectors_are_the_same():
    in_vectors = {vector["error"]["code"] for vector in VECTORS if "error" in vector}
    assert error_codes(stayguard) == in_vectors


@pytest.mark.parametrize("rule", rpc.RULES)
def test_every_error_code_is_on_a_page(rule):
    linked = re.findall(r"\]\((\w+)\.md", page_of(rule))
    pages = "".join(map(page_of, {"README", rule, *linked}))
    codes = {vector["error"]["code"] for vector in vectors_of(rule) if "error" in vector}
    assert [code for code in sorted(codes) if not is_named(code, pages)] == []


def test_no_page_leans_on_python():
    leaning = re.compile(r"(?i)as python|python's `|like python|`(?:re|str|unicodedata)\.\w")
    assert [page.name for page in FOLDER.glob("*.md") if leaning.search(page_of(page.stem))] == []


def test_links_between_pages_lead_to_a_heading():
    def anchors(name):
        headings = re.findall("(?m)^#+ (.*)", page_of(name))
        return {re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings}

    links = [
        (page.stem, target or page.stem, anchor)
        for page in FOLDER.glob("*.md")
        for target, anchor in re.findall(r"\]\((?:(\w+)\.md)?#([\w-]+)\)", page_of(page.stem))
    ]
    assert links
    assert [link for link in links if link[2] not in anchors(link[1])] == []


def test_a_verdict_is_as_true_as_its_answer():
    """Or `if verdict:` would let a refusal through."""
    verdicts = {
        (vector["rule"], vector["output"][key]): vector["input"]
        for vector in reversed(VECTORS)
        for key in ("ok", "found", "needed")
        if isinstance(vector.get("output"), dict) and key in vector["output"]
    }
    assert verdicts
    for (rule, answer), arguments in verdicts.items():
        assert bool(getattr(stayguard, rule)(**arguments)) is answer, rule
