"""The time of one everyday call of each rule."""

import json
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import stayguard

from .samples import HOUSE, REPLY, STAY, TODAY, thread
from .tables import Row, Table
from .timing import best_seconds


class Call(NamedTuple):
    rule: str
    about: str
    job: "partial[Any]"


def _call(rule: str, about: str, /, *arguments: object, **options: object) -> Call:
    return Call(rule, about, partial(getattr(stayguard, rule), *arguments, **options))


def calls() -> Iterator[Call]:
    """Give the everyday calls below, and for every other rule its first vector."""
    everyday = list(_everyday_calls())
    yield from everyday
    for path in sorted((Path(__file__).parents[1] / "rules").glob("*.jsonl")):
        if path.stem not in {call.rule for call in everyday}:
            vectors = map(json.loads, path.read_bytes().splitlines())
            first = next(vector for vector in vectors if "output" in vector)
            yield _call(path.stem, "first vector", **first["input"])


def _everyday_calls() -> Iterator[Call]:
    question = "Hi, the heating is not working. Is late check-out still €25?"
    for rule in ("find_prices", "topics_of", "find_topics", "language_of"):
        yield _call(rule, "one message", question)
    yield _call("plain_text", "a reply in Markdown", f"**Welcome!**\n\n- {REPLY}\n- See you *soon*")
    listings = [
        f"{building} {name}"
        for building in ("Casa", "Villa", "Loft", "Studio", "Attico")
        for name in ("Limone", "Luna", "del Sole", "Verde", "Marina", "Aurora")
    ]
    yield _call("match_name", f"{len(listings)} listings", "casa limone", listings)
    yield from _hosting_calls(question)
    yield from _booking_and_log_calls()


def _hosting_calls(question: str) -> Iterator[Call]:
    house = stayguard.parse_house(HOUSE)
    messages = thread("Hello, how do we get there from the station?", REPLY, question)
    yield _call("parse_house", f"{len(HOUSE):,} characters", HOUSE)
    for about, given in (("parsed house", house), ("house in Markdown", HOUSE)):
        yield _call("check_reply", about, REPLY, given, STAY, TODAY)
    yield _call("build_prompt", "parsed house, 3 messages", house, STAY, messages, TODAY)
    draft = {"id": "d1", "answers": "m2", "text": REPLY}
    yield _call("check_freshness", "3 messages", draft, "d1", messages, STAY, TODAY)
    yield _call("codes_state", "one stay", STAY, TODAY)
    yield _call("local_day", "one instant", "2027-02-28T23:30:00Z", "+01:00")
    prompt = stayguard.build_prompt(house, STAY, messages, TODAY)
    yield _call("anthropic_request", "one prompt", prompt)
    yield _call("ollama_request", "one prompt", prompt, model="llama3.2")
    content = [{"type": "text", "text": REPLY}]
    answer = {"type": "message", "content": content, "stop_reason": "end_turn"}
    yield _call("read_anthropic", "one reply", answer)
    message = {"role": "assistant", "content": REPLY}
    yield _call(
        "read_ollama", "one reply", {"message": message, "done": True, "done_reason": "stop"}
    )


def _booking_and_log_calls() -> Iterator[Call]:
    window = {"starts_on": "2027-03-01", "ends_on": "2027-03-04"}
    yield _call("check_window", "three nights", window, "dates")
    encode = _call(
        "encode_stay",
        "one stay",
        {"hotelName": "Hotel Aoba", "checkIn": "2026-11-20", "checkOut": "2026-11-22"},
        ["Hotel Aoba"],
        f"{TODAY}T09:00:00Z",
        TODAY,
        "3f2b8c1e-5a47-4d09-9b6e-7c1d2e3f4a5b",
    )
    yield encode
    yield _call("decode_link", "one link", encode.job().url)


def rules_table(passes: int) -> Table:
    timed = list(calls())
    for call in timed:
        call.job()
    seconds = best_seconds([call.job for call in timed], passes)
    rows = [
        Row(f"{call.rule} ({call.about})", {"microseconds": each * 1e6})
        for call, each in zip(timed, seconds, strict=True)
    ]
    note = "Stays, messages and days are passed in their JSON spelling, so reading them is counted."
    return Table("rules", "Every rule", {"microseconds": "µs a call"}, rows, note=note)
