"""The score of confirmations tells a question from a wrong value."""

import json

from benchmarks.confirmations import main

TEXT = "Hotel: Hotel Aurora\nCheck-in: 2 April 2027\nGuest: Ada Quill\nTotal: €300"
STAY = {"hotel_name": "Birch Inn", "check_in": "2027-04-02", "check_out": "2027-04-05"}


def test_each_outcome_is_counted_and_texts_are_shown_only_on_request(tmp_path, capsys):
    cases = [
        {"text": TEXT, "stays": [STAY], "private": ["Ada Quill", "Aurora"]},
        {"text": "Hello", "stays": [STAY]},
        {"text": f"{TEXT}\nNights: 3", "stays": []},
    ]
    path = tmp_path / "cases.jsonl"
    path.write_text("\n".join(map(json.dumps, cases)), "utf-8")
    assert main([str(path)]) == 0
    printed = capsys.readouterr().out
    assert [line for line in printed.splitlines() if line.startswith("| all")] == [
        "| all | 0 | 0 | 1 | 1 | 0.0% |",
        "| all | 1 | 1 | 0 | 2 | 25.0% |",
        "| all | 0 | 1 | 1 | 0.0% |",
        "| all | 1 | 1 | 1 | 0 | 33.3% |",
        "| all | 1 | 1 | 0 | 50.0% |",
    ]
    assert "Aurora" not in printed
    main([str(path), "--show"])
    assert "Hotel: Hotel Aurora" in capsys.readouterr().out


def test_a_bad_line_is_named(tmp_path, capsys):
    path = tmp_path / "cases.jsonl"
    path.write_text('\n{"text": "Hello"}', "utf-8")
    assert main([str(path)]) == 2
    assert "line 2" in capsys.readouterr().err
