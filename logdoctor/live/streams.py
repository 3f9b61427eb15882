"""Copying a job's output from the pipe or terminal that it was given to the real one.

A `cat` that takes over copying a job's output when logdoctor leaves, or is killed.

Reading a job's log file as it grows. The job itself writes to it directly.
"""

from __future__ import annotations

import contextlib
import os
import select
import subprocess
import threading
import time
from collections.abc import Callable

from logdoctor.live.capture import STDERR, STDOUT, Tap, TerminalTap, is_shared
from logdoctor.live.pty import Mirror
from logdoctor.live.writer import CHUNK, PIPE_SIZE, DirectOutlet, Outlet, enlarge_pipe

# It waits for the end of a pipe that only logdoctor holds, and gets that pipe as its stderr.
# A scheduler may signal every process of a job, whatever its session.
SCRIPT = "trap '' HUP INT QUIT TERM USR1 USR2 XCPU; read line <&2; exec cat 2>/dev/null"


class Standby:
    def __init__(self, tap: Tap) -> None:
        self._process: subprocess.Popen[bytes] | None = None
        awaited, lifeline = os.pipe()
        self._lifeline = os.fdopen(lifeline, "wb")
        with contextlib.suppress(OSError):
            self._process = subprocess.Popen(
                ["/bin/sh", "-c", SCRIPT],
                stdin=tap.reader,
                stdout=tap.streams[0],
                stderr=awaited,
                env={"PATH": f"{os.defpath}:{os.environ.get('PATH', '')}"},
                start_new_session=True,
            )
        os.close(awaited)

    def take_over(self) -> None:
        self._lifeline.close()

    def dismiss(self) -> None:
        if self._process:
            self._process.kill()
            self._process.wait()
        self._lifeline.close()


POLL = 0.05
LAST_WORDS = 0.3  # how long to go on reading after the job has ended
# Waking for each line costs the job more than writing it. No pipe fills in a millisecond of those.
FEW_LINES, GATHER = 4096, 0.001
REDRAW = 0.1  # for a job to draw itself again at a new size


class Channel:
    """stdout may be data, so it is never dropped, and its job learns when its reader has gone."""

    def __init__(self, tap: Tap, stderr: Outlet, standby: Standby) -> None:
        self._reader = tap.reader
        self._target = os.dup(tap.streams[0])
        self._carries_stdout = STDOUT in tap.streams
        self._outlet = DirectOutlet(self._target) if self._carries_stdout else stderr
        self._mirror = Mirror(tap, self._target) if isinstance(tap, TerminalTap) else None
        # On stdout alone, a reader may be waiting for an answer.
        self._may_gather = STDERR in tap.streams and not self._mirror
        self._standby = standby
        self._is_open = True
        self._job_ended: float | None = None
        self._pump: threading.Thread | None = None
        if not self._carries_stdout:
            enlarge_pipe(self._reader)

    def start(self, take: Callable[[bytes], None]) -> None:
        self._pump = threading.Thread(target=self._copy, args=(take,), daemon=True)
        self._pump.start()

    @property
    def is_reading(self) -> bool:
        return self._pump is not None and self._pump.is_alive()

    def note_end(self) -> None:
        self._job_ended = time.monotonic()

    def drain(self, *, give_up: bool) -> None:
        """Until all that the job wrote has been passed on, or its reader has stopped."""
        while self._pump and self._pump.is_alive():
            self._pump.join(POLL)
            is_overdue = time.monotonic() > (self._job_ended or 0) + 2 * LAST_WORDS
            if give_up and is_overdue and self._outlet.is_idle:
                break
        self._outlet.flush(give_up=give_up)

    def notes(self) -> list[str]:
        return self._outlet.notes()

    def _copy(self, take: Callable[[bytes], None]) -> None:
        owed = PIPE_SIZE  # the most that the job can have left behind
        try:
            while self._is_open and not self._has_lost_reader():
                job_ended = self._job_ended
                data = self._read_terminal(self._mirror) if self._mirror else self._read(POLL)
                if data:
                    take(data)
                    self._outlet.send(data)
                if self._may_gather and 0 < len(data) < FEW_LINES:
                    time.sleep(GATHER)
                if job_ended:
                    owed = owed - len(data) if data else 0
                    if owed <= 0 and time.monotonic() > job_ended + LAST_WORDS:
                        break  # a process that the job started still holds the other end
        finally:
            self._close()

    def _read(self, timeout: float) -> bytes:
        if not (self._is_open and select.select([self._reader], [], [], timeout)[0]):
            return b""
        try:
            data = os.read(self._reader, CHUNK)
        except OSError:  # how a terminal says that its other end has closed
            data = b""
        self._is_open = bool(data)
        return data

    def _read_terminal(self, mirror: Mirror) -> bytes:
        data = self._read(POLL)
        if mirror.copy_size():
            time.sleep(REDRAW)  # so that what was drawn for the old size does not linger
            data += self._read(0)
        # A read may end between a carriage return and its line feed.
        while data.endswith(b"\r") and len(data) < CHUNK and (more := self._read(0)):
            data += more
        mirror.copy_modes()
        mirror.pass_keys()
        return mirror.as_written(data)

    def _has_lost_reader(self) -> bool:
        if self._mirror or not self._carries_stdout:
            return False
        poller = select.poll()
        poller.register(self._target, select.POLLOUT)
        is_broken = any(events & select.POLLERR for _, events in poller.poll(0))
        return is_broken or isinstance(self._outlet.error, BrokenPipeError)

    def _close(self) -> None:
        if self._mirror:
            self._mirror.restore()
        if self._is_open and not self._has_lost_reader():
            self._standby.take_over()
        else:
            self._standby.dismiss()
        for descriptor in (self._reader, self._target):
            with contextlib.suppress(OSError):
                os.close(descriptor)


