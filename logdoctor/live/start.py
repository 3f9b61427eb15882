"""Start a job with the environment, files and signal state that a shell would have given it."""

from __future__ import annotations

import errno
import os
import signal
import time
from pathlib import Path
from typing import NamedTuple

from logdoctor.live.capture import Capture, open_captures
from logdoctor.live.signal_forwarding import BLOCKED_SIGNALS, WRITE_SIGNALS, GroupSignalDetector
from logdoctor.probe.injection import takes_probe, with_probe
from logdoctor.probe.journal import open_folder

EXIT_NOT_FOUND, EXIT_NOT_EXECUTABLE = 127, 126


class Attempt(NamedTuple):
    """One start of the job."""

    pid: int
    started: float  # Unix time
    captures: list[Capture]
    group_signals: GroupSignalDetector
    probe_folder: str | None
    exec_errno: int | None  # set if the program could not be run


class JobStarter:
    """Starts the job, once for each attempt.

    Creating it blocks signals in this process. They are pending until `SignalForwarder` takes them.
    With `probe=None`, only a Python command gets the probe, since only Python restores PYTHONPATH.
    """

    def __init__(
        self, command: list[str], *, probe: bool | None, wants_stacks: bool, may_retry: bool
    ) -> None:
        self.command = command
        self.inputs = None
        if may_retry:
            # Only --retry needs ctypes, and importing it would delay the start of every job.
            from logdoctor.live.stdin_replay import JobInputs

            self.inputs = JobInputs(command)
        self.env = _inherited_env()
        if probe is None:
            probe = takes_probe(command, self.env.get("PATH", os.defpath))
        self._uses_probe = probe
        self._wants_stacks = wants_stacks
        self.inherited_mask = signal.pthread_sigmask(signal.SIG_BLOCK, BLOCKED_SIGNALS)
        # Without a handler, SIGCHLD may be discarded. If it is ignored, so is the job's status.
        self._inherited_sigchld = signal.signal(signal.SIGCHLD, lambda *_: None)

    def start(self) -> Attempt:
        captures, started = open_captures(), time.time()
        probe_folder = None
        if self._uses_probe:
            probe_folder = open_folder(self.env, wants_stacks=self._wants_stacks)
        errno_reader, errno_writer = os.pipe()
        pid = os.fork()  # posix_spawn would leave two of glibc's signals ignored in the job
        if pid == 0:
            try:
                self._exec_job(captures, probe_folder)
            except OSError as error:
                os.write(errno_writer, bytes([error.errno or errno.ENOEXEC]))
            finally:
                os._exit(EXIT_NOT_EXECUTABLE)
        os.close(errno_writer)
        for capture in captures:
            if capture.writer is not None:
                os.close(capture.writer)
        # Only after the fork: a signal sent to the group before then has not reached the job.
        group_signals = GroupSignalDetector()
        failure = os.read(errno_reader, 1)
        os.close(errno_reader)
        exec_errno = failure[0] if failure else None
        return Attempt(pid, started, captures, group_signals, probe_folder, exec_errno)

    def _exec_job(self, captures: list[Capture], probe_folder: str | None) -> None:
        """In the forked child, redirect the output, restore the signal state and run the job."""
        for capture in captures:
            if capture.writer is not None:
                for stream in capture.streams:
                    os.dup2(capture.writer, stream)
        for number in WRITE_SIGNALS:
            signal.signal(number, signal.SIG_DFL)
        if signal.getsignal(signal.SIGINT) != signal.SIG_IGN:
            signal.signal(signal.SIGINT, signal.SIG_DFL)
        signal.signal(signal.SIGCHLD, self._inherited_sigchld)
        signal.pthread_sigmask(signal.SIG_SETMASK, self.inherited_mask)
        _execvpe(self.command, with_probe(self.env, probe_folder) if probe_folder else self.env)


def _inherited_env() -> dict[str, str]:
    """Return the environment without the LC_CTYPE that Python sets for itself in the C locale."""
    env = dict(os.environ)
    try:
        entries = os.fsdecode(Path("/proc/self/environ").read_bytes()).split("\0")
    except OSError:
        return env
    for entry in entries:
        if entry.startswith("LC_CTYPE="):
            return env | {"LC_CTYPE": entry.partition("=")[2]}
    env.pop("LC_CTYPE", None)
    return env


def _execvpe(command: list[str], env: dict[str, str]) -> None:
    """Like `os.execvpe`, but hand a script without `#!` to the shell, as execvp(3) does."""
    name = command[0]
    failure = OSError(errno.ENOENT, name)
    if not name:
        raise failure
    folders = [""] if "/" in name else os.get_exec_path(env)
    for folder in folders:
        path = os.path.join(folder, name)  # noqa: PTH118 (Path would drop a leading ./)
        try:
            os.execve(path, command, env)
        except OSError as error:
            if error.errno == errno.ENOEXEC:
                os.execve("/bin/sh", ["/bin/sh", path, *command[1:]], env)
            if error.errno not in (errno.ENOENT, errno.ENOTDIR):
                failure = error
    raise failure
