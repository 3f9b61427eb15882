"""Telling the runs in one file apart. The last is the one that is diagnosed.

A torchrun log folder that was used again holds several runs, each in folders of its own.
"""

from __future__ import annotations

import itertools
import math
import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from logdoctor import events as ev
from logdoctor.events.generic import Sign
from logdoctor.events.index import EventIndex
from logdoctor.events.values import possible_times
from logdoctor.parsing.scanner import Scan
from logdoctor.runs.ending import choose_ending
from logdoctor.runs.exits import Exit, exits_in
from logdoctor.runs.survival import Survival, cleans_up_after

START_UP = (
    "gpu_found",
    "noise__cpu_features",
    "noise__factory",
    "noise__omp_threads",
    "noise__onednn",
    "noise__tensorrt",
    "pool_created",
    "run_start_up",
    "runtime_loaded",
    "cpu_fallback",
    "driver_older_than_compiler",
)
SHORTEST_TRACEBACK = 3  # lines
SUMMARY_FOOTER = 12  # lines that LSF may add below the last of its summary


class EarlierRun(NamedTuple):
    source: str
    first: int
    last: int
    ending: Exit | None


def last_runs(events: Sequence[ev.Event]) -> tuple[list[ev.Event], list[EarlierRun]]:
    """The events of each file's last run, and the runs before it."""
    by_source: dict[str, list[ev.Event]] = defaultdict(list)
    for event in events:
        by_source[event.source].append(event)
    kept: list[ev.Event] = []
    earlier: list[EarlierRun] = []
    for source, own in by_source.items():
        log = EventIndex(own)
        exits = exits_in(log)
        starts = _starts(log, exits)
        kept += _since(own, starts[-1]) if len(starts) > 1 else own
        for first, after in itertools.pairwise(starts):
            ending = choose_ending([each for each in exits if first <= each.line < after])
            earlier.append(EarlierRun(source, first, after - 1, ending))
    return kept, earlier


def _lines(log: EventIndex, *names: str) -> list[int]:
    return sorted({line for event in log.messages(*names) for line in event.known_lines})


def _starts(log: EventIndex, exits: list[Exit]) -> list[int]:
    end = next(iter(log.all(ev.LogEnd)), None)
    if end is None or end.cells:
        return [1]
    said = {*_lines(log, "run_banner"), *_after_summaries(log, exits, end)}
    first_sign = min([*(each.line for each in exits), end.progress_line or end.line])
    declared = sorted(line for line in said if line > first_sign)
    inferred = _after_endings(log, exits, end, declared)
    # Start-up lines with nothing after them may be another process's, or out of order in a paste.
    while inferred and inferred[-1] > max(declared, default=0):
        start = inferred[-1]
        if _has_own_story(exits, end, start):
            break
        if _starts_again(log, start) and not cleans_up_after(log, end, start):
            break
        inferred.pop()
    return sorted({1, *declared, *inferred})


def _after_summaries(log: EventIndex, exits: list[Exit], end: ev.LogEnd) -> list[int]:
    if log.messages("run_summary_end__output_below"):
        return _lines(log, "run_summary")
    last = max([end.line - SUMMARY_FOOTER, *(each.line for each in exits)])
    return [line + 1 for line in _lines(log, "run_summary_end__output_above") if line < last]


def _after_endings(
    log: EventIndex, exits: list[Exit], end: ev.LogEnd, declared: list[int]
) -> list[int]:
    """Where something shows a program starting after another has ended."""
    is_one_of_many, survival = has_peers(log), Survival(log, end)
    start_ups = _lines(log, *START_UP, *([] if is_one_of_many else ["opening_repeated"]))
    marks: list[tuple[int, Exit | str]] = [(each.line, each) for each in exits]
    marks += [(line, "start-up") for line in start_ups]
    marks += [(line, "declared") for line in declared]
    marks += [(loop.first_line, "loop") for loop in end.loops]
    starts: list[int] = []
    ended: list[Exit] = []

    for line, mark in sorted(marks, key=lambda pair: pair[0]):
        if mark == "declared":
            ended = []
        elif ended:
            after = max(each.lines[-1] for each in ended) + 1
            if isinstance(mark, Exit):
                is_start = _is_second_ending(mark, ended, end, is_one_of_many=is_one_of_many)
            elif mark == "start-up":
                is_start, after = any(each.role != "echo" for each in ended), line
            else:
                until = min((n for n in (*start_ups, *declared) if n > line), default=math.inf)
                if not any(each.is_launchers_exception for each in ended):
                    ended = [each for each in ended if not survival.survived(each, until)]
                is_start = _loop_starts_run(survival, ended, until, is_one_of_many=is_one_of_many)
            if is_start:
                starts.append(min(line, after))
                ended = []
        if isinstance(mark, Exit) and (ended or mark.role not in ("weak", "finish")):
            ended.append(mark)
    return starts


def _loop_starts_run(
    survival: Survival, ended: list[Exit], until: float, *, is_one_of_many: bool
) -> bool:
    """Whether the loop below these closings is a new run's, and not the last one's buffer."""
    if not ended:
        return False
    # A signal discards the buffer, and Python flushes it before a script's own traceback.
    may_be_flush = is_one_of_many or any(
        each.handling == "uncaught" or each.role in ("stop", "weak") for each in ended
    )
    last = max(ended, key=lambda each: each.lines[-1])
    if any(each.is_launchers_exception for each in ended):
        # A launcher raises only when all of its processes have exited.
        return any(loop.kind == "training" for loop in survival.later_loops(last.lines[-1], until))
    telling = next((each for each in ended if each.is_from_scheduler or each.is_uncaught), last)
    closing = replace(telling, last=last.lines[-1])
    return survival.starts_new_run(closing, until, may_be_flush=may_be_flush)


