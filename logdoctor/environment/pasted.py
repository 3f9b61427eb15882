"""A paste may be a whole thread, in which several people describe their own machines.

Machine state from text that was pasted with a log.
"""

from __future__ import annotations

import re
import shlex
from collections.abc import Sequence

from logdoctor import events as ev
from logdoctor.data.variables import is_recorded
from logdoctor.environment import smi
from logdoctor.environment.devices import size_contradicts
from logdoctor.environment.model import Gpu, Machine

INVENTORY = (
    ev.Assignment,
    ev.PackageVersion,
    ev.SmiCsv,
    ev.SmiDetail,
    ev.SmiGpu,
    ev.SmiHeader,
    ev.SmiProcess,
    ev.SmiSlice,
)
# A value with anything else in it was expanded by a shell.
LITERAL_VALUE = re.compile(r"[\w./,:+=@%^~ \N{EN DASH}\N{EM DASH}-]*")
PLACEHOLDER = re.compile(r"/path/to|\.\.\.|\.XX")
CONDA_NAMES = {"pytorch": "torch"}
UNREAD = "nvidia-smi's output is here, but its table is cut or rewrapped, so no GPU was read."


def with_pasted(machine: Machine, events: Sequence[ev.Event]) -> Machine:
    """Fills in what the machine's own source does not know."""
    facts = sorted((e for e in events if isinstance(e, INVENTORY)), key=lambda e: e.last_line)
    env: dict[str, str] = {}
    packages: dict[str, str] = {}
    for event in facts:
        if isinstance(event, ev.PackageVersion):
            _add_package(packages, event)
        elif isinstance(event, ev.Assignment) and event.form != "mention":
            _assign(env, event)
    built = (e.name for e in facts if isinstance(e, ev.PackageVersion) and e.build)
    update: dict[str, object] = {
        "env": env | machine.env,
        "packages": packages | machine.packages,
        "from_conda": machine.from_conda or tuple(CONDA_NAMES.get(name, name) for name in built),
    }
    return machine.model_copy(update=update | ({} if machine.gpus else _hardware(machine, facts)))


def _hardware(machine: Machine, facts: Sequence[ev.Event]) -> dict[str, object]:
    queried = smi.csv_state(facts)
    gpus = smi.table_gpus(facts) or smi.listed_gpus(facts)
    notes = [] if gpus else queried.notes
    gpus = gpus or queried.gpus
    details = [each for each in facts if isinstance(each, ev.SmiDetail)]
    named = [Gpu(index=each.index, name=each.model) for each in details if each.index is not None]
    headers = [each for each in facts if isinstance(each, ev.SmiHeader)]
    drivers = [each.driver for each in headers]
    drivers += filter(None, [queried.driver])
    if not gpus and any(each.form == "table" for each in headers):
        notes.append(UNREAD)
    if not (gpus or named or drivers):
        return {"notes": (*machine.notes, *notes)}
    return {
        "origin": "pasted",
        "gpus": tuple(gpus or named),
        "driver": drivers[-1] if drivers else None,
        "cuda": next(filter(None, (each.cuda for each in reversed(headers))), None),
        "notes": (*machine.notes, *notes),
    }


def _add_package(packages: dict[str, str], event: ev.PackageVersion) -> None:
    name = event.name.lower().replace("_", "-")
    name = CONDA_NAMES.get(name, name)
    version = event.version + (f"+{event.build}" if event.build else "")
    if not packages.get(name, "").startswith(f"{version}+"):  # that says more
        packages[name] = version


def _assign(env: dict[str, str], event: ev.Assignment) -> None:
    for name, quoted in zip(event.names, event.values, strict=False):
        try:
            value = "".join(shlex.split(quoted))
        except ValueError:
            continue
        if is_recorded(name) and LITERAL_VALUE.fullmatch(value) and not PLACEHOLDER.search(value):
            env[name] = value
        else:
            env.pop(name, None)


