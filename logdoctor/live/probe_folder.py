"""The private folder in which the probe leaves its notes while a job runs."""

from __future__ import annotations

import os

from logdoctor.probe import journal


def open_folder(env: dict[str, str], *, wants_stacks: bool) -> str | None:
    """None if there is nowhere to write. The job then runs without the probe."""
    for parent in filter(None, (env.get("TMPDIR"), "/tmp")):
        try:
            folder = journal.new_folder(parent, "logdoctor-")
            if wants_stacks:
                os.mkdir(os.path.join(folder, journal.STACKS))
        except OSError:
            continue
        return folder
    return None


def remove_folder(folder: str | None) -> None:
    import shutil

    if folder:
        shutil.rmtree(folder, ignore_errors=True)