def _is_second_ending(
    closing: Exit, ended: list[Exit], end: ev.LogEnd, *, is_one_of_many: bool
) -> bool:
    """A lone process has one uncaught exception, though a scheduler's signal can cause more."""
    last = ended[-1]
    has_trained = any(
        loop.kind == "training" and last.lines[-1] < loop.first_line < closing.line
        for loop in end.loops
    )
    # What a buffer held back is the last of a process, so an ending below it is another run's.
    if has_trained and closing.is_from_scheduler:
        return any(each.is_from_scheduler and each.form == closing.form for each in ended)
    if is_one_of_many or closing.rank is not None:
        return False
    if has_trained and closing.is_uncaught and any(each.is_final for each in ended):
        return True
    if not any(each.role in ("own", "stop") for each in ended):
        return False
    if closing.kind == "interrupted":
        return last.kind == "exception" and closing.line > last.lines[-1] + SHORTEST_TRACEBACK
    is_below = last.kind in ("exception", "interrupted") and closing.lines[0] > last.lines[-1]
    return closing.is_uncaught and is_below and closing.setting != "cell"


def _has_own_story(exits: list[Exit], end: ev.LogEnd, start: int) -> bool:
    roles = {"own" if e.setting == "script" else e.role for e in exits if e.line >= start}
    works = any(
        loop.first_line >= start and loop.kind in ("training", "work") for loop in end.loops
    )
    has_progress = works and (end.progress_line or 0) >= start
    return has_progress or not roles.isdisjoint(("own", "crash", "stop", "finish"))


def _starts_again(log: EventIndex, start: int) -> bool:
    """Whether a lone process says again what it says only once."""
    repeats = (each for each in log.messages(*START_UP) if each.line < start <= each.last_line)
    is_repeated = any(each.rank is None for each in repeats)
    return not has_peers(log) and (is_repeated or start in _lines(log, "opening_repeated"))


def has_peers(log: EventIndex) -> bool:
    return bool(log.messages("launcher_cleanup", "peer_lost", "worker_exited", "world_size"))


def _since(events: list[ev.Event], start: int) -> list[ev.Event]:
    kept: list[ev.Event] = []
    for event in events:
        if isinstance(event, ev.LogEnd):
            loops = tuple(loop for loop in event.loops if loop.first_line >= start)
            kept.append(event.model_copy(update={"loops": loops}))
        # Earlier runs still show the stack.
        elif event.line >= start or isinstance(event, Sign | ev.FrameworkSign):
            kept.append(event)
        elif lines := tuple(line for line in event.known_lines if line >= start):
            repeats = {"line": lines[0], "recent_lines": lines, "count": len(lines)}
            words = {"text": event.text_at(event.last_line), "stamp": None}
            kept.append(event.model_copy(update=repeats | words))
    return sorted(kept, key=lambda event: event.line)


ATTEMPT = re.compile(r"(.*?)attempt_(\d+)[/\\]\d+[/\\]")
SAME_JOB = 1800  # seconds between the last words of two nodes: a collective's longest usual wait


def last_attempt(scans: Sequence[Scan]) -> tuple[list[Scan], dict[str, list[Scan]]]:
    """The logs of the last run, and those of each earlier one by its folder."""
    launches: dict[str, dict[int, list[Scan]]] = defaultdict(lambda: defaultdict(list))
    for scan in scans:
        if found := ATTEMPT.match(scan.source):
            launches[found[1]][int(found[2])].append(scan)
    latest = {name: attempts[max(attempts)] for name, attempts in launches.items()}
    newest = max(latest.values(), key=_time, default=[])
    earlier = {
        f"{name}attempt_{number}": logs
        for name, attempts in sorted(launches.items(), key=lambda pair: _time(latest[pair[0]]))
        for number, logs in sorted(attempts.items())
        if logs is not latest[name] or not _is_same_job(logs, newest, list(latest.values()))
    }
    left_out = {id(scan) for logs in earlier.values() for scan in logs}
    return [scan for scan in scans if id(scan) not in left_out], earlier


def _time(logs: list[Scan]) -> float:
    """By the logs' own stamps if they have any, since copying files changes their times."""
    stamps = [t for scan in logs for event in scan.events for t in possible_times(event.stamp)[:1]]
    return max(stamps or [scan.modified or 0 for scan in logs])


def _is_same_job(logs: list[Scan], newest: list[Scan], launches: list[list[Scan]]) -> bool:
    """Each node of one job also gets a folder of its own."""
    if logs is newest:
        return True
    is_near = _time(newest) - _time(logs) <= SAME_JOB
    shares_rank = not _ranks(logs).isdisjoint(_ranks(newest))
    return is_near and not shares_rank and any(map(_has_other_nodes, launches))


def _ranks(logs: list[Scan]) -> set[int]:
    return {event.rank for scan in logs for event in scan.events if event.rank is not None}


def _has_other_nodes(logs: list[Scan]) -> bool:
    local = len({scan.source.rpartition("/")[0] for scan in logs})
    sizes = [e.ranks for scan in logs for e in scan.events if isinstance(e, ev.WorldSize)]
    return max([*sizes, *(rank + 1 for rank in _ranks(logs))], default=0) > local
