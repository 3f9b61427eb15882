"""What the sampler knows of the job's GPU work, through the real binding."""

import json
import subprocess
import sys

import pytest

from tests.conftest import HOLD
from tests.support import ROOT

# It is its own job. For each word it sets the activity, lets samples pass, and prints what moved.
WATCH_ITSELF = f"""{HOLD}
import json, os, sys, time, types
from pathlib import Path
from logdoctor.live.job import Job
from logdoctor.live.sampler import Sampler
from tests.support import eventually

def let_samples_pass():
    samples.clear()
    eventually(lambda: len(samples) >= 2)

if mib := int(sys.argv[1]):
    hold(mib)
brief = types.SimpleNamespace(sources=["stderr"], options={{"gpu": None}}, command=["job"], started=time.time())
job = Job(brief.started, os.environ)
job.roots = {{os.getpid()}}
sampler = Sampler(brief, job)
(samples,) = sampler.waiting
sampler.start()
for word in sys.argv[2:]:
    Path(os.environ["SIMGPU_LEDGER"] + ".activity").write_text(word)
    let_samples_pass()
    since = time.time()
    let_samples_pass()
    times = sampler.last_busy, sampler.last_memory_busy
    moved = [each and each > since for each in times]
    print(json.dumps([*moved, sampler.sees_activity]))
"""


def activity(env, *words, mib=1000):
    command = [sys.executable, "-c", WATCH_ITSELF, str(mib), *words]
    lines = subprocess.check_output(command, env=env, cwd=ROOT, timeout=120).splitlines()
    return [tuple(json.loads(line)) for line in lines]


def test_busy_spinning_and_idle_are_told_apart(simulated):
    assert activity(simulated(), "idle", "busy", "spinning", "idle") == [
        (None, None, True),
        (True, True, True),
        (True, False, True),
        (False, False, True),
    ]


def test_work_on_another_gpu_is_not_the_jobs(simulated):
    assert activity(simulated("16384,16384", {1: 4000}), "idle,busy", "busy,idle") == [
        (None, None, True),
        (True, True, True),
    ]


def test_a_neighbours_work_is_not_that_of_a_job_that_is_on_no_gpu(simulated):
    assert activity(simulated(tenants={0: 4000}), "busy", mib=0) == [(None, None, True)]


def test_work_that_no_listed_process_accounts_for_may_be_the_jobs(simulated):
    assert activity(simulated(), "busy", mib=0) == [(True, True, True)]


@pytest.mark.parametrize("machine", [{"SIMGPU_NVML_FAULT": "no-utilization"}, {"SIMGPU_MIG": "1"}])
def test_where_nvml_cannot_tell(simulated, machine):
    assert activity(simulated(**machine), "busy") == [(None, None, False)]
