"""Diagnosing a notebook's cell, from what its kernel's folder holds."""

from __future__ import annotations

import contextlib
import os
import signal
import sys
import time
from dataclasses import replace
from pathlib import Path
from traceback import format_exception
from typing import NamedTuple

from logdoctor.api import Diagnoser
from logdoctor.engine.runner import TRANSIENT_KINDS
from logdoctor.environment.detect import is_about_finding_gpu
from logdoctor.environment.lookup import this_machine
from logdoctor.environment.model import GpuSample, Machine, Source, Watch
from logdoctor.environment.probe_journal import SourceOf, read_journal
from logdoctor.events import AllocationRefused, Event, Traceback
from logdoctor.live.processes import Job
from logdoctor.notebook import stderr_tee
from logdoctor.notebook.crash_state import Kernel
from logdoctor.parsing.loops import StepCounter
from logdoctor.parsing.scanner import Scan
from logdoctor.probe import census
from logdoctor.probe.journal import Journal
from logdoctor.report import Report
from logdoctor.sources import scan_bytes

RESTART = (
    "Restart the kernel before you try again: a framework reads its variables only once, and keeps "
    "the GPU memory that it has. Put any change in the first cell, above the imports."
)
NO_REASON = (
    "It printed no reason, so it was probably killed from outside: by a forced restart, or for "
    "using too much RAM."
)


class Cell(NamedTuple):
    name: str
    printed: str
    error: Exception | None  # without one, it is only asked whether it set a variable too late


def report_on_cell(
    folder: Path, cell: Cell, source_of: SourceOf, tenants: set[int]
) -> Report | None:
    """None unless logdoctor knows what went wrong. `tenants` had the GPUs before the kernel."""
    printed = cell.printed
    traceback = "".join(format_exception(cell.error)) if cell.error else ""
    scan = _scan(folder, cell.name, printed, traceback)
    if traceback and not any(event.is_problem for event in scan.events):
        return None
    if traceback:
        Journal(str(folder)).note("failure", holdings=census.holdings())
    machine, job = this_machine(sys.executable), Job(time.time(), None)
    job.roots, job.tenants_before_launch = {os.getpid()}, tenants
    gpu_samples = [GpuSample(lines=0, gpus=job.with_owners(machine.gpus))] if machine.gpus else []
    watch = Watch(
        gpu_samples=tuple(gpu_samples), exit_status=int(bool(traceback)), steps=_steps(printed)
    )
    report = _report(folder, scan, machine, watch, source_of)
    root = report.root_cause
    if traceback and (root is None or root.severity != "error" or report.unexplained):
        return None
    shown = [each for each in report.findings if each.severity != "info"]
    if not traceback:
        shown = [each for each in shown if each.cause == "bad-config"]
    update = {"story": [], "findings": shown, "notes": [*report.notes, RESTART]}
    return report.model_copy(update=update) if shown else None


def report_on_death(folder: Path, kernel: Kernel) -> Report:
    kills = None
    with contextlib.suppress(OSError, ValueError):
        kills = int((folder / stderr_tee.OOM_KILLS).read_text())
    scan = _scan(folder, "the last kernel", "", "")
    watch = Watch(exit_status=-signal.SIGKILL if kills else None, oom_kills=kills)
    machine = this_machine(sys.executable, gpu=None)
    report = _report(folder, scan, machine, watch, lambda _: Source("a cell"))
    story = [f"The last kernel died{f' while it ran {kernel.cell}' if kernel.cell else ''}."]
    if report.outcome != "failed" and not report.fails("error"):
        story.append(NO_REASON)
    return report.model_copy(update={"story": story, "outcome": "failed"})


def _report(
    folder: Path, scan: Scan, machine: Machine, watch: Watch, source_of: SourceOf
) -> Report:
    if probed := read_journal(str(folder), source_of):
        machine, watch = probed.added_to(machine, watch)
    return Diagnoser.create(machine).report([scan], watch)


def _scan(folder: Path, name: str, printed: str, traceback: str) -> Scan:
    """Python's own output comes first, so that its steps do not seem to outlive a native error."""
    earlier = _lines(_read(folder / stderr_tee.EARLIER_CELLS))
    parts = (printed.encode(errors="replace"), _read(folder / stderr_tee.THIS_CELL))
    log = b"".join([earlier, *map(_lines, parts), traceback.encode(errors="replace")])
    scan, first = scan_bytes(log, name), earlier.count(b"\n") + 1
    return replace(scan, events=[e for e in scan.events if e.last_line >= first or _lasts(e)])


def _lasts(event: Event) -> bool:
    """Whether a message of an earlier cell's still says something about this one."""
    if is_about_finding_gpu(event) or isinstance(event, AllocationRefused):
        return True
    return event.kind not in TRANSIENT_KINDS and not isinstance(event, Traceback)


def _steps(printed: str) -> int:
    tally = StepCounter()
    for line in printed.splitlines(keepends=True):
        tally.feed(line.encode(errors="replace"))
        tally.count()
    return tally.count()


def _read(path: Path) -> bytes:
    with contextlib.suppress(OSError):
        return path.read_bytes()
    return b""


def _lines(text: bytes) -> bytes:
    return text if text.endswith(b"\n") or not text else text + b"\n"
