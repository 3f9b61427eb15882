"""Running the test of one framework, and what came of it.

Keeping a test from harming the other jobs on a card.
"""

from __future__ import annotations

import contextlib
import json
import os
import subprocess
import tempfile
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import psutil

from logdoctor.analysis.gpu_memory import static_card
from logdoctor.data.profiles import FrameworkProfile
from logdoctor.data.variables import VISIBLE_DEVICES
from logdoctor.device_test import program
from logdoctor.environment.devices import visible_gpus
from logdoctor.environment.model import Gpu, Machine
from logdoctor.errors import LogdoctorError

# Off a cloud, the frameworks would wait for its metadata server.
OFFLINE = {"TPU_SKIP_MDS_QUERY": "1", "NO_GCE_CHECK": "true"}
TPU_NODES, TPU_GROUP = "accel[0-9]*", "/dev/vfio/0"
OVERRIDES = {
    # A cached program would hide a broken compiler, and the job's cache is not the test's to fill.
    "JAX_ENABLE_COMPILATION_CACHE": "false",
    "TF_CPP_MIN_LOG_LEVEL": "0",  # the lines that it can hide are those that say what went wrong
}
DROPPED = ("TF_CUDA_MALLOC_ASYNC_SUPPORTED_PREALLOC",)  # a pool by another name


class Room(NamedTuple):
    crowded: list[Gpu]  # those of the job's that the test keeps off
    pinning: dict[str, str] | None  # the variables that keep it off them; None if none can


def find_room(machine: Machine) -> Room:
    """A framework opens every GPU that it sees, and so could take a neighbour's last memory."""
    visible = visible_gpus(machine.gpus, machine.env)
    crowded = list(filter(_is_crowded, machine.gpus if visible is None else visible))
    if not crowded:
        return Room([], {})
    names = [gpu.uuid for gpu in visible or () if gpu not in crowded and gpu.uuid]
    return Room(crowded, {VISIBLE_DEVICES: ",".join(names)} if names else None)


def _is_crowded(gpu: Gpu) -> bool:
    """Others leave less than fixes reserve for a context and libraries, as in `gpu-busy`."""
    card = static_card(gpu, "now", may_be_job=lambda *_: False)
    return card is not None and card.is_shared and card.free < card.headroom


def variables_for(framework: FrameworkProfile, env: Mapping[str, str]) -> dict[str, str]:
    """The job's own, but with no pool.

    A pool would take most of the card, even an idle one on which a job is about to start. Whether
    it would leave room for the libraries is arithmetic, which the check before the test does.
    """
    kept = {name: value for name, value in env.items() if name not in DROPPED}
    # A TPU learns its own layout from that server.
    offline = {} if any(Path("/dev").glob(TPU_NODES)) or os.access(TPU_GROUP, os.F_OK) else OFFLINE
    return offline | kept | OVERRIDES | dict([framework.on_demand] if framework.on_demand else [])


GRACE = 10.0  # for a killed test to go. One that is stuck in the driver never does


@dataclass(frozen=True)
class Attempt:
    framework: FrameworkProfile
    env: Mapping[str, str]
    time_limit: float
    output: bytes
    exit_status: int | None  # negative for a signal; None if it was stopped at the time limit
    step: str = program.IMPORT  # the last that it began
    device: str | None = None
    count: int = 1  # of such devices

    @property
    def fell_back(self) -> bool:
        """It computed, but on the CPU."""
        return self.device == program.CPU and self.step in (program.DEMAND, program.EXIT)

    @property
    def has_passed(self) -> bool:
        return self.step == program.EXIT and self.exit_status == 0 and not self.fell_back


def attempt(
    framework: FrameworkProfile, python: str, env: Mapping[str, str], seconds: float
) -> Attempt:
    source = Path(program.__file__).read_text(encoding="utf-8")
    with tempfile.TemporaryDirectory(prefix="logdoctor-", ignore_cleanup_errors=True) as folder:
        # Files, since a pipe could be held open by something that the test started.
        record, output = Path(folder, "record"), Path(folder, "output")
        record.touch()
        command = [python, "-u", "-c", source, framework.id, str(record), str(seconds + GRACE)]
        status = _run(command, env, output, seconds)
        progress: dict[str, Any] = {}
        for line in record.read_text(encoding="utf-8").splitlines():
            with contextlib.suppress(ValueError):  # it may have been stopped within a line
                progress |= json.loads(line)
        return Attempt(framework, env, seconds, output.read_bytes(), status, **progress)


def _run(command: list[str], env: Mapping[str, str], output: Path, seconds: float) -> int | None:
    try:
        with output.open("wb") as file:
            process = subprocess.Popen(
                command, env=env, stdin=subprocess.DEVNULL, stdout=file, stderr=file
            )
    except OSError as error:
        raise LogdoctorError(f"{command[0]}: {error.strerror}") from error
    try:
        return process.wait(seconds)
    except subprocess.TimeoutExpired:
        return None
    finally:
        if process.poll() is None:
            _kill(process)


def _kill(process: subprocess.Popen[bytes]) -> None:
    """With its children: the interpreter may be behind a wrapper, and may have begun a compiler."""
    children = []
    with contextlib.suppress(psutil.Error):
        children = psutil.Process(process.pid).children(recursive=True)
    process.kill()
    for child in children:
        with contextlib.suppress(psutil.Error):
            child.kill()
    with contextlib.suppress(subprocess.TimeoutExpired):
        process.wait(GRACE)
