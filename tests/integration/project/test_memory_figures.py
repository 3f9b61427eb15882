"""A job that is too large for the simulated GPU finishes at the size that its first fix gives."""

import math
import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.integration.project.test_real_jax import SIMGPU, need_jax
from tests.support import ROOT, clean_env, first_report

LOGDOCTOR = str(Path(sys.executable).with_name("logdoctor"))


def run(release, job, *wrapper):
    need_jax(release)
    script, *arguments = job.split()
    python = ["python", str(ROOT / "tests/simgpu/jobs" / script), *arguments]
    command = [*SIMGPU, "exec", f"jax-{release}", "--gpus", "16", "--", *wrapper, *python]
    env = clean_env(XLA_FLAGS="--xla_gpu_enable_command_buffer=")  # CUDA graphs are not simulated
    return subprocess.run(command, env=env, capture_output=True, text=True, timeout=300)


def suggested_size(text, size):
    if values := re.match(r"Lower .+ from (\d+) to (\d+)[.,]", text):
        assert int(values[1]) == size
        return int(values[2])
    percentage = 50 if text.startswith("Halve") else int(re.search(r"(\d+)%", text)[1])
    return math.floor(size * percentage / 100)


@pytest.mark.parametrize(
    ("release", "job", "size"),
    [
        ("0.4.30", "jax_train.py --state 4 --batch_size {}", 256),
        ("0.12.1", "jax_train.py --state 9 --batch_size={}", 128),
        ("0.12.1", "jax_hold.py 1 {}", 18),
        ("tf", "tf_batches.py --size {}", 384),
    ],
    ids=["compiled step", "state fills most of the pool", "one array", "batch from a shape"],
)
def test_the_job_finishes_at_the_suggested_size(release, job, size, tmp_path):
    report = tmp_path / "report.json"
    run(release, job.format(size), LOGDOCTOR, "run", "--report", str(report), "--")
    finding = first_report(report.read_text())["findings"][0]
    assert finding["cause"] == "workload-too-large"

    smaller = suggested_size(finding["fixes"][0]["text"], size)
    assert smaller >= size / 10
    done = run(release, job.format(smaller))
    assert "finished on gpu" in done.stdout, done.stderr[-500:]
