"""What was sent about the machine, whichever field it came in."""

from __future__ import annotations

from collections.abc import Sequence

from logdoctor.environment.lookup import parse_saved
from logdoctor.environment.model import Machine
from logdoctor.environment.pasted import with_pasted
from logdoctor.errors import LogdoctorError
from logdoctor.parsing.scanner import Scan
from logdoctor.sources import scan_bytes
from logdoctor.web.errors import Refusal
from logdoctor.web.questions import ANSWERS
from logdoctor.web.uploads import LogFile

SNAPSHOT_MARK = b'"snapshot"'  # its first field
SNAPSHOT_HEAD = 64


def is_machine_state(log: LogFile, scan: Scan) -> bool:
    """A snapshot, or nvidia-smi's output with no sign of a job around it."""
    if log.name in ANSWERS:
        return not ANSWERS[log.name].is_log
    if is_snapshot(log):
        return True
    has_job = any(
        event.is_problem or event.rank is not None or getattr(event, "progress_line", None)
        for event in scan.events
    )
    return not has_job and bool(with_pasted(Machine(), scan.events).gpus)


def is_snapshot(log: LogFile) -> bool:
    head = log.text[:SNAPSHOT_HEAD].lstrip()
    return head.startswith(b"{") and SNAPSHOT_MARK in head


def machine_in(states: Sequence[LogFile]) -> Machine:
    """A snapshot counts first, and the others fill in what it lacks."""
    machines = [_parsed(each) for each in states]
    position = next((n for n, each in enumerate(machines) if each.origin == "snapshot"), 0)
    machine = machines[position]
    for other in (*states[:position], *states[position + 1 :]):
        machine = with_pasted(machine, scan_bytes(other.text).events)
    return machine


def _parsed(state: LogFile) -> Machine:
    try:
        return parse_saved(state.text, state.name)
    except LogdoctorError as error:
        raise Refusal(str(error), state.field) from error
