import re
import shlex
from pathlib import Path

PAGE = (Path(__file__).parents[2] / "docs" / "importing.md").read_text("utf-8")


def blocks(kind):
    return "".join(re.findall(f"(?s)```{kind}\n(.*?)```", PAGE))


def test_the_commands_print_what_the_page_shows(run):
    Path("stay.txt").write_text(blocks("text"), "utf-8")
    Path("stays.json").write_text(blocks("json"), "utf-8")
    examples = re.findall(r"(?ms)^\$ stayguard ([^\n]*)\n(.*?)(?=^\$ |\Z)", blocks("console"))
    assert len(examples) == PAGE.count("$ stayguard")
    for line, shown in examples:
        pattern = ".*".join(map(re.escape, shown.split("…")))
        assert re.fullmatch(pattern, run(*shlex.split(line)).out, re.DOTALL)


def test_the_page_names_no_flag_that_the_help_lacks(run):
    helps = "".join(run(command, "--help").out for command in ("import", "link", "demo"))
    assert set(re.findall("--[a-z][a-z-]+", PAGE)) <= set(re.findall("--[a-z][a-z-]+", helps))
