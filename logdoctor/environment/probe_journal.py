"""Reading the probe's journal."""

from __future__ import annotations

import ast
import contextlib
import functools
import tokenize
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from logdoctor.data.variables import VARIABLES, is_recorded, late_for
from logdoctor.environment.model import ArrayGroup, FrameworkMemory, Machine, Setting, Source, Watch
from logdoctor.probe import assignments, journal

LARGEST_SOURCE = 1 << 20
MESSENGERS = ("IPython", "dotenv")  # what these set, the user asked for

Note = dict[str, Any]
SourceOf = Callable[[str], Source]


class Probed(NamedTuple):
    """Of the process that failed first, or else of the last to make a setting."""

    env: dict[str, str]  # as its frameworks read it
    settings: tuple[Setting, ...]
    holdings: tuple[FrameworkMemory, ...]

    def added_to(self, machine: Machine, watch: Watch) -> tuple[Machine, Watch]:
        others = {n: v for n, v in machine.env.items() if not assignments.is_watched(n)}
        seen = {"is_probed": True, "settings": self.settings, "holdings": self.holdings}
        return machine.model_copy(update={"env": others | self.env}), watch.model_copy(update=seen)


def read_journal(folder: str, source_of: SourceOf) -> Probed | None:
    notes = _notes(Path(folder, journal.NAME))
    with contextlib.suppress(LookupError, TypeError):  # the job can write to it too
        return _probed(notes, functools.cache(source_of))
    return None


class ProbedProcess(NamedTuple):
    env: dict[str, str | None]  # the frameworks' variables, with the program's own changes
    has_failed: bool  # with an uncaught exception


def probed_processes(folder: str) -> dict[int, ProbedProcess]:
    """By PID, including those that have ended."""
    found: dict[int, ProbedProcess] = {}
    for note in _notes(Path(folder, journal.NAME)):
        with contextlib.suppress(LookupError, TypeError):  # the job can write to it too
            env, has_failed = found.get(note["pid"], ({}, False))
            change = {note["name"]: note["value"]} if note["kind"] == "setting" else {}
            env = env | (note["env"] if note["kind"] == "start" else change)
            found[note["pid"]] = ProbedProcess(env, has_failed or note["kind"] == "failure")
    return found


def source_as_of(started: float, path: str) -> Source:
    """A file that has changed since would be quoted at the wrong line."""
    with contextlib.suppress(OSError, SyntaxError, ValueError):
        status = Path(path).stat()
        if Path(path).is_file() and status.st_mtime <= started and status.st_size <= LARGEST_SOURCE:
            with tokenize.open(path) as file:
                return Source(path, file.read())
    return Source(path)


def _notes(path: Path) -> list[Note]:
    notes = []
    with contextlib.suppress(OSError):
        for line in path.read_bytes().splitlines():
            with contextlib.suppress(SyntaxError, ValueError):
                notes.append(ast.literal_eval(line.decode()))
    return notes


def _probed(notes: list[Note], source_of: SourceOf) -> Probed:
    failures = [note for note in notes if note["kind"] == "failure"]
    settings = [note for note in notes if note["kind"] == "setting" and _is_known(note)]
    by_program = [note for note in settings if "library" not in note]
    # A launcher's own exception comes after its worker's.
    chosen = (failures or by_program[-1:] or settings[-1:] or notes)[0]["pid"]
    lineage = _lineage(notes, chosen)
    env: dict[str, str] = {}
    made: dict[str, Setting] = {}
    late: dict[str, Setting] = {}
    for note in (note for pid in reversed(lineage) for note in notes if note["pid"] == pid):
        if note["kind"] == "start":
            env = {name: value for name, value in note["env"].items() if is_recorded(name)}
            made = {name: each for name, each in made.items() if each.value == env.get(name)}
        elif note["kind"] == "child":
            late = {}
        elif note["kind"] == "setting" and _is_known(note):
            setting = _setting(note, source_of, is_own=note["pid"] == chosen)
            late.pop(setting.name, None)
            if not setting.late_for:
                made[setting.name] = setting
                env = _changed(env, setting)
            elif setting.library is None and setting.value != env.get(setting.name):
                late[setting.name] = setting
    held = [note["holdings"] for note in failures if note["pid"] == chosen]
    holdings = tuple(map(_holding, held[-1])) if held else ()
    return Probed(env, (*made.values(), *late.values()), holdings)


def _is_known(note: Note) -> bool:
    """Only the program's own names may be slips."""
    return note["name"] in VARIABLES if "library" in note else is_recorded(note["name"])


def _lineage(notes: list[Note], pid: int) -> list[int]:
    """The process, and then those that it came from."""
    parents = {note["pid"]: note["parent"] for note in reversed(notes)}
    lineage = [pid]
    while (parent := parents[lineage[-1]]) in parents and parent not in lineage:
        lineage.append(parent)
    return lineage


def _setting(note: Note, source_of: SourceOf, *, is_own: bool) -> Setting:
    library = note.get("library")
    return Setting(
        note["name"],
        note["value"],
        file=source_of(note["path"]) if "path" in note else None,
        line=note.get("line", 0),
        library=None if library in MESSENGERS else library,
        is_default=note.get("is_default", False),
        late_for=late_for(note["name"], note["imported"], note["started"]) if is_own else None,
        script=source_of(note["script"]) if note["script"] else None,
    )


def _changed(env: Mapping[str, str], setting: Setting) -> dict[str, str]:
    changed = {**env, setting.name: setting.value}
    return {name: value for name, value in changed.items() if value is not None}


def _holding(figures: Note) -> FrameworkMemory:
    arrays = tuple(ArrayGroup(**group) for group in figures.get("arrays", ()))
    return FrameworkMemory(**{**figures, "arrays": arrays})
