"""Making any channel's thread fit for the rules and the ledger."""

from collections import Counter

from attrs import evolve

from stayguard import Message
from stayguard_adapters.ports import AdapterError, Thread


def readable(text: str) -> str:
    """Half a surrogate pair can be neither stored nor printed."""
    return text.encode("utf-8", "replace").decode()


def tidy(thread: Thread) -> Thread:
    """A draft names the guest message that it answers, so each of those needs an id of its own."""
    booking = thread.reservation
    if not 1970 < booking.check_in.year <= booking.check_out.year < 9990 or (
        booking.check_out < booking.check_in
    ):
        raise AdapterError(
            "bad_answer", "its booking has impossible dates; look at it in the channel"
        )
    uses = Counter({"": 1})
    messages = []
    for each in sorted(dict.fromkeys(thread.messages), key=lambda each: each.sent_at):
        id = each.id.encode("utf-8", "backslashreplace").decode()
        # A host message keeps its id, or an old one could pass for the reply that was just sent.
        if each.sender == "guest":
            uses[id] += 1
            id += f"#{uses[id]}" * (uses[id] > 1)
        text = readable(each.text)
        is_fit = (id, text) == (each.id, each.text)
        messages.append(each if is_fit else Message(id, each.sender, text, each.sent_at))
    return evolve(thread, messages=tuple(messages))
