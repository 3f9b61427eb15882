"""Which of a run's closings is the one that ended it."""

from __future__ import annotations

from collections.abc import Sequence

from logdoctor import events as ev
from logdoctor.data.signals import SIGABRT
from logdoctor.events.values import possible_times
from logdoctor.runs.exits import Exit

# A scheduler also cancels a job that it ends for any of the other reasons.
STOP_ORDER = ("time-limit", "preempted", "killed", "cancelled", "interrupted")
WENT_ON = 20  # lines of output between a logged error and another ending


def choose_ending(exits: Sequence[Exit]) -> Exit | None:
    """They are those of one run that it did not outlive, in order."""
    stops = [each for each in exits if each.role == "stop"]
    stop = min(stops, key=lambda each: STOP_ORDER.index(each.kind), default=None)
    if stop:
        earlier = [each for each in exits if _failed_before(each, stop, stops)]
        return first_failure(earlier) or stop
    finishes = [each for each in exits if each.role == "finish"]
    if not finishes:
        return first_failure(exits)
    failures = [each for each in exits if _spoils(each, finishes[0], exits)]
    return first_failure(failures) or finishes[-1]


def first_failure(exits: Sequence[Exit]) -> Exit | None:
    telling = each_processes_failure(exits)
    return min(telling, key=_precedence, default=None)


def each_processes_failure(exits: Sequence[Exit]) -> list[Exit]:
    """For each process, the closing that says most about why it ended."""
    best: dict[tuple[str, int | None], Exit] = {}
    for each in exits:
        if each.role not in ("stop", "finish"):
            known = best.get(process := (each.source, each.rank))
            if known is None or _says_more(each, known):
                best[process] = each
    return sorted(best.values(), key=_precedence)


def _strength(closing: Exit) -> int:
    """Lower says more."""
    has_words = closing.role == "weak" and not isinstance(closing.event, ev.TracebackStarted)
    if closing.role == "own" or has_words:
        return 0
    is_abort = closing.role == "crash" and closing.signal == SIGABRT  # as a peer's watchdog does
    order = {"crash": 1, "echo": 2, "weak": 3, "status": 5}
    return 4 if is_abort else order[closing.role]


def _says_more(later: Exit, known: Exit) -> bool:
    if _strength(later) != _strength(known):
        return _strength(later) < _strength(known)
    if later.role == "weak" and known.role == "own":
        return later.first == known.first  # otherwise it was raised on the way out
    if known.role == "weak" and later.role == "own":
        return True
    # Of exceptions the last counts, and of fatal lines and signals the first.
    return later.setting is not None and known.kind == "exception" and later.role != "echo"


def _precedence(closing: Exit) -> tuple[int, bool, float, int]:
    time = min(possible_times(closing.event.stamp), default=float("inf"))
    return _strength(closing), closing.role == "weak", time, closing.line


def _failed_before(closing: Exit, stop: Exit, stops: list[Exit]) -> bool:
    """Whether the job had already failed by itself, and was only lingering."""
    stop_line = min((each.line for each in stops if each.source == closing.source), default=None)
    if stop_line is not None and closing.line >= stop_line:
        return False
    if closing.role == "status":  # srun cancels the rest of a step when a task fails
        return closing.status is not None and all(each.form == "step" for each in stops)
    if closing.role == "weak":
        is_near = stop_line is not None and stop_line - closing.lines[-1] <= WENT_ON
        return is_near and closing.setting in ("bare", "inner") and stop.kind == "cancelled"
    if stop.is_epilogue and closing.is_uncaught and closing.rank is None:
        # A lone process exits at an exception, so the stop most likely caused this one.
        return isinstance(closing.event, ev.Traceback) and closing.event.is_about_gpu
    return closing.role == "own" or (closing.role == "crash" and closing.kind == "crash")


def _spoils(closing: Exit, finish: Exit, exits: Sequence[Exit]) -> bool:
    """Whether the run failed in spite of a sign that it finished."""
    is_same_log = closing.source == finish.source
    if closing.is_uncaught:
        return True
    if not (is_same_log and closing.line > finish.line):
        if closing.role != "weak":
            return True
        # A scheduler reports success when the script goes on past its failed command.
        return is_same_log and finish.form == "job" and finish.line - closing.lines[-1] <= WENT_ON
    # After the work, a crash is only trouble in shutting down, and so is the status that it causes.
    if closing.role == "status":
        return not any(each.role in ("crash", "echo") or each.kind == "crash" for each in exits)
    return closing.role == "weak" and closing.kind == "exception"
