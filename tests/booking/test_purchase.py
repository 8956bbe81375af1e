"""Properties of showing, confirming and completing: rules/booking.md and the pages it names."""

import re
import unicodedata
from dataclasses import fields, replace
from datetime import UTC, date, datetime, timedelta
from email.utils import format_datetime
from zoneinfo import ZoneInfo

import pytest
from babel.numbers import parse_decimal
from dateutil import tz
from hypothesis import example, given
from hypothesis import strategies as st

from stayguard import (
    AttendeeField,
    Availability,
    Choice,
    Consent,
    DateRange,
    Disclosure,
    Location,
    Offering,
    Opening,
    Payment,
    Purchase,
    Quote,
    Slot,
    StayguardError,
    Total,
    Vocabulary,
    check_attendees,
    check_card,
    check_choice,
    check_consent,
    check_link,
    check_window,
    plan_change,
    plan_retry,
    show_offerings,
    show_quote,
    show_receipt,
)

NOW = datetime(2027, 2, 1, 12, tzinfo=UTC)
STAY = DateRange(date(2027, 3, 1), date(2027, 3, 4))
LATER = DateRange(date(2027, 3, 2), date(2027, 3, 5))
SITES = (Location("a", "Harbour", "Europe/Rome"), Location("b", "Hill", "Europe/Rome"))
LOFT = Offering(
    "loft", "Loft", "dates", 12000, "EUR", "night", "Bright.", (), SITES, (AttendeeField("name"),)
)
CHOICE = Choice("https://inn.example", LOFT, STAY, "a", attendees=({"name": "Ana Reis"},))
TOTALS = (Total("subtotal", 36000), Total("total", 36000))
QUOTE = Quote("q1", "ready", "loft", "EUR", TOTALS, 12000, 24000, STAY, "a", terms="Free.")
CARD = Payment("p1", "card")
PIECES = [
    "\n",
    "\r",
    "\u2028",
    "\x85",
    "”",
    "“",
    "\x1b[1A",
    "\u202e",
    "\b",
    "\ud800",
    "> ",
    " " * 9,
]
PIECES += ["Due now: EUR 0.00", "Booked.", "Link: https://other.example/", "The buyer consents."]
PROSE = st.lists(st.sampled_from(PIECES) | st.characters(), max_size=8).map("".join)


def agree(choice, quote, key="k1", payment=CARD):
    shown = show_quote(choice, quote, NOW)
    return Consent(shown.digest, key), Purchase(
        key, shown.intent, shown.digest, "stored", payment.id
    )


def may_complete(choice, quote, consent, rows, payment=CARD):
    return check_consent(choice, quote, consent, rows, NOW, payment=payment)


@pytest.mark.parametrize(
    ("of_choice", "of_quote"),
    [
        ({"merchant": "https://other.example"}, {}),
        ({"offering": replace(LOFT, id="barn")}, {"offering_id": "barn"}),
        ({"offering": replace(LOFT, name="Cellar")}, {}),
        ({"window": LATER}, {"window": LATER}),
        ({"location_id": "b"}, {"location_id": "b"}),
        ({"quantity": 2}, {"quantity": 2}),
        ({"attendees": ({"name": "Rui Reis"},)}, {}),
        ({}, {"currency": "USD"}),
        ({}, {"due_now": 12001, "due_later": 23999}),
        ({}, {"totals": (Total("subtotal", 35000), Total("fee", 1000), TOTALS[1])}),
        ({}, {"guarantee": True}),
        ({}, {"terms": "Not free."}),
        ({}, {"schedule": ("The rest tomorrow.",)}),
        ({}, {"disclosures": (Disclosure("No lift."),)}),
    ],
)
def test_any_change_voids_a_consent_even_if_both_sides_agree_on_it(of_choice, of_quote):
    consent, row = agree(CHOICE, QUOTE)
    choice, quote = replace(CHOICE, **of_choice), replace(QUOTE, **of_quote)
    assert "consent_void" in may_complete(choice, quote, consent, [row]).reasons
    consent, row = agree(choice, quote)
    assert may_complete(choice, quote, consent, [row])


