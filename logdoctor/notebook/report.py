"""Build the report on a cell or on a crashed kernel, from the kernel's state folder."""

from __future__ import annotations

import contextlib
import os
import signal
import sys
import time
from dataclasses import dataclass, replace
from pathlib import Path
from traceback import format_exception

from logdoctor.api import Diagnoser
from logdoctor.engine.runner import TRANSIENT_KINDS
from logdoctor.environment.detect import is_about_finding_gpu
from logdoctor.environment.lookup import this_machine
from logdoctor.environment.model import GpuSample, Machine, Source, Watch
from logdoctor.environment.probe_journal import SourceOf, read_journal
from logdoctor.events import AllocationRefused, Event, Traceback
from logdoctor.live.place import SESSION, hosted_notebook
from logdoctor.live.processes import Job
from logdoctor.notebook.crash_state import CELL_LOG, EARLIER_CELLS_LOG, OOM_KILLS_FILE, KernelState
from logdoctor.parsing.loops import StepCounter
from logdoctor.parsing.scanner import Scan
from logdoctor.probe import memory
from logdoctor.probe.journal import Journal
from logdoctor.report import Place, Report
from logdoctor.sources import scan_bytes

RESTART_NOTE = (
    "Restart the kernel before you try again: it keeps its GPU memory and its imported packages."
)
NO_REASON = (
    "It printed no reason, so it was probably killed from outside: by a forced restart, or for "
    "using too much RAM."
)


@dataclass(frozen=True)
class Cell:
    name: str
    printed: str  # through `sys.stdout` and `sys.stderr`
    error: Exception | None  # if None, the cell is only checked for variables set too late


def report_on_cell(
    folder: Path, cell: Cell, source_of: SourceOf, other_gpu_pids: set[int]
) -> Report | None:
    """Return a report, or None unless logdoctor knows what went wrong.

    `other_gpu_pids` are the processes that were using the GPUs before this kernel did.
    """
    traceback = "".join(format_exception(cell.error)) if cell.error is not None else ""
    scan = _scan(folder, cell.name, cell.printed, traceback)
    if traceback:
        if not any(event.is_problem for event in scan.events):
            return None
        memory.record_failure(Journal(str(folder)))
    machine = this_machine(sys.executable)
    job = Job(time.time(), None)
    job.roots = {os.getpid()}
    job.tenants_before_launch = other_gpu_pids
    gpu_samples = [GpuSample(lines=0, gpus=job.with_owners(machine.gpus))] if machine.gpus else []
    watch = Watch(
        gpu_samples=tuple(gpu_samples),
        exit_status=1 if traceback else 0,
        steps=_count_steps(cell.printed),
    )
    report = _report(folder, scan, machine, watch, source_of)
    root = report.root_cause
    if traceback and (root is None or root.severity != "error" or report.unexplained):
        return None
    shown = [finding for finding in report.findings if finding.severity != "info"]
    if not traceback:
        shown = [finding for finding in shown if finding.cause == "bad-config"]
    update = {"story": [], "findings": shown, "notes": [*report.notes, RESTART_NOTE]}
    return report.model_copy(update=update) if shown else None


def report_on_crash(folder: Path, kernel: KernelState) -> Report:
    """Return a report on an earlier kernel that crashed and left `folder` behind."""
    kills = None
    with contextlib.suppress(OSError, ValueError):
        kills = int((folder / OOM_KILLS_FILE).read_text())
    scan = _scan(folder, "the last kernel", "", "")
    watch = Watch(exit_status=-signal.SIGKILL if kills else None, oom_kills=kills)
    machine = this_machine(sys.executable, gpu=None)
    report = _report(folder, scan, machine, watch, lambda _: Source("a cell"))
    when = f" while it ran {kernel.cell}" if kernel.cell else ""
    story = [f"The last kernel died{when}."]
    if report.outcome != "failed" and not report.fails("error"):
        story.append(NO_REASON)
    return report.model_copy(update={"story": story, "outcome": "failed"})


def _report(
    folder: Path, scan: Scan, machine: Machine, watch: Watch, source_of: SourceOf
) -> Report:
    place = Place(kind="notebook", name=hosted_notebook(os.environ), source=SESSION)
    watch = watch.model_copy(update={"place": place})
    if probed := read_journal(str(folder), source_of):
        machine, watch = probed.apply_to(machine, watch)
    return Diagnoser.create(machine).report([scan], watch)


def _scan(folder: Path, name: str, printed: str, traceback: str) -> Scan:
    """Scan earlier cells' stderr, what this cell printed, its native stderr, and its traceback.

    Printed text goes before native stderr, or its progress lines would suggest that the job had
    survived a native error.
    """
    earlier = _with_final_newline(_read(folder / EARLIER_CELLS_LOG))
    parts = (printed.encode(errors="replace"), _read(folder / CELL_LOG))
    log = b"".join([earlier, *map(_with_final_newline, parts), traceback.encode(errors="replace")])
    scan = scan_bytes(log, name)
    first_line = earlier.count(b"\n") + 1  # of this cell
    events = [
        event for event in scan.events if event.last_line >= first_line or _still_applies(event)
    ]
    return replace(scan, events=events)


def _still_applies(event: Event) -> bool:
    """Return True if a message from an earlier cell can explain a failure in this one."""
    if is_about_finding_gpu(event) or isinstance(event, AllocationRefused):
        return True
    return event.kind not in TRANSIENT_KINDS and not isinstance(event, Traceback)


def _count_steps(printed: str) -> int:
    counter = StepCounter()
    for line in printed.splitlines(keepends=True):
        counter.feed(line.encode(errors="replace"))
        counter.count()  # each call reads only the last few lines that were fed
    return counter.count()


def _read(path: Path) -> bytes:
    with contextlib.suppress(OSError):
        return path.read_bytes()
    return b""


def _with_final_newline(text: bytes) -> bytes:
    return text if text.endswith(b"\n") or not text else text + b"\n"
