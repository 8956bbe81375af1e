import json
from types import SimpleNamespace

import pytest

from stayguard_adapters.fakes import _smoobu_rows
from stayguard_app.hosting import sync
from tests.adapters.scripted import closed_port
from tests.app.hosting.host import LOFT_CODE, OWN_CODE, VILLA_CODE


@pytest.mark.parametrize("vendor", ["smoobu", "beds24", "gateway"])
def test_a_day_at_the_desk(host):
    later, gas = host.guest(), host.guest("There is a smell of gas!", arrives_in=-1)
    synced = host.run("sync", "--json")
    assert (synced.status, synced.json["drafted"], host.sent) == (0, 2, [])
    assert host.alerts == ["Garden Loft: possible emergency"]
    rows = host.run("check_inbox", "--json").json
    assert [row["thread_id"] for row in rows] == [gas, later]
    assert host.run("send_reply", rows[0]["draft_id"]).status == 1

    reviewed = host.run("review", "--json", stdin="a\ns\n")
    assert [each["outcome"] for each in reviewed.json] == ["confirmed", "skipped"]
    again = host.run("send_reply", rows[0]["draft_id"], "--json").json
    assert (again["state"], host.sent) == ("confirmed", ["Yes, in the yard."])
    assert [host.run("verify_sent", each).status for each in (gas, later)] == [0, 1]
    assert [host.run("dedupe_check", each, host.draft).status for each in (gas, later)] == [1, 0]
    assert "Waiting: 1. Drafts: 1." in host.run("report_status").out
    assert "approved  draft" in host.run("audit", gas).out
    (booking,) = host.run("lookup_reservation", later, "--json").json["reservations"]
    assert (booking["price"].partition(".")[0], booking["currency"]) == ("360", "EUR")


def test_no_command_but_review_shows_a_closed_code(host, caplog):
    codes = (LOFT_CODE, VILLA_CODE, OWN_CODE)
    thread = host.guest(f"Is it {LOFT_CODE}, {VILLA_CODE} or {OWN_CODE}? \x1b[2J")
    host.draft = f"It is {LOFT_CODE}."
    commands = [
        ["stay", thread, "--code", OWN_CODE],
        *([each] for each in ("sync", "check_inbox", "booking_summary", "inspect_calendar")),
        *([each, thread] for each in ("read_thread", "lookup_reservation", "verify_sent")),
        *(["draft_reply", thread], ["report_status"], ["audit"], ["stay", thread, OWN_CODE]),
    ]
    outcomes = [host.run(*each, *form) for each in commands for form in ([], ["--json"])]
    shown = "".join(each.out + each.err for each in outcomes) + caplog.text
    shown += "".join(each.body.decode() for each in host.model.requests)
    assert shown.count("[code withheld]") > 10
    assert [each for each in (*codes, "\x1b") if each in shown] == []
    reviewed = host.run("review", stdin="a\ns\n").out
    assert all(each in reviewed for each in (*codes, "BLOCKED access_code"))
    assert host.sent == []


@pytest.mark.parametrize(
    ("draft", "typed", "sent"),
    [
        ("Yes.", "", []),
        ("Yes.", "what\nq\n", []),
        ("It is €30.", "a\ny\n", []),
        ("It is €30.", "w\nIt is €12.\n.\na\n\ns\n", []),
        ("It is €30.", "w\nHello!\n\nIt is €12.\n.\nA\nyes\n", ["Hello!\n\nIt is €12."]),
        (None, "w\nBy hand\n.\na\n", ["By hand"]),
        ("Yes.", f"w\nTry {VILLA_CODE}\n.\na\nn\n", []),
        ("Yes.", f"w\nTry {VILLA_CODE}\n.\na\ny\n", [f"Try {VILLA_CODE}"]),
    ],
)
def test_review_sends_only_what_was_agreed_to(host, draft, typed, sent):
    host.guest()
    host.draft = draft
    assert host.run("sync").status == (draft is None)
    assert host.run("review", stdin=typed).status == 0
    assert host.sent == sent


