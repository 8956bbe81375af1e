"""Completing: once, with consent, and truthfully whatever the network does."""

import os
import re
import sqlite3
import stat
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace

import pytest

from stayguard import Consent, StayguardError
from stayguard_app.booking import Card, Extension, Stopped

BUYER = """
import sys
from stayguard_app.booking import Booker, Stopped
url, store = sys.argv[1:]
booking = Booker(profile="https://agent.example/p", store=store, allow_local=[url]).open(url)
booking.find()
booking.ask("consult", {"starts_on": "2027-10-31", "ends_on": "2027-11-01"})
booking.choose(3)
booking.name_attendees([{"name": "Ana Reis"}])
consent = booking.confirm(booking.build().digest)
print(booking.id, flush=True)
input()
try:
    print(booking.complete(consent).status)
except Stopped as stopped:
    print(stopped.action)
"""


def stopped(step, *arguments):
    with pytest.raises(Stopped) as caught:
        step(*arguments)
    return caught.value


def rows(trip):
    with closing(sqlite3.connect(trip.store)) as database:
        return database.execute("SELECT key, state FROM purchases").fetchall()


def buyer_process(trip):
    command = [sys.executable, "-c", BUYER, trip.merchant.url, str(trip.store)]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)


def test_the_key_is_on_disk_when_the_merchant_gets_it(trip):
    booking, consent = trip.confirmed()
    seen = []
    trip.merchant.rewrite = lambda request, _: seen.append((request.key, rows(trip)))
    booking.complete(consent)
    assert seen[-1] == (consent.key, [(consent.key, "sent")])
    assert rows(trip) == [(consent.key, "booked")]


@pytest.mark.parametrize(
    ("faults", "tries"),
    [
        (["lost_answer"], 1),
        (["late_500"], 1),
        (["garbage"], 1),
        (["huge"], 1),
        (["lost_request"], 2),
        (["redirect"], 2),
        ([429, 503, 409], 4),
    ],
)
def test_faults_end_in_one_booking_under_one_key(either, faults, tries):
    booking, consent = either.confirmed()
    either.merchant.fail("complete", *faults)
    assert booking.complete(consent).status == "booked"
    assert len(either.merchant.bookings) == 1
    sent = either.sent("complete")
    assert len(sent) == tries and len({(each.key, each.raw) for each in sent}) == 1
    assert len(either.sent("get")) == 1 + len(faults)
    assert either.waits[0] == (7 if faults[0] == 429 else 1)


def test_not_booked_is_said_only_once_the_session_is_cancelled(either):
    booking, consent = either.confirmed()
    either.merchant.fail("complete", *[500] * 4)
    assert stopped(booking.complete, consent).text.startswith("Nothing is booked.")
    assert len(either.sent("cancel")) == 1 and rows(either)[0][1] == "refused"


def test_an_open_session_that_cannot_be_cancelled_stays_unknown(trip):
    booking, consent = trip.confirmed()
    trip.merchant.fail("complete", "lost_request", 401)
    trip.merchant.fail("cancel", 401)
    assert booking.complete(consent).status == "unknown"
    assert stopped(booking.build, Card("tok_other")).action == "look_up"
    assert booking.id in stopped(trip.confirmed).text
    assert booking.complete(replace(consent, key="new")).status == "unknown"
    assert booking.complete(consent).status == "booked"
    assert {each.key for each in trip.sent("complete")} == {consent.key}


def test_an_unknown_outcome_is_looked_up_by_another_process(either):
    booking, consent = either.confirmed()

    def go_dark(request, _):
        if request.operation == "complete":
            either.merchant.fail("get", *[503] * 4)

    either.merchant.rewrite = go_dark
    either.merchant.fail("complete", "lost_answer")
    receipt = booking.complete(consent)
    assert (receipt.status, bool(receipt)) == ("unknown", False)
    assert [each["status"] for each in either.booker().purchases()] == ["unknown"]
    later = either.booker().look_up(booking.id)
    assert (later.status, later.differences) == ("booked", ())
    assert "3 nights, Europe/Rome" in later.text and "Attendees: 1" in later.text
    assert len(either.sent("complete")) == 1


