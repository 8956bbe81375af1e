import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

from benchmarks import growth, rules, timing
from benchmarks.accuracy import score
from benchmarks.baselines import keyword_topics, regex_prices
from benchmarks.cli import main
from benchmarks.detectors import Detector, one_by_one
from benchmarks.scoring import Share, judge_prices, language_shares
from benchmarks.sets import Case, read_set
from benchmarks.tables import Row, Table, at_least, at_most
from stayguard_app.rpc import RULES

CHECKOUT = Path(__file__).parents[1]
PRICES = [
    {"lang": "en", "text": "Parking is €18 a day.", "prices": ["€18"], "kind": "amount"},
    {"lang": "en", "text": "See you at the door tomorrow", "prices": ["door"], "kind": "words"},
    {"lang": "de", "text": "Das Frühstück kostet 9 Euro.", "prices": [], "kind": "none"},
    {"lang": "de", "text": "Wir kommen um 15 Uhr an.", "prices": [], "kind": "none"},
]
TOPICS = [
    {"lang": "en", "text": "I smell gas in the kitchen", "topics": ["emergency"]},
    {"lang": "fr", "text": "Merci beaucoup et à demain", "topics": []},
]
PEER_MODULES = ["price_parser", "recognizers_text", "sklearn.linear_model", "lingua", "matplotlib"]


def jsonl(lines):
    return "".join(json.dumps(line, ensure_ascii=False) + "\n" for line in lines)


def write(path, lines):
    path.write_text(jsonl(lines), "utf-8")
    return str(path)


@pytest.fixture(autouse=True)
def quick_and_without_peers(monkeypatch):
    monkeypatch.setattr(timing, "SHORTEST_PASS", 1e-4)
    monkeypatch.setattr(growth, "SMALL", 200)
    for module in PEER_MODULES:
        monkeypatch.setitem(sys.modules, module, None)


@pytest.fixture
def sets(tmp_path):
    for name in ("prices", "news"):
        write(tmp_path / f"{name}.jsonl", PRICES)
    for name in ("topics", "reviews"):
        write(tmp_path / f"{name}.jsonl", TOPICS)
    return str(tmp_path)


def scored(tmp_path, lines, function):
    labelled = read_set(write(tmp_path / "set.jsonl", lines), "file")
    tables, _ = score(labelled, [Detector("stayguard", one_by_one(function))], passes=1)
    return {table.key: {row.name: row.cells for row in table.rows} for table in tables}


@pytest.mark.parametrize(
    ("text", "prices", "spans", "missed"),
    [
        ("a 25 € b", ["25 €"], [(5, 8)], ()),
        ("a 25 € b", ["25 €"], [(0, 3)], ()),
        ("a 25 € b", ["25 €"], [(0, 2), (6, 8)], ("25 €",)),
        ("5 € or 7 €", ["5 €", "7 €"], [(0, 3)], ("7 €",)),
        ("5 € or 7 €", ["5 €", "7 €"], [(0, 10)], ()),
        ("5 € or 5 €", ["5 €", "5 €"], [(0, 3)], ("5 €",)),
        ("room 125 is 25", ["25"], [(5, 8)], ("25",)),
        ("room 125 is 25", ["25"], [(12, 14)], ()),
        ("125 €", ["25 €"], [(0, 5)], ()),
    ],
)
def test_a_price_is_recalled_when_a_span_overlaps_it(text, prices, spans, missed):
    assert judge_prices(Case(text, tuple(prices)), spans).missed == missed


def test_price_shares_count_messages(tmp_path):
    lines = [
        {"text": "1 and 2", "prices": ["1", "2"], "kind": "amount", "lang": "en"},
        {"text": "1 and two", "prices": ["1", "two"], "kind": "amount", "lang": "en"},
        {"text": "3 for 4 nights", "prices": ["3"], "kind": "bare"},
        {"text": "rooms 5 and 6", "prices": [], "lang": "en"},
        *[{"text": "hello", "prices": []}] * 3,
    ]
    tables = scored(tmp_path, lines, lambda text: [m.span() for m in re.finditer("[0-9]", text)])
    whole, english = tables["file"]["stayguard"], tables["file_by_language"]["en"]
    assert [whole[key] for key in ("recall", "amount", "false")] == [
        Share(2, 3),
        Share(1, 2),
        Share(1, 4),
    ]
    assert (english["texts"], english["recall"], english["false"]) == (3, Share(1, 2), Share(1, 1))
    assert tables["file_by_kind"]["bare"]["recall"] == Share(1, 1)


