"""The batch between two commands. No document, file name or private value is kept."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Final

from attrs import define, field, validators
from filelock import FileLock

from stayguard import Batch, StayguardError, update_batch

from ..rpc import to_json
from . import storage

_MEND: Final = "start again with `stayguard import clear`"
_NUMBERS: Final = validators.deep_iterable(
    validators.instance_of(int), validators.instance_of(list)
)


@define
class State:
    batch: Batch = field(factory=Batch)
    app_currency: str = field(default="JPY", validator=validators.matches_re("[A-Z]{3}"))
    # By a digest of each input and what was read from it, the numbers that it got.
    seen: dict[str, list[int]] = field(
        factory=dict,
        validator=validators.deep_mapping(
            validators.instance_of(str), _NUMBERS, validators.instance_of(dict)
        ),
    )


class StateFile:
    def __init__(self, folder: Path) -> None:
        self._path = folder / "batch.json"

    def read(self) -> State:
        if not (saved := storage.load(self._path, _MEND)):
            return State()
        try:
            # Adding nothing checks the batch and gives it as records.
            batch = update_batch(saved["batch"], {"type": "add", "stays": []}, "2000-01-01")
            return State(batch, saved["app_currency"], saved["seen"])
        except (KeyError, TypeError, ValueError):
            raise storage.damaged(self._path, _MEND) from None

    @contextmanager
    def changing(self, *, afresh: bool = False) -> Iterator[State]:
        """Let one process at a time change the state. After an error nothing is written."""
        lock = FileLock(self._path.with_suffix(".lock"), mode=0o600)
        try:
            self._path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            lock.acquire()
        except OSError as error:
            raise storage.unusable(error) from None
        try:
            state = self._emptied() if afresh else self.read()
            yield state
            content = {"app_currency": state.app_currency, "seen": state.seen}
            storage.save(self._path, {**content, "batch": to_json(state.batch)})
        finally:
            lock.release()

    def _emptied(self) -> State:
        try:
            return State(app_currency=self.read().app_currency)
        except StayguardError as error:
            if error.code != "damaged_file":
                raise
            return State()
