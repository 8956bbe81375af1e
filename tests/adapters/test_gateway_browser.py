"""The shipped Playwright path, in real Chromium on a local site."""

import os
import shutil
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, date, datetime
from decimal import Decimal
from pathlib import Path

import pytest

from stayguard import StayguardError
from stayguard_adapters.fakes.account import Account
from stayguard_adapters.fakes.endpoint import FakeEndpoint
from stayguard_adapters.gateway import Gateway
from stayguard_adapters.ports import AdapterError
from tests.adapters.scripted import answer, scripted

SETTINGS = """
[playwright]
use = "playwright"
base_url = "URL"
profile = "profile"
sandbox = false
allow_posts = ["/query"]
logged_in = { path = "/", selector = "#avatar" }
[playwright.listings]
path = "/flats"
ready = "ul"
items = "li"
fields = { id = "@data-id", name = "." }
[playwright.inbox]
path = "/inbox"
ready = "#avatar"
items = "a[["
fields = { thread_id = "@id", last_at = "time@datetime" }
[playwright.thread]
path = "/chats/{thread_id}"
ready = "main.loaded"
items = "article"
fields.reservation_id = "main@data-stay"
fields.id = "@id"
fields.sender = "@class"
fields.text = "p"
fields.sent_at = "time@datetime"
[playwright.reservation]
path = "/stays/{reservation_id}"
ready = "dl"
[playwright.reservation.fields]
id = "dl@data-id"
listing_id = "=1001"
check_in = "#from"
check_out = "#to"
status = "#status"
guests = "#guests"
price = "#total"
"""
TOP = 'version = 1\ndate_format = "%b %d, %Y"\nvalues.sender = {in = "guest", out = "host"}\n'
MESSAGES = """
<article id=b class=out><p>Sì &amp; no<br>&lt;b&gt;</p><time datetime="2027-02-01T11:00Z"></article>
<article id=a class=in><p>Parking? 🚗</p><time datetime="2027-02-01T10:00Z"></article>
<article id=c class=note><p>Private</p><time datetime="2027-02-01T12:00Z"></article>"""
PAGES = {
    "/": "",
    "/inbox": "",
    "/flats": "<ul><li data-id=1001> Loft </li></ul>",
    "/stays/1002": """<dl data-id=1002><dd id=from>Mar 1, 2027<dd id=to>Mar 5, 2027
        <dd id=status>Confirmed<dd id=guests>2 guests<dd id=total>€1,360.00</dl>""",
    "/chats/t1": """<main data-stay=1002></main><script>
        new WebSocket(`ws://${location.host}/live`);
        fetch("/mark-read", {method: "POST"}).catch(() => {})
            .then(() => fetch("/query", {method: "POST"})).then(reply => reply.text())
            .then(html => Object.assign(document.querySelector("main"),
                                        {innerHTML: html, className: "loaded"}));</script>""",
    "/query": MESSAGES,
}


@pytest.fixture(scope="module")
def site():
    if not any(map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("needs chromium on PATH")

    def page(request):
        headers = {"content_type": "text/html; charset=utf-8"}
        if site.hands_out:
            headers["set_cookie"] = f"session={site.session}; Max-Age=9999; Path=/"
        elif request.headers["cookie"] != f"session={site.session}":
            return answer(b"<form><input type=password></form>", **headers)
        if request.path not in PAGES:
            return answer(b"Not here", 404, **headers)
        return answer(f"<b id=avatar></b>{PAGES[request.path]}".encode(), **headers)

    with scripted(page) as site:
        site.session, site.hands_out = 1, True
        yield site


def load(folder, url, before=TOP, old="", new=""):
    text = before + SETTINGS.replace("URL", url).replace(old, new)
    (folder / "gateway.toml").write_text(text, "utf-8")
    return Gateway.from_file(folder / "gateway.toml", sleep=lambda _: None)


@pytest.fixture(scope="module")
def channel(site, tmp_path_factory):
    with load(tmp_path_factory.mktemp("browser"), site.url) as channel:
        yield channel


def test_a_page_that_fills_itself_in_is_read_and_cannot_write(site, channel):
    thread = channel.thread("t1")
    assert [(each.id, each.sender, each.text) for each in thread.messages] == [
        ("a", "guest", "Parking? 🚗"),
        ("b", "host", "Sì & no\n<b>"),
    ]
    stay = thread.reservation
    assert (stay.check_in, stay.guests, stay.price) == (date(2027, 3, 1), 2, Decimal(1360))
    assert not {"/mark-read", "/live"} & {request.path for request in site.requests}
    assert channel.status().mode == "read_only"
    assert channel.send("t1", "Hello").event == "refused"


def test_calls_from_several_threads(channel):
    with ThreadPoolExecutor(2) as pool:
        assert list(pool.map(lambda _: channel.listings()[0].name, range(2))) == ["Loft"] * 2


def test_failures_name_their_cause(channel):
    with pytest.raises(AdapterError, match="no such page"):
        channel.reservation("9")
    with pytest.raises(AdapterError, match="not CSS"):
        channel.inbox(datetime(2027, 1, 1, tzinfo=UTC))


def test_the_login_lasts_and_backs_an_endpoint_until_it_ends(site, tmp_path, monkeypatch):
    with load(tmp_path, site.url) as first:
        assert first.status().mode == "read_only"
    assert os.name == "nt" or (tmp_path / "profile").stat().st_mode & 0o777 == 0o700
    monkeypatch.setattr(site, "hands_out", False)
    monkeypatch.setenv("GATEWAY_KEY", FakeEndpoint.key)
    account = Account()
    stay = account.add_reservation(account.add_listing("Loft"), date(2027, 3, 1), date(2027, 3, 4))
    with FakeEndpoint(account) as fake:
        before = fake.settings().replace("version = 1\n", TOP)
        with load(tmp_path, site.url, before) as both:
            assert both.reservation(stay).check_out.day == 4
            assert [each.check_out.day for each in both.second_opinions(stay)] == [5]
            account.fail_read(times=None)
            assert both.reservation(stay).check_out.day == 5
            site.session += 1
            with pytest.raises(AdapterError, match="--user-data-dir=") as caught:
                both.reservation(stay)
    assert caught.value.code == "unhealthy_identity"


def test_the_manuals_file_loads(tmp_path):
    manual = (Path(__file__).parents[2] / "docs/gateway.md").read_text("utf-8")
    (tmp_path / "gateway.toml").write_text(manual.split("```toml")[1].split("```")[0], "utf-8")
    with Gateway.from_file(tmp_path / "gateway.toml") as channel:  # Loading makes no request.
        assert repr(channel) == "Gateway(endpoint, playwright)"


def test_a_missing_browser_is_named(tmp_path):
    with scripted(answer(b"")) as server:
        with load(tmp_path, server.url, old="sandbox = false", new="chromium = 'absent'") as broken:
            assert "found no Chromium" in broken.status().problems[0]
        with pytest.raises(StayguardError, match="only reads"):
            load(tmp_path, server.url, old="sandbox = false", new="send.path = '/send'")
        with pytest.raises(StayguardError, match="thread.fields.sender is missing"):
            load(tmp_path, server.url, old='fields.sender = "@class"')
