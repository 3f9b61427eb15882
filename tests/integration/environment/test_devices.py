"""Which GPU a job uses: MIG, mixed models, forbidden GPUs and GPUs without memory figures."""

import sys

import pytest

from logdoctor.environment.devices import selector, visible_gpus
from logdoctor.environment.model import Gpu
from tests.integration.environment.jobs import run_watched, snapshot
from tests.support import CUBLAS, MIB, cli, first_report

TAIL = "c0ffee-1111-4222-8333-444455556666"
MIG_CARD = f"GPU-b0{TAIL}"
A100 = {"gpus": "5120,20480,40960", "SIMGPU_MIG": "2", "SIMGPU_NAME": "NVIDIA A100-SXM4-40GB"}
SMALL, LARGE = "NVIDIA A100-SXM4-40GB MIG 1g.5gb", "NVIDIA A100-SXM4-40GB MIG 4g.20gb"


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
    held = {SMALL: 3700, LARGE: 15500}[name]  # about JAX's default pool on that instance
    report = run_watched(f"hold({held}); fail()", env, tmp_path)
    memory = report["findings"][0]["memory"]
    assert name in memory["label"]
    assert (memory["job"] // MIB, memory["others"] // MIB) == (held, others)


@pytest.mark.parametrize(
    ("visible", "causes"), [(f"MIG-{MIG_CARD}/2/0", []), (f"MIG-{MIG_CARD}/5/0", ["no-device"])]
)
def test_env_knows_which_mig_names_exist(simulated, visible, causes):
    env = simulated(**A100, CUDA_VISIBLE_DEVICES=visible)
    report = first_report(cli("env", "--python", sys.executable, "--format=json", env=env).stdout)
    assert [finding["cause"] for finding in report["findings"]] == causes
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


def test_a_forbidden_gpu_takes_no_ordinal(simulated, tmp_path):
    env = simulated("16384,16384,16384", {1: 3400}, SIMGPU_NVML_FAULT="no-permission:0")
    report = run_watched("hold(12500); fail()", env | {"CUDA_VISIBLE_DEVICES": "0"}, tmp_path)
    memory = report["findings"][0]["memory"]
    assert memory["label"].startswith("GPU 1")
    assert (memory["job"] // MIB, memory["others"] // MIB) == (12500, 3400)
    assert report["notes"] == ["There is no permission to use GPU 0. CUDA numbers the rest from 0."]


def test_when_every_gpu_is_forbidden(simulated):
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
    report = run_watched("hold(12500); fail()", env, tmp_path)
    assert (report["findings"][0]["cause"], report["findings"][0]["memory"]) == (
        "no-headroom",
        None,
    )
    assert report["notes"] == ["NVML does not report the memory of GPU 0, which uses the host's."]
    assert f"{name}, memory unknown" in [fact["value"] for fact in report["stack"]]


def test_a_log_is_diagnosed_with_a_forbidden_gpu_and_no_other(simulated):
    env = simulated(SIMGPU_NVML_FAULT="no-permission")
    done = cli("check", "--gpu", "live", "--format", "json", "-", stdin=CUBLAS, env=env)
    assert first_report(done.stdout)["findings"][0]["cause"] == "no-headroom"


MIXED = [
    Gpu(index=n, name=name, uuid=f"GPU-{n}aa", bus_id=f"0{n}")
    for n, name in enumerate(["T4", "A100", "T4"])
]


@pytest.mark.parametrize(
    ("env", "indices"),
    [
        ({}, None),
        ({"CUDA_VISIBLE_DEVICES": "1"}, None),
        ({"CUDA_VISIBLE_DEVICES": "GPU-2,GPU-0aa"}, [2, 0]),
        ({"CUDA_VISIBLE_DEVICES": ""}, []),
        ({"CUDA_VISIBLE_DEVICES": "2,7,0", "CUDA_DEVICE_ORDER": "PCI_BUS_ID"}, [2]),
    ],
)
def test_ordinals_among_mixed_models(env, indices):
    visible = visible_gpus(MIXED, env)
    assert (visible and [gpu.index for gpu in visible]) == indices


def test_a_gpu_among_mixed_models_is_selected_by_uuid():
    assert selector(MIXED[1], MIXED, {}) == "GPU-1aa"
