"""Find the exits in a log: the places where a process, or the whole job, may have ended."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Literal, NamedTuple

from logdoctor import events as ev
from logdoctor.data import signals
from logdoctor.events.index import EventIndex
from logdoctor.parsing.grammar import pattern
from logdoctor.report import EndingKind

Role = Literal[
    "own",  # the process's own top-level exception or fatal line
    "crash",  # a signal that killed the process before it could say why
    "maybe_caught",  # an error that the process may have caught and only logged
    "secondary",  # an error that only reports that another process has ended
    "status",  # a launcher or a shell reports that the process failed, but not why
    "stop",  # a person, a scheduler or the kernel ended the job from outside
    "finish",  # a sign that the job completed its work
]

# The kinds of event with which a process reports that another one has ended.
SECONDARY_EVENT_KINDS = (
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
# Messages that are an exit wherever they appear.
EXIT_MESSAGES: dict[str, tuple[Role, EndingKind]] = {
    "host_oom_kill": ("stop", "killed"),
    "run_cancelled": ("stop", "cancelled"),
    "run_interrupted": ("stop", "interrupted"),
    "run_finished": ("finish", "finished"),
}
MAX_LINES_TO_ABORT = 80  # from a fatal message, past the C++ stack that it prints, to the abort
# By form of `run_failed`. If the message is further from the log's end, the script went on.
MAX_LINES_TO_END = {"command": 2, "status": 30}


class Exit(NamedTuple):
    """A place in a log where a process, or the whole job, may have ended."""

    event: ev.Event
    line: int  # an event can stand for several repeats, and each repeat is an exit
    role: Role
    kind: EndingKind
    traceback_start: int = 0  # the lines of its whole chain of tracebacks, or 0 if it has none
    traceback_end: int = 0
    signal: int | None = None
    status: int | None = None  # a non-zero exit status
    is_epilogue: bool = False  # appended after the job ended, so its position shows no time
    handling: str | None = None  # `Traceback.handling`, for its whole chain

    @property
    def source(self) -> str:
        return self.event.source

    @property
    def rank(self) -> int | None:
        rank = self.event.rank
        return getattr(self.event, "local_rank", None) if rank is None else rank

    @property
    def first_line(self) -> int:
        return self.traceback_start or self.line

    @property
    def last_line(self) -> int:
        return self.traceback_end or self.line

    @property
    def lines(self) -> range:
        return range(self.first_line, self.last_line + 1)

    @property
    def setting(self) -> str | None:
        """`Traceback.setting`, which says where the exception was raised. None for other exits."""
        return self.event.setting if isinstance(self.event, ev.Traceback) else None

    @property
    def form(self) -> str | None:
        return getattr(self.event, "form", None)

    @property
    def is_failure(self) -> bool:
        """True if a process failed by itself: it was not stopped, and did not finish."""
        return self.role not in ("stop", "finish")

    @property
    def is_final(self) -> bool:
        """True if the process certainly ended. Most tracebacks could also have been caught."""
        if self.kind == "exception" and self.role != "status":
            return self.handling == "uncaught"
        return self.role not in ("maybe_caught", "finish")

    @property
    def has_error_message(self) -> bool:
        """True if the process itself said what went wrong."""
        return self.role in ("own", "maybe_caught") and not isinstance(
            self.event, ev.TracebackStarted
        )

    @property
    def is_top_level_exception(self) -> bool:
        """True if the exception reached the outermost code of a script or a notebook cell."""
        return self.role == "own" and self.kind == "exception"

    @property
    def is_gpu_exception(self) -> bool:
        return isinstance(self.event, ev.Traceback) and self.event.is_about_gpu

    @property
    def is_launcher_exception(self) -> bool:
        """True for the exception with which a launcher reports that a process has failed."""
        return bool(self.setting and pattern("LAUNCHERS_EXCEPTION").match(self.event.text))

    @property
    def is_from_scheduler(self) -> bool:
        """True if a scheduler ended the whole job."""
        return self.kind == "cancelled" or isinstance(self.event, ev.JobStopped)


class EventsByLine:
    """A set of events that can be looked up by line."""

    def __init__(self, events: Iterable[ev.Event]) -> None:
        self._events: dict[tuple[str, int], list[ev.Event]] = defaultdict(list)
        for event, line in _occurrences(events):
            self._events[event.source, line].append(event)

    def any_within(self, lines: range, process_of: ev.Event) -> bool:
        """Return True if the process that printed `process_of` has an event on these lines."""
        return any(
            event.same_process(process_of)
            for line in lines
            for event in self._events.get((process_of.source, line), ())
        )

    def covers(self, exit: Exit) -> bool:
        """Return True if one of the events is part of the exit."""
        return self.any_within(exit.lines, exit.event)


def find_exits(log: EventIndex) -> list[Exit]:
    """Return all exits in line order, including those that the job survived."""
    exceptions = [*_exceptions(log), *_truncated_tracebacks(log)]
    traceback_lines = {(exit.source, line) for exit in exceptions for line in exit.lines}
    others = [
        exit
        for exit in (*_crashes(log), *_error_messages(log))
        if (exit.source, exit.line) not in traceback_lines
    ]
    failures = _mark_secondary_exits(log, _without_interrupts(log, exceptions, others))
    return sorted([*failures, *_reported_exits(log)], key=lambda exit: exit.line)


def exit_from_status(event: ev.Event, line: int, status: int) -> Exit:
    if signal := signals.signal_of_status(status):
        return _exit_from_signal(event, line, signal)
    if status == 0:
        return Exit(event, line, "finish", "finished")
    return Exit(event, line, "status", "exception", status=status)


def plugin_error_lines(log: EventIndex) -> set[tuple[str, int]]:
    """Return the file and line numbers of the exceptions that JAX logged for a failed plugin."""
    _, plugin_chains = _partition_chains(log)
    lines = set()
    for chain in plugin_chains:
        notice = chain[0].traceback_start - 1
        end = max(exit.traceback_end for exit in chain)
        lines |= {(chain[0].source, line) for line in range(notice, end + 1)}
    return lines


def _occurrences(events: Iterable[ev.Event]) -> Iterator[tuple[ev.Event, int]]:
    return ((event, line) for event in events for line in event.known_lines)


def _exit_from_signal(event: ev.Event, line: int, signal: int) -> Exit:
    if signal in signals.CRASH_SIGNALS:
        return Exit(event, line, "crash", "crash", signal=signal)
    if signal == signals.SIGINT:
        return Exit(event, line, "stop", "interrupted", signal=signal)
    roles: dict[int, Role] = {signals.SIGKILL: "crash", signals.SIGHUP: "stop"}
    return Exit(event, line, roles.get(signal, "status"), "killed", signal=signal)


def _exceptions(log: EventIndex) -> Iterator[Exit]:
    """Yield an exit for each exception. Chained exceptions share their role and their lines."""
    program_chains, _ = _partition_chains(log)
    for chain in program_chains:
        if chain[0].setting == "ignored":
            continue
        is_top_level = any(exit.setting in ("script", "cell") for exit in chain)
        handlings = [exit.handling for exit in chain]
        end = max(exit.traceback_end for exit in chain)
        for exit in chain:
            yield exit._replace(
                role="own" if is_top_level else "maybe_caught",
                traceback_start=chain[0].traceback_start,
                traceback_end=end,
                handling="uncaught" if "uncaught" in handlings else handlings[0],
            )


def _partition_chains(log: EventIndex) -> tuple[list[list[Exit]], list[list[Exit]]]:
    """Return the program's chains of exceptions, and those that JAX logged for a plugin.

    JAX prints a notice and the plugin's traceback, and then goes on with the CPU.
    """
    notices = log.messages("backend_failed__plugin")
    notice_lines = {(event.source, line) for event, line in _occurrences(notices)}
    last_notice = {event.source: event.last_line for event in notices}
    last_fallback = {event.source: event.last_line for event in log.all(ev.CpuFallback)}
    program_chains: list[list[Exit]] = []
    plugin_chains: list[list[Exit]] = []
    for chain in _exception_chains(log):
        source, start = chain[0].source, chain[0].traceback_start
        follows_notice = (source, start) in notice_lines or (source, start - 1) in notice_lines
        precedes_fallback = (
            source in last_notice
            and source in last_fallback
            and last_notice[source] <= start < last_fallback[source]
        )
        (plugin_chains if follows_notice or precedes_fallback else program_chains).append(chain)
    return program_chains, plugin_chains


def _exception_chains(log: EventIndex) -> Iterator[list[Exit]]:
    """Yield each process's exceptions, grouped with those that they were raised from."""
    by_process: dict[tuple[str, int | None], list[tuple[int, ev.Traceback]]] = defaultdict(list)
    for event in log.all(ev.Traceback):
        by_process[event.source, event.rank] += [(line, event) for line in event.known_lines]
    for tracebacks in by_process.values():
        chains: list[list[Exit]] = []
        for line, event in sorted(tracebacks, key=lambda pair: pair[0]):
            start, end = line - event.lines_above, line + event.lines_below
            exit = Exit(event, line, "own", "exception", start, end, handling=event.handling)
            is_inside_previous = bool(chains) and line <= chains[-1][-1].traceback_end
            if chains and event.is_chained:
                chains[-1].append(exit)
            elif not (is_inside_previous and event.setting == "bare"):
                chains.append([exit])
        yield from chains


