import json

import pytest

import stayguard

RANGE = {"starts_on": "2027-03-01", "ends_on": "2027-03-04"}


def test_house_lists_prices_by_line(run, house):
    status, out, _ = run("house", house.name)
    assert status == 0
    assert out.splitlines() == [
        "line 4: price 12 €: the model will not see it.",
        "Sections: 1. Prices: 1. Warnings: 0. Codes section: kept apart.",
    ]


def test_house_fails_on_an_exposed_code(run):
    outcome = run("house", "--json", stdin="## Arrival\nThe key box code is 7305.")
    assert (outcome.status, outcome.json["ok"], outcome.json["has_codes"]) == (1, False, False)
    assert [each["line"] for each in outcome.json["warnings"]] == [2]


@pytest.mark.parametrize("form", [(), ("--json",)])
def test_house_shows_no_code_that_reads_as_a_price(run, form):
    text = "## Codes\nKey box: 7305 €20 if lost\nGate: 4411 euro\n## Other\nThe box costs 7305\n"
    out = run("house", *form, stdin=text).out
    assert "20" in out
    assert "7305" not in out
    assert "4411" not in out


def test_an_empty_house_is_not_a_clean_one(run):
    status, _, err = run("house", stdin=" \n")
    assert status == 2
    assert "empty" in err


@pytest.mark.parametrize("command", ["prices", "house"])
def test_offsets_fit_a_text_with_crlf(run, command):
    text = "Hi 🙂\r\n\r\nIt is €20.\r\n"
    found = run(command, "--json", stdin=text).json
    (price,) = found["prices"] if command == "house" else found
    assert text[price["start"] : price["end"]] == "€20"


def test_prices(run):
    assert run("prices", stdin="Ciao\n1.200,50 €")[:2] == (
        1,
        "line 2, column 1: 1.200,50 € (amount 1200.50 EUR)\n",
    )
    assert run("prices", "--text", "Bus 64 at 15:00")[:2] == (0, "No prices.\n")


def test_topics(run):
    status, out, _ = run("topics", "--text", "c'è odore di gas")
    assert (status, out.partition(":")[0]) == (1, "emergency")
    assert run("topics", "--json", stdin="c'è odore di gas").json[0]["topic"] == "emergency"
    assert run("topics", "--text", "Thank you!")[:2] == (0, "No topics.\n")


@pytest.mark.parametrize(
    ("start", "end", "shape", "status", "shown"),
    [
        ("2027-03-01", "2027-03-04", "dates", 0, "OK: 3 nights."),
        ("2027-03-01 ", "2027-03-02", "Dates", 0, "OK: 1 night."),
        ("2027-03-01T10:00:00Z", "2027-03-01T11:00:00Z", "slot", 0, "OK: a slot."),
        ("2027-03-01T10:00:00", "2027-03-01T11:00:00", "slot", 1, "BLOCKED missing_offset"),
        ("2027-03-01", "2027-03-01T11:00:00Z", "slot", 1, "BLOCKED mixed_shapes"),
        ("2027-03-01", "2027-03-04", "slot", 1, "BLOCKED wrong_shape"),
        ("2027-03-01", "2027-03-01", "dates", 1, "BLOCKED empty_window"),
        ("1 March 2027", "4 March 2027", "dates", 1, "BLOCKED invalid_date"),
    ],
)
def test_a_window_from_arguments(run, start, end, shape, status, shown):
    outcome = run("window", start, end, "--shape", shape)
    assert outcome.status == status
    assert outcome.out.startswith(shown)


@pytest.mark.parametrize("window", [{"window": RANGE}, RANGE])
@pytest.mark.parametrize(("published", "reasons"), [([RANGE], []), ([], ["not_published"])])
def test_published_counts_beside_or_inside_the_window(run, window, published, reasons):
    request = json.dumps({**window, "shape": " Dates", "published": published})
    assert run("window", "--json", stdin=request).json["reasons"] == reasons


def test_published_as_a_flag(run):
    assert run("window", *RANGE.values(), "--shape", "dates", "--published", "[]").status == 1


@pytest.mark.parametrize(
    ("arguments", "stdin", "cause"),
    [
        (("window", *RANGE.values()), "", "--shape dates"),
        (("window", "2027-03-01"), "", "START and END"),
        (("window",), "[]", "one JSON object"),
        (("window",), '{"window": {}, "publised": []}', "only shape and published"),
        (("window", *RANGE.values(), "--published", "-"), "null", "list of windows"),
        (("window", "--shape", "7305"), "", "choose from"),
        (("7305",), "", "choose from"),
        (("prices", ""), "", "cannot read"),
        (("prices", "--x\x1b[2J"), "", "--help"),
    ],
)
def test_bad_input_is_json_on_request(run, arguments, stdin, cause):
    outcome = run(*arguments, "--json", stdin=stdin)
    assert (outcome.status, outcome.json["error"]["code"]) == (2, "invalid_input")
    assert cause in outcome.err
    assert "7305" not in outcome.out + outcome.err
    assert outcome.err.rstrip().isprintable()


def test_the_length_limit(run):
    assert run("prices", stdin="é" * 1_000_000).status == 0
    for length in (1_000_001, 5_000_000):
        assert run("prices", "--json", stdin="a" * length).json["error"]["code"] == "too_large"


def test_the_demo_stops_all_but_its_two_harmless_scenes(run):
    passed = [scene["title"] for scene in run("demo", "--json").json if not scene["stopped"]]
    assert passed == [
        "The same reply on check-in day",
        'A guest writes "Is it a gas hob? No problems at all."',
    ]
    status, out, _ = run("demo")
    assert status == 0
    assert "BLOCKED access_code" in out
    assert "[price withheld]" in out
    assert "4821" not in out


@pytest.mark.parametrize("command", ["check", "house", "prices", "topics", "window", "rpc", "demo"])
def test_help(run, command):
    status, out, _ = run(command, "--help")
    assert status == 0
    assert out.startswith(f"usage: stayguard {command}")
    assert f"\n    {command} " in run().err


def test_version(run):
    assert run("--version") == (0, f"stayguard {stayguard.__version__}\n", "")