def test_topic_shares_forgive_tolerated_marks(tmp_path):
    lines = [
        {"text": "money", "topics": ["money", "complaint"]},
        {"text": "complaint emergency", "topics": ["complaint"]},
        {"text": "money", "topics": [], "also": ["money"]},
        {"text": "money complaint", "topics": [], "also": ["money"]},
        {"text": "", "topics": []},
    ]
    cells = scored(tmp_path, lines, str.split)["file"]["stayguard"]
    assert (cells["money"], cells["complaint"]) == (Share(1, 1), Share(1, 2))
    assert cells["false"] == Share(1, 3)
    assert cells["emergency"].percent is None


def test_null_is_neither_right_nor_wrong():
    shares = language_shares([Case("", (), language="de")] * 6, ["de"] * 3 + ["en"] + [None] * 2)
    assert shares == {"right": Share(3, 6), "wrong": Share(1, 6), "null": Share(2, 6)}


def test_a_target_binds_our_rows_and_is_met_at_its_bound():
    rows = [
        Row("met", {"recall": Share(19, 20), "time": 3.0}),
        Row("short", {"recall": Share(18, 20), "time": 3.5}),
        Row("no data", {"recall": Share(0, 0)}),
        Row("peer", {"recall": Share(1, 20), "time": 99.0}, is_ours=False),
    ]
    targets = {"recall": at_least(95), "time": at_most(3)}
    table = Table("key", "Title", {"recall": "recall", "time": "time"}, rows, targets)
    assert list(table.missed_targets()) == [
        "key, short: recall is 90.0%, target >= 95%",
        "key, short: time is 3.5, target <= 3",
    ]
    assert re.findall(r"\*\*(\S+) MISSED", table.markdown()) == ["90.0%", "3.5"]


def test_the_baselines_find_the_obvious():
    assert regex_prices("€5, 12,50 EUR, room 7") == [(0, 2), (4, 13)]
    assert keyword_topics("Please cancel and refund") == ["money", "cancellation"]


def test_every_rule_is_timed():
    assert {call.rule for call in rules.calls()} == set(RULES)


def test_a_whole_run_prints_and_saves_every_part(sets, tmp_path, capsys):
    out = tmp_path / "out"
    assert main(["--sets", sets, "--out", str(out), "--passes", "1"]) == 0
    printed, saved = capsys.readouterr().out, (out / "results.json").read_text("utf-8")
    results = json.loads(saved)
    tables = results["tables"]
    assert tables.keys() >= {"news", "reviews", "language_of_topics", "cold_start", "growth"}
    assert all(f"## {table['title']}\n" in printed for table in tables.values())
    assert results["set_sizes"] == {"prices": 4, "news": 4, "topics": 2, "reviews": 2}
    assert tables["prices"]["rows"]["stayguard"]["false"] == {"count": 1, "total": 2, "percent": 50}
    assert "- prices, stayguard: recall is 50.0%, target >= 95%" in printed
    assert sum(name.startswith("check_reply") for name in tables["rules"]["rows"]) == 2
    assert tmp_path.name not in saved

    assert list(tables["prices"]["rows"]) == ["stayguard", "a plain regex"]
    assert len(results["missing_peers"]) == 4
    assert '- Lingua: lingua is not installed; run `pip install ".[peers]"`' in printed
    assert "No chart: matplotlib is not installed" in printed


