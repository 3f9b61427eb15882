"""Read a job's output in a thread, from the pipe, pseudo-terminal or file that captures it."""

from __future__ import annotations

import contextlib
import os
import select
import subprocess
import threading
import time
from collections.abc import Callable

from logdoctor.live.capture import STDERR, STDOUT, Capture, TerminalCapture, has_other_writer
from logdoctor.live.pty import TerminalSync
from logdoctor.live.writer import (
    PIPE_BYTES,
    READ_BYTES,
    BlockingWriter,
    NonBlockingWriter,
    enlarge_pipe,
)

POLL_INTERVAL_S = 0.05
READ_AFTER_EXIT_S = 0.3  # how long to keep reading after the job has ended
# Waking up for each line costs the job more than writing it, so a small read is followed by a
# pause. No pipe fills up with small writes in that time.
SMALL_READ_BYTES, BATCH_PAUSE_S = 4096, 0.001
REDRAW_WAIT_S = 0.1  # for a job to redraw its screen after a resize
WRITER_SEARCH_INTERVAL_S = 2.0  # searching 2,000 processes takes about 1% of this
SHARED_FILE_NOTE = (
    "Another process began to write to the same file, so some lines may not be this job's. "
    "A file for each job avoids that."
)
# Waits for the end of its stderr, a pipe that only logdoctor holds open, and then runs `cat`.
# It ignores signals, because a scheduler may signal every process of a job, whatever its session.
FALLBACK_SCRIPT = "trap '' HUP INT QUIT TERM USR1 USR2 XCPU; read line <&2; exec cat 2>/dev/null"

OnData = Callable[[bytes], None]


class StreamForwarder:
    """Copies the job's output from a pipe or pseudo-terminal to its real destination.

    stdout may be data, so it is written unbuffered: the job waits for a slow consumer, and gets
    SIGPIPE when the consumer has gone. stderr alone goes through the queue of `stderr`.
    """

    def __init__(
        self, capture: Capture, stderr: NonBlockingWriter, fallback: FallbackCopier
    ) -> None:
        self._reader = capture.reader
        self._target = os.dup(capture.streams[0])
        self._carries_stdout = STDOUT in capture.streams
        self._writer = BlockingWriter(self._target) if self._carries_stdout else stderr
        self._terminal = None
        if isinstance(capture, TerminalCapture):
            self._terminal = TerminalSync(capture, self._target)
        # Never delay stdout alone: its consumer may be waiting for an answer.
        self._may_batch = STDERR in capture.streams and not self._terminal
        self._fallback = fallback
        self._is_open = True
        self._job_ended_at: float | None = None
        self._thread: threading.Thread | None = None
        if not self._carries_stdout:
            enlarge_pipe(self._reader)

    def start(self, on_data: OnData) -> None:
        self._thread = threading.Thread(target=self._copy, args=(on_data,), daemon=True)
        self._thread.start()

    @property
    def is_reading(self) -> bool:
        return self._thread is not None and self._thread.is_alive()

    def note_end(self) -> None:
        self._job_ended_at = time.monotonic()

    def drain(self, *, give_up: bool) -> None:
        """Wait until all output has been passed on or, with `give_up`, its consumer has stalled."""
        while self._thread and self._thread.is_alive():
            self._thread.join(POLL_INTERVAL_S)
            is_overdue = time.monotonic() > (self._job_ended_at or 0) + 2 * READ_AFTER_EXIT_S
            if give_up and is_overdue and self._writer.is_stalled:
                break
        self._writer.flush(give_up=give_up)

    def is_shared(self) -> bool:
        return False  # only the job has the other end

    def notes(self) -> list[str]:
        return self._writer.notes()

    def _copy(self, on_data: OnData) -> None:
        unread = PIPE_BYTES  # the most that the job can have left in the pipe when it ended
        try:
            while self._is_open and not self._has_lost_consumer():
                job_ended_at = self._job_ended_at
                data = self._read_terminal(self._terminal) if self._terminal else self._read()
                if data:
                    on_data(data)
                    self._writer.send(data)
                if self._may_batch and 0 < len(data) < SMALL_READ_BYTES:
                    time.sleep(BATCH_PAUSE_S)
                if job_ended_at:
                    unread = unread - len(data) if data else 0
                    if unread <= 0 and time.monotonic() > job_ended_at + READ_AFTER_EXIT_S:
                        break  # a process that the job started still holds the other end
        finally:
            self._close()

    def _read(self, timeout: float = POLL_INTERVAL_S) -> bytes:
        if not (self._is_open and select.select([self._reader], [], [], timeout)[0]):
            return b""
        try:
            data = os.read(self._reader, READ_BYTES)
        except OSError:  # how a terminal reports that its other end has closed
            data = b""
        self._is_open = bool(data)
        return data

    def _read_terminal(self, terminal: TerminalSync) -> bytes:
        data = self._read()
        if terminal.copy_size():
            time.sleep(REDRAW_WAIT_S)  # so that what was drawn for the old size is replaced at once
            data += self._read(timeout=0)
        # A read may end between a carriage return and its line feed.
        while data.endswith(b"\r") and len(data) < READ_BYTES and (more := self._read(timeout=0)):
            data += more
        terminal.copy_modes()
        terminal.copy_keys()
        return terminal.undo_crlf(data)

    def _has_lost_consumer(self) -> bool:
        if self._terminal or not self._carries_stdout:
            return False
        poller = select.poll()
        poller.register(self._target, select.POLLOUT)
        is_broken = any(events & select.POLLERR for _, events in poller.poll(0))
        return is_broken or isinstance(self._writer.error, BrokenPipeError)

    def _close(self) -> None:
        if self._terminal:
            self._terminal.restore_modes()
        if self._is_open and not self._has_lost_consumer():
            self._fallback.take_over()
        else:
            self._fallback.cancel()
        for descriptor in (self._reader, self._target):
            with contextlib.suppress(OSError):
                os.close(descriptor)


