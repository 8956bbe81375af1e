"""Every code that the product can give, read from its annotations and its source."""

import ast
import re
from collections.abc import Iterator
from pathlib import Path
from types import ModuleType
from typing import Any, Literal, NamedTuple, get_args, get_origin

from .schemas import is_record, members_of, result_of

_REFUSAL = re.compile("(invalid|unknown|unsafe|unsupported)_[a-z_]+")


class Code(NamedTuple):
    """A value that the key `key` of the record `owner` may have. A bare result has no key."""

    owner: str
    key: str
    value: str


def result_codes(rule: str) -> set[Code]:
    return set(_codes_in(result_of(rule), rule, ""))


def _codes_in(hint: Any, owner: str, key: str) -> Iterator[Code]:
    if get_origin(hint) is Literal:
        yield from (Code(owner, key, each) for each in get_args(hint) if isinstance(each, str))
    elif is_record(hint):
        for member in members_of(hint):
            yield from _codes_in(member.hint, hint.__name__, member.name)
    else:
        for argument in get_args(hint):
            yield from _codes_in(argument, owner, key)


def error_codes(package: ModuleType) -> set[str]:
    trees = [ast.parse(path.read_bytes()) for path in Path(package.__path__[0]).rglob("*.py")]
    codes: set[str] = set()
    relays: set[str] = set()
    for tree in trees:
        for code in _first_arguments(tree):
            codes |= _strings(code)
            # A code in a variable comes from a table in the same file, or from a caller.
            if isinstance(code, ast.Name):
                codes |= set(filter(_REFUSAL.fullmatch, _strings(tree)))
                functions = (each for each in ast.walk(tree) if isinstance(each, ast.FunctionDef))
                relays |= {each.name for each in functions if code in _first_arguments(each)}
    for node in (node for tree in trees for node in ast.walk(tree)):
        if isinstance(node, ast.Call) and getattr(node.func, "id", None) in relays:
            codes |= set(filter(_REFUSAL.fullmatch, _strings(node)))
    return codes


def _first_arguments(tree: ast.AST) -> Iterator[ast.expr]:
    for node in ast.walk(tree):
        match node:
            case ast.Call(func=ast.Name("StayguardError"), args=[code, *_]):
                yield code


def _strings(tree: ast.AST) -> set[str]:
    values = (node.value for node in ast.walk(tree) if isinstance(node, ast.Constant))
    return {value for value in values if isinstance(value, str)}
