"""Starting a job as the shell would have, before anything that takes time to import.

The private folder in which the probe leaves its notes while a job runs.
"""

from __future__ import annotations

import errno
import os
import signal
import time

from logdoctor.live.capture import Tap, open_taps
from logdoctor.live.probe_folder import open_folder
from logdoctor.live.signals import Witness
from logdoctor.probe.injection import takes_probe, with_probe

NOT_FOUND, NOT_EXECUTABLE = 127, 126
# Python ignores these two in itself, so that a failed write is an error and not the end.
WRITE_SIGNALS = (signal.SIGPIPE, signal.SIGXFSZ)
# The first two cannot be held, and with the others a terminal stops a whole background group.
UNHELD = (signal.SIGKILL, signal.SIGSTOP, signal.SIGTTIN, signal.SIGTTOU, *WRITE_SIGNALS)
HELD = signal.valid_signals().difference(UNHELD)


class Attempt:
    """One start of the job. `failure` is the errno if its program could not be run."""

    def __init__(
        self,
        pid: int,
        witness: Witness,
        taps: list[Tap],
        started: float,
        failure: int | None,
        folder: str | None,
    ) -> None:
        self.pid = pid
        self.witness = witness
        self.taps = taps
        self.started = started
        self.failure = failure
        self.folder = folder  # the probe's


class Starter:
    """From its creation on, signals wait until `signals.Forwarder` takes them.

    With `probe` None, a command gets the probe if it is a Python, which will hide it again.
    """

    def __init__(
        self,
        command: list[str],
        *,
        probe: bool | None = None,
        wants_stacks: bool = False,
        retries: int = 0,
    ) -> None:
        self.command = command
        self.retries = retries
        self.inputs = None
        if retries:
            from logdoctor.live.stdin_replay import Inputs

            self.inputs = Inputs(command)
        self.env = _inherited_env()
        self._is_probed = (
            takes_probe(command, self.env.get("PATH", os.defpath)) if probe is None else probe
        )
        self._wants_stacks = wants_stacks
        self.inherited_mask = signal.pthread_sigmask(signal.SIG_BLOCK, HELD)
        # Left as it is, the job's end might be neither signalled nor kept to be asked for.
        self._on_child = signal.signal(signal.SIGCHLD, lambda *_: None)

    def start(self) -> Attempt:
        taps, started = open_taps(), time.time()
        folder = open_folder(self.env, wants_stacks=self._wants_stacks) if self._is_probed else None
        failures, failure_writer = os.pipe()
        pid = os.fork()  # posix_spawn would leave two of glibc's signals ignored in the job
        if pid == 0:
            try:
                self._become_job(taps, folder)
            except OSError as error:
                os.write(failure_writer, bytes([error.errno or errno.ENOEXEC]))
            finally:
                os._exit(NOT_EXECUTABLE)
        for writer in (failure_writer, *(tap.writer for tap in taps)):
            if writer is not None:
                os.close(writer)
        witness = Witness()  # only now: a signal from before the job's start has not reached it
        failure = os.read(failures, 1)
        os.close(failures)
        return Attempt(pid, witness, taps, started, failure[0] if failure else None, folder)

    def _become_job(self, taps: list[Tap], folder: str | None) -> None:
        for tap in taps:
            if tap.writer is not None:
                for stream in tap.streams:
                    os.dup2(tap.writer, stream)
        for number in WRITE_SIGNALS:
            signal.signal(number, signal.SIG_DFL)
        if signal.getsignal(signal.SIGINT) != signal.SIG_IGN:
            signal.signal(signal.SIGINT, signal.SIG_DFL)
        signal.signal(signal.SIGCHLD, self._on_child)
        signal.pthread_sigmask(signal.SIG_SETMASK, self.inherited_mask)
        _execute(self.command, with_probe(self.env, folder) if folder else self.env)


def _inherited_env() -> dict[str, str]:
    """Without the LC_CTYPE that Python gives itself in the C locale."""
    env = dict(os.environ)
    try:
        with open("/proc/self/environ", "rb") as file:
            entries = os.fsdecode(file.read()).split("\0")
    except OSError:
        return env
    for entry in entries:
        if entry.startswith("LC_CTYPE="):
            return env | {"LC_CTYPE": entry.partition("=")[2]}
    env.pop("LC_CTYPE", None)
    return env


def _execute(command: list[str], env: dict[str, str]) -> None:
    """As execvp(3). `os.execvpe` does not hand a script without `#!` to the shell."""
    name = command[0]
    folders = [""] if "/" in name else env.get("PATH", os.defpath).split(os.pathsep)
    failure = OSError(errno.ENOENT, name)
    for folder in folders if name else ():
        path = os.path.join(folder, name)
        try:
            os.execve(path, command, env)
        except OSError as error:
            if error.errno == errno.ENOEXEC:
                os.execve("/bin/sh", ["/bin/sh", path, *command[1:]], env)
            if error.errno not in (errno.ENOENT, errno.ENOTDIR):
                failure = error
    raise failure
