"""What the views show, and to whom."""

import re
from datetime import timedelta

import pytest

from stayguard import StayguardError
from stayguard_app.page.words import LANGUAGES
from tests.app.desk.world import HOUSE, TODAY
from tests.app.page.rig import Site

MARKUP = '<img src=x onerror="alert(1)"></textarea><script>alert(1)</script>{{ 7*7 }}'


def views(thread):
    return ["", f"thread?id={thread}", "calendar", "houses", "audit", f"audit?id={thread}"]


def test_the_inbox_is_in_priority_order_with_marks_and_waits(site):
    site.guest("I want to cancel and get a refund.", guest="Ann")
    site.world.clock.sleep(3 * 3600)
    site.guest("The room is dirty and the heating is broken.", guest="Bob", arrives_in=0)
    site.guest("I smell gas!", guest="Cid", arrives_in=-5)
    rows = [site.get("").words(f"//*[@id='due']/li[{place}]") for place in (1, 2, 3)]
    assert re.match("Cid.*Emergency", rows[0])
    assert re.match("Bob.*Complaint.*Arrives today", rows[1])
    assert re.match("Ann.*waiting 3 hr.*Cancellation.*Money", rows[2])


def test_marking_the_guests_as_registered_opens_the_codes(world):
    world.open(registers_guests=True)
    with Site(world) as site:
        tab = site.open(site.guest(arrives_in=0))
        assert "Door codes closed They open once the guests are registered" in tab.words()
        tab = tab.press("register", text="The key box opens with 4821.")
        assert "Door codes open" in tab.words()
        assert "access_code" not in tab.codes
        assert tab.text == "The key box opens with 4821."


def test_a_thread_with_no_booking_can_only_be_dismissed(site):
    site.world.account.stranger_writes("Is May free?")
    site.sync()
    tab = site.get(site.get("").find("//*[@id='due']//@href")[0])
    assert ("Is May free?" in tab.words(), tab.find("//textarea")) == (True, [])
    seen = {"seen": tab.find("//input/@value")[0]}
    site.http.post(site.url + tab.find("//form/@action")[0], data=seen)
    assert "No one is waiting" in site.get("").words()


def test_the_calendar_shows_its_flags_and_is_kept_for_a_moment(site):
    site.guest(guest="Ann", arrives_in=3)
    site.guest(guest="Bob", arrives_in=5)
    tab = site.get("calendar")
    assert "Double booking Loft · Wed, Jan 20 · Ann, Bob" in tab.words()
    assert sum(map(int, tab.find("//tbody/tr[1]/td/@colspan"))) == len(tab.find("//thead//th"))
    start = TODAY + timedelta(15)
    site.world.account.add_reservation(site.world.flat, start, start + timedelta(2), guest="Cid")
    assert "Cid" not in site.get("calendar").words()
    site.world.clock.sleep(180)
    assert "Cid" in site.get("calendar").words()
    assert "Feb 19" in site.get("calendar?sheet=1").words("//h1")


def test_a_house_file_shows_its_warnings_as_it_is_now(world):
    texts = [HOUSE.replace("yard.", "yard, use 4821.")]

    def read():
        if not texts:
            raise StayguardError("invalid_input", "loft.md is gone")
        return texts[0]

    world.open(house=read)
    with Site(world) as site:
        tab = site.get("houses")
        assert (tab.codes, "Line 3:" in tab.words()) == (["code_elsewhere"], True)
        assert tab.words("//mark").startswith("Parking is")
        texts.clear()
        assert "loft.md is gone" in site.get("houses").words()


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_no_view_holds_a_closed_code_of_the_house_file(world, newline):
    house = "\ufeff# Loft\nThe gate code is QX9157. Parking costs €12.\nUse Z W 4 8 2 1.\n"
    house += "## Access codes\nKey box: ZW4821\nthen whisper swordfish to the porter\n"
    world.open(house=house.replace("\n", newline))
    with Site(world) as site:
        thread = site.guest()
        answers = [site.get(path).response.text for path in [*views(thread), "pulse"]]
        answers.append(site.open(thread).post("checks", "look").text)
        assert re.findall("QX9157|ZW4821|4 8 2 1|swordfish", "".join(answers)) == []
        assert site.get("houses").words("//main//li[2]").startswith("The gate code is ••••••. P")
        assert "ZW4821" in site.open(site.guest(arrives_in=-1)).words("//*[@id='open-codes']")


def test_the_hosts_own_prices_are_at_hand_beside_a_blocked_one(site):
    tab = site.open(site.guest(draft="It costs €30."))
    assert "Late check-out costs €25." in tab.words("//*[@id='prices'][@open]")
    assert not site.open(site.guest()).find("//*[@id='prices'][@open]")


