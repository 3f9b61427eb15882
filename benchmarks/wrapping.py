#!/usr/bin/env python3
"""Measure how much `logdoctor run` slows a job's output, and how soon its report comes.

    wrapping.py PYTHON   # the interpreter that logdoctor is installed for

Exits 1 if a target is missed.
"""

from __future__ import annotations

import json
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

REPORT_TARGET_S = 2.0
REPEATS = 3
LAST_ERROR = "E cuda_blas.cc:202] failed to create cublas handle: CUBLAS_STATUS_NOT_INITIALIZED\n"
# By name: a line in which {0} differs each time, and how many.
WORKLOADS = {
    "one error": ("", 0),
    "12 MB of caught tracebacks": (
        'Traceback (most recent call last):\n  File "data.py", line 88, in load\n'
        "    image = decode(path)\nValueError: cannot decode /data/{0:012x}.jpg\n",
        90_000,
    ),
    "20 MB of allocator chatter": (
        "2025-03-01 10:00:00.123456: I tensorflow/core/common_runtime/bfc_allocator.cc:284] "
        "AllocateRaw GPU_0_bfc 1024 0x7f{0:012x}\n",
        160_000,
    ),
    "200 MB of progress": ("step {0}: loss=0.5 and some more words to fill the line\n", 3_000_000),
}
# A job that prints the times at which it began and finished writing.
JOB_SOURCE = """
import random, sys, time
line, count, last = sys.argv[1], int(sys.argv[2]), sys.argv[3]
began = time.time()
for _ in range(count):
    sys.stderr.write(line.format(random.getrandbits(48)))
sys.stderr.write(last)
print(began, time.time())
sys.exit(1)
"""


def time_job(wrapper: list[str], job: list[str]) -> tuple[float, float]:
    """Return the job's own time, with its stderr going into `cat`, and the wait after its end."""
    with subprocess.Popen(["cat"], stdin=subprocess.PIPE, stdout=subprocess.DEVNULL) as reader:
        done = subprocess.run([*wrapper, *job], stdout=subprocess.PIPE, stderr=reader.stdin)
    began, ended = map(float, done.stdout.split())
    return ended - began, time.time() - ended


def main() -> None:
    python = sys.argv[1]
    is_missed = False
    with tempfile.TemporaryDirectory() as scratch:
        saved = Path(scratch, "report.json")
        wrapper = [str(Path(python).with_name("logdoctor")), "run", "--report", str(saved), "--"]
        for name, (line, count) in WORKLOADS.items():
            job = [python, "-c", JOB_SOURCE, line, str(count), LAST_ERROR]
            bare = statistics.median(time_job([], job)[0] for _ in range(REPEATS))
            own, waits = zip(*(time_job(wrapper, job) for _ in range(REPEATS)), strict=True)
            findings = json.loads(saved.read_text())["reports"][0]["findings"]
            if "no-headroom" not in [finding["cause"] for finding in findings]:
                raise SystemExit(f"{name}: the report lacks the last error")
            print(
                f"{name}: the job takes {statistics.median(own):.2f} s, and {bare:.2f} s bare; "
                f"its report at most {max(waits):.2f} s more (target {REPORT_TARGET_S:g})"
            )
            is_missed = is_missed or max(waits) > REPORT_TARGET_S
    sys.exit(is_missed)


if __name__ == "__main__":
    main()
