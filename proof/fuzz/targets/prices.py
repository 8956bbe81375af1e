"""`find_prices`."""

import re
from collections.abc import Iterable
from typing import Final

from stayguard import Price, find_prices
from stayguard.hosting.house import HousePrice

from ..target import Target, can_be_resaved, decomposed, require, resaved, texts_of, to_text

_WIDE_DIGITS: Final = str.maketrans("0123456789", "０１２３４５６７８９")


def check_places(prices: Iterable[Price | HousePrice], text: str) -> None:
    done = 0
    for price in prices:
        require(done <= price.start < price.end <= len(text), "prices are in order, and apart")
        require(text[price.start : price.end] == price.text, "a price's offsets give its text")
        done = price.end


def meanings(prices: Iterable[Price | HousePrice]) -> list[object]:
    return [(each.kind, str(each.amount), each.currency) for each in prices]


def check(data: bytes) -> None:
    text = to_text(data)
    prices = find_prices(text)
    check_places(prices, text)
    for price in prices:
        is_plain = price.amount is None or re.fullmatch(r"[0-9]+(\.[0-9]+)?", f"{price.amount:f}")
        require(is_plain, "an amount is a plain decimal")
        require(re.fullmatch("[A-Z]{3}", price.currency or "EUR"), "a currency is an ISO code")
    wide = find_prices(text.translate(_WIDE_DIGITS))
    require(meanings(wide) == meanings(prices), "the script of the digits changes no price")
    apart = find_prices(decomposed(text))
    require(meanings(apart) == meanings(prices), "accents set apart change no price")
    if can_be_resaved(text):
        saved = find_prices(resaved(text))
        check_places(saved, resaved(text))
        require(meanings(saved) == meanings(prices), "a BOM and CRLF change no price")


TARGET: Final = Target(check, lambda: texts_of("text", "find_prices"), readers=[find_prices])
