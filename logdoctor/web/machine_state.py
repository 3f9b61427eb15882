"""Recognise and read machine state: a snapshot or nvidia-smi output, sent in any form field."""

from __future__ import annotations

import re
from collections.abc import Sequence

from logdoctor.environment.lookup import parse_saved
from logdoctor.environment.model import Machine
from logdoctor.environment.pasted import with_pasted
from logdoctor.errors import LogdoctorError
from logdoctor.parsing.scanner import Scan
from logdoctor.sources import scan_bytes
from logdoctor.web.errors import RequestError
from logdoctor.web.questions import question_answered_by
from logdoctor.web.uploads import LogFile

GPU_STATE_NAME = "GPU state"
SNAPSHOT_VERSION = re.compile(rb'"snapshot"\s*:\s*\d')
SNAPSHOT_HEAD_BYTES = 64
GPU_FIELDS = ("gpus", "driver", "cuda", "driver_fault")
TABLE_EDGES = (b"|", b"+")
# What a copy of a terminal may have around the table: the command, the date and the next prompt.
AROUND_TABLE = re.compile(rb"nvidia-smi|\d\d:\d\d:\d\d \d{4}$|[$#%>]$|^```")


def is_machine_state(file: LogFile, scan: Scan) -> bool:
    """Return True for a snapshot, or for nvidia-smi output with no job output around it."""
    if question := question_answered_by(file):
        return not question.answer_is_log
    if file.field == "gpu" or is_snapshot(file.text):
        return True
    has_job_output = any(
        event.is_problem or event.rank is not None or getattr(event, "progress_line", None)
        for event in scan.events
    )
    if has_job_output or not with_pasted(Machine(), scan.events).gpus:
        return False
    return not _has_text_beside_table(file.text)


def is_snapshot(text: bytes) -> bool:
    head = text[:SNAPSHOT_HEAD_BYTES].lstrip()
    return head.startswith(b"{") and bool(SNAPSHOT_VERSION.search(head))


def parse_state(state: LogFile) -> Machine:
    try:
        return parse_saved(state.text, state.name)
    except LogdoctorError as error:
        raise RequestError(str(error), state.field) from error


def read_machine(states: Sequence[LogFile]) -> tuple[Machine, list[LogFile]]:
    """Combine the files, and return the ones whose GPUs a later file replaced.

    The GPUs come from the last file that describes any. The rest comes from the last snapshot, and
    the other files fill in what that lacks.
    """
    newest_first = [(state, parse_state(state)) for state in reversed(states)]
    with_gpus = [
        (state, parsed) for state, parsed in newest_first if parsed.gpus or parsed.driver_fault
    ]
    snapshots = [(state, parsed) for state, parsed in newest_first if parsed.origin == "snapshot"]
    primary, machine = (snapshots or with_gpus or newest_first)[0]
    replaced = [state for state, _ in with_gpus[1:]]
    if with_gpus:
        _, newest = with_gpus[0]
        fields = {name: getattr(newest, name) for name in ("origin", *GPU_FIELDS)}
        machine = machine.model_copy(update=fields)
    for state, _ in newest_first:
        if state is not primary and state not in replaced:
            machine = with_pasted(machine, scan_bytes(state.text).events)
    return machine, replaced


def _has_text_beside_table(text: bytes) -> bool:
    lines = [line for line in map(bytes.strip, text.splitlines()) if line]
    others = [line for line in lines if not line.startswith(TABLE_EDGES)]
    has_table = len(others) < len(lines)
    return has_table and not all(map(AROUND_TABLE.search, others))