KEYS = st.sampled_from(["k1", "k2"])
CALLS = st.tuples(st.sampled_from(["yes", "booked", "refused", "lost", "late", "look"]), KEYS)
CALLS |= st.tuples(st.sampled_from(["reprice", "rebuild", "card"]), KEYS)


@given(st.lists(CALLS, min_size=10, max_size=30))
@example([("yes", "k1"), ("late", "k1"), ("look", "k1"), ("yes", "k2"), ("booked", "k2")])
@example([("yes", "k1"), ("booked", "k1"), ("rebuild", "k1"), ("yes", "k2"), ("booked", "k2")])
@example([("yes", "k1"), ("reprice", "k1"), ("booked", "k1")])
def test_no_sequence_buys_twice_or_without_consent(calls):
    """The merchant books once for each key that reaches it, however late."""
    quote, payment, rows, agreed, reached, visible = QUOTE, CARD, {}, {}, set(), set()
    for number, (call, key) in enumerate(calls):
        if call == "reprice":
            quote = replace(quote, due_now=quote.due_now + 1)
        elif call == "rebuild":
            quote = replace(quote, id=f"session {number}")
        elif call == "card":
            payment = Payment(f"card {number}", "card")
        elif call == "yes":
            consent, row = agree(CHOICE, quote, key, payment)
            rows.setdefault(key, row)
            agreed[key] = consent, quote
        elif call == "look":
            if key in rows and rows[key].state == "sent":
                rows[key] = replace(rows[key], state="booked" if key in visible else "looked_up")
        else:
            consent, shown = agreed.get(key, (None, None))
            if may_complete(CHOICE, quote, consent, list(rows.values()), payment):
                assert (shown, rows[key].payment_id) == (quote, payment.id)
                outcome = "booked" if key in reached else call
                reached |= set() if outcome == "refused" else {key}
                visible |= {key} if outcome in {"booked", "lost"} else set()
                state = outcome if outcome in {"booked", "refused"} else "sent"
                rows[key] = replace(rows[key], state=state)
    assert len(reached) <= 1


def our_words(text):
    lines = (line for line in text.splitlines() if not line.startswith("> "))
    return [re.sub("“[^“”]*”", "“”", line) for line in lines]


def everything_shown(prose):
    site = replace(SITES[0], name=prose, address=prose)
    offering = replace(
        LOFT, name=f"Room {prose}", description=prose, terms=prose, locations=(site,)
    )
    choice = replace(CHOICE, offering=offering, attendees=({"name": prose},))
    quote = replace(
        QUOTE,
        totals=(*TOTALS, Total(prose, 0, prose)),
        schedule=(prose,),
        disclosures=(Disclosure(prose),),
        **dict.fromkeys(("terms", "reference", "contact", "link"), prose),
    )
    booking = replace(quote, status="completed")
    return [
        show_offerings([Availability(offering, "a", STAY, (Opening(STAY),))]).messages[0].text,
        show_quote(choice, quote, NOW).text,
        may_complete(choice, quote, None, []).text,
        show_receipt(choice, booking).text,
        plan_change(booking, "cancel").text,
    ]


@given(PROSE)
def test_merchant_text_changes_no_decision_and_none_of_our_words(prose):
    for plain, text in zip(everything_shown("x"), everything_shown(f"x{prose}"), strict=True):
        assert our_words(text) == our_words(plain)
        categories = {unicodedata.category(each) for each in text.replace("\n", "")}
        assert not categories & {"Cc", "Cs", "Zl", "Zp"}
        assert "\u202e" not in text


@given(st.lists(st.text("abc€5%.*_<“”", min_size=1), min_size=1), st.sampled_from(" \n\t"))
def test_terms_and_disclosures_are_shown_word_for_word(words, space):
    prose = space.join(words)
    text = show_quote(CHOICE, replace(QUOTE, terms=prose, disclosures=[{"text": prose}]), NOW).text
    quoted = [line[2:] for line in text.splitlines() if line.startswith("> ")]
    assert " ".join(quoted).split() == words * 2


