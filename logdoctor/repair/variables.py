"""The job's variables: those that it inherits, and those in a command that starts with `env`."""

from __future__ import annotations

import itertools
import os
from collections.abc import Collection, Sequence
from pathlib import Path


def job_variables(command: Sequence[str]) -> dict[str, str]:
    return dict(os.environ) | dict(word.split("=", 1) for word in _assignments(command))


def without_assignments(command: Sequence[str], names: Collection[str]) -> list[str]:
    """Remove `NAME=VALUE` after `env`, since it would override the value that is being tried."""
    assignments = _assignments(command)
    kept = [word for word in assignments if word.partition("=")[0] not in names]
    return [command[0], *kept, *command[1 + len(assignments) :]]


def _assignments(command: Sequence[str]) -> list[str]:
    if Path(command[0]).name != "env":
        return []
    return list(itertools.takewhile(lambda word: "=" in word, command[1:]))
