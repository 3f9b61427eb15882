"""Alerts and `--stop-on` act only on findings that later lines will not withdraw."""

import getpass
import re
import subprocess
import sys

import pytest

from tests.conftest import HOLD
from tests.integration.live.helpers import (
    FAILING,
    python,
    read_until,
    short_waits,
    wait_until_watched,
)
from tests.integration.project.test_real_jax import SIMGPU, need_jax
from tests.support import FALLBACK, LOGDOCTOR, clean_env, cli

TENSORFLOW = "2025-03-01 10:00:00.000001: W tensorflow/core/common_runtime/gpu/gpu_device.cc:2251] Cannot dlopen some GPU libraries. Please make sure the missing libraries mentioned above are installed properly if you would like to use GPU.\nSkipping registering GPU devices..."
NO_DEVICE = f"E external/xla/xla/stream_executor/cuda/cuda_driver.cc:266] failed call to cuInit: CUDA_ERROR_NO_DEVICE: no CUDA-capable device is detected\n{FALLBACK}"
OOM = "CUDA out of memory. Tried to allocate {}.00 GiB. GPU 0 has a total capacity of 15.77 GiB of which 1.10 GiB is free. Including non-PyTorch memory, this process has 14.66 GiB memory in use. Of the allocated memory 14.10 GiB is allocated by PyTorch, and 120.00 MiB is reserved by PyTorch but unallocated."
REFUSED = "E external/xla/xla/stream_executor/cuda/cuda_executor.cc:1182] [0] Failed to allocate device memory of 7.50GiB (8053063680 bytes): RESOURCE_EXHAUSTED: : CUDA_ERROR_OUT_OF_MEMORY: out of memory"
GAVE_UP = "W external/xla/xla/tsl/framework/bfc_allocator.cc:501] Allocator (GPU_0_bfc) ran out of memory trying to allocate {0}.00GiB (rounded to {1})requested by op"
TIMEOUT = "[rank1]:[E ProcessGroupNCCL.cpp:563] [Rank 1] Watchdog caught collective operation timeout: WorkNCCL(SeqNum=9, OpType=ALLREDUCE, NumelIn=1, NumelOut=1, Timeout(ms)=600000) ran for 600012 milliseconds before timing out."
REMAT = "W external/xla/xla/service/hlo_rematerialization.cc:2948] Can't reduce memory use below 9.61GiB (10318905344 bytes) by rematerialization; only reduced to 12.43GiB (13346734080 bytes)"
PRELUDE = f"""{HOLD}
import logging, os, subprocess, sys, threading, time, traceback
def eprint(text): print(text, file=sys.stderr)
def train(steps=12):
    for step in range(steps): eprint(f"step {{step}} loss 0.5"); time.sleep(0.25)
def helper(source, **env):
    subprocess.run([sys.executable, "-c", "import os, sys, time\\n" + source], env=os.environ | env)
def fail(size=2): raise RuntimeError({OOM!r}.format(size))
def give_up(size): eprint({GAVE_UP!r}.format(size, size << 30))
"""
PRINT_NO_DEVICE = f"print({NO_DEVICE!r}, file=sys.stderr)"
STOP_ON = ["--stop-on", "cpu-fallback,no-device,workload-too-large,gpu-busy,collective-timeout"]


def run(source, *options, env=None):
    return cli("run", *options, "--", *python(PRELUDE + source), env=env)


def alerts(done):
    return re.findall(r"(?m)^logdoctor: (.*)", done.stderr.decode())


