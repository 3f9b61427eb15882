"""MIG, barred GPUs, GPUs without memory figures and odd drivers, through the real binding."""

import contextlib
import json
import subprocess
import sys

import pytest

from logdoctor.environment.devices import visible_gpus
from logdoctor.environment.model import Gpu
from tests.conftest import HOLD
from tests.environment.jobs import watched
from tests.support import CUBLAS, MIB, cli, first_report

TAIL = "c0ffee-1111-4222-8333-444455556666"
MIG_CARD = f"GPU-b0{TAIL}"
A100 = {"gpus": "5120,20480,40960", "SIMGPU_MIG": "2", "SIMGPU_NAME": "NVIDIA A100-SXM4-40GB"}
SMALL, LARGE = "NVIDIA A100-SXM4-40GB MIG 1g.5gb", "NVIDIA A100-SXM4-40GB MIG 4g.20gb"


def snapshot(env):
    return json.loads(cli("snapshot", "--python", sys.executable, env=env).stdout)


def test_mig_instances_have_their_own_names_and_memory_and_their_cards_capability(simulated):
    state = snapshot(simulated(**A100, tenants={1: 3000}))
    assert [
        (g["index"], g["name"], g["total"] // MIB, g["used"] // MIB) for g in state["gpus"]
    ] == [
        (0, SMALL, 5120, 0),
        (0, LARGE, 20480, 3000),
        (1, "NVIDIA A100-SXM4-40GB", 40960, 0),
    ]
    assert {(gpu["capability"], gpu["compute_mode"]) for gpu in state["gpus"]} == {
        ("8.0", "shared")
    }
    assert state["notes"] == []


@pytest.mark.parametrize(
    ("visible", "name", "others"),
    [
        (f"MIG-a1{TAIL}", LARGE, 3000),
        ("MIG-a1", LARGE, 3000),
        (f"MIG-{MIG_CARD}/2/0", LARGE, 3000),
        (f"MIG-a0{TAIL},MIG-a1{TAIL}", SMALL, 1000),
        (MIG_CARD, SMALL, 1000),
        ("0", SMALL, 1000),
        (None, SMALL, 1000),
    ],
    ids=["UUID", "start of one", "older name", "two", "the card", "a number", "unset"],
)
def test_a_job_is_judged_by_its_own_mig_instance(simulated, tmp_path, visible, name, others):
    env = simulated(**A100, tenants={0: 1000, 1: 3000})
    env |= {"CUDA_VISIBLE_DEVICES": visible} if visible else {}
    report = watched("hold(3700); fail()", env, tmp_path)
    memory = report["findings"][0]["memory"]
    assert name in memory["label"]
    assert (memory["job"] // MIB, memory["others"] // MIB) == (3700, others)


@pytest.mark.parametrize(
    ("visible", "causes"), [(f"MIG-{MIG_CARD}/2/0", []), (f"MIG-{MIG_CARD}/5/0", ["no-device"])]
)
def test_env_knows_which_mig_names_exist(simulated, visible, causes):
    env = simulated(**A100, CUDA_VISIBLE_DEVICES=visible)
    report = first_report(cli("env", "--python", sys.executable, "--format=json", env=env).stdout)
    assert [each["cause"] for each in report["findings"]] == causes
    if not causes:
        assert LARGE in [fact["value"] for fact in report["stack"]]


@pytest.mark.parametrize(("count", "is_known"), [(1, True), (2, False)])
def test_a_mig_name_beside_a_pasted_table(count, is_known):
    slices = [Gpu(index=0, is_mig_instance=True, total=n + 1) for n in range(count)]
    visible = visible_gpus(slices, {"CUDA_VISIBLE_DEVICES": f"MIG-a1{TAIL}"})
    assert visible == (slices if is_known else None)


def test_a_card_in_mig_mode_without_instances(simulated):
    state = snapshot(simulated(SIMGPU_MIG="1", SIMGPU_NVML_FAULT="no-instances"))
    assert [gpu["total"] for gpu in state["gpus"]] == [None]
    assert "is in MIG mode, and has no instance" in state["notes"][0]


def test_a_barred_gpu_takes_no_ordinal(simulated, tmp_path):
    env = simulated("16384,16384,16384", {1: 3400}, SIMGPU_NVML_FAULT="no-permission:0")
    report = watched("hold(12500); fail()", env | {"CUDA_VISIBLE_DEVICES": "0"}, tmp_path)
    memory = report["findings"][0]["memory"]
    assert memory["label"].startswith("GPU 1")
    assert (memory["job"] // MIB, memory["others"] // MIB) == (12500, 3400)
    assert report["notes"] == ["There is no permission to use GPU 0. CUDA numbers the rest from 0."]


def test_when_every_gpu_is_barred(simulated):
    state = snapshot(simulated("16384,16384", SIMGPU_NVML_FAULT="no-permission"))
    assert (state["gpus"], state["notes"]) == ([], ["There is no permission to use GPUs 0 and 1."])


@pytest.mark.parametrize(
    ("name", "faults"),
    [
        ("NVIDIA GB10", "no-memory"),
        ("Orin (nvgpu)", "no-memory,no-processes,no-utilization,no-bus"),
    ],
)
def test_a_gpu_that_uses_the_hosts_memory_gets_no_figures(simulated, tmp_path, name, faults):
    env = simulated(tenants={0: 3400}, SIMGPU_NAME=name, SIMGPU_NVML_FAULT=faults)
    report = watched("hold(12500); fail()", env, tmp_path)
    assert (report["findings"][0]["cause"], report["findings"][0]["memory"]) == (
        "no-headroom",
        None,
    )
    assert report["notes"] == ["NVML does not report the memory of GPU 0, which uses the host's."]
    assert f"{name}, memory unknown" in [fact["value"] for fact in report["stack"]]


@contextlib.contextmanager
def neighbours(env, sizes):
    """Gives each one's bytes by its PID."""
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
def test_every_process_is_read_at_either_width_of_record(simulated, fault, count):
    env = simulated("81920", SIMGPU_NVML_FAULT=fault)
    with neighbours(env, range(400, 400 + 2 * count, 2)) as held:
        (gpu,) = snapshot(env)["gpus"]
    assert {each["pid"]: each["used"] for each in gpu["processes"]} == held


def test_the_binding_alone_misreads_wide_records(simulated):
    """Or the simulation would not show the fault."""
    env = simulated(SIMGPU_NVML_FAULT="wide-records")
    source = "from pynvml import *; nvmlInit(); print(*(each.pid for each in nvmlDeviceGetComputeRunningProcesses(nvmlDeviceGetHandleByIndex(0))))"
    with neighbours(env, [400, 400, 400]):
        pids = subprocess.check_output([sys.executable, "-c", source], env=env).split()
    assert pids[1:] == [b"0", b"4294967295"]


def test_a_job_is_told_from_its_neighbour_on_an_early_535_driver(simulated, tmp_path):
    env = simulated(tenants={0: 3400}, SIMGPU_NVML_FAULT="wide-records")
    report = watched("hold(12500); fail()", env | {"SIMGPU_DRIVER_VERSION": "535.54.03"}, tmp_path)
    state = next(fact["value"] for fact in report["stack"] if fact["name"] == "GPU 0")
    assert state.count("python") == 2
    assert report["findings"][0]["memory"]["others"] == 3400 * MIB


def test_a_log_is_diagnosed_with_a_barred_gpu_and_no_other(simulated):
    env = simulated(SIMGPU_NVML_FAULT="no-permission")
    done = cli("check", "--gpu", "live", "--format", "json", "-", stdin=CUBLAS, env=env)
    assert first_report(done.stdout)["findings"][0]["cause"] == "no-headroom"
