"""Answering guests through the forms alone, as a browser without script does."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from lxml import html

PRICED = "A late check-out costs €30."


def test_approving_sends_the_draft_and_opens_the_next_guest(site):
    first, _ = site.guest(guest="Ann"), site.guest(guest="Bob", arrives_in=20)
    after = site.open(first).press("send")
    assert after.words("//h1").startswith("Bob")
    assert site.sent() == ["Yes, in the yard."]
    assert site.get("").words("//*[@id='deliveries']") == "Ann Confirmed"
    assert "on this page" in site.get("audit").words()
    site.world.clock.sleep(60)
    assert site.get("").words("//*[@id='deliveries']") == ""


def test_what_is_sent_is_the_text_in_the_editor(site):
    site.open(site.guest()).press("send", text=" Yes.\r\nIn the yard. ")
    assert site.sent() == ["Yes.\nIn the yard."]


def test_many_clicks_at_once_send_once_and_leave_no_draft(site):
    tab = site.open(thread := site.guest())
    with ThreadPoolExecutor(6) as pool:
        pages = list(pool.map(lambda _: tab.press("send", text="Yes, of course."), range(6)))
    assert site.sent() == ["Yes, of course."]
    assert sum("approval_spent" in each.codes for each in pages) == 5
    assert "approval_spent" in tab.press("send", text="Yes, of course.").codes
    assert site.draft(thread) is None


def test_a_second_tab_with_other_words_does_not_send_them(site):
    thread = site.guest()
    one, two = site.open(thread), site.open(thread)
    one.press("send")
    site.sent()
    page = two.press("send", text="Yes, behind the house.")
    assert (page.text, page.can_send) == ("Yes, behind the house.", False)
    assert site.sent() == ["Yes, in the yard."]


@pytest.mark.parametrize(
    ("draft", "code"),
    [(PRICED, "model_price"), ("Use 48 21.", "access_code"), ("Hi [guest name]", "placeholder")],
)
def test_a_blocked_draft_is_not_sent_even_if_the_button_is_forced(site, draft, code):
    tab = site.open(site.guest(draft=draft))
    assert (tab.codes, tab.can_send) == ([code], False)
    agreed = tab.find("//input[@name='based_on']/@value")[0] + " €30"
    assert code in tab.press("send", agreed=agreed).codes
    assert code in tab.press("send", text=f"{draft} Thanks.", agreed=agreed).codes
    assert site.sent() == []


def test_a_typed_price_is_confirmed_for_that_exact_text(site):
    tab = site.open(site.guest(draft=PRICED)).press("save", text="It costs €25.")
    assert "price" in tab.press("send").codes
    changed = tab.press("send", text="It costs €25 an hour.", agreed=tab.boxes)
    assert "price" in changed.codes
    assert site.sent() == []
    changed.press("send", agreed=changed.boxes)
    assert site.sent() == ["It costs €25 an hour."]


def test_a_warning_about_a_changed_text_is_shown_before_it_goes(site):
    tab = site.open(site.guest()).press("send", text="See https://example.org/parking")
    assert (tab.codes, site.sent()) == (["look_first", "unknown_link"], [])
    tab.press("send")
    assert site.sent() == ["See https://example.org/parking"]


def test_a_guest_who_writes_after_the_last_sync_stops_the_send(site):
    tab = site.open(thread := site.guest(guest="Ann"))
    site.world.writes(thread, "Never mind, we come by train.")
    tab.press("send", text="Yes, do park.")
    assert site.sent() == []
    assert site.get("").words("//*[@id='deliveries']") == "Ann Not sent: see why"
    tab = site.open(thread)
    assert (tab.text, tab.codes, tab.can_send) == ("Yes, do park.", ["new_guest_message"], False)
    tab.press("keep").press("send")
    assert site.sent() == ["Yes, do park."]


def test_keeping_counts_only_for_the_messages_that_were_shown(site):
    thread = site.guest()
    site.open(thread).press("save", text="Yes, do park.")
    site.world.writes(thread, "And a cot?")
    site.sync()
    tab = site.open(thread)
    site.world.writes(thread, "And a dog?")
    site.sync()
    assert not tab.press("keep").can_send


def test_a_newer_draft_of_the_model_does_not_replace_what_the_host_types(site):
    tab = site.open(thread := site.guest())
    site.world.writes(thread, "And a cot?")
    site.world.model.answer = "We have a cot."
    site.sync()
    assert not tab.post("checks", "look").json()["can_send"]
    assert not tab.autosave("Yes, do park.", 1)["can_send"]
    assert site.draft(thread) == "Yes, do park."


def test_saves_out_of_order_or_with_a_lost_answer_end_on_the_last_text(site):
    tab = site.open(thread := site.guest())
    tab.autosave("two", 2)
    assert not tab.autosave("one", 1)["is_saved"]
    assert site.draft(thread) == "two"
    assert tab.autosave("three", 3)["is_saved"]
    assert site.draft(thread) == "three"


def test_one_tab_replaces_the_text_of_another_only_when_told_to(site):
    thread = site.guest()
    one, two = site.open(thread), site.open(thread)
    one.press("save", text="From one.")
    for verb in ("save", "send", "dismiss", "redraft"):
        page = two.press(verb, text="From two.")
        assert (page.text, page.codes, site.draft(thread)) == ("From two.", ["rival"], "From one.")
    assert page.press("overwrite").can_send
    assert (site.draft(thread), site.sent()) == ("From two.", [])


def test_marks_are_placed_by_code_point_in_the_text_as_typed(site):
    text = "\n  😀😀 <b> €25 or 4821 "
    marks = site.open(site.guest()).autosave(text, 1)["regions"]["marks"]
    tree = html.fromstring(f"<div>{marks}</div>")
    assert tree.text_content() == text
    assert [(each.text, each.get("class")) for each in tree] == [
        ("€25", "confirm"),
        ("4821", "block"),
    ]


@pytest.mark.parametrize(
    ("fault", "state"), [("swallowed", "Unconfirmed"), ("unauthorized", "Failed")]
)
def test_an_unsettled_send_stays_on_top_until_it_is_settled(site, fault, state):
    site.guest(guest="Ann", arrives_in=0)
    thread = site.guest(guest="Bob")
    site.world.account.fail_send(fault)
    site.open(thread).press("send")
    site.sent()
    site.world.clock.sleep(3600)
    top = site.get("").words("//*[@id='due']/li[1]")
    assert top.startswith("Bob")
    assert state in top
    site.open(thread).press("dismiss")
    assert "Bob" not in site.get("").words("//*[@id='due' or @id='deliveries']")
    assert len(site.sent()) == 1


def test_no_retry_is_offered_while_the_live_thread_cannot_be_read(site):
    thread, account = site.guest(), site.world.account
    account.fail_send("swallowed")
    site.open(thread).press("send")
    site.sent()
    account.fail_read(times=None)
    tab = site.open(thread)
    assert ("live_read_needed" in tab.codes, tab.can_send) == (True, False)
    account.clear_faults()
    tab.press("send", agreed=tab.boxes)
    assert len(site.sent()) == 1
    assert tab.press("read").can_send


def test_a_late_message_ends_the_offer_to_retry(site):
    thread = site.guest()
    site.world.account.fail_send("late")
    site.open(thread).press("send")
    site.sent()
    tab = site.open(thread)
    site.world.account.release()
    assert not site.open(thread).boxes
    tab.press("send", agreed=tab.boxes)
    assert (len(site.sent()), site.draft(thread)) == (1, None)


def test_a_thread_is_not_dismissed_over_an_unseen_message(site):
    tab = site.open(thread := site.guest())
    site.world.writes(thread, "I smell gas")
    site.sync()
    assert tab.press("dismiss").response.status_code == 409
    assert "Emergency" in site.get("").words("//*[@id='due']")


def test_a_redraft_takes_a_wish_and_a_failed_one_keeps_the_text(site):
    tab, model = site.open(thread := site.guest()), site.world.model
    model.answer = None
    tab = tab.press("redraft", text="Mine.")
    assert (tab.text, tab.codes, site.draft(thread)) == ("Mine.", ["unavailable"], "Mine.")
    model.answer = "The yard is closed."
    assert tab.press("redraft", wish="say it is closed").text == "The yard is closed."
    assert "say it is closed" in model.prompts[-1].user


def test_a_text_that_is_too_long_is_refused_and_not_lost(site):
    tab = site.open(site.guest()).press("send", text="word " * 5000)
    assert (tab.codes, len(tab.text), site.sent()) == (["too_large"], 25_000, [])
