"""Everything that users may rely on, one fact a line, so that any change shows in a difference."""

import argparse
import asyncio
import inspect
import pkgutil
from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack
from importlib import import_module
from tempfile import TemporaryDirectory
from types import ModuleType, NoneType, UnionType
from typing import Any, ForwardRef, Literal, Union, get_args, get_origin

import stayguard
import stayguard_adapters
import stayguard_app
from stayguard_app import cli
from stayguard_app.commands.mcp import GROUPS
from stayguard_app.mcp_tools.server import open_server
from stayguard_app.rpc import RULES

from .codes import error_codes, result_codes

_HEADER = "# Written by `python -m specification`. A line that goes or changes may break a user."
_PROTOCOLS = {"__bool__", "__call__", "__enter__", "__iter__", "__len__"}


def surface() -> str:
    names = (line for module in _public_modules() for line in _names_of(module))
    commands = _commands("stayguard", cli._parser())
    return "\n".join([_HEADER, *names, *commands, *_tools(), *_codes()]) + "\n"


def _public_modules() -> Iterator[ModuleType]:
    """A package with `__all__` speaks for the modules in it. In the app, only those are public."""
    yield stayguard
    yield from _modules_in(stayguard_adapters)
    for each in pkgutil.iter_modules(stayguard_app.__path__, "stayguard_app."):
        if each.ispkg and hasattr(module := import_module(each.name), "__all__"):
            yield module
    yield import_module("stayguard_app.mcp_tools.booking")


def _modules_in(package: ModuleType) -> Iterator[ModuleType]:
    for each in pkgutil.iter_modules(package.__path__, f"{package.__name__}."):
        if "._" not in each.name:
            yield (module := import_module(each.name))
            if each.ispkg and not hasattr(module, "__all__"):
                yield from _modules_in(module)


def _names_of(module: ModuleType) -> Iterator[str]:
    own = (
        name
        for name, value in vars(module).items()
        if name[0] != "_" and getattr(value, "__module__", None) == module.__name__
    )
    for name in sorted(getattr(module, "__all__", own)):
        value, path = getattr(module, name), f"{module.__name__}.{name}"
        if inspect.isclass(value):
            yield from _class(path, value)
        else:
            yield path + (_signature(value) if inspect.isfunction(value) else "")


def _class(path: str, owner: type) -> Iterator[str]:
    ours = [each for each in owner.__mro__ if each.__module__.startswith("stayguard")]
    members = {name: value for each in reversed(ours) for name, value in vars(each).items()}
    is_made = "__init__" in members and not members.get("_is_protocol")
    yield f"class {path}" + (_signature(members["__init__"], returns=False) if is_made else "")
    for name, member in sorted(members.items()):
        if name[0] == "_" and name not in _PROTOCOLS:
            continue
        if inspect.isfunction(function := getattr(member, "__func__", member)):
            yield f"{path}.{name}{_signature(function)}"
        elif isinstance(member, property):
            yield f"{path}.{name}"


def _signature(function: Any, *, returns: bool = True) -> str:
    """Unlike a signature's own text, this is the same in every Python version."""
    signature = inspect.signature(function)
    parts: list[str] = []
    for name, each in signature.parameters.items():
        if each.kind is each.KEYWORD_ONLY and not any(part[0] == "*" for part in parts):
            parts.append("*")
        stars = "*" * (each.kind is each.VAR_POSITIONAL) + "**" * (each.kind is each.VAR_KEYWORD)
        hint = "" if each.annotation is each.empty else f": {_hint(each.annotation)}"
        default = "" if each.default is each.empty else f" = {_default(each.default)}"
        parts += [] if name in {"self", "cls"} else [stars + name + hint + default]
    result = f" -> {_hint(signature.return_annotation)}" if returns else ""
    return f"({', '.join(parts)}){result}"


def _default(value: object) -> str:
    return repr(value) if value == () or type(value) in {NoneType, bool, int, float, str} else "..."


def _hint(hint: Any) -> str:
    origin, arguments = get_origin(hint), get_args(hint)
    if origin is Literal:
        return " | ".join(map(repr, arguments))
    if origin in (Union, UnionType):
        return " | ".join(map(_hint, arguments))
    if isinstance(hint, list):
        return f"[{', '.join(map(_hint, hint))}]"
    if origin:
        return _hint(origin) + _hint(list(arguments))
    if isinstance(hint, ForwardRef):
        return hint.__forward_arg__
    return {NoneType: "None", ...: "..."}.get(hint) or str(getattr(hint, "__name__", hint))


def _commands(name: str, parser: argparse.ArgumentParser) -> Iterator[str]:
    yield f"$ {name}"
    for action in parser._actions:
        if isinstance(action, argparse._SubParsersAction):
            for word, command in sorted(action.choices.items()):
                yield from _commands(f"{name} {word}", command)
        elif action.dest != "help":
            yield f"$ {name} {_argument(action)}"


def _argument(action: argparse.Action) -> str:
    value = "|".join(map(str, action.choices or ())) or action.dest.upper()
    value += "..." * (action.nargs in {"*", "+"})
    words = " ".join([*action.option_strings, *([] if action.nargs == 0 else [value])])
    is_required = action.required if action.option_strings else action.nargs not in {"?", "*"}
    return words if is_required else f"[{words}]"


def _tools() -> Iterator[str]:
    with TemporaryDirectory() as folder, ExitStack() as resources:
        arguments = ["--demo", "--offline", "--stays-dir", folder, "--store", f"{folder}/store"]
        options = cli._parser().parse_args(["mcp", *arguments])
        tools = asyncio.run(open_server(GROUPS, options, resources).list_tools())
    for tool in sorted(tools, key=lambda each: each.name):
        required = tool.input_schema.get("required", ())
        names = (each + "?" * (each not in required) for each in tool.input_schema["properties"])
        yield f"tool {tool.name}({', '.join(names)})"


def _codes() -> Iterator[str]:
    values = defaultdict(set)
    for code in (code for rule in RULES for code in result_codes(rule)):
        values[f"{code.owner}.{code.key}".rstrip(".")].add(code.value)
    for package in (stayguard, stayguard_adapters, stayguard_app):
        values[f"{package.__name__} errors"] = error_codes(package)
    for place, codes in sorted(values.items()):
        yield from (f"code {place}: {code}" for code in sorted(codes))
