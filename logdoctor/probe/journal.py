"""The journal: a file to which all of a job's processes append records, one Python dict a line.

The file is open only during a write, so the job never holds a descriptor that it did not open.
Notebook kernel folders hold a journal too, so the kinds and keys of records are a stored format.
"""

from __future__ import annotations

import os

NAME = "journal"
STACKS = "stacks"  # a folder beside the journal; if it exists, the probe serves stack dumps
MAX_JOURNAL_BYTES = 4 << 20  # enough for several thousand processes
MAX_RECORDS_PER_PROCESS = 500  # a program may set a variable in a loop


class Journal:
    """Appends records to the journal in a folder.

    The kinds are `start` (a process's initial variables), `setting` (it changed one), `child` (it
    then started a process) and `failure` (it had an uncaught exception).
    """

    def __init__(self, folder: str) -> None:
        self.folder = folder
        self.last_kind = ""
        self._count = 0

    def record(self, kind: str, **fields: object) -> None:
        is_failure = kind == "failure"  # the most useful record, so it may exceed the limits
        if self._count >= MAX_RECORDS_PER_PROCESS and not is_failure:
            return
        self._count += 1
        self.last_kind = kind
        line = ascii({"kind": kind, "pid": os.getpid(), "parent": os.getppid(), **fields})
        max_bytes = 2 * MAX_JOURNAL_BYTES if is_failure else MAX_JOURNAL_BYTES
        try:
            # Without O_CREAT, a job that outlives logdoctor leaves no file behind.
            descriptor = os.open(os.path.join(self.folder, NAME), os.O_WRONLY | os.O_APPEND)
            try:
                if os.fstat(descriptor).st_size < max_bytes:
                    os.write(descriptor, f"{line}\n".encode())
            finally:
                os.close(descriptor)
        except OSError:
            pass


def new_folder(parent: str, prefix: str) -> str:
    """Create a private folder with an empty journal, and return its path.

    `watch()` calls this inside the job, where `tempfile` could be shadowed.
    """
    folder = os.path.join(os.path.abspath(parent), prefix + os.urandom(6).hex())
    os.mkdir(folder, 0o700)
    os.close(os.open(os.path.join(folder, NAME), os.O_CREAT | os.O_WRONLY, 0o600))
    return folder


def open_folder(env: dict[str, str], *, wants_stacks: bool) -> str | None:
    """Create a job's folder. Return None if that fails: the job then runs without the probe."""
    for parent in filter(None, (env.get("TMPDIR"), "/tmp")):
        try:
            folder = new_folder(parent, "logdoctor-")
            if wants_stacks:
                os.mkdir(os.path.join(folder, STACKS))
        except OSError:
            continue
        return folder
    return None


def remove_folder(folder: str | None) -> None:
    import shutil  # not at the top: `watch()` imports this inside the job, which may shadow it

    if folder:
        shutil.rmtree(folder, ignore_errors=True)
