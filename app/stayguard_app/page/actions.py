"""What the editor's buttons do. Each gives the editor to show next, or None when it is done."""

import threading
from collections import defaultdict
from contextlib import suppress
from typing import NamedTuple

from attrs import evolve

from stayguard import Finding, StayguardError
from stayguard_adapters.ports import AdapterError

from ..desk import Desk
from ..desk.views import ThreadView
from .editor import Editor, Form
from .outbox import Outbox


class _Save(NamedTuple):
    tab: str
    turn: int
    draft_id: str | None


def refused(editor: Editor, code: str, message: str = "") -> Editor:
    return evolve(editor, refusals=[Finding(code, None, None, message)])


class Actions:
    def __init__(self, desk: Desk, outbox: Outbox) -> None:
        self._desk, self._outbox = desk, outbox
        self._locks: dict[str, threading.RLock] = defaultdict(threading.RLock)
        self._last_saves: dict[str, _Save] = {}

    def open(self, thread_id: str) -> Editor:
        editor = self.look(thread_id)
        if editor.is_unsettled:  # A retry needs the live thread; without it, the editor says so.
            with suppress(AdapterError):
                editor = self._editor(self._desk.review(thread_id, live=True))
        return editor

    def look(self, thread_id: str, form: Form | None = None) -> Editor:
        # Asked first: a send that ends during the read must not leave its draft looking unsent.
        was_sending = self._outbox.is_sending(thread_id)
        editor = self._editor(self._desk.review(thread_id), form)
        return evolve(editor, is_sending=was_sending or editor.is_sending)

    def save(
        self, thread_id: str, form: Form, *, keep: bool = False, overwrite: bool = False
    ) -> Editor:
        """Store the text, unless that would undo a later save, or another tab's work unasked."""
        with self._locks[thread_id]:
            editor, last = self.look(thread_id, form), self._last_saves.get(thread_id)
            if last and last.tab == form.tab:
                if form.turn < last.turn:
                    return editor
                if editor.rival and editor.rival.id == last.draft_id:  # Its answer was lost.
                    form = evolve(form, based_on=last.draft_id)
                    editor = evolve(editor, form=form)
            rival = editor.rival
            is_contested = rival and rival.author == "host" and rival.text and not overwrite
            is_needless = editor.draft and not keep
            is_blank = not form.text.strip() and (rival or editor.view.draft is None)
            if editor.is_sending or editor.is_spent or is_contested or is_needless or is_blank:
                return editor
            seen = form.shown if keep else form.seen
            try:
                view = self._desk.save_draft(
                    thread_id, form.text, seen=seen, based_on=form.based_on, keep=keep
                )
            except StayguardError as error:
                return refused(editor, error.code, error.message)
            form = evolve(form, based_on=view.draft.id if view.draft else None)
            self._last_saves[thread_id] = _Save(form.tab, form.turn, form.based_on)
            self._outbox.forget(thread_id)
            return self._editor(view, form)

    def send(self, thread_id: str, form: Form) -> Editor | None:
        with self._locks[thread_id]:
            editor = self.save(thread_id, form)
            draft, view = editor.draft, editor.view
            if editor.is_spent or (editor.is_sending and draft):
                return refused(editor, "approval_spent")
            if draft is None or not editor.can_send:
                return editor
            if draft.warnings and draft.id != form.based_on:
                return refused(editor, "look_first")
            decision = self._desk.approve(
                draft.id,
                seen=form.seen,
                confirmed_prices=list(filter(editor.is_ticked, editor.prices)),
                allow=list(filter(editor.is_ticked, editor.needs)),
                by="page",
            )
            if not decision:
                return evolve(editor, refusals=decision.refusals)
            self._outbox.send(thread_id, draft.id, view.reservation.guest, len(view.sends))
            return None

    def dismiss(self, thread_id: str, form: Form) -> Editor | None:
        with self._locks[thread_id]:
            editor = self.look(thread_id, form)
            if editor.is_sending:
                return refused(editor, "send_in_flight")
            if editor.rival and editor.rival.author == "host":
                return editor
            if decision := self._desk.dismiss(thread_id, seen=form.seen):
                self._outbox.forget(thread_id)
                return None
            return evolve(self.save(thread_id, form), refusals=decision.refusals)

    def change(self, thread_id: str, form: Form, verb: str, wish: str) -> Editor | None:
        """Save first, so that no button costs the host their text."""
        editor = self.save(thread_id, form, keep=verb == "keep", overwrite=verb == "overwrite")
        if form.text.strip() and not editor.draft and not editor.is_spent:
            return editor
        try:
            if verb == "redraft" and not editor.is_in_flight:
                self._desk.redraft(thread_id, intent=wish.strip() or None)
                self._outbox.forget(thread_id)
            elif verb == "register":
                self._desk.note_stay(editor.view.reservation.id, registered=True)
            elif verb == "read":
                self._desk.review(thread_id, live=True)
        except StayguardError as error:
            return refused(editor, error.code, error.message)
        return None

    def _editor(self, view: ThreadView, form: Form | None = None) -> Editor:
        outbox, thread_id = self._outbox, view.thread_id
        form = form or Form.of(view)
        return Editor(view, form, outbox.is_sending(thread_id), outbox.refusals(thread_id))
