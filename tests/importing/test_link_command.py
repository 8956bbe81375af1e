import base64
import json
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
STAY = {"hotelName": "帝国ホテル 東京", "checkIn": "2026-04-02", "checkOut": "2026-04-05"}


def batch(*stays, **more):
    return json.dumps({"linkCreationRequested": True, "stays": stays, **more}, ensure_ascii=False)


def test_markdown(run):
    assert run("link", stdin=batch(STAY)).out.startswith("[Hoteler Logで確認して登録](https://")
    lines = run("link", stdin=batch(*[STAY] * 20)).out.split("\n")
    assert lines[1].startswith("[Hoteler Logで確認して登録（2/20）](https://") and lines[20:] == [
        ""
    ]


def test_json_is_one_sorted_line_that_repeats_each_envelope(run):
    outcome = run("link", "--format", "json", stdin=batch(STAY, STAY))
    compact = {"ensure_ascii": False, "separators": (",", ":"), "sort_keys": True}
    assert outcome.out == json.dumps(outcome.json, **compact) + "\n"
    one, other = outcome.json["links"]
    assert (outcome.json["count"], other["position"]) == (2, 2)
    payload = base64.urlsafe_b64decode(one["url"].partition("payload=")[2] + "==")
    assert json.loads(payload) == one["envelope"]
    assert one["envelope"]["expiresAt"] == other["envelope"]["expiresAt"]
    assert one["envelope"]["importId"] != other["envelope"]["importId"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "cp932"])
def test_encodings(run, encoding):
    Path("in.json").write_bytes(batch(STAY).encode(encoding))
    (link,) = run("link", "--input", "in.json", "--json").json["links"]
    assert link["envelope"]["stay"]["hotelName"] == STAY["hotelName"]


def test_the_limit_counts_a_crlf_once(run):
    room = 327_680 - len(batch(STAY).encode())
    assert run("link", stdin=batch(STAY) + "\r\n" * room).status == 0
    assert "input_too_large" in run("link", stdin=batch(STAY) + " " * (room + 1)).err


@pytest.mark.parametrize(
    ("text", "flags", "start"),
    [
        ("", ["--input", "absent"], "error[input_read_failed]: the"),
        ("", [], "error[invalid_json]: the"),
        ("[" * 100_000, [], "error[invalid_json]"),
        ("9" * 5000, [], "error[invalid_json]"),
        ("[]", ["--json"], "error[invalid_document]"),
        (batch(STAY, more=1), [], "error[invalid_document]"),
        (batch(STAY, linkCreationRequested=1), [], "error[link_creation_request_required]"),
        ('{"linkCreationRequested": true}', [], "error[invalid_stays]"),
        (batch(), [], "error[invalid_stay_count]"),
        (batch(*[STAY] * 21), [], "error[invalid_stay_count]"),
        (batch(STAY, 5, 6), [], "error[invalid_stay]: stay 2: "),
        (batch(STAY | {"pointsUsed": float("nan")}), [], "error[invalid_points]: stay 1: "),
        (batch(STAY | {"hotelName": "Aoba"}), [], "error[unconfirmed_unlisted_hotel_name]: stay 1"),
        (batch(STAY), ["--catalog", "absent"], "error[hotel_catalog_unavailable]: the"),
        (batch({}), ["--catalog", "absent"], "error[invalid_hotel_name]: stay 1: "),
    ],
    ids=range(15),
)
def test_errors(run, text, flags, start):
    outcome = run("link", *flags, stdin=text)
    assert (outcome.status, outcome.out, outcome.err.count("\n")) == (2, "", 1)
    assert outcome.err.startswith(start)


def test_with_no_library_link_works_and_import_names_its_extra():
    def stayguard(command):
        paths = [str(ROOT / each) for each in ("kernel", "adapters", "app")]
        script = f"import sys; sys.path += {paths}; from stayguard_app.cli import main; main()"
        arguments = [sys.executable, "-I", "-S", "-c", script, command]
        return subprocess.run(
            arguments, input=batch(STAY).encode(), capture_output=True, check=True
        )

    assert stayguard("link").stdout.decode().startswith("[Hoteler Logで")
    assert b'pip install ".[import]"' in stayguard("import").stderr