LOOK_EVERY = 2.0  # a look through the 2,000 processes of a large node takes about 1% of this
SHARED = (
    "Another process began to write to the same file, so some lines may not be this job's. "
    "A file for each job avoids that."
)


class Follower:
    def __init__(self, tap: Tap, job: int | None = None) -> None:
        self.is_shared = False
        self._reader = tap.reader
        self._job = job
        self._next_look = 0.0
        self._has_ended = threading.Event()
        self._thread: threading.Thread | None = None

    def start(self, take: Callable[[bytes], None]) -> None:
        self._thread = threading.Thread(target=self._follow, args=(take,), daemon=True)
        self._thread.start()

    def note_end(self) -> None:
        self._has_ended.set()

    def drain(self, *, give_up: bool) -> None:
        if self._thread:
            self._thread.join()

    def is_shared_now(self) -> bool:
        with contextlib.suppress(OSError):
            if not self._has_ended.is_set():
                self._look_for_others()
        return self.is_shared

    def notes(self) -> list[str]:
        return [SHARED] * self.is_shared

    def _follow(self, take: Callable[[bytes], None]) -> None:
        with contextlib.suppress(OSError), os.fdopen(self._reader, "rb", buffering=0):
            while not self._has_ended.wait(POLL):
                if self._catch_up(take) and time.monotonic() > self._next_look:
                    self._look_for_others()
            self._catch_up(take)
            self._look_for_others()

    def _catch_up(self, take: Callable[[bytes], None]) -> bool:
        """Whether the file had grown."""
        size = os.fstat(self._reader).st_size
        position = os.lseek(self._reader, 0, os.SEEK_CUR)
        if size < position:  # it was truncated, as `> /dev/stderr` and logrotate do
            position = os.lseek(self._reader, 0, os.SEEK_SET)
        left = size - position
        while left and (data := os.read(self._reader, min(left, CHUNK))):
            take(data)
            left -= len(data)
        return size > position

    def _look_for_others(self) -> None:
        if not self.is_shared and is_shared(self._reader, self._job):
            self.is_shared = True
        self._next_look = time.monotonic() + LOOK_EVERY
