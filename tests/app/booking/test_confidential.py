"""Secrets in the library's own objects. test_mcp_tools.py searches logs, files and results."""

import traceback

import pytest

from stayguard_app.booking import Card, Stopped
from stayguard_app.booking.stopped import impersonal

MARK = "Zq7mark"


def test_errors_and_reprs_hold_no_secret(either):
    either.merchant.behave("repeat_secrets")
    headers = {either.merchant.url: {"Authorization": f"Bearer key_{MARK}"}}
    token = f"tok_declined:{MARK}9"
    booking, consent = either.confirmed(token=token, person={"last_name": MARK}, headers=headers)
    shown = booking.confirmation
    parts = [each for each in vars(booking).values() if not isinstance(each, list)]
    held = repr([booking, *parts, either.booker(headers=headers), Card(token), shown, consent])
    with pytest.raises(Stopped) as caught:
        booking.complete(consent)
    assert "[withheld] was not accepted" in caught.value.text
    for text in (held, repr(caught.value), *traceback.format_exception(caught.value)):
        assert MARK not in text and either.merchant.reference not in text
    assert all(("authorization" in each.headers) for each in either.merchant.requests[6:])


def test_a_name_in_the_terms_or_the_link_is_not_stored(trip):
    def greet(_, answer):
        if "status" in answer:
            answer["policies"][0]["description"]["plain"] = f"Dear {MARK},\nno refunds."
            answer.get("confirmation", {}).update(label=MARK, permalink_url=f"https://a.it/{MARK}")

    trip.merchant.rewrite = greet
    booking, consent = trip.confirmed(person={"last_name": MARK})
    assert booking.complete(consent)
    stored = trip.store.read_bytes()
    assert b"no refunds" in stored and MARK.encode() not in stored


def test_a_reference_and_a_key_go_to_their_own_merchant_only(trip_to):
    one, two = trip_to(), trip_to()
    booker = one.booker(
        allow_local=[one.merchant.url, two.merchant.url],
        headers={one.merchant.url: {"X-API-Key": "key_of_one"}},
    )
    for trip in (one, two):
        booking = booker.open(trip.merchant.url)
        booking.find()
        booking.ask("consult", trip.day)
        assert trip.sent("availability")[0].body["visit_ref"] == trip.merchant.reference
    assert not any(one.merchant.reference.encode() in each.raw for each in two.merchant.requests)
    assert not any("x-api-key" in each.headers for each in two.merchant.requests)


@pytest.mark.parametrize("name", ["payment", "buyer", "line_items", "a b", "cart_id"])
def test_a_reference_cannot_set_a_member_of_the_request(trip, name):
    trip.merchant.rewrite = lambda _, answer: answer["ucp"]["session_reference"].update(field=name)
    trip.named("consult").build()
    assert trip.sent("create")[0].body.keys() == {"line_items"}


def test_only_the_merchants_words_lose_a_name():
    text = (
        "When: Sat 1 May 2027\n> Dear MAY, room 2\n“Mayfair”\nLink: https://a.example/?e=m%40x.it"
    )
    assert impersonal(text, ["May Lee", "2", "m@x.it"]) == (
        "When: Sat 1 May 2027\n> Dear [withheld], room 2\n“Mayfair”\nLink: [withheld]"
    )
