"""Run one framework's test in a subprocess, without harming other jobs on the same GPUs."""

from __future__ import annotations

import contextlib
import json
import os
import subprocess
import tempfile
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import psutil

from logdoctor.analysis.gpu_memory import card_at_unknown_time
from logdoctor.data.profiles import FrameworkProfile
from logdoctor.data.variables import VISIBLE_DEVICES
from logdoctor.device_test import program
from logdoctor.environment.devices import visible_gpus
from logdoctor.environment.model import Gpu, Machine
from logdoctor.errors import LogdoctorError

KILL_TIMEOUT_S = 10.0  # a killed test that is stuck in the driver never exits
# Outside Google Cloud, the frameworks would wait for its metadata server.
OFFLINE_VARIABLES = {"TPU_SKIP_MDS_QUERY": "1", "NO_GCE_CHECK": "true"}
TPU_DEVICE_GLOB = "accel[0-9]*"  # in /dev
TPU_VFIO_GROUP = "/dev/vfio/0"
OVERRIDES = {
    # A cached program would hide a broken compiler, and the test must not fill the job's cache.
    "JAX_ENABLE_COMPILATION_CACHE": "false",
    "TF_CPP_MIN_LOG_LEVEL": "0",  # a higher level hides the lines that explain a failure
}
DROPPED_VARIABLES = ("TF_CUDA_MALLOC_ASYNC_SUPPORTED_PREALLOC",)  # it would preallocate a pool


@dataclass(frozen=True)
class GpuSelection:
    """Which GPUs the tests must leave alone."""

    nearly_full: list[Gpu]  # visible GPUs that other processes have nearly filled
    env: dict[str, str] | None  # variables that hide those GPUs; None if no test can run


@dataclass(frozen=True)
class FrameworkResult:
    """The outcome of one framework's test."""

    framework: FrameworkProfile
    env: Mapping[str, str]
    timeout_s: float
    output: bytes
    exit_status: int | None  # negative for a signal; None if it was stopped at the time limit
    step: str = program.IMPORT  # the last step that it started
    device: str | None = None
    device_count: int = 1

    @property
    def fell_back(self) -> bool:
        """True if the computation succeeded, but on the CPU."""
        return self.device == program.CPU and self.step in (program.REQUIRE_GPU, program.EXIT)

    @property
    def has_passed(self) -> bool:
        return self.step == program.EXIT and self.exit_status == 0 and not self.fell_back


def select_gpus(machine: Machine) -> GpuSelection:
    """Hide nearly full GPUs: a framework opens all that it sees, and could exhaust them."""
    visible = visible_gpus(machine.gpus, machine.env)
    nearly_full = list(filter(_is_nearly_full, machine.gpus if visible is None else visible))
    if not nearly_full:
        return GpuSelection([], {})
    names = [gpu.uuid for gpu in visible or () if gpu not in nearly_full and gpu.uuid]
    return GpuSelection(nearly_full, {VISIBLE_DEVICES: ",".join(names)} if names else None)


def variables_for(framework: FrameworkProfile, env: Mapping[str, str]) -> dict[str, str]:
    """Return the job's variables, changed so that the test preallocates no memory pool.

    A pool would take most of the GPU, even an idle one on which a job is about to start. The static
    check of `logdoctor env` already calculates whether the pool leaves room for the libraries.
    """
    kept = {name: value for name, value in env.items() if name not in DROPPED_VARIABLES}
    # A TPU needs the metadata server to learn its topology.
    has_tpu = any(Path("/dev").glob(TPU_DEVICE_GLOB)) or os.access(TPU_VFIO_GROUP, os.F_OK)
    variables = ({} if has_tpu else OFFLINE_VARIABLES) | kept | OVERRIDES
    if framework.on_demand:
        name, value = framework.on_demand
        variables[name] = value
    return variables


def run_test(
    framework: FrameworkProfile, python: str, env: Mapping[str, str], timeout_s: float
) -> FrameworkResult:
    source = Path(program.__file__).read_text(encoding="utf-8")
    with tempfile.TemporaryDirectory(prefix="logdoctor-", ignore_cleanup_errors=True) as folder:
        # Use files, since a process that the test starts could hold a pipe open.
        progress_file, output = Path(folder, "progress"), Path(folder, "output")
        progress_file.touch()
        arguments = [framework.id, str(progress_file), str(timeout_s + KILL_TIMEOUT_S)]
        command = [python, "-u", "-c", source, *arguments]
        status = _run(command, env, output, timeout_s)
        progress: dict[str, Any] = {}
        for line in progress_file.read_text(encoding="utf-8").splitlines():
            with contextlib.suppress(ValueError):  # the test may have been killed mid-line
                progress |= json.loads(line)
        return FrameworkResult(framework, env, timeout_s, output.read_bytes(), status, **progress)


def _is_nearly_full(gpu: Gpu) -> bool:
    """Return True if other processes leave too little for a context, as `gpu-busy` judges it."""
    card = card_at_unknown_time(gpu, "now", may_be_job=lambda *_: False)
    return card is not None and card.is_shared and card.free < card.headroom


def _run(command: list[str], env: Mapping[str, str], output: Path, timeout_s: float) -> int | None:
    try:
        with output.open("wb") as file:
            process = subprocess.Popen(
                command, env=env, stdin=subprocess.DEVNULL, stdout=file, stderr=file
            )
    except OSError as error:
        raise LogdoctorError(f"{command[0]}: {error.strerror}") from error
    try:
        return process.wait(timeout_s)
    except subprocess.TimeoutExpired:
        return None
    finally:
        if process.poll() is None:
            _kill(process)


def _kill(process: subprocess.Popen[bytes]) -> None:
    """Kill the children too: the interpreter may be behind a wrapper, or be running a compiler."""
    children = []
    with contextlib.suppress(psutil.Error):
        children = psutil.Process(process.pid).children(recursive=True)
    process.kill()
    for child in children:
        with contextlib.suppress(psutil.Error):
            child.kill()
    with contextlib.suppress(subprocess.TimeoutExpired):
        process.wait(KILL_TIMEOUT_S)
