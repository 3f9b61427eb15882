"""An environment may be shared: find the jobs that run from it, and lock it for a change."""

from __future__ import annotations

import contextlib
import fcntl
import os
from collections.abc import Iterator
from pathlib import Path

import psutil

from logdoctor.repair.console import Console


def processes_using(site: Path) -> list[int]:
    """Return the PIDs of other processes that have loaded a library from this folder."""
    ours = {os.getpid(), *(parent.pid for parent in psutil.Process().parents())}
    folder, pids = os.fsencode(f"{site}/"), []
    for process in psutil.process_iter(["cmdline"]):
        words = process.info["cmdline"] or ()
        if process.pid in ours or any("logdoctor.repair.cleanup" in word for word in words):
            continue
        with contextlib.suppress(OSError):
            if folder in Path(f"/proc/{process.pid}/maps").read_bytes():
                pids.append(process.pid)
    return pids


def may_change(site: Path, console: Console) -> bool:
    """Print any other processes that use the folder. If there are some, `--yes` is not enough."""
    pids = processes_using(site)
    if pids:
        listed = ", ".join(map(str, pids))
        console.say(f"Other processes run from {site}, and may fail if it changes: {listed}.")
    return not pids or console.will_ask


@contextlib.contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Keep out a `fix` that was started in another project with the same environment."""
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        with contextlib.suppress(OSError):  # some network file systems cannot lock a folder
            fcntl.flock(descriptor, fcntl.LOCK_EX)
        yield
    finally:
        os.close(descriptor)
