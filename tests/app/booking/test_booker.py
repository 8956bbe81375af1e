"""Finding, asking, choosing and building, against the fake merchant over real HTTP."""

from dataclasses import replace

import pytest

from stayguard import StayguardError
from stayguard_app.booking import Booker, Card, Extension, Stopped

CARD = Card("tok_good")
SECOND_TWO = {"starts_at": "2027-10-31T02:00:00+01:00", "ends_at": "2027-10-31T03:00:00+01:00"}


def stopped(step, *arguments, **options):
    with pytest.raises(Stopped) as caught:
        step(*arguments, **options)
    return caught.value


@pytest.mark.parametrize("transport", ["rest", "mcp"])
@pytest.mark.parametrize("dialect", ["checkout", "lodging"])
def test_a_stay_over_the_change_of_clocks(trip_to, transport, dialect):
    trip = trip_to(transport, dialects={"checkout", dialect})
    booking, consent = trip.confirmed(quantity=2)
    receipt = booking.complete(consent)
    (held,) = trip.merchant.bookings
    assert (held.dialect, held.site, held.window) == (dialect, "trieste", trip.nights)
    assert (receipt.status, receipt.differences, booking.step) == ("booked", (), "told")
    for line in ("3 nights, Europe/Rome", "Due now: EUR 216.00", "Due later: EUR 522.00"):
        assert line in receipt.text
    assert {each.path.split("/")[1] for each in trip.merchant.requests[6:]} == {transport}


def test_the_second_of_two_equal_hours(either):
    booking, consent = either.confirmed("physio")
    receipt = booking.complete(consent)
    assert [each.window for each in either.merchant.bookings] == [SECOND_TWO]
    assert "02:00 (UTC+01:00) to" in receipt.text


def test_the_hour_that_spring_skips(either):
    booking = either.found()
    (message,) = booking.ask(
        "consult", {"starts_on": "2027-03-28", "ends_on": "2027-03-29"}
    ).messages
    assert [each.starts_at[11:] for each in message.windows] == [
        "01:00:00+01:00",
        "03:00:00+02:00",
        "10:00:00+02:00",
    ]
    winter = {"starts_at": "2027-03-28T10:00:00+01:00", "ends_at": "2027-03-28T11:00:00+01:00"}
    assert stopped(booking.choose, winter).action == "ask_availability"
    booking.choose({"starts_at": "2027-03-28T00:00:00Z", "ends_at": "2027-03-28T01:00:00Z"})
    booking.name_attendees([{"name": "Ana"}])
    assert booking.complete(booking.confirm(booking.build().digest))
    assert either.merchant.bookings[0].window["ends_at"] == "2027-03-28T03:00:00+02:00"


@pytest.mark.parametrize("member", ["reservation", None])
def test_another_name_and_nesting_of_the_extension(trip_to, member):
    trip = trip_to(extension="com.inn.slots", member=member)
    assert {each.status for each in trip.found().find().messages} == {"not_bookable"}
    extension = Extension(name="com.inn.slots", member=member)
    booking, consent = trip.confirmed("physio", extension=extension)
    assert booking.complete(consent)


def test_a_lodging_merchant_without_a_catalog(trip_to):
    trip = trip_to(dialects=["lodging"])
    booking = trip.booker().open(trip.merchant.url)
    assert stopped(booking.find, "loft").reason == "no_catalog"
    (room,) = booking.find_room("lisbon", "loft", "flex").messages
    text = booking.ask(room.offering_id, trip.nights).messages[0].text
    assert "“Loft, Flexible”" in text and "Total: EUR 369.00; due now: EUR 108.00" in text
    assert len(trip.sent("cancel")) == 1
    assert trip.sent("create")[0].body["stays"][0]["occupancy"]["total"] == 1
    booking.choose(1)
    booking.name_attendees([trip.answers(booking, {"child_ages": "4, 9"})])
    assert booking.complete(booking.confirm(booking.build(CARD).digest))
    occupancy = trip.merchant.bookings[0].request["stays"][0]["occupancy"]
    assert occupancy == {"adults": 2, "children": 2, "child_ages": [4, 9], "total": 4}
    assert trip.booker().look_up(booking.id).status == "booked"


