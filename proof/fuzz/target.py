"""What a target is, and where its first inputs come from."""

import json
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from stayguard_app.conformance.vectors import vectors_of


class BrokenPromise(Exception):
    """The message is the promise, with no value in it, so that like findings count as one."""


def require(holds: object, promise: str) -> None:
    if not holds:
        raise BrokenPromise(promise)


@dataclass(frozen=True)
class Target:
    """`check` takes any bytes, and whatever it raises is a finding."""

    check: Callable[[bytes], None]
    seeds: Callable[[], Iterable[str]]
    is_json: bool = False
    # The bare rules, whose time must grow in step with a text's length.
    readers: Sequence[Callable[[str], object]] = ()

    def seed_bytes(self) -> list[bytes]:
        return list(dict.fromkeys(map(to_bytes, self.seeds())))


def to_bytes(text: str) -> bytes:
    return text.encode("utf-8", "surrogatepass")


def to_text(data: bytes) -> str:
    try:
        return data.decode("utf-8", "surrogatepass")
    except UnicodeDecodeError:
        return data.decode("utf-8", "ignore")


def to_object(data: bytes) -> dict[str, Any]:
    """Read a JSON object. Anything else stands for an empty one."""
    try:
        value = json.loads(to_text(data))
    except (ValueError, RecursionError):
        return {}
    return value if isinstance(value, dict) else {}


def inputs_of(*rules: str) -> Iterator[dict[str, Any]]:
    """Yield the vectors' inputs, but for those with a vocabulary, which is slow to build."""
    inputs = (vector["input"] for rule in rules for vector in vectors_of(rule))
    return (each for each in inputs if "vocabulary" not in each)


def texts_of(key: str, *rules: str) -> Iterator[str]:
    return (each[key] for each in inputs_of(*rules) if isinstance(each.get(key), str))


def resaved(text: str) -> str:
    """Give the text as a Windows editor would save it."""
    return "\ufeff" + text.replace("\n", "\r\n")


def decomposed(text: str) -> str:
    """Set the accents of Latin letters apart, as macOS and many a PDF do."""
    return re.sub("[À-ɏ]", lambda letter: unicodedata.normalize("NFD", letter[0]), text)


def can_be_resaved(text: str) -> bool:
    return "\r" not in text and not text.startswith("\ufeff")
