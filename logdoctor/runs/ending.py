"""Choose a run's ending from its unrecovered exits."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence

from logdoctor.data.signals import SIGABRT
from logdoctor.events.values import possible_times
from logdoctor.runs.exits import Exit

# The first of these wins, since a scheduler also cancels a job that it ends for another reason.
STOP_ORDER = ("time-limit", "preempted", "killed", "cancelled", "interrupted")
# With more output than this between a logged error and a later exit, the job went on.
MAX_LINES_AFTER_ERROR = 20


def choose_ending(exits: Sequence[Exit]) -> Exit | None:
    """Return the exit that ended the run. `exits` are its unrecovered ones, in line order.

    A stop or a finish is the ending, unless a process had failed in spite of it.
    """
    if stops := [exit for exit in exits if exit.role == "stop"]:
        stop = min(stops, key=lambda exit: STOP_ORDER.index(exit.kind))
        return _best_failure(list(_failures_before_stop(exits, stop, stops))) or stop
    if finishes := [exit for exit in exits if exit.role == "finish"]:
        return _best_failure(list(_failures_despite_finish(exits, finishes[0]))) or finishes[-1]
    return _best_failure(exits)


def failure_of_each_process(exits: Sequence[Exit]) -> list[Exit]:
    """Return the most informative failure of each process, with the likeliest root cause first."""
    best: dict[tuple[str, int | None], Exit] = {}
    for exit in exits:
        process = (exit.source, exit.rank)
        if exit.is_failure and (process not in best or _replaces(exit, best[process])):
            best[process] = exit
    return sorted(best.values(), key=_sort_key)


def _best_failure(exits: Sequence[Exit]) -> Exit | None:
    return next(iter(failure_of_each_process(exits)), None)


def _priority(failure: Exit) -> int:
    """Rank a failure by how much it says about the cause. 0 says most."""
    if failure.has_error_message:
        return 0
    if failure.role == "crash":
        return 4 if failure.signal == SIGABRT else 1  # a watchdog also aborts when a peer has gone
    # "maybe_caught" here is a cut-off traceback.
    return {"secondary": 2, "maybe_caught": 3, "status": 5}[failure.role]


def _sort_key(failure: Exit) -> tuple[int, bool, float, int]:
    time = min(possible_times(failure.event.stamp), default=math.inf)
    return _priority(failure), failure.role == "maybe_caught", time, failure.line


def _replaces(later: Exit, earlier: Exit) -> bool:
    """Return True if the later of one process's two failures explains its end better."""
    if _priority(later) != _priority(earlier):
        return _priority(later) < _priority(earlier)
    if earlier.role == "own" and later.role == "maybe_caught":
        # Unless the two are one chain, the later one was raised while the process was exiting.
        return later.traceback_start == earlier.traceback_start
    if earlier.role == "maybe_caught" and later.role == "own":
        return True
    # The last of several exceptions counts, but the first of several fatal lines or signals.
    return earlier.kind == "exception" and later.setting is not None and later.role != "secondary"


def _failures_before_stop(
    exits: Sequence[Exit], stop: Exit, stops: Sequence[Exit]
) -> Iterator[Exit]:
    """Yield the exits which show that the job had already failed when it was stopped."""
    first_stop_lines = {other.source: other.line for other in reversed(stops)}
    # When a task fails, srun cancels the rest of its step.
    only_step_was_cancelled = all(other.form == "step" for other in stops)
    for exit in exits:
        stop_line = first_stop_lines.get(exit.source, math.inf)
        if exit.line >= stop_line:
            continue
        if exit.role == "status":
            had_failed = exit.status is not None and only_step_was_cancelled
        elif exit.role == "maybe_caught":
            is_near = stop_line - exit.last_line <= MAX_LINES_AFTER_ERROR
            had_failed = is_near and exit.setting in ("bare", "inner") and stop.kind == "cancelled"
        elif stop.is_epilogue and exit.is_top_level_exception and exit.rank is None:
            # A single process exits at an exception, so the stop most likely caused this one.
            had_failed = exit.is_gpu_exception
        else:
            had_failed = exit.role == "own" or (exit.role == "crash" and exit.kind == "crash")
        if had_failed:
            yield exit


def _failures_despite_finish(exits: Sequence[Exit], finish: Exit) -> Iterator[Exit]:
    """Yield the exits which show that the run failed, although it printed a sign of finishing."""
    has_crash = any(exit.role in ("crash", "secondary") or exit.kind == "crash" for exit in exits)
    for exit in exits:
        is_same_file = exit.source == finish.source
        if exit.is_top_level_exception:
            has_failed = True
        elif is_same_file and exit.line > finish.line:
            # A crash during shutdown does not fail the run, and nor does the status that it causes.
            if exit.role == "status":
                has_failed = not has_crash
            else:
                has_failed = exit.role == "maybe_caught" and exit.kind == "exception"
        elif exit.role == "maybe_caught":
            # A scheduler reports success when the script goes on after its failed command.
            is_near = finish.line - exit.last_line <= MAX_LINES_AFTER_ERROR
            has_failed = is_same_file and finish.form == "job" and is_near
        else:
            has_failed = exit.is_failure
        if has_failed:
            yield exit