def _truncated_tracebacks(log: EventIndex) -> Iterator[Exit]:
    """Yield the tracebacks that are cut off before they name their exception."""
    last_complete: dict[str, int] = defaultdict(int)
    for event in log.messages("traceback", "run_interrupted"):
        last_complete[event.source] = max(last_complete[event.source], event.last_line)
    for event in log.all(ev.TracebackStarted):
        if event.last_line > last_complete[event.source]:
            yield Exit(event, event.last_line, "maybe_caught", "exception")


def _crashes(log: EventIndex) -> Iterator[Exit]:
    """Yield the fatal lines and the signals. On a line that has both, only the signal counts."""
    with_signal = EventsByLine(event for event in log.all(ev.Crashed) if event.signal_number)
    for event, line in _occurrences([*log.all(ev.FatalLine), *log.all(ev.Crashed)]):
        if isinstance(event, ev.Crashed) and event.signal_number:
            yield _exit_from_signal(event, line, event.signal_number)
        elif not with_signal.any_within(range(line, line + 1), event):
            is_only_logged = event.level in ("I", "W", "E")  # a failed check that returns an error
            yield Exit(event, line, "maybe_caught" if is_only_logged else "own", "crash")


def _error_messages(log: EventIndex) -> Iterator[Exit]:
    """Yield the errors that end a program without a traceback, such as a usage error."""
    line_counts = {end.source: end.line for end in log.all(ev.LogEnd)}
    for event in log.messages("run_failed"):
        lines_to_end = line_counts.get(event.source, 0) - event.last_line
        if event.is_info_or_warning or lines_to_end > MAX_LINES_TO_END.get(
            event.form, lines_to_end
        ):
            continue
        # An XLA status such as "INTERNAL:" is in capitals, and has no logger's header.
        is_xla_status = event.level is None and event.fields.get("status", "").isupper()
        if event.form != "status" or is_xla_status:
            yield Exit(event, event.last_line, "maybe_caught", "exception")


