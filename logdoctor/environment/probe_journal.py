"""Read the journal in which the probe records, from inside a job, variables and failures."""

from __future__ import annotations

import ast
import contextlib
import functools
import tokenize
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from logdoctor.data.variables import VARIABLES, is_recorded, late_for
from logdoctor.environment.model import ArrayGroup, FrameworkMemory, Machine, Setting, Source, Watch
from logdoctor.probe import assignments, journal

MAX_SOURCE_BYTES = 1 << 20
# These libraries set only the variables that the user tells them to.
USER_DRIVEN_LIBRARIES = ("IPython", "dotenv")

Note = dict[str, Any]  # one entry of the journal
SourceOf = Callable[[str], Source]


@dataclass(frozen=True)
class ProbeResult:
    """What the probe saw in the process that failed first, or else last set a variable."""

    env: dict[str, str]  # as its frameworks read it
    settings: tuple[Setting, ...]
    holdings: tuple[FrameworkMemory, ...]

    def apply_to(self, machine: Machine, watch: Watch) -> tuple[Machine, Watch]:
        """Return copies of the machine and the watch that include this result."""
        others = {n: v for n, v in machine.env.items() if not assignments.is_watched(n)}
        seen = {"is_probed": True, "settings": self.settings, "holdings": self.holdings}
        return machine.model_copy(update={"env": others | self.env}), watch.model_copy(update=seen)


@dataclass(frozen=True)
class ProbedProcess:
    env: dict[str, str | None]  # the frameworks' variables, with the program's own changes
    has_failed: bool  # with an uncaught exception


def read_journal(folder: str, source_of: SourceOf) -> ProbeResult | None:
    notes = _read_notes(Path(folder, journal.NAME))
    with contextlib.suppress(LookupError, TypeError):  # the job can write to it too
        return _replay(notes, functools.cache(source_of))
    return None


def probed_processes(folder: str) -> dict[int, ProbedProcess]:
    """Return the job's Python processes by PID, including those that have ended."""
    found: dict[int, ProbedProcess] = {}
    for note in _read_notes(Path(folder, journal.NAME)):
        with contextlib.suppress(LookupError, TypeError):  # the job can write to it too
            known = found.get(note["pid"], ProbedProcess({}, has_failed=False))
            env = known.env
            if note["kind"] == "start":
                env = env | note["env"]
            elif note["kind"] == "setting":
                env = env | {note["name"]: note["value"]}
            found[note["pid"]] = ProbedProcess(env, known.has_failed or note["kind"] == "failure")
    return found


def source_as_of(started: float, path: str) -> Source:
    """Read a source file, unless it changed after the job started and its lines may have moved."""
    with contextlib.suppress(OSError, SyntaxError, ValueError):
        status = Path(path).stat()
        is_unchanged = status.st_mtime <= started
        if Path(path).is_file() and is_unchanged and status.st_size <= MAX_SOURCE_BYTES:
            with tokenize.open(path) as file:
                return Source(path, file.read())
    return Source(path)


def _read_notes(path: Path) -> list[Note]:
    notes = []
    with contextlib.suppress(OSError):
        for line in path.read_bytes().splitlines():
            with contextlib.suppress(SyntaxError, ValueError):
                notes.append(ast.literal_eval(line.decode()))
    return notes


def _replay(notes: list[Note], source_of: SourceOf) -> ProbeResult:
    """Choose a process, and replay its ancestors' notes and its own."""
    failures = [note for note in notes if note["kind"] == "failure"]
    settings = [note for note in notes if note["kind"] == "setting" and _is_relevant(note)]
    by_program = [note for note in settings if "library" not in note]
    # A launcher's own exception comes after its worker's.
    chosen = (failures or by_program[-1:] or settings[-1:] or notes)[0]["pid"]
    lineage = _lineage(notes, chosen)
    env: dict[str, str] = {}
    effective: dict[str, Setting] = {}
    late: dict[str, Setting] = {}
    for note in (note for pid in reversed(lineage) for note in notes if note["pid"] == pid):
        if note["kind"] == "start":
            env = {name: value for name, value in note["env"].items() if is_recorded(name)}
            effective = {name: old for name, old in effective.items() if old.value == env.get(name)}
        elif note["kind"] == "child":
            late = {}
        elif note["kind"] == "setting" and _is_relevant(note):
            setting = _setting(note, source_of, is_own=note["pid"] == chosen)
            late.pop(setting.name, None)
            if not setting.late_for:
                effective[setting.name] = setting
                env = _with_setting(env, setting)
            elif setting.library is None and setting.value != env.get(setting.name):
                late[setting.name] = setting
    held = [note["holdings"] for note in failures if note["pid"] == chosen]
    holdings = tuple(map(_framework_memory, held[-1])) if held else ()
    return ProbeResult(env, (*effective.values(), *late.values()), holdings)


def _is_relevant(note: Note) -> bool:
    """Accept a misspelled variable from the program itself, but not from a library."""
    return note["name"] in VARIABLES if "library" in note else is_recorded(note["name"])


def _lineage(notes: list[Note], pid: int) -> list[int]:
    """Return the PID followed by its ancestors."""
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
        library=None if library in USER_DRIVEN_LIBRARIES else library,
        is_default=note.get("is_default", False),
        late_for=late_for(note["name"], note["imported"], note["started"]) if is_own else None,
        script=source_of(note["script"]) if note["script"] else None,
    )


def _with_setting(env: Mapping[str, str], setting: Setting) -> dict[str, str]:
    changed = {**env, setting.name: setting.value}
    return {name: value for name, value in changed.items() if value is not None}


def _framework_memory(figures: Note) -> FrameworkMemory:
    arrays = tuple(ArrayGroup(**group) for group in figures.get("arrays", ()))
    return FrameworkMemory(**{**figures, "arrays": arrays})
