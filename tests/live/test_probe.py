"""What `run` learns from inside a job. The GPU is simulated, and the job prints written errors."""

import ast
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from logdoctor.data.variables import VARIABLES
from logdoctor.probe import assignments, injection
from tests.conftest import HOLD
from tests.live.helpers import python
from tests.support import ROOT, clean_env, cli, eventually, first_report, need_program, unavailable

FRACTION = "XLA_PYTHON_CLIENT_MEM_FRACTION"
OUT_OF_POOL = """
import sys, time
hold(int(0.3 * 16000) + 300)
time.sleep(3)
print("W external/xla/xla/tsl/framework/bfc_allocator.cc:609] " + "*" * 100, file=sys.stderr)
sys.exit("jaxlib.xla_extension.XlaRuntimeError: RESOURCE_EXHAUSTED: Out of memory while trying to allocate 1073741824 bytes.")
"""
CAPPED = f'import os\nos.environ["{FRACTION}"] = "0.3"\n{HOLD}{OUT_OF_POOL}'
# What the probe goes by, in place of JAX itself.
JAX_STARTS = """
import sys, types
sys.modules["jax"] = sys.modules["jax._src.xla_bridge"] = types.SimpleNamespace(_backends={"cuda": 1})
"""


@pytest.fixture
def run(tmp_path):
    def running(source, *options, env=None, command=(sys.executable, "job.py")):
        (tmp_path / "job.py").write_text(source)
        done = cli("run", "--report", "r.json", *options, "--", *command, env=env, cwd=tmp_path)
        return first_report((tmp_path / "r.json").read_text()), done.stderr.decode()

    return running


def test_the_fix_is_an_edit_and_there_is_no_retry(run, simulated, tmp_path):
    report, said = run(CAPPED, "--retry", 2, env=simulated())
    finding = report["findings"][0]
    fix = finding["fixes"][0]
    assert (finding["cause"], fix["env"], fix["safety"]) == ("pool-limit", {}, "review")
    old, new = (f'os.environ["{FRACTION}"] = "{value}"' for value in ("0.3", "0.90"))
    assert fix["edits"] == [{"path": str(tmp_path / "job.py"), "line": 2, "old": old, "new": new}]
    assert "retry" not in said.replace(str(tmp_path), "")


def test_a_default_yields_to_the_shell(run, simulated):
    source = CAPPED.replace(f'["{FRACTION}"] = "0.3"', f'.setdefault("{FRACTION}", "0.3")')
    fix = run(source, env=simulated())[0]["findings"][0]["fixes"][0]
    assert (fix["env"], fix["safety"], fix["edits"]) == ({FRACTION: "0.90"}, "safe", [])


def test_without_the_probe_the_measured_pool_outranks_the_default(run, simulated):
    finding = run(CAPPED, "--no-probe", env=simulated())[0]["findings"][0]
    assert finding["cause"] == "pool-limit"
    assert "limited to 4.68 GiB" in finding["explanation"]
    assert (finding["fixes"][0]["env"], finding["fixes"][0]["safety"]) == ({}, "review")
    assert "30% of the card" in finding["fixes"][0]["text"]


def test_a_file_that_has_changed_since_is_not_quoted(run, simulated):
    source = CAPPED.replace(
        "time.sleep(3)", "time.sleep(3); open(__file__, 'w').write('x = 1\\n' * 9)"
    )
    fix = run(source, env=simulated())[0]["findings"][0]["fixes"][0]
    assert (fix["edits"], fix["env"]) == ([], {})
    assert "job.py:2" in fix["text"] and "`0.90`" in fix["text"]


MISTYPED = 'import os\nos.environ["XLA_PYTHON_CLIENT_PREALLOCATE"] = "FALSE"\n'


@pytest.mark.parametrize(
    ("options", "command", "is_seen"),
    [
        ((), ["env", "A=1", "timeout", "60", sys.executable, "-u", "job.py"], True),
        ((), python("import subprocess, sys; subprocess.run([sys.executable, 'job.py'])"), True),
        ((), ["sh", "-c", f"{sys.executable} job.py"], False),
        (["--probe"], ["sh", "-c", f"{sys.executable} job.py"], True),
        (["--no-probe"], [sys.executable, "job.py"], False),
    ],
)
def test_which_jobs_get_the_probe(run, options, command, is_seen):
    report, _ = run(MISTYPED, *options, command=command)
    edits = [edit["new"] for each in report["findings"] for edit in each["fixes"][0]["edits"]]
    assert edits == ['os.environ["XLA_PYTHON_CLIENT_PREALLOCATE"] = "false"'] * is_seen


def other_pythons():
    found = (
        Path(os.environ.get("PYENV_ROOT", "~/.pyenv")).expanduser().glob("versions/*/bin/python")
    )
    return sorted({*map(str, found), *filter(None, [shutil.which("python3", path="/usr/bin")])})


@pytest.mark.parametrize("interpreter", other_pythons())
def test_other_pythons(run, interpreter):
    """From 3.8 it works, and before that it leaves no trace."""
    source = f"{MISTYPED}import sys\nsys.stderr.write('%s %s\\n' % (sys.version_info >= (3, 8), os.environ.get('PYTHONPATH')))"
    env = {name: value for name, value in clean_env().items() if name != "PYTHONPATH"}
    report, said = run(source, command=[interpreter, "job.py"], env=env)
    assert said.startswith(f"{bool(report['findings'])} None\n")


