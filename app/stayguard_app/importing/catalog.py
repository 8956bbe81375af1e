"""The hotel names that need no confirmation: a starter, the user's file, and those confirmed."""

import json
import os
import stat
from collections.abc import Iterable
from importlib.resources import files
from pathlib import Path
from typing import Final
from unicodedata import normalize

from stayguard import StayguardError

from ..private_files import replace_file
from . import storage

_MAX_BYTES: Final = 16 * 1024 * 1024
_MEND: Final = "repair or delete it"


class Catalog:
    def __init__(self, folder: Path, supplied: str | os.PathLike[str] | None = None) -> None:
        self._own = folder / "catalog.json"
        self._supplied = Path(supplied).expanduser() if supplied else None

    def names(self) -> frozenset[str]:
        starter = _lines(files(__package__).joinpath("starter.txt").read_text("utf-8"))
        supplied = _names_in(_read(self._supplied)[0]) if self._supplied else []
        listed = (*starter, *supplied, *self._confirmed())
        names = {normalize("NFC", name.strip()) for name in listed}
        # A list copied from a web page has no-break spaces, which nobody can see.
        return frozenset(names | {name.replace("\xa0", " ") for name in names})

    def add(self, names: Iterable[str]) -> None:
        """Remember confirmed names. The user's file grows too, and keeps its form."""
        names = list(names)
        if self._supplied:
            _append(self._supplied, names)
        storage.save(self._own, {"names": list(dict.fromkeys([*self._confirmed(), *names]))})

    def _confirmed(self) -> list[str]:
        names = storage.load(self._own, _MEND).get("names", [])
        if not _are_names(names):
            raise storage.damaged(self._own, _MEND)
        return list(names)


def _unavailable(cause: str) -> StayguardError:
    return StayguardError("hotel_catalog_unavailable", f"the catalog {cause}")


def _read(path: Path) -> tuple[str, str]:
    try:
        with path.open("rb") as file:
            raw = file.read(_MAX_BYTES + 1)
        if len(raw) <= _MAX_BYTES:
            encoding = storage.encoding_of(raw)
            if "\0" not in (text := raw.decode(encoding)):
                return text, encoding
    except OSError as error:
        raise _unavailable(f"cannot be read: {error.strerror}; check its path") from None
    except UnicodeDecodeError:
        pass
    raise _unavailable("is not a text file of up to 16 MB; save it as text, in UTF-8")


def _is_json(text: str) -> bool:
    # JSON behind a comment or a code fence must fail as JSON, not pass as lines of names.
    return text.lstrip().startswith(("[", "{")) or "[" in map(str.strip, text.splitlines())


def _names_in(text: str) -> list[str]:
    if not _is_json(text):
        return _lines(text)
    try:
        names = json.loads(text)
    except (ValueError, RecursionError):
        names = None
    if not _are_names(names):
        raise _unavailable("must be a JSON array of names, none empty, or have one name a line")
    return list(names)


def _are_names(value: object) -> bool:
    return isinstance(value, list) and all(isinstance(each, str) and each.strip() for each in value)


def _lines(text: str) -> list[str]:
    return [line for line in map(str.strip, text.splitlines()) if line and line[:2] != "# "]


def _append(path: Path, names: list[str]) -> None:
    text, encoding = _read(path)
    old = _names_in(text)
    if not (new := [name for name in dict.fromkeys(names) if name not in old]):
        return
    if _is_json(text):
        text = json.dumps([*old, *new], ensure_ascii=False, indent=1) + "\n"
    else:
        line_end = "\r\n" if "\r\n" in text else "\n"
        text = line_end.join([*text.splitlines(), *new, ""])
    try:
        data = text.encode(encoding)
    except UnicodeEncodeError:
        data = text.encode("utf-8-sig", "backslashreplace")
    try:
        replace_file(path.resolve(), data, stat.S_IMODE(path.stat().st_mode))
    except OSError as error:
        cause = f"cannot be written: {error.strerror}; confirm the name without --catalog"
        raise _unavailable(cause) from None
