"""The file to which a job's processes append what they have to tell, a Python literal a line.

It is open only while a line is written, so the job has no file that it did not open itself.
"""

from __future__ import annotations

import os

NAME = "journal"
STACKS = "stacks"  # a folder beside it, whose presence asks the probe to offer them
LARGEST = 4 << 20  # bytes: the notes of several thousand processes
MOST_NOTES = 500  # of one process, which may set a variable in a loop


class Journal:
    def __init__(self, folder: str) -> None:
        self.folder = folder
        self.last_kind = ""
        self._written = 0

    def note(self, kind: str, **facts: object) -> None:
        is_info_or_warning = kind != "failure"
        if is_info_or_warning and self._written >= MOST_NOTES:
            return
        self._written += 1
        self.last_kind = kind
        line = ascii({"kind": kind, "pid": os.getpid(), "parent": os.getppid(), **facts})
        try:
            # It is not created here: once logdoctor has gone, nothing is left behind.
            descriptor = os.open(os.path.join(self.folder, NAME), os.O_WRONLY | os.O_APPEND)
            try:
                if os.fstat(descriptor).st_size < (LARGEST if is_info_or_warning else 2 * LARGEST):
                    os.write(descriptor, f"{line}\n".encode())
            finally:
                os.close(descriptor)
        except OSError:
            pass


def new_folder(parent: str, prefix: str) -> str:
    """A private one, with an empty journal. `tempfile` would keep the job waiting."""
    folder = os.path.join(os.path.abspath(parent), prefix + os.urandom(6).hex())
    os.mkdir(folder, 0o700)
    os.close(os.open(os.path.join(folder, NAME), os.O_CREAT | os.O_WRONLY, 0o600))
    return folder
