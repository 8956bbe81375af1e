"""The inbox as a queue that the host works through."""

from collections.abc import Sequence

from attrs import frozen

from ..desk.views import InboxRow


@frozen
class Inbox:
    """The desk's order is kept. `sending` are the threads with a reply on its way."""

    rows: Sequence[InboxRow]
    sending: frozenset[str]

    @property
    def due(self) -> list[InboxRow]:
        return list(filter(self._is_due, self.rows))

    @property
    def rest(self) -> list[InboxRow]:
        return [row for row in self.rows if not self._is_due(row)]

    def row(self, thread_id: str) -> InboxRow | None:
        return next((row for row in self.rows if row.thread_id == thread_id), None)

    def beside(self, thread_id: str, step: int) -> str | None:
        """The next due thread down (1) or up (-1). It never wraps, so a skipped one stays so."""
        ids = [row.thread_id for row in self.rows][::step]
        due = {row.thread_id for row in self.due}
        later = ids[ids.index(thread_id) + 1 :] if thread_id in ids else ids
        return next((id for id in later if id in due), None)

    def _is_due(self, row: InboxRow) -> bool:
        needs_host = row.waiting or row.draft_id or row.topics or row.escalations
        return bool(needs_host) and row.thread_id not in self.sending