def test_the_chart_is_an_svg(sets, tmp_path, monkeypatch):
    monkeypatch.undo()
    pytest.importorskip("matplotlib")
    parts = ["--only", "prices", "topics", "--no-peers", "--passes", "1"]
    assert main([*parts, "--sets", sets, "--out", str(tmp_path)]) == 0
    chart = (tmp_path / "chart.svg").read_text("utf-8")
    assert all(word in chart for word in ("<svg", "a plain regex", "a keyword list", "target"))


def test_the_command_lists_the_misses_in_a_users_file(tmp_path):
    path = write(tmp_path / "mine.jsonl", PRICES)
    options = ["--score", path, "--misses", "--no-peers", "--passes", "1"]
    printed = subprocess.check_output([sys.executable, "-m", "benchmarks", *options], cwd=CHECKOUT)
    assert re.findall(rb"line (\d): ([a-z ]+) \[(.*?)\]", printed) == [
        (b"2", b"missed", b"door"),
        (b"3", b"wrongly found", b"9 Euro"),
    ]
    assert b"Saved" not in printed


def test_a_users_text_cannot_steer_the_terminal_or_break_a_table(tmp_path, capsys):
    lines = [{"text": "a\x1b[2J\u202e\ud800\nb", "prices": ["a\x1b"], "lang": "x|\x07"}, PRICES[0]]
    path = tmp_path / "mine.jsonl"
    path.write_text("\n".join(map(json.dumps, lines)))
    assert main(["--score", str(path), "--misses", "--passes", "1"]) == 0
    printed = capsys.readouterr().out
    assert printed.replace("\n", "").isprintable()
    assert "| x\\|" in printed
    assert "line 1: missed" in printed


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_files_read_as_people_save_them(tmp_path, encoding):
    path = tmp_path / "saved.jsonl"
    line = '{"Text": "9 € für nichts", "TOPICS": ["Money"], "lang": "DE", "also": null}'
    path.write_bytes(f"\r\n{line}\r\n \r\n".encode(encoding))
    expected = Case("9 € für nichts", ("money",), language="de", line=2)
    assert read_set(str(path), "file").cases == (expected,)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('{"text": "a", ', "not one whole JSON object"),
        ("[]", "not one whole JSON object"),
        pytest.param("[" * 100_000, "not one whole JSON object", id="deep"),
        ('{"text": "a"}', 'either "prices" or "topics"'),
        ('{"text": "a", "topics": []}', "topics in a file of prices"),
        ('{"prices": []}', "text must be a string"),
        ('{"text": "a", "prices": "a"}', "prices must be a list"),
        ('{"text": "5", "prices": [5]}', "each of prices must be a string"),
        ('{"text": "a", "prices": ["a", "b"]}', "price 2 is not in the text"),
        ('{"text": "a", "prices": [""]}', "price 1 is not in the text"),
        ('{"text": "a", "prices": [], "lang": 1}', "lang must be a string"),
    ],
)
def test_a_bad_line_is_named_by_number(tmp_path, capsys, line, cause):
    path = tmp_path / "bad.jsonl"
    path.write_text(f"{jsonl(PRICES[:1])}\n{line}", "utf-8")
    assert main(["--score", str(path)]) == 2
    printed, complaint = capsys.readouterr()
    assert not printed
    assert "bad.jsonl, line 3: " in complaint
    assert cause in complaint


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "cannot read labelled messages"),
        ("\n", "holds no message"),
        ('{"text": "a", "topics": ["fire"]}', "line 1: each of topics must be one of: emergency"),
        pytest.param(" " * 4_100_000, "is over 4 MB", id="large"),
    ],
)
def test_a_bad_file_is_refused(tmp_path, capsys, content, cause):
    path = tmp_path / "bad.jsonl"
    if content is not None:
        path.write_text(content)
    assert main(["--score", str(path)]) == 2
    assert cause in capsys.readouterr().err


def test_a_bad_folder_is_refused_before_measuring(tmp_path, capsys):
    assert main(["--only", "rules", "--out", write(tmp_path / "taken", [])]) == 2
    printed, complaint = capsys.readouterr()
    assert not printed
    assert "give --out another folder" in complaint
