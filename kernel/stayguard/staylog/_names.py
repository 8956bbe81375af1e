"""What a hotel's name may be: the screens, and the order in which they give their codes."""

import re
from typing import Final
from unicodedata import category, normalize

from .._errors import StayguardError
from ..text.personal import find_personal
from ..text.personal.lookalikes import without_lookalikes
from ..text.personal.spelling import LETTER, fold_keeping_capitals
from ..text.vocabulary import Vocabulary
from ._characters import is_allowed
from ._fields import SPACES
from ._format_screens import has_format_link, has_format_private_data, has_instruction
from ._markup import has_markup

MAX_NAME_LENGTH: Final = 100
_MAX_NFC_GROWTH: Final = 3

_READABLE: Final = frozenset({"Lu", "Ll", "Lt", "Lo", "Nd", "Nl", "No"})
_CONTROL: Final = r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f]"
# These show as nothing or break the line, though their category is not C.
_FILLER: Final = r"[\u034f\u115f\u1160\u17b4\u17b5\u2028\u2029\u2800\u3164\uffa0\ufffc\U0001d159]"
_SELECTOR: Final = r"\u180b-\u180d\u180f\ufe00-\ufe0f\U000e0100-\U000e01ef"
# One selector picks the shape of an emoji, an ideograph or a key cap. Any other can only hide data.
_STRAY_SELECTOR: Final = (
    rf"(?:\A|[{_SELECTOR}{SPACES}!\"$-)+-/:-~])[{_SELECTOR}]|[0-9][{_SELECTOR}](?!\u20e3)"
)


def read_name(value: object, vocabulary: Vocabulary) -> str:
    """Give the name as a link carries it: trimmed, in NFC."""
    typed = _read_text(value, MAX_NAME_LENGTH)
    _refuse_controls(typed, "hotelName")
    text, format_text = _for_screens(typed), _for_format_screens(typed)
    # The format's screens come first, so that whatever they refuse keeps its code.
    if has_format_private_data(without_lookalikes(format_text, vocabulary)):
        raise _private("hotelName")
    if not all(map(is_allowed, typed)):
        raise _invisible()
    if has_format_link(text) or has_instruction(text, vocabulary):
        raise _unsafe()
    if find_personal(text, vocabulary):
        raise _private("hotelName")
    if has_markup(text, vocabulary):
        raise _unsafe()
    if _is_placeholder(text, vocabulary):
        raise StayguardError(
            "invalid_hotel_name", "hotelName is blank or a placeholder; give the hotel's own name"
        )
    if re.search(f"{_FILLER}|{_STRAY_SELECTOR}", typed):
        raise _invisible()
    return normalize("NFC", typed)


def read_linked_name(value: object) -> str:
    """Check a name that another program may have put in a link."""
    name = _read_text(value, MAX_NAME_LENGTH * _MAX_NFC_GROWTH)
    _refuse_controls(name, "hotelName")
    if not all(map(is_allowed, name)):
        raise _invisible()
    return normalize("NFC", name)


def screen_free_text(text: str, key: str) -> None:
    """Give an unlisted channel or note the code that the format's own screens give it."""
    _refuse_controls(text, key)
    if has_format_private_data(_for_format_screens(text)):
        raise _private(key)


def _read_text(value: object, max_length: int) -> str:
    if not isinstance(value, str) or not 0 < len(name := value.strip(SPACES)) <= max_length:
        raise StayguardError(
            "invalid_hotel_name", f"hotelName must be a string of 1 to {MAX_NAME_LENGTH} characters"
        )
    return name


def _refuse_controls(text: str, key: str) -> None:
    if re.search(_CONTROL, text):
        raise StayguardError("unsafe_text", f"{key} holds a control character; type it again")


def _for_screens(text: str) -> str:
    # A character outside the fixed table is neither a letter nor a digit, on any Python.
    known = (" " if each in SPACES else each if is_allowed(each) else "\ufffd" for each in text)
    return fold_keeping_capitals(normalize("NFKC", "".join(known)))


def _for_format_screens(text: str) -> str:
    # Folding would turn these into hyphens, which the format's screens do not take them for.
    return _for_screens(re.sub(r"[\u2010-\u2015\u2212]", "~", text))


def _is_placeholder(text: str, vocabulary: Vocabulary) -> bool:
    core = _core(text)
    # The category is Cn for an ideograph that is newer than this Python.
    readable = any(category(each) in _READABLE or each >= "\U00020000" for each in core)
    return not readable or core in vocabulary._derive(_placeholders)


def _core(text: str) -> str:
    """Keep the letters, the digits, and the signs that make "&Hotel" or "Hotel ♥" a name."""
    return "".join(
        re.findall(rf"{LETTER}|[0-9&@+\u2600-\u27bf\U0001f000-\U0001faff]", text)
    ).lower()


def _placeholders(vocabulary: Vocabulary) -> frozenset[str]:
    return frozenset(map(_core, vocabulary._lists("personal")["placeholder"]))


def _private(key: str) -> StayguardError:
    return StayguardError(
        "sensitive_text",
        f"{key} seems to hold personal data, such as a person, an address, a phone or a booking "
        "number; take it out",
    )


def _invisible() -> StayguardError:
    return StayguardError(
        "unsafe_hotel_name",
        "hotelName holds an invisible or unknown character; type the name instead of pasting it",
    )


def _unsafe() -> StayguardError:
    return StayguardError(
        "unsafe_hotel_name",
        "hotelName holds a link, markup, a formula or an instruction; give the name alone",
    )