def test_a_reply_that_ends_with_the_input_is_kept_and_not_sent(host):
    thread = host.guest()
    host.run("review", thread, stdin="w\nHalf a thought")
    assert host.run("read_thread", thread, "--json").json["draft"]["text"] == "Half a thought"
    assert host.sent == []


def test_an_unconfirmed_send_is_retried_only_on_a_yes(host):
    host.guest()
    host.run("sync")
    host.account.fail_send("swallowed")
    assert host.run("review", stdin="a\n").status == host.run("report_status").status == 1
    assert host.alerts == ["Garden Loft: a reply is unconfirmed"]
    host.run("review", stdin="a\nn\nq\n")
    assert len(host.sent) == 1
    assert host.run("review", stdin="a\ny\n").status == host.run("report_status").status == 0
    assert len(host.sent) == 2


def test_a_thread_that_cannot_be_read_can_be_put_aside(host):
    thread = host.guest()
    host.account.fail_read(times=None, thread_id=thread)
    assert host.run("sync").status == host.run("review", stdin="s\n").status == 1
    assert host.run("review", stdin="d\n").status == 0
    assert host.run("sync", "--json").json == {
        "read": 0,
        "drafted": 0,
        "waiting": 0,
        "problems": [],
    }
    host.account.clear_faults()
    assert host.run("sync", "--json").json["waiting"] == 1


def test_registration_opens_the_codes(host):
    host.edit_settings("registers_guests = false", "registers_guests = true")
    thread = host.guest(arrives_in=-1)
    assert f"stayguard stay {thread} --registered" in host.run("read_thread", thread).out
    assert host.run("stay", thread, "--registered", "--code", "-", stdin=OWN_CODE).status == 0
    assert host.run("draft_reply", thread, "--text", "-", stdin=f"Use {OWN_CODE}.").status == 0
    for wrong in ([], ["--code", " "], ["--code", "1234", "--no-code"]):
        assert host.run("stay", thread, *wrong).status == 2
    host.run("stay", thread, "--no-registered")
    assert host.run("read_thread", thread, "--json").json["codes"] == "unregistered"


def test_sync_names_a_row_that_the_channel_garbled(host, monkeypatch):
    host.run("sync")
    thread = host.guest()
    spell = _smoobu_rows.booking
    monkeypatch.setattr(_smoobu_rows, "booking", lambda *a, **k: spell(*a, **k) | {"arrival": "?"})
    outcome = host.run("sync")
    assert outcome.status == 1
    assert f"PROBLEM booking {thread} has no readable dates" in outcome.out


def test_a_dead_address_does_not_make_another_ring_again(host, monkeypatch):
    host.guest("There is a fire in the kitchen!", arrives_in=-1)
    with closed_port() as dead:
        dead = dead.replace("http", "json")
        monkeypatch.setenv("STAYGUARD_NOTIFY", dead)
        assert "a notification could not be sent" in host.run("sync").out
        monkeypatch.setenv("STAYGUARD_NOTIFY", f"{dead} {host.keys['STAYGUARD_NOTIFY']}")
        assert [host.run("sync").status for _ in range(2)] == [0, 0]
    assert len(host.alerts) == 1


def test_watch_outlives_a_broken_channel_and_broken_settings(host, monkeypatch):
    steps = [
        lambda: host.account.fail_read(times=None),
        lambda: (host.account.clear_faults(), host.edit_settings("version = 1", "version = ")),
        lambda: (host.edit_settings("version = ", "version = 1"), host.guest()),
    ]

    def sleep(seconds):
        assert seconds == 30
        if not steps:
            raise KeyboardInterrupt
        steps.pop(0)()

    monkeypatch.setattr(sync, "time", SimpleNamespace(sleep=sleep))
    outcome = host.run("sync", "--watch", "--every", "30", "--json")
    passes = [json.loads(line) for line in outcome.out.splitlines()]
    assert [(len(each["problems"]), each["drafted"]) for each in passes] == [
        *((0, 0), (1, 0), (1, 0), (0, 1)),
    ]
    assert outcome.status == 130
