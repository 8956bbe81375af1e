"""Dates that a formal Japanese letter writes in kanji."""

import re
from typing import Final

_DIGITS: Final = "〇一二三四五六七八九"
_TEN: Final = "十"
_NUMBER: Final = f"[{_DIGITS}{_TEN}]{{1,4}}"
_DAY: Final = f"{_NUMBER}月{_NUMBER}日"


def with_digits(row: str) -> str:
    """A month or a day alone stays, since names have them: 三日月, 十月桜."""
    shape = f"(?:{_NUMBER}年)?{_DAY}(?:(?:[(（].[)）])?(?:[~～〜]|から|より){_NUMBER}日)?"
    return re.sub(shape, lambda date: re.sub(_NUMBER, _figures, date[0]), row)


def _figures(number: re.Match[str]) -> str:
    tens, ten, ones = number[0].partition(_TEN)
    kanji = (tens or "一") + (ones or "〇") if ten else tens
    return kanji.translate(str.maketrans(_DIGITS, "0123456789"))
