"""Who writes into a pipe or a file, as far as Linux's /proc tells.

Whether the job that writes some log files is still running on this machine.
"""

from __future__ import annotations

import contextlib
import os
import stat
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import psutil

PROC = Path("/proc")
LONGEST_PIPELINE = 8
# What these print ran somewhere else, or with another view of the GPUs.
REMOTE = {"ssh", "mosh", "srun", "sbatch", "pdsh", "clush", "kubectl", "oc", "docker", "podman"}
REMOTE |= {"gcloud", "aws", "az", "curl", "wget", "nc", "ray", "sky", "modal", "qsub", "bsub"}
# These pass on the files that they are given, or else their stdin.
READERS = {"cat", "tail", "head", "pv", "less", "zcat", "gzip", "xz", "xzcat", "bzcat"}
READERS |= {"zstd", "zstdcat"}
# So do these, but a file that they are given may also be a script or an output.
FILTERS = READERS | {"tee", "grep", "rg", "sed", "awk", "gawk", "mawk", "ts", "cut", "tr"}
FILTERS |= {"journalctl", "dmesg"}


class Writer(NamedTuple):
    pid: int
    name: str


def writers_of(inode: int, depth: int = LONGEST_PIPELINE) -> list[Writer]:
    """The processes at the head of the pipeline, looking through filters such as `tee`."""
    found = []
    for writer in _holders(inode):
        upstream = _input_pipe(writer.pid) if depth and _passes_stdin_on(writer) else None
        found += [writer] if upstream is None else writers_of(upstream, depth - 1)
    return found


def read_saved_logs(writers: Sequence[Writer]) -> bool:
    """Whether they only pass on files, so that no job would be held up by waiting for them."""
    if not writers or any(each.name not in FILTERS for each in writers):
        return False
    inputs = (path for each in writers for path in _inputs(each))
    with contextlib.suppress(OSError):
        return not any(path.is_fifo() or path.is_socket() for path in inputs)
    return False


def file_writers(paths: Iterable[str]) -> set[int]:
    """The processes that have one of these files open for writing, of those this user can see."""
    wanted = {Path(path).resolve() for path in paths}
    found = set()
    for process in PROC.glob("[0-9]*"):
        with contextlib.suppress(OSError):
            for link in (process / "fd").iterdir():
                with contextlib.suppress(OSError):
                    if link.readlink() in wanted and link.lstat().st_mode & stat.S_IWUSR:
                        found.add(int(process.name))
    return found


def _passes_stdin_on(writer: Writer) -> bool:
    return writer.name in FILTERS and PROC / str(writer.pid) / "fd/0" in _inputs(writer)


def _inputs(writer: Writer) -> list[Path]:
    """What a filter may be reading."""
    process = PROC / str(writer.pid)
    with contextlib.suppress(OSError):
        words = os.fsdecode((process / "cmdline").read_bytes()).split("\0")[1:]
        paths = (process / "cwd" / word.replace("/dev/fd", f"{process}/fd") for word in words)
        files = [path for path in paths if path.is_file() or path.is_fifo()]
        if files and writer.name in READERS and not {"-", "/dev/stdin"} & set(words):
            return files
        return [process / "fd/0", *files]
    return [process / "fd/0"]


def _input_pipe(pid: int) -> int | None:
    with contextlib.suppress(OSError):
        target = str((PROC / str(pid) / "fd/0").readlink())
        if target.startswith("pipe:["):
            return int(target[len("pipe:[") : -1])
    return None


def _holders(inode: int) -> Iterator[Writer]:
    """Those whose stdout or stderr is the pipe."""
    for process in PROC.glob("[0-9]*"):
        for descriptor in ("1", "2"):
            with contextlib.suppress(OSError):
                if os.readlink(f"{process}/fd/{descriptor}") == f"pipe:[{inode}]":  # noqa: PTH115
                    yield Writer(int(process.name), (process / "comm").read_text().strip())
                    break


class LogWriters:
    """A process may close its log and open it again, and a script may pause between commands."""

    def __init__(self) -> None:
        self.were_seen = False
        self._are_open = False
        self._processes: set[psutil.Process] = set()
        self._groups: set[int] = set()
        # What started logdoctor may be waiting for it.
        self._own = {os.getpid(), *(parent.pid for parent in psutil.Process().parents())}

    def update(self, paths: Iterable[str]) -> None:
        pids = file_writers(paths)
        was_open, self._are_open = self._are_open, bool(pids)
        if pids - self._own or (was_open and pids):
            self.were_seen = True
        for pid in pids - self._own:
            group = _groups_of([pid])
            self._groups |= group - _groups_of(self._own)
            with contextlib.suppress(psutil.Error):
                writer = psutil.Process(pid)
                lineage = (p for p in (writer, *writer.parents()) if p.pid not in self._own)
                self._processes.update(p for p in lineage if _groups_of([p.pid]) == group)

    def are_alive(self) -> bool:
        if self._are_open or any(map(_is_alive, self._processes)):
            return True
        pids = psutil.pids() if self._groups else []
        return any(_is_alive(pid) for pid in pids if self._groups & _groups_of([pid]))


def _groups_of(pids: Iterable[int]) -> set[int]:
    groups = set()
    for pid in pids:
        with contextlib.suppress(OSError, AttributeError):  # Windows has none
            groups.add(os.getpgid(pid))
    return groups


def _is_alive(process: psutil.Process | int) -> bool:
    with contextlib.suppress(psutil.Error):
        process = psutil.Process(process) if isinstance(process, int) else process
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False
