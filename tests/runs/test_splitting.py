"""Only the last run in a log is diagnosed. The logs are written."""

import os

import pytest

import logdoctor
from tests.runs.logs import OOM, START_UP, TIME_LIMIT, causes, lsf_summary, steps, traceback
from tests.support import CUBLAS

BUG = traceback("KeyError: 'labels'")


@pytest.mark.parametrize(
    "earlier",
    [
        traceback(OOM, "jax") + START_UP,
        traceback(OOM, "jax") + "nohup: ignoring input\n",
        traceback(OOM, "jax") + lsf_summary("Exited with exit code 1."),
        steps(9) + traceback(OOM, "jax"),
        CUBLAS + "Aborted (core dumped)\n",
        TIME_LIMIT,
    ],
    ids=["start-up", "banner", "summary", "counter", "crash", "time limit"],
)
def test_only_the_last_run_is_diagnosed(earlier):
    report = logdoctor.diagnose(earlier + steps(20) + BUG)
    assert (causes(report), len(report.unexplained)) == ([], 1)
    assert report.story[1].startswith("An earlier run (lines 1-")


def test_a_last_run_that_finished_is_not_a_failure():
    report = logdoctor.diagnose(BUG + START_UP + steps() + "Training complete\n")
    assert (report.ending.kind, report.fails("warning")) == ("finished", False)
    assert report.story[1].endswith("ended with: KeyError: 'labels'")


def test_a_last_run_that_has_only_started_has_no_ending():
    report = logdoctor.diagnose(START_UP + BUG + START_UP)
    assert (report.ending, report.unexplained, len(report.story)) == (None, [], 2)


def test_a_repeated_message_is_quoted_from_the_last_run():
    again = TIME_LIMIT.replace("JOB 7", "JOB 8")
    report = logdoctor.diagnose(TIME_LIMIT + steps() + again)
    assert [report.ending.text, report.root_cause.evidence[0].text] == [again.strip()] * 2


def test_only_the_newest_attempt_in_a_torchrun_folder_is_diagnosed(tmp_path):
    runs = {"none_zz/attempt_0": OOM, "none_aa/attempt_0": CUBLAS, "none_aa/attempt_1": BUG}
    for age, (folder, text) in enumerate(runs.items()):
        for rank in range(2):
            log = tmp_path / folder / str(rank) / "stderr.log"
            log.parent.mkdir(parents=True)
            log.write_text(text if rank else steps())
            os.utime(log, (1e9 + 3600 * age,) * 2)
    (report,) = logdoctor.diagnose_files([tmp_path], job=True)
    assert (causes(report), [failure.ranks for failure in report.unexplained]) == ([], [[1]])
    assert len(report.story) == 3
