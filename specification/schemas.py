"""JSON Schemas for each rule's input and output, from its annotations."""

import dataclasses
import inspect
import json
import typing
from collections.abc import Callable, Collection, Iterator, Mapping
from enum import Enum
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, NamedTuple, Union, get_args, get_origin

import stayguard
from stayguard_app.rpc import RULES

from .records import SHAPES, SHARED, Schema

_DIALECT = "https://json-schema.org/draft/2020-12/schema"
_PLAIN = {str: "string", bool: "boolean", int: "integer", float: "number", NoneType: "null"}


class Member(NamedTuple):
    name: str
    hint: Any
    is_required: bool


def members_of(owner: Any) -> Iterator[Member]:
    """Give a rule's inputs, or a record's keys."""
    hints = _hints(owner)
    if typing.is_typeddict(owner):
        required = {name: name in owner.__required_keys__ for name in hints}
    elif dataclasses.is_dataclass(owner):
        required = {
            each.name: each.default is each.default_factory is dataclasses.MISSING
            for each in dataclasses.fields(owner)
        }
    else:
        parameters = inspect.signature(owner).parameters.values()
        required = {each.name: each.default is each.empty for each in parameters}
    for name, is_required in required.items():
        if name[0] != "_":
            hint = hints[name] if isinstance(owner, type) else SHAPES.get(f"*.{name}", hints[name])
            yield Member(name, SHAPES.get(f"{owner.__name__}.{name}", hint), is_required)


def result_of(rule: str) -> Any:
    return SHAPES.get(f"{rule}.return") or _hints(getattr(stayguard, rule))["return"]


def _hints(owner: Any) -> dict[str, Any]:
    # A module may import a public record for its annotations only.
    names = {name: getattr(stayguard, name) for name in dir(stayguard)}
    names |= vars(inspect.getmodule(owner))
    return typing.get_type_hints(owner, localns=names, include_extras=True)


class _Writer:
    """Writes one document. An input may leave out or add a record's keys; an output may not."""

    def __init__(self, *, is_input: bool) -> None:
        self._is_input = is_input
        self._definitions: dict[str, Schema] = {}
        self._sources: dict[str, object] = {}

    def document(self, title: str, root: Schema) -> Schema:
        shared = {"$defs": dict(sorted(self._definitions.items()))} if self._definitions else {}
        return {"$schema": _DIALECT, "title": title, **root, **shared}

    def record(self, owner: Any) -> Schema:
        members = list(members_of(owner))
        if self._is_input:
            hints = {name: hint if needed else Union[hint, None] for name, hint, needed in members}  # noqa: UP007
            required = [each.name for each in members if each.is_required]
            if isinstance(owner, type):  # In a record, null and absence are the same.
                required = [name for name in required if not _may_be_null(hints[name])]
        else:
            hints = {each.name: each.hint for each in members}
            required = [name for name in hints if name != "message" or "code" not in hints]
        properties = {name: self.of(hint) for name, hint in hints.items()}
        closed = {} if self._is_input else {"additionalProperties": False}
        return {"type": "object", "properties": properties, "required": required, **closed}

    def of(self, hint: Any) -> Schema:
        origin, arguments = get_origin(hint), get_args(hint)
        if hint in (Any, object):
            return {}
        if origin is typing.NotRequired or origin is typing.Required:
            return self.of(arguments[0])
        if origin is Annotated:
            return {**self.of(arguments[0]), **dict(arguments[1:])}
        if origin is Literal:
            return {"enum": list(arguments)}
        if origin in (Union, UnionType):
            return self._either(arguments)
        if origin and issubclass(origin, Mapping):
            values = self.of(arguments[1])
            return {"type": "object", **({"additionalProperties": values} if values else {})}
        if origin is tuple and arguments[-1] is not ...:
            items = list(map(self.of, arguments))
            return {"type": "array", "prefixItems": items, "minItems": len(items), "items": False}
        if origin and issubclass(origin, Collection):
            return {"type": "array", "items": self.of(arguments[0])}
        return self._named(hint)

    def _named(self, hint: Any) -> Schema:
        if hint in _PLAIN:
            return {"type": _PLAIN[hint]}
        if isinstance(hint, type) and issubclass(hint, Enum):
            return {"enum": [each.value for each in hint]}
        if is_record(hint):
            return self._defined(hint.__name__, hint, lambda: self.record(hint))
        if getattr(hint, "__name__", "") not in SHARED:
            raise TypeError(f"{hint} has no schema; give it one in specification/records.py")
        name, schema = SHARED[hint.__name__]
        return self._defined(name, hint, lambda: schema)

    def _defined(self, name: str, source: object, make: Callable[[], Schema]) -> Schema:
        if name not in self._sources:
            self._sources[name] = source
            self._definitions[name] = make()
        elif self._sources[name] is not source:
            raise TypeError(f"one rule has two types named {name}; rename one")
        return {"$ref": f"#/$defs/{name}"}

    def _either(self, choices: tuple[Any, ...]) -> Schema:
        schemas = list(map(self.of, _as_json(choices) if self._is_input else choices))
        if anything := [each for each in schemas if each.keys() <= {"description"}]:
            return anything[0]
        if len(schemas) > 1 and all(each.keys() == {"type"} for each in schemas):
            return {"type": [each["type"] for each in schemas]}
        return {"anyOf": schemas} if len(schemas) > 1 else schemas[0]


def is_record(hint: object) -> bool:
    return dataclasses.is_dataclass(hint) or typing.is_typeddict(hint)


def _may_be_null(hint: Any) -> bool:
    if get_origin(hint) is Annotated:
        return _may_be_null(get_args(hint)[0])
    return hint is Any or NoneType in get_args(hint)


def _as_json(choices: tuple[Any, ...]) -> list[Any]:
    """Keep one of two ways to pass a value: `date | str` is a day, and `Stay | Mapping` a stay."""
    names = {getattr(each, "__name__", "") for each in choices}
    has_record = any(map(is_record, choices))
    dropped: list[object] = []
    if has_record or "Vocabulary" in names:
        dropped.append(Mapping[str, Any])
    if names & SHARED.keys() - {"Vocabulary"}:
        dropped.append(str)
    if str in choices and Mapping[str, Any] not in choices:  # A house file, parsed or not.
        dropped += filter(is_record, choices)
    return [each for each in choices if each not in dropped]


def input_schema(rule: str) -> Schema:
    writer = _Writer(is_input=True)
    root = {**writer.record(getattr(stayguard, rule)), "additionalProperties": False}
    return writer.document(f"The input of {rule}", root)


def output_schema(rule: str) -> Schema:
    writer = _Writer(is_input=False)
    return writer.document(f"The output of {rule}", writer.of(result_of(rule)))


def schema_files() -> dict[str, str]:
    return {
        f"{rule}.{side}.json": _written(make(rule)) + "\n"
        for rule in RULES
        for side, make in (("input", input_schema), ("output", output_schema))
    }


def _written(value: object, indent: str = "") -> str:
    """Indent JSON, but keep on one line what fits there."""
    line = json.dumps(value)
    if len(indent + line) <= 100 or not isinstance(value, dict):
        return line
    inner = indent + "  "
    members = (f"{inner}{json.dumps(key)}: {_written(item, inner)}" for key, item in value.items())
    return "{\n" + ",\n".join(members) + f"\n{indent}}}"
