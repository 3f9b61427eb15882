"""Detect a job that keeps asking for GPU memory that it cannot get."""

from __future__ import annotations

import time
from collections.abc import Sequence
from typing import TypeVar

from logdoctor import events as ev
from logdoctor.environment.model import Gpu, Process
from logdoctor.phrases import duration, printable, size

MIN_SPAN_S = 8.0  # XLA waits 10 s before it gives up on an allocation
# Refusals count as continuous after this long, if this many checks have found new ones.
CONTINUOUS_SPAN_S, CONTINUOUS_ROUNDS = 5.0, 4
# A program that has caught the error may try a few more times on purpose.
PROGRAM_TRIES, PROGRAM_SPAN_S = 10, 60.0
SETTLE_S = 1.0  # for NVML to show that the last request was met after all
BACKOFF = 0.9  # XLA asks for this share of what the driver has just refused
MIN_OTHER_PROCESS_SHARE = 0.04  # of a GPU: more than a display takes

EventT = TypeVar("EventT", bound=ev.Event)


class RetryDetector:
    """Tells endless retries from an allocator's back-off and from a batch-size search.

    Those two ask for less each time. A refusal is the driver rejecting one request. A failure is
    the allocator giving up on an allocation.
    """

    def __init__(self) -> None:
        self._counts = (0, 0)  # of refusals and of failures
        self._progress: object = None
        self._smallest = float("inf")  # the smallest failed request
        self._reset()

    def is_stuck(self, events: Sequence[ev.Event], progress: object) -> bool:
        """Return True if the retries are endless. `progress` changes when the job advances."""
        now = time.monotonic()
        refused = [event for event in events if isinstance(event, ev.AllocationRefused)]
        failed = [event for event in events if _failed_request(event)]
        optional = sum(e.count for e in events if isinstance(e, ev.OptionalAllocationFailed))
        if (progress, optional) != self._progress:
            self._progress, self._smallest = (progress, optional), float("inf")
            self._reset()
        earlier, self._counts = self._counts, (_count(refused), _count(failed))
        if self._counts[1] > earlier[1]:
            self._record_failure(_latest(failed), now)
        if self._counts[0] > earlier[0]:
            self._record_refusal(_latest(refused), _latest(failed) if failed else None, now)
        return self._stuck_at is not None and now >= self._stuck_at + SETTLE_S

    def _reset(self) -> None:
        self._rounds = 0  # the checks that found new refusals
        self._first_refusal: float | None = None
        self._failures: dict[int, tuple[float, int]] = {}  # by size: first time and count
        self._stuck_at: float | None = None

    def _record_failure(self, failure: ev.Event, now: float) -> None:
        request = _failed_request(failure)
        if request < self._smallest < float("inf"):
            self._reset()
        self._smallest = min(self._smallest, request)
        since, count = self._failures.setdefault(request, (now, failure.count))
        is_repeated = _is_allocator_warning(failure) or failure.count >= count + PROGRAM_TRIES
        if now >= since + (MIN_SPAN_S if is_repeated else PROGRAM_SPAN_S):
            self._stuck_at = self._stuck_at or now

    def _record_refusal(
        self, refusal: ev.AllocationRefused, failure: ev.Event | None, now: float
    ) -> None:
        self._rounds += 1
        self._first_refusal = self._first_refusal or now
        span = now - self._first_refusal
        is_continuous = self._rounds >= CONTINUOUS_ROUNDS and span >= CONTINUOUS_SPAN_S
        is_asked_again = (
            failure is not None
            and _is_allocator_warning(failure)
            and refusal.last_line > failure.last_line
            and BACKOFF * refusal.requested < _failed_request(failure) <= refusal.requested
        )
        if is_continuous or (is_asked_again and span >= MIN_SPAN_S):
            self._stuck_at = self._stuck_at or now


def describe_other_process(gpus: Sequence[Gpu], *, redact: bool) -> str | None:
    """Describe the other process that holds the most memory, if that is enough to matter."""
    others = [
        (process.used or 0, gpu, process)
        for gpu in gpus
        for process in gpu.processes
        if process.owner == "other"
        and (process.used or 0) > MIN_OTHER_PROCESS_SHARE * (gpu.total or 0)
    ]
    if not others:
        return None
    used, gpu, process = max(others, key=lambda other: other[0])
    return f"{_describe_process(process, redact=redact)} holds {size(used)} of GPU {gpu.index}"


def _describe_process(process: Process, *, redact: bool) -> str:
    facts = [f"pid {process.pid}"]
    if process.user:
        facts.append(f"user {'USER' if redact else process.user}")
    if process.started:
        facts.append(f"running for {duration(max(1, round(time.time() - process.started)))}")
    # A program can give itself any name, such as its owner's.
    name = None if redact else process.name
    return printable(f"{name or 'a process'} ({', '.join(facts)})")


def _failed_request(event: ev.Event) -> int:
    """Return the size that an allocator gave up on, or 0."""
    if isinstance(event, ev.PoolExhausted) and not event.on_host:
        return event.size or 0
    return event.requested if isinstance(event, ev.TorchOutOfMemory) else 0


def _is_allocator_warning(failure: ev.Event) -> bool:
    """Return True for the allocator's own warning, as opposed to an exception in the program."""
    return isinstance(failure, ev.PoolExhausted) and failure.form == "allocator"


def _count(events: Sequence[ev.Event]) -> int:
    return sum(event.count for event in events)


def _latest(events: Sequence[EventT]) -> EventT:
    return max(events, key=lambda event: event.last_line)
