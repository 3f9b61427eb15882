"""Which Python programs a command runs."""

from __future__ import annotations

import os
from collections.abc import Sequence
from pathlib import PurePath

from logdoctor.probe.injection import is_python, takes_probe

# How a traceback names a program that has no file.
WITHOUT_FILE = {"-c": "<string>", "-": "<stdin>"}


def python_programs(command: Sequence[str]) -> tuple[str, ...] | None:
    """The stems that its main file may have in a traceback, or None if it is not Python."""
    path = os.environ.get("PATH", os.defpath)
    if not (command and (is_python(command[0]) or takes_probe(command, path))):
        return None
    names = {"__main__"}
    for word in command:
        names |= {WITHOUT_FILE.get(word, PurePath(word).stem), word.rpartition(".")[2]}
    return tuple(names)
