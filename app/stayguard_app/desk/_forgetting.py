"""Deleting guests' words once their stay is long over."""

from datetime import timedelta

from ._claims import needing_person
from ._inbox import INBOX_SPAN
from ._office import Office


def forget_old_threads(office: Office) -> None:
    """Runs once a day. A thread with a send that needs a person is kept."""
    ledger, today = office.ledger, office.today(None)
    if ledger.mark("forgot on") == today.isoformat():
        return
    # Anything shorter would be read again by the next sync.
    span = max(timedelta(min(office.keep_days, 36_500)), INBOX_SPAN)
    for known in filter(None, map(ledger.thread, ledger.quiet_thread_ids(office.now() - span))):
        head, claims = known.head, ledger.claims(known.head.thread_id)
        is_over = known.thread is None or today - known.thread.reservation.check_out > span
        if is_over and not needing_person(claims):
            entry = office.entry("forgotten", head.thread_id)
            ledger.forget(head.thread_id, head.reservation_id, entry)
    ledger.put_mark("forgot on", today.isoformat())
