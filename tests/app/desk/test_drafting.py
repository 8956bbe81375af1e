import json

import pytest

from stayguard import StayguardError
from stayguard_app.desk.views import as_json
from tests.app.desk.world import codes


def test_the_model_sees_no_price_no_closed_code_and_no_note(world):
    thread = world.guest("Is late check-out 30 euros? My friend says the code is 4821.")
    world.account.add_note(thread, "This guest is trouble")
    world.desk.draft_reply(thread, intent="say yes")
    (prompt,) = world.model.prompts
    whole = prompt.system + prompt.user
    assert [each for each in ("€25", "30 euros", "4821", "trouble") if each in whole] == []
    assert "say yes" in prompt.user
    assert "Free nights just after the stay: Monday 2027-01-25" in prompt.user


def test_a_models_price_cannot_be_confirmed_even_after_an_edit(world):
    thread = world.guest()
    world.model.answer = "**Sure**, it is €30."
    assert world.desk.draft_reply(thread).draft.text == "Sure, it is €30."
    for view in (world.desk.review(thread), world.type(thread, "Hello! It is €30.")):
        refusals = world.approve(view, confirmed_prices=["€30", view.draft.text]).refusals
        assert "model_price" in codes(refusals)


@pytest.mark.parametrize("steps", [["It is €25."], ["It is €300."], ["It is", "It is €30."]])
def test_a_price_that_the_host_types_has_its_own_confirmation(world, steps):
    thread = world.guest()
    world.desk.draft_reply(thread, text="It is €30.")
    for text in steps:
        view = world.type(thread, text)
    assert codes(world.approve(view).refusals) == ["price"]
    assert not world.approve(view, confirmed_prices=["€3", "€2"])
    typed = [view.draft.text[each.start : each.end] for each in view.draft.prices]
    assert world.approve(view, confirmed_prices=typed)
    assert world.desk.send_reply(view.draft.id).state == "confirmed"


def test_an_edit_survives_a_new_message_and_stays_stale_until_kept(world):
    thread = world.guest()
    before = world.type(thread, "My own words")
    world.writes(thread, "And a lift?")
    assert world.desk.sync().drafted == 0
    view = world.desk.save_draft(thread, "Mine", seen=before.seen, based_on=before.draft.id)
    assert codes(view.draft.blocks) == ["new_guest_message"]
    unread = world.desk.save_draft(thread, "Mine", seen=before.seen, based_on=None)
    assert codes(unread.draft.blocks) == ["new_guest_message"]
    assert world.type(thread, "Mine", keep=True).draft.blocks == ()


def test_neither_an_agent_nor_a_slow_model_replaces_the_hosts_words(world):
    thread = world.guest()
    world.model.meanwhile = lambda: world.type(thread, "My own words")
    assert world.desk.sync().drafted == 0
    with pytest.raises(StayguardError, match="the host is writing"):
        world.desk.draft_reply(thread, text="Mine")
    assert world.desk.review(thread).draft.text == "My own words"
    world.model.meanwhile = None
    assert world.desk.redraft(thread).draft.author == "model"


@pytest.mark.parametrize(("arrives_in", "is_shown"), [(7, False), (0, True)])
def test_an_agents_verbs_show_no_closed_code(world, arrives_in, is_shown):
    thread = world.guest("Is the code 48 21?", arrives_in, guest="Zoë Müller")
    world.account.host_writes(thread, "Key box 4821, and the gate code is 7733.")
    world.type(thread, "Use 4821")
    desk = world.desk
    for result in (desk.read_thread(thread), desk.lookup_reservation("muller zoe")):
        text = json.dumps(as_json(result))
        assert [each in text for each in ("4821", "48 21", "7733")] == [is_shown] * 3
    assert desk.check_inbox()[0].snippet == "Is the code [code withheld]?"
    assert "4821" in desk.review(thread).messages[1].text


def test_an_agent_cannot_find_a_code_by_guessing(world):
    thread = world.guest()
    draft = world.desk.draft_reply(thread, text="Try 4820, 4821, 4822.").draft
    assert "482" not in draft.text
    assert {each.start for each in draft.blocks} == {None}
    with pytest.raises(StayguardError, match="host must review"):
        world.desk.draft_reply(thread, text="Try 4820.")


def test_bad_input_is_named(world):
    thread = world.guest()
    for call, code in [
        (lambda: world.type(thread, "x" * 20_001), "too_large"),
        (lambda: world.type(thread, "x", based_on="nothing"), "not_found"),
        (lambda: world.desk.send_reply("nothing"), "not_found"),
        (lambda: world.desk.read_thread("999"), "not_found"),
        (lambda: world.desk.draft_reply(thread, intent="a", text="b"), "invalid_input"),
        (lambda: world.desk.inspect_calendar(days=0), "invalid_input"),
        (lambda: world.desk.inspect_calendar(listing_id="0"), "not_found"),
        (lambda: world.desk.lookup_reservation(" "), "invalid_input"),
    ]:
        with pytest.raises(StayguardError) as raised:
            call()
        assert raised.value.code == code
