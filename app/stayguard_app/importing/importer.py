"""The traveller's workflow. The kernel decides; this reads, looks up, remembers and reports."""

import hashlib
import json
import os
import re
import uuid
from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol, TypeAlias

import stayguard
from stayguard import StayguardError

from ..files import bad_input
from ..rpc import to_json
from .catalog import Catalog
from .report import Problem, Report, notices_for, row_of
from .storage import default_folder
from .wording import Words

if TYPE_CHECKING:
    from stayguard import CandidateReview, ExtractedStay, Rate, RateQuery
    from stayguard_adapters.ports import Model

    from .state import State

# A str is a document's text; a file must be given as a Path.
Source: TypeAlias = bytes | str | os.PathLike[str] | Callable[[], bytes]


class RateSource(Protocol):
    def rates(self, query: "RateQuery") -> Sequence["Rate"]:
        """Give the ECB's rates, or raise `StayguardError`."""


def _local_now() -> datetime:
    return datetime.now().astimezone()


class Importer:
    """One traveller's batch, kept in `folder`. Every method links whatever has become ready.

    Without `rates`, foreign prices are left out. `app_currency` is remembered once it is given.
    """

    def __init__(
        self,
        folder: str | os.PathLike[str] | None = None,
        *,
        catalog: str | os.PathLike[str] | None = None,
        rates: RateSource | None = None,
        model: "Model | None" = None,
        app_currency: str | None = None,
        language: str = "en",
        clock: Callable[[], datetime] = _local_now,
    ) -> None:
        from .state import StateFile

        if app_currency is not None and not re.fullmatch("[A-Z]{3}", app_currency):
            raise bad_input("the app's currency must be three letters, such as JPY or USD")
        home = Path(folder).expanduser() if folder else default_folder()
        self._file = StateFile(home)
        self._catalog = Catalog(home, catalog)
        self._rates, self._model = rates, model
        self._app_currency = app_currency
        self._words = Words(language)
        self._clock = clock

    def add(self, sources: Iterable[Source]) -> Report:
        """Read each source. One that an earlier call has read keeps its numbers and links."""
        from .reading import content_of, read_stays

        if isinstance(sources, str | bytes):
            raise bad_input("sources must be a list; put a single document in one")
        self._review(self._file.read())  # A bad catalog or state should not wait for the OCR.
        today = self._clock().date()
        found, faults = [], []
        for position, source in enumerate(sources, 1):
            try:
                content = content_of(source)
                stays, codes = read_stays(content, today, self._model)
                found.append((position, _digest(content, stays), stays))
            except StayguardError as error:
                codes = [error.code]
            faults += [(position, code) for code in codes]
        with self._file.changing() as state:
            positions, left_out = self._number(state, found)
        faults += [(position, "batch_full") for position in left_out]
        problems = [Problem(at, code, self._words.problem(code)) for at, code in sorted(faults)]
        return self._link(positions, problems)

    def fix(self, number: int, **changes: object) -> Report:
        """Change fields, or none, and make a new link for this stay alone. None clears a field."""
        return self._answer({"type": "fix", "number": number, "changes": changes})

    def confirm(self, names: Mapping[int, str]) -> Report:
        """Record that the user has confirmed these exact names. Never call it for a document."""
        with self._file.changing() as state:
            for number, name in names.items():
                self._apply(state, {"type": "confirm", "number": number, "hotel_name": name})
            self._catalog.add(names.values())
        return self._link(dict.fromkeys(names))

    def keep(self, *numbers: int) -> Report:
        """Settle likely duplicates as stays of their own."""
        return self._answer(*({"type": "keep", "number": number} for number in numbers))

    def drop(self, *numbers: int) -> Report:
        return self._answer(*({"type": "drop", "number": each} for each in dict.fromkeys(numbers)))

    def show(self) -> Report:
        """Report every stay that has not been dropped. This alone changes nothing."""
        state = self._file.read()
        kept = (each.number for each in state.batch.candidates if not each.dropped)
        return self._report(state, dict.fromkeys(kept), ())

    def clear(self) -> None:
        """Forget the batch, so that numbers start again. Confirmed names stay."""
        with self._file.changing(afresh=True):
            pass

    def _apply(self, state: "State", action: Mapping[str, Any]) -> None:
        state.batch = stayguard.update_batch(state.batch, action, self._clock().date())

    def _answer(self, *actions: Mapping[str, Any]) -> Report:
        with self._file.changing() as state:
            self._catalog.names()  # Fail before a link is withdrawn, not after.
            for action in actions:
                self._apply(state, action)
        return self._link(dict.fromkeys(action["number"] for action in actions))

    def _number(
        self, state: "State", found: Sequence[tuple[int, str, Sequence["ExtractedStay"]]]
    ) -> tuple[dict[int, int | None], list[int]]:
        """Give each stay's input by its number, and the inputs that find no room."""
        from stayguard.staylog.candidates import MAX_CANDIDATES

        positions: dict[int, int | None] = {}
        new: list[ExtractedStay] = []
        earlier, left_out = dict(state.seen), []
        for position, digest, stays in found:
            numbers = self._resumed(state, earlier.pop(digest, []))
            count = len(state.batch.candidates) + len(new)
            if not numbers and count + len(stays) > MAX_CANDIDATES:
                left_out.append(position)
            elif not numbers and stays:
                new += stays
                numbers = [count + 1 + at for at in range(len(stays))]
                state.seen[digest] = [*state.seen.get(digest, []), *numbers]
            positions |= dict.fromkeys(numbers, position)
        self._apply(state, {"type": "add", "stays": new})
        return positions, left_out

    def _resumed(self, state: "State", numbers: list[int]) -> list[int]:
        """Give the stays of an input that was read before, and renew links that will not do."""
        kept = [each for each in state.batch.candidates if each.number in numbers]
        kept = [each for each in kept if not each.dropped]
        is_other_currency = self._app_currency not in {None, state.app_currency}
        for each in kept:
            if not each.link:
                continue
            price = each.link.price
            may_convert = self._rates and price is not None and price.reason == "lookup_failed"
            is_stale = may_convert or (is_other_currency and price is not None)
            if is_stale or each.link.expires_at <= self._clock():
                self._apply(state, {"type": "fix", "number": each.number, "changes": {}})
        return [each.number for each in kept]

    def _review(self, state: "State") -> tuple["CandidateReview", ...]:
        now, currency = self._clock(), self._app_currency or state.app_currency
        names = self._catalog.names()
        return stayguard.review_batch(state.batch, names, now, now.date(), app_currency=currency)

    def _link(self, shown: dict[int, int | None], problems: Sequence[Problem] = ()) -> Report:
        # The look-ups come first, so that no lock is held across the network.
        lookups = self._look_up(each.query for each in self._review(self._file.read()))
        with self._file.changing() as state:
            state.app_currency = self._app_currency or state.app_currency
            ready = [each.number for each in self._review(state) if each.status == "ready"]
            now = self._clock()
            state.batch = stayguard.link_batch(
                state.batch,
                self._catalog.names(),
                now,
                now.date(),
                [uuid.uuid4() for _ in state.batch.candidates],
                lookups=lookups,
                app_currency=state.app_currency,
            )
        return self._report(state, dict.fromkeys(ready) | shown, problems)

    def _look_up(self, queries: Iterable["RateQuery | None"]) -> list[dict[str, Any]]:
        if self._rates is None:
            return []
        lookups = []
        for query in dict.fromkeys(filter(None, queries)):
            try:
                lookups.append({"query": query, "rates": self._rates.rates(query)})
            except StayguardError as error:
                if error.code == "unavailable":  # Each further stay would wait as long.
                    break
        return lookups

    def _report(
        self, state: "State", shown: Mapping[int, int | None], problems: Sequence[Problem]
    ) -> Report:
        reviews, now = self._review(state), self._clock()
        twins = {twin for each in reviews if each.number in shown for twin in each.duplicates}
        rows = tuple(
            row_of(stay, review, shown.get(stay.number), now, self._words)
            for stay, review in zip(state.batch.candidates, reviews, strict=True)
            if stay.number in shown or stay.number in twins
        )
        return Report(rows, tuple(problems), tuple(notices_for(rows, now, self._words)))


def _digest(content: bytes, stays: Sequence["ExtractedStay"]) -> str:
    return hashlib.sha256(json.dumps(to_json(stays)).encode() + content).hexdigest()
