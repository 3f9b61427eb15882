import os
import signal
import subprocess
import sys

import psutil
import pytest

from logdoctor.cli.entry import plain_run
from logdoctor.cli.run import run
from logdoctor.sources import WORTH_PROCESSES
from tests.support import CUBLAS, LOGDOCTOR, ROOT, eventually


@pytest.mark.parametrize(
    "line",
    [
        "-- python train.py",
        "python train.py --report x -- y",
        "-- -- --redact",
        "--report r.json --redact --gpu=none --retry 2 -- true",
        "--report -- --format json --format env --shell fish true",
    ],
)
def test_a_plain_run_is_read_as_click_reads_it(line):
    command, chosen = plain_run(["run", *line.split()])
    defaults = run.make_context("run", ["true"]).params
    chosen |= {"command": tuple(command), "retry": int(chosen.get("retry", 0))}
    assert run.make_context("run", line.split()).params == defaults | chosen


@pytest.mark.parametrize(
    "line",
    ["", "--", "--help", "--report", "--format jsn true", "--gpu f true", "--retry -1 true"],
)
def test_anything_else_is_left_to_click(line):
    assert plain_run(["run", *line.split()]) is None


def test_nothing_slow_is_imported_before_the_job_starts():
    script = "import sys, logdoctor.cli.entry, logdoctor.live.start, logdoctor.live.capture; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-S", "-c", script], cwd=ROOT, text=True)
    slow = {"click", "dataclasses", "json", "pathlib", "re", "subprocess", "threading", "typing"}
    assert slow.isdisjoint(loaded.split())


@pytest.mark.parametrize(
    ("mistake", "is_copied"),
    [
        ("--format jsn", True),
        ("--quite", True),
        ("train.log", True),
        ("-q --format jsn", False),
        ("check - --format jsn", False),
    ],
)
def test_a_mistyped_command_does_not_break_the_jobs_pipe(mistake, is_copied, tmp_path):
    script = f'(seq 100000 && touch finished) | "$@" {mistake}'
    done = subprocess.run(["sh", "-c", script, "sh", *LOGDOCTOR], cwd=tmp_path, capture_output=True)
    assert (done.returncode, (tmp_path / "finished").exists()) == (2, True)
    assert done.stdout.endswith(b"100000\n") == is_copied


@pytest.mark.parametrize("closing", [">&-", "<&-"])
def test_a_closed_stream_gives_one_line(closing):
    done = subprocess.run(
        ["sh", "-c", f'"$@" check - {closing}', "sh", *LOGDOCTOR],
        input=CUBLAS.encode(),
        capture_output=True,
    )
    assert (done.returncode, done.stderr.count(b"\n")) == (2, 1)


@pytest.mark.skipif((os.cpu_count() or 1) < 2, reason="one core scans without workers")
def test_ctrl_c_in_a_parallel_check_gives_no_traceback(tmp_path):
    (tmp_path / "large").touch()
    os.truncate(tmp_path / "large", WORTH_PROCESSES)
    os.mkfifo(tmp_path / "endless")
    check = subprocess.Popen(
        [*LOGDOCTOR, "check", "large", "endless"],
        cwd=tmp_path,
        stderr=subprocess.PIPE,
        start_new_session=True,
    )
    with (tmp_path / "endless").open("wb"):  # one worker reads this, and the other falls idle
        workers = psutil.Process(check.pid).children()
        eventually(lambda: all(each.status() == "sleeping" for each in workers))
        os.killpg(check.pid, signal.SIGINT)
        assert b"Traceback" not in check.communicate(timeout=60)[1]
    assert check.returncode == 130
