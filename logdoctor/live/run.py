"""The relay process of `logdoctor run`: runs the job, reports on it, and retries it if asked."""

from __future__ import annotations

import contextlib
import errno
import functools
import os
import shlex
import signal
import threading
from collections.abc import Mapping
from pathlib import Path

from logdoctor.data.variables import is_one_rank_of_many
from logdoctor.live.capture import STDERR, STDIN, STDOUT
from logdoctor.live.oom_kills import oom_kill_count, oom_kills_since
from logdoctor.live.protocol import Ending, Result
from logdoctor.live.relay import MessageWriter, Relay, worker_config
from logdoctor.live.signal_forwarding import SignalForwarder
from logdoctor.live.signals import STOP_SIGNALS
from logdoctor.live.start import EXIT_NOT_EXECUTABLE, EXIT_NOT_FOUND, Attempt, JobStarter
from logdoctor.live.streams import FallbackCopier, FileFollower, StreamForwarder
from logdoctor.live.writer import NonBlockingWriter
from logdoctor.options import Options
from logdoctor.probe.journal import remove_folder

EnvChange = Mapping[str, str | None]  # None unsets a variable
OutputReader = StreamForwarder | FileFollower


class Supervisor:
    """Runs a job to its end, with up to `max_retries` further attempts."""

    def __init__(self, starter: JobStarter, options: Options, *, max_retries: int) -> None:
        self._starter = starter
        self._options = options
        self._max_retries = max_retries
        self._signals = SignalForwarder()
        self._stderr = NonBlockingWriter(STDERR)
        self._readers: list[OutputReader] = []  # of all attempts
        self._tried_changes: list[EnvChange] = []
        self._stopped_for: str | None = None  # the --stop-on cause that ended the last attempt

    def run(self, first_attempt: Attempt) -> int:
        """Return the last attempt's exit status, as a shell reports it."""
        status, result = self._supervise(first_attempt)
        while self._prepare_retry(status, result):
            status, result = self._supervise(self._starter.start())
        self._stderr.flush(give_up=True)
        self._signals.take_pending()
        # With no job left to protect, logdoctor may be killed while it waits for a slow reader.
        if signal.getsignal(signal.SIGINT) != signal.SIG_IGN:
            signal.signal(signal.SIGINT, signal.SIG_DFL)
        signal.pthread_sigmask(signal.SIG_SETMASK, self._starter.inherited_mask)
        for reader in self._readers:
            reader.drain(give_up=False)
        self._stderr.flush(give_up=False)
        if status == -signal.SIGINT and signal.SIGINT in self._signals.received:
            signal.raise_signal(signal.SIGINT)  # a shell loop stops only if SIGINT kills us
        if status == 0:
            return 1 if result.fails else 0
        return status if status > 0 else 128 - status

    @property
    def _has_retries_left(self) -> bool:
        return len(self._tried_changes) < self._max_retries

    def _supervise(self, attempt: Attempt) -> tuple[int, Result]:
        try:
            if attempt.exec_errno:
                self._wait(attempt)
                return self._report_exec_error(attempt.exec_errno), Result()
            return self._watch(attempt)
        finally:
            remove_folder(attempt.probe_folder)

    def _wait(self, attempt: Attempt) -> int:
        return self._signals.wait(attempt.pid, attempt.group_signals)

    def _watch(self, attempt: Attempt) -> tuple[int, Result]:
        """Relay the job's output until the job ends, and then show the report."""
        kills_before = oom_kill_count()
        fallbacks = [
            None if capture.writer is None else FallbackCopier(capture)
            for capture in attempt.captures
        ]
        stopper = JobStopper(attempt.pid)
        try:
            relay, readers = self._start_relay(attempt, fallbacks, stopper)
        except (OSError, RuntimeError, MemoryError):  # out of memory, descriptors or threads
            for fallback in filter(None, fallbacks):
                fallback.take_over()
            return self._wait(attempt), Result()
        if not self._has_retries_left:
            _close_inherited_files()
        status = self._wait(attempt)
        stopper.note_end()
        self._stopped_for = stopper.cause
        if stopper.cause and status == 0:
            status = -signal.SIGTERM  # it exited cleanly, but its work is not done
        self._read_last_output(readers)
        ending = Ending(
            exit_status=status,
            oom_kills=oom_kills_since(kills_before),
            was_stopped=self._signals.was_stopped,
            stopped_for=stopper.cause,
            notes=list(dict.fromkeys(note for reader in readers for note in reader.notes())),
            is_shared=any(reader.is_shared() for reader in readers),
        )
        return status, relay.finish(ending, self._signals.is_interrupted)

    def _start_relay(
        self, attempt: Attempt, fallbacks: list[FallbackCopier | None], stopper: JobStopper
    ) -> tuple[Relay, list[OutputReader]]:
        config = worker_config(
            self._options,
            [capture.source for capture in attempt.captures] or ["stderr"],
            started=attempt.started,
            command=self._starter.command,
            job=attempt.pid,
            folder=attempt.probe_folder,
            may_retry=self._has_retries_left,
        )
        readers: list[OutputReader] = []
        relay = Relay(
            config,
            self._starter.env,
            MessageWriter(self._stderr, shares_screen=True),
            stop_job=stopper.stop,
            is_shared=lambda: any(reader.is_shared() for reader in readers),
        )
        for index, (capture, fallback) in enumerate(zip(attempt.captures, fallbacks, strict=True)):
            reader = (
                StreamForwarder(capture, self._stderr, fallback)
                if fallback
                else FileFollower(capture)
            )
            readers.append(reader)
            reader.start(functools.partial(relay.feed, index))
        self._readers += readers
        return relay, readers

    def _read_last_output(self, readers: list[OutputReader]) -> None:
        for reader in readers:
            reader.note_end()
        for reader in readers:
            reader.drain(give_up=True)
            # A stalled consumer holds up the job's last lines, which the report needs.
            while reader.is_reading and not self._signals.is_interrupted():
                reader.drain(give_up=True)

    def _report_exec_error(self, exec_errno: int) -> int:
        """Say why the program could not be run, and return the status that a shell would."""
        is_missing = exec_errno == errno.ENOENT
        reason = "command not found" if is_missing else os.strerror(exec_errno)
        name, is_assignment, _value = self._starter.command[0].partition("=")
        if is_assignment:  # the value may be a secret
            self._print(f"{name}=...: {reason} (to set a variable, begin the command with `env`)")
        else:
            self._print(f"{name}: {reason}")
        return EXIT_NOT_FOUND if is_missing else EXIT_NOT_EXECUTABLE

    def _prepare_retry(self, status: int, result: Result) -> bool:
        """Apply the report's safe fix to the job's environment. Return True to run it again."""
        env = self._starter.env
        change = {name: new for name, new in result.safe_change.items() if env.get(name) != new}
        if status == 0 or not change or not self._has_retries_left:
            return False
        if reason := self._reason_not_to_retry(status, change):
            self._print(f"not retrying, because {reason}")
            return False
        self._tried_changes.append(change)
        number = len(self._tried_changes)
        self._print(f"retry {number} of {self._max_retries}, with {_describe(change)}")
        self._stderr.flush(give_up=True)  # before the next attempt writes to the same place
        self._starter.env = {name: new for name, new in (env | change).items() if new is not None}
        return True

    def _reason_not_to_retry(self, status: int, change: EnvChange) -> str | None:
        """Return the reason, or rewind the job's input and return None."""
        self._signals.take_pending()
        signal_number = -status if status < 0 else status - 128
        was_signalled = not self._stopped_for and signal_number in (*STOP_SIGNALS, signal.SIGKILL)
        if self._stopped_for not in (None, "gpu-busy"):  # that job is only waiting for a GPU
            return "--stop-on ended the job"
        if self._signals.was_stopped or was_signalled:
            return "the job was stopped by a signal"
        if is_one_rank_of_many(self._starter.env):
            return "this is one rank of many"
        if change in self._tried_changes:
            return "that fix has been tried"
        return self._starter.inputs.rewind() if self._starter.inputs else None

    def _print(self, message: str) -> None:
        self._stderr.send(os.fsencode(f"logdoctor: {message}\n"), may_wait=False)


