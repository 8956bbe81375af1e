import json
from datetime import UTC, datetime, timedelta

import pytest

pytestmark = pytest.mark.usefixtures("house")

HOUSE = ("check", "--house", "house.md")
CHECK = (*HOUSE, "--check-in", "2027-03-01", "--check-out", "2027-03-04")
EARLY = (*CHECK, "--today", "2027-02-28")
OPEN = (*CHECK, "--today", "2027-03-01")
STAY = {
    "check_in": "2027-03-01",
    "check_out": "2027-03-04",
    "status": "confirmed",
    "registration": "done",
}


def blocked(outcome, text):
    return [(each["code"], text[each["start"] : each["end"]]) for each in outcome.json["blocks"]]


def test_a_clean_reply_passes(run):
    assert run(*EARLY, stdin="See you soon!") == (0, "OK: nothing blocks this reply.\n", "")


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_files_as_people_save_them(run, house, encoding, line_end):
    house.write_text(house.read_text("utf-8"), encoding, newline=line_end)
    reply = line_end.join(["Hola,", "son 12 €.", "Usa 7305 y luego cigüeña."])
    house.with_name("reply.txt").write_bytes(reply.encode(encoding))
    assert blocked(run(*EARLY, "reply.txt", "--json"), reply) == [
        ("price", "12 €"),
        ("access_code", "7305"),
        ("access_code", "cigüeña"),
    ]
    status, out, _ = run(*EARLY, "reply.txt")
    assert status == 1
    assert out.startswith("BLOCKED price at line 2, column 5: ")
    assert out.split("\n")[1:3] == ["    son 12 €.", "        ^^^^"]


@pytest.mark.parametrize(
    ("flags", "status"),
    [((), 0), (("--status", " Cancelled"), 1), (("--registration", "PENDING"), 1)],
)
def test_the_stay_decides_whether_a_code_may_go(run, flags, status):
    assert run(*OPEN, *flags, "--text", "The key box opens with 7305.").status == status


@pytest.mark.parametrize(("days_ahead", "status"), [(-2, 0), (2, 1)])
def test_today_is_the_computers_by_default(run, days_ahead, status):
    check_in = datetime.now(UTC).date() + timedelta(days_ahead)
    dates = ("--check-in", str(check_in), "--check-out", str(check_in + timedelta(4)))
    assert run(*HOUSE, *dates, "--text", "Use 7305.").status == status


@pytest.mark.parametrize("form", [(), ("--json",)])
@pytest.mark.parametrize("day", [EARLY, OPEN])
@pytest.mark.parametrize(
    "reply",
    ["7305, 991188, €5", "€5, 7305 €", "Old code 5566, €5", "[name]: cigüeña", "€5 www.a.com/7305"],
)
def test_no_code_is_shown_beside_another_finding(run, reply, day, form):
    status, out, err = run(*day, *form, "--code", "991188", "--text", reply)
    assert status == 1
    assert [code for code in ("7305", "991188", "5566", "cigüeña") if code in out + err] == []


@pytest.mark.parametrize("codes", ["991188", ["991188"]])
def test_a_code_flag_adds_to_the_codes_of_the_stay(run, codes):
    text, stay = "Try 991188 or 664422.", json.dumps({**STAY, "codes": codes})
    flags = ("--stay", stay, "--code", "664422", "--today", "2027-02-01", "--json")
    found = blocked(run(*HOUSE, *flags, stdin=text), text)
    assert found == [("access_code", "991188"), ("access_code", "664422")]


def test_only_the_confirmed_price_goes(run):
    text = "The cot is €12 and the taxi €30."
    outcome = run(*EARLY, "--confirm-price", "€12", "--json", stdin=text)
    assert blocked(outcome, text) == [("price", "€30")]


def test_a_warning_does_not_block(run):
    status, out, _ = run(*EARLY, "--language", "it", stdin="We look forward to seeing you there.")
    assert (status, out.partition(":")[0]) == (0, "warning wrong_language")


def test_control_characters_stay_out_of_the_terminal(run):
    out = run(*EARLY, stdin="\x1b[2J\x07\u202e\x9b 日本 €5").out
    assert out.replace("\n", "").isprintable()
    excerpt, carets = out.splitlines()[1:3]
    assert carets.index("^") == excerpt.index("€") + 2  # Two characters are twice as wide.


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (HOUSE, "give the stay"),
        ((*HOUSE, "--stay", "[]"), "one JSON object"),
        ((*HOUSE, "--stay", "-"), "only one of"),
        ((*HOUSE, "--stay", json.dumps({**STAY, "door_code": "7305"})), 'under "codes"'),
        ((*HOUSE, "--stay", json.dumps({**STAY, "codes": 7305})), "must be a string"),
        ((*HOUSE, "--stay", "code: 7305"), "cannot read the stay"),
        ((*CHECK, "--today", "01/03/2027"), "YYYY-MM-DD"),
        ((*CHECK, "--check-out", "2027-02-01"), "swapped"),
        ((*CHECK, "--status", "7305"), "confirmed, cancelled, inquiry"),
        ((*CHECK, "7305"), "with --text"),
        ((*CHECK, "--text", "use", "7305"), "not both"),
        ((*CHECK, "reply.txt", "--code", "12", "7305"), "put quotes"),
        ((*CHECK, "--cod=7305"), "unknown option --cod;"),
        ((*CHECK, "--json=7305"), "takes no value"),
    ],
)
def test_bad_input_names_its_cause_and_no_code(run, arguments, cause):
    status, out, err = run(*arguments, stdin="Hello")
    assert (status, out) == (2, "")
    assert cause in err
    assert "7305" not in err
