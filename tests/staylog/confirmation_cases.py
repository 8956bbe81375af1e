"""Invented, model-labelled confirmations.

A case starts with `=== name; check-in; check-out; key=value`, with ` + ` between stays and `-` for
null. Private values stand in ⟦ ⟧.
"""

import re
from pathlib import Path
from typing import NamedTuple


class Case(NamedTuple):
    name: str
    text: str
    stays: list
    private: list


def read_cases():
    for path in sorted((Path(__file__).parent / "confirmations").glob("*.txt")):
        for number, block in enumerate(path.read_text("utf-8").split("=== ")[1:], 1):
            head, _, body = block.partition("\n")
            stays = [] if head == "none" else head.split(" + ")
            private = re.findall("⟦(.*?)⟧", body)
            yield Case(f"{path.stem} {number}", re.sub("[⟦⟧]", "", body), stays, private)


def summary(stay):
    if stay.cancelled:
        return "cancelled"
    required = (str(each or "-") for each in (stay.hotel_name, stay.check_in, stay.check_out))
    optional = {
        "channel": stay.booking_channel,
        "price": stay.price_currency and f"{stay.price_amount} {stay.price_currency}",
        "points": stay.points_used,
        "note": stay.notes,
        "ask": ",".join(stay.questions),
    }
    return "; ".join([*required, *(f"{key}={value}" for key, value in optional.items() if value)])
