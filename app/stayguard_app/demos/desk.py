"""`stayguard demo --desk`: the whole loop on a fake channel. Every verdict is computed."""

import io
import sys
from argparse import Namespace
from collections.abc import Callable
from contextlib import redirect_stdout
from datetime import UTC, datetime

from stayguard_adapters.fakes.clock import FakeClock

from ..desk.views import as_json
from ..hosting import printing
from ..hosting.review import Review
from ..hosting.sync import sync_once
from ..terminal import PASS, print_json
from .inn import Inn, model_of, open_inn


def run(options: Namespace) -> int:
    clock = FakeClock(datetime.now(UTC).replace(microsecond=0))
    with open_inn(model_of(options), clock) as inn:
        with redirect_stdout(io.StringIO() if options.json else sys.stdout):
            _play(inn)
        if options.json:
            sends = [send for id in inn.threads.values() for send in inn.desk.verify_sent(id)]
            calls = len(inn.account.send_calls)
            print_json({"scripted": inn.is_scripted, "send_calls": calls, "sends": as_json(sends)})
    return PASS


def _play(inn: Inn) -> None:
    desk, account, threads = inn.desk, inn.account, inn.threads
    print("Invented guests on a fake channel on this computer. The demo plays the host.")
    if inn.is_scripted:
        print("The drafts are scripted, as no model is set; the checks and the sends are real.")
    else:
        print("The drafts come from the model in your settings.")
    _title("stayguard sync")
    printing.show(printing.sync_report(sync_once(desk)))
    printing.show(printing.inbox(desk.check_inbox(live=False), desk.now()))

    _title("An agent tries to send a draft that no one has approved")
    if draft := desk.review(threads["arrival"]).draft:
        printing.show(printing.send_result(desk.send_reply(draft.id)))
    _title("The host approves it, in stayguard review")
    _review(inn, "arrival")
    _title("A model's price never goes out; the host's own needs a confirmation")
    _review(inn, "price", "w", "Hello Mia! A late check-out costs €25.", ".")
    _title("A guest asks for the door code a week early")
    _review(inn, "code", "s")

    _title("The connection times out after the channel has taken the reply")
    account.fail_send("timeout_after")
    _review(inn, "emergency")
    _title("The channel says 'sent', and shows nothing until later")
    account.fail_send("late")
    _review(inn, "parking")
    account.release()
    sync_once(desk)
    print("After the next sync:")
    printing.show(printing.sends(desk.review(threads["parking"]).sends))

    _title("The guest writes again while the host reads the draft")
    _review(
        inn, "complaint", meanwhile=lambda: account.guest_writes(threads["complaint"], "Já dá!")
    )
    approvals = sum(each.event == "approved" for each in desk.audit_trail())
    _title(f"{approvals} approvals, {len(account.send_calls)} send calls")


def _title(text: str) -> None:
    print(f"\n### {text}")


def _review(inn: Inn, guest: str, *typed: str, meanwhile: Callable[[], object] = bool) -> None:
    """Type `typed`; then approve once if that is offered, say yes to each question, and skip."""
    script, has_approved = list(typed), False

    def ask(prompt: str) -> str:
        nonlocal has_approved
        if script:
            answer = script.pop(0)
        elif "[a]" in prompt and not has_approved:
            answer, has_approved = "a", True
            meanwhile()
        else:
            answer = "y" if "[y/N]" in prompt else "s"
        print(f"{prompt}{answer}")
        return answer

    Review(inn.desk, ask).one(inn.threads[guest])
