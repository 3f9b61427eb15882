"""The places in a log where a process, or the whole job, may have ended."""

from __future__ import annotations

import itertools
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from logdoctor import events as ev
from logdoctor.data import signals as linux
from logdoctor.events.index import EventIndex
from logdoctor.parsing.patterns import pattern
from logdoctor.report import EndingKind

# own: the process's own uncaught exception or fatal line
# crash: a signal that gave it no time to say anything
# weak: an error that it may have caught and logged
# echo: it only noticed that another process had ended
# status: a launcher's or a shell's word that it failed
# stop: something outside ended the job
Role = Literal["own", "crash", "weak", "echo", "status", "stop", "finish"]

ECHOES = (
    "collective-timed-out",
    "launcher-cleanup",
    "nccl-failed",
    "network-failed",
    "peer-lost",
    "rendezvous-failed",
    "run-echo",
    "worker-exited",
    "worker-vanished",
)
STOP_KINDS: dict[str, EndingKind] = {
    "time_limit": "time-limit",
    "preempted": "preempted",
    "node_failure": "killed",
}
LINES_TO_ABORT = 80  # from a fatal message, past the C++ stack that it prints, to the abort
LAST_LINES = {"command": 2, "status": 30}  # further from the end, the script went on


@dataclass(frozen=True)
class Exit:
    event: ev.Event
    line: int
    role: Role
    kind: EndingKind
    first: int = 0  # of the lines that belong to it
    last: int = 0
    signal: int | None = None
    status: int | None = None
    is_epilogue: bool = False  # written after the job's end, so its place says nothing of when
    handling: str | None = None  # of its chain of exceptions; see `Traceback`

    @property
    def source(self) -> str:
        return self.event.source

    @property
    def rank(self) -> int | None:
        rank = self.event.rank
        return getattr(self.event, "local_rank", None) if rank is None else rank

    @property
    def is_uncaught(self) -> bool:
        return self.role == "own" and self.kind == "exception"

    @property
    def is_final(self) -> bool:
        """Whether its process certainly ended. A traceback may have been caught and logged."""
        if self.kind == "exception" and self.role != "status":
            return self.handling == "uncaught"
        return self.role not in ("weak", "finish")

    @property
    def is_from_scheduler(self) -> bool:
        """Whether a scheduler ended the whole job."""
        return self.kind == "cancelled" or isinstance(self.event, ev.JobStopped)

    @property
    def is_launchers_exception(self) -> bool:
        """Whether it is the exception with which a launcher reports that a process has failed."""
        return bool(self.setting and pattern("LAUNCHERS_EXCEPTION").match(self.event.text))

    @property
    def setting(self) -> str | None:
        """Where its traceback stands, if it has one."""
        return self.event.setting if isinstance(self.event, ev.Traceback) else None

    @property
    def form(self) -> str | None:
        return getattr(self.event, "form", None)

    @property
    def lines(self) -> range:
        return range(self.first or self.line, (self.last or self.line) + 1)


class Lines:
    """Which events stand on which line."""

    def __init__(self, events: Iterable[ev.Event]) -> None:
        self._at: dict[tuple[str, int], list[ev.Event]] = defaultdict(list)
        for event in events:
            for line in event.known_lines:
                self._at[event.source, line].append(event)

    def within(self, process: ev.Event, lines: range) -> list[ev.Event]:
        found = (self._at.get((process.source, line), ()) for line in lines)
        return [each for each in itertools.chain(*found) if each.same_process(process)]


def exits_in(log: EventIndex) -> list[Exit]:
    """In the order of their lines."""
    exceptions = list(_exceptions(log))
    inside = {(each.source, line) for each in exceptions for line in each.lines}
    others = [each for each in _failures(log) if (each.source, each.line) not in inside]
    echoes = [event for event in log.events if event.kind in ECHOES]
    echo_lines, bereft = Lines(echoes), {(each.source, each.rank) for each in echoes}
    signals = Lines(log.messages("run_interrupted", "run_signal"))
    # An exception's message may be the whole traceback of an interrupted callback.
    wrappers = {(e.source, e.first) for e in exceptions if signals.within(e.event, e.lines)}
    found = [
        replace(each, role="echo") if _is_echo(each, echo_lines, bereft) else each
        for each in (*exceptions, *others)
        if not (signals.within(each.event, each.lines) or (each.source, each.line) in wrappers)
    ]
    return sorted([*found, *_outside(log)], key=lambda each: each.line)


def _occurrences(events: Iterable[ev.Event]) -> Iterator[tuple[ev.Event, int]]:
    return ((event, line) for event in events for line in event.known_lines)


def _exceptions(log: EventIndex) -> Iterator[Exit]:
    for chain in _chains_in(log):
        settings = [each.setting for each in chain]
        if settings[0] != "ignored" and not _is_logged_by_jax(log, chain):
            role: Role = "own" if {"script", "cell"} & set(settings) else "weak"
            first, last = chain[0].first, max(each.last for each in chain)
            handlings = [getattr(each.event, "handling", None) for each in chain]
            handling = "uncaught" if "uncaught" in handlings else handlings[0]
            for each in chain:
                yield replace(each, role=role, first=first, last=last, handling=handling)
    yield from _cut_off(log)


def plugin_failures(log: EventIndex) -> list[tuple[str, range]]:
    """The file and lines of each exception that JAX logged for a plugin that did not start."""
    return [
        (chain[0].source, range(chain[0].first - 1, max(each.last for each in chain) + 1))
        for chain in _chains_in(log)
        if _is_logged_by_jax(log, chain)
    ]


