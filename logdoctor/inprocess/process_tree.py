"""Inspect the processes around a watched script.

`watch()` checks whether another logdoctor is already watching, and whether the helper will be
killed with the script.
"""

from __future__ import annotations

import contextlib
import os
import stat
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import psutil

from logdoctor.inprocess.script import SIDECAR_MODULE
from logdoctor.live.capture import STDERR, STDIN, STDOUT
from logdoctor.live.log_writers import writers_of
from logdoctor.probe.injection import is_python

PROC = Path("/proc")


@dataclass(frozen=True)
class OtherWatcher:
    """A logdoctor that already reports on the job."""

    folder: str = ""  # its probe folder, if it is another `watch()`
    address: str = ""  # its helper's socket, if this same process started it before an exec


def command_of(job_pid: int) -> list[str]:
    """Read the job's command line.

    It is not passed in the helper's arguments, where `pgrep -f train.py` would match it.
    """
    with contextlib.suppress(psutil.Error):
        return [sys.executable, *psutil.Process(job_pid).cmdline()[1:]]
    return [sys.executable]


def find_other_watcher(job_pid: int) -> OtherWatcher | None:
    """Look for another logdoctor that reports on this job.

    This searches the process list, because the job would see a marker in its environment.
    """
    job_and_ancestors = {job_pid}
    with contextlib.suppress(psutil.Error):
        job_and_ancestors.update(parent.pid for parent in psutil.Process(job_pid).parents())
    for pid, argv in _python_processes():
        if SIDECAR_MODULE in argv[:-3] and not _is_in_other_pid_namespace(pid):
            # `Helper.start` passes these three arguments after the module's name.
            address, watched, folder = argv[argv.index(SIDECAR_MODULE) + 1 :][:3]
            if watched.isdecimal() and int(watched) in job_and_ancestors:
                return OtherWatcher(folder, address if int(watched) == job_pid else "")
        elif (arguments := _logdoctor_arguments(argv)) is not None:
            is_run = arguments[:1] == ["run"]
            is_watching = pid in job_and_ancestors if is_run else _reads_output_of(job_pid, pid)
            if is_watching:
                return OtherWatcher()
    return None


def may_be_killed_with_job(stream: int) -> bool:
    """Return True if `stream` is the output of the container or Slurm step that runs the job.

    When the job ends, these can kill the helper, and lose any output that it has not yet forwarded.
    """
    with contextlib.suppress(OSError, KeyError):
        pid = _read_status("self")["PPid"]
        descendants: list[str] = []
        while pid != "0":
            status = _read_status(pid)
            parent = status["PPid"]
            is_init = status.get("NSpid", pid).split()[-1] == "1"
            if is_init or (parent != "0" and _read_status(parent)["Name"] == "slurmstepd"):
                return _is_output_of(pid, descendants, stream)
            descendants.insert(0, pid)
            pid = parent
    return False


def _python_processes() -> Iterator[tuple[int, list[str]]]:
    """Yield the PID and command line of this user's other Python processes."""
    for process in psutil.process_iter():
        with contextlib.suppress(psutil.Error):
            # Filter first: reading the command line of a process stuck in a driver can block.
            if process.pid != os.getpid() and process.uids().real == os.getuid():
                name = process.name().lower()
                if name == "logdoctor" or is_python(name):
                    yield process.pid, process.cmdline()


def _is_in_other_pid_namespace(pid: int) -> bool:
    """Return True for a process in a container, whose own PIDs name other processes here."""
    with contextlib.suppress(OSError, KeyError):
        theirs, ours = (_read_status(name)["NSpid"].split() for name in (str(pid), "self"))
        return len(theirs) != len(ours)
    return False


def _logdoctor_arguments(argv: list[str]) -> list[str] | None:
    """Return the arguments after `logdoctor`, or None if the command is another program."""
    for index, argument in enumerate(argv):
        if Path(argument).name in ("logdoctor", "-mlogdoctor"):
            return argv[index + 1 :]
        if argument == "-c" or argument.endswith(".py"):
            break
    return None


def _reads_output_of(job_pid: int, reader_pid: int) -> bool:
    """Return True if the job is piped into the reader, as in `job 2>&1 | tee log | logdoctor`."""
    with contextlib.suppress(OSError):
        source = (PROC / f"{reader_pid}/fd/{STDIN}").stat()
        if os.path.samestat(source, os.fstat(STDERR)):
            return stat.S_ISFIFO(source.st_mode)
        if stat.S_ISFIFO(source.st_mode) and os.path.sameopenfile(STDOUT, STDERR):
            return any(writer.pid == job_pid for writer in writers_of(source.st_ino))
    return False


def _read_status(pid: str) -> dict[str, str]:
    lines = (PROC / pid / "status").read_text(errors="replace").splitlines()
    return {name: value.strip() for name, _, value in (line.partition(":") for line in lines)}


def _is_output_of(leader: str, descendants: list[str], stream: int) -> bool:
    """Return True if the leader writes to `stream`. `descendants` lead from it down to the job."""
    with contextlib.suppress(OSError):
        return _shares_stream(leader, stream)
    # The leader belongs to another user, as with gosu. Its nearest descendant has its streams.
    for pid in descendants:
        with contextlib.suppress(OSError):
            return _shares_stream(pid, stream) and os.getsid(0) == os.getsid(int(leader))
    return False


def _shares_stream(pid: str, stream: int) -> bool:
    outputs = [(PROC / pid / f"fd/{number}").stat() for number in (STDOUT, STDERR)]
    return any(os.path.samestat(status, os.fstat(stream)) for status in outputs)
