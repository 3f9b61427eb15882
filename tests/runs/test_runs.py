"""Which run is diagnosed, and what it outlived. The logs are written."""

import json
import os

import pytest

import logdoctor
from tests.runs.logs import OOM, START_UP, TIME_LIMIT, causes, lsf_summary, steps, traceback
from tests.support import CUBLAS

BUG = traceback("KeyError: 'labels'")


def test_an_error_that_was_outlived_is_no_root_cause():
    report = logdoctor.diagnose(OOM + steps(5000) + TIME_LIMIT)
    assert [severity for _, severity in causes(report)] == ["error", "warning"]
    assert report.root_cause.cause == "time-limit"
    assert [each.consequences for each in report.findings] == [[], ["The job went on after this."]]


def test_ignoring_it_does_not_hide_the_ending():
    log = OOM + steps(5000) + TIME_LIMIT
    outlived = logdoctor.diagnose(log).findings[1].cause
    assert causes(logdoctor.diagnose(log, ignore=[outlived])) == [("time-limit", "error")]


def test_a_later_bug_does_not_follow_from_it():
    report = logdoctor.diagnose(CUBLAS + steps() + BUG)
    assert causes(report) == [("no-headroom", "warning")]
    assert [each.text for each in report.unexplained] == ["KeyError: 'labels'"]


def test_a_redrawn_bar_is_no_progress():
    bar = " 40%|████      | 4/10 [00:04<00:06,  1.00it/s]\n"
    assert logdoctor.diagnose(traceback(OOM, "jax") + bar * 5).root_cause.severity == "error"


def test_other_ranks_going_on_do_not_revive_a_dead_one():
    others = "".join(f"[rank0]: {line}\n" for line in steps().splitlines())
    report = logdoctor.diagnose(traceback("KeyError: 'x'", prefix="[rank1]: ") + others)
    assert [each.ranks for each in report.unexplained] == [[1]]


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


def test_a_run_that_has_only_started():
    report = logdoctor.diagnose(START_UP + BUG + START_UP)
    assert (report.ending, report.unexplained, len(report.story)) == (None, [], 2)


def test_a_repeated_message_is_quoted_as_the_last_run_has_it():
    again = TIME_LIMIT.replace("JOB 7", "JOB 8")
    report = logdoctor.diagnose(TIME_LIMIT + steps() + again)
    assert [report.ending.text, report.root_cause.evidence[0].text] == [again.strip()] * 2


def test_a_reused_torchrun_folder(tmp_path):
    runs = {"none_zz/attempt_0": OOM, "none_aa/attempt_0": CUBLAS, "none_aa/attempt_1": BUG}
    for age, (folder, text) in enumerate(runs.items()):
        for rank in range(2):
            log = tmp_path / folder / str(rank) / "stderr.log"
            log.parent.mkdir(parents=True)
            log.write_text(text if rank else steps())
            os.utime(log, (1e9 + 3600 * age,) * 2)
    (report,) = logdoctor.diagnose_files([tmp_path], job=True)
    assert (causes(report), [each.ranks for each in report.unexplained]) == ([], [[1]])
    assert len(report.story) == 3


def notebook(*cells):
    """Each cell is its execution count, and its traceback or None."""
    heading = "ValueError                 Traceback (most recent call last)"
    listed = [
        {
            "cell_type": "code",
            "execution_count": count,
            "outputs": [{"traceback": [heading, "Cell In[1], line 1", error]}] if error else [],
            "source": ["train()"],
        }
        for count, error in cells
    ]
    return json.dumps({"cells": listed, "nbformat": 4}, indent=1)


def test_a_notebooks_failure_names_its_cell():
    report = logdoctor.diagnose(notebook((1, None), (2, "ValueError: bad"), (None, None)))
    assert [(each.cell, each.text) for each in report.unexplained] == [(2, "ValueError: bad")]
    assert report.story == ["The notebook ended with an exception (cell 2)."]


@pytest.mark.parametrize(
    ("counts_below", "kind"),
    [([6, 7, 8], "finished"), ([1, 2, 3], "exception"), ([6], "exception")],
)
def test_cells_below_are_progress_only_if_several_ran_later(counts_below, kind):
    below = [(count, None) for count in counts_below]
    assert logdoctor.diagnose(notebook((5, "ValueError: bad"), *below)).ending.kind == kind