HEALTHY = {
    "a side library warns first": f"eprint({TENSORFLOW!r}); time.sleep(5); eprint('[CudaDevice(id=0)]'); train()",
    "a side library, and then a bar": f"eprint({TENSORFLOW!r})\nfor n in range(20): eprint(f'{{n}}%|##   | {{n}}/100 [00:01<00:09, 9.1it/s]'); time.sleep(0.25)\nhold(900); train()",
    "a helper with the GPU hidden": f"helper({PRINT_NO_DEVICE!r}, CUDA_VISIBLE_DEVICES=''); time.sleep(4); train()",
    "a helper that hides it itself": f"""helper("os.environ['CUDA_VISIBLE_DEVICES'] = '-1'\\n" + {PRINT_NO_DEVICE!r}); train(20)""",
    "the job is on the GPU": f"hold(900); eprint({FALLBACK!r}); train(20)",
    "a logged error": "def load():\n    try: fail()\n    except RuntimeError: logging.exception('failed')\nload(); time.sleep(5); train()",
    "a batch-size search": "for size in 16, 8, 4, 2:\n    try: fail(size)\n    except RuntimeError: traceback.print_exc(); time.sleep(1)\ntrain()",
    "a timeout that is caught": "def join():\n    try: raise RuntimeError('Barrier timed out')\n    except RuntimeError: logging.exception('failed')\njoin(); time.sleep(5); train()",
}  # fmt: skip


@pytest.mark.parametrize("source", HEALTHY.values(), ids=HEALTHY)
def test_a_healthy_job_gets_no_alert_and_is_not_stopped(source, simulated, tmp_path):
    done = run(source, *STOP_ON, *short_waits(tmp_path), env=simulated())
    assert (done.returncode, alerts(done)) == (0, [])


def test_a_caught_exception_that_looks_uncaught_does_not_stop_the_job(tmp_path):
    source = "try: fail()\nexcept RuntimeError: traceback.print_exc()\ntime.sleep(6); train(4)"
    assert run(source, *STOP_ON, *short_waits(tmp_path)).returncode == 0


def test_a_script_that_tries_again_is_not_stopped(tmp_path):
    job = ["sh", "-c", '"$@" || sleep 6', "sh", *python(f"{PRELUDE}time.sleep(1); fail()")]
    assert cli("run", *STOP_ON, *short_waits(tmp_path), "--", *job).returncode == 0


UNHEALTHY = {
    "trains on the CPU": (f"eprint({NO_DEVICE!r}); helper('sum(range(10**7))'); train(400)", "not using the GPU"),
    "trains there with buffered output": (f"eprint({NO_DEVICE!r})\nfor n in range(400): print('step', n); time.sleep(0.25)", "not using the GPU"),
    "Keras trains there": (f"eprint({TENSORFLOW!r}); eprint('Epoch 1/9'); train(400)", "not using the GPU"),
    "hangs while exiting": ("threading.Thread(target=time.sleep, args=[600]).start(); fail()", "no sign of work"),
    "spins after a timeout": (f"eprint({TIMEOUT!r})\nwhile True: pass", "[collective-timeout]"),
}  # fmt: skip


@pytest.mark.parametrize(("source", "alert"), UNHEALTHY.values(), ids=UNHEALTHY)
def test_an_unhealthy_job_gets_an_alert_and_is_stopped(source, alert, simulated, tmp_path):
    done = run(source, *STOP_ON, *short_waits(tmp_path), env=simulated())
    first, second = alerts(done)
    assert alert in first
    assert second.startswith("ending the job")
    assert done.returncode == 143


def test_a_fast_job_is_stopped_for_a_warning_that_was_asked_for():
    source = (
        f"eprint({REMAT!r})\nfor n in range(3000): eprint(f'step {{n}} loss 0.5'); time.sleep(0.02)"
    )
    assert run(source, "--stop-on", "remat-pressure").returncode == 143


def test_ranks_that_wait_for_a_dead_one_are_stopped(tmp_path):
    source = "time.sleep(600 if os.environ['RANK'] == '0' else 0); fail()"
    rank = python(PRELUDE + wait_until_watched(tmp_path) + source)
    job = ["sh", "-c", 'for n in 0 1; do RANK=$n WORLD_SIZE=2 "$@" & done; wait', "sh", *rank]
    assert cli("run", *STOP_ON, *short_waits(tmp_path), "--", *job).returncode == 143


def test_a_logged_error_stops_a_job_that_stalls_after_it():
    source = "def load():\n    try: fail()\n    except RuntimeError: logging.exception('failed')\nload(); time.sleep(600)"
    assert run(source, *STOP_ON, "--stall", "2s").returncode == 143


