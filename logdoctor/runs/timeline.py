"""The timeline of one run: its unrecovered exits, its ending, and what was survived."""

from __future__ import annotations

import math
from collections import defaultdict
from functools import cached_property
from pathlib import PurePath

from logdoctor import events as ev
from logdoctor.data.signals import SIGTERM
from logdoctor.environment.model import Watch
from logdoctor.events.index import EventIndex
from logdoctor.parsing.tracebacks import handling_in
from logdoctor.runs.ending import choose_ending, failure_of_each_process
from logdoctor.runs.exits import Exit, exit_from_status, find_exits
from logdoctor.runs.notebook import notebook_ending, notebook_survived
from logdoctor.runs.splitting import split_by_source
from logdoctor.runs.survival import LaterLoop, Survival, stdout_buffer_bytes

NON_FAILURE_KINDS = ("finished", "cancelled", "interrupted")
MAX_SUMMARY_LINES = 150  # what a scheduler or an experiment tracker prints after the job
MAX_TRAILING_LINES = 500  # an epilogue, or a package list that is pasted below an error
EXCEPTION_TEXT_KINDS = ("cuda-error", "library-error", "pool-exhausted", "torch-out-of-memory")


class Timeline:
    """How one run went. Rules see it as `case.story`. The package docstring defines the terms.

    `exits` holds the unrecovered exits, and `ending` the one that ended the run, if known.
    """

    def __init__(self, log: EventIndex, watch: Watch) -> None:
        self._watch = watch
        self._ends = {end.source: end for end in log.all(ev.LogEnd)}
        files, buffer_bytes = split_by_source(log.events), stdout_buffer_bytes(log)
        self._survival = {
            source: Survival(files[source], end, buffer_bytes) for source, end in self._ends.items()
        }
        self._trial_starts = log.messages("run_next_trial")
        self._outlived: dict[tuple[str, int, int | None, str], bool] = {}

        self._all_exits = find_exits(log)
        self._unrecovered = [
            exit
            for exit in self._all_exits
            if not (self._survived(exit) or self._was_only_logged(exit))
        ]
        # An exit status is stronger evidence than anything that the progress lines show.
        self._blamed_exception = self._exception_behind_exit_status()
        self._watched_exit = self._exit_from_watch()
        exits = [self._blamed_exception, *self._unrecovered, self._watched_exit]
        self.exits = [exit for exit in exits if exit]
        self.ending = self._choose_ending()

    # How the run ended

    @property
    def has_failed(self) -> bool:
        return self.ending is not None and self.ending.kind not in NON_FAILURE_KINDS

    @property
    def has_finished(self) -> bool:
        return self.ending is not None and self.ending.kind == "finished"

    @property
    def was_stopped(self) -> bool:
        """True if the job was ended from outside. At a time limit, it has also failed."""
        return self.ending is not None and self.ending.role == "stop"

    @cached_property
    def failures(self) -> list[Exit]:
        """The most informative exit of each process that failed. The first is the ending."""
        if self.ending is None or not self.has_failed or self.was_stopped:
            return []
        others = [exit for exit in failure_of_each_process(self.exits) if exit != self.ending]
        return [self.ending, *others]

    @cached_property
    def caught(self) -> list[Exit]:
        """The exceptions that the job survived, or only logged."""
        unrecovered = {id(exit) for exit in self.exits}
        exceptions = (exit for exit in self._all_exits if isinstance(exit.event, ev.Traceback))
        return [exit for exit in exceptions if id(exit) not in unrecovered]

    @property
    def is_ending_in_doubt(self) -> bool:
        """True if the ending is a caught exception, and the progress below it may be later."""
        ending = self.ending
        if ending is None or ending.role != "maybe_caught" or ending.handling:
            return False
        is_confirmed = self._watch.exit_status or any(exit.role == "status" for exit in self.exits)
        return not is_confirmed and bool(self.loops_after(ending.event, ending.last_line))

    # Questions about one event

    def outlived(self, event: ev.Event) -> bool:
        """Return True if the event's process went on with its work after the last repeat."""
        key = event.source, event.last_line, event.rank, event.kind
        if key not in self._outlived:
            self._outlived[key] = self._survived_event(event)
        return self._outlived[key]

    def failed_after(self, event: ev.Event) -> bool:
        """Return True if the event's process failed at or after it, with no progress between."""
        if not self.has_failed or self.outlived(event):
            return False
        if self._watch.exit_status:
            return True
        lines = self._last_failure_lines[event.source]
        ranks = list(lines) if event.rank is None else [event.rank, None]
        return any(lines.get(rank, 0) >= event.line for rank in ranks)

    def came_after_stop(self, event: ev.Event) -> bool:
        """Return True if the event was first printed while the job was being stopped."""
        return self.was_stopped and event.line > self._first_stop_lines.get(event.source, math.inf)

    def came_after_finish(self, event: ev.Event) -> bool:
        """Return True if the event was printed during shutdown, after the work was complete."""
        return self.has_finished and any(
            exit.role == "finish" and exit.source == event.source and exit.line < event.line
            for exit in self.exits
        )

    def loops_after(self, event: ev.Event, line: int) -> list[LaterLoop]:
        """Return `Survival.later_loops` below a line of the event's file."""
        survival = self._survival.get(event.source)
        return survival.later_loops(line) if survival else []

    # Drop the exits that the progress lines show were survived

    def _survived(self, exit: Exit) -> bool:
        end = self._ends.get(exit.source)
        if end is None:
            return False
        # A sign of finishing that is repeated between loops only ends a stage, so use its first.
        line = exit.event.line if exit.role == "finish" else exit.last_line
        if end.cells:
            return notebook_survived(end, line, self._all_exits)
        if exit.role == "finish":
            return any(loop.kind == "training" for loop in self.loops_after(exit.event, line))
        return self._survival[exit.source].survived(exit) or self._was_caught_by_watched(exit)

    def _was_only_logged(self, exit: Exit) -> bool:
        """Return True if a caught error is followed by a sweep's next trial, or by much output."""
        end = self._ends.get(exit.source)
        may_be_logged = exit.role == "maybe_caught" and exit.setting != "bare"
        if end is None or end.cells or not may_be_logged or exit.handling == "gave_up":
            return False
        line = exit.last_line
        if any(t.source == exit.source and t.last_line > line for t in self._trial_starts):
            return True
        if exit is not self._all_exits[-1] or self._watch.exit_status:
            return False
        # Progress lines may come from the buffer, so only the output below them counts.
        last_progress = max(
            [line, *(loop.last_line for loop in self.loops_after(exit.event, line))]
        )
        is_far_from_end = end.line - last_progress > MAX_SUMMARY_LINES
        return is_far_from_end and not self._survival[exit.source].has_cleanup_after(line)

    # Apply the exit status, which overrides the progress lines

    @property
    def _python_succeeded(self) -> bool:
        """True if the watched command was Python itself, not a shell script, and it exited 0."""
        return self._watch.exit_status == 0 and self._watch.python_programs is not None

    def _was_caught_by_watched(self, exit: Exit) -> bool:
        """Return True if the Python process that raised this exception later exited 0."""
        if not self._python_succeeded or exit.kind != "exception" or exit.is_final:
            return False
        file = getattr(exit.event, "outermost_file", None)
        is_watched = file is None or PurePath(file).stem in (self._watch.python_programs or ())
        return is_watched or exit.role != "own"

    def _exception_behind_exit_status(self) -> Exit | None:
        """Blame a failing exit status that nothing else explains on the last top-level exception.

        That exception only seemed survived, because buffered output was written below it.
        """
        roles = {exit.role for exit in self._unrecovered}
        has_failing_status = "status" in roles or 0 < (self._watch.exit_status or 0) < 128
        if not has_failing_status or not roles <= {"status", "secondary"}:
            return None
        exceptions = (exit for exit in reversed(self._all_exits) if exit.is_top_level_exception)
        return next(exceptions, None)

    def _exit_from_watch(self) -> Exit | None:
        """Return the exit of the command that logdoctor ran, if it ran one."""
        end = next(reversed(self._ends.values()), None)
        if end is None or self._watch.exit_status is None:
            return None
        if self._watch.stopped_for:
            return Exit(end, end.line, "stop", "killed")
        exit = exit_from_status(end, end.line, self._watch.exit_status)
        if self._watch.was_stopped and exit.role == "status" and exit.signal:
            return exit._replace(role="stop", kind="cancelled")
        return exit

    # Choose the ending

    def _choose_ending(self) -> Exit | None:
        watched, ends = self._watched_exit, list(self._ends.values())
        if watched and self._watch.stopped_for:
            return watched
        if watched and watched.role == "finish":
            logged = choose_ending(self._unrecovered)
            return logged if logged and self._is_child_failure(logged) else watched
        if not watched and ends and all(end.cells for end in ends):
            return notebook_ending(ends[-1], self.exits)
        return choose_ending(self.exits)

    def _is_child_failure(self, exit: Exit) -> bool:
        """Return True if the watched command exited 0 after a program that it ran had failed."""
        if self._watch.python_programs is not None:
            return exit.is_top_level_exception and not self._was_caught_by_watched(exit)
        # A shell script ends its own background helpers with SIGTERM.
        is_helper = exit.setting == "worker" or exit.signal == SIGTERM
        return exit.is_failure and not is_helper

    # Whether an event was survived, given the unrecovered exits

    def _survived_event(self, event: ev.Event) -> bool:
        line, end = event.last_line, self._ends.get(event.source)
        if end is None or self._is_at_or_below_blamed_exception(event):
            return False
        if end.cells:
            return notebook_survived(end, line, self._all_exits)
        if (event.source, line) in self._unrecovered_stop_lines:
            return False

        # Only progress before the process's next failure counts.
        survival, failures = self._survival[event.source], self._failures_at_or_below(event)
        until = min((exit.first_line for exit in failures), default=math.inf)
        loops = survival.later_loops(line, until) if line < until else []
        # Proof is progress that a buffer cannot explain.
        is_proven = any(
            survival.survived_caught_error(loop, event, handling_in(event.text)) for loop in loops
        )

        # Python flushes stdout between a native error line and the traceback that it leads to.
        if self._could_follow_gpu_error(failures):
            return is_proven
        if _is_exception_text(event) and not self._python_succeeded:
            return is_proven or self._is_in_survived_exception(event)
        # Nothing suggests that this message ended the process, so any progress is enough.
        if loops:
            return True
        if failures or _is_exception_text(event):
            return False
        lines_per_rank = (end.line - line) / max(1, len(end.ranks))
        return lines_per_rank > MAX_TRAILING_LINES and not survival.has_cleanup_after(line)

    def _could_follow_gpu_error(self, failures: list[Exit]) -> bool:
        """Return True if the process later failed in a way that a GPU error could explain."""
        if not failures:
            return bool(self._watch.exit_status)
        return any(exit.role == "status" or exit.is_gpu_exception for exit in failures)

    def _is_at_or_below_blamed_exception(self, event: ev.Event) -> bool:
        exit = self._blamed_exception
        if exit is None or not exit.event.same_process(event):
            return False
        return event.last_line >= exit.traceback_start - 1

    def _is_in_survived_exception(self, event: ev.Event) -> bool:
        return any(
            event.last_line in exit.lines
            and exit.event.same_process(event)
            and self._survived(exit)
            for exit in self.caught
        )

    def _failures_at_or_below(self, event: ev.Event) -> list[Exit]:
        """Return the unrecovered failures of the event's process. A missing rank matches any."""
        by_rank = self._unrecovered_failures[event.source]
        ranks = list(by_rank) if event.rank is None else [event.rank, None]
        exits = (exit for rank in ranks for exit in by_rank.get(rank, ()))
        return [exit for exit in exits if exit.last_line >= event.last_line]

    # Lookup tables, which keep a job with thousands of ranks fast

    @cached_property
    def _unrecovered_failures(self) -> dict[str, dict[int | None, list[Exit]]]:
        """By file, then by rank."""
        failures: dict[str, dict[int | None, list[Exit]]] = defaultdict(dict)
        for exit in self._unrecovered:
            if exit.is_failure:
                failures[exit.source].setdefault(exit.rank, []).append(exit)
        return failures

    @cached_property
    def _last_failure_lines(self) -> dict[str, dict[int | None, int]]:
        """By file, then by the rank that printed the line."""
        lines: dict[str, dict[int | None, int]] = defaultdict(dict)
        for exit in self.exits:
            if exit.is_failure:
                by_rank, rank = lines[exit.source], exit.event.rank
                by_rank[rank] = max(by_rank.get(rank, 0), exit.last_line)
        return lines

    @cached_property
    def _unrecovered_stop_lines(self) -> set[tuple[str, int]]:
        return {(exit.source, exit.line) for exit in self._unrecovered if exit.role == "stop"}

    @cached_property
    def _first_stop_lines(self) -> dict[str, int]:
        return {exit.source: exit.line for exit in reversed(self.exits) if exit.role == "stop"}


def _is_exception_text(event: ev.Event) -> bool:
    """Return True for an exception's message, which a program may print just before it exits."""
    if event.kind not in EXCEPTION_TEXT_KINDS:
        return False
    return event.level is None or handling_in(event.text) == "gave_up"
