"""What the processes around a watched script mean for `watch()`. This runs in its helper."""

from __future__ import annotations

import contextlib
import os
import stat
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import psutil

from logdoctor.live.taps import STDERR, STDIN, STDOUT
from logdoctor.live.writers import writers_of
from logdoctor.probe.injection import is_python

PROC = Path("/proc")


class OtherWatcher(NamedTuple):
    folder: str = ""  # the probe's, if it is another `watch()`
    address: str = ""  # its helper's, if it was started by this very process, before an exec


def command_of(job: int) -> list[str]:
    """It is not among the helper's arguments, or `pgrep -f train.py` would find the helper too."""
    with contextlib.suppress(psutil.Error):
        return [sys.executable, *psutil.Process(job).cmdline()[1:]]
    return [sys.executable]


def other_watcher(job: int, helper_module: str) -> OtherWatcher | None:
    """The logdoctor that already reports on the job. A variable would be visible to the job."""
    lineage = {job}
    with contextlib.suppress(psutil.Error):
        lineage.update(parent.pid for parent in psutil.Process(job).parents())
    for pid, words in _python_processes():
        if helper_module in words[:-3]:
            address, watched, folder = words[words.index(helper_module) + 1 :][:3]
            if watched.isdecimal() and int(watched) in lineage:
                return OtherWatcher(folder, address if int(watched) == job else "")
        elif (arguments := _logdoctor_arguments(words)) is not None and (
            pid in lineage if arguments[:1] == ["run"] else _reads_output_of(job, pid)
        ):
            return OtherWatcher()
    return None


def _python_processes() -> Iterator[tuple[int, list[str]]]:
    for process in psutil.process_iter():
        with contextlib.suppress(psutil.Error):
            # The command line of a process that is stuck in a driver may block its reader.
            if process.pid != os.getpid() and process.uids().real == os.getuid():
                name = process.name().lower()
                if name == "logdoctor" or is_python(name):
                    yield process.pid, process.cmdline()


def _logdoctor_arguments(words: list[str]) -> list[str] | None:
    for position, word in enumerate(words):
        if Path(word).name in ("logdoctor", "-mlogdoctor"):
            return words[position + 1 :]
        if word == "-c" or word.endswith(".py"):
            break
    return None


def _reads_output_of(job: int, reader: int) -> bool:
    """As in `python train.py 2>&1 | tee log | logdoctor`."""
    with contextlib.suppress(OSError):
        source = (PROC / f"{reader}/fd/{STDIN}").stat()
        if os.path.samestat(source, os.fstat(STDERR)):
            return stat.S_ISFIFO(source.st_mode)
        if stat.S_ISFIFO(source.st_mode) and os.path.sameopenfile(STDOUT, STDERR):
            return any(writer.pid == job for writer in writers_of(source.st_ino))
    return False


def may_be_killed_with_job(stream: int) -> bool:
    """Whether `stream` leads out of a container or a Slurm step that can end with the job.

    The helper is then killed too, with any of the job's output that it has yet to pass on.
    """
    with contextlib.suppress(OSError, KeyError):
        pid = _status("self")["PPid"]
        while pid != "0":
            status = _status(pid)
            parent = status["PPid"]
            is_init = status.get("NSpid", pid).split()[-1] == "1"
            if is_init or (parent != "0" and _status(parent)["Name"] == "slurmstepd"):
                return _shares_stream(pid, stream)
            pid = parent
    return False


def _status(pid: str) -> dict[str, str]:
    lines = (PROC / pid / "status").read_text(errors="replace").splitlines()
    return {name: value.strip() for name, _, value in (line.partition(":") for line in lines)}


def _shares_stream(pid: str, stream: int) -> bool:
    try:
        theirs = [(PROC / pid / f"fd/{number}").stat() for number in (STDOUT, STDERR)]
    except OSError:  # another user's, as behind gosu
        return os.getsid(0) == os.getsid(int(pid))
    return any(os.path.samestat(status, os.fstat(stream)) for status in theirs)
