"""Find the processes that write into a pipe, through Linux's /proc."""

from __future__ import annotations

import contextlib
import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

PROC = Path("/proc")
MAX_PIPELINE_LENGTH = 8
# What these print comes from another machine, or from one with another view of the GPUs.
REMOTE_PROGRAMS = {
    *("ssh", "mosh", "srun", "sbatch", "pdsh", "clush", "kubectl", "oc", "docker", "podman"),
    *("gcloud", "aws", "az", "curl", "wget", "nc", "ray", "sky", "modal", "qsub", "bsub"),
}
# These print the files in their arguments, or else their stdin.
FILE_READERS = {
    *("cat", "tail", "head", "pv", "less"),
    *("zcat", "gzip", "xz", "xzcat", "bzcat", "zstd", "zstdcat"),
}
# These also pass text on, but a file in their arguments may be a script or an output.
FILTER_PROGRAMS = FILE_READERS | {
    *("tee", "grep", "rg", "sed", "awk", "gawk", "mawk", "ts", "cut", "tr"),
    *("journalctl", "dmesg"),
}


class Writer(NamedTuple):
    pid: int
    name: str


def writers_of(inode: int, depth: int = MAX_PIPELINE_LENGTH) -> list[Writer]:
    """Return the processes at the head of the pipeline, looking through filters such as `tee`."""
    found = []
    for writer in _direct_writers(inode):
        upstream = _input_pipe(writer.pid) if depth and _passes_stdin_on(writer) else None
        found += [writer] if upstream is None else writers_of(upstream, depth - 1)
    return found


def only_read_files(writers: Sequence[Writer]) -> bool:
    """Return True if the writers only print files, so that making them wait delays no job."""
    if not writers or any(writer.name not in FILTER_PROGRAMS for writer in writers):
        return False
    inputs = (path for writer in writers for path in _inputs(writer))
    with contextlib.suppress(OSError):
        return not any(path.is_fifo() or path.is_socket() for path in inputs)
    return False


def _passes_stdin_on(writer: Writer) -> bool:
    return writer.name in FILTER_PROGRAMS and PROC / str(writer.pid) / "fd/0" in _inputs(writer)


def _inputs(writer: Writer) -> list[Path]:
    """Return the paths that a filter may be reading."""
    process = PROC / str(writer.pid)
    with contextlib.suppress(OSError):
        arguments = os.fsdecode((process / "cmdline").read_bytes()).split("\0")[1:]
        paths = (process / "cwd" / arg.replace("/dev/fd", f"{process}/fd") for arg in arguments)
        files = [path for path in paths if path.is_file() or path.is_fifo()]
        if files and writer.name in FILE_READERS and not {"-", "/dev/stdin"} & set(arguments):
            return files
        return [process / "fd/0", *files]
    return [process / "fd/0"]


def _input_pipe(pid: int) -> int | None:
    """Return the inode of the process's stdin, if that is a pipe."""
    with contextlib.suppress(OSError):
        target = str((PROC / str(pid) / "fd/0").readlink())
        if target.startswith("pipe:["):
            return int(target[len("pipe:[") : -1])
    return None


def _direct_writers(inode: int) -> Iterator[Writer]:
    """Yield the processes whose stdout or stderr is the pipe."""
    for process in PROC.glob("[0-9]*"):
        for descriptor in ("1", "2"):
            with contextlib.suppress(OSError):
                if os.readlink(f"{process}/fd/{descriptor}") == f"pipe:[{inode}]":  # noqa: PTH115
                    yield Writer(int(process.name), (process / "comm").read_text().strip())
                    break
