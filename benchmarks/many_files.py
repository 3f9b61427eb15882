"""Compare the CPU time for 1,024 logs of 1 MB, as one job, with the same bytes in one file.

many_files.py PYTHON

Exits 1 if the ratio is over the target.
"""

import random
import statistics
import sys
import tempfile
from pathlib import Path

from speed import measure, progress

RANKS = 1024
TARGET = 2.0
TIMEOUT = (
    "[E301 10:00:00.000000001 ProcessGroupNCCL.cpp:607] Watchdog caught collective operation "
    "timeout: WorkNCCL(SeqNum=9, OpType=ALLREDUCE, Timeout(ms)=600000)\n"
)
ROOT_ERROR = "RuntimeError: CUDA error: uncorrectable ECC error encountered\n"


def main() -> None:
    logdoctor = str(Path(sys.argv[1]).with_name("logdoctor"))
    rng = random.Random(3)
    training = "".join(progress(step, rng) for step in range(15000))[: 10**6].rpartition("\n")[0]
    with tempfile.TemporaryDirectory() as scratch:
        folder, whole = Path(scratch, "job"), Path(scratch, "whole.log")
        folder.mkdir()
        with whole.open("wb") as joined:
            for rank in range(RANKS):
                log = f"{training}\n{ROOT_ERROR if rank == 37 else TIMEOUT}".encode()
                (folder / f"rank{rank}.log").write_bytes(log)
                joined.write(log)
        many, one = [logdoctor, "check", "--job", str(folder)], [logdoctor, "check", str(whole)]
        ratio = statistics.median(measure(many)[0] / measure(one)[0] for _ in range(3))
    print(f"{RANKS} files {ratio:.1f} (target {TARGET:g})")
    sys.exit(ratio > TARGET)


if __name__ == "__main__":
    main()
