"""Load a `Machine`: this one, or one that was saved as a snapshot or as nvidia-smi's output.

The code that inspects this machine is imported on first use, since `check` seldom needs it.
"""

from __future__ import annotations

import os
import shutil
import socket
import sys
from pathlib import Path

from pydantic import ValidationError

from logdoctor import events as ev
from logdoctor.data.variables import scheduler_of
from logdoctor.environment.model import Gpu, Machine
from logdoctor.environment.pasted import apply_pasted_state
from logdoctor.errors import LogdoctorError
from logdoctor.input.cleaning import without_wide_padding
from logdoctor.input.encoding import Utf8Transcoder
from logdoctor.input.lines import decode_line
from logdoctor.parsing.scanner import Scanner

MAX_FILE_BYTES = 16 << 20

GpuSource = str | os.PathLike[str] | Machine | None


def machine_from(source: GpuSource) -> Machine:
    """Load the value of `--gpu`.

    `live` reads only the GPUs, because the variables of this process are not the job's.
    """
    if isinstance(source, Machine):
        return source
    if source is None or source == "none":
        return Machine.model_construct()  # which spares building its validator
    if source == "live":
        from logdoctor.environment.nvml import Nvml

        return with_local_host(Nvml().read())
    try:
        with Path(source).open("rb") as file:
            return parse_saved(file.read(MAX_FILE_BYTES + 1), os.fspath(source))
    except OSError as error:
        hint = "--gpu takes live, none, a snapshot or saved nvidia-smi output"
        raise LogdoctorError(f"{os.fspath(source)}: {error.strerror} ({hint})") from error


def with_local_host(machine: Machine) -> Machine:
    """Add this process's host name and scheduler."""
    update = {"host": socket.gethostname(), "scheduler": scheduler_of(os.environ)}
    return machine.model_copy(update=update)


def this_machine(python: str | None, gpu: GpuSource = "live") -> Machine:
    """Return the machine as a job that is started from this shell would find it."""
    from logdoctor.environment.packages import package_facts, variable_facts

    machine = machine_from(gpu)
    if machine.origin == "snapshot":
        return machine
    packages = package_facts(python or default_python(), os.environ)
    return machine.model_copy(update=variable_facts(os.environ) | packages)


def default_python() -> str:
    return shutil.which("python") or shutil.which("python3") or sys.executable


def parse_saved(data: bytes, name: str) -> Machine:
    """Parse a snapshot or saved nvidia-smi output. `name` is used in error messages."""
    if len(data) > MAX_FILE_BYTES:
        raise LogdoctorError(f"{name}: over {MAX_FILE_BYTES >> 20} MiB; keep only the last output")
    text = decode_line(without_wide_padding(Utf8Transcoder(data).feed(data)))
    if text.lstrip().startswith("{"):
        return _parse_snapshot(text, name)
    scanner = Scanner(name)
    scanner.feed(data)
    events = scanner.finish().events
    machine, _ = apply_pasted_state(Machine(), events)
    if not machine.gpus:
        machine = _with_smi_error(machine, events)
    if machine == Machine():
        raise LogdoctorError(f"{name}: neither a snapshot nor the output of nvidia-smi")
    return machine


def _with_smi_error(machine: Machine, events: list[ev.Event]) -> Machine:
    """Record an error that nvidia-smi printed in place of its table."""
    for event in events:
        update: dict[str, object] = {
            "origin": "pasted",
            "notes": (f"nvidia-smi failed: {event.text}",),
        }
        if isinstance(event, ev.DriverVersionsDiffer):
            return machine.model_copy(update=update | {"driver_fault": "mismatch"})
        if isinstance(event, ev.HardwareFailed):
            return machine.model_copy(update=update | {"gpus": (Gpu(index=0, is_lost=True),)})
        if isinstance(event, ev.NoGpu) or event.kind == "run-failed":
            is_missing = getattr(event, "form", None) in ("driver", "command")
            fault = "missing" if is_missing else "other"
            return machine.model_copy(update=update | {"driver_fault": fault})
    return machine


def _parse_snapshot(text: str, name: str) -> Machine:
    try:
        machine = Machine.model_validate_json(text)
    except ValidationError as error:
        first_error = error.errors()[0]
        if first_error["loc"] == ("snapshot",):
            raise LogdoctorError(f"{name}: this snapshot needs a newer logdoctor") from error
        field = ".".join(map(str, first_error["loc"]))
        raise LogdoctorError(f"{name}: broken snapshot: {field} {first_error['msg']}") from error
    if "snapshot" not in machine.model_fields_set:
        raise LogdoctorError(f"{name}: not a snapshot; `logdoctor snapshot` makes one")
    return machine.model_copy(update={"origin": "snapshot"})
