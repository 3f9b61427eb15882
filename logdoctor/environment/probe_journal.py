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

from logdoctor.data.variables import VARIABLES, already_read_by, is_recorded
from logdoctor.environment.model import ArrayGroup, FrameworkMemory, Machine, Setting, Source, Watch
from logdoctor.probe import assignments, journal

MAX_SOURCE_BYTES = 1 << 20
# These libraries set only the variables that the user tells them to.
USER_DRIVEN_LIBRARIES = ("IPython", "dotenv")

Record = dict[str, Any]  # one entry of the journal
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
    records = _read_records(Path(folder, journal.NAME))
    with contextlib.suppress(LookupError, TypeError):  # the job can write to it too
        return _replay(records, functools.cache(source_of))
    return None


def probed_processes(folder: str) -> dict[int, ProbedProcess]:
    """Return the job's Python processes by PID, including those that have ended."""
    found: dict[int, ProbedProcess] = {}
    for record in _read_records(Path(folder, journal.NAME)):
        with contextlib.suppress(LookupError, TypeError):  # the job can write to it too
            known = found.get(record["pid"], ProbedProcess({}, has_failed=False))
            env = known.env
            if record["kind"] == "start":
                env = env | record["env"]
            elif record["kind"] == "setting":
                env = env | {record["name"]: record["value"]}
            found[record["pid"]] = ProbedProcess(
                env, known.has_failed or record["kind"] == "failure"
            )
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


def _read_records(path: Path) -> list[Record]:
    records = []
    with contextlib.suppress(OSError):
        for line in path.read_bytes().splitlines():
            with contextlib.suppress(SyntaxError, ValueError):
                records.append(ast.literal_eval(line.decode()))
    return records


def _replay(records: list[Record], source_of: SourceOf) -> ProbeResult:
    """Choose a process, and replay its ancestors' records and its own."""
    failures = [record for record in records if record["kind"] == "failure"]
    settings = [
        record for record in records if record["kind"] == "setting" and _is_relevant(record)
    ]
    by_program = [record for record in settings if "library" not in record]
    # A launcher's own exception comes after its worker's.
    chosen = (failures or by_program[-1:] or settings[-1:] or records)[0]["pid"]
    lineage = _lineage(records, chosen)
    env: dict[str, str] = {}
    effective: dict[str, Setting] = {}
    late: dict[str, Setting] = {}
    in_order = (record for pid in reversed(lineage) for record in records if record["pid"] == pid)
    for record in in_order:
        if record["kind"] == "start":
            env = {name: value for name, value in record["env"].items() if is_recorded(name)}
            effective = {name: old for name, old in effective.items() if old.value == env.get(name)}
        elif record["kind"] == "child":
            late = {}
        elif record["kind"] == "setting" and _is_relevant(record):
            setting = _setting(record, source_of, is_own=record["pid"] == chosen)
            late.pop(setting.name, None)
            if not setting.already_read_by:
                effective[setting.name] = setting
                env = _with_setting(env, setting)
            elif setting.library is None and setting.value != env.get(setting.name):
                late[setting.name] = setting
    held = [record["holdings"] for record in failures if record["pid"] == chosen]
    holdings = tuple(map(_framework_memory, held[-1])) if held else ()
    return ProbeResult(env, (*effective.values(), *late.values()), holdings)


def _is_relevant(record: Record) -> bool:
    """Accept a misspelled variable from the program itself, but not from a library."""
    return record["name"] in VARIABLES if "library" in record else is_recorded(record["name"])


def _lineage(records: list[Record], pid: int) -> list[int]:
    """Return the PID followed by its ancestors."""
    parents = {record["pid"]: record["parent"] for record in reversed(records)}
    lineage = [pid]
    while (parent := parents[lineage[-1]]) in parents and parent not in lineage:
        lineage.append(parent)
    return lineage


def _setting(record: Record, source_of: SourceOf, *, is_own: bool) -> Setting:
    library = record.get("library")
    read_by = already_read_by(record["name"], record["imported"], record["started"])
    return Setting(
        record["name"],
        record["value"],
        file=source_of(record["path"]) if "path" in record else None,
        line=record.get("line", 0),
        library=None if library in USER_DRIVEN_LIBRARIES else library,
        is_default=record.get("is_default", False),
        already_read_by=read_by if is_own else None,
        script=source_of(record["script"]) if record["script"] else None,
    )


def _with_setting(env: Mapping[str, str], setting: Setting) -> dict[str, str]:
    changed = {**env, setting.name: setting.value}
    return {name: value for name, value in changed.items() if value is not None}


def _framework_memory(figures: Record) -> FrameworkMemory:
    arrays = tuple(ArrayGroup(**group) for group in figures.get("arrays", ()))
    return FrameworkMemory(**{**figures, "arrays": arrays})