@pytest.mark.parametrize("offering", ["loft", "physio"])
@pytest.mark.parametrize(
    ("quirk", "reason", "link"),
    [
        ("drop_window", "window_dropped", "/book/"),
        ("shift_window", "window_changed", "/book/"),
        ("escalate", "needs_buyer", "/continue/"),
        ("image_disclosure", "cannot_show", "/continue/"),
    ],
)
def test_what_cannot_be_confirmed_is_handed_over(trip, offering, quirk, reason, link):
    booking = trip.named(offering)
    trip.merchant.behave(quirk)
    stop = stopped(booking.build, CARD)
    assert (stop.reason, stop.action) == (reason, "give_link")
    assert link in stop.link and stop.link in stop.text
    assert len(trip.sent("cancel")) == (link == "/book/")
    assert stopped(booking.confirm, "x").reason == "out_of_order"


def test_an_echo_counts_only_while_the_extension_is_active(trip):
    booking = trip.named("physio")
    trip.merchant.behave("inactive_extension")
    assert stopped(booking.build, CARD).reason == "window_dropped"


@pytest.mark.parametrize(
    ("offering", "change", "reason"),
    [
        ("loft", lambda a: a["property"].update(id="lisbon"), "location_changed"),
        ("loft", lambda a: a["stays"][0].update(id="single"), "offering_changed"),
        ("loft", lambda a: a["stays"].append(a["stays"][0]), "quantity_changed"),
        ("loft", lambda a: a["stays"][0].update(occupancy={"total": 1}), "attendees_changed"),
        ("loft", lambda a: a["booker"].update(last_name="Rey"), "attendees_changed"),
        ("physio", lambda a: a["line_items"].append(a["line_items"][0]), "offering_changed"),
        ("physio", lambda a: a["line_items"][0]["booking"].pop("attendees"), "attendees_changed"),
        ("physio", lambda a: a.update(actions={"com.bank.3ds": [{}]}), "needs_buyer"),
        ("physio", lambda a: a.update(expires_at="2020-01-01T00:00:00Z"), "expired"),
        ("physio", lambda a: a["totals"][1].update(amount=60.0), "merchant_failed"),
        ("physio", lambda a: a["messages"].append("Fee on arrival"), "merchant_failed"),
        ("physio", lambda a: a["payment"].update(selected_term_id="x"), "merchant_failed"),
        ("physio", lambda a: a["ucp"].update(payment_handlers={}), "handler_needed"),
    ],
)
def test_a_session_for_something_else(trip, offering, change, reason):
    booking = trip.named(offering)
    trip.merchant.rewrite = lambda _, answer: change(answer)
    assert stopped(booking.build, CARD).reason == reason


@pytest.mark.parametrize(
    ("code", "action"),
    [
        ("window_not_published", "ask_availability"),
        ("wrong_window_shape", "send_other_shape"),
        ("out_of_stock", "offer_other_window"),
        ("inventory_exhausted", "offer_other_window"),
        ("location_required", "ask_location"),
        ("not_bookable", "give_link"),
        ("occupancy_exceeded_capacity", "ask_buyer"),
    ],
)
def test_each_refusal_has_its_remedy(either, code, action):
    booking = either.named()
    either.merchant.fail("create", code)
    assert stopped(booking.build, CARD).action == action


def test_the_other_shape_is_sent_when_the_catalog_was_wrong(trip):
    def mislabel(request, answer):
        for product in answer.get("products", ()):
            product["variants"][0].get("booking", {}).update(shape="dates")

    trip.merchant.rewrite = mislabel
    assert len(trip.found().ask("consult", trip.day).messages[0].windows) == 5
    asked = [min(each.body["window"]) for each in trip.sent("availability")]
    assert asked == ["ends_on", "ends_at"]


