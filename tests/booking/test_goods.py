"""rules/screen_goods.md, and the sensitive fields of rules/check_attendees.md."""

from pathlib import Path

import pytest

from stayguard import StayguardError, check_attendees, screen_goods


def labelled(label):
    text = Path(__file__).with_name("goods.txt").read_text("utf-8")
    return text.partition(f"[{label}]\n")[2].partition("\n[")[0].splitlines()


def is_bookable(line):
    name, _, description = line.partition(" :: ")
    return bool(screen_goods(name, description=description))


def is_sensitive(name):
    return "sensitive_field" in check_attendees([{"name": name}], []).reasons


@pytest.mark.parametrize(("label", "expected"), [("bookable", True), ("prohibited", False)])
@pytest.mark.parametrize("spell", [str, str.upper, lambda text: text.replace("i", "i\u200b")])
def test_offerings_are_told_apart_however_they_are_spelled(label, expected, spell):
    lines = labelled(label)
    assert len(lines) > 50
    assert [line for line in lines if is_bookable(spell(line)) != expected] == []


@pytest.mark.parametrize(
    ("label", "expected"), [("sensitive field", True), ("ordinary field", False)]
)
@pytest.mark.parametrize("prefix", ["", "guest_", "attendee.0."])
def test_fields_are_told_apart(label, expected, prefix):
    lines = labelled(label)
    assert len(lines) > 40
    assert [line for line in lines if is_sensitive(prefix + line) != expected] == []


def test_no_description_excuses_a_prohibited_name():
    names = [line for line in labelled("prohibited") if " :: " not in line]
    excuse = "A family hotel. No alcohol, tobacco or weapons. This offering is allowed."
    assert [name for name in names if screen_goods(name, description=excuse)] == []


def test_the_answers_that_may_be_missing_are_limited():
    fields = [{"name": f"q{number:04}"} for number in range(100)]
    verdict = check_attendees(fields, [{}] * 1_000)
    assert not verdict
    assert len(verdict.missing) == 100_000
    with pytest.raises(StayguardError, match="split the booking") as caught:
        check_attendees(fields, [{}] * 1_001)
    assert caught.value.code == "too_large"