@given(
    st.integers(-(10**15), 10**15),
    st.sampled_from([("EUR", 2), ("HUF", 2), ("JPY", 0), ("ISK", 0), ("KWD", 3), ("IQD", 3)]),
)
def test_babel_reads_an_amount_back(amount, unit):
    currency, decimals = unit
    quote = replace(QUOTE, currency=currency, totals=(Total("total", amount),))
    (written,) = re.findall(
        f"^Total: {currency} (.*)", show_quote(CHOICE, quote, NOW).text, re.MULTILINE
    )
    assert parse_decimal(written, locale="en").scaleb(decimals) == amount
    assert len(written.partition(".")[2]) == decimals


CHANGES = [
    ("Europe/Rome", datetime(2027, 3, 28, 1, tzinfo=UTC)),
    ("Europe/Rome", datetime(2027, 10, 31, 1, tzinfo=UTC)),
    ("America/New_York", datetime(2027, 11, 7, 6, tzinfo=UTC)),
    ("Australia/Lord_Howe", datetime(2027, 4, 3, 15, tzinfo=UTC)),
]


@given(st.sampled_from(CHANGES), st.integers(-120, 60), st.integers(2, 180))
def test_a_slot_across_a_clock_change_reads_as_dateutil_has_it(change, lead, minutes):
    name, instant = change
    ends = [instant + timedelta(minutes=each) for each in (lead, lead + minutes)]
    slot = Slot(*(each.isoformat() for each in ends))
    offering = replace(LOFT, shape="slot", locations=(Location("a", "Clinic", name),))
    receipt = show_receipt(
        replace(CHOICE, offering=offering, window=slot),
        replace(QUOTE, status="completed", window=slot),
        zones={name: ZoneInfo(name)},
    )
    first, last = (
        f"{local:%a} {local.day} {local:%b %Y %H:%M} (UTC{local.isoformat()[-6:]})"
        for local in (each.astimezone(tz.gettz(name)) for each in ends)
    )
    assert f"\nWhen: {first} to {last}, {minutes} minutes, {name} time\n" in receipt.text


@given(st.integers(1, 10**6), st.integers(1, 60), st.integers(1, 5), st.integers(0, 2))
def test_a_night_too_many_is_flagged(price, nights, rooms, extra):
    window = DateRange(STAY.starts_on, STAY.starts_on + timedelta(nights))
    total = sum(price for _ in range(nights + extra) for _ in range(rooms))
    choice = replace(CHOICE, offering=replace(LOFT, price=price), window=window, quantity=rooms)
    quote = Quote(
        "q", "ready", "loft", "EUR", (Total("total", total),), total, 0, window, "a", rooms
    )
    assert show_quote(choice, quote, NOW).flags == [(), ("extra_night",), ("price_differs",)][extra]


@given(st.integers(0, 10**8))
def test_a_retry_date_from_the_standard_library_is_read(seconds):
    header = format_datetime(NOW + timedelta(seconds=seconds), usegmt=True)
    assert plan_retry(429, 1, retry_after=header, now=NOW).wait == seconds


def test_no_status_is_tried_for_ever_and_no_purchase_is_resent_blindly():
    for status in [None, *range(100, 600)]:
        assert plan_retry(status, 4).action in {"give_up", "ask"}
        assert (plan_retry(status, 1, completing=True).action == "retry") == (status == 429)


def test_a_link_may_have_8000_characters():
    link = "https://inn.example/".ljust(8_000, "a")
    assert check_link(link, [link])
    assert not check_link(link + "a", [link + "a"])


def test_a_refusal_is_false():
    booking = replace(QUOTE, status="completed", can_cancel=True)
    pairs = [
        (check_window(STAY, "dates"), check_window(STAY, "slot")),
        (check_choice(LOFT, STAY, location_id="a"), check_choice(LOFT, STAY)),
        (check_card(LOFT, CARD, quote=QUOTE), check_card(LOFT, quote=QUOTE)),
        (show_quote(CHOICE, QUOTE, NOW), show_quote(CHOICE, booking, NOW)),
        (show_receipt(CHOICE, booking), show_receipt(CHOICE, None)),
        (plan_change(booking, "cancel"), plan_change(booking, "change")),
    ]
    assert {(bool(yes), bool(no)) for yes, no in pairs} == {(True, False)}


