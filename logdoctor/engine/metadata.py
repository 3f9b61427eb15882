"""What a report holds beside its diagnosis: notes, the stack, and the events."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from logdoctor import events as ev
from logdoctor.analysis.case import WHEN, Case
from logdoctor.analysis.gpu_memory import holders_phrase
from logdoctor.environment.model import Gpu, Machine
from logdoctor.parsing.scanner import Scan
from logdoctor.phrases import printable, size
from logdoctor.report import EventRecord, Fact

EMPTY = (
    "The log is empty. GPU errors go to stderr, so `2>&1` may be missing, "
    "and TF_CPP_MIN_LOG_LEVEL=3 hides most of them."
)
HIDDEN_BY_LEVEL = {"2": "warnings", "3": "warnings and errors"}
FACT_NAMES = {
    "release": "framework release",
    "cuda_major": "CUDA of the build",
    "gpu": "GPU",
    "capability": "compute capability",
    "driver_cuda": "CUDA of the driver",
    "python": "Python",
    "work": "kind of work",
}
UNRECORDED = (
    "recent_lines",
    "last_text",
    "cells",
    "captured",
    "loops",
    "outermost_file",
    "numbers",
    "matched",
)


def notes(case: Case, scans: Sequence[Scan]) -> list[str]:
    found = [
        f"{scan.source}: {note}" if len(scans) > 1 else note
        for scan in scans
        for note in scan.notes
    ]
    return list(map(printable, [*found, *case.machine.notes, *_remarks(case)]))


def _remarks(case: Case) -> list[str]:
    if case.is_preflight:
        return [_inventory(case.machine)]
    ends = case.all(ev.LogEnd)
    is_empty = bool(ends) and not any(end.line or end.cells for end in ends)
    if is_empty and case.watch.exit_status is None and not case.watch.stall:
        return [EMPTY]
    level = case.env.get("TF_CPP_MIN_LOG_LEVEL", "")
    if case.story.has_failed and level in HIDDEN_BY_LEVEL:
        hidden = HIDDEN_BY_LEVEL[level]
        return [f"TF_CPP_MIN_LOG_LEVEL={level} is hiding {hidden}. Set it to 0 to see them."]
    return []


def _inventory(machine: Machine) -> str:
    shown = [
        name
        for name in sorted(machine.stack_packages)
        if not name.startswith("nvidia") or "cudnn" in name
    ]
    packages = ", ".join(f"{name} {machine.packages[name]}" for name in shown)
    driver = (
        f" The driver is {machine.driver}, for CUDA up to {machine.cuda}." if machine.driver else ""
    )
    if not packages:
        return (
            f"This interpreter has no JAX, TensorFlow or PyTorch; --python names another.{driver}"
        )
    return f"Installed: {packages}.{driver}"


def stack_facts(case: Case) -> list[Fact]:
    return [
        Fact(name=name, value=printable(value), source=source)
        for name, value, source in _facts(case)
    ]


def _facts(case: Case) -> Iterator[tuple[str, str, str]]:
    stack, ending = case.stack, case.story.ending
    for name, source in stack.sources.items():
        value = getattr(stack, name)
        yield FACT_NAMES.get(name, name), str(getattr(value, "name", value)), source
    if stack.side_frameworks:
        names = ", ".join(each.name for each in stack.side_frameworks)
        yield "other frameworks", names, "the log" if case.has(ev.FrameworkSign) else "the packages"
    when = "at the time" if case.watch.gpu_samples else WHEN.get(case.machine.origin, "")
    for gpu in case.gpus(ending.event if ending else None):
        yield f"GPU {gpu.index}", _state(gpu), when


def _state(gpu: Gpu) -> str:
    if gpu.total is None or gpu.used is None:
        return f"{gpu.name or 'a GPU'}, memory unknown"
    holders = f" by {holders_phrase(gpu.processes)}" if gpu.processes else ""
    return f"{gpu.name or 'a GPU'}, {size(gpu.used)} of {size(gpu.total)} in use{holders}"


def record(event: ev.Event) -> EventRecord:
    fields = {
        name: _printable(value)
        for name, value in vars(event).items()
        if value not in (None, (), "") and name not in UNRECORDED
    }
    if isinstance(event, ev.GenericEvent):
        del fields["name"]
        fields["fields"] = {name: printable(text) for name, text in event.captured}
    return EventRecord.model_validate({"kind": event.kind, **fields})


def _printable(value: object) -> object:
    if isinstance(value, tuple):
        return list(map(_printable, value))
    return printable(value) if isinstance(value, str) else value
