"""The sampler tracks the job's GPU utilization, using pynvml on the simulated GPU."""

import json
import subprocess
import sys

import pytest

from tests.conftest import HOLD
from tests.support import ROOT

# This script samples itself. For each argument, it sets the simulated GPU's activity, waits for
# samples, and prints which of the sampler's times advanced.
WATCH_ITSELF = f"""{HOLD}
import json, os, sys, time, types
from pathlib import Path
from logdoctor.live.processes import Job
from logdoctor.live.sampler import Sampler
from tests.support import eventually

def wait_for_samples():
    samples.clear()
    eventually(lambda: len(samples) >= 2)

if mib := int(sys.argv[1]):
    hold(mib)
request = types.SimpleNamespace(sources=["stderr"], options={{"gpu": None}}, command=["job"], started=time.time())
job = Job(request.started, os.environ)
job.roots = {{os.getpid()}}
sampler = Sampler(request, job)
(samples,) = sampler.waiting
sampler.start()
for state in sys.argv[2:]:
    Path(os.environ["SIMGPU_LEDGER"] + ".activity").write_text(state)
    wait_for_samples()
    since = time.time()
    wait_for_samples()
    times = sampler.last_busy, sampler.last_memory_busy
    advanced = [last and last > since for last in times]
    print(json.dumps([*advanced, sampler.sees_activity]))
"""


def activity(env, *states, mib=1000):
    command = [sys.executable, "-c", WATCH_ITSELF, str(mib), *states]
    lines = subprocess.check_output(command, env=env, cwd=ROOT, timeout=120).splitlines()
    return [tuple(json.loads(line)) for line in lines]


def test_busy_spinning_and_idle_are_distinguished(simulated):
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
def test_activity_is_unknown_where_nvml_does_not_report_it(simulated, machine):
    assert activity(simulated(**machine), "busy") == [(None, None, False)]
