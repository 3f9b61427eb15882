"""Processes are listed correctly with both of NVML's record sizes."""

import contextlib
import subprocess
import sys

import pytest

from tests.conftest import HOLD
from tests.integration.environment.jobs import run_watched, snapshot
from tests.support import MIB


@contextlib.contextmanager
def neighbours(env, sizes):
    """Start processes that hold these MiB of the GPU, and yield their bytes by PID."""
    with contextlib.ExitStack() as stack:
        held = {}
        for mib in sizes:
            source = f"{HOLD}hold({mib}); print(flush=True); open(0).read()"
            pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
            process = subprocess.Popen([sys.executable, "-S", "-c", source], env=env, **pipes)
            assert stack.enter_context(process).stdout.readline()
            held[process.pid] = mib * MIB
        yield held


@pytest.mark.parametrize("fault", ["", "wide-records"])
@pytest.mark.parametrize("count", [2, 70])
def test_every_process_is_read_with_either_record_size(simulated, fault, count):
    env = simulated("81920", SIMGPU_NVML_FAULT=fault)
    with neighbours(env, range(400, 400 + 2 * count, 2)) as held:
        (gpu,) = snapshot(env)["gpus"]
    assert {process["pid"]: process["used"] for process in gpu["processes"]} == held


def test_pynvml_alone_misreads_wide_records(simulated):
    """Check that the simulated GPU reproduces the driver's bug."""
    env = simulated(SIMGPU_NVML_FAULT="wide-records")
    source = "from pynvml import *; nvmlInit(); print(*(process.pid for process in nvmlDeviceGetComputeRunningProcesses(nvmlDeviceGetHandleByIndex(0))))"
    with neighbours(env, [400, 400, 400]):
        pids = subprocess.check_output([sys.executable, "-c", source], env=env).split()
    assert pids[1:] == [b"0", b"4294967295"]


def test_a_job_is_distinguished_from_its_neighbour_on_an_early_535_driver(simulated, tmp_path):
    env = simulated(tenants={0: 3400}, SIMGPU_NVML_FAULT="wide-records")
    report = run_watched(
        "hold(12500); fail()", env | {"SIMGPU_DRIVER_VERSION": "535.54.03"}, tmp_path
    )
    state = next(fact["value"] for fact in report["stack"] if fact["name"] == "GPU 0")
    assert state.count("python") == 2
    assert report["findings"][0]["memory"]["others"] == 3400 * MIB
