"""The compiler. Training the topic weights takes minutes, so `.ci/run` checks that table."""

import json
import sys
from importlib import import_module

import pytest

from locales import __main__ as command
from locales import characters, train_topics
from locales.labelled import Example, read_examples
from locales.published import COMPILED, UNPUBLISHED
from locales.tables import BUILDERS, TABLES


@pytest.mark.parametrize("name", sorted(BUILDERS.keys() - {"topic_weights"}))
def test_a_table_is_current(name):
    is_current = (TABLES / f"{name}.py").read_text("utf-8") == BUILDERS[name]()
    assert is_current, f"run `python -m locales {name}`"


def test_check_fails_on_a_stale_table_and_writes_nothing(tmp_path, monkeypatch):
    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["locales", *arguments, "language"])
        return command.main()

    monkeypatch.setattr(command, "TABLES", tmp_path)
    monkeypatch.setattr(command, "COMPILED", tmp_path)
    (tmp_path / "language.py").write_text("stale")
    assert run("--check") == 1
    assert (tmp_path / "language.py").read_text() == "stale"
    assert [run(), run("--check")] == [0, 0]


def test_examples_take_the_labels_above_them(tmp_path):
    (tmp_path / "nl.txt").write_text(
        "\ufeff[emergency | complaint]\nbrand\n\n[none]\nhoi\n", "utf-8"
    )
    assert read_examples(tmp_path) == [
        Example("nl", "brand", {"emergency"}, {"complaint"}),
        Example("nl", "hoi", set(), set()),
    ]
    (tmp_path / "nl.txt").write_text("[mony]\ngeld\n")
    with pytest.raises(SystemExit, match="nl.txt:1: the labels are"):
        read_examples(tmp_path)


def test_training_learns_the_word_that_tells_the_examples_apart(monkeypatch):
    examples = [
        Example("nl", f"{word} {other}", frozenset(topics), frozenset())
        for word, topics in (("geld", ["money"]), ("hoi", []))
        for other in ("aap", "noot", "mies")
    ]
    monkeypatch.setattr(train_topics, "_examples", lambda classes: examples)
    rows = dict(line.split("\t") for line in train_topics.train()["words"])
    money = {word: int(weights.split()[-1]) for word, weights in rows.items()}
    assert money["geld"] > abs(money["aap"]) and money["hoi"] < 0


@pytest.mark.parametrize("name", sorted(BUILDERS.keys() - UNPUBLISHED))
def test_the_json_holds_what_the_kernel_loads(name):
    lists = import_module(f"stayguard._tables.{name}").LISTS
    published = json.loads((COMPILED / f"{name}.json").read_bytes())
    is_same = published == {"format": 1, "lists": {key: lists[key].splitlines() for key in lists}}
    assert is_same, "run `python -m locales --json-only`"


@pytest.mark.skipif(not characters.CAN_WRITE, reason="needs the specification's Unicode version")
def test_the_character_data_is_current():
    is_current = (COMPILED / "characters.json").read_text(
        "utf-8"
    ) == characters.characters_as_json()
    assert is_current, "run `python -m locales characters`"


def test_the_character_data_says_what_the_conventions_do():
    data = json.loads((COMPILED / "characters.json").read_bytes())

    def holding(name, text):
        ranges = data["classes"][name]
        return "".join(each for each in text if any(a <= ord(each) <= b for a, b in ranges))

    assert (
        "".join(data["fold"].get(str(ord(each)), each) for each in "Straße İ ２٣") == "strasse i 23"
    )
    assert holding("digit", "a7²①½") == "7²①"
    assert holding("white_space", "\x1c\ufeff\u200b\u3000") == "\x1c\u3000"
    assert sum(b - a + 1 for each in data["categories"].values() for a, b in each) == 0x110000
