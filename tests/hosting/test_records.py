from dataclasses import FrozenInstanceError
from datetime import date

import pytest

from stayguard import Draft, Message, Stay, StayguardError
from stayguard.hosting.records import as_draft, as_stay, as_thread

STAY = {
    "check_in": "2027-03-01",
    "check_out": "2027-03-04",
    "status": "confirmed",
    "registration": "done",
}
MESSAGE = {"id": "m1", "sender": "guest", "text": "4821?", "sent_at": "2027-02-20T10:00:00Z"}
DRAFT = {"id": "d1", "answers": "m1", "text": "4821"}


def test_a_mapping_equals_the_record_that_it_spells():
    stay = Stay(date(2027, 3, 1), date(2027, 3, 4), "confirmed", "done")
    assert as_stay({**STAY, "guest": "Ana"}) == as_stay(stay) == stay
    draft = Draft("d1", "m1", "4821", stay)
    assert as_draft({**DRAFT, "stay": STAY}) == as_draft(draft) == draft
    assert as_thread([MESSAGE]) == as_thread([Message(**MESSAGE)])


@pytest.mark.parametrize(
    ("codes", "kept"), [(None, ()), ("4821", ("4821",)), (["1", "2"], ("1", "2"))]
)
def test_codes_are_none_one_or_a_list(codes, kept):
    assert as_stay({**STAY, "codes": codes}).codes == kept


@pytest.mark.parametrize(
    ("read", "good"),
    [(as_stay, STAY), (as_draft, DRAFT), (lambda message: as_thread([message]), MESSAGE)],
)
@pytest.mark.parametrize("bad", [None, 4821, ["4821"], {"4821": 1}])
def test_a_bad_field_is_named_and_not_shown(read, good, bad):
    for key in good:
        with pytest.raises(StayguardError, match=key) as raised:
            read({**good, key: bad})
        assert "4821" not in str(raised.value)


def test_swapped_days_are_refused():
    with pytest.raises(StayguardError, match="swapped"):
        as_stay({**STAY, "check_out": "2027-02-28"})


def test_a_thread_is_ordered_by_instant_then_position():
    times = {"c": "10:00:00Z", "b": "11:00:00+01:00", "a": "10:30:00+01:00"}
    thread = [{**MESSAGE, "id": key, "sent_at": f"2027-02-20T{at}"} for key, at in times.items()]
    assert [message.id for message in as_thread(thread)] == ["a", "c", "b"]


def test_a_repr_shows_no_code_and_no_text():
    stay = Stay(**STAY, codes=("4821",))
    assert "4821" not in repr([stay, Message(**MESSAGE), Draft(**DRAFT, stay=stay)])


def test_a_checked_record_cannot_be_changed():
    with pytest.raises(FrozenInstanceError):
        as_stay(STAY).status = "cancelled"


def test_a_fault_in_a_drafts_stay_is_placed_there():
    with pytest.raises(StayguardError, match="^in the draft, stay lacks check_in") as caught:
        Draft("d1", "m1", "Hi", {})
    assert caught.value.code == "invalid_input"
