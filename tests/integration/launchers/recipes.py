"""The recipes of docs/clusters.md, and a job to try them on."""

import os
import subprocess
import sys
from pathlib import Path

from tests.support import ROOT, need_program, unavailable

RECIPES = {
    "a file a task": "srun --output=logs/task%t.log python train.py",
    "one pipe": "set -o pipefail; trap : TERM\nsrun --label python train.py 2>&1 | logdoctor",
    "each task": "srun logdoctor run -- python train.py",
    "torchrun, a file a rank": "torchrun --log-dir logs --redirects 3 train.py 2> logs/torchrun.log",
    "torchrun, whole": "logdoctor run -- torchrun train.py",
    "torchrun, each rank": "torchrun --no-python logdoctor run -- python train.py",
}
# Rank 1 fails. Under torchrun, rank 0 then waits for it in a collective.
TRAIN = """
import ctypes, os, pathlib, time
rank, failure = int(os.environ.get("RANK") or os.environ["SLURM_PROCID"]), os.environ["FAILURE"]
if "RANK" in os.environ:
    import torch, torch.distributed as dist
    dist.init_process_group("gloo")
    dist.all_reduce(torch.ones(1))
print("step 1", flush=True)
pathlib.Path(f"started-{rank}").write_text(str(os.getppid()))
if failure == "none":
    time.sleep(600)
if rank == 1 and failure == "exception":
    {}["label"]
if rank == 1 and failure == "segfault":
    ctypes.string_at(0)
if "RANK" in os.environ:
    dist.all_reduce(torch.ones(1))
"""


def prepare(folder: Path, recipe: str, failure: str, python: str = sys.executable) -> Path:
    """Write a batch script that follows the recipe, and return its path."""
    assert RECIPES[recipe] in (ROOT / "docs/clusters.md").read_text(encoding="utf-8")
    (folder / "logs").mkdir(parents=True)
    (folder / "train.py").write_text(TRAIN)
    path = os.pathsep.join([str(Path(python).parent), str(Path(sys.executable).parent), "$PATH"])
    script = folder / "job.sh"
    script.write_text(
        f'#!/bin/bash\nulimit -c 0\nexport FAILURE={failure} PATH="{path}"\n{RECIPES[recipe]}\n'
    )
    return script


def need_namespaces(*kinds: str) -> None:
    need_program("ip")
    if subprocess.run([need_program("unshare"), *kinds, "true"], capture_output=True).returncode:
        unavailable("needs the right to make namespaces, which root has")
