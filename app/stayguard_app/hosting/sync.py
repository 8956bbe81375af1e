"""`stayguard sync`, once or again and again."""

import sys
import time
from argparse import Namespace

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn

from stayguard import StayguardError

from ..desk import Desk
from ..desk.views import SyncReport, as_json
from ..terminal import BLOCKED, PASS, print_json
from . import printing
from .wiring import folder_of, open_desk


def sync_once(desk: Desk) -> SyncReport:
    console = Console(stderr=True)
    columns = (TextColumn("{task.description}"), BarColumn(), MofNCompleteColumn())
    with Progress(
        *columns, console=console, transient=True, disable=not console.is_terminal
    ) as bar:
        task = bar.add_task("Looking", total=None)
        return desk.sync(
            progress=lambda stage, done, total: bar.update(
                task, description=stage.title(), completed=done, total=total
            )
        )


def run(options: Namespace) -> int:
    folder, last = folder_of(options), None
    if not options.watch:
        with open_desk(folder, patient=True) as desk:
            report = sync_once(desk)
        _print(options, report)
        return BLOCKED if report.problems else PASS
    open_desk(folder).close()  # Wrong settings end the command now; later they only end a pass.
    while True:
        try:
            # Opened for each pass, so that a change of the settings takes effect.
            with open_desk(folder, patient=True) as desk:
                report = sync_once(desk)
        except StayguardError as error:
            report = SyncReport(0, 0, last.waiting if last else 0, (error.message,))
        news = (report.waiting, report.problems)
        if options.json or not last or report.drafted or news != (last.waiting, last.problems):
            _print(options, report)
        last = report
        time.sleep(options.every)


def _print(options: Namespace, report: SyncReport) -> None:
    if options.json:
        print_json(as_json(report))
    else:
        stamp = time.strftime("%H:%M ") if options.watch else ""
        printing.show(stamp + line for line in printing.sync_report(report))
    sys.stdout.flush()
