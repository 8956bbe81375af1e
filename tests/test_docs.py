"""The manual's examples run, and its links lead somewhere."""

import doctest
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("[dlpr]*/*.md")), *ROOT.glob("ports/*/*.md")]


def name(page):
    return page.relative_to(ROOT).as_posix()


@pytest.mark.parametrize("page", [p for p in PAGES if ">>> " in p.read_text("utf-8")], ids=name)
def test_examples(page):
    text = page.read_text("utf-8").replace("\n```", "\n\n")
    examples = doctest.DocTestParser().get_doctest(text, {}, name(page), str(page), 0)
    failed, attempted = doctest.DocTestRunner().run(examples)
    assert attempted and not failed


@pytest.mark.skipif(not shutil.which("sh"), reason="the examples are for a POSIX shell")
def test_the_commands_print_what_their_page_shows(tmp_path):
    text = (ROOT / "docs" / "commands.md").read_text("utf-8")
    (tmp_path / "house.md").write_text(re.search("(?s)```markdown\n(.*?)```", text)[1], "utf-8")
    sessions = "".join(re.findall("(?s)```console\n(.*?)```", text))
    command = r"[^\n]*<<'END'\n.*?\nEND\n|.*?(?<!\\)\n"
    examples = re.findall(rf"(?ms)^\$ ({command})(.*?)(?=^\$ |\Z)", sessions)
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    assert len(examples) == sessions.count("$ stayguard")
    for line, shown in examples:
        done = subprocess.run(
            line,
            shell=True,
            cwd=tmp_path,
            env=os.environ | {"PATH": path, "PYTHONUTF8": "1"},
            capture_output=True,
            encoding="utf-8",
            check=False,
        )
        assert (done.stdout, done.stderr) == (shown, "")


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", page.read_text("utf-8"))
    return {re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings}


@pytest.mark.parametrize("page", PAGES, ids=name)
def test_links(page):
    prose = re.sub("(?s)```.*?```|`[^`\n]*`", "", page.read_text("utf-8"))
    for file, anchor in re.findall(r"\]\(([\w./-]*)(?:#([\w-]+))?\)", prose):
        target = page.parent / file if file else page
        assert target.exists()
        assert not anchor or anchor in anchors(target)


def test_each_guarantee_names_a_test_that_exists():
    page = ROOT / "docs" / "guarantees.md"
    cited = re.findall(r"\[(`[^\]]+`)\]\(([^)]+\.py)\)", page.read_text("utf-8"))
    assert cited
    for names, file in cited:
        defined = re.findall(
            r"(?m)^(?:def test_|class )(\w+)", (page.parent / file).read_text("utf-8")
        )
        assert set(re.findall(r"\w+", names)) <= set(defined)
