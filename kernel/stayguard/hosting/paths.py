"""Which way to reach a platform: its endpoint, or one of three browser roles."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Final, Literal, NamedTuple, TypeAlias, get_args

from .._errors import invalid
from .._values import as_choice, as_list, as_object, as_texts
from ._options import as_flag
from .operations import CHANNEL_READS, WRITE, classify_operation

# Best first.
PathRole: TypeAlias = Literal["endpoint", "agent_browser", "devtools", "playwright"]
Identity: TypeAlias = Literal["alive", "dead", "unchecked"]
PathOutcome: TypeAlias = Literal[
    "ok", "server_error", "timeout", "connection_error", "refused", "accepted", "maybe_sent"
]
PathReason: TypeAlias = Literal[
    "mutation",
    "unknown_operation",
    "may_have_been_sent",
    "already_attempted",
    "paths_failed",
    "refused",
    "unhealthy_identity",
    "read_only_path",
    "not_approved",
    "no_path",
]
DeskMode: TypeAlias = Literal["sending", "read_only", "unavailable"]

_HARD_FAILURES: Final = frozenset({"server_error", "timeout", "connection_error"})
_NOTHING_LEFT: Final = frozenset({"refused", "connection_error"})


@dataclass(frozen=True, slots=True)
class PathChoice:
    """`unhealthy` lists the roles that were wanted but are logged out: tell a person."""

    ok: bool
    role: PathRole | None
    check_identity: bool
    reasons: tuple[PathReason, ...]
    unhealthy: tuple[PathRole, ...] = ()

    def __bool__(self) -> bool:
        return self.ok


class _Path(NamedTuple):
    role: PathRole
    operations: tuple[str, ...]
    identity: Identity


def choose_path(
    operation: str,
    paths: Sequence[Mapping[str, Any]],
    *,
    attempts: Sequence[Mapping[str, Any]] = (),
    approved: bool = False,
) -> PathChoice:
    """Give the role to use next. `attempts` are the calls made so far for this operation."""
    verdict, known, tried = classify_operation(operation), _as_paths(paths), _as_attempts(attempts)
    as_flag(approved, "approved")
    if not verdict:
        return PathChoice(False, None, False, verdict.reasons)
    if operation == WRITE and tried:
        stayed = _NOTHING_LEFT.issuperset(outcome for _, outcome in tried)
        return PathChoice(
            False, None, False, ("already_attempted" if stayed else "may_have_been_sent",)
        )
    obstacles: set[PathReason] = set()
    unhealthy: list[PathRole] = []
    for path in (each for each in known if operation in each.operations):
        outcomes = [outcome for role, outcome in tried if role == path.role]
        obstacle = _obstacle(path, outcomes, is_write=operation == WRITE, approved=approved)
        if obstacle is None:
            must_check = path.role != "endpoint" and path.identity == "unchecked"
            return PathChoice(True, path.role, must_check, (), tuple(unhealthy))
        obstacles.add(obstacle)
        if obstacle == "unhealthy_identity":
            unhealthy.append(path.role)
        # A browser is for an outage. It is no way round a platform that has said no.
        if obstacle == "refused" or "endpoint" in unhealthy:
            break
    reasons = tuple(reason for reason in get_args(PathReason) if reason in obstacles)
    return PathChoice(False, None, False, reasons or ("no_path",), tuple(unhealthy))


def desk_mode(paths: Sequence[Mapping[str, Any]]) -> DeskMode:
    """Tell what a desk can do with these paths. A send that cannot be re-read is not offered."""
    usable = {each for each in (*CHANNEL_READS, WRITE) if choose_path(each, paths, approved=True)}
    if WRITE in usable and usable & {"read_thread", "verify_sent"}:
        return "sending"
    return "read_only" if usable - {WRITE} else "unavailable"


def _obstacle(
    path: _Path, outcomes: Sequence[PathOutcome], *, is_write: bool, approved: bool
) -> PathReason | None:
    if is_write and path.role == "devtools":
        return "read_only_path"
    if path.identity == "dead":
        return "unhealthy_identity"
    if is_write and path.role == "playwright" and not approved:
        return "not_approved"
    if "refused" in outcomes:
        return "refused"
    if len(outcomes) >= 2 and _HARD_FAILURES.issuperset(outcomes[-2:]):
        return "paths_failed"
    return None


def _as_paths(values: object) -> list[_Path]:
    paths: dict[PathRole, _Path] = {}
    for value in as_list(values, "paths"):
        path = as_object(value, "a path", ("role", "operations"))
        role: PathRole = as_choice(path["role"], "path.role", get_args(PathRole))
        if role in paths:
            raise invalid("two paths have the same role; join their operations")
        identity = "unchecked" if path.get("identity") is None else path["identity"]
        paths[role] = _Path(
            role,
            as_texts(path["operations"], "path.operations"),
            as_choice(identity, "path.identity", get_args(Identity)),
        )
    return [paths[role] for role in get_args(PathRole) if role in paths]


def _as_attempts(values: object) -> list[tuple[PathRole, PathOutcome]]:
    rows = (as_object(each, "an attempt") for each in as_list(values, "attempts"))
    return [
        (
            as_choice(row.get("role"), "attempt.role", get_args(PathRole)),
            as_choice(row.get("outcome"), "attempt.outcome", get_args(PathOutcome)),
        )
        for row in rows
    ]
