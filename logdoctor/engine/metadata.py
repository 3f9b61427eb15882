"""The parts of a report beside the diagnosis: notes, facts about the stack, and events."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from logdoctor import events as ev
from logdoctor.analysis.case import Case
from logdoctor.analysis.gpu_memory import AT_THE_TIME, WHEN_BY_ORIGIN, holders_phrase
from logdoctor.environment.model import Gpu, Machine
from logdoctor.parsing.scanner import Scan
from logdoctor.phrases import printable, size
from logdoctor.report import EventRecord, Fact

EMPTY_LOG_NOTE = (
    "The log is empty. GPU errors go to stderr, so `2>&1` may be missing, "
    "and TF_CPP_MIN_LOG_LEVEL=3 hides most of them."
)
# What each value of TF_CPP_MIN_LOG_LEVEL hides.
HIDDEN_BY_LEVEL = {"2": "warnings", "3": "warnings and errors"}
# Labels for the fields of `Stack`, where they differ from the field's name.
FACT_NAMES = {
    "release": "framework release",
    "cuda_major": "CUDA of the build",
    "gpu": "GPU",
    "capability": "compute capability",
    "driver_cuda": "CUDA of the driver",
    "python": "Python",
    "work": "kind of work",
}
INTERNAL_EVENT_FIELDS = (
    "recent_lines",
    "last_text",
    "cells",
    "captured",
    "loops",
    "outermost_file",
    "calls",
    "numbers",
    "matched",
)


def notes(case: Case, scans: Sequence[Scan]) -> list[str]:
    found = [
        f"{scan.source}: {note}" if len(scans) > 1 else note
        for scan in scans
        for note in scan.notes
    ]
    return list(map(printable, [*found, *case.machine.notes, *_own_notes(case)]))


def stack_facts(case: Case) -> list[Fact]:
    return [
        Fact(name=name, value=printable(value), source=source)
        for name, value, source in _facts(case)
    ]


def event_record(event: ev.Event) -> EventRecord:
    """Return the event as the JSON report lists it."""
    fields = {
        name: _printable(value)
        for name, value in vars(event).items()
        if value not in (None, (), "") and name not in INTERNAL_EVENT_FIELDS
    }
    if isinstance(event, ev.GenericEvent):
        del fields["name"]
        fields["fields"] = {name: printable(text) for name, text in event.captured}
    return EventRecord.model_validate({"kind": event.kind, **fields})


def _own_notes(case: Case) -> list[str]:
    if case.is_preflight:
        return [_describe_installation(case.machine)]
    ends = case.all(ev.LogEnd)
    is_empty = bool(ends) and not any(end.line or end.cells for end in ends)
    if is_empty and case.watch.exit_status is None and not case.watch.stall:
        return [EMPTY_LOG_NOTE]
    level = case.env.get("TF_CPP_MIN_LOG_LEVEL", "")
    if case.story.has_failed and level in HIDDEN_BY_LEVEL:
        hidden = HIDDEN_BY_LEVEL[level]
        return [f"TF_CPP_MIN_LOG_LEVEL={level} is hiding {hidden}. Set it to 0 to see them."]
    return []


def _describe_installation(machine: Machine) -> str:
    shown = [
        name
        for name in sorted(machine.stack_packages)
        if not name.startswith("nvidia") or "cudnn" in name
    ]
    packages = ", ".join(f"{name} {machine.packages[name]}" for name in shown)
    driver = ""
    if machine.driver:
        driver = f" The driver is {machine.driver}, for CUDA up to {machine.cuda}."
    if not packages:
        advice = "Choose another with --python."
        return f"This interpreter has no JAX, TensorFlow or PyTorch. {advice}{driver}"
    return f"Installed: {packages}.{driver}"


def _facts(case: Case) -> Iterator[tuple[str, str, str]]:
    """Yield each fact's name, value and source."""
    stack, ending = case.stack, case.story.ending
    for name, source in stack.sources.items():
        value = getattr(stack, name)
        yield FACT_NAMES.get(name, name), str(getattr(value, "name", value)), source
    if stack.secondary_frameworks:
        names = ", ".join(framework.name for framework in stack.secondary_frameworks)
        yield "other frameworks", names, "the log" if case.has(ev.FrameworkSign) else "the packages"
    when = AT_THE_TIME if case.watch.gpu_samples else WHEN_BY_ORIGIN.get(case.machine.origin, "")
    for gpu in case.gpus(ending.event if ending else None):
        yield f"GPU {gpu.index}", _describe_gpu(gpu), when


def _describe_gpu(gpu: Gpu) -> str:
    if gpu.total is None or gpu.used is None:
        return f"{gpu.name or 'a GPU'}, memory unknown"
    holders = f" by {holders_phrase(gpu.processes)}" if gpu.processes else ""
    return f"{gpu.name or 'a GPU'}, {size(gpu.used)} of {size(gpu.total)} in use{holders}"


def _printable(value: object) -> object:
    if isinstance(value, tuple):
        return list(map(_printable, value))
    return printable(value) if isinstance(value, str) else value
