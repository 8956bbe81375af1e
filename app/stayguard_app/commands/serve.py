"""Commands."""

from . import Command

COMMANDS: tuple[Command, ...] = ()
