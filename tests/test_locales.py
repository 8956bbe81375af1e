"""The compiler. Training the topic weights takes minutes, so `.ci/run` checks that table."""

import sys

import pytest

from locales import __main__ as command
from locales import train_topics
from locales.labelled import Example, read_examples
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
