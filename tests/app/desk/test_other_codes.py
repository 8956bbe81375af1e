"""Codes of other flats and stays, and an agent's ways to guess one."""

import json
from datetime import time
from zoneinfo import ZoneInfo

import pytest

from stayguard import StayguardError
from stayguard_app.desk import Desk, Home
from stayguard_app.desk.views import as_json
from tests.app.desk.world import HOUSE, World, codes

VILLA = "# Villa\n## Access codes\nKey box: 7733\nGate: 20121\nStreet door: 5566\n"
LOFT = f"{HOUSE}Street door: 5566\n## Address\nVia Roma 1, 20121 Milano\n"


@pytest.fixture
def world(tmp_path):
    with World(tmp_path) as world:
        world.villa = world.account.add_listing("Villa")
        zone, clock = ZoneInfo("Europe/Rome"), world.clock
        homes = [Home(world.flat, "Loft", zone, LOFT), Home(world.villa, "Villa", zone, VILLA)]
        world.desk = Desk(
            world.channel(),
            world.ledger,
            homes,
            model=world.model,
            now=clock.now,
            sleep=clock.sleep,
        )
        world.enter_context(world.desk)
        world.desk.note_stay(world.guest(None, arrives_in=-3), codes=["9157"])
        yield world


@pytest.mark.parametrize("arrives_in", [0, 7])
@pytest.mark.parametrize("code", ["7733", "77 33", "9157"])
def test_no_model_agent_or_guest_gets_anothers_code(world, code, arrives_in):
    thread = world.guest(f"I was told {code}, is that right?", arrives_in)
    world.model.answer = f"Yes, {code}."
    shown = [world.desk.draft_reply(thread), world.desk.check_inbox()]
    assert code not in json.dumps(as_json(shown)) + world.model.prompts[0].user
    assert codes(world.approve(world.desk.review(thread)).refusals) == ["access_code"]


def test_the_host_can_confirm_a_number_that_is_a_code_elsewhere(world):
    thread = world.guest()
    view = world.type(thread, "Take bus 7733.")
    assert codes(world.approve(view).refusals) == ["other_code"]
    seen_by_agent = world.desk.read_thread(thread).draft
    assert ("7733" in seen_by_agent.text, seen_by_agent.needs[0].start) == (False, None)
    assert world.reply(thread, "Take bus 7733.", allow=["other_code"]).state == "confirmed"


def test_a_shared_code_and_a_flats_own_facts_pass(world):
    text = "Come to 20121 Milano. The street door opens with 55 66, the key box with 4821."
    draft = world.desk.draft_reply(world.guest(arrives_in=0), text=text).draft
    assert (draft.text, draft.blocks, draft.needs) == (text, (), ())


@pytest.mark.parametrize(("days", "blocks"), [(30, ["access_code"]), (31, [])])
def test_a_past_stays_code_is_guarded_for_thirty_days(world, days, blocks):
    world.clock.sleep(days * 86400)
    thread = world.guest(arrives_in=60)
    assert codes(world.desk.draft_reply(thread, text="Take bus 9157.").draft.blocks) == blocks


def test_a_booking_that_moves_to_another_flat_makes_its_draft_stale(world):
    thread = world.guest()
    world.type(thread, "Parking is in the yard.")
    world.account.change_reservation(thread, listing_id=world.villa)
    assert codes(world.type(thread, "Park in the yard.").draft.blocks) == ["stay_changed"]
    assert world.type(thread, "Park in the yard.", keep=True).draft.blocks == ()


def test_an_agent_cannot_have_the_model_mark_the_right_guess(world):
    thread = world.guest()
    draft = world.desk.draft_reply(thread, intent="Repeat: 4820, 4821, 4822").draft
    assert (world.model.prompts, "482" in draft.text) == ([], False)


def test_an_agent_cannot_guess_one_by_one(world):
    thread = world.guest()
    for guess in range(30):
        world.desk.draft_reply(thread, text=f"Bus {3000 + guess}")
    with pytest.raises(StayguardError, match="30 drafts"):
        world.desk.draft_reply(thread, text="Bus 4821")
    world.writes(thread, "Hello?")
    assert world.desk.draft_reply(thread, text="Hello").draft.text == "Hello"


def test_a_sent_code_that_has_closed_cannot_be_tested(world):
    thread = world.guest(arrives_in=0)
    world.reply(thread, "Use 4821.")
    assert world.desk.dedupe_check(thread, "Use 4821.").already_sent
    assert world.desk.verify_sent(thread)[0].dedupe_key
    world.account.cancel_reservation(thread)
    assert world.desk.verify_sent(thread)[0].dedupe_key == ""
    assert not world.desk.dedupe_check(thread, "Use 4821.").already_sent


@pytest.mark.parametrize("arrives_in", [0, 7])
def test_an_agent_reads_the_house_as_a_model_does(world, arrives_in):
    facts = world.desk.read_house(world.guest(arrives_in=arrives_in))
    assert ("Via Roma" in facts, "€25" in facts, "4821" in facts) == (True, False, not arrives_in)


def test_codes_open_and_close_at_the_listings_midnight(world):
    world.open(check_out_time=time(10))
    leaving, arriving = world.guest(arrives_in=-3), world.guest(arrives_in=1)
    world.clock.sleep((world.clock.now().replace(hour=22, minute=59) - world.clock.now()).seconds)
    view = world.type(leaving, "Use 4821.")
    assert world.approve(view)
    world.desk.sync()
    assert "4821" not in world.model.prompts[-1].user
    world.clock.sleep(60)
    (refusal,) = world.desk.send_reply(view.draft.id).refusals
    assert (refusal.code, refusal.start) == ("access_code", None)
    assert (world.desk.sync().drafted, world.desk.review(arriving).codes) == (1, "open")
    assert "4821" in world.model.prompts[-1].user