class FallbackCopier:
    """A waiting `cat` that takes over copying the job's output if logdoctor exits or is killed."""

    def __init__(self, capture: Capture) -> None:
        self._process: subprocess.Popen[bytes] | None = None
        trigger_reader, trigger_writer = os.pipe()
        self._trigger = os.fdopen(trigger_writer, "wb")
        with contextlib.suppress(OSError):
            self._process = subprocess.Popen(
                ["/bin/sh", "-c", FALLBACK_SCRIPT],
                stdin=capture.reader,
                stdout=capture.streams[0],
                stderr=trigger_reader,
                env={"PATH": f"{os.defpath}:{os.environ.get('PATH', '')}"},
                start_new_session=True,
            )
        os.close(trigger_reader)

    def take_over(self) -> None:
        self._trigger.close()

    def cancel(self) -> None:
        if self._process:
            self._process.kill()
            self._process.wait()
        self._trigger.close()


class FileFollower:
    """Reads a log file as it grows. The job writes to the file directly."""

    def __init__(self, capture: Capture, job_pid: int | None = None) -> None:
        self._reader = capture.reader
        self._job_pid = job_pid
        self._has_other_writer = False
        self._next_search = 0.0
        self._job_ended = threading.Event()
        self._thread: threading.Thread | None = None

    def start(self, on_data: OnData) -> None:
        self._thread = threading.Thread(target=self._follow, args=(on_data,), daemon=True)
        self._thread.start()

    @property
    def is_reading(self) -> bool:
        return self._thread is not None and self._thread.is_alive()

    def note_end(self) -> None:
        self._job_ended.set()

    def drain(self, *, give_up: bool) -> None:
        """Wait until the file has been read. It has no consumer that could stall."""
        if self._thread:
            self._thread.join()

    def is_shared(self) -> bool:
        """Return True if another process has had the file as its output while the job ran."""
        with contextlib.suppress(OSError):
            if not self._job_ended.is_set():
                self._search_for_other_writers()
        return self._has_other_writer

    def notes(self) -> list[str]:
        return [SHARED_FILE_NOTE] if self._has_other_writer else []

    def _follow(self, on_data: OnData) -> None:
        with contextlib.suppress(OSError), os.fdopen(self._reader, "rb", buffering=0):
            while not self._job_ended.wait(POLL_INTERVAL_S):
                if self._read_to_end(on_data) and time.monotonic() > self._next_search:
                    self._search_for_other_writers()
            self._read_to_end(on_data)
            self._search_for_other_writers()

    def _read_to_end(self, on_data: OnData) -> bool:
        """Return True if the file had grown."""
        size = os.fstat(self._reader).st_size
        position = os.lseek(self._reader, 0, os.SEEK_CUR)
        if size < position:  # it was truncated, as `> /dev/stderr` and logrotate do
            position = os.lseek(self._reader, 0, os.SEEK_SET)
        unread = size - position
        while unread and (data := os.read(self._reader, min(unread, READ_BYTES))):
            on_data(data)
            unread -= len(data)
        return size > position

    def _search_for_other_writers(self) -> None:
        if not self._has_other_writer and has_other_writer(self._reader, self._job_pid):
            self._has_other_writer = True
        self._next_search = time.monotonic() + WRITER_SEARCH_INTERVAL_S
