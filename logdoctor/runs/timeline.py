"""One run from its start to its end."""

from __future__ import annotations

import bisect
import functools
import math
from collections import defaultdict
from dataclasses import replace
from pathlib import PurePath

from logdoctor import events as ev
from logdoctor.data.signals import SIGTERM
from logdoctor.environment.model import Watch
from logdoctor.events.index import EventIndex
from logdoctor.parsing.tracebacks import handling_in
from logdoctor.runs.ending import choose_ending, each_processes_failure
from logdoctor.runs.exits import Exit, by_status, exits_in
from logdoctor.runs.survival import LaterLoop, Survival, cleans_up_after

NO_FAULT = ("finished", "cancelled", "interrupted")
CELLS_TO_LOOK_AROUND = 2  # as with `nvidia-smi` after a failure
TRAILING_OUTPUT = 150  # lines: more than a scheduler's summary or a tracker's
LONG_OUTPUT = 500  # lines: more than an epilogue, or a package list pasted below an error
# Messages that are the text of an exception, which a program may print before it exits.
RAISED = ("cuda-error", "library-error", "pool-exhausted", "torch-out-of-memory")


class Timeline:
    def __init__(self, log: EventIndex, watch: Watch) -> None:
        self._log = log
        self._watch = watch
        self._ends = {end.source: end for end in log.all(ev.LogEnd)}
        self._survival = {source: Survival(log, end) for source, end in self._ends.items()}
        self._all = exits_in(log)
        self._outlived: dict[tuple[str, int, int | None, str], bool] = {}
        self._standing = [each for each in self._all if not self._is_past(each)]
        self._revived = self._behind_bare_status(self._standing)
        self._watched = self._watched_closing()
        self.exits = [*self._revived, *self._standing, *filter(None, [self._watched])]
        self.ending = self._ending()

    @property
    def has_failed(self) -> bool:
        return self.ending is not None and self.ending.kind not in NO_FAULT

    @property
    def was_stopped(self) -> bool:
        """By a person or a scheduler, for whatever reason."""
        return self.ending is not None and self.ending.role == "stop"

    @functools.cached_property
    def failures(self) -> list[Exit]:
        """For each process that failed, the closing that says most. The first ended the run."""
        if self.ending is None or not self.has_failed or self.was_stopped:
            return []
        others = [each for each in each_processes_failure(self.exits) if each != self.ending]
        return [self.ending, *others]

    @functools.cached_property
    def caught(self) -> list[Exit]:
        """The exceptions that did not end the run."""
        kept = {id(each) for each in self.exits}
        return [e for e in self._all if isinstance(e.event, ev.Traceback) and id(e) not in kept]

    @property
    def is_ending_in_doubt(self) -> bool:
        """Whether it ends at a caught exception, above progress that may be earlier or later."""
        ending = self.ending
        if ending is None or ending.role != "weak" or ending.handling or self._watch.exit_status:
            return False
        is_confirmed = any(each.role == "status" for each in self.exits)
        return not is_confirmed and bool(self.loops_after(ending.event, ending.lines[-1]))

    def outlived(self, event: ev.Event) -> bool:
        """Whether its process went on with its work after the last time that it was printed."""
        key = event.source, event.last_line, event.rank, event.kind
        if key not in self._outlived:
            self._outlived[key] = self._was_outlived(event)
        return self._outlived[key]

    def _was_outlived(self, event: ev.Event) -> bool:
        line, end = event.last_line, self._ends.get(event.source)
        if end is None or any(_is_at_or_below(event, each) for each in self._revived):
            return False
        if end.cells:
            return self._notebook_went_on(end, line)
        if (event.source, line) in self._standing_stops:
            return False
        ends = (self._process_ends.get((event.source, rank), ()) for rank in {event.rank, None})
        if event.rank is None:
            ends = (own for key, own in self._process_ends.items() if key[0] == event.source)
        following = [each for own in ends for each in own if each.lines[-1] >= line]
        until = min((each.lines[0] for each in following), default=math.inf)
        loops = self.loops_after(event, line, until) if line < until else []
        # Python flushes stdout between a native error line and the traceback that it leads to.
        needs_proof = any(
            each.role == "status" or getattr(each.event, "is_about_gpu", False)
            for each in following
        ) or (bool(self._watch.exit_status) and not following)
        handling, survival = handling_in(event.text), self._survival[event.source]
        is_raised = event.kind in RAISED and (event.level is None or handling == "gave_up")
        if needs_proof or (is_raised and not self._python_succeeded):
            return any(survival.survived_message(loop, event, handling) for loop in loops) or (
                not needs_proof and self._is_in_caught_exception(event)
            )
        if loops or following or is_raised:
            return bool(loops)
        # Nothing shows that this message ended a process, and much ordinary output follows it.
        return end.line - line > LONG_OUTPUT and not cleans_up_after(self._log, end, line)

    @functools.cached_property
    def _standing_stops(self) -> set[tuple[str, int]]:
        return {(each.source, each.line) for each in self._standing if each.role == "stop"}

    def loops_after(self, event: ev.Event, line: int, until: float = math.inf) -> list[LaterLoop]:
        """The loops in the event's file that advance below the line, and may be the same work."""
        survival = self._survival.get(event.source)
        return survival.later_loops(line, until) if survival else []

    @functools.cached_property
    def _process_ends(self) -> dict[tuple[str, int | None], list[Exit]]:
        """The failures that stand, by their file and rank."""
        ends = defaultdict(list)
        for each in self._standing:
            if each.role not in ("stop", "finish"):
                ends[each.source, each.rank].append(each)
        return ends

    def _is_in_caught_exception(self, event: ev.Event) -> bool:
        around = (each for each in self.caught if event.last_line in each.lines)
        return any(each.event.same_process(event) and self._survived(each) for each in around)

    @property
    def _python_succeeded(self) -> bool:
        return self._watch.exit_status == 0 and self._watch.python_programs is not None

    def came_with_stop(self, event: ev.Event) -> bool:
        """Whether it was first printed while the job was being stopped."""
        return self.was_stopped and event.line > self._stop_lines.get(event.source, event.line)

    def came_after_work(self, event: ev.Event) -> bool:
        finishes = (each for each in self.exits if each.role == "finish")
        is_finished = self.ending is not None and self.ending.kind == "finished"
        return is_finished and any(
            e.source == event.source and e.line < event.line for e in finishes
        )

    def failed_after(self, event: ev.Event) -> bool:
        """Whether its process failed at this event or after it, and did not go on in between."""
        if not self.has_failed or self.outlived(event):
            return False
        lines = self._last_failures[event.source]
        own = lines.values() if event.rank is None else [lines.get(event.rank), lines.get(None)]
        return bool(self._watch.exit_status) or any((line or 0) >= event.line for line in own)

    @functools.cached_property
    def _last_failures(self) -> dict[str, dict[int | None, int]]:
        lines: dict[str, dict[int | None, int]] = defaultdict(dict)
        for each in self.exits:
            if each.role not in ("stop", "finish"):
                known = lines[each.source].get(each.event.rank, 0)
                lines[each.source][each.event.rank] = max(known, each.lines[-1])
        return lines

    @functools.cached_property
    def _stop_lines(self) -> dict[str, int]:
        return {each.source: each.line for each in reversed(self.exits) if each.role == "stop"}

    def _watched_closing(self) -> Exit | None:
        """From the exit status, where logdoctor ran the job."""
        end = next(reversed(self._ends.values()), None)
        if end is None or self._watch.exit_status is None:
            return None
        closing = by_status(end, end.line, self._watch.exit_status)
        if self._watch.stopped_for:
            return Exit(end, end.line, "stop", "killed")
        if self._watch.was_stopped and closing.role == "status" and closing.signal:
            return replace(closing, role="stop", kind="cancelled")
        return closing

    def _ending(self) -> Exit | None:
        ends = list(self._ends.values())
        if self._watched and self._watch.stopped_for:
            return self._watched
        if self._watched and self._watched.role == "finish":
            # A script goes on after one of its commands has failed, and exits 0.
            ending = choose_ending(self._standing)
            return ending if ending and self._is_hidden_by_status(ending) else self._watched
        if ends and not self._watched and all(end.cells for end in ends):
            return _notebooks_ending(self.exits, ends[-1])
        return choose_ending(self.exits)

    def _is_hidden_by_status(self, ending: Exit) -> bool:
        """Whether it is the failure of another process than the one that exited 0."""
        if self._watch.python_programs is not None:
            return ending.is_uncaught and not self._was_caught_by_watched(ending)
        is_info_or_warning = (
            ending.setting == "worker" or ending.signal == SIGTERM
        )  # a script ends helpers
        return ending.role not in ("finish", "stop") and not is_info_or_warning

    def _was_caught_by_watched(self, closing: Exit) -> bool:
        """Whether the Python that raised this exception later exited 0."""
        if not self._python_succeeded or closing.kind != "exception" or closing.is_final:
            return False
        file = getattr(closing.event, "outermost_file", None)
        is_named = file is None or PurePath(file).stem in (self._watch.python_programs or ())
        return closing.role != "own" or is_named

    def _is_past(self, closing: Exit) -> bool:
        return self._survived(closing) or self._was_only_logged(closing)

    def _survived(self, closing: Exit) -> bool:
        end = self._ends.get(closing.source)
        if end is None:
            return False
        # Said again and again, a sign of finishing marks a stage and not the end.
        line = closing.event.line if closing.role == "finish" else closing.lines[-1]
        if end.cells:
            return self._notebook_went_on(end, line)
        if closing.role == "finish":
            return any(loop.kind == "training" for loop in self.loops_after(closing.event, line))
        survived = self._survival[closing.source].survived(closing)
        return survived or self._was_caught_by_watched(closing)

    def _was_only_logged(self, closing: Exit) -> bool:
        """Whether a caught exception stands above so much else that it is not the ending."""
        end = self._ends.get(closing.source)
        is_logged = closing.role == "weak" and closing.setting != "bare"
        if end is None or end.cells or not is_logged or closing.handling == "gave_up":
            return False
        line = closing.lines[-1]
        if any(each.source == end.source and each.last_line > line for each in self._trials):
            return True
        if closing is not self._all[-1] or self._watch.exit_status:
            return False
        held_back = [loop.parts[-1].last_line for loop in self.loops_after(closing.event, line)]
        is_far = end.line - max([line, *held_back]) > TRAILING_OUTPUT
        return is_far and not cleans_up_after(self._log, end, line)

    @functools.cached_property
    def _trials(self) -> list[ev.Event]:
        return self._log.messages("run_next_trial")

    def _notebook_went_on(self, end: ev.LogEnd, line: int) -> bool:
        """Cells run in any order, so a later one must also have run later."""
        starts = [start for start, _ in end.cells]
        failed = {
            bisect.bisect(starts, each.line) - 1 for each in self._all if each.role != "finish"
        }
        position = bisect.bisect(starts, line) - 1
        if position not in failed:
            return True
        count = end.cells[position][1]
        later = [n for n, (_, ran) in enumerate(end.cells) if n > position and ran > count]
        worked = [n for n in later if n not in failed]
        trained = bisect.bisect(starts, end.progress_line or 0) - 1 in worked
        return bool(count) and (trained or len(worked) > CELLS_TO_LOOK_AROUND)

    def _behind_bare_status(self, standing: list[Exit]) -> list[Exit]:
        """An uncaught exception may stand above the last of a job's buffered output."""
        roles = {each.role for each in standing}
        has_status = "status" in roles or (self._watch.exit_status or 0) in range(1, 128)
        uncaught = [each for each in self._all if each.is_uncaught]
        return uncaught[-1:] if has_status and roles <= {"status", "echo"} else []


def _is_at_or_below(event: ev.Event, closing: Exit) -> bool:
    return closing.event.same_process(event) and closing.first - 1 <= event.last_line


def _notebooks_ending(exits: list[Exit], end: ev.LogEnd) -> Exit | None:
    """The last cell that failed, of those that the notebook did not get past."""
    starts = [start for start, _ in end.cells]
    failures = [each for each in exits if each.role != "finish"]
    if not failures:
        has_run = any(count for _, count in end.cells)
        return Exit(end, end.line, "finish", "finished") if has_run else None
    last_cell = starts[bisect.bisect(starts, failures[-1].line) - 1]
    return choose_ending([each for each in failures if each.line >= last_cell])
