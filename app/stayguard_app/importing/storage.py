"""The files that importing keeps: versioned, readable by their owner only, replaced in one step."""

import json
import os
import re
import sys
from pathlib import Path
from typing import Any, Final

from stayguard import StayguardError

from ..private_files import replace_file

VERSION: Final = 1
# What Windows-1252 text has not: Shift_JIS's usual first bytes, and long runs beyond ASCII.
_NOT_WESTERN: Final = re.compile(rb"[\x81-\x83\x86-\x90\x98\x9d]|[\x80-\xff]{3}")


def default_folder() -> Path:
    """Written out by hand because `stayguard link` reads the catalog with no library installed."""
    if chosen := os.environ.get("STAYGUARD_IMPORT_DIR"):
        return Path(chosen).expanduser()
    if sys.platform == "win32":
        base = os.environ.get("LOCALAPPDATA") or "~/AppData/Local"
    elif sys.platform == "darwin":
        base = "~/Library/Application Support"
    else:
        base = os.environ.get("XDG_DATA_HOME") or "~/.local/share"
    return Path(os.path.expanduser(base), "stayguard", "import")


def encoding_of(raw: bytes) -> str:
    """Name the encoding of a short list or JSON file, in a form that also writes it back."""
    encoding = json.detect_encoding(raw)
    try:
        raw.decode(encoding)
    except UnicodeDecodeError:
        if encoding == "utf-8":
            return "cp932" if _NOT_WESTERN.search(raw) else "cp1252"
    return encoding


def unusable(error: OSError) -> StayguardError:
    return StayguardError(
        "storage_failed",
        f"the import folder cannot be used: {error.strerror}; name another with --dir",
    )


def damaged(path: Path, mend: str) -> StayguardError:
    return StayguardError("damaged_file", f"{path.name} in the import folder is damaged; {mend}")


def load(path: Path, mend: str) -> dict[str, Any]:
    """Read one of our own files. One that is absent is empty."""
    try:
        raw = path.read_bytes()
        content = json.loads(raw.decode(encoding_of(raw)))
    except FileNotFoundError:
        return {}
    except OSError as error:
        raise unusable(error) from None
    except (ValueError, RecursionError):
        content = None
    if not isinstance(content, dict) or type(content.get("version")) is not int:
        raise damaged(path, mend)
    if content["version"] != VERSION:
        raise StayguardError(
            "unsupported_version", f"{path.name} comes from a newer stayguard; upgrade to read it"
        )
    return content


def save(path: Path, content: dict[str, Any]) -> None:
    text = json.dumps({"version": VERSION, **content}, ensure_ascii=False, indent=1)
    try:
        replace_file(path, f"{text}\n".encode())
    except OSError as error:
        raise unusable(error) from None
