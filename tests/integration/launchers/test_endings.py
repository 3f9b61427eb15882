"""Ranks with default buffering die under a real launcher, and the batch script goes on."""

import shlex
import subprocess
import sys
from pathlib import Path

import pytest

import logdoctor
from tests.integration.launchers.recipes import need_namespaces
from tests.integration.runs.programs import DEATHS, LATER_OUTPUT, MEMORY, PROGRAM, SURVIVALS
from tests.runs.logs import causes
from tests.support import clean_env, need_program


def diagnoses(log):
    """Return the distinct diagnoses of the log, followed by each kind of later output."""
    commands = (["bash", "-c", script] for script in LATER_OUTPUT.values())
    outputs = (subprocess.run(c, capture_output=True, check=True).stdout for c in commands)
    return {tuple(causes(logdoctor.diagnose(log + later))) for later in outputs}


def under_srun(cluster, folder, program, start, *options):
    (folder / "train.py").write_text(PROGRAM + program + "\n")
    python = ["env", "-u", "PYTHONUNBUFFERED", "STEPS=30", sys.executable, *shlex.split(start)]
    command = shlex.join(["srun", "--ntasks=2", *options, *python])
    cluster.run("sh", "-c", f"{command} > job.log 2>&1", cwd=folder)
    return (folder / "job.log").read_bytes()


@pytest.mark.parametrize("options", [[], ["--label"]], ids=["plain", "labelled"])
@pytest.mark.parametrize("death", DEATHS)
def test_a_death_under_srun(cluster, tmp_path, death, options):
    program, start, cause = DEATHS[death]
    assert diagnoses(under_srun(cluster, tmp_path, program, start, *options)) == {
        ((cause, "error"),)
    }


@pytest.mark.parametrize("options", [[], ["--label"]], ids=["plain", "labelled"])
def test_a_survival_under_srun(cluster, tmp_path, options):
    log = under_srun(cluster, tmp_path, SURVIVALS["beyond the buffer"], "train.py", *options)
    assert diagnoses(log) == {((MEMORY, "warning"),)}


@pytest.mark.parametrize("death", ["module", "printed", "segfault", "killed"])
def test_a_death_under_torchrun(tmp_path, death):
    """`--no-python` keeps torchrun from turning the buffering off."""
    torchrun = need_program("torchrun")
    need_namespaces("--net")
    program, start, cause = DEATHS[death]
    (tmp_path / "train.py").write_text(PROGRAM + program + "\n")
    command = f"{torchrun} --nproc-per-node 2 --no-python {Path(sys.executable)} {start}"
    done = subprocess.run(
        ["unshare", "--net", "sh", "-c", f"ip link set lo up && {command} 2>&1"],
        cwd=tmp_path,
        env=clean_env(STEPS="30"),
        capture_output=True,
        timeout=300,
    )
    assert diagnoses(done.stdout) == {((cause, "error"),)}
