"""The manual's Python examples run, and its links lead somewhere."""

import doctest
import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("[dlr]*/*.md"))]


def name(page):
    return page.relative_to(ROOT).as_posix()


@pytest.mark.parametrize("page", [p for p in PAGES if ">>> " in p.read_text("utf-8")], ids=name)
def test_examples(page):
    text = page.read_text("utf-8").replace("\n```", "\n\n")
    examples = doctest.DocTestParser().get_doctest(text, {}, name(page), str(page), 0)
    failed, attempted = doctest.DocTestRunner().run(examples)
    assert attempted and not failed


def test_links():
    links = [
        (page, target)
        for page in PAGES
        for target in re.findall(r"\]\(([\w./-]+\.(?:md|svg|toml))[#)]", page.read_text("utf-8"))
    ]
    assert links
    assert [(name(page), to) for page, to in links if not (page.parent / to).exists()] == []
