"""Recognise and read machine state: a snapshot or nvidia-smi output, sent in any form field."""

from __future__ import annotations

from collections.abc import Sequence

from logdoctor.environment.lookup import parse_saved
from logdoctor.environment.model import Machine
from logdoctor.environment.pasted import with_pasted
from logdoctor.errors import LogdoctorError
from logdoctor.parsing.scanner import Scan
from logdoctor.sources import scan_bytes
from logdoctor.web.errors import RequestError
from logdoctor.web.questions import QUESTIONS_BY_ANSWER_NAME
from logdoctor.web.uploads import LogFile

SNAPSHOT_FIRST_KEY = b'"snapshot"'
SNAPSHOT_HEAD_BYTES = 64


def is_machine_state(file: LogFile, scan: Scan) -> bool:
    """Return True for a snapshot, or for nvidia-smi output with no job output around it."""
    if question := QUESTIONS_BY_ANSWER_NAME.get(file.name):
        return not question.answer_is_log
    if is_snapshot(file):
        return True
    has_job_output = any(
        event.is_problem or event.rank is not None or getattr(event, "progress_line", None)
        for event in scan.events
    )
    return not has_job_output and bool(with_pasted(Machine(), scan.events).gpus)


def is_snapshot(file: LogFile) -> bool:
    head = file.text[:SNAPSHOT_HEAD_BYTES].lstrip()
    return head.startswith(b"{") and SNAPSHOT_FIRST_KEY in head


def read_machine(states: Sequence[LogFile]) -> Machine:
    """Combine the files. A snapshot takes priority, and the others fill in what it lacks."""
    machines = [_parse(state) for state in states]
    primary = next((n for n, machine in enumerate(machines) if machine.origin == "snapshot"), 0)
    machine = machines[primary]
    for index, state in enumerate(states):
        if index != primary:
            machine = with_pasted(machine, scan_bytes(state.text).events)
    return machine


def _parse(state: LogFile) -> Machine:
    try:
        return parse_saved(state.text, state.name)
    except LogdoctorError as error:
        raise RequestError(str(error), state.field) from error