def test_old_messages_are_folded_unless_they_may_matter(site):
    def in_sight():
        site.sync()
        return site.open(thread).find("//*[@id='conversation']/ol/li/*[@dir]/text()")

    world, thread = site.world, site.guest("Hello")
    world.account.host_writes(thread, "Welcome")
    for text in "abcd":
        world.writes(thread, text)
    assert in_sight() == list("abcd")
    assert "Welcome" in site.open(thread).words("//*[@id='earlier']")
    world.account.fail_send("swallowed")
    site.open(thread).press("send")
    site.sent()
    assert in_sight()[:2] == ["Hello", "Welcome"]


def test_the_audit_trail_is_translated_with_its_details(site):
    site.open(site.guest()).press("send")
    site.sent()
    tab = site.get("audit?language=de")
    assert re.search("Entwurf [0-9a-f]+ · auf dieser Seite", tab.words())
    assert tab.find("//main//*[@lang='en']") == []


def test_a_channel_that_is_down_is_named_and_the_inbox_stays(site):
    site.guest(guest="Ann")
    site.world.account.fail_read(times=None)
    site.sync()
    tab = site.get("")
    assert ("Ann" in tab.words(), bool(tab.find("//*[@id='problems']//li"))) == (True, True)
    assert site.get("calendar").response.status_code == 503
    site.world.account.clear_faults()
    site.sync()
    assert not site.get("").find("//*[@id='problems']")


def test_other_peoples_text_stays_text(world):
    world.open(house=f"{HOUSE}\n# More\n{MARKUP}")
    with Site(world) as site:
        thread = site.guest("1 < 2 & <3 {{ 7*7 }}", guest=MARKUP)
        assert site.open(thread).press("save", text=MARKUP).text == MARKUP
        for path in views(thread):
            tab = site.get(path)
            assert MARKUP in tab.words()
            assert not tab.find("//body//script | //*[@onerror] | //*[@style]")
        assert "1 < 2 & <3 {{ 7*7 }}" in site.open(thread).words()


def test_every_view_is_drawn_in_every_language_without_the_token(site):
    thread, token = site.guest(), site.url.split("/")[3]
    for language in LANGUAGES:
        for path in views(thread):
            tab = site.get(path, headers={"Accept-Language": language})
            assert (tab.response.status_code, tab.tree.get("lang")) == (200, language)
            assert token not in tab.response.text
            assert not [each for each in tab.find("//@href | //@src") if "//" in each]


def test_the_language_switch_outlasts_the_browsers_wish(site):
    wish = {"Accept-Language": "fr"}
    address = site.get("houses").find("//a[@lang='de']/@href")[0]
    assert site.get(f"houses{address}", headers=wish).words("//h1") == "Hausdateien"
    assert site.get("audit", headers=wish).words("//h1") == "Protokoll"
    assert dict(site.http.cookies) == {"stayguard_language": "de"}


def test_odd_addresses_and_forms_get_no_server_error(site):
    thread = site.guest()
    for path, status in [
        ("thread", 404),
        ("thread?id=987654", 404),
        ("thread?id=%00%ff/..", 404),
        ("calendar?sheet=-1", 200),
        ("calendar?sheet=999999", 200),
        ("audit?sheet=²&language=xx", 200),
        ("static/%2e%2e/guard.py", 404),
    ]:
        assert (path, site.http.get(site.url + path).status_code) == (path, status)
    for body, status in [(b"\xff", 400), (b"do=send&text=Hi&turn=x", 409), (b"x" * 1_000_001, 413)]:
        assert site.http.post(f"{site.url}thread?id={thread}", content=body).status_code == status
    assert site.sent() == []


def test_nothing_is_served_without_the_token(site):
    for path in ("/", "/audit", "/static/page.css", "/é/", f"/{site.url.split('/')[3][:-1]}/"):
        assert site.http.get(site.origin + path).status_code == 403
    headers = site.http.get(site.url).headers
    assert "default-src 'none'" in headers["content-security-policy"]
    assert "unsafe" not in headers["content-security-policy"]
    assert (headers["referrer-policy"], headers["cache-control"]) == ("same-origin", "no-store")
    assert site.page.listener.getsockname()[0] == "127.0.0.1"


def test_another_host_name_is_refused(site):
    del site.http.headers["Origin"]
    port = site.origin.rpartition(":")[2]
    for host, status in [
        (f"localhost:{port}", 200),
        (f"other.test:{port}", 403),
        ("127.0.0.1", 403),
    ]:
        assert site.http.get(site.url, headers={"Host": host}).status_code == status


@pytest.mark.parametrize("origin", [None, "null", "http://127.0.0.1:1", "https://other.test"])
def test_a_post_from_another_origin_does_nothing(site, origin):
    tab = site.open(site.guest())
    del site.http.headers["Origin"]
    site.http.headers.update({"Origin": origin} if origin else {})
    for path in ("thread", "checks", "read", "dismiss", "sync"):
        assert tab.post(path, "send").status_code == 403
    site.http.headers["Origin"] = site.origin
    assert site.sent() == []


def test_the_address_for_the_browser_works_once(site):
    ticket = site.page.guard.one_time_address()
    assert str(site.http.get(ticket, follow_redirects=True).url) == site.url
    assert site.http.get(ticket).status_code == 403
