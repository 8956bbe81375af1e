"""`stayguard review`: the host approves, edits or skips each reply in the terminal."""

import sys
from argparse import ArgumentTypeError, Namespace
from collections import Counter
from collections.abc import Callable
from contextlib import redirect_stdout, suppress
from importlib import import_module
from typing import Final

from stayguard import StayguardError
from stayguard_adapters.ports import AdapterError

from ..desk import Desk
from ..desk.views import DraftView, InboxRow, ThreadView
from ..files import argument_text, bad_input
from ..terminal import BLOCKED, PASS, print_json, printable
from . import printing
from .editor import edit
from .wiring import folder_of, open_desk

_CHOICES: Final = {
    "a": "approve and send",
    "k": "keep this text",
    "e": "edit",
    "w": "write my own",
    "r": "redraft",
    "d": "done, no reply",
    "s": "skip",
    "q": "quit",
}
_CAN_BE_KEPT: Final = {"new_guest_message", "stay_changed"}


def _ask(prompt: str) -> str:
    if sys.stdin is None:
        raise EOFError
    try:
        return argument_text(input(prompt))
    except (UnicodeError, ArgumentTypeError):
        raise bad_input("that is not readable text; set the terminal to UTF-8") from None


def _forget_typed_ahead() -> None:
    """A key pressed twice during the wait must not approve the next guest's reply unread."""
    if sys.stdin is None or not sys.stdin.isatty():
        return
    if sys.platform == "win32":
        import msvcrt

        while msvcrt.kbhit():
            msvcrt.getwch()
    else:
        import termios

        termios.tcflush(sys.stdin, termios.TCIFLUSH)


