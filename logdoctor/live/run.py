"""`logdoctor run`, from the moment that the job has started.

The kernel's count of processes that it killed for memory in this cgroup.
"""

from __future__ import annotations

import contextlib
import errno
import functools
import os
import shlex
import signal
from collections.abc import Mapping
from pathlib import Path

from logdoctor.data.variables import is_one_rank_of_many
from logdoctor.live.capture import STDERR, STDIN, STDOUT
from logdoctor.live.probe_folder import remove_folder
from logdoctor.live.protocol import Ending, Result
from logdoctor.live.relay import Relay, brief_for
from logdoctor.live.signals import STOP_REQUESTS
from logdoctor.live.start import NOT_EXECUTABLE, NOT_FOUND, Attempt, Starter
from logdoctor.live.streams import Channel, Follower, Standby
from logdoctor.live.supervision import Forwarder, Stopper
from logdoctor.live.writer import Outlet
from logdoctor.options import Options


def oom_kill_count(root: Path = Path("/")) -> int | None:
    with contextlib.suppress(OSError):
        for entry in (root / "proc/self/cgroup").read_text().splitlines():
            _, controllers, group = entry.split(":", 2)
            if controllers and "memory" not in controllers.split(","):
                continue
            mount = root / "sys/fs/cgroup" / ("memory" if controllers else "")
            name = "memory.oom_control" if controllers else "memory.events"
            # A container sees its own group at the mount's root.
            for folder in (mount / group.lstrip("/"), mount):
                with contextlib.suppress(OSError, KeyError, ValueError):
                    rows = (folder / name).read_text().splitlines()
                    return int(dict(row.split() for row in rows)["oom_kill"])
    return None


def oom_kills_since(before: int | None, root: Path = Path("/")) -> int | None:
    """None unless the count could be read both times."""
    now = oom_kill_count(root)
    return None if before is None or now is None else now - before


Change = Mapping[str, str | None]


