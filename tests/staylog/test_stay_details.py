"""Short cases on either side of each optional field of a stay, and of a cancellation."""

import pytest

from stayguard import extract_stay, extract_stays

STAY = "Hotel: Hotel Aurora\nCheck-in: 2 April 2027\nCheck-out: 5 April 2027\n"
NEXT = "Hotel: Birch Inn\nCheck-in: 9 April 2027\nCheck-out: 12 April 2027\n"
ADVERT = "You may also like\n"


@pytest.mark.parametrize(
    ("above", "below", "expected"),
    [
        ("", "Agoda", "Agoda"),
        ("", "Agoda\nExpedia", None),
        ("", "Agoda-9", None),
        ("", "x-agoda", None),
        ("", "Channel: Agoda\nYou booked through Expedia", "Agoda"),
        ("", "You booked through Agoda\nExpedia", "Agoda"),
        ("Subject: Agoda\n", "You booked through Expedia", "Agoda"),
        ("From: Agoda\n", "You booked through Expedia", "Agoda"),
        ("Hello\nAgoda\n", "Expedia", "Agoda"),
        ("Hello\nHello\nAgoda\n", "Expedia", None),
        ("", "Agoda lists this inn", None),
        ("", "Agoda lists this villa", None),
        ("", "You booked this inn with Agoda, your agent", "Agoda"),
        ("", "Review us on Agoda", None),
        ("", "Guest: Ada Virtuoso", None),
        ("", ADVERT + "Agoda", None),
        ("", ADVERT + "Channel: Agoda", None),
        ("", "Channel: Official site", "公式サイト"),
        ("", "Channel: Award stay", "ポイント予約"),
        ("", "Visit your official site", None),
        ("", "Enjoy your award stay", None),
        ("", "公式サイトからご予約いただきました", "公式サイト"),
        ("", "公式サイト", None),
        ("", "ikyu.com", "一休.com"),
    ],
)
def test_the_channel_comes_from_the_first_tier_that_has_one(above, below, expected):
    assert extract_stay(above + STAY + below).booking_channel == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Total: €90", "90 EUR"),
        ("Total\n€90", "90 EUR"),
        ("Total\t€90", "90 EUR"),
        ("Total: €80\nGrand total: €90", "90 EUR"),
        ("Amount paid: €80\nTotal: €90", "90 EUR"),
        ("Price: €80\nAmount paid: €90", "90 EUR"),
        ("Price: €90", "90 EUR"),
        ("Total: €90\nTotal: €90", "90 EUR"),
        ("Total: €80\nTotal: €90\nPrice: €90", None),
        ("Price: €90\nCoupon used", None),
        ("Amount paid: €90\nCoupon used", None),
        ("Total: €90\nCoupon used", "90 EUR"),
        ("Price: €90\nPoints used: 500", None),
        ("Refund total: €90", None),
        ("Tax total: €90", None),
        ("Previous total: €90", None),
        ("With tax, the total is €90", "90 EUR"),
        ("Room total: €90", None),
        (ADVERT + "Total: €90", None),
        (ADVERT + "Price: €90", None),
        ("The total is unknown; a beer is €9", None),
        ("The total (room; board) is €90", "90 EUR"),
        ("Your total today\t€90", "90 EUR"),
        ("Your total today\nA beer is €9", None),
        ("Your total today\tRoom: €9", None),
        ("Total (EUR) 90", "90 EUR"),
        ("Total (EUR)\n90", "90 EUR"),
        ("Total: 90 eur", "90 EUR"),
        ("Total (CAD): $90", "90 CAD"),
        ("Total: 90 $ CAD", "90 CAD"),
        ("Total\t€80\t€90", None),
        ("Total\t€90\t€90", "90 EUR"),
        ("Total\t€90\tpaid", "90 EUR"),
        ("Total\t€90\n€80", "90 EUR"),
        ("Total: €80 → €90", "90 EUR"),
        ("Total: €80 -> €90", "90 EUR"),
        ("Total: €90 (£80)", "90 EUR"),
        ("Total: €90 →", "90 EUR"),
        ("Total: about €90", None),
        ("Total: VAT included €90", "90 EUR"),
        ("Total: save €90", None),
        ("Total: €90 per night", None),
        ("Total: €90/night", None),
        ("Total: €90 x 3", None),
        ("Total: €90 VAT included", "90 EUR"),
        (f"Total: {'x' * 40} €90", "90 EUR"),
        (f"Total: {'x' * 51} €90", None),
        ("It is €90 in total", "90 EUR"),
        ("It is 90 EUR altogether", "90 EUR"),
        ("We refund €90 in total", None),
        ("The tax is €90 in total", None),
        ("It was €90 in total", None),
        (ADVERT + "It is €90 in total", None),
        ("It is €90 in total\nCoupon used", None),
        ("Total: $90", None),
        ("Total: $90\nPrices in Canadian dollars", "90 CAD"),
        ("Total: $90\nWe take USD and CAD", None),
        ("Total: ¥900", None),
        ("Total: ¥900\nTokyo", "900 JPY"),
        ("Total: ¥900\nTokyo and Beijing", None),
        ("Total: ¥900\nありがとう", "900 JPY"),
        ("Total: \\900\nありがとう", "900 JPY"),
        ("Total: \\900\nTokyo", None),
    ],
)
def test_the_total(text, expected):
    stay = extract_stay(STAY + text)
    assert (stay.price_amount and f"{stay.price_amount:.0f} {stay.price_currency}") == expected


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        ("Total: €90", "Total: €80", [90, 80]),
        ("", "Total: €80", [None, None]),
        ("Price: €90", "Price: €80\nTotal: €170", [90, 80]),
        ("Total: €90", "Total: €80\nTotal: €170", [None, None]),
    ],
)
def test_stays_in_one_list_share_the_label_of_their_totals(first, second, expected):
    stays = extract_stays(f"{STAY}{first}\n{NEXT}{second}")
    assert [stay.price_amount for stay in stays] == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Points used: 0", 0),
        ("Points used: 12,000", 12000),
        ("Points used: 12 000", 12000),
        ("Points used: -500", 500),
        ("Points used: ▲500", 500),
        ("Points used: 12.5", None),
        ("Points used: 1,000,000,000", 10**9),
        ("Points used: 1000000001", None),
        ("Points used: 500\nPoints used: 500", 500),
        ("Points used: 500\nPoints used: 600", None),
        ("You redeemed 500 points", 500),
        ("You used 500 club reward points", 500),
        ("You earned 500 points", None),
        ("500 points redeemed", 500),
        ("500ポイントをご利用いただきました", 500),
        ("500ポイントを利用", 500),
        ("If you used 500 points", None),
        ("The offer used 500 points", None),
        ("Adults: 2", None),
    ],
)
def test_the_points(text, expected):
    assert extract_stay(STAY + text).points_used == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Breakfast included", "朝食付き"),
        ("Dinner included", "夕食付き"),
        ("Half board", "朝夕食付き"),
        ("Breakfast included\nDinner included", "朝夕食付き"),
        ("Breakfast included\nHalf board", "朝夕食付き"),
        ("Room only", "素泊まり"),
        ("Room only\nBreakfast included", None),
        ("Room only\nDinner included", None),
        ("Room only\nHalf board", None),
        ("Room only\nPrepaid", "素泊まり"),
        ("Prepaid\nDinner included", "夕食付き"),
        ("Prepaid: 0.00", None),
        ("Prepaid: €0", None),
        ("Prepaid: €0.50", "事前決済"),
        ("Prepaid: €90", "事前決済"),
        ("Half board is optional", None),
        ("If you like half board", None),
        (ADVERT + "Half board", None),
    ],
)
def test_the_note(text, expected):
    assert extract_stay(STAY + text).notes == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("It has been cancelled", True),
        ("If it has been cancelled", False),
        ("The old one has been cancelled", False),
        ("The ferry has been cancelled", False),
        ("The taxi has been cancelled", False),
        ("No charge: it has been cancelled", True),
        ("No charge | it has been cancelled", True),
        ("It is cancelled unless you pay", False),
        ("It is cancelled xxxxxxxxxx unless you pay", False),
        ("It is cancelled xxxxxxxxxxx unless you pay", True),
        ("It is cancelled, after all", True),
        ("It is cancelled (after all)", True),
        ("It has been cancelled and you will not be charged", True),
        ("Booking cancellation", True),
        ("Booking cancellation policy", False),
        ("Booking cancellation by guests would cost", False),
        ("Booking cancellation by our guests within a day", False),
        ("Subject: Cancellation", True),
        ("Subject: Cancelled today", True),
        ("Subject: Cancellation policy", False),
        ("Subject: Ferry cancellation", False),
        ("Subject: Taxi cancellation", False),
        ("Cancellation", False),
        ("Cancelled", True),
        ("Status: Cancelled", True),
        ("== Cancelled ==", True),
        ("A12 - Cancelled", True),
        ("A12 [Cancelled]", True),
        ("Yoga cancelled", False),
        ("Flight\nCancelled", False),
        ("Cancelled: your stay in York", True),
        ("Cancelled: yoga", False),
    ],
)
def test_a_cancellation_is_told_from_its_terms(text, expected):
    assert extract_stay(f"{text}\n{STAY}").cancelled is expected
