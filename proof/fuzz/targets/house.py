"""The house file, and what a model and a guest get to see of it."""

import re
from collections.abc import Iterator
from typing import Final

from stayguard import House, Prompt, build_prompt, check_reply, find_prices, parse_house

from ..target import Target, can_be_resaved, decomposed, require, resaved, texts_of, to_text
from .prices import check_places, meanings

_CODE: Final = "4821"  # The vectors' usual code, so it turns up in every kind of company.
_CODES_SECTION: Final = f"## Access codes\nKey box: {_CODE}\n"
_LONE_CODE: Final = re.compile(rf"(?<!\S)(?<!\d\s){_CODE}[.!?]?(?!\S)(?!\s\d)")
_STAY: Final = {
    "check_in": "2027-03-01",
    "check_out": "2027-03-04",
    "status": "confirmed",
    "registration": "done",
}
_TOO_EARLY: Final = "2027-02-20"
_LINE_BREAK: Final = re.compile("\r\n|\r|\n")


def _prompt(house: str | House, text: str) -> Prompt:
    message = {"id": "m1", "sender": "guest", "text": text, "sent_at": f"{_TOO_EARLY}T10:00:00Z"}
    return build_prompt(house, _STAY, [message], _TOO_EARLY)


def _inside(tag: str, text: str) -> str:
    return text.partition(f"<{tag}")[2].partition(">\n")[2].rpartition(f"\n</{tag}>")[0]


def _reading(house: House) -> object:
    return house.sections, house.codes, house.warnings, meanings(house.prices)


def check_house(data: bytes) -> None:
    text = to_text(data)
    house = parse_house(text)
    check_places(house.prices, text)
    for price in house.prices:
        line = len(_LINE_BREAK.findall(text, 0, price.start)) + 1
        require(price.line == line, "a price's line is that of its start")
    warned = [warning.line for warning in house.warnings]
    lines = range(1, len(_LINE_BREAK.findall(text)) + 2)
    require(warned == [at for at in lines if at in warned], "warnings name lines, once, in order")
    for body in (house.codes or "", *(section.body for section in house.sections)):
        require(all(line in text for line in body.split("\n")), "a section is the host's own text")
    if can_be_resaved(text):
        saved = parse_house(resaved(text))
        require(_reading(saved) == _reading(house), "a BOM and CRLF change nothing")
    if (apart := decomposed(text)) != text:
        require(parse_house(apart).warnings == house.warnings, "accents set apart move no code")

    with_code = parse_house(f"{text}\n\n{_CODES_SECTION}")
    shown = _inside("house", _prompt(with_code, "Hello").system)
    require(f"Key box: {_CODE}" not in shown, "no text before a code brings it into the prompt")
    require("<" not in shown and not find_prices(shown), "the model sees no tag and no price")
    verdict = check_reply(f"It is {_CODE}.", with_code, _STAY, _TOO_EARLY)
    require("access_code" in {each.code for each in verdict.blocks}, "a closed code is blocked")


def check_prompt(data: bytes) -> None:
    """Take the text for a guest's message, and then for a reply."""
    text = to_text(data)
    shown = _inside("guest_message", _prompt(_CODES_SECTION, text).user)
    require("<" not in shown, "a guest cannot write a tag")
    require(not find_prices(shown), "the model sees no price")
    require(not _LONE_CODE.search(shown), "the model sees no closed code")
    require(not re.search("[\ud800-\udfff]", shown), "a prompt can be sent as UTF-8")

    verdict = check_reply(text, _CODES_SECTION, _STAY, _TOO_EARLY)
    require(verdict.ok == (not verdict.blocks), "a reply is ok just when nothing blocks it")
    blocks = {each.code for each in verdict.blocks}
    require("price" in blocks or not find_prices(text), "a price blocks a reply")
    require("access_code" in blocks or not _LONE_CODE.search(text), "a closed code blocks a reply")
    for each in (*verdict.blocks, *verdict.warnings):
        if each.start is not None and each.end is not None:
            require(0 <= each.start < each.end <= len(text), "a finding's offsets lie in the reply")


def _houses() -> Iterator[str]:
    yield from texts_of("markdown", "parse_house")
    yield from texts_of("house", "build_prompt", "check_reply")


HOUSE: Final = Target(check_house, _houses, readers=[parse_house, lambda text: _prompt(text, "")])
PROMPT: Final = Target(
    check_prompt,
    lambda: texts_of("text", "check_reply", "find_prices"),
    readers=[
        lambda text: _prompt(_CODES_SECTION, text),
        lambda text: check_reply(text, _CODES_SECTION, _STAY, _TOO_EARLY),
    ],
)