@pytest.mark.parametrize(
    ("quirk", "status"), [("slow_complete", "booked"), ("never_complete", "unknown")]
)
def test_in_progress_is_polled_and_never_resent(trip, quirk, status):
    booking, consent = trip.confirmed()
    trip.merchant.behave(quirk)
    assert booking.complete(consent).status == status
    assert trip.booker().abandon(booking.id).status == status
    assert len(trip.sent("complete")) == 1


@pytest.mark.parametrize(
    ("token", "reason"), [("tok_declined", "payment_declined"), ("tok_no_hold", "cannot_hold")]
)
def test_another_card_needs_new_consent_and_a_new_key(either, token, reason):
    booking, consent = either.confirmed(token=token)
    stop = stopped(booking.complete, consent)
    assert (stop.reason, stop.action) == (reason, "try_another_card")
    assert either.booker().look_up(booking.id).status == "not_booked"
    again = booking.confirm(booking.build(Card("tok_good")).digest)
    assert again.key != consent.key and booking.complete(again)
    assert len(either.merchant.bookings) == 1


def test_a_challenge_goes_to_the_buyer_and_blocks_a_second_purchase(trip):
    booking, consent = trip.confirmed()
    trip.merchant.behave("challenge")
    stop = stopped(booking.complete, consent)
    assert stop.reason == "needs_buyer" and "/continue/" in stop.link
    trip.merchant.behave()
    assert stopped(trip.confirmed).reason == "outcome_unknown"
    assert trip.booker().abandon(booking.id).status == "not_booked"
    booking, consent = trip.confirmed()
    assert booking.complete(consent)


def test_a_new_price_voids_consent(either):
    booking, consent = either.confirmed()
    either.merchant.behave("raise_price")
    assert stopped(booking.complete, consent).reason == "consent_void"
    assert not either.sent("complete") and rows(either) == []
    assert "Total: EUR 384.00" in booking.build(Card("tok_good")).text


def test_consent_must_be_this_bookings_own(trip):
    booking, consent = trip.confirmed()
    assert booking.confirm(consent.digest) == consent
    assert stopped(booking.confirm, "0" * 64).reason == "consent_void"
    assert stopped(booking.complete, Consent(consent.digest, "mine")).reason == "key_not_stored"
    assert not trip.sent("complete")


def test_the_receipt_tells_what_the_merchant_really_booked(trip):
    booking, consent = trip.confirmed()
    trip.merchant.behave("drop_window_on_complete")
    assert booking.complete(consent).differences == ("window_dropped",)
    trip.merchant.behave("raise_price")
    assert trip.booker().look_up(booking.id).differences == ("amount_changed",)


def test_the_same_is_booked_again_only_after_it_is_forgotten(trip):
    booking, consent = trip.confirmed()
    booking.complete(consent)
    assert stopped(booking.complete, consent).reason == "out_of_order"
    assert stopped(trip.confirmed).reason == "already_booked"
    trip.booker().forget(booking.id)
    assert trip.confirmed()[1].key != consent.key


def test_a_second_booking_needs_the_buyer_to_know_of_the_first(trip):
    trip.merchant.items[0] = replace(trip.merchant.items[0], units=9)
    first, consent = trip.confirmed()
    first.complete(consent)
    second, third = trip.named(person={"first_name": "Rui"}), trip.named()
    texts = [each.build(Card("tok_good")) for each in (second, third)]
    assert f"already booked, as {first.id}" in texts[0].text
    assert second.complete(second.confirm(texts[0].digest, despite_warnings=True))
    unaware = third.confirm(texts[1].digest, despite_warnings=True)
    assert stopped(third.complete, unaware).reason == "already_booked"
    assert len(trip.merchant.bookings) == 2


def test_the_store_is_the_same_whoever_attends(trip):
    def stored(name):
        booking, consent = trip.confirmed("consult", person={"name": name})
        booking.complete(consent)
        with closing(sqlite3.connect(trip.store)) as database:
            dump = "".join(database.iterdump())
        trip.booker().forget(booking.id)
        return re.findall("[0-9a-f]{64}", dump)

    trip.merchant.items[:] = [replace(each, units=9) for each in trip.merchant.items]
    assert stored("Ana Reis") == stored("Rui Sousa") != []


