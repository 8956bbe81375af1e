"""Each fuzzing target holds on its seeds, and notices a rule that is wrong. None needs atheris."""

from dataclasses import replace
from random import Random

import pytest

from proof.fuzz.findings import fault_of, keep, shrink
from proof.fuzz.mutator import Mutator
from proof.fuzz.target import require, to_object
from proof.fuzz.targets import TARGETS, confirmations, house, links, plain, prices, sent, windows
from stayguard_app import rpc


def faults(name):
    target = TARGETS[name]
    return (fault for seed in target.seed_bytes() if (fault := fault_of(target.check, seed)))


@pytest.mark.parametrize("name", TARGETS)
def test_a_target_holds_on_its_seeds(name):
    assert len(TARGETS[name].seed_bytes()) > 20
    assert list(faults(name)) == []


def shifted(prices):
    return tuple(replace(each, start=each.start + 1) for each in prices)


WRONG_RULES = {
    "house": (house, "parse_house", lambda house: replace(house, prices=shifted(house.prices))),
    "prompt": (house, "check_reply", lambda verdict: replace(verdict, ok=True, blocks=())),
    "plain": (plain, "plain_text", str.lower),
    "prices": (prices, "find_prices", shifted),
    "sent": (sent, "find_sent", lambda sighting: replace(sighting, found=True)),
    "windows": (windows, "check_window", lambda verdict: replace(verdict, nights=1)),
    "encode": (links, "decode_link", lambda envelope: replace(envelope, stay={})),
    "decode": (links, "decode_link", lambda envelope: replace(envelope, import_id="")),
    "confirmations": (confirmations, "redact", lambda text: f"{text} Quixby"),
    "rpc": (rpc, "answer", lambda answer: {key: answer[key] for key in answer.keys() - {"id"}}),
}


@pytest.mark.parametrize("name", TARGETS)
def test_a_target_notices_a_wrong_rule(name, monkeypatch):
    module, rule, spoil = WRONG_RULES[name]
    right = getattr(module, rule)
    monkeypatch.setattr(module, rule, lambda *given, **named: spoil(right(*given, **named)))
    assert next(faults(name)).startswith("broken: ")


def test_changed_json_is_new_and_still_json():
    seeds = TARGETS["encode"].seed_bytes()
    mutator, random = Mutator(seeds, is_json=True), Random(1)
    changed = [to_object(mutator.mutate(seeds[0], random)) for _ in range(100)]
    assert all(changed)
    assert sum(each != to_object(seeds[0]) for each in changed) > 50


def test_the_shortest_input_of_a_fault_is_kept_and_shrunk(tmp_path):
    def check(data):
        require(b"x" not in data, "no x")

    for data in (b"a longer text", b"a text", b"another text"):
        keep(tmp_path, fault_of(check, data), data)
    [kept] = (path.read_bytes() for path in tmp_path.iterdir())
    assert kept == b"a text"
    assert shrink(check, kept, "broken: no x") == b"x"