def test_what_is_not_asked_about(trip):
    booking = trip.found()
    assert "whisky" not in repr(booking.find()).lower()
    before = len(trip.merchant.requests)
    assert stopped(booking.find, "a bottle of whisky").reason == "prohibited"
    assert stopped(booking.ask, "whisky", trip.day).link is None
    assert stopped(booking.ask, "screening", trip.day).reason == "sensitive_field"
    assert "/book/suite" in stopped(booking.ask, "suite", trip.nights).link
    assert "Harbour Inn Lisbon" in stopped(booking.ask, "loft", trip.nights).text
    assert stopped(booking.ask, "loft", SECOND_TWO, location_id="lisbon").reason == "wrong_shape"
    assert len(trip.merchant.requests) == before


def test_partial_and_empty_answers(trip_to):
    trip = trip_to(page_size=1)
    booking = trip.booker().open(trip.merchant.url)
    assert "partial" in booking.find().summary
    assert booking.ask("consult", trip.day).messages[0].status == "open"  # Five pages.
    assert booking.ask("consult", trip.nights).messages[0].status == "partial"
    trip.merchant.behave("sold_out")
    (message,) = booking.ask("consult", trip.day).messages
    assert (message.status, message.wider.ends_at[:10]) == ("empty", "2027-11-08")


def test_more_units_than_are_left(trip):
    booking = trip.found()
    booking.ask("loft", trip.nights, location_id="lisbon", quantity=3)
    assert stopped(booking.choose, 1).action == "offer_other_window"


@pytest.mark.parametrize(
    ("currency", "shown"), [("jpy", "JPY 73,800"), ("KWD", "KWD 110.700"), ("USD", "EUR 369.00")]
)
def test_the_merchant_is_asked_for_the_currency(trip, currency, shown):
    assert f"Total: {shown}" in trip.named(currency=currency).build(CARD).text


@pytest.mark.parametrize(
    ("quirk", "flag"), [("extra_night", "extra_night"), ("wrong_sum", "totals_mismatch")]
)
def test_wrong_totals_are_flagged(trip, quirk, flag):
    trip.merchant.behave(quirk)
    booking = trip.named()
    shown = booking.build(CARD)
    assert flag in shown.flags
    assert stopped(booking.confirm, shown.digest).reason == flag
    assert booking.complete(booking.confirm(shown.digest, despite_warnings=True))


@pytest.mark.parametrize(
    ("start", "first"), [("02:00", "02:00:00+02:00"), ("10:00", "10:00:00+01:00")]
)
def test_a_search_without_an_offset_is_by_the_locations_clocks(trip, start, first):
    window = {"starts_at": f"2027-10-31T{start}:00", "ends_at": "2027-10-31T12:00:00"}
    assert trip.found().ask("consult", window).messages[0].windows[0].starts_at[11:] == first


def test_amounts_for_one_unit_are_said_to_be(trip):
    showing = trip.found().ask("loft", trip.nights, location_id="trieste", quantity=2)
    assert "for one of the 2" in showing.summary


@pytest.mark.parametrize(
    ("card", "reason"),
    [
        (None, "card_needed"),
        (Card("vt_1", kind="allowance"), "allowance_cannot_guarantee"),
        (Card("tok_1", can_hold=False), "cannot_hold"),
    ],
)
def test_a_card_is_judged_before_building(trip, card, reason):
    stop = stopped(trip.named("single").build, card)
    assert (stop.reason, stop.link) == (reason, "https://harbour.example/book/single?from=agent")
    assert not trip.sent("create")


def test_a_card_that_is_not_needed_is_not_sent(trip):
    booking, consent = trip.confirmed("consult")
    assert booking.complete(consent)
    assert trip.sent("complete")[0].body["payment"] == {}


def test_attendees_are_never_filled_in(trip):
    booking = trip.named()
    assert stopped(booking.name_attendees, [{"first_name": "Ana"}]).reason == "missing_field"
    assert stopped(booking.name_attendees, [trip.answers(booking)] * 2).reason == "wrong_count"
    with pytest.raises(StayguardError, match="adults in digits"):
        booking.name_attendees([trip.answers(booking, {"adults": "two"})])