class Supervisor:
    def __init__(self, starter: Starter, options: Options) -> None:
        self._starter = starter
        self._options = options
        self._retries = starter.retries
        self._tried: list[Change] = []
        self._stopped_for: str | None = None  # by --stop-on, in the last attempt
        self._stderr = Outlet(STDERR)
        self._forwarder = Forwarder()
        self._readers: list[Channel | Follower] = []

    def see_through(self, first: Attempt) -> int:
        """The last attempt's exit status, as a shell gives it."""
        status, result = self._watch(first)
        while self._prepare_retry(status, result):
            status, result = self._watch(self._starter.start())
        self._stderr.flush(give_up=True)
        self._forwarder.take_pending()
        # With no job left to protect, logdoctor can be stopped while it waits for a reader.
        if signal.getsignal(signal.SIGINT) != signal.SIG_IGN:
            signal.signal(signal.SIGINT, signal.SIG_DFL)
        signal.pthread_sigmask(signal.SIG_SETMASK, self._starter.inherited_mask)
        for reader in self._readers:
            reader.drain(give_up=False)
        self._stderr.flush(give_up=False)
        if status == -signal.SIGINT and signal.SIGINT in self._forwarder.received:
            signal.raise_signal(signal.SIGINT)  # only this tells a shell to leave its loop
        if status == 0:
            return int(result.fails)
        return status if status > 0 else 128 - status

    def _watch(self, attempt: Attempt) -> tuple[int, Result]:
        try:
            return self._follow(attempt)
        finally:
            remove_folder(attempt.folder)

    def _follow(self, attempt: Attempt) -> tuple[int, Result]:
        if attempt.failure:
            self._forwarder.wait_for(attempt)
            return self._failed_to_start(attempt.failure), Result()
        kills_before = oom_kill_count()
        standbys = [None if tap.writer is None else Standby(tap) for tap in attempt.taps]
        stopper = Stopper(attempt.pid)
        try:
            relay, readers = self._connect(attempt, standbys, stopper)
        except (OSError, RuntimeError, MemoryError):  # out of memory, descriptors or threads
            for standby in filter(None, standbys):
                standby.take_over()
            return self._forwarder.wait_for(attempt), Result()
        if len(self._tried) == self._retries:
            _let_go_of_the_jobs_files()
        status = self._forwarder.wait_for(attempt)
        stopper.note_end()
        self._stopped_for = stopper.cause
        if stopper.cause:
            status = status or -signal.SIGTERM  # however tidily it left, its work is not done
        for reader in readers:
            reader.note_end()
        for reader in readers:
            reader.drain(give_up=True)
            # A reader that has stopped holds up the job's last lines, which the report needs.
            while isinstance(reader, Channel) and reader.is_reading:
                if self._forwarder.is_interrupted():
                    break
                reader.drain(give_up=True)
        ending = Ending(
            exit_status=status,
            oom_kills=oom_kills_since(kills_before),
            was_stopped=self._forwarder.was_stopped,
            stopped_for=stopper.cause,
            notes=list(dict.fromkeys(note for reader in readers for note in reader.notes())),
            is_shared=any(isinstance(each, Follower) and each.is_shared for each in readers),
        )
        return status, relay.conclude(ending, self._forwarder.is_interrupted)

    def _connect(
        self, attempt: Attempt, standbys: list[Standby | None], stopper: Stopper
    ) -> tuple[Relay, list[Channel | Follower]]:
        sources = [tap.source for tap in attempt.taps] or ["stderr"]
        brief = brief_for(
            self._options,
            sources,
            started=attempt.started,
            command=self._starter.command,
            job=attempt.pid,
            folder=attempt.folder,
            may_retry=len(self._tried) < self._retries,
        )
        readers: list[Channel | Follower] = []
        relay = Relay(
            brief,
            self._starter.env,
            self._stderr,
            shares_screen=True,
            stop_job=stopper.stop,
            is_shared=lambda: any(isinstance(r, Follower) and r.is_shared_now() for r in readers),
        )
        for log, (tap, standby) in enumerate(zip(attempt.taps, standbys, strict=True)):
            readers.append(Channel(tap, self._stderr, standby) if standby else Follower(tap))
            readers[-1].start(functools.partial(relay.take, log))
        self._readers += readers
        return relay, readers

    def _failed_to_start(self, failure: int) -> int:
        is_missing = failure == errno.ENOENT
        reason = "command not found" if is_missing else os.strerror(failure)
        name, is_assignment, _value = self._starter.command[0].partition("=")
        # The value of `NAME=value` may be a secret.
        hint = " (to set a variable, begin the command with `env`)" if is_assignment else ""
        self._say(f"{name}{'=...' if is_assignment else ''}: {reason}{hint}")
        return NOT_FOUND if is_missing else NOT_EXECUTABLE

    def _prepare_retry(self, status: int, result: Result) -> bool:
        env = self._starter.env
        change = {name: new for name, new in result.safe_change.items() if env.get(name) != new}
        if status == 0 or not change or len(self._tried) >= self._retries:
            return False
        if obstacle := self._obstacle(status, change):
            self._say(f"not retrying, because {obstacle}")
            return False
        self._tried.append(change)
        self._say(f"retry {len(self._tried)} of {self._retries}, with {_described(change)}")
        self._stderr.flush(give_up=True)  # before the next attempt writes to the same place
        self._starter.env = {name: new for name, new in (env | change).items() if new is not None}
        return True

    def _obstacle(self, status: int, change: Change) -> str | None:
        self._forwarder.take_pending()
        ended_by = -status if status < 0 else status - 128
        is_signalled = not self._stopped_for and ended_by in (*STOP_REQUESTS, signal.SIGKILL)
        if self._stopped_for not in (None, "gpu-busy"):  # that job is only waiting for a GPU
            return "--stop-on ended the job"
        if self._forwarder.was_stopped or is_signalled:
            return "the job was stopped by a signal"
        if is_one_rank_of_many(self._starter.env):
            return "this is one rank of many"
        if change in self._tried:
            return "that fix has been tried"
        return self._starter.inputs.rewind() if self._starter.inputs else None

    def _say(self, message: str) -> None:
        self._stderr.send(os.fsencode(f"logdoctor: {message}\n"), may_wait=False)


def _let_go_of_the_jobs_files() -> None:
    """So that when the job closes one, whoever holds its other end finds out."""
    with contextlib.suppress(OSError), Path(os.devnull).open("r+b") as nothing:
        for descriptor in [int(path.name) for path in Path("/dev/fd").iterdir()]:
            with contextlib.suppress(OSError):
                if descriptor in (STDIN, STDOUT):
                    os.dup2(nothing.fileno(), descriptor)
                elif descriptor != STDERR and os.get_inheritable(descriptor):
                    os.close(descriptor)


def _described(change: Change) -> str:
    parts = (
        f"{name} unset" if value is None else f"{name}={shlex.quote(value)}"
        for name, value in change.items()
    )
    return ", ".join(parts)
