"""Read machine state from text that was pasted with a log.

A paste may be a whole forum thread, in which several people describe their own machines. Then only
the description nearest to the first problem is used.
"""

from __future__ import annotations

import re
import shlex
from collections import defaultdict
from collections.abc import Sequence

from logdoctor import events as ev
from logdoctor.data.releases import CONDA_NAMES
from logdoctor.data.variables import is_recorded
from logdoctor.environment import smi
from logdoctor.environment.devices import size_mismatch
from logdoctor.environment.model import Gpu, Machine
from logdoctor.events.inventory import PackageList

MACHINE_EVENTS = (
    PackageList,
    ev.Assignment,
    ev.PackageVersion,
    ev.SmiCsv,
    ev.SmiDetail,
    ev.SmiGpu,
    ev.SmiHeader,
    ev.SmiProcess,
    ev.SmiSlice,
)
# A shell would expand a value that has any other character, so its real value is unknown.
LITERAL_VALUE = re.compile(r"[\w./,:+=@%^~ \N{EN DASH}\N{EM DASH}-]*")
PLACEHOLDER = re.compile(r"/path/to|\.\.\.|\.XX")
UNREADABLE_TABLE_NOTE = (
    "nvidia-smi's output is here, but its table is cut or rewrapped, so no GPU was read."
)

Position = tuple[int, int]  # a file's number, and a line in it


def apply_pasted_state(
    machine: Machine, events: Sequence[ev.Event]
) -> tuple[Machine, list[ev.Event]]:
    """Add pasted state to the machine, and drop the events that belong to other machines."""
    events, notes = _keep_one_machine(events)
    machine = with_pasted(machine, events)
    if machine.origin in ("pasted", "snapshot") and (mismatch := size_mismatch(events, machine)):
        outcome = ""
        if machine.origin == "pasted":
            machine = machine.model_copy(update={"gpus": (), "driver": None, "cuda": None})
            outcome = ", so it was left out"
        notes.append(f"The GPU state is probably another machine's{outcome}: {mismatch}.")
    return machine.model_copy(update={"notes": (*machine.notes, *notes)}), list(events)


def with_pasted(machine: Machine, events: Sequence[ev.Event]) -> Machine:
    """Fill in from the events whatever the machine does not already have."""
    facts = sorted((e for e in events if isinstance(e, MACHINE_EVENTS)), key=lambda e: e.last_line)
    env: dict[str, str] = {}
    packages: dict[str, str] = {}
    for event in facts:
        if isinstance(event, ev.PackageVersion):
            _add_package(packages, event)
        elif isinstance(event, ev.Assignment) and event.form != "mention":
            _add_variables(env, event)
    built = (e.name for e in facts if isinstance(e, ev.PackageVersion) and e.build)
    update: dict[str, object] = {
        "env": env | machine.env,
        "packages": _listed_packages(machine, facts) | packages | machine.packages,
        "from_conda": machine.from_conda or tuple(CONDA_NAMES.get(name, name) for name in built),
    }
    if not machine.gpus:
        update |= _hardware_fields(machine, facts)
    return machine.model_copy(update=update)


def _hardware_fields(machine: Machine, facts: Sequence[ev.Event]) -> dict[str, object]:
    """Return the fields of `Machine` that describe its GPUs and driver."""
    csv = smi.csv_state(facts)
    gpus = smi.table_gpus(facts) or smi.listed_gpus(facts)
    notes = [] if gpus else csv.notes
    gpus = gpus or csv.gpus
    details = [event for event in facts if isinstance(event, ev.SmiDetail)]
    names_only = [Gpu(index=e.index, name=e.model) for e in details if e.index is not None]
    headers = [event for event in facts if isinstance(event, ev.SmiHeader)]
    driver = csv.driver or (headers[-1].driver if headers else None)
    if not gpus and any(header.form == "table" for header in headers):
        notes.append(UNREADABLE_TABLE_NOTE)
    if not (gpus or names_only or driver):
        return {"notes": (*machine.notes, *notes)}
    return {
        "origin": "pasted",
        "gpus": tuple(gpus or names_only),
        "driver": driver,
        "cuda": next((header.cuda for header in reversed(headers) if header.cuda), None),
        "notes": (*machine.notes, *notes),
    }


