"""The page in real Chromium."""

import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.app.page.rig import until

expect.set_options(timeout=60_000)


@pytest.fixture(scope="module")
def browser():
    found = filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"]))
    if (path := next(found, None)) is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("needs chromium on PATH")
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=path) as made:
        yield made


@pytest.fixture
def visit(browser, site):
    """Open a thread in a new tab. A script's error or a breach of the policy fails the test."""
    faults = []
    with browser.new_context(locale="en-GB") as context:
        context.set_default_timeout(60_000)
        context.on("weberror", lambda error: faults.append(error.error))
        context.on("console", lambda line: "Policy" in line.text and faults.append(line.text))

        def visit(thread=None, *, asleep=False):
            page = context.new_page()
            if asleep:
                page.route("**/checks?*", lambda route: route.abort())
            page.goto(site.url + (f"thread?id={thread}" if thread else ""))
            return page

        yield visit
    assert faults == []


def approve(page):
    return page.get_by_role("button", name="Approve and send")


def editor(page):
    return page.get_by_role("textbox", name="Reply")


def write(page, text):
    editor(page).fill(text)
    expect(page.locator("#saved")).to_have_text("Saved")


def test_an_approved_reply_moves_from_attempted_to_confirmed(site, visit):
    site.guest(guest="Ann")
    site.guest(guest="Bob", arrives_in=20)
    page = visit()
    page.get_by_role("link", name="Ann").click()
    with site.sends_held():
        approve(page).dblclick(delay=60)
        expect(page.locator("h1")).to_contain_text("Bob")
        expect(page.locator("#deliveries")).to_have_text("Ann Attempted")
    expect(page.locator("#deliveries")).to_have_text("Ann Confirmed")
    page.go_back()
    expect(page.locator("h1")).to_contain_text("Ann")
    expect(editor(page)).to_have_value("")
    expect(approve(page)).to_be_disabled()
    assert site.sent() == ["Yes, in the yard."]


def test_the_second_half_of_a_slow_double_click_does_nothing(site, visit):
    page = visit(site.guest())
    approve(page).hover()
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    write(page, "Still here.")
    assert site.sent() == []


def test_reloading_a_refused_form_does_not_press_the_button_again(site, visit):
    page = visit(site.guest())
    site.world.model.answer = None
    page.get_by_text("Ask for a new draft").click()
    page.get_by_role("button", name="Replace the text").click()
    expect(page.locator("#checks")).to_contain_text("did not answer")
    page.wait_for_load_state()
    assert page.reload().request.method == "GET"


def test_a_blocked_price_is_edited_and_confirmed(site, visit):
    page = visit(site.guest(draft="😀 A late check-out costs €30."))
    expect(page.locator("#marks .block")).to_have_text("€30")
    expect(page.locator("#checks")).to_contain_text("Take it out")
    write(page, "😀😀 Late is €30.")
    expect(approve(page)).to_be_disabled()
    write(page, "😀😀 Late is €25.")
    expect(page.locator("#marks .confirm")).to_have_text("€25")
    approve(page).click()
    box = page.get_by_role("checkbox", name="€25")
    box.check()
    write(page, "😀😀 Late is €25. Enjoy!")
    expect(box).not_to_be_checked()
    assert site.sent() == []
    box.check()
    approve(page).click()
    expect(page.locator("#deliveries")).to_contain_text("Confirmed")
    assert site.sent() == ["😀😀 Late is €25. Enjoy!"]


def test_an_edit_survives_a_guest_who_writes_meanwhile(site, visit):
    thread = site.guest()
    for _ in range(8):
        site.world.account.host_writes(thread, "One moment.")
        site.world.writes(thread, "Is there parking?")
    site.sync()
    page = visit(thread)
    expect(approve(page)).to_be_in_viewport()
    write(page, "Yes, do park.")
    site.world.writes(thread, "We have a van, too.")
    site.sync()
    expect(page.get_by_role("main").get_by_text("We have a van, too.")).to_be_in_viewport()
    expect(editor(page)).to_be_in_viewport()
    write(page, "Yes, do park there.")
    expect(page.locator("#checks")).to_contain_text("The guest has written since")
    expect(approve(page)).to_be_disabled()
    page.get_by_role("button", name="I have read it").click()
    approve(page).click()
    expect(page.locator("#deliveries")).to_contain_text("Confirmed")
    assert site.sent() == ["Yes, do park there."]


def test_opening_a_thread_reads_what_came_after_the_last_sync(site, visit):
    site.world.writes(thread := site.guest(), "Never mind.")
    page = visit(thread)
    expect(page.locator("#conversation")).to_contain_text("Never mind.")
    expect(approve(page)).to_be_disabled()