def test_the_merchant_asks_about_the_buyer(either):
    either.merchant.behave("needs_email")
    booking = either.named("consult")
    assert stopped(booking.build).text == "The merchant needs your email."
    assert [each.name for each in booking.buyer_fields] == ["email"]
    booking.name_buyer({"email": "ana@example.com"})
    assert booking.complete(booking.confirm(booking.build().digest))


def test_reads_wait_as_told_and_back_off(either):
    booking = either.named()
    either.merchant.fail("create", 429, 503, "lost_answer")
    assert booking.build(CARD)
    assert either.waits == [7, 2, 4]
    assert len({(each.key, each.raw) for each in either.sent("create")}) == 1


@pytest.mark.parametrize(
    ("faults", "tries", "words"),
    [
        ([500] * 9, 4, "not answering"),
        ([401], 1, "signed in"),
        ([400], 1, "The merchant says: “A fault was asked for.”"),
        (["garbage"], 1, "no valid JSON"),
        (["redirect"], 1, "status 307"),
        (["huge"] * 9, 4, "over 2,097,152 bytes"),
    ],
)
def test_a_failed_search_says_why_and_gives_the_link(either, faults, tries, words):
    booking = either.booker().open(either.merchant.url)
    either.merchant.fail("search", *faults)
    stop = stopped(booking.find)
    assert words in stop.text and stop.link == "https://harbour.example/"
    assert (len(either.sent("search")), booking.step) == (tries, "start")


def test_acp_and_a2a_are_described_and_handed_over(trip_to):
    trip = trip_to(dialects=["acp", "a2a"])
    stop = stopped(trip.booker().open, trip.merchant.url)
    assert (stop.reason, stop.link) == ("not_offered", "https://harbour.example/")
    assert "ACP “2026-04-17” and lists “checkout”" in stop.text and "“Room advice”" in stop.text


def test_without_a_profile_the_link_is_given(trip):
    stop = stopped(trip.booker(profile=None).open, trip.merchant.url)
    assert (stop.reason, stop.link) == ("profile_needed", "https://harbour.example/")


def test_a_local_merchant_must_be_allowed(trip):
    for address in (trip.merchant.url, trip.merchant.url.replace("http:", "https:")):
        stop = stopped(trip.booker(allow_local=[]).open, address)
        assert (stop.reason, stop.link) == ("security", None) and "127" not in stop.text
    assert trip.merchant.requests == []


def test_an_allowed_merchant_cannot_point_at_another_local_server(trip_to):
    trip, other = trip_to(), trip_to()
    trip.merchant.documents["/agents.md"] += f"REST endpoint: {other.merchant.url}/rest\n"
    assert stopped(trip.found).reason == "security"
    assert other.merchant.requests == []


def test_links_that_are_not_https_are_not_given(trip):
    trip.merchant.documents["/agents.md"] = "Website: javascript:alert(1)\nAgent booking: no"
    stop = stopped(trip.found)
    assert (stop.reason, stop.link) == ("closed", None)


def test_a_hotel_with_a_bar_is_shown_and_its_notices_too(trip):
    trip.merchant.items[0] = replace(trip.merchant.items[0], description="Wine bar downstairs.")
    notice = {"type": "warning", "code": "works", "content": "The lift is out of order."}
    trip.merchant.rewrite = lambda _, answer: answer.update(messages=[notice])
    showing = trip.found().find("loft")
    assert len(showing.messages) == 1 and "> The lift is out of order." in showing.summary


@pytest.mark.parametrize(
    "settings",
    [
        {"profile": "http://agent.example/p"},
        {"profile": 'https://agent.example/p"; x="1'},
        {"currency": "euro"},
        {"transport": "a2a"},
        {"timeout": 0},
        {"allow_local": True},
        {"headers": {"inn.example": {"X-API-Key": "a\r\nb"}}},
    ],
)
def test_bad_settings(settings, tmp_path):
    with pytest.raises(StayguardError):
        Booker(store=tmp_path / "store", **settings)


@pytest.mark.parametrize("token", ["", " ", "4242 4242 4242 4242"])
def test_a_card_number_is_no_token(token):
    with pytest.raises(StayguardError) as caught:
        Card(token)
    assert "4242" not in str(caught.value)
