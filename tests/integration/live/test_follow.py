"""`logdoctor check --follow`"""

import os
import signal
import subprocess
import time

import pytest

from tests.integration.live.helpers import FAILING, read_until
from tests.support import FALLBACK, first_report

STEPS = "".join(f"step {step} loss 0.5\n" for step in range(4))
CAUGHT = (
    "WARNING:root:download failed, retrying in 15 s\nTraceback (most recent call last):\n"
    '  File "/home/a/data.py", line 3, in load\nConnectionError: Connection reset by peer\n'
)


def write_long_ago(path, text):
    """Write a file with an old modification time, so that it already counts as quiet."""
    staged = path.with_name(".staged")
    staged.write_text(text)
    os.utime(staged, (time.time() - 600,) * 2)
    staged.rename(path)


def assert_still_following(process):
    with pytest.raises(subprocess.TimeoutExpired):
        process.wait(9)


def test_it_waits_alerts_and_reports_when_interrupted(start, tmp_path):
    log = tmp_path / "train.log"
    process = start("check", "--follow", log)
    read_until(process.stderr, b"waiting for")
    with log.open("w") as file:
        print(FALLBACK, file=file, flush=True)
        read_until(process.stderr, b"[cpu-only-build]\n")
        process.send_signal(signal.SIGINT)
        assert (b"error[cpu-only-build]" in process.communicate()[0], process.wait()) == (True, 1)


@pytest.mark.parametrize("exists", [True, False])
def test_it_waits_for_a_folders_first_log_and_ends_with_the_job(start, tmp_path, exists):
    logs = tmp_path / "logs"
    if exists:
        logs.mkdir()
    process = start("check", "--follow", "--format", "json", logs)
    read_until(process.stderr, b"waiting for")
    logs.mkdir(exist_ok=True)
    write_long_ago(logs / "rank0.log", "step 1\n")
    write_long_ago(logs / "rank1.log", FAILING)
    report = first_report(process.communicate(timeout=120)[0])
    assert (len(report["sources"]), report["findings"][0]["cause"]) == (2, "no-headroom")


def test_a_caught_exception_does_not_end_it_or_fail_the_job(start, tmp_path):
    process = start("check", "--follow", "--format", "json", tmp_path / "job.log")
    assert b"waiting for" in process.stderr.readline()  # so its start-up is over
    write_long_ago(tmp_path / "job.log", STEPS + CAUGHT)
    assert_still_following(process)
    process.send_signal(signal.SIGINT)
    output, alerts = process.communicate()
    assert (first_report(output)["outcome"], process.returncode, alerts) == ("unknown", 0, b"")


@pytest.mark.parametrize("new_session", [True, False])
def test_it_stays_until_the_script_that_writes_the_log_has_ended(start, tmp_path, new_session):
    (tmp_path / "first").write_text(FAILING)
    script = "sh -c 'cat first; sleep 4' > job.log; read line"
    options = {"cwd": tmp_path, "stdin": subprocess.PIPE, "start_new_session": new_session}
    with subprocess.Popen(["sh", "-c", script], **options) as job:
        process = start("check", "--follow", tmp_path / "job.log")
        time.sleep(4)
        assert_still_following(process)
        job.communicate(b"\n")
    assert b"error[no-headroom]" in process.communicate(timeout=120)[0]
