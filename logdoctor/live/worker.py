"""The analysis process."""

from __future__ import annotations

import gc
import json
import os
import sys
import time
from collections.abc import Iterator
from dataclasses import asdict
from typing import TYPE_CHECKING, Any

from logdoctor.errors import LogdoctorError
from logdoctor.live.probe_folder import remove_folder
from logdoctor.live.protocol import Brief, Ending, Gap, Result, Standing, Text, read_frames
from logdoctor.live.signals import signals_ignored
from logdoctor.options import Options

if TYPE_CHECKING:
    from logdoctor.live.watcher import Watcher

BEAT_EVERY = 0.1
GC_THRESHOLD = 100_000  # start-up makes many objects and no garbage


class Voice:
    """Speaks to the relay. With nothing to say, it shows that work is going on."""

    def __init__(self) -> None:
        self._line = os.fdopen(os.dup(1), "w")
        os.dup2(2, 1)  # what a site's rule prints goes nowhere
        self._last = 0.0

    def __call__(self, **message: object) -> None:
        if message or time.monotonic() > self._last + BEAT_EVERY:
            self._last = time.monotonic()
            print(json.dumps(message), file=self._line, flush=True)


def main() -> None:
    gc.set_threshold(GC_THRESHOLD)
    tell = Voice()
    with signals_ignored():
        try:
            tell(result=asdict(_analyse(tell)))
        except LogdoctorError as error:
            tell(result=asdict(Result(complaint=str(error), is_bad_input=True)))
        finally:
            os._exit(0)  # at once: a thread may be stuck in the driver


def _analyse(tell: Voice) -> Result:
    frames = read_frames(sys.stdin.buffer)
    brief = Brief(**next(frames)[1])
    if brief.is_trial:
        options = Options(**brief.options)
        options.diagnoser(None if options.gpu == "live" else options.gpu)
        return Result()
    try:
        return _converse(_begin(brief, tell), frames, tell)
    except (StopIteration, BrokenPipeError):  # the relay was killed, and so cannot tidy up
        remove_folder(brief.folder)
        raise


def _converse(watcher: Watcher, frames: Iterator[tuple[int, Any]], tell: Voice) -> Result:
    while True:
        tell(requests=[log.request() for log in watcher.logs])
        standing = _take_turn(watcher, frames)
        if standing.ending is None:
            watcher.look()
        elif not any(standing.left):
            return watcher.conclude(Ending(**standing.ending))


def _begin(brief: Brief, tell: Voice) -> Watcher:
    """The job is already running, so sampling begins before the slowest imports."""
    from logdoctor.live.log_writers import FILTERS
    from logdoctor.live.processes import Job
    from logdoctor.live.sampler import Sampler

    tell()
    job = Job(brief.started, os.environ if brief.command else None, brief.command)
    sampler = Sampler(brief, job)
    if not brief.is_late:
        writers = {pid for pid, name in brief.writers if name not in FILTERS}
        job.roots = {brief.job} if brief.job else writers
        sampler.start()
    tell()
    from logdoctor.live.watcher import Watcher

    tell()
    return Watcher(brief, job, sampler, tell)


def _take_turn(watcher: Watcher, frames: Iterator[tuple[int, Any]]) -> Standing:
    number, frame = next(frames)
    while isinstance(frame, Text | Gap):
        watcher.logs[number].take(frame)
        number, frame = next(frames)
    standing = Standing(*frame)
    for log, left in zip(watcher.logs, standing.left, strict=True):
        log.end_turn(left)
        if not left:
            log.place_samples(before=standing.time)
    return standing
