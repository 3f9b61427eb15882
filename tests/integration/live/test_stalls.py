"""`--stall`, how `--stop-on` ends a job, and `--fail-on`."""

import sys
import time
from pathlib import Path

import psutil
import pytest

from tests.conftest import HOLD
from tests.integration.live.helpers import python, read_until
from tests.support import FALLBACK, cli, eventually, first_report

END = b"=== end of logdoctor report ==="
WAITING = "def wait_for_data():\n    input()\nwait_for_data()\nprint('done')"
RANKS = """
import os, subprocess, sys, time
def all_reduce(): time.sleep(600)
def load_batch(): time.sleep(600)
if "RANK" in os.environ:
    open("ready" + os.environ["RANK"], "w").close()
    load_batch() if os.environ["RANK"] == "2" else all_reduce()
ranks = [subprocess.Popen([sys.executable, __file__], env=os.environ | {"RANK": str(n), "WORLD_SIZE": "4"}) for n in range(4)]
while sum(name.startswith("ready") for name in os.listdir()) < 4:
    print("starting", flush=True)
    time.sleep(0.1)
ranks[0].wait()
"""
SPIN = """
import time
def spin(seconds):
    until = time.time() + seconds
    while time.time() < until: pass
"""


def saved_report(tmp_path):
    return first_report((tmp_path / "r.json").read_text())


def test_a_stalled_job_is_reported_and_left_running(start, tmp_path):
    process = start(
        "run", "--stall", "2s", "--report", "r.json", "--", *python(WAITING), cwd=tmp_path
    )
    stderr = read_until(process.stderr, END).decode()
    assert "error[stalled]" in stderr and "<string>:2 in wait_for_data" in stderr
    assert saved_report(tmp_path)["findings"][0]["cause"] == "stalled"
    assert (process.communicate(b"\n")[0], process.returncode) == (b"done\n", 0)
    assert [(f["cause"], f["severity"]) for f in saved_report(tmp_path)["findings"]] == [
        ("stalled", "warning")
    ]


def test_its_own_report_in_the_jobs_file_does_not_count_as_output(start, tmp_path):
    with (tmp_path / "log").open("wb") as log:
        process = start("run", "--stall", "1s", "--", *python(WAITING), stdout=log, stderr=log)
    eventually(lambda: END in (tmp_path / "log").read_bytes())
    time.sleep(4)
    assert (tmp_path / "log").read_bytes().count(END) == 1
    process.communicate(b"\n")


def test_stacks_are_grouped_by_rank_and_every_process_is_ended(tmp_path):
    (tmp_path / "job.py").write_text(RANKS)
    options = ["--stall", "2s", "--stop-on", "stalled", "--report", "r.json"]
    done = cli("run", *options, "--", sys.executable, "job.py", cwd=tmp_path)
    report = saved_report(tmp_path)
    (finding,) = report["findings"]
    assert (done.returncode, finding["severity"], finding["rank"], report["unexplained"]) == (
        143,
        "error",
        2,
        [],
    )
    heads = [line for line in finding["details"] if not line.startswith(" ")]
    assert [head.partition(" (")[0] for head in heads[:2]] == ["ranks 0-1, 3", "rank 2"]
    assert [line.split()[-1] for line in finding["details"][1:6] if "job.py" in line] == [
        "<module>",
        "all_reduce",
        "<module>",
        "load_batch",
    ]
    assert not [
        process
        for process in psutil.process_iter(["cwd"])
        if process.info["cwd"] == str(tmp_path) and "job.py" in process.cmdline()
    ]


def test_native_code_that_holds_the_gil(tmp_path):
    source = "import ctypes\ndef hang():\n    while True: ctypes.PyDLL(None).sleep(600)\nhang()"
    done = cli("run", "--stall", "2s", "--stop-on", "stalled", "--", *python(source))
    assert b"<string>:3 in hang" in done.stderr


def test_a_job_that_is_not_python():
    done = cli("run", "--stall", "1", "--stop-on", "stalled", "--", "sleep", "600")
    assert (done.returncode, b"sleep: no Python stack" in done.stderr) == (143, True)


@pytest.mark.parametrize(
    ("activity", "ranks", "is_stalled"),
    [("busy", 2, False), ("spinning", 1, False), ("spinning", 2, True), ("idle", 1, True)],
)
def test_a_silent_job_by_what_its_gpu_does(simulated, activity, ranks, is_stalled):
    env = simulated(RANK="0", WORLD_SIZE=str(ranks))
    Path(env["SIMGPU_LEDGER"] + ".activity").write_text(activity)
    source = f"{HOLD}import time; hold(1000); time.sleep({600 if is_stalled else 6})"
    done = cli("run", "--stall", "3s", "--stop-on", "stalled", "--", *python(source), env=env)
    assert (done.returncode, b"did no GPU work" in done.stderr) == (
        143 if is_stalled else 0,
        is_stalled,
    )


def test_a_job_that_prints_is_not_stalled():
    source = "import time\nfor n in range(25): print(n, flush=True); time.sleep(0.2)"
    done = cli("run", "--stall", "3s", "--stop-on", "stalled", "--", *python(source))
    assert (done.returncode, done.stderr) == (0, b"")


