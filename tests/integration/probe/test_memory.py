"""What `run` learns about a failed job's memory."""

import ast
import subprocess
from pathlib import Path

from tests.conftest import HOLD
from tests.support import ROOT, need_program, unavailable


def test_a_cache_that_grows_with_every_step_is_a_leak(run, simulated):
    source = f"""{HOLD}
import sys, time
for step in range(20):
    hold(1050)
    print("step", step, "loss 0.5", flush=True)
    time.sleep(0.25)
sys.exit("torch.OutOfMemoryError: CUDA out of memory. Tried to allocate 750.00 MiB. GPU 0 has a total capacity of 15.62 GiB of which 700.00 MiB is free. Including non-PyTorch memory, this process has 14.94 GiB memory in use. Of the allocated memory 14.60 GiB is allocated by PyTorch, and 40.00 MiB is reserved by PyTorch but unallocated.")
"""
    steps = {"memory-leak": "step", "workload-too-large": "Loading shard, step"}
    for cause, prefix in steps.items():
        report, _ = run(source.replace('"step"', repr(prefix)), env=simulated())
        assert report["findings"][0]["cause"] == cause


def test_pytorch_tensors_are_grouped():
    """This uses real PyTorch, on the CPU."""
    interpreter = Path(need_program("torchrun")).with_name("python")
    if not interpreter.exists():
        unavailable("needs the Python beside torchrun")
    source = """
import torch
from logdoctor.probe import memory
kept = [torch.ones(64, 32) for _ in range(7)]
views = [tensor[:2].T for tensor in kept], torch.nn.Linear(100, 10, dtype=torch.half)
class Weight(torch.nn.Parameter):
    @classmethod
    def __torch_function__(cls, *_, **__):
        raise SystemExit("the subclass's own code ran")
weights = [Weight(torch.ones(50, 50)) for _ in range(3)]
trained = torch.nn.Parameter(torch.ones(40, 40))
trained.sum().mul(2).backward()
odd = [torch.eye(3).to_sparse(), torch.ones(9999, 9999, device="meta"), torch.nn.UninitializedParameter()]
torch.vmap(lambda row: odd.append(row) or row)(torch.ones(2, 2))
print(memory.largest_groups(memory.pytorch_tensors("cpu"))[:4])
"""
    command = [interpreter, "-W", "error::UserWarning", "-c", source]
    assert ast.literal_eval(subprocess.check_output(command, cwd=ROOT, text=True)) == [
        {"dtype": "float32", "shape": (64, 32), "size": 8192, "number": 7},
        {"dtype": "float32", "shape": (50, 50), "size": 10000, "number": 3},
        {"dtype": "float32", "shape": (40, 40), "size": 6400, "number": 2},
        {"dtype": "float16", "shape": (10, 100), "size": 2000, "number": 1},
    ]