Place = tuple[int, int]  # which file, and which line


def apply_pasted_state(
    machine: Machine, events: Sequence[ev.Event]
) -> tuple[Machine, list[ev.Event]]:
    """The machine that the first trouble happened on, and the events that are not another's."""
    files = {source: n for n, source in enumerate(dict.fromkeys(e.source for e in events))}
    starts, is_hardware = _machine_starts(events, files)
    notes = []
    if starts:
        first, after = _subject(events, files, starts)

        def is_subjects(event: ev.Event) -> bool:
            places = [(files[event.source], line) for line in event.known_lines]
            return any(first <= place < after for place in places)

        # The ranks of one job may well run on machines that differ.
        is_thread = is_hardware and len(files) == 1 and all(e.rank is None for e in events)
        events = [
            event
            for event in events
            if is_subjects(event)
            or not (isinstance(event, INVENTORY) or _is_later(event, is_thread, after))
        ]
        what = "more than one machine" if is_hardware else "more than one installation"
        notes.append(
            f"This text describes {what}. Only the one nearest to the first trouble was used."
        )
    read = with_pasted(machine, events)
    if read.origin in ("pasted", "snapshot") and (clash := size_contradicts(events, read)):
        is_dropped = read.origin == "pasted"
        fate = ", so it was left out" * is_dropped
        notes.append(f"The GPU state is probably another machine's{fate}: {clash}.")
        if is_dropped:
            read = read.model_copy(update={"gpus": (), "driver": None, "cuda": None})
    return read.model_copy(update={"notes": (*read.notes, *notes)}), list(events)


def _is_later(event: ev.Event, is_thread: bool, after: Place) -> bool:
    return is_thread and event.is_problem and event.line >= after[1] and after[0] == 0


def _claim(event: ev.Event) -> tuple[object, object] | None:
    """What it says of a machine, which can have only one answer on each."""
    if isinstance(event, ev.SmiHeader):
        return "driver", event.driver
    if isinstance(event, ev.SmiGpu):
        return event.index, (event.name[:12], event.total)
    if isinstance(event, ev.PackageVersion):
        return event.name.lower(), event.version.partition("+")[0]
    return None


def _machine_starts(events: Sequence[ev.Event], files: dict[str, int]) -> tuple[list[Place], bool]:
    """Where a fact contradicts an earlier one, and whether any such fact is about the hardware."""
    claims = [
        ((files[event.source], line), claim, event)
        for event in events
        if (claim := _claim(event))
        for line in event.known_lines
    ]
    starts: list[Place] = []
    known: dict[object, object] = {}
    seen: dict[object, object] = {}
    is_hardware, heading = False, (0, 0)
    for place, (subject, answer), event in sorted(claims, key=lambda each: each[0]):
        heading = place if isinstance(event, ev.SmiHeader) else heading
        if known.setdefault(subject, answer) != answer:
            is_row = isinstance(event, ev.SmiGpu) and heading > max(starts, default=(0, 0))
            starts.append(heading if is_row else place)
            known = {subject: answer}
        if seen.setdefault(subject, answer) != answer:
            is_hardware = is_hardware or not isinstance(event, ev.PackageVersion)
    return starts, is_hardware


def _subject(
    events: Sequence[ev.Event], files: dict[str, int], starts: list[Place]
) -> tuple[Place, Place]:
    """The bounds of the description that stands nearest to the first trouble."""
    facts = [(files[e.source], line) for e in events if _claim(e) for line in e.known_lines]
    troubles = (event for event in events if event.is_problem or isinstance(event, ev.Traceback))
    trouble = next(((files[e.source], e.line) for e in troubles), min(facts))
    nearest = min(facts, key=lambda place: (place[0] != trouble[0], abs(place[1] - trouble[1])))
    first = max((start for start in starts if start <= nearest), default=(0, 0))
    return first, min((start for start in starts if start > nearest), default=(len(files), 0))
