"""The commands. Each module here loads fast, and imports its libraries only when it runs."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from typing import NamedTuple


class Command(NamedTuple):
    """`run`'s docstring is the help line. `extra` brings the libraries that it needs."""

    name: str
    add_arguments: Callable[[ArgumentParser], None] | None
    run: Callable[[Namespace], int]
    extra: str = "all"
