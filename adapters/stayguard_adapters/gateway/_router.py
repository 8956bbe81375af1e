"""Carries out what `choose_path` decides."""

import logging
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, Final, NoReturn, TypeVar

from stayguard import StayguardError, choose_path

from .._web import MAX_WAIT, Passing
from ..ports import AdapterError
from ._roles import Operation

_VERBS: Final[Mapping[Operation, str]] = {
    "listings": "list_listings",
    "reservations": "list_reservations",
    "reservation": "lookup_reservation",
    "inbox": "check_inbox",
    "thread": "read_thread",
    "calendar": "inspect_calendar",
    "send": "send_reply",
}
# A path is left after two failures, unless there is no other to go to.
_MAX_TRIES: Final = 4
_Result = TypeVar("_Result")
_log: Final = logging.getLogger("stayguard.channels")


class Router:
    def __init__(
        self, paths: Mapping[str, Any], same_message_ids: bool, sleep: Callable[[float], None]
    ) -> None:
        """`paths` has the best role first."""
        self.paths, self._sleep = paths, sleep
        self.covers = {role: set(path.operations()) for role, path in paths.items()}
        for role, operations in self.covers.items():
            can_send = callable(getattr(paths[role], "send", None))
            if not operations <= set(_VERBS) or ("send" in operations and not can_send):
                mend = f"give some of {', '.join(_VERBS)}; send needs a method of that name"
                raise StayguardError("invalid_input", f"{role} has an unfit operation; {mend}")
        self.covers.get("devtools", set()).discard("send")
        # Under another id, an old message would confirm a send, and an answered one look new.
        if self.covering("send") and not same_message_ids:
            for role in self.covering("thread")[1:]:
                self.covers[role].remove("thread")

    def covering(self, operation: Operation) -> list[str]:
        return [role for role, operations in self.covers.items() if operation in operations]

    def described(self, dead: Collection[str] = ()) -> list[dict[str, Any]]:
        return [
            {
                "role": role,
                "operations": [_VERBS[each] for each in operations],
                "identity": "dead" if role in dead else "unchecked",
            }
            for role, operations in self.covers.items()
        ]

    def choose(self, operation: Operation) -> str:
        """Give a live role for a first attempt."""
        dead: dict[str, AdapterError] = {}
        return self._next(operation, [], dead) or self._give_up(operation, dead, {})

    def read(
        self, operation: Operation, convert: Callable[[object], _Result], **arguments: str
    ) -> tuple[str, _Result]:
        """Give the role that answered, and its answer."""
        attempts: list[dict[str, str]] = []
        dead: dict[str, AdapterError] = {}
        failed: dict[str, AdapterError] = {}
        role = self._next(operation, attempts, dead)
        while role:
            try:
                return role, self.read_by(role, operation, convert, arguments)
            except AdapterError as error:
                failure = failed[role] = error
            if failure.code == "unhealthy_identity":
                dead[role] = failure
            outcome = "server_error" if failure.code == "unavailable" else "refused"
            attempts.append({"role": role, "outcome": outcome})
            following = self._next(operation, attempts, dead)
            if following not in {None, role}:
                role = following
                continue
            tries = sum(each["role"] == role for each in attempts)
            wait = max(0.25 * 2**tries, getattr(failure, "wait", 0))
            may_pass = isinstance(failure, Passing) or failure.code == "unavailable"
            if not may_pass or tries >= _MAX_TRIES or wait > MAX_WAIT:
                break
            self._sleep(wait)
        self._give_up(operation, dead, failed)

    def read_by(
        self,
        role: str,
        operation: Operation,
        convert: Callable[[object], _Result],
        arguments: Mapping[str, str],
    ) -> _Result:
        with _contained():
            return convert(self.paths[role].read(operation, arguments))

    def identity_fault(self, role: str) -> AdapterError | None:
        if role == "endpoint":
            return None
        try:
            with _contained():
                if self.paths[role].logged_in() is True:
                    return None
        except AdapterError as error:
            return error
        hint = getattr(self.paths[role], "login_hint", "log in again in that browser")
        return AdapterError("unhealthy_identity", f"it is logged out; {hint}")

    def _next(
        self, operation: Operation, attempts: list[dict[str, str]], dead: dict[str, AdapterError]
    ) -> str | None:
        while True:
            # The desk asks for a send only once a person has approved its text.
            choice = choose_path(
                _VERBS[operation], self.described(dead), attempts=attempts, approved=True
            )
            role = choice.role
            is_known = any(each["role"] == role for each in attempts)
            if role is None or is_known or not (fault := self.identity_fault(role)):
                return role
            _log.warning("the gateway passed over %s (%s)", role, fault.code)
            dead[role] = fault

    def _give_up(
        self,
        operation: Operation,
        dead: Mapping[str, AdapterError],
        failed: Mapping[str, AdapterError],
    ) -> NoReturn:
        faults = {**failed, **dead}
        if not faults:
            mend = "add it to a role in the gateway file"
            raise AdapterError("not_supported", f"no gateway path covers {operation}; {mend}")
        codes = [fault.code for fault in faults.values()]
        causes = ". ".join(f"{role}: {fault.message}" for role, fault in faults.items())
        code = "unhealthy_identity" if "unhealthy_identity" in codes else codes[-1]
        raise AdapterError(code, f"the gateway's {operation} failed. {causes}")


@contextmanager
def _contained() -> Iterator[None]:
    """Another author's path may raise anything, in words that hold a key or a guest's data."""
    try:
        yield
    except AdapterError:
        raise
    except Exception as error:  # noqa: BLE001
        code = "unavailable" if isinstance(error, TimeoutError | ConnectionError) else "bad_answer"
        raise AdapterError(code, f"it raised {type(error).__name__}; check that path") from None