def test_the_pipe_alerts_when_nothing_follows_a_failure(start, tmp_path):
    process = start(*short_waits(tmp_path))
    process.stdin.write(FAILING.encode())
    assert read_until(process.stderr, b"[no-headroom]\n").startswith(b"logdoctor: no sign of work")
    assert b"error[no-headroom]" in process.communicate()[1]


def test_another_writers_lines_neither_stop_nor_fail_the_job(tmp_path):
    # The shell waits without forking, or `run` might find the file shared from the start.
    script = (
        'mkfifo started; exec > log 2>&1; "$@" & job=$!; read < started; '
        f"(echo '{FALLBACK}'; sleep 6) & wait $job"
    )
    options = ["--stop-on", "cpu-fallback", "--fail-on", "error"]
    job = python("import time; open('started', 'w').close(); time.sleep(5)")
    command = ["bash", "-c", script, "bash", *LOGDOCTOR, "run", *options, "--", *job]
    assert subprocess.run(command, cwd=tmp_path, env=clean_env(), timeout=120).returncode == 0


RETRYING = f"""
hold(900)
while "CUDA_VISIBLE_DEVICES" not in os.environ:
    eprint({REFUSED!r}); give_up(7); time.sleep(0.1)
print("on GPU", os.environ["CUDA_VISIBLE_DEVICES"])
"""


@pytest.mark.parametrize("redact", [False, True])
def test_endless_retries_name_the_neighbour_and_retry_alone_ends_nothing(start, simulated, redact):
    env = simulated("16384,16384", {0: 14000})
    options = ["--retry", 1, "--format", "json", *(["--redact"] if redact else [])]
    process = start("run", *options, "--", *python(PRELUDE + RETRYING), env=env)
    alert = read_until(process.stderr, b"[gpu-busy]\n").decode().partition("logdoctor: ")[2]
    user = "USER" if redact else getpass.getuser()
    assert re.search(
        rf"\(pid \d+, user {user}, running for \d+ s\) holds 13.67 GiB of GPU 0", alert
    )
    assert "--stop-on gpu-busy" in alert
    with pytest.raises(subprocess.TimeoutExpired):
        process.wait(1)


def test_with_stop_on_a_retry_moves_the_job_to_an_idle_gpu(simulated):
    env = simulated("16384,16384", {0: 14000})
    done = run(RETRYING, "--stop-on", "gpu-busy", "--retry", 1, env=env)
    assert (done.returncode, done.stdout) == (0, b"on GPU 1\n")


@pytest.mark.parametrize(
    "source",
    [
        f"for _ in range(20): eprint({REFUSED!r})\ntime.sleep(8)",
        "for size in range(12, 1, -1): give_up(size); time.sleep(1)",
        f"for step in range(30): eprint({REFUSED!r}); eprint(f'step {{step}} loss 0.5'); time.sleep(0.3)",
    ],
    ids=["one back-off", "smaller and smaller", "steps go on"],
)
def test_failed_allocations_that_are_not_endless(source, simulated):
    done = run(f"hold(900)\n{source}", *STOP_ON, env=simulated(tenants={0: 14000}))
    assert (done.returncode, alerts(done)) == (0, [])


def test_real_jax_beside_a_neighbour():
    need_jax("0.12.1")
    source = (
        "import jax.numpy as jnp\n"
        "arrays = [jnp.ones((8192, 8192)) for _ in range(30)]\n"
        "print('finished on', arrays[-1].block_until_ready().devices().pop().platform)"
    )
    machine = ["exec", "jax-0.12.1", "--gpus", "16,16", "--tenant", "0:14000"]
    watched = [sys.executable, "-m", "logdoctor", "run", "--stop-on", "gpu-busy", "--retry", "1"]
    done = subprocess.run(
        [*SIMGPU, *machine, "--", *watched, "--", "python", "-c", source],
        env=clean_env(TPU_SKIP_MDS_QUERY="1"),
        capture_output=True,
        timeout=280,
    )
    assert "keeps failing to get GPU memory: python" in alerts(done)[0]
    assert (done.returncode, done.stdout) == (0, b"finished on gpu\n")
