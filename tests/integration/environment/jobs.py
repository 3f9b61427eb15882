"""Run jobs under `logdoctor run` on the simulated GPU. They wait for samples, not for a time."""

import json
import sys

from tests.conftest import HOLD
from tests.support import CUBLAS, cli, first_report

PRELUDE = f"""{HOLD}
import os, sys, time
from pathlib import Path

def queries():
    return Path(os.environ["SIMGPU_NVML_QUERIES"]).read_text().splitlines()

def wait_for(query, count=1):
    wanted = queries().count(query) + count
    while queries().count(query) < wanted:
        time.sleep(0.02)

def fail():
    # Once a GPU has been queried for a third time, a complete sample has been stored.
    seen = len(queries())
    while max(map((new := queries()[seen:]).count, new), default=0) < 3 * MAX_CALLS_PER_SAMPLE:
        time.sleep(0.02)
    os.write(2, {CUBLAS!r}.encode())
    os._exit(1)

MAX_CALLS_PER_SAMPLE = 2  # a memory query that fails is tried in its older form
"""


def run_watched(source, env, folder):
    """Return the report on a job that may call `hold`, `queries`, `wait_for` and `fail`."""
    (folder / "queries").touch()
    env = env | {"SIMGPU_NVML_QUERIES": str(folder / "queries")}
    job = [sys.executable, "-c", PRELUDE + source]
    done = cli("run", "--report", folder / "report.json", "--", *job, env=env)
    assert b"Traceback" not in done.stderr, done.stderr.decode()
    return first_report((folder / "report.json").read_bytes())


def snapshot(env):
    return json.loads(cli("snapshot", "--python", sys.executable, env=env).stdout)
