"""The many ways in which merchants word a refusal or their terms."""

import pytest

from stayguard_adapters.ucp.errors import Fault
from stayguard_adapters.ucp.messages import prose
from stayguard_app.booking import Card, Stopped
from stayguard_app.booking.stopped import stop_for

CARD = Card("tok_good")
LINK = "https://inn.example/"


def error(code, content, severity="recoverable", **more):
    return {"type": "error", "code": code, "content": content, "severity": severity, **more}


@pytest.mark.parametrize(
    "body",
    [
        {"code": "min_stay", "content": "Four nights at least."},
        {"code": "MIN_STAY", "detail": "Four nights at least."},
        {"detail": [{"loc": ["body"], "msg": "Four nights at least."}]},
        {"detail": {"message": "Four nights at least."}},
        {"messages": [error("min_stay", "Four nights at least.")]},
    ],
)
def test_an_unknown_fault_is_put_to_the_buyer(body):
    stop = stop_for(Fault("status 400", status=400, details=body), LINK)
    assert (stop.reason, stop.action) == ("invalid", "ask_buyer")
    assert "“Four nights at least.”" in stop.text and LINK in stop.text


@pytest.mark.parametrize(
    ("body", "reason"),
    [(None, "merchant_failed"), ({"content": "Tell us your religion."}, "sensitive_field")],
)
def test_what_the_buyer_cannot_or_must_not_be_asked_goes_to_the_site(body, reason):
    stop = stop_for(Fault("status 400", status=400, details=body), LINK)
    assert (stop.reason, stop.action, stop.link) == (reason, "give_link", LINK)
    assert "religion" not in stop.text


def test_a_profile_that_is_not_json_is_not_taken_for_none(trip):
    trip.merchant.documents["/.well-known/ucp"] = '{"ucp": {"version": "2026-08-25"},}'
    with pytest.raises(Stopped, match="well-known/ucp could not be read"):
        trip.found()


def test_a_merchant_closes_its_door_in_its_own_spelling(trip):
    trip.merchant.documents["/agents.md"] = "# Inn\r\rAgent booking: **No.**\r"
    with pytest.raises(Stopped, match="does not take bookings"):
        trip.found()


def test_a_refused_profile_is_named_as_the_cause(trip):
    trip.merchant.fail("search", "profile_unreachable")
    with pytest.raises(Stopped, match="--print-profile"):
        trip.found()


@pytest.mark.parametrize("operation", ["create", "get"])
def test_an_error_counts_even_in_a_session_that_is_ready(trip, operation):
    review = error("age_check", "Review this first.", "requires_buyer_review")
    trip.merchant.rewrite = lambda request, answer: (
        request.operation == operation and answer["messages"].append(review)
    )
    with pytest.raises(Stopped, match="Review this first"):
        booking, consent = trip.confirmed()
        booking.complete(consent)
    assert not trip.sent("complete")


def test_the_lead_guest_is_named_where_the_merchant_asks(trip):
    def ask(request, answer):
        if request.operation == "create" and "last_name" not in request.body["guests"][0]:
            missing = error("missing", "Name the guest.", path="$.guests[0].last_name")
            answer.update(status="incomplete", messages=[missing])

    trip.merchant.rewrite = ask
    booking, consent = trip.confirmed()
    assert booking.complete(consent) and len(trip.sent("cancel")) == 1
    assert trip.merchant.bookings[0].request["guests"] == [{"id": "g1", "last_name": "Reis"}]


def test_several_handlers_are_listed(trip):
    handlers = {"com.example.pay": [{"id": "one"}, {"id": "two"}]}
    trip.merchant.rewrite = lambda _, answer: answer["ucp"].update(payment_handlers=handlers)
    with pytest.raises(Stopped, match="lists “one”, “two”"):
        trip.named().build(CARD)


def test_the_cancellation_policys_own_link_is_shown(trip):
    booking = trip.named()
    trip.merchant.rewrite = lambda _, answer: answer["policies"][0].update(url=f"{LINK}cancel")
    assert f"More: {LINK}cancel" in booking.build(CARD).text


def test_terms_in_html_keep_their_meaning():
    markup = "<p><s>Free until 1 May</s></p><p>5<b>0</b>%\n is kept &amp; more</p>"
    assert prose({"description": {"html": markup}}) == "~~Free until 1 May~~\n\n50% is kept & more"
