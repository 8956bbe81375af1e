"""The page on a real port, over the desk's test world."""

import threading
import time
from contextlib import ExitStack, contextmanager
from urllib.parse import urlencode

import httpx2
from lxml import html

from stayguard_app.page.server import open_page


def until(condition):
    deadline = time.monotonic() + 60
    while not (value := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return value


class Site(ExitStack):
    def __init__(self, world):
        super().__init__()
        self.world = world
        self.page = self.enter_context(open_page(world.desk))
        server = threading.Thread(target=self.page.run)
        server.start()
        self.callback(server.join)
        self.callback(setattr, self.page.server, "should_exit", True)
        self.url = self.page.guard.address
        self.origin = self.url.rsplit("/", 2)[0]
        self.http = self.enter_context(
            httpx2.Client(headers={"Origin": self.origin}, trust_env=False, timeout=60)
        )
        self.sync()

    def sync(self):
        self.http.post(f"{self.url}sync")
        until(lambda: not self.get("").find("//*[@id='synced']/*[@data-busy]"))

    def guest(self, *arguments, draft="Yes, in the yard.", **details):
        self.world.model.answer = draft
        thread = self.world.guest(*arguments, **details)
        self.sync()
        return thread

    def get(self, path, **options):
        return Tab(self, self.http.get(self.url + path, **options))

    def open(self, thread):
        return self.get(f"thread?{urlencode({'id': thread})}")

    def sent(self):
        """Every send call so far, once none is under way."""
        until(lambda: not self.get("").find("//*[@id='deliveries']/*[@data-busy]"))
        return [call.text for call in self.world.account.send_calls]

    def draft(self, thread):
        draft = self.world.desk.review(thread).draft
        return draft and draft.text

    @contextmanager
    def sends_held(self):
        """The channel takes each message, and keeps its answer back."""
        release = threading.Event()
        self.world.account.on_send = lambda _: release.wait(60)
        try:
            yield
        finally:
            release.set()


class Tab:
    """A page as a browser without script has it."""

    def __init__(self, site, response):
        self.site, self.response = site, response
        self.tree = html.fromstring(response.text)

    def find(self, path):
        return self.tree.xpath(path)

    def words(self, path="//main"):
        return " ".join(" ".join(each.text_content() for each in self.find(path)).split())

    @property
    def codes(self):
        return self.find("//@data-code")

    @property
    def text(self):
        return self.find("//textarea")[0].text.removeprefix("\n")

    @property
    def boxes(self):
        return self.find("//input[@type='checkbox']/@value")

    @property
    def can_send(self):
        return not self.find("//*[@id='send']/@disabled")

    def post(self, path, verb, **changes):
        fields = {each.name: each.value for each in self.find("//input[@type='hidden']")}
        data = {**fields, "text": self.text, "do": verb, **changes}
        query = self.find("//*[@id='reply']/@action")[0].partition("?")[2]
        return self.site.http.post(
            f"{self.site.url}{path}?{query}", data=data, follow_redirects=True
        )

    def press(self, verb, **changes):
        return Tab(self.site, self.post("thread", verb, **changes))

    def autosave(self, text, turn):
        return self.post("checks", "save", text=text, turn=turn).json()
