"""The job's variables: those that it inherits, and those in a command that starts with `env`."""

from __future__ import annotations

import itertools
import os
from collections.abc import Collection, Mapping, Sequence
from pathlib import Path

# Bash reads this before a script. Only the outermost shell gets it, and then the user's own file.
PIPEFAIL_SCRIPT = """
BASH_ENV=$LOGDOCTOR_BASH_ENV
unset LOGDOCTOR_BASH_ENV
if [ -r "$BASH_ENV" ]; then . "$BASH_ENV"; fi
set -o pipefail
"""


def job_variables(command: Sequence[str]) -> dict[str, str]:
    return dict(os.environ) | dict(word.split("=", 1) for word in _assignments(command))


def showing_silent_deaths(env: Mapping[str, str], folder: Path) -> dict[str, str]:
    """Make a crash visible in a command that hides the exit status, as `python | tee` does."""
    script = folder / "pipefail.sh"
    script.write_text(PIPEFAIL_SCRIPT)
    shell = {"BASH_ENV": str(script), "LOGDOCTOR_BASH_ENV": env.get("BASH_ENV", "")}
    return {**env, **shell, "PYTHONFAULTHANDLER": "1"}


def without_assignments(command: Sequence[str], names: Collection[str]) -> list[str]:
    """Remove `NAME=VALUE` after `env`, since it would override the value that is being tried."""
    assignments = _assignments(command)
    kept = [word for word in assignments if word.partition("=")[0] not in names]
    return [command[0], *kept, *command[1 + len(assignments) :]]


def _assignments(command: Sequence[str]) -> list[str]:
    if Path(command[0]).name != "env":
        return []
    return list(itertools.takewhile(lambda word: "=" in word, command[1:]))