@pytest.mark.parametrize("gone", ["get", "/.well-known/ucp"])
def test_a_booking_outlives_its_session(trip, gone):
    booking, consent = trip.confirmed()
    booking.complete(consent)
    trip.merchant.fail(gone, 404, 404)
    later = trip.booker(profile=None)
    receipt = later.look_up(booking.id)
    assert (receipt.status, receipt.differences) == ("booked", ())
    assert "Total: EUR 369.00" in receipt.text and "does not show it now" in receipt.text
    plan = later.plan_change(booking.id, "cancel")
    assert "https://harbour.example/r/HB-2001" in plan.text and "first night is kept" in plan.text


def test_a_refusal_outlives_its_session(trip):
    booking, consent = trip.confirmed(token="tok_declined")
    stopped(booking.complete, consent)
    trip.merchant.fail("get", 404)
    assert trip.booker().look_up(booking.id).status == "not_booked"


def test_a_booking_is_looked_up_with_the_extension_that_made_it(trip_to):
    trip = trip_to(extension="com.inn.slots")
    booking, consent = trip.confirmed("physio", extension=Extension(name="com.inn.slots"))
    booking.complete(consent)
    assert trip.booker(profile=None).look_up(booking.id).differences == ()


def test_a_completed_session_need_not_repeat_its_terms(trip):
    def shorten(_, answer):
        if answer.get("status") == "completed":
            del answer["payment"], answer["policies"]

    trip.merchant.rewrite = shorten
    booking, consent = trip.confirmed()
    for receipt in (booking.complete(consent), trip.booker().look_up(booking.id)):
        assert receipt.differences == () and "Due later: EUR 261.00" in receipt.text


def test_cancelling_is_not_promised(trip):
    booking, consent = trip.confirmed()
    booking.complete(consent)
    plan = trip.booker().plan_change(booking.id, "cancel")
    assert (plan.ok, plan.action) == (False, "give_link")
    assert "https://harbour.example/r/HB-2001" in plan.text and "first night is kept" in plan.text


def test_threads_with_one_intent_book_once(trip):
    def complete(pair):
        try:
            return pair[0].complete(pair[1]).status
        except Stopped as stop:
            return stop.action

    with ThreadPoolExecutor(4) as pool:
        outcomes = list(pool.map(complete, [trip.confirmed() for _ in range(4)]))
    assert sorted(outcomes) == ["booked", "look_up", "look_up", "look_up"]
    assert len(trip.sent("complete")) == 1


def test_two_processes_with_one_intent_book_once(trip):
    with buyer_process(trip) as one, buyer_process(trip) as two:
        assert one.stdout.readline() and two.stdout.readline()
        for each in (one, two):
            print(file=each.stdin, flush=True)
        assert sorted(each.stdout.read().strip() for each in (one, two)) == ["booked", "look_up"]
    assert len(trip.sent("complete")) == 1


def test_a_process_that_dies_while_completing(trip):
    with buyer_process(trip) as buyer:
        booking_id = buyer.stdout.readline().strip()
        trip.merchant.rewrite = lambda request, _: request.operation == "complete" and buyer.kill()
        assert buyer.communicate("\n")[0] == ""
    trip.merchant.rewrite = None
    assert [state for _, state in rows(trip)] == ["sent"]
    assert trip.booker().look_up(booking_id).status == "booked"
    assert [state for _, state in rows(trip)] == ["booked"]


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX modes")
def test_the_store_is_its_owners_alone(trip):
    trip.booker().purchases()
    modes = [stat.S_IMODE(each.stat().st_mode) for each in (trip.store.parent, trip.store)]
    assert modes == [0o700, 0o600]
    trip.store.chmod(0o644)
    trip.booker().purchases()
    assert stat.S_IMODE(trip.store.stat().st_mode) == 0o600


@pytest.mark.parametrize(
    ("statement", "words"),
    [
        ("PRAGMA user_version = 2", "newer stayguard"),
        ("PRAGMA application_id = 7", "another program"),
        ("DROP TABLE purchases; CREATE TABLE x (y)", "cannot be used"),
    ],
)
def test_nothing_is_sent_without_a_usable_store(trip, statement, words):
    booking, consent = trip.confirmed()
    with closing(sqlite3.connect(trip.store)) as database:
        database.executescript(statement)
    with pytest.raises(StayguardError, match=words):
        booking.complete(consent)
    assert not trip.sent("complete")
