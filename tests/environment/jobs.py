"""Jobs under `logdoctor run` that wait for its samples, and so depend on no timing."""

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
    # When a GPU is asked for the third time, a whole sample has been kept since now.
    seen = len(queries())
    while max(map((new := queries()[seen:]).count, new), default=0) < 3 * CALLS_A_SAMPLE:
        time.sleep(0.02)
    os.write(2, {CUBLAS!r}.encode())
    os._exit(1)

CALLS_A_SAMPLE = 2  # at most: a memory query that fails is tried in its older form
"""


def watched(source, env, folder):
    """The report on a job that may call `hold`, `queries`, `wait_for` and `fail`."""
    (folder / "queries").touch()
    env = env | {"SIMGPU_NVML_QUERIES": str(folder / "queries")}
    job = [sys.executable, "-c", PRELUDE + source]
    done = cli("run", "--report", folder / "report.json", "--", *job, env=env)
    assert b"Traceback" not in done.stderr, done.stderr.decode()
    return first_report((folder / "report.json").read_bytes())