def test_a_late_setting_is_found_in_a_job_that_finishes(run):
    report, said = run(f'import os{JAX_STARTS}os.environ["{FRACTION}"] = "0.9"')
    assert [(each["cause"], each["severity"]) for each in report["findings"]] == [
        ("bad-config", "warning")
    ]
    assert f"job.py:4 sets {FRACTION} to `0.9`, but JAX had already read" in " ".join(said.split())


@pytest.mark.parametrize(
    "then",
    ["import subprocess; subprocess.run(['true'])", 'del os.environ["CUDA_VISIBLE_DEVICES"]'],
)
def test_one_that_is_for_a_child_or_is_undone_is_not(run, then):
    report, said = run(f'import os{JAX_STARTS}os.environ["CUDA_VISIBLE_DEVICES"] = "1"\n{then}')
    assert (report["findings"], said) == ([], "")


def test_a_cache_that_climbs_step_after_step_is_a_leak(run, simulated):
    source = f"""{HOLD}
import sys, time
for step in range(20):
    hold(1050)
    print("step", step, "loss 0.5", flush=True)
    time.sleep(0.25)
sys.exit("torch.OutOfMemoryError: CUDA out of memory. Tried to allocate 750.00 MiB. GPU 0 has a total capacity of 15.62 GiB of which 700.00 MiB is free. Including non-PyTorch memory, this process has 14.94 GiB memory in use. Of the allocated memory 14.60 GiB is allocated by PyTorch, and 40.00 MiB is reserved by PyTorch but unallocated.")
"""
    steps = {"memory-leak": "step", "workload-too-large": "Loading shard, step"}
    for cause, words in steps.items():
        report, _ = run(source.replace('"step"', repr(words)), env=simulated())
        assert report["findings"][0]["cause"] == cause


def test_nothing_is_left_behind(start, tmp_path):
    env = clean_env(TMPDIR=str(tmp_path))
    assert cli("run", "--", *python("pass"), env=env).returncode == 0
    assert list(tmp_path.iterdir()) == []
    process = start("run", "--stall", "1s", "--", *python("input()"), env=env)
    assert b"logdoctor report" in process.stderr.readline()
    process.kill()
    eventually(lambda: not list(tmp_path.iterdir()))


def test_pytorchs_tensors_are_grouped():
    """With real PyTorch, though on the CPU."""
    interpreter = Path(need_program("torchrun")).with_name("python")
    if not interpreter.exists():
        unavailable("needs the Python beside torchrun")
    source = """
import torch
from logdoctor.probe import census
kept = [torch.ones(64, 32) for _ in range(7)]
views = [each[:2].T for each in kept], torch.nn.Linear(100, 10, dtype=torch.half)
class Weight(torch.nn.Parameter):
    @classmethod
    def __torch_function__(cls, *_, **__):
        raise SystemExit("the subclass's own code ran")
weights = [Weight(torch.ones(50, 50)) for _ in range(3)]
trained = torch.nn.Parameter(torch.ones(40, 40))
trained.sum().mul(2).backward()
odd = [torch.eye(3).to_sparse(), torch.ones(9999, 9999, device="meta"), torch.nn.UninitializedParameter()]
torch.vmap(lambda row: odd.append(row) or row)(torch.ones(2, 2))
print(census.grouped(census.tensors_on("cpu"))[:4])
"""
    command = [interpreter, "-W", "error::UserWarning", "-c", source]
    assert ast.literal_eval(subprocess.check_output(command, cwd=ROOT, text=True)) == [
        {"dtype": "float32", "shape": (64, 32), "size": 8192, "number": 7},
        {"dtype": "float32", "shape": (50, 50), "size": 10000, "number": 3},
        {"dtype": "float32", "shape": (40, 40), "size": 6400, "number": 2},
        {"dtype": "float16", "shape": (10, 100), "size": 2000, "number": 1},
    ]


def test_it_watches_the_frameworks_variables_and_no_secret():
    assert [name for name in VARIABLES if not assignments.is_watched(name)] == [
        *("LD_LIBRARY_PATH", "PATH", "CC", "CXX"),
        *("PROTOCOL_BUFFERS_PYTHON_IMPLEMENTATION", "PYTHONFAULTHANDLER"),
    ]
    assert not any(map(assignments.is_watched, ["HF_TOKEN", "TF_VAR_password", "TORCH_API_KEY"]))


@pytest.mark.parametrize(
    ("script", "takes_it"),
    [
        ("#!/usr/bin/env python3", True),
        ("#!/opt/venv/bin/python3.12 -u", True),
        ("#!/bin/sh\n'''exec' /a/long/python \"$0\"", True),
        ("#!/usr/bin/python3 -Es", False),
        ("#!/bin/bash\npython train.py", False),
        ("\x7fELF", False),
    ],
)
def test_a_script_is_judged_by_its_first_line(script, takes_it, tmp_path):
    (tmp_path / "launcher").write_text(f"{script}\n")
    (tmp_path / "launcher").chmod(0o755)
    assert injection.takes_probe(["launcher", "-I"], str(tmp_path)) == takes_it
