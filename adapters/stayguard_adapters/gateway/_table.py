"""A table of the gateway file. An error names the key and never repeats its value."""

import difflib
import re
import tomllib
from collections.abc import Collection, Mapping
from pathlib import Path
from typing import Any, Final, TypeVar

from attrs import field, frozen

from stayguard import StayguardError

from .._saved import narrowed, read_bytes, western_text

_MAX_BYTES: Final = 1_000_000
_Default = TypeVar("_Default")


@frozen
class Table:
    entries: Mapping[str, Any] = field(repr=False)
    file: Path
    prefix: str = ""

    @classmethod
    def load(cls, file: Path) -> "Table":
        try:
            text = western_text(narrowed(read_bytes(file, _MAX_BYTES)))
            # What comes along when the text is pasted from a web page. Line numbers stay.
            text = re.sub("(?m)^```(?:toml)? *$", "", text.replace("\xa0", " "))
            return cls(tomllib.loads(text), file).folded()
        except OSError as error:
            cause = f"cannot be read: {error.strerror}; check the path"
        except StayguardError:
            raise
        except (ValueError, RecursionError) as error:
            place = "".join(re.findall(r" \(at [^()]*\)$", str(error)))
            mend = "give each key once, and put text in straight quotes: 'C:\\like\\this'"
            cause = f"is not TOML{place}; {mend}"
        raise StayguardError("invalid_input", f"the gateway file {file} {cause}")

    def folded(self) -> "Table":
        entries = {
            key.strip().lower().replace("-", "_"): each for key, each in self.entries.items()
        }
        if len(entries) < len(self.entries):
            raise self.fault("", "gives one key twice; keep the value that is right")
        return Table(entries, self.file, self.prefix)

    def __contains__(self, key: str) -> bool:
        return key in self.entries

    def fault(self, key: str, cause: str) -> StayguardError:
        name = (self.prefix + key).rstrip(".") or "the top"
        return StayguardError("invalid_input", f"in {self.file}, {name} {cause}")

    def allow(self, *keys: str) -> None:
        for key in self.entries:
            if key not in keys:
                near = difflib.get_close_matches(key, keys, 1)
                mend = f"did you mean {near[0]}?" if near else f"use {', '.join(keys)}"
                raise self.fault(ascii(key[:40])[1:-1], f"is not a setting; {mend}")

    def table(self, key: str, *, keep_keys: bool = False) -> "Table":
        value = self.entries.get(key, {})
        if not isinstance(value, dict):
            raise self.fault(key, f"must be a table, as in [{self.prefix}{key}]")
        inner = Table(value, self.file, f"{self.prefix}{key}.")
        return inner if keep_keys else inner.folded()

    def text(self, key: str) -> str:
        if not (value := self.optional(key, "")):
            raise self.fault(key, "is missing; add it")
        return value

    def optional(self, key: str, default: _Default) -> str | _Default:
        if key not in self.entries:
            return default
        value = self.entries[key]
        if not isinstance(value, str):
            raise self.fault(key, "must be text in quotes")
        return value.strip()

    def texts(self, key: str) -> list[str]:
        value = self.entries.get(key, [])
        if not isinstance(value, list) or not all(isinstance(each, str) for each in value):
            raise self.fault(key, 'must be a list of texts, as in ["a", "b"]')
        return value

    def choice(self, key: str, choices: Collection[str]) -> str:
        if (value := self.text(key).lower()) not in choices:
            raise self.fault(key, f"must be one of {', '.join(choices)}")
        return value

    def flag(self, key: str, default: bool) -> bool:
        if (word := self.spelt(key, default)) not in {"true", "false"}:
            raise self.fault(key, "must be true or false")
        return word == "true"

    def spelt(self, key: str, default: object) -> str:
        """Give a number or a flag as text, whether or not it stands in quotes."""
        return str(self.entries.get(key, default)).strip().lower()

    def seconds(self, key: str, default: float) -> float:
        value = self.spelt(key, default)
        if not re.fullmatch(r"[0-9]+(\.[0-9]+)?", value) or not 0 < float(value) <= 3600:
            raise self.fault(key, "must be a number of seconds up to 3600")
        return float(value)
