"""Machine state from text that was pasted with a log."""

from __future__ import annotations

import re
import shlex
from collections.abc import Sequence

from logdoctor import events as ev
from logdoctor.knowledge.variables import is_kept
from logdoctor.machine import smi
from logdoctor.machine.model import Gpu, Machine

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
        if is_kept(name) and LITERAL_VALUE.fullmatch(value) and not PLACEHOLDER.search(value):
            env[name] = value
        else:
            env.pop(name, None)