class JobStopper:
    """Ends the job and its descendants for `--stop-on`, and no other process."""

    def __init__(self, job_pid: int) -> None:
        self.cause: str | None = None
        self._job_pid = job_pid
        self._has_ended = False
        self._thread: threading.Thread | None = None
        self._lock = threading.Lock()

    def stop(self, cause: str) -> None:
        # Only --stop-on needs psutil, and importing it would delay the start of every job.
        from logdoctor.live.process_tree import terminate, with_descendants

        with self._lock:
            if self.cause or self._has_ended:
                return
            if processes := with_descendants(self._job_pid):
                self.cause = cause
                self._thread = threading.Thread(target=terminate, args=(processes,))
                self._thread.start()

    def note_end(self) -> None:
        """Record that the job's first process has ended. After `stop`, wait for the others."""
        with self._lock:
            self._has_ended = True
        if self._thread:
            self._thread.join()


def _close_inherited_files() -> None:
    """Close our copies of the job's files, so that when the job closes one, its peer sees that."""
    with contextlib.suppress(OSError), Path(os.devnull).open("r+b") as devnull:
        for descriptor in [int(path.name) for path in Path("/dev/fd").iterdir()]:
            with contextlib.suppress(OSError):
                if descriptor in (STDIN, STDOUT):
                    os.dup2(devnull.fileno(), descriptor)
                elif descriptor != STDERR and os.get_inheritable(descriptor):
                    os.close(descriptor)


def _describe(change: EnvChange) -> str:
    return ", ".join(
        f"{name} unset" if value is None else f"{name}={shlex.quote(value)}"
        for name, value in change.items()
    )
