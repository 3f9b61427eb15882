"""The advice for a warning before Slurm's time limit, followed on a real Slurm."""

import re
import sys

import logdoctor
from tests.integration.launchers.test_slurm import Job
from tests.support import eventually

LOG = "slurmstepd: error: *** JOB 42 ON a CANCELLED AT 2025-03-01T10:00:00 DUE TO TIME LIMIT ***"
PROGRAM = """
import pathlib, signal, threading
stop = threading.Event()
{handler}
pathlib.Path("started").touch()
stop.wait()
pathlib.Path("checkpoint").touch()
"""


def test_the_program_gets_the_signal_and_saves(cluster, tmp_path):
    advice = logdoctor.diagnose(LOG).root_cause.fixes[1].text
    option, start, handler = (
        re.search(f"`({beginning}[^`]+)`", advice)[1]
        for beginning in ("#SBATCH", "exec ", r"signal\.signal")
    )
    plain = f"#!/bin/sh\n{option}\n{start.replace('python', sys.executable)}\n"
    with_srun = plain.replace("B:USR1", "USR1").replace("exec ", "srun ")
    jobs = []
    for name, script in {"plain": plain, "srun": with_srun}.items():
        folder = tmp_path / name
        folder.mkdir()
        (folder / "train.py").write_text(PROGRAM.format(handler=handler))
        (folder / "job.sh").write_text(script)
        jobs.append(Job(cluster, folder, "--time=60", "job.sh"))
    for job in jobs:
        eventually((job.folder / "started").exists, timeout=300)
        # The handler is installed now, so bring the limit within the notice period.
        job.run("scontrol", "update", f"JobId={job.id}", "TimeLimit=5")
    for job in jobs:
        assert job.outcome() == ("COMPLETED", 0)
        assert (job.folder / "checkpoint").exists()
