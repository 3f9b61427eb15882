"""See how a trial ended when its command hides the exit status, as `python job.py | tee` does."""

from __future__ import annotations

import contextlib
import os
from collections.abc import Collection, Mapping
from pathlib import Path

from logdoctor.events import Traceback
from logdoctor.repair.trial_result import Trial

SITE_FOLDER = Path(__file__).absolute().with_name("site")
# Bash reads this before a script. Only the outermost shell gets it, and then the user's own file.
PIPEFAIL_SCRIPT = """
BASH_ENV=$LOGDOCTOR_BASH_ENV
unset LOGDOCTOR_BASH_ENV
if [ -r "$BASH_ENV" ]; then . "$BASH_ENV"; fi
set -o pipefail
"""
MODULE_RUNNERS = ("runpy.py", "<frozen runpy>")  # the outermost frame under `python -m`


class HiddenStatus:
    """For a job whose `original` run failed, and yet exited 0."""

    def __init__(self, original: Trial, folder: Path) -> None:
        self._traceback = original.last_traceback
        self._exits = folder / "exits"
        self._script = folder / "pipefail.sh"
        self._script.write_text(PIPEFAIL_SCRIPT)

    def with_crash_reporting(self, env: Mapping[str, str]) -> dict[str, str]:
        """Turn on bash's `pipefail` and Python's fault handler."""
        shell = {"BASH_ENV": str(self._script), "LOGDOCTOR_BASH_ENV": env.get("BASH_ENV", "")}
        return {**env, **shell, "PYTHONFAULTHANDLER": "1"}

    def with_exit_recording(self, env: Mapping[str, str]) -> dict[str, str]:
        """Make each Python program that the command starts record its exit status."""
        path = os.pathsep.join(filter(None, [str(SITE_FOLDER), env.get("PYTHONPATH")]))
        return {**env, "PYTHONPATH": path, "LOGDOCTOR_EXITS": str(self._exits)}

    def take_failure(self) -> str | None:
        """Return how the job's program last ended, if it failed, and clear the record.

        Other programs do not count, since a healthy script may expect one to fail.
        """
        statuses = {}
        with contextlib.suppress(FileNotFoundError):
            for line in os.fsdecode(self._exits.read_bytes()).splitlines():
                status, _, name = line.partition(" ")
                with contextlib.suppress(ValueError):  # a full disk may cut a line
                    statuses[name] = int(status)
            self._exits.unlink()
        program = self._failed_program(statuses)
        if program is None or statuses[program] == 0:
            return None
        if statuses[program] < 0:
            return f"{program} was killed by signal {-statuses[program]}"
        return f"{program} ended with status {statuses[program]}"

    def _failed_program(self, programs: Collection[str]) -> str | None:
        """Return the program that failed in the original run, if only one can have."""
        traceback = self._traceback
        if traceback and traceback.setting == "script":
            programs = [program for program in programs if _has_raised(program, traceback)]
        return next(iter(programs)) if len(programs) == 1 else None


def _has_raised(program: str, traceback: Traceback) -> bool:
    outermost = Path(traceback.outermost_file or "").name
    if outermost not in MODULE_RUNNERS:
        return program == outermost
    own_file = Path((traceback.file or "").removesuffix(".py"))
    return program.partition(".")[0] in (*traceback.packages, *own_file.parts)