def _listed_packages(machine: Machine, facts: Sequence[ev.Event]) -> dict[str, str]:
    """Merge the pasted lists. Omit a package if they disagree, or the machine's data wins."""
    versions: dict[str, set[str]] = defaultdict(set)
    for event in facts:
        if isinstance(event, PackageList):
            for name, version in event.captured:
                versions[name].add(version)
    return {
        name: max(sorted(listed), key=len)  # the longest also names the build
        for name, listed in versions.items()
        if len({version.partition("+")[0] for version in listed}) == 1
        and machine.is_installed(name) is None
    }


def _add_package(packages: dict[str, str], event: ev.PackageVersion) -> None:
    name = event.name.lower().replace("_", "-")
    name = CONDA_NAMES.get(name, name)
    version = event.version + (f"+{event.build}" if event.build else "")
    if not packages.get(name, "").startswith(
        f"{version}+"
    ):  # keep a version that also names its build
        packages[name] = version


def _add_variables(env: dict[str, str], event: ev.Assignment) -> None:
    for name, quoted in zip(event.names, event.values, strict=False):
        try:
            value = "".join(shlex.split(quoted))
        except ValueError:
            continue
        if is_recorded(name) and LITERAL_VALUE.fullmatch(value) and not PLACEHOLDER.search(value):
            env[name] = value
        else:
            env.pop(name, None)


def _keep_one_machine(events: Sequence[ev.Event]) -> tuple[Sequence[ev.Event], list[str]]:
    """If several machines are described, keep the one nearest to the first problem, with a note."""
    files = {source: n for n, source in enumerate(dict.fromkeys(e.source for e in events))}
    starts, hardware_differs = _description_starts(events, files)
    if not starts:
        return events, []
    start, end = _nearest_description(events, files, starts)
    # The ranks of one job may run on different hardware, so a log with ranks is not a thread.
    is_thread = hardware_differs and len(files) == 1 and all(e.rank is None for e in events)

    def is_kept(event: ev.Event) -> bool:
        if any(start <= (files[event.source], line) < end for line in event.known_lines):
            return True
        is_later_problem = event.is_problem and (files[event.source], event.line) >= end
        return not (isinstance(event, MACHINE_EVENTS) or (is_thread and is_later_problem))

    what = "more than one machine" if hardware_differs else "more than one installation"
    note = f"This text describes {what}. Only the one nearest to the first trouble was used."
    return list(filter(is_kept, events)), [note]


def _machine_fact(event: ev.Event) -> tuple[object, object] | None:
    """Return a key and value from the event, where one machine can have only one value."""
    if isinstance(event, ev.SmiHeader):
        return "driver", event.driver
    if isinstance(event, ev.SmiGpu):
        return event.index, (event.name[:12], event.total)
    if isinstance(event, ev.PackageVersion):
        return event.name.lower(), event.version.partition("+")[0]
    return None


def _description_starts(
    events: Sequence[ev.Event], files: dict[str, int]
) -> tuple[list[Position], bool]:
    """Return where a fact contradicts an earlier one, and whether any of those is hardware."""
    facts = [
        ((files[event.source], line), fact, event)
        for event in events
        if (fact := _machine_fact(event))
        for line in event.known_lines
    ]
    starts: list[Position] = []
    current_values: dict[object, object] = {}
    first_values: dict[object, object] = {}
    hardware_differs = False
    last_header = (0, 0)
    for position, (key, value), event in sorted(facts, key=lambda entry: entry[0]):
        if isinstance(event, ev.SmiHeader):
            last_header = position
        if current_values.setdefault(key, value) != value:
            # A GPU's row belongs with the header of its table.
            has_header = isinstance(event, ev.SmiGpu) and last_header > max(starts, default=(0, 0))
            starts.append(last_header if has_header else position)
            current_values = {key: value}
        if first_values.setdefault(key, value) != value:
            hardware_differs = hardware_differs or not isinstance(event, ev.PackageVersion)
    return starts, hardware_differs


def _nearest_description(
    events: Sequence[ev.Event], files: dict[str, int], starts: list[Position]
) -> tuple[Position, Position]:
    """Return the start and end of the description that is nearest to the first problem."""
    facts = [(files[e.source], line) for e in events if _machine_fact(e) for line in e.known_lines]
    problems = (event for event in events if event.is_problem or isinstance(event, ev.Traceback))
    file, line = next(((files[e.source], e.line) for e in problems), min(facts))
    nearest = min(facts, key=lambda position: (position[0] != file, abs(position[1] - line)))
    return (
        max((start for start in starts if start <= nearest), default=(0, 0)),
        min((start for start in starts if start > nearest), default=(len(files), 0)),
    )
