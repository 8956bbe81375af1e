"""The shortest input for each way in which a target failed, kept as files."""

import hashlib
import traceback
from collections.abc import Callable
from pathlib import Path

from .target import BrokenPromise, to_bytes, to_text


def fault_of(check: Callable[[bytes], None], data: bytes) -> str | None:
    """Name what goes wrong, in words that do not depend on the input."""
    try:
        check(data)
    except BrokenPromise as broken:
        return f"broken: {broken}"
    except Exception as error:  # noqa: BLE001 - Any of them is a finding.
        frame = traceback.extract_tb(error.__traceback__)[-1]
        return f"{type(error).__name__} in {Path(frame.filename).name}:{frame.lineno}"
    return None


def shrink(check: Callable[[bytes], None], data: bytes, fault: str) -> bytes:
    text = to_text(data)
    size = len(text) // 2
    while size:
        for start in reversed(range(0, len(text), size)):
            shorter = text[:start] + text[start + size :]
            if fault_of(check, to_bytes(shorter)) == fault:
                text, data = shorter, to_bytes(shorter)
        size //= 2
    return data


def keep(folder: Path, fault: str, data: bytes) -> None:
    path = folder / hashlib.sha256(fault.encode()).hexdigest()[:12]
    if not path.exists() or len(data) < path.stat().st_size:
        path.write_bytes(data)
