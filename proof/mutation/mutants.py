"""The mutants of one source file."""

import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Final, NamedTuple

import libcst as cst
from libcst.metadata import CodeRange, MetadataWrapper, PositionProvider
from mutmut.mutation.mutators import mutation_operators

# A port may word a message as it likes, so no test pins what only goes into one.
_WORDING_CALLS: Final = re.compile("invalid|StayguardError|_bad_payload")
_NAMING_CALLS: Final = re.compile("_?as_[a-z_]+")
_WORDING_TABLES: Final = re.compile("_?[A-Z_]*MESSAGES?")
_NEVER_RUN: Final = (cst.Annotation, cst.Decorator, cst.Import, cst.ImportFrom)
# Nothing that they hold reaches a result.
_TYPING: Final = re.compile(r"TypeAlias|TypeVar\(|^__(all|slots)__")


class Mutant(NamedTuple):
    path: str
    # The function, or the name that a statement at module level assigns.
    owner: str
    line: int
    before: str
    after: str
    # Tells equal changes in one owner apart.
    repeat: int
    start: int
    end: int
    code: str

    @property
    def name(self) -> str:
        """It survives edits elsewhere in the file."""
        repeat = f" #{self.repeat}" if self.repeat > 1 else ""
        return f"{self.path} {self.owner}: {self.before} -> {self.after}{repeat}"

    def applied(self, source: str) -> str:
        return source[: self.start] + self.code + source[self.end :]


def mutants_of(kernel: Path, path: str) -> list[Mutant]:
    source = (kernel / path).read_text("utf-8")
    wrapper = MetadataWrapper(cst.parse_module(source))
    positions, module = wrapper.resolve(PositionProvider), wrapper.module
    starts = [0, *(match.end() for match in re.finditer("\n", source))]
    repeats: Counter[tuple[str, str, str]] = Counter()
    found = []
    for owner, node, is_wording in _walk(module, module, "", is_wording=False):
        place: CodeRange | None = positions.get(node)
        if place is None or is_wording:
            continue
        start = starts[place.start.line - 1] + place.start.column
        end = starts[place.end.line - 1] + place.end.column
        for changed in _changes(module, node):
            code = module.code_for_node(_bare(changed))
            before, after = _difference(source[start:end], code)
            repeats[owner, before, after] += 1
            repeat = repeats[owner, before, after]
            if not source[start:end].strip():
                continue
            line = place.start.line
            found.append(Mutant(path, owner, line, before, after, repeat, start, end, code))
    return found


def _bare(node: cst.CSTNode) -> cst.CSTNode:
    """A node's position leaves out its own brackets and the spaces around an operator."""
    if isinstance(node, cst.BaseCompOp):
        space = cst.SimpleWhitespace("")
        return node.with_changes(whitespace_before=space, whitespace_after=space)
    if getattr(node, "lpar", None) and not isinstance(node, cst.Tuple | cst.GeneratorExp):
        return node.with_changes(lpar=[], rpar=[]) if _has_own_brackets(node) else node
    return node


def _has_own_brackets(node: cst.CSTNode) -> bool:
    # What is left of `not (a or b)` needs its brackets.
    return not isinstance(node, cst.BooleanOperation | cst.NamedExpr | cst.IfExp)


def _changes(module: cst.Module, node: cst.CSTNode) -> Iterator[cst.CSTNode]:
    for kind, _, operator in mutation_operators:
        if isinstance(node, kind):
            for changed in operator(node):
                if not _only_rewords(module, node, changed):
                    yield changed


def _only_rewords(module: cst.Module, node: cst.CSTNode, changed: cst.CSTNode) -> bool:
    if not (isinstance(node, cst.Call) and isinstance(changed, cst.Call)):
        return False
    pairs = enumerate(zip(node.args, changed.args, strict=False))
    differing = [at for at, (old, new) in pairs if old is not new]
    is_swap = len(node.args) == len(changed.args) and len(differing) == 1
    return is_swap and _is_wording(module, node, differing[0])


def _is_wording(module: cst.Module, call: cst.Call, index: int) -> bool:
    name = module.code_for_node(call.func)
    if name == "cast":  # Only a type checker reads the first argument.
        return index == 0
    if _WORDING_CALLS.fullmatch(name):
        return index == len(call.args) - 1
    value = call.args[index].value
    is_label = isinstance(value, cst.BaseString) or module.code_for_node(value) == "name"
    return index == 1 and is_label and bool(_NAMING_CALLS.fullmatch(name))


def _walk(
    module: cst.Module, node: cst.CSTNode, owner: str, *, is_wording: bool
) -> Iterator[tuple[str, cst.CSTNode, bool]]:
    if isinstance(node, _NEVER_RUN):
        return
    if isinstance(node, cst.ClassDef):
        # Only methods: a field's default is fixed once the class is made.
        for member in node.body.body:
            if isinstance(member, cst.FunctionDef):
                name = owner or f"{node.name.value}.{member.name.value}"
                yield from _walk(module, member, name, is_wording=False)
        return
    if not owner and isinstance(node, cst.If):
        return
    if not owner and isinstance(node, cst.FunctionDef):
        owner = node.name.value
    elif not owner and isinstance(node, cst.Assign | cst.AnnAssign):
        if _TYPING.search(module.code_for_node(node)):
            return
        target = node.target if isinstance(node, cst.AnnAssign) else node.targets[0].target
        owner = module.code_for_node(target)
    if owner:
        yield owner, node, is_wording
    for child in node.children:
        worded = is_wording or (
            isinstance(node, cst.Call)
            and any(
                child is each and _is_wording(module, node, at) for at, each in enumerate(node.args)
            )
        )
        if isinstance(node, cst.DictElement) and _WORDING_TABLES.fullmatch(owner):
            worded = worded or child is node.value
        yield from _walk(module, child, owner, is_wording=worded)


def _difference(before: str, after: str) -> tuple[str, str]:
    """Keep the words that differ, and three on each side."""
    old, new = before.split(), after.split()
    head = tail = 0
    while head < min(len(old), len(new)) and old[head] == new[head]:
        head += 1
    while tail < min(len(old), len(new)) - head and old[-1 - tail] == new[-1 - tail]:
        tail += 1
    head, tail = max(0, head - 3), max(0, tail - 3)
    shown = [" ".join(words[head : len(words) - tail]) for words in (old, new)]
    first, second = (each if len(each) <= 110 else f"{each[:70]} … {each[-35:]}" for each in shown)
    return first, second
