"""When and how often NVML is queried, under a real `logdoctor run`."""

import json
import subprocess
import sys
import time
from pathlib import Path

import pytest

from logdoctor.environment.nvml import READ_TIMEOUT_S
from logdoctor.live.sampler import SAMPLES_TO_SETTLE, TICKS_PER_FULL_SAMPLE
from tests.integration.environment.jobs import run_watched
from tests.support import LOGDOCTOR, MIB, eventually

TWO_GPUS = "16384,16384"
SLOW_PARTS = pytest.mark.parametrize("slow", ["starting", "starting-1"], ids=["nvmlInit", "a GPU"])


@SLOW_PARTS
def test_a_slow_start_does_not_end_sampling(simulated, tmp_path, slow):
    env = simulated(TWO_GPUS, {1: 3400}, CUDA_VISIBLE_DEVICES="1")
    gate = Path(f"{env['SIMGPU_LEDGER']}.{slow}")
    gate.touch()
    job = f"""
hold(12500)
while not queries(): time.sleep(0.02)
time.sleep({2 * READ_TIMEOUT_S})
os.remove({str(gate)!r})
fail()"""
    report = run_watched(job, env, tmp_path)
    memory = report["findings"][0]["memory"]
    assert (memory["job"] // MIB, memory["others"] // MIB, report["notes"]) == (12500, 3400, [])


def test_a_job_that_ends_before_nvml_has_started_is_reported_without_it(simulated, tmp_path):
    env = simulated()
    Path(f"{env['SIMGPU_LEDGER']}.starting").touch()
    report = run_watched("sys.exit(1)", env, tmp_path)
    assert "did not answer in time" in report["notes"][0]


@SLOW_PARTS
def test_a_single_reading_waits_for_a_slow_start(simulated, tmp_path, slow):
    env = simulated(TWO_GPUS, SIMGPU_NVML_QUERIES=str(tmp_path / "queries"))
    gate = Path(f"{env['SIMGPU_LEDGER']}.{slow}")
    gate.touch()
    command = [*LOGDOCTOR, "snapshot", "--python", sys.executable]
    with subprocess.Popen(command, env=env, stdout=subprocess.PIPE) as process:
        eventually((tmp_path / "queries").exists)
        time.sleep(2 * READ_TIMEOUT_S)
        gate.unlink()
        state = json.load(process.stdout)
    assert (len(state["gpus"]), state["notes"]) == (2, [])


@pytest.mark.parametrize(
    ("variables", "samples_before"),
    [({"CUDA_VISIBLE_DEVICES": "0"}, 2), ({}, SAMPLES_TO_SETTLE + 3)],
    ids=["pinned", "sees both"],
)
def test_only_the_jobs_gpu_is_queried_often(simulated, tmp_path, variables, samples_before):
    job = f"""
hold(1000)
wait_for("processes 0", {samples_before})
since = len(queries())
wait_for("processes 0", {TICKS_PER_FULL_SAMPLE + 2})
Path({str(tmp_path / "counted")!r}).write_text("\\n".join(queries()[since:]))"""
    run_watched(job, simulated(TWO_GPUS, {1: 4000}, **variables), tmp_path)
    counted = (tmp_path / "counted").read_text().splitlines()
    for query in ("memory", "processes"):
        assert (
            1
            <= counted.count(f"{query} 1")
            <= counted.count(f"{query} 0") // TICKS_PER_FULL_SAMPLE + 1
        )


def test_a_gpu_that_the_program_chooses_itself_is_queried_often_too(simulated, tmp_path):
    job = f"""
os.environ["CUDA_VISIBLE_DEVICES"] = "1"
hold(1000)
wait_for("processes 1", 2)
since = len(queries())
wait_for("processes 1", 5)
Path({str(tmp_path / "counted")!r}).write_text("\\n".join(queries()[since:]))"""
    run_watched(job, simulated(TWO_GPUS, CUDA_VISIBLE_DEVICES="0"), tmp_path)
    counted = (tmp_path / "counted").read_text().splitlines()
    assert counted.count("processes 0") <= counted.count("processes 1") + 1
