"""Properties of the batch. The clauses are those of the pages in rules/."""

import json
import re
import uuid
from datetime import date, timedelta
from decimal import ROUND_HALF_UP, Decimal, localcontext
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from stayguard import (
    Rate,
    StayguardError,
    convert_price,
    decode_link,
    link_batch,
    merge_readings,
    review_batch,
    update_batch,
)
from stayguard_app.rpc import to_json

TODAY, NOW, FIRST = date(2026, 12, 25), "2026-12-25T09:00:00Z", date(2026, 11, 1)
CATALOG = frozenset({"Hotel Aoba", "Casa Limone"})
DAYS = st.integers(0, 6).map(lambda offset: FIRST + timedelta(offset))
STAYS = st.fixed_dictionaries(
    {
        "hotel_name": st.sampled_from([*sorted(CATALOG), "The Wren", None]),
        "check_in": DAYS | st.none(),
        "check_out": DAYS.map(lambda day: day + timedelta(4)),
    }
)
NUMBERS = st.integers(1, 4)
ACTIONS = st.one_of(
    st.builds(dict, type=st.just("add"), stays=st.lists(STAYS, min_size=1, max_size=3)),
    st.builds(dict, type=st.sampled_from(["keep", "drop"]), number=NUMBERS),
    st.builds(dict, type=st.just("confirm"), number=NUMBERS, hotel_name=st.just("The Wren")),
    st.builds(dict, type=st.just("fix"), number=NUMBERS, changes=STAYS | st.just({})),
)
RATES = st.decimals("0.0001", "99999", places=4)


def linked(batch, step=0):
    ids = [uuid.UUID(int=step * 100 + at, version=4) for at in range(30)]
    return link_batch(batch, CATALOG, NOW, TODAY, ids)


def added(stays):
    return update_batch(None, {"type": "add", "stays": stays}, TODAY)


def numbered(count):
    return {"version": 1, "candidates": [{"number": at + 1} for at in range(count)]}


def nights(stay):
    count = (stay["check_out"] - stay["check_in"]).days if stay["check_in"] else 0
    return {stay["check_in"] + timedelta(offset) for offset in range(count)}


@given(st.lists(ACTIONS, max_size=10))
def test_any_story_keeps_numbers_and_other_links_and_links_only_what_is_settled(actions):
    batch, is_confirmed = added([]), False
    for step, action in enumerate(actions):
        try:
            after = linked(update_batch(batch, action, TODAY), step)
        except StayguardError:
            continue
        is_confirmed |= action["type"] == "confirm"
        assert len(after.candidates) == len(batch.candidates) + len(action.get("stays", ()))
        for old, new in zip(batch.candidates, after.candidates, strict=False):
            if old.number != action.get("number"):
                assert (new.number, new.hotel_name) == (old.number, old.hotel_name)
                assert old.link in (None, new.link)
            elif old.link and action["type"] == "fix":
                assert new.link != old.link and new.old_link_expires_at == old.link.expires_at
        for each in (each for each in after.candidates if each.link):
            stay = decode_link(each.link.url).stay
            assert stay["hotelName"] == each.hotel_name and not each.dropped
            assert (stay["checkIn"], stay["checkOut"]) == (str(each.check_in), str(each.check_out))
            assert each.hotel_name in CATALOG or is_confirmed
        assert linked(json.loads(json.dumps(to_json(after))), 99) == after
        batch = after


@given(st.lists(STAYS.filter(lambda stay: nights(stay) or not stay["check_in"]), max_size=6))
def test_a_stay_is_linked_unless_it_has_a_fault_of_its_own_or_shares_a_night(stays):
    batch = linked(added(stays))
    for at, (stay, review) in enumerate(zip(stays, review_batch(batch, CATALOG, NOW, TODAY))):
        others = stays[:at] + stays[at + 1 :]
        is_twin = any(
            each["hotel_name"] == stay["hotel_name"] and nights(each) & nights(stay)
            for each in others
        )
        is_ready = bool(stay["hotel_name"] in CATALOG and nights(stay) and not is_twin)
        assert (bool(review), batch.candidates[at].link is not None) == (is_ready, is_ready)


@given(st.decimals("0", "9999999", places=2), RATES, RATES, st.data())
def test_conversion_agrees_with_long_decimals_on_the_latest_common_day(amount, usd, jpy, data):
    ages = [data.draw(st.sets(st.integers(-2, 13), max_size=9)) for _ in range(2)]
    rates = [Rate("USD", FIRST - timedelta(age), usd + age + 2) for age in ages[0]]
    rates += [Rate("JPY", FIRST - timedelta(age), jpy) for age in ages[1]]
    with localcontext(prec=1):
        result = convert_price(amount, "USD", FIRST, TODAY, rates=rates)
    common = ages[0] & ages[1] & set(range(11))
    assert bool(result) == bool(common)
    if common:
        with localcontext(prec=200):
            exact = amount * jpy / (usd + min(common) + 2)
            assert result.yen == exact.quantize(Decimal(1), ROUND_HALF_UP)
        assert result.rate_date == FIRST - timedelta(min(common))


@given(st.lists(STAYS, min_size=1, max_size=4), st.sampled_from(["views", "scans"]))
def test_a_merged_date_is_one_that_no_reading_disputes_in_any_order(stays, kind):
    (merged,) = merge_readings([[stay] for stay in stays], kind)
    assert merge_readings([[stay] for stay in reversed(stays)], kind) == (merged,)
    for key in ("check_in", "check_out"):
        if day := getattr(merged, key):
            votes = [stay[key] for stay in stays if stay[key]]
            assert set(votes) == {day} and (kind == "views" or len(votes) > 1)
        else:
            assert not merged


@pytest.mark.parametrize(
    ("call", "limit"),
    [
        (lambda count: added([{}] * count), 1000),
        (lambda count: review_batch(numbered(count), [], NOW, TODAY), 1000),
        (lambda count: merge_readings([[]] * count, "views"), 200),
        (lambda count: merge_readings([[{}] * (count - 1), [{}]], "views"), 1000),
    ],
)
def test_limits(call, limit):
    call(limit)
    with pytest.raises(StayguardError) as caught:
        call(limit + 1)
    assert caught.value.code == "too_large"


def test_no_repr_shows_where_or_when():
    batch = linked(added([{"hotel_name": "Hotel Aoba", "check_in": FIRST, "check_out": TODAY}]))
    assert batch.candidates[0].link
    assert not any(each in repr(batch) for each in ("Aoba", "payload", "2026, 11"))


def test_each_currency_on_the_page_has_a_series():
    page = (Path(__file__).parents[2] / "rules" / "convert_price.md").read_text("utf-8")
    for currency in re.findall("[A-Z]{3}", re.search(r"Currencies: ([^.]+)", page)[1]):
        assert convert_price("1", currency, "2026-04-06", "2026-12-25").query.currency == currency
