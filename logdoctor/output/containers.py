"""Sort a fix's commands by where they belong when the job runs in a container."""

from __future__ import annotations

import itertools
from collections.abc import Sequence
from typing import Literal

from logdoctor.output import sh_syntax
from logdoctor.output.changes import Step, VariableChange
from logdoctor.output.shells import SHELLS

Destination = Literal["image", "start script", "terminal"]

IN_DOCKERFILE = SHELLS["dockerfile"].hint
IN_DEFINITION_FILE = "Add this to `%post` in the image's definition file, and rebuild the image."
IN_START_SCRIPT = "Run this inside the container, in the shell that then starts the job."
DETECTS_GPU = "--torch-backend=auto"
NO_GPU_IN_BUILD = (
    "A build cannot see the GPU, so replace `auto` with a CUDA version, such as `cu128`."
)


def literal_changes(commands: Sequence[str]) -> tuple[list[VariableChange], list[str]]:
    """Separate the commands that only set variables to fixed values from the other commands."""
    changes, others = [], []
    for command in commands:
        assignments = sh_syntax.assignments_of(command)
        values = {name: sh_syntax.literal_value(word) for name, word in assignments}
        if values and None not in values.values():
            changes += [VariableChange(name, value) for name, value in values.items()]
        else:
            others.append(command)
    return changes, others


def command_steps(commands: Sequence[str], *, is_apptainer: bool) -> list[Step]:
    """A package that is installed in a running container is lost, so it goes into the image."""
    steps = []
    for destination, grouped in itertools.groupby(commands, _destination):
        lines = list(grouped)
        if destination == "image":
            notes = [NO_GPU_IN_BUILD] if any(DETECTS_GPU in line for line in lines) else []
            lines = [sh_syntax.unattended(line) for line in lines]
            if is_apptainer:
                steps.append(Step(lines, notes, IN_DEFINITION_FILE))
            else:
                steps.append(Step([f"RUN {line}" for line in lines], notes, IN_DOCKERFILE))
        else:
            steps.append(Step(lines, [IN_START_SCRIPT] if destination == "start script" else []))
    return steps


def _destination(command: str) -> Destination:
    if sh_syntax.installs_packages(command):
        return "image"
    return "start script" if sh_syntax.assignments_of(command) else "terminal"