class Review:
    """`ask` raises `EOFError` when the host has gone."""

    def __init__(self, desk: Desk, ask: Callable[[str], str] = _ask) -> None:
        self._desk, self._ask = desk, ask
        self.outcomes: list[dict[str, str]] = []

    def inbox(self, *, everything: bool = False) -> None:
        listed = self._desk.check_inbox(live=False)
        rows = [row for row in listed if everything or _is_due(row)]
        if not rows:
            print("Nothing waits for you. `stayguard sync` looks for new messages.")
        if rest := len(listed) - len(rows):
            print(f"Threads in which no one seems to wait: {rest}. --all shows them too.")
        with suppress(EOFError):
            for number, row in enumerate(rows, 1):
                print(f"\n({number} of {len(rows)})")
                try:
                    outcome = self._thread(row.thread_id) if row.reservation_id else self._row(row)
                except StayguardError as error:
                    if error.code == "storage":
                        raise
                    printing.show([f"Thread {row.thread_id} cannot be read: {error.message}"])
                    outcome = self._row(row, skipped="unread")
                self.outcomes.append({"thread_id": row.thread_id, "outcome": outcome})

    def one(self, thread_id: str) -> None:
        with suppress(EOFError):
            self.outcomes.append({"thread_id": thread_id, "outcome": self._thread(thread_id)})

    def _choose(self, keys: str) -> str:
        menu = ", ".join(f"[{key}]{_CHOICES[key][1:]}" for key in keys)
        words = {word: key for key in keys for word in (key, _CHOICES[key].split()[0].strip(","))}
        while (key := words.get(self._ask(f"{menu}? ").strip().lower())) is None:
            print(f"Type one of: {', '.join(keys)}")
        if key == "q":
            raise EOFError
        return key

    def _agrees(self, question: str) -> bool:
        return self._ask(printable(f"{question} [y/N] ")).strip().lower() in {"y", "yes"}

    def _row(self, row: InboxRow, skipped: str = "skipped") -> str:
        printing.show(printing.inbox([row], self._desk.now()))
        if self._choose("dsq") == "s":
            return skipped
        is_done = self._desk.dismiss(row.thread_id, seen=row.last_at.isoformat())
        return "dismissed" if is_done else skipped

    def _read(self, thread_id: str) -> ThreadView:
        try:
            view = self._desk.review(thread_id, live=True)
        except AdapterError as error:
            view = self._desk.review(thread_id)
            printing.show([f"Shown as last read, since the channel failed: {error.message}"])
        printing.show(printing.thread(view))
        return view

    def _thread(self, thread_id: str) -> str:
        view = self._read(thread_id)
        seen = view.seen  # Only what was printed counts as seen.
        while (key := self._choose(self._keys(view))) != "s":
            try:
                if key == "d" and self._desk.dismiss(thread_id, seen=seen):
                    return "dismissed"
                if key == "a" and view.draft:
                    if not self._confirms(view.draft):
                        continue
                    if state := self._send(view.draft, seen):
                        return state
                if key in "ad":
                    view = self._read(thread_id)
                    seen = view.seen
                    continue
                view = self._change(key, view, seen)
                printing.show(printing.draft(view.draft) if view.draft else [])
            except StayguardError as error:
                if error.code == "storage":
                    raise
                printing.show([f"That did not work: {error.message}"])
        return "skipped"

    def _keys(self, view: ThreadView) -> str:
        draft = view.draft
        blocks = {each.code for each in draft.blocks} if draft else set()
        offered = {
            "a": draft and not blocks,
            "k": blocks & _CAN_BE_KEPT,
            "e": draft,
            "r": self._desk.has_model,
        }
        return "".join(key for key in _CHOICES if offered.get(key, True))

    def _confirms(self, draft: DraftView) -> bool:
        questions = [f'Is the price "{draft.text[p.start : p.end]}" right?' for p in draft.prices]
        for need in draft.needs:
            words = "" if need.start is None else f'"{draft.text[need.start : need.end]}": '
            questions.append(f"{words}{need.message} Send?")
        return all(map(self._agrees, dict.fromkeys(questions)))

    def _send(self, draft: DraftView, seen: str) -> str | None:
        """Give the state, or None if the thread must be read again."""
        decision = self._desk.approve(
            draft.id,
            seen=seen,
            confirmed_prices=[draft.text[each.start : each.end] for each in draft.prices],
            allow=[each.code for each in draft.needs],
            by="terminal",
        )
        if not decision:
            printing.show(printing.findings("REFUSED", decision.refusals))
            return None
        print("Sending, then looking for it in the thread...", flush=True)
        result = self._desk.send_reply(draft.id)
        _forget_typed_ahead()
        printing.show(printing.send_result(result))
        return None if result.refusals else result.state

    def _change(self, key: str, view: ThreadView, seen: str) -> ThreadView:
        desk, draft = self._desk, view.draft
        if key == "r":
            wish = self._ask("What should it say? (nothing leaves it to the model) ").strip()
            return desk.redraft(view.thread_id, intent=wish or None)
        if key == "k" and draft:
            return desk.save_draft(
                view.thread_id, draft.text, seen=seen, based_on=draft.id, keep=True
            )
        # The host never gets a model's price to edit, so each price that comes back is their own.
        text = edit(_without_model_prices(draft) if key == "e" and draft else "", self._ask)
        if text is None:
            return view
        return desk.save_draft(view.thread_id, text, seen=seen, based_on=None)


def _without_model_prices(draft: DraftView) -> str:
    text = draft.text
    for block in reversed(draft.blocks):
        if block.code == "model_price":
            text = f"{text[: block.start]}[price]{text[block.end :]}"
    return text


def _is_due(row: InboxRow) -> bool:
    return bool(row.waiting or row.draft_id or row.topics or row.escalations)


def run(options: Namespace) -> int:
    if sys.stdin is not None and sys.stdin.isatty():
        with suppress(ImportError):  # Without it, an arrow key types its escape into the reply.
            import_module("readline")
    output = sys.stderr if options.json else sys.stdout
    with open_desk(folder_of(options)) as desk, redirect_stdout(output):
        review = Review(desk)
        if options.thread:
            review.one(options.thread)
        else:
            review.inbox(everything=options.all)
    counts = Counter(each["outcome"] for each in review.outcomes)
    if options.json:
        print_json(review.outcomes)
    elif counts:
        print("\n" + ", ".join(f"{count} {outcome}" for outcome, count in counts.items()) + ".")
    return PASS if counts.keys() <= {"confirmed", "skipped", "dismissed"} else BLOCKED