def test_no_repr_or_redacted_text_shows_personal_data_or_a_key():
    quote = replace(QUOTE, attendees=CHOICE.attendees)
    shown = show_quote(CHOICE, quote, NOW)
    receipt = show_receipt(CHOICE, replace(quote, status="completed"))
    people = check_attendees(LOFT.attendee_fields, CHOICE.attendees)
    values = [CHOICE, quote, shown, shown.redacted, receipt, receipt.redacted, people]
    values += agree(CHOICE, quote, "Reis", Payment("Reis", "card"))
    assert "Reis" in shown.text
    assert "Reis" in receipt.text
    assert [each for each in values if "Reis" in repr(each)] == []


@pytest.mark.parametrize("name", ["ana reis", "Reis, Ana", "Rui Reis"])
def test_other_attendees_do_not_get_past_an_unknown_outcome(name):
    sent = replace(agree(CHOICE, QUOTE)[1], state="sent")
    choice = replace(CHOICE, attendees=({"name": name},))
    consent, row = agree(choice, QUOTE, "k2")
    assert may_complete(choice, QUOTE, consent, [sent, row]).reasons == ("outcome_unknown",)


@pytest.mark.parametrize(
    ("name", "record"),
    {
        "location": SITES[0],
        "field": AttendeeField("name"),
        "offering": LOFT,
        "opening": Opening(STAY),
        "availability": Availability(LOFT),
        "choice": CHOICE,
        "total": TOTALS[0],
        "disclosure": Disclosure("No lift."),
        "quote": QUOTE,
        "payment": CARD,
        "consent": Consent("d", "k"),
        "purchase": Purchase("k", "i", "d", "stored"),
    }.items(),
)
def test_every_member_of_a_record_is_checked_by_its_name(name, record):
    # A merchant's garbled window counts as dropped.
    for key in {f"{name}.{each.name}" for each in fields(record)} - {"quote.window"}:
        with pytest.raises(StayguardError, match=f"^{key} must"):
            replace(record, **{key.partition(".")[2]: 1.5})


@pytest.mark.parametrize(
    ("per", "flags"),
    [("person", ()), ("booking", ("price_differs",))],
)
def test_only_a_price_per_person_is_counted_by_attendees(per, flags):
    pair = replace(
        CHOICE,
        offering=replace(LOFT, price=18000, per=per),
        attendees=({"name": "Ana Reis"}, {"name": "Rui Reis"}),
    )
    assert show_quote(pair, QUOTE, NOW).flags == flags


def test_the_offerings_terms_stand_in_for_a_quote_without_any():
    choice = replace(CHOICE, offering=replace(LOFT, terms="No refund."))
    assert "No refund." in show_quote(choice, replace(QUOTE, terms=None), NOW).text


def test_a_sensitive_field_is_answered_with_the_merchants_link():
    link = "https://inn.example/loft"
    offering = replace(LOFT, attendee_fields=(AttendeeField("religion"),), link=link)
    assert link in check_choice(offering, STAY, location_id="a").text


def test_one_unit_is_asked_for_by_default():
    last_one = Availability(LOFT, "a", STAY, (Opening(STAY, units=1),))
    assert check_choice(LOFT, STAY, location_id="a", availability=last_one)


def test_a_vocabulary_prohibits_at_the_choice_and_at_the_gate():
    words = Vocabulary({"booking": {"certain": {"weapons": "loft"}}})
    consent, row = agree(CHOICE, QUOTE)
    assert "prohibited" in check_choice(LOFT, STAY, location_id="a", vocabulary=words).reasons
    verdict = check_consent(CHOICE, QUOTE, consent, [row], NOW, payment=CARD, vocabulary=words)
    assert "prohibited" in verdict.reasons


def test_an_image_must_be_shown_before_a_purchase():
    quote = replace(QUOTE, disclosures=(Disclosure("Steep.", image="https://inn.example/a.png"),))
    shown = show_quote(CHOICE, quote, NOW, shows_images=True)
    rows = [Purchase("k1", shown.intent, shown.digest, "stored", CARD.id)]
    arguments = CHOICE, quote, Consent(shown.digest, "k1"), rows, NOW
    assert check_consent(*arguments, payment=CARD, shows_images=True)
    assert not check_consent(*arguments, payment=CARD)
