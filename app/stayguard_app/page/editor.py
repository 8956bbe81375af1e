"""One tab's editor, set against the thread as the desk has it now."""

import secrets
from collections.abc import Iterator, Mapping, Sequence
from typing import Final, Self

from attrs import field, frozen

from stayguard import Finding

from ..desk.views import DraftView, ThreadView
from .marks import marked

_CAN_BE_KEPT: Final = {"new_guest_message", "stay_changed"}
_RECENT_MESSAGES: Final = 3


def as_count(text: str) -> int:
    return int(text) if text.isdecimal() and len(text) < 10 else 0


@frozen
class Form:
    """What a tab holds. `seen` changes only with a new page, or when the host says so.

    `shown` stands for the conversation that is on the screen, which the script keeps current.
    `sends` is how many sends the thread had at first. `tab` and `turn` put one tab's saves in
    order. Each of `agreed` is a ticked box.
    """

    text: str = field(repr=False)
    seen: str
    shown: str
    based_on: str | None
    sends: int
    tab: str
    turn: int = 0
    agreed: Sequence[str] = ()

    @classmethod
    def of(cls, view: ThreadView) -> Self:
        text, based_on = (view.draft.text, view.draft.id) if view.draft else ("", None)
        return cls(text, view.seen, view.seen, based_on, len(view.sends), secrets.token_hex(8))

    @classmethod
    def read(cls, fields: Mapping[str, Sequence[str]]) -> Self:
        text, seen, shown, based_on, sends, tab, turn = (
            fields.get(name, [""])[-1]
            for name in ("text", "seen", "shown", "based_on", "sends", "tab", "turn")
        )
        text = text.replace("\r\n", "\n").replace("\r", "\n")
        agreed = fields.get("agreed", ())
        return cls(
            text, seen, shown, based_on or None, as_count(sends), tab, as_count(turn), agreed
        )


@frozen
class Editor:
    view: ThreadView
    form: Form
    is_sending: bool = False
    # Why the last thing that the host asked for was not done.
    refusals: Sequence[Finding] = ()

    @property
    def draft(self) -> DraftView | None:
        """The desk's draft, if it is exactly what the editor holds."""
        draft = self.view.draft
        return draft if draft and draft.text == self.form.text.strip() else None

    @property
    def rival(self) -> DraftView | None:
        """A draft that this tab has not seen: a newer model's, an agent's or another tab's."""
        draft = self.view.draft
        return draft if draft and not self.draft and draft.id != self.form.based_on else None

    @property
    def is_behind(self) -> bool:
        # The last part says only whether the read was live.
        return self.form.seen.rpartition(".")[0] != self.view.seen.rpartition(".")[0]

    @property
    def is_in_flight(self) -> bool:
        return self.is_sending or any(each.state == "attempted" for each in self.view.sends)

    @property
    def is_spent(self) -> bool:
        """Whether this tab's text has been sent since the tab was drawn."""
        form = self.form
        return any(
            each.number > form.sends or (each.draft_id, each.state) == (form.based_on, "confirmed")
            for each in self.view.sends
            if each.text == form.text.strip()
        )

    @property
    def is_unsettled(self) -> bool:
        return any(each.needs_person for each in self.view.sends)

    @property
    def lacks_live_read(self) -> bool:
        return self.is_unsettled and not self.form.seen.endswith(".live")

    @property
    def blocks(self) -> Sequence[Finding]:
        return self.draft.blocks if self.draft else self.view.obstacles

    @property
    def can_keep(self) -> bool:
        return self.is_behind or any(each.code in _CAN_BE_KEPT for each in self.blocks)

    @property
    def can_send(self) -> bool:
        is_held = self.is_behind or self.is_spent or self.is_in_flight or self.lacks_live_read
        return self.draft is not None and not self.blocks and not is_held

    @property
    def folded_messages(self) -> int:
        """How many old messages may be out of sight. None, if what matters could be among them."""
        if self.is_unsettled or self.can_keep or "emergency" in self.view.intent.topics:
            return 0
        senders = [each.sender for each in self.view.messages]
        last_words = max((at for at, who in enumerate(senders) if who == "guest"), default=0)
        start = max(0, min(last_words, len(senders) - _RECENT_MESSAGES))
        while start and senders[start - 1 : start + 1] == ["guest", "guest"]:
            start -= 1
        return start if start > 1 else 0

    @property
    def other_refusals(self) -> list[Finding]:
        """The refusals that the checks do not show already."""
        shown = {each.code for each in self.blocks}
        if self.can_keep:
            shown |= {"thread_changed", "superseded"}
        return [each for each in self.refusals if each.code not in shown]

    @property
    def prices(self) -> list[str]:
        return list(dict.fromkeys(map(self.quote, self.draft.prices))) if self.draft else []

    @property
    def is_about_prices(self) -> bool:
        return bool(self.prices) or any(each.code == "model_price" for each in self.blocks)

    @property
    def needs(self) -> dict[str, list[Finding]]:
        """What else the host must agree to, by code."""
        needs = self.draft.needs if self.draft else ()
        return {one.code: [each for each in needs if each.code == one.code] for one in needs}

    def quote(self, finding: Finding) -> str:
        if self.draft is None or finding.start is None:
            return ""
        return self.draft.text[finding.start : finding.end]

    def box(self, subject: str) -> str:
        """The value of the box for a price or a need. It counts for no other draft."""
        return f"{self.draft and self.draft.id} {' '.join(subject.split())}"

    def is_ticked(self, subject: str) -> bool:
        return self.box(subject) in self.form.agreed

    def pieces(self) -> Iterator[tuple[str, str | None]]:
        text, draft = self.form.text, self.draft
        if draft is None:
            return marked(text, {})
        open_points = (*draft.prices, *draft.needs)
        kinds = {"block": draft.blocks, "confirm": open_points, "warning": draft.warnings}
        return marked(text, kinds, shift=len(text) - len(text.lstrip()))
