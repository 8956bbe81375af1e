"""Putting a mutant into a kernel that is already imported."""

import ast
import inspect
import sys
from collections.abc import Iterator
from functools import cached_property
from types import CodeType, ModuleType
from typing import Any

from stayguard.text.vocabulary import BUILT_IN


def kernel_modules() -> list[ModuleType]:
    return [each for name, each in sys.modules.items() if name.partition(".")[0] == "stayguard"]


def forget_caches() -> None:
    BUILT_IN._derived.clear()
    for module in kernel_modules():
        for value in vars(module).values():
            if hasattr(value, "cache_clear") and not isinstance(value, type):
                value.cache_clear()


def patch(module: ModuleType, owner: str, source: str) -> None:
    tree = ast.parse(source)
    definition = next(_definitions(tree, owner.split(".")), None)
    if definition is None:
        _rebind_constants(module, tree, {name.strip(" ()") for name in owner.split(",")})
        return
    function = _function(module, owner)
    function.__code__ = next(_codes(compile(tree, str(module.__file__), "exec"), owner))
    arguments = definition.args
    function.__defaults__ = tuple(_value(module, each) for each in arguments.defaults)
    function.__kwdefaults__ = {
        each.arg: _value(module, default)
        for each, default in zip(arguments.kwonlyargs, arguments.kw_defaults, strict=True)
        if default
    }


def _definitions(scope: ast.Module | ast.ClassDef, names: list[str]) -> Iterator[ast.FunctionDef]:
    for node in reversed(scope.body):  # An overload comes before the function itself.
        if isinstance(node, ast.FunctionDef) and [node.name] == names:
            yield node
        elif isinstance(node, ast.ClassDef) and node.name == names[0]:
            yield from _definitions(node, names[1:])


def _function(module: ModuleType, owner: str) -> Any:
    found: Any = module
    for name in owner.split("."):
        found = vars(found)[name]
    if isinstance(found, property | cached_property):
        found = found.fget if isinstance(found, property) else found.func
    return inspect.unwrap(found)


def _codes(code: CodeType, owner: str) -> Iterator[CodeType]:
    for each in reversed(code.co_consts):
        if isinstance(each, CodeType):
            yield from [each] if each.co_qualname == owner else _codes(each, owner)


def _value(module: ModuleType, node: ast.expr) -> object:
    return eval(compile(ast.Expression(node), str(module.__file__), "eval"), vars(module))


def _rebind_constants(module: ModuleType, tree: ast.Module, changed: set[str]) -> None:
    """Assign these names again, and each constant made of them, in any module."""
    for node in tree.body:
        names = {each.id for each in ast.walk(node) if isinstance(each, ast.Name)}
        if not isinstance(node, ast.Assign | ast.AnnAssign) or changed.isdisjoint(names):
            continue
        before = dict(vars(module))
        exec(compile(ast.Module([node], []), str(module.__file__), "exec"), vars(module))  # noqa: S102
        for name, old in before.items():
            if (new := vars(module)[name]) is not old:
                changed.add(name)
                _pass_on(name, old, new)


def _pass_on(name: str, old: object, new: object) -> None:
    for module in kernel_modules():
        if name in vars(module) and vars(module)[name] is old:
            tree = ast.parse(inspect.getsource(module))
            # Two modules may each have a constant of this name and value.
            if any(isinstance(each, ast.alias) and each.name == name for each in ast.walk(tree)):
                setattr(module, name, new)
                _rebind_constants(module, tree, {name})
