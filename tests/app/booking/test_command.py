"""`stayguard book` and `stayguard demo --book`."""

import json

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
    outcome = book(trip.merchant.url, "--json", stdin=f"{answers}{GUEST}tok_good\nYES\n")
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


@pytest.mark.parametrize("last", ["no\n", "\n", "yes please?\n", ""])
def test_only_a_yes_books(book, trip, last):
    outcome = book(trip.merchant.url, *STAY, stdin=f"{GUEST}tok_good\n{last}")
    assert outcome.status == 1 and outcome.out.endswith("Nothing is booked.\n")
    assert "Due now: EUR 108.00" in outcome.out
    assert not trip.sent("complete") and len(trip.sent("cancel")) == 1


def test_without_a_token_the_link_is_given(book, trip):
    outcome = book(trip.merchant.url, *STAY, "--json", stdin=f"{GUEST}4242424242424242\n\n")
    assert outcome.json["link"] == "https://harbour.example/book/loft?from=agent"
    assert "card number" in outcome.err and "4242" not in outcome.err


def test_a_wider_range_is_offered_and_the_buyer_asked_for_more(book, trip):
    trip.merchant.behave("needs_email")
    noon = ("--from", "2027-10-30 12:00+02:00", "--to", "2027-10-30T13:00+02:00")
    answers = "yes\n1\n1\nJosé\r\nj@example.com\nyes\n".encode("cp1252")
    assert book(trip.merchant.url, "consultation", *noon, stdin=answers).status == 0
    (held,) = trip.merchant.bookings
    assert held.window["starts_at"] == "2027-10-31T01:00:00+02:00"
    assert held.request["line_items"][0]["booking"]["attendees"] == [{"name": "José"}]


def test_a_room_by_its_ids(book, trip):
    dates = STAY[1:5]
    answers = f"{GUEST}yes\ntok_good\nyes\n"  # Only the refusal tells of the guarantee.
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