def test_a_job_on_the_cpu_is_stopped_and_does_not_count_as_done(tmp_path):
    source = f"""
import signal, sys, time
signal.signal(signal.SIGTERM, lambda *_: (print("checkpoint saved"), sys.exit(0)))
sys.stderr.write({FALLBACK!r})
time.sleep(600)
"""
    done = cli(
        "run",
        "--stop-on",
        "cpu-fallback",
        "--report",
        "r.json",
        "--",
        *python(source),
        cwd=tmp_path,
    )
    report = saved_report(tmp_path)
    assert (done.returncode, done.stdout) == (143, b"checkpoint saved\n")
    assert report["story"] == ["logdoctor ended the run, as `--stop-on cpu-fallback` asks."]
    assert (report["outcome"], report["findings"][0]["severity"], report["unexplained"]) == (
        "failed",
        "error",
        [],
    )


@pytest.mark.parametrize(("options", "status"), [([], 0), (["--fail-on", "error"], 1)])
def test_fail_on(options, status):
    job = python(f"import sys; sys.stderr.write({FALLBACK!r})")
    assert cli("run", *options, "--", *job).returncode == status
    assert cli("run", *options, "--", "sh", "-c", "exit 7").returncode == 7


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        (["--stall", "soon"], b"not a duration"),
        (["--stall", "0s"], b"not a duration"),
        (["--stop-on", "staled"], b"stalled"),
        (["--stop-on", "stalled"], b"needs --stall"),
    ],
)
def test_a_bad_option_is_reported_before_the_job_starts(options, expected):
    done = cli("run", *options, "--", "echo", "started")
    assert (done.returncode, done.stdout, expected in done.stderr) == (2, b"", True)


@pytest.mark.parametrize(
    "job",
    [
        python(f"{SPIN}spin(4)"),
        python(f"{SPIN}for _ in range(20): spin(0.03); time.sleep(0.17)"),
        ["sh", "-c", '"$@"; true', "sh", *python(f"{SPIN}spin(4)")],
        ["sh", "-c", 'for n in $(seq 30); do "$@"; done', "sh", *python(f"{SPIN}spin(0.1)")],
        ["sh", "-c", '("$@" &); sleep 5', "sh", *python(f"{SPIN}spin(5)")],
        python("import os, time\nfor _ in range(20): open(os.devnull, 'w').write('x' * 200000); time.sleep(0.2)"),
    ],
    ids=["computes", "computes a little", "a child", "short-lived children", "an orphan", "writes a file"],
)  # fmt: skip
def test_a_silent_job_that_works_is_not_stalled(job):
    done = cli("run", "--gpu", "none", "--stall", "2s", "--stop-on", "stalled", "--", *job)
    assert (done.returncode, done.stderr) == (0, b"")


def test_a_hang_after_work_and_beside_a_heartbeat_is_a_stall():
    source = f"{SPIN}spin(3); print('computed', flush=True)\nwhile True: time.sleep(0.1)"
    done = cli("run", "--stall", "2s", "--stop-on", "stalled", "--", *python(source))
    assert (done.returncode, done.stdout) == (143, b"computed\n")


@pytest.mark.parametrize(
    ("activity", "is_stalled"), [("spinning,spinning", True), ("idle,spinning", False)]
)
def test_ranks_that_spin_on_the_cpu(simulated, activity, is_stalled):
    """A rank whose own GPU is idle is computing, and the other one waits for it."""
    env = simulated("16384,16384", WORLD_SIZE="2")
    Path(env["SIMGPU_LEDGER"] + ".activity").write_text(activity)
    rank = python(f"{HOLD}{SPIN}hold(1000); spin({100 if is_stalled else 5})")
    script = 'for n in 0 1; do RANK=$n CUDA_VISIBLE_DEVICES=$n "$@" & done; wait'
    options = ["--stall", "2s", "--stop-on", "stalled"]
    done = cli("run", *options, "--", "sh", "-c", script, "sh", *rank, env=env)
    assert (done.returncode, b"collective waits" in done.stderr) == (
        143 if is_stalled else 0,
        is_stalled,
    )


@pytest.mark.parametrize(("activity", "is_stalled"), [("tenant", True), ("busy", False)])
def test_a_neighbours_work_hides_a_stall_only_if_nvml_does_not_attribute_it(
    simulated, activity, is_stalled
):
    env = simulated(tenants={0: 4000})
    Path(env["SIMGPU_LEDGER"] + ".activity").write_text(activity)
    source = f"{HOLD}import time; hold(1000); time.sleep({600 if is_stalled else 5})"
    done = cli("run", "--stall", "2s", "--stop-on", "stalled", "--", *python(source), env=env)
    assert done.returncode == (143 if is_stalled else 0)


def test_a_job_whose_work_is_behind_a_launcher_is_reported_but_not_ended(start, tmp_path):
    (tmp_path / "srun").write_text("#!/bin/sh\nread line\n")
    (tmp_path / "srun").chmod(0o755)
    run = start("run", "--stall", "1s", "--stop-on", "stalled", "--", tmp_path / "srun")
    assert b"behind srun" in read_until(run.stderr, END)
    run.communicate(b"\n")
    assert run.returncode == 0
