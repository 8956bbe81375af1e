"""The shipped Playwright path: it opens pages and reads them by CSS selector. It never clicks."""

from collections.abc import Collection, Mapping
from typing import Any, Final

import httpx2
from attrs import frozen
from playwright.sync_api import Page
from playwright.sync_api import TimeoutError as PageTimeout

from ..ports import AdapterError
from ._chromium import Chromium
from ._records import FIELDS, NEEDED
from ._roles import Operation
from ._routes import Route, base_address, read_path, read_route
from ._table import Table

# One call, so that all rows are from one moment. A source is a selector, "selector@attribute"
# or "@attribute"; "." is the row itself.
_READ_PAGE: Final = """([items, sources]) => {
    const value = (root, source) => {
        const [, selector, attribute] = source.match(/^(.*?)\\s*(?:@([\\w:-]+))?$/s);
        const node = selector && selector !== "." ? root.querySelector(selector) : root;
        return node && (attribute ? node.getAttribute(attribute) : node.innerText?.trim());
    };
    const row = root => Object.fromEntries(sources.map(each => [each, value(root, each)]));
    try {
        const rows = items ? [...document.querySelectorAll(items)].map(row) : [];
        return {rows, whole: row(document.body)};
    } catch {
        return null;
    }
}"""


@frozen
class _View:
    route: Route
    # Without it, a page that is still loading would read as an empty list.
    ready: str
    items: str | None


class PageReader:
    def __init__(self, role: Table) -> None:
        reads: list[Operation] = [operation for operation in FIELDS if operation != "send"]
        if "send" in role:
            raise role.fault("send", "is not possible: the shipped Playwright path only reads")
        role.allow("use", "base_url", "logged_in", *Chromium.SETTINGS, *reads)
        self._base = base_address(role)
        login = role.table("logged_in")
        login.allow("path", "selector", "logged_out")
        self._home = httpx2.URL(str(self._base).rstrip("/") + read_path(login))
        self._logged_in = login.text("selector")
        self._logged_out = login.optional("logged_out", "input[type=password]")
        self._views = {each: _view(role.table(each), each) for each in reads if each in role}
        self._browser = Chromium(role, self._base)
        self.login_hint = f"log in with `{self._browser.login_command()}`, then close the window"

    def operations(self) -> Collection[Operation]:
        return self._views.keys()

    def close(self) -> None:
        self._browser.close()

    def logged_in(self) -> bool:
        def look(page: Page) -> bool:
            return _open(page, self._home) and self._shows(page, self._logged_in) is True

        return self._browser.on_new_page(look)

    def read(self, operation: Operation, arguments: Mapping[str, str]) -> object:
        view = self._views[operation]
        url = view.route.url(self._base, arguments)
        found = self._browser.on_new_page(lambda page: self._scrape(page, url, view))
        if found is None:
            raise AdapterError("bad_answer", "a selector is not CSS; check items and fields")
        rows = [view.route.row(row.get, arguments) for row in found["rows"]]
        whole = view.route.row(found["whole"].get, arguments)
        if operation == "reservation":
            return rows[0] if rows else whole
        if operation != "thread":
            return rows
        if len(rows) > 1 and all(row["text"] is None for row in rows):
            raise AdapterError("bad_answer", "no message has a text; check its entry under fields")
        return whole | {"messages": rows}

    def _scrape(self, page: Page, url: httpx2.URL, view: _View) -> Any:
        shows = _open(page, url) and self._shows(page, view.ready)
        if shows is None:
            raise AdapterError("unavailable", "the page never showed `ready`; check the selector")
        if not shows:
            raise AdapterError("unhealthy_identity", f"it is logged out; {self.login_hint}")
        sources = [each for each in view.route.fields.values() if not each.startswith("=")]
        return page.evaluate(_READ_PAGE, [view.items, sources])

    def _shows(self, page: Page, selector: str) -> bool | None:
        """Give False for a login form, and None if neither comes."""
        wanted = page.locator(selector)
        form = page.locator(self._logged_out or ":not(*)").filter(visible=True)
        try:
            wanted.or_(form).first.wait_for(state="attached")
        except PageTimeout:
            return None
        return wanted.count() > 0


def _open(page: Page, url: httpx2.URL) -> bool:
    """Give False if the site turns the session away."""
    response = page.goto(str(url))
    status = response.status if response else 200
    if status in {404, 410}:
        raise AdapterError("not_found", "there is no such page; check the id and the path")
    if status >= 400 and status not in {401, 403}:
        code = "rate_limited" if status == 429 else "unavailable"
        raise AdapterError(code, f"the site answered HTTP {status}; try later")
    return status < 400


def _view(table: Table, operation: Operation) -> _View:
    table.allow("path", "ready", "items", "fields")
    route = read_route(table, operation)
    for name in FIELDS[operation][: NEEDED[operation]]:
        table.table("fields").text(name)
    items = table.optional("items", None) if operation == "reservation" else table.text("items")
    return _View(route, table.text("ready"), items)
