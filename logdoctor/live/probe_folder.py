"""Create and remove the private folder in which the probe records data while a job runs.

`watch()` imports this module inside the job, whose own modules may shadow pathlib or shutil.
"""

from __future__ import annotations

import os

from logdoctor.probe import journal


def open_folder(env: dict[str, str], *, wants_stacks: bool) -> str | None:
    """Create the folder. Return None if that fails: the job then runs without the probe."""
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
