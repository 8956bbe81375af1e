"""The gateway file: which implementation plays each role."""

import importlib
import importlib.util
import re
import sys
from collections.abc import Mapping
from contextlib import ExitStack
from pathlib import Path
from types import ModuleType
from typing import Any, Final
from zoneinfo import ZoneInfo

from ._json import JsonEndpoint
from ._records import VALUES, Dialect
from ._table import Table

VERSION: Final = 1
ROLES: Final = ("endpoint", "agent_browser", "devtools", "playwright")
_FACTORY: Final = re.compile(r"(\w+(?:\.\w+)*):(\w+)")


def read_file(file: Path) -> tuple[dict[str, Any], Dialect]:
    """Give the arguments of `Gateway`, and how the deployment writes its values."""
    top = Table.load(file)
    version = top.spelt("version", "")
    if re.fullmatch("[0-9]{1,7}", version) and int(version) > VERSION:
        raise top.fault("version", f"is newer than {VERSION}; upgrade stayguard")
    if version != str(VERSION):
        raise top.fault("version", f"is missing or wrong; start the file with version = {VERSION}")
    top.allow("version", "time_zone", "date_format", "same_message_ids", "values", *ROLES)
    dialect = Dialect(_values(top.table("values")), _zone(top), _date_format(top))
    arguments: dict[str, Any] = {"same_message_ids": top.flag("same_message_ids", False)}
    if not any(role in top for role in ROLES):
        raise top.fault("", "names no role; add a table such as [endpoint]")
    with ExitStack() as opened:
        for role in filter(top.__contains__, ROLES):
            arguments[role] = _implementation(top, role)
            opened.callback(arguments[role].close)
        opened.pop_all()
    return arguments, dialect


def _implementation(top: Table, role: str) -> Any:
    table = top.table(role)
    use = table.text("use")
    if (role, use.lower()) == ("endpoint", "json"):
        path: Any = JsonEndpoint(table)
    elif (role, use.lower()) == ("playwright", "playwright"):
        if importlib.util.find_spec("playwright") is None:
            raise table.fault("use", 'needs a library: pip install "stayguard[playwright]"')
        from ._pages import PageReader

        path = PageReader(table)
    else:
        path = _from_factory(table, role, top.entries[role])
    if not path.operations():
        path.close()
        raise table.fault("", f"covers no operation; add one, such as [{role}.inbox]")
    return path


def _from_factory(table: Table, role: str, entries: Mapping[str, Any]) -> Any:
    if not (match := _FACTORY.fullmatch(table.text("use"))):
        shipped = {"endpoint": '"json" or ', "playwright": '"playwright" or '}.get(role, "")
        raise table.fault("use", f'must be {shipped}"module:factory"')
    options = {key: value for key, value in entries.items() if key.strip().lower() != "use"}
    try:
        path = getattr(_module(match[1], table.file.parent), match[2])(**options)
    except Exception as error:  # noqa: BLE001  Its words may hold a key.
        mend = "check the names, the options, and that the module is installed or beside the file"
        raise table.fault("use", f"failed with {type(error).__name__}; {mend}") from None
    methods = ["operations", "read", "close", *([] if role == "endpoint" else ["logged_in"])]
    if missing := [name for name in methods if not callable(getattr(path, name, None))]:
        raise table.fault("use", f"gave an object without {', '.join(missing)}; add it")
    return path


def _module(name: str, folder: Path) -> ModuleType:
    """Prefer a file beside the gateway file, under a name that shadows no installed module."""
    file = (folder / f"{name}.py").absolute()
    key = f"stayguard_gateway:{file}"
    if key in sys.modules:
        return sys.modules[key]
    spec = importlib.util.spec_from_file_location(key, file) if file.is_file() else None
    if spec is None or spec.loader is None:
        return importlib.import_module(name)
    module = sys.modules[key] = importlib.util.module_from_spec(spec)
    try:
        spec.loader.exec_module(module)
    except BaseException:
        del sys.modules[key]
        raise
    return module


def _values(values: Table) -> dict[str, dict[str, str]]:
    values.allow(*VALUES)
    found = {}
    for name in values.entries:
        words = values.table(name, keep_keys=True)
        found[name] = {
            " ".join(word.lower().split()): str(meaning).lower()
            if name == "available" and isinstance(meaning, bool)
            else words.choice(word, VALUES[name])
            for word, meaning in words.entries.items()
        }
    return found


def _zone(top: Table) -> ZoneInfo | None:
    name = top.optional("time_zone", None)
    try:
        return None if name is None else ZoneInfo(name)
    except (KeyError, ValueError, OSError):
        raise top.fault("time_zone", "must be a name such as Europe/Rome") from None


def _date_format(top: Table) -> str | None:
    form = top.optional("date_format", None)
    if form is not None and not all(re.search(f"%[{part}]", form) for part in ("Yy", "mbB", "d")):
        raise top.fault("date_format", "needs a day, a month and a year, as in %d/%m/%Y")
    return form