def test_an_edit_survives_a_reload_before_it_could_be_saved(site, visit):
    page = visit(thread := site.guest(), asleep=True)
    editor(page).fill("Typed a moment ago")
    expect(page.locator("#saved")).to_have_text("Not saved")
    expect(page.get_by_role("alert")).to_be_visible()
    page.reload()
    expect(editor(page)).to_have_value("Typed a moment ago")
    page.unroute("**/checks?*")
    editor(page).fill("Typed just now")
    page.reload()
    expect(editor(page)).to_have_value("Typed just now")
    expect(page.locator("#checks")).to_contain_text("The checks found nothing")
    until(lambda: site.draft(thread) == "Typed just now")


def test_an_unconfirmed_send_stays_on_top_and_its_retry_shows_the_live_thread(site, visit):
    site.guest(guest="Ann", arrives_in=0)
    thread = site.guest(guest="Bob")
    site.world.account.fail_send("swallowed")
    approve(page := visit(thread)).click()
    expect(page.locator("#deliveries")).to_have_text("Bob Unconfirmed")
    top = page.locator("#due a").first
    expect(top).to_contain_text("Unconfirmed")
    site.world.account.host_writes(thread, "Written in the app")
    top.click()
    expect(page.locator("#conversation")).to_contain_text("Written in the app")
    approve(page).click()
    assert len(site.sent()) == 1
    page.get_by_role("checkbox", name="I have read the live conversation").check()
    approve(page).click()
    expect(page.locator("#deliveries")).to_have_text("Bob Confirmed")
    assert (len(site.sent()), len(site.world.account.delivered)) == (2, 1)


def test_two_tabs_send_once(site, visit):
    thread = site.guest()
    one, two = visit(thread), visit(thread, asleep=True)
    approve(one).click()
    expect(one.locator("#deliveries")).to_contain_text("Confirmed")
    approve(two).click()
    expect(two.locator("main")).to_contain_text("Nothing was sent again")
    assert (site.sent(), site.draft(thread)) == (["Yes, in the yard."], None)


def test_two_tabs_do_not_overwrite_each_other(site, visit):
    thread = site.guest()
    one, two = visit(thread), visit(thread)
    write(one, "From one.")
    editor(two).fill("From two.")
    expect(two.locator("#checks blockquote")).to_have_text("From one.")
    expect(approve(two)).to_be_disabled()
    two.get_by_role("link", name="Use that text").click()
    expect(editor(two)).to_have_value("From one.")
    assert site.draft(thread) == "From one."


def test_the_keyboard_alone_answers_a_guest(site, visit):
    site.guest(guest="Ann")
    site.guest(guest="Bob", arrives_in=20)
    page = visit()
    for key, heading in [("j", "Inbox"), ("Enter", "Ann"), ("j", "Bob"), ("k", "Ann")]:
        page.keyboard.press(key)
        expect(page.locator("h1")).to_contain_text(heading)
        page.wait_for_load_state()
    approve(page).click(trial=True)  # Waits until the button is armed.
    page.keyboard.press("e")
    page.keyboard.type(" Enjoy!")
    page.keyboard.press("Control+Enter")
    expect(page.locator("h1")).to_contain_text("Bob")
    approve(page).click(trial=True)
    page.keyboard.press("Shift+D")
    expect(page.locator("main")).to_contain_text("No one is waiting")
    assert site.sent() == ["Yes, in the yard. Enjoy!"]


def test_enter_in_the_wish_field_asks_for_a_draft(site, visit):
    page = visit(site.guest())
    site.world.model.answer = "The yard is closed."
    page.get_by_text("Ask for a new draft").click()
    page.get_by_label("What should it say?").press("Enter")
    expect(editor(page)).to_have_value("The yard is closed.")


def test_it_works_without_script(site, browser):
    thread = site.guest(draft="It costs €30.")
    with browser.new_context(java_script_enabled=False, locale="en-GB") as context:
        page = context.new_page()
        page.goto(f"{site.url}thread?id={thread}")
        editor(page).fill("It costs €25.")
        page.get_by_role("button", name="Save and check").click()
        page.get_by_role("checkbox").check()
        approve(page).press("Enter")
        expect(page.locator("h1")).to_have_text("Inbox")
    assert site.sent() == ["It costs €25."]


def test_no_view_is_wider_than_a_phone(site, visit):
    thread = site.guest("x" * 300, guest="Y" * 90, draft="z" * 300)
    page = visit()
    page.set_viewport_size({"width": 360, "height": 700})
    for path in ("?language=de", f"thread?id={thread}", "calendar", "houses", "audit"):
        page.goto(site.url + path)
        assert (path, page.evaluate("document.documentElement.scrollWidth")) == (path, 360)
