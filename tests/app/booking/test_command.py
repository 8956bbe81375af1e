"""`stayguard book` and `stayguard demo --book`."""

import json
import os
import subprocess
import sys

import pytest

STAY = ("loft", "--from", "2027-10-29", "--to", "2027-11-01", "--location", "Trieste")
GUEST = "Ana\nReis\nana@example.com\n2\n\n"


@pytest.fixture
def book(run, trip):
    def book(*arguments, stdin=""):
        settings = ("--profile", trip.profile, "--store", str(trip.store), "--allow-local")
        return run("book", *arguments, *settings, stdin=stdin)

    return book


def test_a_guided_booking_and_what_follows(book, trip):
    # The loft, a number out of range, Trieste, dates the wrong way round, then the right ones.
    answers = "1\n7\n2\n2027-11-01\n2027-10-29\n2027-10-29\n2027-11-01\n"
    outcome = book(trip.merchant.url, "--json", stdin=f"{answers}{GUEST}tok_good\neur 369.00\n")
    assert (outcome.status, outcome.json["status"]) == (0, "booked")
    assert "Give a number from 1 to 2" in outcome.err and "a later day of departure" in outcome.err
    assert [(each.site, each.window) for each in trip.merchant.bookings] == [
        ("trieste", trip.nights)
    ]
    booking_id = outcome.json["id"]
    assert f"{booking_id}  booked      2027-10-29 to 2027-11-01" in book("--list").out
    assert "Booked." in book("--status", booking_id).out
    cancel = book("--cancel", booking_id)
    assert cancel.status == 1 and "https://harbour.example/r/HB-2001" in cancel.out
    assert book("--abandon", booking_id).status == 1
    assert book("--forget", booking_id).status == 0 and book("--list", "--json").json == []


@pytest.mark.parametrize("last", ["no\n", "\n", "yes\n", "EUR 368.00\n", "EUR 3,69.00\n", ""])
def test_piped_answers_book_only_with_the_total(book, trip, last):
    outcome = book(trip.merchant.url, *STAY, stdin=f"{GUEST}tok_good\n{last}")
    assert outcome.status == 1 and outcome.out.endswith("Nothing is booked.\n")
    assert "Due now: EUR 108.00" in outcome.out
    assert not trip.sent("complete") and len(trip.sent("cancel")) == 1


def test_piped_answers_cannot_accept_a_warning(book, trip):
    trip.merchant.behave("wrong_sum")
    outcome = book(trip.merchant.url, *STAY, "--json", stdin=f"{GUEST}tok_good\nEUR 379.00\n")
    assert outcome.json["reason"] == "totals_mismatch" and not trip.sent("complete")
    assert "Total: EUR 379.00" in outcome.err


@pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")
@pytest.mark.parametrize(("answer", "bookings"), [("YES", 1), ("yes please?", 0)])
def test_a_person_at_a_terminal_is_warned_and_decides(trip, answer, bookings):
    trip.merchant.behave("wrong_sum")
    settings = ("--profile", trip.profile, "--store", str(trip.store), "--allow-local")
    wish = (trip.merchant.url, "consultation", "--from", "2027-11-02 10:00")
    keyboard, terminal = os.openpty()
    with open(keyboard, "wb", buffering=0) as keys, open(terminal, "rb") as stdin:
        keys.write(f"1\nAna\n{answer}\n\x04".encode())
        command = [sys.executable, "-m", "stayguard_app", "book", *wish, *settings]
        done = subprocess.run(command, stdin=stdin, capture_output=True, text=True, check=False)
    assert "add up to its total.\nBook this all the same? (yes/no)" in done.stdout
    assert len(trip.merchant.bookings) == bookings


def test_the_day_of_departure_is_not_guessed(book, trip):
    book(trip.merchant.url, *STAY[:3], *STAY[5:], stdin="2027-11-01\n")
    assert [each.body["window"] for each in trip.sent("availability")] == [trip.nights]


def test_a_request_that_the_merchant_faults_is_asked_anew(book, trip):
    trip.merchant.fail("create", 400)
    answers = f"{GUEST}tok_good\n2027-10-30\n2027-11-01\n{GUEST}tok_good\nEUR 246.00\n"
    outcome = book(trip.merchant.url, *STAY, stdin=answers)
    assert outcome.status == 0 and "“A fault was asked for.”" in outcome.out


def test_without_a_token_the_link_is_given(book, trip):
    outcome = book(trip.merchant.url, *STAY, "--json", stdin=f"{GUEST}4242424242424242\n\n")
    assert outcome.json["link"] == "https://harbour.example/book/loft?from=agent"
    assert "card number" in outcome.err and "4242" not in outcome.err


def test_a_wider_range_is_offered_and_the_buyer_asked_for_more(book, trip):
    trip.merchant.behave("needs_email")
    noon = ("--from", "2027-10-30 12:00+02:00", "--to", "2027-10-30T13:00+02:00")
    answers = "yes\n1\n1\nJosé\r\nj@example.com\nEUR 40.00\n".encode("cp1252")
    assert book(trip.merchant.url, "consultation", *noon, stdin=answers).status == 0
    (held,) = trip.merchant.bookings
    assert held.window["starts_at"] == "2027-10-31T01:00:00+02:00"
    assert held.request["line_items"][0]["booking"]["attendees"] == [{"name": "José"}]


def test_a_room_by_its_ids(book, trip):
    dates = STAY[1:5]
    answers = (
        f"{GUEST}EUR 219.00\ntok_good\nEUR 219.00\n"  # Only the refusal tells of the guarantee.
    )
    outcome = book(trip.merchant.url, "--room", "lisbon/single", *dates, stdin=answers)
    assert outcome.status == 0 and "held as a guarantee" in outcome.out.split("Book this?")[1]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ((), "give a merchant's address"),
        (("--status", "bk_none"), "nothing was sent under that id"),
        (("ftp://inn.example",), "such as https://inn.example"),
        (("URL", "--room", "loft"), "PROPERTY/ROOM"),
        (("URL", "--to", "2027-03-01"), "--to needs --from"),
        (("URL", "--extension", "dev.ucp.mine"), "reversed domain"),
        (("URL", *STAY, "--quantity", "0"), "from 1 to 30"),
    ],
)
def test_bad_input(book, trip, arguments, words):
    outcome = book(*(trip.merchant.url if each == "URL" else each for each in arguments))
    assert outcome.status == 2 and words in outcome.err


def test_the_profile_to_host(run):
    printed = run("book", "--print-profile", "--extension", "com.inn.slots").out
    assert "com.inn.slots" in json.loads(printed)["ucp"]["capabilities"]


def test_the_demo(run):
    scenes = run("demo", "--book", "--json").json
    assert [(each["outcome"], each["bookings"]) for each in scenes] == [
        ("booked", 1),
        ("booked", 1),
        ("window_dropped", 0),
    ]
    assert "02:00 (UTC+01:00)" in run("demo", "--book").out