def _without_interrupts(
    log: EventIndex, exceptions: Sequence[Exit], others: Sequence[Exit]
) -> list[Exit]:
    """Drop the exits that only report Ctrl-C or a signal. `_reported_exits` covers those."""
    interrupts = EventsByLine(log.messages("run_interrupted", "run_signal"))
    # An exception's message may be the whole traceback of an interrupted callback.
    wrapper_lines = {
        (exit.source, exit.traceback_start) for exit in exceptions if interrupts.covers(exit)
    }
    return [
        exit
        for exit in (*exceptions, *others)
        if not interrupts.covers(exit) and (exit.source, exit.line) not in wrapper_lines
    ]


def _mark_secondary_exits(log: EventIndex, exits: Sequence[Exit]) -> list[Exit]:
    """Give the role "secondary" to the exits that were caused by another process ending."""
    events = [event for event in log.events if event.kind in SECONDARY_EVENT_KINDS]
    secondary_events = EventsByLine(events)
    processes = {(event.source, event.rank) for event in events}

    def is_secondary(exit: Exit) -> bool:
        event, line = exit.event, exit.line
        if exit.kind == "exception":
            message_lines = range(line, line + getattr(event, "lines_below", 0) + 1)
            return secondary_events.any_within(message_lines, event)
        if exit.kind != "crash" or exit.signal not in (None, signals.SIGABRT):
            return False
        # A watchdog aborts some lines after its message, and many if other ranks print between.
        if event.rank is not None and (event.source, event.rank) in processes:
            return True
        return secondary_events.any_within(range(line - MAX_LINES_TO_ABORT, line + 3), event)

    return [exit._replace(role="secondary") if is_secondary(exit) else exit for exit in exits]


def _reported_exits(log: EventIndex) -> Iterator[Exit]:
    """Yield the exits that launchers, shells and schedulers report."""
    for worker in log.all(ev.WorkerExited):
        for line in worker.known_lines:
            if worker.signal_number:
                yield _exit_from_signal(worker, line, worker.signal_number)
            elif worker.exit_status:
                yield exit_from_status(worker, line, worker.exit_status)
    for event in log.messages("run_signal"):
        signal = signals.signal_number(event.fields["signal"]) or signals.SIGTERM
        yield from (_exit_from_signal(event, line, signal) for line in event.known_lines)
    # Slurm writes its message when it acts. Other schedulers append theirs afterwards.
    is_epilogue = not log.messages("scheduler_sign__slurm")
    for stop in log.all(ev.JobStopped):
        for line in stop.known_lines:
            yield Exit(stop, line, "stop", STOP_KINDS[stop.form], is_epilogue=is_epilogue)
    for name, (role, kind) in EXIT_MESSAGES.items():
        for event, line in _occurrences(log.messages(name)):
            yield Exit(event, line, role, kind)
