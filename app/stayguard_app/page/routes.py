"""The page's addresses."""

from collections.abc import Callable
from contextlib import suppress
from datetime import UTC
from typing import Final

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from stayguard import StayguardError
from stayguard_adapters.ports import AdapterError

from ..desk import Desk
from ..hosting.settings import zone_named
from .actions import Actions
from .calendars import LAST_SHEET, Sheets
from .editor import Editor, Form, as_count
from .houses import house_file
from .inbox import Inbox
from .outbox import Outbox
from .visit import Visit, thread_address
from .watcher import Watcher

_CHANGES: Final = {"save", "keep", "overwrite", "redraft", "register", "read"}
_AUDIT_ROWS: Final = 100
_LAST_AUDIT_SHEET: Final = 1_000_000
_CHECK_SECONDS: Final = 3


def _go_to(thread_id: str | None) -> Response:
    return RedirectResponse(thread_address(thread_id), 303)


def _sheet_number(visit: Visit, last: int) -> int:
    return min(as_count(visit.query.get("sheet", "")), last)


def _thread_id(visit: Visit) -> str:
    if not (thread_id := visit.query.get("id")):
        raise StayguardError("not_found", "the address names no thread")
    return thread_id


class Site:
    def __init__(self, desk: Desk, outbox: Outbox, watcher: Watcher, *, is_demo: bool) -> None:
        self._desk, self._outbox, self._watcher, self._is_demo = desk, outbox, watcher, is_demo
        self._actions, self._sheets = Actions(desk, outbox), Sheets(desk)

    def app(self) -> Starlette:
        app = Starlette(
            routes=[
                self._route("GET", "/", self._show_inbox),
                self._route("GET", "/pulse", self._pulse),
                self._route("POST", "/sync", self._sync),
                self._route("GET", "/thread", self._show_thread),
                self._route("POST", "/thread", self._act),
                self._route("POST", "/checks", self._checks),
                self._route("POST", "/read", self._read),
                self._route("POST", "/dismiss", self._dismiss_unreadable),
                self._route("GET", "/calendar", self._show_calendar),
                self._route("GET", "/houses", self._show_houses),
                self._route("GET", "/audit", self._show_audit),
                Mount("/static", StaticFiles(packages=[(__package__, "static")])),
            ]
        )
        app.router.redirect_slashes = False
        return app

    def _route(self, method: str, path: str, answer: Callable[[Visit], Response]) -> Route:
        async def endpoint(request: Request) -> Response:
            try:
                visit = await Visit.read(request)
            except ClientDisconnect:
                return Response(status_code=400)
            try:
                return await run_in_threadpool(answer, visit)
            except StayguardError as error:
                # The frame is left empty, since it may be the ledger that failed.
                values = {"error": error, "text": visit.posted("text"), "is_demo": self._is_demo}
                status = {"not_found": 404, "invalid_input": 400}.get(error.code, 503)
                return visit.page("error", values, status)

        return Route(path, endpoint, methods=[method])

    def _inbox(self) -> Inbox:
        rows = self._desk.check_inbox(live=False)
        sending = (
            row.thread_id
            for row in rows
            if row.send_state == "attempted" or self._outbox.is_sending(row.thread_id)
        )
        return Inbox(rows, frozenset(sending))

    def _frame(self, inbox: Inbox | None = None, **values: object) -> dict[str, object]:
        return {
            "deliveries": list(self._outbox.deliveries()),
            "inbox": inbox or self._inbox(),
            "watcher": self._watcher,
            "now": self._desk.now(),
            "is_demo": self._is_demo,
            **values,
        }

    def _about(self, editor: Editor) -> dict[str, object]:
        zone = zone_named(editor.view.time_zone) or UTC
        has_model = self._desk.has_model
        return {"editor": editor, "view": editor.view, "zone": zone, "has_model": has_model}

    def _show_inbox(self, visit: Visit) -> Response:
        return visit.page("inbox", self._frame())

    def _pulse(self, visit: Visit) -> Response:
        return visit.regions(["deliveries", "health", "synced", "queue", "count"], self._frame())

    def _sync(self, _: Visit) -> Response:
        self._watcher.check_now(_CHECK_SECONDS)
        return _go_to(None)

    def _show_thread(self, visit: Visit) -> Response:
        thread_id, inbox = _thread_id(visit), self._inbox()
        row = inbox.row(thread_id)
        if row and row.reservation_id is None:
            return visit.page("unreadable", self._frame(row=row, problem=None))
        try:
            editor = self._actions.open(thread_id)
        except AdapterError as error:
            if row is None:
                raise
            return visit.page("unreadable", self._frame(row=row, problem=error.message))
        # A live read may have settled a send, and so changed the inbox.
        return self._thread_page(visit, editor, None if editor.view.live else inbox)

    def _thread_page(
        self, visit: Visit, editor: Editor, inbox: Inbox | None = None, status: int = 200
    ) -> Response:
        listing_id = editor.view.reservation.listing_id
        files = (house_file(home) for home in self._desk.homes if home.listing_id == listing_id)
        values = self._frame(inbox, file=next(files, None), **self._about(editor))
        return visit.page("thread", values, status)

    def _act(self, visit: Visit) -> Response:
        thread_id, verb, form = _thread_id(visit), visit.posted("do"), Form.read(visit.fields)
        after: str | None = thread_id
        if verb in {"send", "dismiss"}:
            after = self._inbox().beside(thread_id, 1)  # Before the thread moves in the order.
            act = self._actions.send if verb == "send" else self._actions.dismiss
            editor = act(thread_id, form)
        elif verb in _CHANGES:
            editor = self._actions.change(thread_id, form, verb, visit.posted("wish"))
        else:
            raise HTTPException(400)
        if editor is None:
            return _go_to(after)
        if any(each.code == "approval_spent" for each in editor.refusals):
            return RedirectResponse(f"{thread_address(thread_id)}&again=1", 303)
        return self._thread_page(visit, editor, status=409)

    def _checks(self, visit: Visit) -> Response:
        act = self._actions.save if visit.posted("do") == "save" else self._actions.look
        editor = act(_thread_id(visit), Form.read(visit.fields))
        draft = editor.draft
        warnings = draft.warnings if draft else ()
        return visit.regions(
            ["stay", "conversation", "checks", "marks"],
            self._about(editor),
            based_on=draft.id if draft else editor.form.based_on,
            is_saved=bool(draft) or not editor.form.text.strip(),
            can_send=editor.can_send,
            is_in_flight=editor.is_in_flight,
            warnings=[f"{each.code} {editor.quote(each)}" for each in warnings],
        )

    def _read(self, visit: Visit) -> Response:
        with suppress(AdapterError):  # The sync reports a channel that is down; a send re-reads.
            self._desk.review(_thread_id(visit), live=True)
        return Response(status_code=204)

    def _dismiss_unreadable(self, visit: Visit) -> Response:
        thread_id = _thread_id(visit)
        after = self._inbox().beside(thread_id, 1)
        is_done = self._desk.dismiss(thread_id, seen=visit.posted("seen"))
        return _go_to(after if is_done else thread_id)

    def _show_calendar(self, visit: Visit) -> Response:
        number = _sheet_number(visit, LAST_SHEET)
        sheet = self._sheets.get(number)
        values = self._frame(sheet=sheet, number=number, has_more=number < LAST_SHEET)
        return visit.page("calendar", values)

    def _show_houses(self, visit: Visit) -> Response:
        return visit.page("houses", self._frame(files=list(map(house_file, self._desk.homes))))

    def _show_audit(self, visit: Visit) -> Response:
        number = _sheet_number(visit, _LAST_AUDIT_SHEET)
        entries = self._desk.audit_trail(
            thread_id=visit.query.get("id"), limit=_AUDIT_ROWS + 1, skip=number * _AUDIT_ROWS
        )
        has_more = len(entries) > _AUDIT_ROWS
        values = self._frame(entries=entries[:_AUDIT_ROWS], number=number, has_more=has_more)
        return visit.page("audit", values)
