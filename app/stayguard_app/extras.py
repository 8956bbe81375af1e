"""Naming the install line when a library is missing."""

from collections.abc import Iterator
from contextlib import contextmanager

from stayguard import StayguardError


@contextmanager
def needing(extra: str) -> Iterator[None]:
    try:
        yield
    except ModuleNotFoundError as error:
        raise StayguardError(
            "missing_extra",
            f"this needs the library {error.name}; in stayguard's checkout, "
            f'run: pip install ".[{extra}]"',
        ) from None