def _chains_in(log: EventIndex) -> Iterator[list[Exit]]:
    by_process: dict[tuple[str, int | None], list[Exit]] = defaultdict(list)
    for event in log.all(ev.Traceback):
        by_process[event.source, event.rank] += [
            Exit(event, n, "own", "exception", n - event.lines_above, n + event.lines_below)
            for n in event.known_lines
        ]
    for found in by_process.values():
        yield from _chains(sorted(found, key=lambda each: each.line))


def _chains(exceptions: Sequence[Exit]) -> list[list[Exit]]:
    chains: list[list[Exit]] = []
    for each in exceptions:
        assert isinstance(each.event, ev.Traceback)
        is_inside = bool(chains) and each.line <= chains[-1][-1].last
        if chains and each.event.is_chained:
            chains[-1].append(each)
        elif not (is_inside and each.event.setting == "bare"):
            chains.append([each])
    return chains


def _is_logged_by_jax(log: EventIndex, chain: list[Exit]) -> bool:
    """JAX logs a plugin's exception, and goes on with the CPU."""
    source, heading = chain[0].source, chain[0].first
    notices = [e for e in log.messages("backend_failed__plugin") if e.source == source]
    if any(heading - line in (0, 1) for each in notices for line in each.known_lines):
        return True
    fallbacks = [each.last_line for each in log.all(ev.CpuFallback) if each.source == source]
    return bool(notices and fallbacks) and notices[-1].last_line <= heading < fallbacks[-1]


def _cut_off(log: EventIndex) -> Iterator[Exit]:
    """Tracebacks that never reach their exception."""
    last: dict[str, int] = defaultdict(int)
    for event in log.messages("traceback", "run_interrupted"):
        last[event.source] = max(last[event.source], event.last_line)
    for event in log.all(ev.TracebackStarted):
        if event.last_line > last[event.source]:
            yield Exit(event, event.last_line, "weak", "exception")


def _failures(log: EventIndex) -> Iterator[Exit]:
    signalled = Lines(each for each in log.all(ev.Crashed) if each.signal_number)
    for event, line in _occurrences([*log.all(ev.FatalLine), *log.all(ev.Crashed)]):
        if isinstance(event, ev.Crashed) and event.signal_number:
            yield _by_signal(event, line, event.signal_number)
        elif not signalled.within(event, range(line, line + 1)):
            is_logged = event.level in ("I", "W", "E")  # a failed check that is only returned
            yield Exit(event, line, "weak" if is_logged else "own", "crash")
    ends = {end.source: end.line for end in log.all(ev.LogEnd)}
    for event in log.messages("run_failed"):
        is_near_end = ends.get(event.source, 0) - event.last_line <= LAST_LINES.get(event.form, 1e9)
        is_status = event.level is None and event.fields.get("status", "").isupper()
        if is_near_end and not event.is_info_or_warning and (is_status or event.form != "status"):
            yield Exit(event, event.last_line, "weak", "exception")


def _by_signal(event: ev.Event, line: int, signal: int) -> Exit:
    if signal in linux.FAULTS:
        return Exit(event, line, "crash", "crash", signal=signal)
    if signal == linux.SIGINT:
        return Exit(event, line, "stop", "interrupted", signal=signal)
    roles: dict[int, Role] = {linux.SIGKILL: "crash", linux.SIGHUP: "stop"}
    return Exit(event, line, roles.get(signal, "status"), "killed", signal=signal)


def by_status(event: ev.Event, line: int, status: int) -> Exit:
    if signal := linux.signal_of_status(status):
        return _by_signal(event, line, signal)
    if status == 0:
        return Exit(event, line, "finish", "finished")
    return Exit(event, line, "status", "exception", status=status)


def _is_echo(closing: Exit, echoes: Lines, bereft: set[tuple[str, int | None]]) -> bool:
    """`bereft` are the processes that noticed, on any line, that another had ended."""
    event, line = closing.event, closing.line
    if closing.kind == "exception":
        return bool(echoes.within(event, range(line, line + getattr(event, "lines_below", 0) + 1)))
    if closing.kind != "crash" or closing.signal not in (None, linux.SIGABRT):
        return False
    # A watchdog's abort stands apart from its message, and far apart among other ranks' lines.
    if event.rank is not None and (event.source, event.rank) in bereft:
        return True
    return bool(echoes.within(event, range(line - LINES_TO_ABORT, line + 3)))


def _outside(log: EventIndex) -> Iterator[Exit]:
    """What launchers, shells and schedulers say."""
    for worker in log.all(ev.WorkerExited):
        for line in worker.known_lines:
            if signal := worker.signal_number:
                yield _by_signal(worker, line, signal)
            elif worker.exit_status:
                yield by_status(worker, line, worker.exit_status)
    for event in log.messages("run_signal"):
        signal = linux.signal_number(event.fields["signal"]) or linux.SIGTERM
        yield from (_by_signal(event, line, signal) for line in event.known_lines)
    is_epilogue = not log.messages("scheduler_sign__slurm")  # only Slurm writes as it acts
    for stop in log.all(ev.JobStopped):
        for line in stop.known_lines:
            yield Exit(stop, line, "stop", STOP_KINDS[stop.form], is_epilogue=is_epilogue)
    named: tuple[tuple[str, Role, EndingKind], ...] = (
        ("host_oom_kill", "stop", "killed"),
        ("run_cancelled", "stop", "cancelled"),
        ("run_interrupted", "stop", "interrupted"),
        ("run_finished", "finish", "finished"),
    )
    for name, role, kind in named:
        yield from (Exit(e, line, role, kind) for e, line in _occurrences(log.messages(name)))
